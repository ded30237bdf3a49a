#pragma once

#include <set>
#include <span>
#include <vector>

#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::editor {

/// The selected entities. Those that came from a map are known by their ids there, so they are found again in another
/// world.
class Selection {
 public:
  /// Those that are alive.
  std::span<const Entity> entities() const { return alive_; }
  bool holds(Entity entity) const { return chosen_set_.contains(entity); }

  void set(const World& world, std::vector<Entity> entities);
  /// Objects that the next world will have.
  void await(Name map, std::span<const std::uint32_t> ids);
  /// For the same run of a game at another tick.
  void follow(const World& world);
  /// For any other world. With `keeps_ids`, entities that came from no map are taken to be the same there.
  void find_in(const World& world, bool keeps_ids);

 private:
  std::vector<Entity> chosen_, alive_;
  std::set<Entity> chosen_set_;
  std::vector<Entity> loose_;
  std::set<std::pair<Name, std::uint32_t>> objects_;
};

}  // namespace orrery::editor
