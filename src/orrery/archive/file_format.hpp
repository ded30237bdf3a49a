#pragma once

#include <cstdint>
#include <optional>

#include "orrery/archive/bytes.hpp"

namespace orrery {

/// The files that the engine writes. Each begins with a signature that gives its format and version.
enum class FileFormat : std::uint8_t { save, data, replay, pack, patch };

inline constexpr std::size_t signature_size = 16;

/// What a file claims to be, given at least its first `signature_size` bytes. It may yet be damaged or too new.
std::optional<FileFormat> format_of(ByteView start);

}  // namespace orrery
