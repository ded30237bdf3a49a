#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace orrery {

/// A secret for authenticated encryption. Whoever has it can read and forge the files, so one that is built into a game
/// only deters casual editing.
struct Key {
  std::array<std::uint8_t, 32> bytes{};

  static Key random();
  /// Slow on purpose (Argon2id: 64 MiB and about a tenth of a second), so keep the result. `salt` is no secret, but
  /// should differ between users, as an account's name does.
  static Key from_password(std::string_view password, std::string_view salt);
};

}  // namespace orrery
