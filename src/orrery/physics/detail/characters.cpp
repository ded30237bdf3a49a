// One tick of each Character: what it means to do, the move, and what comes of that for it and for the bodies it meets.

#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/character_walker.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

void check(Entity entity, const Character& it) {
  const auto within = [](float most, auto... numbers) { return ((numbers >= 0 && numbers <= most) && ...); };
  const bool is_sound = within(1e9F, it.speed, it.acceleration, it.air_acceleration, it.fall_speed, it.jump_height,
                               it.least_jump_height, it.coyote_seconds, it.jump_buffer_seconds, it.strength,
                               length(it.gravity), length(it.steer), length(it.ground_velocity)) &&
                        within(1000, it.step_height, it.snap_distance) && within(85, it.steepest_degrees);
  if (is_sound) return;
  fail(to_string(entity) +
       ": its Character needs finite numbers that are not negative, a slope of at most 85 degrees, and a step and a "
       "snap of at most 1000 pixels");
}

bool is_dynamic(const World& world, Entity entity) {
  const Body* body = world.find<Body>(entity);
  return body && !body->kinematic;
}

/// One over the mass that a push at that point meets.
float lightness(const World& world, Entity body, Vec2 point, Vec2 direction) {
  const Mass mass = mass_of(world, body);
  if (mass.kilograms == 0) return 0;
  const float lever = cross(point - world.get<Transform>(body) * mass.center, direction);
  const bool turns = !world.get<Body>(body).fixed_rotation && mass.inertia > 0;
  return 1 / mass.kilograms + (turns ? lever * lever / mass.inertia : 0);
}

/// It works on copies, and writes only what has changed, so that snapshots copy nothing of a character at rest.
class Turn {
 public:
  Turn(World& world, Entity entity)
      : world_(world),
        entity_(entity),
        self_(world.get<Character>(entity)),
        velocity_(world.get<Velocity>(entity).linear),
        upright_(self_),
        pace_(math::abs(world.get<Displacement>(entity).scale) * world.time_scale(entity)),
        dt_(world.dt() * pace_) {}

  void take(Slider& slider, Space& space, std::span<const ColliderSet* const> bodies) {
    check(entity_, self_);
    const bool was_grounded = self_.grounded();
    const Vec2 carry = follow_ground(space.wrap());
    const Velocity mean{upright_.is_top_down() ? steer() : run_and_jump()};
    const Vec2 move = movement(world_.get<Displacement>(entity_), &mean, world_.dt(), world_.time_scale(entity_));
    if (!math::is_finite(length(move))) fail(to_string(entity_) + ": its Displacement or Velocity is not finite");

    const Transform& at = world_.get<Transform>(entity_);
    const Collider& collider = world_.get<Collider>(entity_);
    Walker walker{slider, self_, carry};
    slider.forget_surfaces();
    Vec2 position = at.position + move;
    if (collider.sensor) {
      walker.footing = {};
    } else {
      position = slider.run(world_, space, entity_, collider, at, {move, walker.margin(move), bodies},
                            Slider::Leg::of<&Walker::walk>(walker));
    }
    if (walker.squeezed_by) world_.queue(Squeezed{entity_, walker.squeezed_by});
    const float fall_speed = -dot(velocity_, upright_.up);
    meet(slider.surfaces(), walker);
    stand(walker.footing, was_grounded, fall_speed);

    if (position != at.position) world_.edit<Transform>(entity_).position = position;
    if (self_ != world_.get<Character>(entity_)) world_.edit<Character>(entity_) = self_;
    if (velocity_ != world_.get<Velocity>(entity_).linear) world_.edit<Velocity>(entity_).linear = velocity_;
    if (velocity_ != Vec2{} || world_.get<Displacement>(entity_).sum != Vec2{})
      world_.edit<Displacement>(entity_).damp(0);
  }

