#pragma once

#include <sodium.h>

#include "orrery/core/error.hpp"

namespace orrery::net {

inline void start_sodium() { require(sodium_init() >= 0, "libsodium could not start"); }

inline const unsigned char* raw(const void* bytes) { return static_cast<const unsigned char*>(bytes); }
inline unsigned char* raw(void* bytes) { return static_cast<unsigned char*>(bytes); }

}  // namespace orrery::net
