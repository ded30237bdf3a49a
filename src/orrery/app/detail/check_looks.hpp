#pragma once

#include <optional>

#include "orrery/core/value.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {

/// A FileCheck for shaders, chains of passes and day cycles.
std::optional<Errors> check_looks(const Game& game, Name file, const Value* toml);

}  // namespace orrery::app