 private:
  /// Returns how far the ground has taken it, whatever moved that.
  Vec2 follow_ground(const Wrap& wrap) {
    // Ground that goes further than this in a tick has been put somewhere else, and leaves it behind.
    constexpr float longest_carry = 32;
    if (!self_.ground) return {};
    const Transform* ground = world_.find<Transform>(self_.ground);
    const Vec2 carry = ground ? wrap.shortest(self_.foothold_at, *ground * self_.foothold) : Vec2{};
    const bool is_there = ground && world_.level_of(self_.ground) == world_.level_of(entity_) &&
                          length(carry) <= longest_carry && !upright_.is_top_down();
    if (!is_there) self_.ground = {};
    self_.ground_velocity = is_there && dt_ > 0 ? clamp_length(carry / dt_, longest_carry / world_.dt()) : Vec2{};
    return is_there ? carry : Vec2{};
  }

  // These two change its velocity, and return the mean of that over the tick.

  Vec2 steer() {
    self_.ground_velocity = {};
    const Vec2 wanted = self_.steer * self_.speed;
    const float most = self_.acceleration * dt_;
    return velocity_ = distance(velocity_, wanted) <= most ? wanted : velocity_ + normalized(wanted - velocity_) * most;
  }

  Vec2 run_and_jump() {
    const auto [up, right] = upright_;
    const bool was_grounded = self_.grounded();
    const float grip = was_grounded ? self_.acceleration : self_.air_acceleration;
    const float run = math::move_toward(dot(velocity_, right), dot(self_.steer, right) * self_.speed, grip * dt_);
    const float rise = jump(dot(velocity_, up));
    const float next = math::max(rise - length(self_.gravity) * dt_, math::min(rise, -self_.fall_speed));
    velocity_ = right * run + up * next;
    // On the tick on which it leaves, the ground has carried it already.
    return right * (run + (was_grounded ? 0 : dot(self_.ground_velocity, right))) + up * ((rise + next) / 2);
  }

  /// Takes its upward speed, and returns it as jumping and letting go leave it.
  float jump(float rise) {
    const auto speed_for = [this](float height) { return math::sqrt(2 * length(self_.gravity) * height); };
    const bool is_pressed = self_.jump && !self_.held_jump;
    self_.held_jump = self_.jump;
    const bool wants = is_pressed || self_.buffered_jump.running(), can = self_.grounded() || self_.coyote.running();
    for (Timer* timer : {&self_.coyote, &self_.dropping}) timer->advance(pace_);
    self_.buffered_jump.advance(world_.time_scale(entity_));  // A press does not wait for the end of a stun.
    if (is_pressed) self_.buffered_jump = world_.timer(self_.jump_buffer_seconds);

    if (self_.drop && self_.grounded() && self_.on_one_way) {
      // However brief the press, this is long enough to sink into the surface.
      constexpr float drop_seconds = 0.1F;
      self_.dropping = world_.timer(drop_seconds);
      self_.buffered_jump = {};
      return math::min(dot(self_.ground_velocity, upright_.up), 0.0F);
    }
    if (wants && can && dt_ > 0 && self_.jump_height > 0) {
      rise = math::max(rise, speed_for(self_.jump_height) + math::max(dot(self_.ground_velocity, upright_.up), 0.0F));
      self_.buffered_jump = {};
      self_.is_jumping = true;
      world_.queue(Jumped{entity_});
    }
    if (rise > 0) self_.coyote = {};
    if (self_.is_jumping && !self_.jump) rise = math::min(rise, speed_for(self_.least_jump_height));
    self_.is_jumping = self_.is_jumping && self_.jump && rise > 0;
    return rise;
  }

  /// Returns how fast the body then gives way.
  float push(const Surface& surface, float speed) {
    const Vec2 way = -surface.normal;
    const float yields = dot(velocity_at(world_, surface.entity, surface.point), way);
    const float light = lightness(world_, surface.entity, surface.point, way);
    if (speed <= yields || light == 0) return yields;
    const float impulse =
        math::min((speed - yields) / light, mass_of(world_, entity_).kilograms * self_.strength * dt_);
    if (impulse > 0) apply_impulse(world_, surface.entity, way * impulse, surface.point);
    return yields + impulse * light;
  }

