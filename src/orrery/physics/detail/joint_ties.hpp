#pragma once

#include <optional>
#include <vector>

#include "orrery/physics/joint.hpp"

namespace orrery::detail {

/// Which of a level's entities its joints hold together. It is a cache.
class JointTies {
 public:
  struct Ends {
    Entity joint, a, b;
    bool collide = false;
  };

  /// Fits new joints, and removes those that have lost an end. It adds the entities whose joints have changed since the
  /// last call to `changed`.
  void update(World& world, Level level, std::vector<Entity>& changed);

  /// In the order of a query.
  const std::vector<Ends>& joints() const { return joints_; }
  bool pass_through_each_other(Entity a, Entity b) const;
  /// Of an entity's joints, and the places of the walls that they are fixed to.
  std::uint64_t hash_of(Entity entity) const;

 private:
  using Tie = std::pair<Entity, std::uint64_t>;

  /// Returns a hash of where the walls at the ends are.
  std::uint64_t tidy(World& world, Level level);

  std::optional<std::uint64_t> version_;
  std::vector<Ends> joints_;
  std::vector<std::pair<Entity, Entity>> passing_;  ///< In order, each with the lower id first.
  std::vector<Tie> ties_, old_ties_;                ///< In order.
  std::vector<Entity> broken_, unfitted_;
};

}  // namespace orrery::detail
