#pragma once

#include "orrery/render/detail/corrections.hpp"
#include "orrery/render/detail/float4.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// Blends the Transforms of two ticks, as Float4s.
struct Blender {
  float lag = 0;  ///< How far back towards the previous tick.
  /// The most that each part may change in an ordinary tick. It allows any turn of up to 60 degrees.
  Float4 longest_step{};

  bool is_ordinary(Float4 step) const { return all(abs(step) <= longest_step); }
  /// The rotation is left a little short of length 1.
  Float4 back_from(Float4 now, Float4 step) const { return now - step * lag; }
};

/// One level, at an instant between two ticks.
class Moment {
 public:
  /// An entity that moves further than `longest_step` in a tick, for no reason that shows, has been teleported.
  Moment(const World& world, Level level, const World* previous = nullptr, float blend = 1, float longest_step = 0,
         const Corrections* corrections = nullptr);

  const World& world() const { return *world_; }
  /// Null if there is nothing to blend with.
  const World* previous() const { return previous_; }
  Level level() const { return level_; }
  /// The area of the level's Wrap, but endless along an axis that does not wrap.
  Box inland() const { return inland_; }
  const Wrap& wrap() const { return wrap_; }
  double seconds() const { return seconds_; }

  /// Null if none are showing.
  const Corrections* corrections() const { return corrections_; }

  /// Where it is drawn.
  Transform transform_of(Entity entity, const Transform& now) const { return corrected(entity, blended(entity, now)); }
  Transform corrected(Entity entity, const Transform& at) const {
    return corrections_ ? corrections_->shown(entity, at) : at;
  }

  const Blender& blender() const { return blender_; }

  /// Whether it shows on both sides of an edge of the Wrap. Scenery, which never crosses one, does not.
  bool can_cross(Entity entity) const { return world_->has<Displacement>(entity) || world_->has<Attached>(entity); }

  /// Calls `show` with each shift that puts a copy of the box across an edge of the Wrap. There are at most three.
  template <class Function>
  void for_each_echo(Box box, Function show) const {
    const auto across = [](float low, float high, float edge_low, float edge_high) {
      return low < edge_low ? edge_high - edge_low : high > edge_high ? edge_low - edge_high : 0;
    };
    const Vec2 shift{across(box.min.x, box.max.x, inland_.min.x, inland_.max.x),
                     across(box.min.y, box.max.y, inland_.min.y, inland_.max.y)};
    if (shift.x != 0) show(Vec2{shift.x, 0});
    if (shift.y != 0) show(Vec2{0, shift.y});
    if (shift.x != 0 && shift.y != 0) show(shift);
  }

 private:
  Transform blended(Entity entity, const Transform& now) const;
  /// The way that the entity really went: round the Wrap, or nowhere if it was teleported.
  Vec2 explain(Entity entity, Vec2 step) const;

  const World* world_;
  const World* previous_;
  const Corrections* corrections_;
  Level level_;
  Wrap wrap_;
  Box inland_ = Box::around({}, {math::infinity, math::infinity});
  Blender blender_;
  double seconds_;
};

}  // namespace orrery::detail
