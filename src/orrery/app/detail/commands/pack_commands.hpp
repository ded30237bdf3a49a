#pragma once

#include <optional>
#include <string>

#include "orrery/app/detail/launch.hpp"

// `pack` and `patch`. They report failure by throwing. `own_key` is the one that the game has for its saves, if any.

namespace orrery::app {

/// The game's own, or else one made from ORRERY_PACK_PASSWORD, or else none.
std::optional<Key> pack_key(const std::optional<Key>& own_key);

/// The game must have its folder, and have loaded nothing.
void write_pack(Game& game, const Request& request, Name start, const std::optional<Key>& own_key);
void write_patch(const Request& request, const std::optional<Key>& own_key);
void write_patched(const Request& request, const std::optional<Key>& own_key);
/// As JSON.
void print_entries(const std::string& pack, const std::optional<Key>& own_key);

}  // namespace orrery::app
