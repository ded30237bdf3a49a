#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/error.hpp"
#include "orrery/net/relayed.hpp"

namespace orrery::net {

inline constexpr std::size_t most_key_bytes = 1024;

struct Invite {
  std::string address;  ///< The relay's if there is a room, else the host's.
  std::optional<RoomId> room;
  std::string key;

  bool operator==(const Invite&) const = default;
};

/// One word of letters, digits, `-` and `_`.
std::string write_invite(const Invite& invite);
/// Whether it was meant as one, however damaged, rather than as an address.
bool looks_like_invite(std::string_view text);
/// Passes over the spaces, line breaks, quotes and punctuation that come with pasting.
Result<Invite> read_invite(std::string_view text);

}  // namespace orrery::net
