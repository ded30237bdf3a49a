#pragma once

#include "orrery/physics/contacts.hpp"
#include "orrery/physics/detail/collider_index.hpp"
#include "orrery/physics/detail/solid_tiles.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery {
class Content;
}

namespace orrery::detail {

/// What blocks a collider near some place, relative to that place.
struct Obstacles {
  Pieces pieces;
  std::vector<Entity> entities;  ///< For each piece, its wall or its map.
};

/// The shapes of one level, ready to search. It is a cache.
class Space {
 public:
  /// It lasts until the world's colliders or maps change, or another is asked for.
  static Space& of(const World& world, Level level, Asker asker = Asker::system);

  /// The colliders with neither Displacement nor Attached.
  const ColliderSet& fixed() const { return fixed_.set(); }
  /// The other colliders.
  const ColliderSet& moving();
  const Wrap& wrap() const { return wrap_; }
  /// No shift, then those that carry a shape across the Wrap's edges, each followed by its opposite.
  std::span<const Vec2> shifts() const { return shifts_; }

  bool has_obstacles() const { return fixed().size() != 0 || !maps_.empty(); }
  /// Finds at least the obstacles that `reach` meets, in an order that depends only on the state. Its box is relative
  /// to `origin`.
  void find_obstacles(const Reach& reach, const Identity& identity, Vec2 origin, Obstacles& found);
  /// In order, and each once. Only for a system.
  void find_contacts(std::vector<Contact>& found);

 private:
  void refresh_wrap();
  void refresh_maps();
  template <class... Queries>
  void refresh(ColliderIndex& index, const Queries&... queries);
  void cross(const ColliderSet& a, const ColliderSet& b, std::vector<Contact>& found) const;

  const World* world_ = nullptr;
  const Content* content_ = nullptr;
  Level level_;
  Asker asker_ = Asker::system;
  Wrap wrap_;
  std::vector<Vec2> shifts_{{}};

  Survey survey_;
  ColliderIndex fixed_, moving_;
  std::vector<SolidTiles> maps_;
  std::optional<std::uint64_t> maps_hash_;
  std::optional<std::vector<Contact>> fixed_contacts_;
  std::uint64_t fixed_contacts_rebuilds_ = 0;
  std::vector<std::uint32_t> walls_;
};

/// The main level, the others, and the place of things in no level.
List<Level> every_level(const World& world);

}  // namespace orrery::detail
