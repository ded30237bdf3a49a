#pragma once

#include "orrery/physics/detail/collider_index.hpp"

namespace orrery::detail {

/// A level's characters, as the walls that they are to bodies. It is a cache.
///
/// The body that one stands on passes through it. That body carries it and feels its weight instead, or a crate on a
/// lift, or the light end of a seesaw, could not rise.
class CharacterWalls {
 public:
  /// Adds the places that have changed to `changes`.
  void update(const World& world, Level level, ColliderChanges& changes);
  const ColliderSet& set() const { return set_; }

 private:
  struct Entry {
    ColliderSet::Handle pieces = ColliderSet::none;
    std::optional<std::uint64_t> hash;
  };

  void note(const Entry& entry, ColliderChanges& changes) const;
  void empty(Entry& entry, ColliderChanges& changes);

  ColliderSet set_;
  std::vector<Entry> entries_;
  Pieces shape_;
};

}  // namespace orrery::detail
