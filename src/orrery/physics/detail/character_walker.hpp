#pragma once

#include "orrery/physics/character.hpp"
#include "orrery/physics/detail/slider.hpp"

namespace orrery::detail {

/// Which way is up for a character. Both are zero for a top-down one.
struct Upright {
  explicit Upright(const Character& character) : up(normalized(-character.gravity)), right(perpendicular(up)) {}

  bool is_top_down() const { return up == Vec2{}; }

  Vec2 up, right;
};

/// Takes one character through one tick's move. It deals in shapes only, and changes nothing in the world.
class Walker {
 public:
  struct Footing {
    Entity entity;
    Vec2 normal;
    Vec2 point;  ///< In the level.
    bool is_one_way = false;
  };

  /// The character's `ground` is what it stays on if it can, and `carry` is how far that has moved.
  Walker(Slider& slider, const Character& character, Vec2 carry);

  /// For Errand::margin.
  float margin(Vec2 move) const;
  /// A Slider::Leg.
  Vec2 walk(Vec2 offset, Vec2 move, bool is_first);

  bool is_walkable(Vec2 normal) const { return dot(normal, floor_) >= 1; }

  Footing footing;
  Entity squeezed_by;

 private:
  struct Rest {
    Vec2 offset;
    Footing footing;
  };

  void ignore(Entity entity);
  Vec2 ride(Vec2 offset);
  Vec2 give_way(Vec2 offset);
  Vec2 stride(Vec2 offset, float distance);
  std::optional<Vec2> step_up(Vec2 offset, Vec2 move);
  std::optional<Rest> find_rest(Vec2 offset, float reach);
  std::optional<Vec2> ledge_normal(Vec2 offset, const Slider::Hit& hit) const;
  bool is_wedged(Vec2 offset);
  float height_above_feet(Vec2 offset, Vec2 point) const;
  float snap_reach(float distance) const;

  Slider& slider_;
  const Character& character_;
  Upright upright_;
  Vec2 floor_;  ///< Up, and so long that its dot product with the steepest walkable normal is 1.
  Vec2 carry_;
};

}  // namespace orrery::detail
