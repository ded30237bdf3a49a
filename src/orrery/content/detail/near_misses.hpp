#pragma once

#include <map>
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
  /// The names of those in its own prefabs folder.
  const std::vector<std::string>& prefabs_of(const std::string& folder);
  void check_unknown_class(const MapObject& object, Name map);
  void warn(const MapObject& object, const std::string& message);

  const Game& game_;
  Errors warnings_;
  std::set<std::string> seen_;
  std::map<std::string, std::vector<std::string>> prefabs_by_folder_;
  /// Those that have been checked, each with the folder of its map.
  std::set<std::pair<std::string, Name>> unknown_classes_;
};

}  // namespace orrery::content