  void meet(std::span<const Surface> surfaces, const Walker& walker) {
    const auto [up, right] = upright_;
    const Vec2 before = velocity_;
    const Vec2 shove = world_.get<Displacement>(entity_).sum / world_.dt();
    for (const Surface& surface : surfaces) {
      world_.queue(Blocked{entity_, surface.entity, surface.normal, before});
      if (walker.is_walkable(surface.normal)) continue;
      const float yields =
          is_dynamic(world_, surface.entity) ? math::max(push(surface, -dot(before + shove, surface.normal)), 0.0F) : 0;
      // Side-on, a wall takes only from its run and a ceiling only from its rise, so no slope turns one into the other.
      Vec2 normal = surface.normal;
      if (!upright_.is_top_down()) normal = dot(normal, up) < -0.7F ? -up : right * math::sign(dot(normal, right));
      const Vec2 retreat = normal * -yields;
      if (dot(velocity_ - retreat, normal) < 0) velocity_ = retreat + along(velocity_ - retreat, normal);
      self_.ground_velocity = along(self_.ground_velocity, normal);
    }
  }

  void stand(const Walker::Footing& footing, bool was_grounded, float fall_speed) {
    self_.ground = footing.entity;
    self_.ground_normal = footing.normal;
    self_.on_one_way = footing.is_one_way;
    if (!footing.entity) {
      const bool walked_off = was_grounded && fall_speed > 0 && !self_.dropping.running();
      if (walked_off) self_.coyote = world_.timer(self_.coyote_seconds);
      return;
    }
    const Vec2 up = upright_.up;
    velocity_ = upright_.right * dot(velocity_, upright_.right);
    self_.coyote = {};
    self_.is_jumping = false;
    const Transform ground = world_.get<Transform>(footing.entity);
    self_.foothold = ground.rotation.inverse() * (footing.point - ground.position);
    self_.foothold_at = ground * self_.foothold;
    if (!was_grounded) world_.queue(Landed{entity_, footing.entity, math::max(fall_speed, 0.0F)});

    // A body that has gone to sleep under it is bearing its weight already.
    if (!is_dynamic(world_, footing.entity) || (was_grounded && world_.has<Asleep>(footing.entity))) return;
    const float kilograms = mass_of(world_, entity_).kilograms;
    const PhysicsSettings& settings = physics_settings(world_, world_.level_of(entity_));
    apply_force(world_, footing.entity, up * -(length(settings.gravity) * settings.pixels_per_metre * kilograms),
                footing.point);
    const float closing = fall_speed + dot(velocity_at(world_, footing.entity, footing.point), up);
    if (was_grounded || closing <= 0 || kilograms == 0) return;
    const float impulse = closing / (1 / kilograms + lightness(world_, footing.entity, footing.point, up));
    apply_impulse(world_, footing.entity, up * -impulse, footing.point);
  }

  World& world_;
  Entity entity_;
  Character self_;
  Vec2 velocity_;
  Upright upright_;
  float pace_;  ///< The share of a tick that it lives through. A stun slows its fall and its timers too.
  float dt_;
};

}  // namespace

void move_characters(World& world) {
  const auto characters = world.query<Entity, With<Character>, With<Collider>, With<Transform>, With<Velocity>,
                                      With<Displacement>, Without<Attached>, Without<Body>>();
  if (characters.empty()) return;
  thread_local Slider slider;
  for (const Level level : every_level(world)) {
    if (world.frozen(level) || characters.in(level).empty()) continue;
    Space& space = Space::of(world, level);
    const std::array bodies{&space.sleeping(), &space.awake()};
    characters.in(level).each([&](Entity entity) { Turn{world, entity}.take(slider, space, bodies); });
  }
}

}  // namespace orrery::detail
