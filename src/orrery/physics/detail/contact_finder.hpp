#pragma once

#include <span>
#include <vector>

#include "orrery/physics/detail/awake_bodies.hpp"
#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/joint_ties.hpp"
#include "orrery/physics/detail/manifold.hpp"
#include "orrery/physics/detail/space.hpp"

namespace orrery::detail {

/// Finds the contacts of a level's awake bodies, in an order that depends only on the state.
class ContactFinder {
 public:
  /// Call it whenever the bodies have been gathered.
  void look_at(AwakeBodies& bodies, const Tuning& tuning);
  const PairFinder& grid() const { return grid_; }

  /// The sleeping bodies that an awake one is about to touch, in no order.
  void find_sleepers_touched(const ColliderSet& sleeping, const World& world, std::vector<Entity>& found);
  /// Each contact takes its forces from the same one in `before`.
  void find(Space& space, const JointTies& ties, std::span<const BodyContact> before);

  /// These go together. There is room for one more of each.
  std::vector<Manifold> manifolds;
  List<BodyContact> contacts;

 private:
  /// How many others a piece is deep inside, and with how many of those it gets a contact.
  struct Heaped {
    std::uint32_t overlaps = 0, kept = 0;
  };

  struct NearWall {
    std::uint32_t piece, carrier;
    const Piece* wall;
  };

  struct WallContact {
    std::uint32_t wall;
    Manifold manifold;
  };

  /// Calls `visit` for each awake piece and each piece of the set that it may touch, in no order.
  void each_near(const ColliderSet& set, Delegate<void(std::uint32_t piece, const Piece& other)> visit);
  Reach reach_of(std::uint32_t piece) const;
  Identity identity_of(std::uint32_t piece) const;
  Vec2 only_side_of(std::uint32_t piece) const;

  void thin_out_heaps();
  void meet_each_other();
  void add_wall(const Piece& wall, std::uint32_t carrier = 0);
  bool is_behind_nearer_wall(const WallContact& contact) const;
  /// Those from `first_wall` to the last.
  void meet_walls(std::uint32_t piece, std::uint32_t first_wall);
  void meet_walls(Space& space);
  /// For so many more contacts.
  void make_room(std::size_t more);
  void index_old();
  const BodyContact* find_old(Entity a, Entity b, std::uint32_t pieces);
  bool may_meet(std::uint32_t a, std::uint32_t b) const;
  bool passes_through(std::uint32_t a, std::uint32_t b, const Manifold& manifold) const;
  Manifold collide_pair(std::uint32_t a, std::uint32_t b) const;
  void keep_if_near(std::uint32_t a, std::uint32_t b, const Manifold& manifold);

  AwakeBodies* bodies_ = nullptr;
  const JointTies* ties_ = nullptr;
  Tuning tuning_;
  PairFinder grid_;
  Pairs pairs_, box_pairs_, found_;
  /// Their pieces are numbered on from the bodies'.
  std::vector<Piece> walls_;
  std::vector<NearWall> near_walls_;
  std::vector<WallContact> wall_contacts_;
  std::vector<Heaped> heaped_;

  std::span<const BodyContact> old_;
  std::vector<std::uint32_t> old_table_;  ///< Empty until it is needed.
  std::size_t next_old_ = 0;
};

}  // namespace orrery::detail
