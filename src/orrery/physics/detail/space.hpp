#pragma once

#include "orrery/physics/contacts.hpp"
#include "orrery/physics/detail/colliders.hpp"
#include "orrery/physics/detail/solid_tiles.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::detail {

/// What blocks a collider near some place, relative to that place.
struct Obstacles {
  Pieces pieces;
  std::vector<Entity> entities;  ///< For each piece, its wall or its map.
};

/// The shapes of one level, ready to search. It is a cache, keyed on the versions of what it was made from.
class Space {
 public:
  enum class Asker : std::uint8_t { system, query };

  /// It lasts until the world's colliders or maps change, or another is asked for.
  static Space& of(const World& world, Level level, Asker asker = Asker::system);

  /// The colliders with neither Displacement nor Attached.
  const ColliderSet& fixed() const { return fixed_; }
  /// The other colliders.
  const ColliderSet& moving();
  const Wrap& wrap() const { return wrap_; }
  /// No shift, then those that carry a shape across the Wrap's edges, each followed by its opposite.
  std::span<const Vec2> shifts() const { return shifts_; }

  bool has_obstacles() const { return !fixed_.empty() || !maps_.empty(); }
  /// Finds at least the obstacles that `reach` meets, in an order that depends only on the state. Its box is relative
  /// to `origin`.
  void find_obstacles(const Reach& reach, const Identity& identity, Vec2 origin, Obstacles& found);
  /// In order, and each once.
  void find_contacts(std::vector<Contact>& found);

 private:
  /// What a part was made from.
  struct Source {
    std::optional<std::uint64_t> version;
    /// Whoever makes a query may still write through a reference that they took before it, which no version shows. So
    /// what was made for one serves only the other queries of that tick.
    std::optional<std::uint64_t> query_tick;
  };

  template <class Make>
  void update(Source& source, std::uint64_t version, Make make) const;
  void refresh(const World& world, Level level);
  void cross(const ColliderSet& a, const ColliderSet& b, std::vector<Contact>& found) const;

  const World* world_ = nullptr;
  Level level_;
  Asker asker_ = Asker::system;
  Wrap wrap_;
  std::vector<Vec2> shifts_{{}};

  ColliderSet fixed_, moving_;
  std::vector<SolidTiles> maps_;
  std::optional<std::vector<Contact>> fixed_contacts_;
  Source fixed_source_, moving_source_, maps_source_;
  std::vector<std::uint32_t> walls_;
};

/// The main level, the others, and the place of things in no level.
List<Level> every_level(const World& world);

}  // namespace orrery::detail
