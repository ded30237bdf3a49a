#pragma once

#include "orrery/logic/detail/navigation/router.hpp"
#include "orrery/logic/navigation.hpp"

namespace orrery::nav {

/// A navigator that has a goal, for the length of one run of the system.
class Walker {
 public:
  /// What all the walkers of one run share.
  struct Scratch {
    Traveller traveller;
    /// Neighbours are mostly alike, so the latest chart is kept with whom it is for.
    Traveller charted;
    const Chart* chart = nullptr;
  };

  Walker(World& world, Terrain& terrain, Entity who, Scratch& scratch);

  /// Notes where its goal now is, whether it has arrived, and whether it needs a search.
  void review();
  /// Takes the result of a search for `journey.sought`, in the coordinates of its middle.
  void set_out(const Path& path);
  /// Which way it wants to go, as a share of its full speed.
  Vec2 wish();
  /// Pushes it by a share of its full speed, but never off the ground that it may use.
  void move(Vec2 share);
  void arrive();

  /// The pixels that it goes in this tick at full speed.
  float stride() const { return stride_; }
  /// How it moved in the tick before, as a share of its full speed.
  Vec2 latest() const;

  /// It lasts until another walker's is asked for.
  const Traveller& traveller() const;
  /// Whether it has a use for a way that ends short of its goal.
  bool takes_nearest() const { return navigator.or_nearest || journey.within > 0 || journey.target; }
  bool is_on_last_leg() const { return journey.next >= corners_.size(); }

  Entity entity;
  Navigator& navigator;
  Journey& journey;
  Vec2 position, offset, half_size;

 private:
  Int2 node_at(Vec2 point) const { return floor_->lattice.node_at(point + offset); }
  Vec2 leg_end() const;
  bool is_near() const { return is_touching_ || length_squared(journey.goal - position) <= reach() * reach(); }
  float reach() const;
  bool sees_goal() const;
  bool has_room_to(Vec2 point) const;
  bool has_goal_drifted() const;
  bool has_waited(float seconds) const;
  bool is_way_blocked() const;
  bool leaves_floor(Vec2 share) const;
  bool trespasses(Vec2 share) const;

  bool find_target();
  void review_way();
  bool try_going_straight();
  void try_skipping_a_corner();
  void start_leg(Vec2 from);
  void ask_for_search(bool is_urgent);
  void lose_way();
  void give_up();

  World& world_;
  Terrain& terrain_;
  Traveller& traveller_;
  const Chart* chart_ = nullptr;
  const Floor* floor_ = nullptr;
  std::span<const Vec2> corners_;
  float time_scale_, stride_;
  bool thinks_;  ///< Whether this is one of the ticks on which it makes the dearer checks.
  bool is_round_ = false;
  bool is_touching_ = false, is_beside_target_ = false;
};

/// Searches for the walkers that have asked, in turn, until the level's budget for this tick is spent.
void serve_searches(World& world, Terrain& terrain, std::span<Walker> walkers);

void move_navigators(World& world);
/// Without it, in a tick that follows a load, every search would compare all of a level's walls with their copies.
void prepare_terrain(World& world);

}  // namespace orrery::nav
