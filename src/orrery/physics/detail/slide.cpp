#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

struct Surface {
  Entity entity;
  Vec2 normal;
};

/// The part of `move` that does not lead into a surface.
Vec2 along(Vec2 move, Vec2 normal) { return move - normal * math::min(0.0F, dot(move, normal)); }

/// Moves one collider at a time. It works relative to the collider's position, where floats are precise.
///
/// Seams do not snag because a shape rests exactly on a surface, but hits something only by sinking `slop` into it.
class Slider {
 public:
  /// Returns the new position.
  Vec2 slide(const World& world, Space& space, Entity entity, const Collider& collider, Transform at, Vec2 move) {
    surfaces_.clear();
    shape_.clear();
    add_pieces(shape_, world, entity, collider, {{}, at.rotation});
    if (shape_.empty()) return at.position + move;
    bounds_ = bounds_of(shape_);

    // Short legs keep the search narrow however fast it goes.
    constexpr float leg_length = 32;
    constexpr std::int32_t most_legs = 4096;
    const std::int32_t legs = 1 + math::min(math::to_int(length(move) / leg_length), most_legs);
    const Vec2 leg = move / static_cast<float>(legs);
    const Vec2 unhindered = at.position + move;
    bool is_hindered = false;
    for (std::int32_t i = 0; i < legs; ++i) {
      const Vec2 origin = space.wrap().inside(at.position);
      const Reach reach{bounds_.grown(length(leg) + 4 * slop), collider.layers, collider.mask};
      space.find_obstacles(reach, {entity, collider.owner}, origin, obstacles_);
      Vec2 offset = escape();
      if (offset != Vec2{}) {
        // It may be pushed towards things that the search did not reach.
        const float margin = math::max(bounds_.size().x, bounds_.size().y);
        space.find_obstacles({reach.box.grown(margin), reach.layers, reach.mask}, {entity, collider.owner}, origin,
                             obstacles_);
        offset = escape();
        if (length(offset) > margin) offset = {};
      }
      offset = travel(offset, leg);
      is_hindered = is_hindered || offset != leg;
      at.position = origin + offset;
      if (offset == Vec2{}) break;
    }
    return is_hindered ? at.position : unhindered;
  }

  /// Those that stopped the latest collider.
  std::span<const Surface> surfaces() const { return surfaces_; }

 private:
  struct Touch {
    float measure = 0;  ///< A fraction of a move, or a distance.
    Surface surface;
  };

  /// Calls `visit` with each piece of the shape at `offset`, and each obstacle that it might meet within `move`.
  template <class Visit>
  void each_near(Vec2 offset, Vec2 move, Visit visit) const {
    const Box swept = bounds_.merged(bounds_.moved(move)).moved(offset);
    for (std::size_t i = 0; i < obstacles_.pieces.size(); ++i) {
      if (!swept.overlaps(obstacles_.pieces[i].bounds())) continue;
      for (const Convex& piece : shape_) visit(piece.moved(offset), obstacles_.pieces[i], obstacles_.entities[i]);
    }
  }

  Touch deepest(Vec2 offset) const {
    Touch touch;
    each_near(offset, {}, [&touch](const Convex& piece, const Convex& obstacle, Entity entity) {
      const Separation gap = separation(piece, obstacle);
      if (gap.distance < touch.measure) touch = {gap.distance, {entity, gap.normal}};
    });
    return touch;
  }

  std::optional<Touch> first_hit(Vec2 offset, Vec2 move) const {
    std::optional<Touch> first;
    each_near(offset, move, [&](const Convex& piece, const Convex& obstacle, Entity entity) {
      const std::optional<Impact> impact = cast(piece, move, obstacle);
      if (impact && (!first || impact->fraction < first->measure)) first = {impact->fraction, {entity, impact->normal}};
    });
    return first;
  }

  /// Even the least move is checked, or the two sides of a wedge would push the shape ever deeper into each other.
  Vec2 nudge(Vec2 offset, Vec2 move) const {
    const std::optional<Touch> hit = first_hit(offset, move);
    return offset + move * (hit ? hit->measure : 1);
  }

