#pragma once

#include <set>
#include <string>

#include "orrery/scene/tile_map.hpp"

namespace orrery {
class Game;
}

namespace orrery::content {

/// Finds the classes and properties of map objects that mean nothing to the engine, but nearly do.
class NearMisses {
 public:
  explicit NearMisses(const Game& game) : game_(game) {}

  void search(const TileMap& map, Name name);
  /// Each distinct miss once, at the first object that has it.
  const Errors& warnings() const { return warnings_; }

 private:
  void warn(const MapObject& object, const std::string& message);

  const Game& game_;
  Errors warnings_;
  std::set<std::string> seen_;
};

}  // namespace orrery::content
