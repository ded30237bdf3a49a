#pragma once

#include <optional>
#include <span>

#include "orrery/world/bundle.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {

/// Spawns entities in a scratch world and runs the engine's own systems on them for a tick. That finds whatever those
/// systems refuse with no second copy of their rules. None of a game's systems run.
class Trial {
 public:
  /// `content` must outlive it.
  explicit Trial(const Content& content);

  /// Why the prefab or the map's objects cannot run, if so, with the first object at fault.
  Errors errors_in(const Bundle& bundle, Name file) const;

 private:
  std::optional<std::string> fault_of(const Bundle& bundle, std::size_t count) const;

  Game engine_{"trial"};
};

}  // namespace orrery::content
