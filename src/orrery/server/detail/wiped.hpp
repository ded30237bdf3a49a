#pragma once

#include <sodium.h>

#include <utility>

namespace orrery::serving {

/// A string that may hold a password, and is overwritten when it goes.
template <class String>
struct Wiped {
  explicit Wiped(String given) : text(std::move(given)) { wipe(given); }  // NOLINT(bugprone-use-after-move)
  Wiped(const Wiped&) = delete;
  ~Wiped() { wipe(text); }

  static void wipe(String& string) {
    string.resize(string.capacity());
    sodium_memzero(string.data(), string.size() * sizeof string[0]);
  }

  String text;
};

}  // namespace orrery::serving