  /// The way out of whatever the shape starts inside. None if there is no near one.
  Vec2 escape() const {
    constexpr int most_pushes = 8;
    Vec2 offset;
    for (int push = 0; push < most_pushes; ++push) {
      const Touch touch = deepest(offset);
      if (touch.measure > -least_overlap) return offset;
      offset -= touch.surface.normal * touch.measure;
    }
    return {};
  }

  Vec2 travel(Vec2 offset, Vec2 move) {
    constexpr int most_hits = 6;
    Vec2 left = move, last_normal;
    for (int i = 0; i < most_hits && left != Vec2{}; ++i) {
      const std::optional<Touch> hit = first_hit(offset, left);
      offset += left * (hit ? hit->measure : 1);
      if (!hit) break;
      const Vec2 normal = hit->surface.normal;
      note(hit->surface);
      // Backing out of the surface keeps the rest of the move clear of its seams.
      if (hit->measure > 0) offset = nudge(offset, normal * slop);
      left = along(left * (1 - hit->measure), normal);
      const bool is_cornered = dot(left, last_normal) < -length(left) / 1024 || dot(left, move) <= 0;
      if (is_cornered) break;
      last_normal = normal;
    }
    return settle(offset, move);
  }

  /// Lifts the shape out of what it has sunk into by too little to count as a hit. Taking the deepest first means that
  /// a floor is left before the edge of its next tile is looked at.
  Vec2 settle(Vec2 offset, Vec2 move) {
    constexpr int most_pushes = 4;
    for (int push = 0; push < most_pushes; ++push) {
      const Touch touch = deepest(offset);
      if (touch.measure > -slop / 256 || touch.measure < -least_overlap) break;
      offset = nudge(offset, touch.surface.normal * -touch.measure);
      if (dot(move, touch.surface.normal) < 0) note(touch.surface);
    }
    return offset;
  }

  void note(const Surface& surface) {
    for (const Surface& known : surfaces_) {
      if (known.entity == surface.entity && dot(known.normal, surface.normal) > 0.999F) return;
    }
    surfaces_.push_back(surface);
  }

  Pieces shape_;
  Box bounds_;
  Obstacles obstacles_;
  std::vector<Surface> surfaces_;
};

void report(World& world, Entity entity, const Velocity* velocity, std::span<const Surface> surfaces) {
  const Vec2 before = velocity ? velocity->linear : Vec2{};
  Vec2 after = before;
  for (const Surface& surface : surfaces) {
    world.queue(Blocked{entity, surface.entity, surface.normal, before});
    after = along(after, surface.normal);
  }
  for (const Surface& surface : surfaces) {
    if (dot(after, surface.normal) < -length(after) / 1024) after = {};  // It is wedged between two of them.
  }
  if (after != before) world.edit<Velocity>(entity).linear = after;
}

}  // namespace

void slide(World& world) {
  thread_local Slider slider;
  for (const Level level : every_level(world)) {
    if (world.frozen(level)) continue;
    Space& space = Space::of(world, level);
    if (!space.has_obstacles()) continue;

    for (const auto [entity, collider, at, displacement, velocity] :
         world
             .query<Entity, const Collider, const Transform, const Displacement, const Velocity*, Without<Attached>,
                    Without<Body>>()
             .in(level)) {
      if (collider.sensor) continue;
      const float time_scale = world.time_scale(entity);
      const Vec2 move = movement(displacement, velocity, world.dt(), time_scale);
      const bool turns = velocity && velocity->angular * displacement.scale * time_scale != 0;
      if (move == Vec2{} && !turns) continue;
      if (!math::is_finite(length(move))) fail(to_string(entity) + ": its Displacement or Velocity is not finite");

      const Vec2 position = slider.slide(world, space, entity, collider, at, move);
      if (position != at.position) world.edit<Transform>(entity).position = position;
      world.edit<Displacement>(entity).damp(0);
      report(world, entity, velocity, slider.surfaces());
    }
  }
}

}  // namespace orrery::detail
