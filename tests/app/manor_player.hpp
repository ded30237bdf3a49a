#pragma once

#include <string_view>

#include "orrery/world/game.hpp"

namespace orrery::test::manor {

/// examples/manor, as its program sets it up.
void set_up(Game& game);

/// What a player who knows the game would do next. It goes by the world alone, so it is not put out by a rollback, a
/// load, fainting, or a friend who gets there first.
PlayerInput decide(const World& world, Player player);

/// What that is in aid of; empty once the game is finished.
std::string_view errand_of(const World& world, Player player);

}  // namespace orrery::test::manor
