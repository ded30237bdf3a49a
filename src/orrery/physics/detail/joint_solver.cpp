#include "orrery/physics/detail/joint_solver.hpp"

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

constexpr float unbounded = math::infinity;

/// The forces of a state become impulses, or back.
JointState scaled(JointState state, float by) {
  state.force *= by;
  for (float* each : {&state.torque, &state.spring, &state.motor, &state.low, &state.high}) *each *= by;
  return state;
}

bool frees_angle(JointKind kind) { return kind == JointKind::revolute || kind == JointKind::weld; }

}  // namespace

JointRows::JointRows(const World& world, const JointTies::Ends& ends, std::uint32_t a, std::uint32_t b,
                     AwakeBodies& bodies, const Tuning& tuning)
    : body_a(a),
      body_b(b),
      entity_(ends.joint),
      link_{&bodies.motions[b], &bodies.motions[a]},
      state_(scaled(world.get<JointState>(ends.joint), tuning.h)) {
  const Joint& joint = world.get<Joint>(entity_);
  const Transform at_a = world.get<Transform>(ends.a), at_b = ends.b ? world.get<Transform>(ends.b) : Transform{};
  kind_ = joint.kind;
  const Vec2 offset_a = at_a.rotation * joint.anchor_a, offset_b = at_b.rotation * joint.anchor_b;
  start_arm_a_ = a != 0 ? offset_a - at_a.rotation * bodies.build(a).center : Vec2{};
  start_arm_b_ = b != 0 ? offset_b - at_b.rotation * bodies.build(b).center : Vec2{};
  start_apart_ = (at_a.position - at_b.position) + (offset_a - offset_b);
  start_axis_ = at_b.rotation * normalized(joint.axis);

  const bool takes_limit = kind_ != JointKind::weld && kind_ != JointKind::drag;
  const float unit = frees_angle(kind_) ? math::radians(1) : 1;
  low_ = takes_limit ? joint.limit.low * unit : -unbounded;
  high_ = takes_limit ? joint.limit.high * unit : unbounded;
  motor_speed_ = joint.motor.speed;
  motor_impulse_ = kind_ != JointKind::weld ? joint.motor.strength * tuning.h : 0;
  has_spring_ = joint.spring.hertz > 0;
  constexpr float usual_drag_hertz = 5;
  spring_ = Softness::of(has_spring_ ? joint.spring.hertz : usual_drag_hertz, joint.spring.damping, tuning.h);

  const bool has_limit = low_ > -unbounded || high_ < unbounded;
  holds_point_ = frees_angle(kind_) || kind_ == JointKind::drag;
  holds_side_ = kind_ == JointKind::distance ? !has_spring_ && !has_limit && motor_impulse_ == 0 : !holds_point_;
  holds_angle_ = kind_ == JointKind::prismatic || (kind_ == JointKind::weld && !has_spring_);
  rest_ = kind_ == JointKind::distance ? joint.length : 0;
  if (frees_angle(kind_) || holds_angle_)
    start_angle_ = (state_.rest.inverse() * (at_b.rotation.inverse() * at_a.rotation)).radians();

  // Where the angle is held, it is counted on past half a turn.
  const float turns = math::round((math::radians(state_.position) - start_angle_) / math::tau);
  if (frees_angle(kind_) && (has_limit || has_spring_) && turns != 0) start_angle_ += turns * math::tau;

  // A row that a change to the joint has taken away must not go on pushing.
  if (!holds_point_) state_.force = {holds_side_ ? state_.force.x : 0, 0};
  if (!holds_angle_) state_.torque = 0;
  if (!has_spring_ || kind_ == JointKind::drag) state_.spring = 0;
  if (motor_impulse_ == 0 || kind_ == JointKind::drag) state_.motor = 0;
  if (low_ == -unbounded) state_.low = 0;
  if (high_ == unbounded) state_.high = 0;
  turn_ = free_ = row({});
  follow();
}

void JointRows::follow() {
  const Motion &a = *link_.to, &b = *link_.from;
  const Rotation turn_b = turned_by({}, b.turned);
  arm_a_ = turned_by({}, a.turned) * start_arm_a_;
  arm_b_ = turn_b * start_arm_b_;
  apart_ = start_apart_ + ((a.moved - b.moved) + ((arm_a_ - start_arm_a_) - (arm_b_ - start_arm_b_)));
  position_ = angle_ = start_angle_ + (a.turned - b.turned);

  if (holds_point_) {
    const float linear = a.inverse_mass + b.inverse_mass;
    const float xx = linear + a.inverse_inertia * arm_a_.y * arm_a_.y + b.inverse_inertia * arm_b_.y * arm_b_.y;
    const float yy = linear + a.inverse_inertia * arm_a_.x * arm_a_.x + b.inverse_inertia * arm_b_.x * arm_b_.x;
    const float xy = a.inverse_inertia * arm_a_.x * arm_a_.y + b.inverse_inertia * arm_b_.x * arm_b_.y;
    const float determinant = xx * yy - xy * xy, inverse = determinant > 0 ? 1 / determinant : 0;
    point_mass_ = {yy * inverse, xy * inverse, xx * inverse};
  } else if (kind_ == JointKind::distance) {
    position_ = length(apart_);
    const Vec2 along = position_ > 0 ? apart_ / position_ : Vec2{0, 1};
    side_ = free_ = row({along, cross(arm_b_, along), cross(arm_a_, along)});
    side_error_ = position_ - rest_;
  } else {
    // The axis turns with `b`, so that is pushed where `a` is.
    const Vec2 along = turn_b * start_axis_, across = perpendicular(along), to_a = arm_b_ + apart_;
    free_ = row({along, cross(to_a, along), cross(arm_a_, along)});
    side_ = row({across, cross(to_a, across), cross(arm_a_, across)});
    position_ = dot(apart_, along);
    side_error_ = dot(apart_, across);
  }
}

void JointRows::apply_at_point(Vec2 impulse) const {
  link_.apply({impulse, cross(arm_b_, impulse), cross(arm_a_, impulse)}, 1);
}

void JointRows::warm_start() {
  holds_point_ ? apply_at_point(state_.force) : link_.apply(side_, state_.force.x);
  const bool motor_turns = kind_ == JointKind::wheel;
  const float of_free = state_.spring + state_.low - state_.high + (motor_turns ? 0 : state_.motor);
  if (of_free != 0) link_.apply(free_, of_free);
  if (holds_angle_ || motor_turns) link_.apply(turn_, state_.torque + (motor_turns ? state_.motor : 0));
}

void JointRows::solve_row(const Row& row, float error, const Softness& softness, float& impulse, float least,
                          float most) const {
  const float change = -row.mass * softness.mass_scale * (link_.speed(row) + softness.bias_rate * error) -
                       softness.impulse_scale * impulse;
  const float now = math::clamp(impulse + change, least, most);
  link_.apply(row, now - std::exchange(impulse, now));
}

/// `way` is 1 for the low end, and -1 for the high.
void JointRows::solve_limit(float room, float way, float& impulse, const Softness& softness,
                            const Tuning& tuning) const {
  const Row inward{{free_.direction * way, free_.from_arm * way, free_.to_arm * way}, free_.mass};
  solve_row(inward, room, room > 0 ? Softness{.bias_rate = 1 / tuning.h} : softness, impulse, 0, unbounded);
}

void JointRows::solve_point(const Softness& softness, float most) {
  const Motion &a = *link_.to, &b = *link_.from;
  const Vec2 speed = (a.velocity + perpendicular(arm_a_) * a.spin) - (b.velocity + perpendicular(arm_b_) * b.spin);
  const Vec2 error = (speed + apart_ * softness.bias_rate) * softness.mass_scale;
  const Vec2 change =
      Vec2{point_mass_[0] * error.x + point_mass_[1] * error.y, point_mass_[1] * error.x + point_mass_[2] * error.y};
  const Vec2 now = clamp_length(state_.force * (1 - softness.impulse_scale) - change, most);
  apply_at_point(now - std::exchange(state_.force, now));
}

void JointRows::solve(bool pushing, const Tuning& tuning) {
  if (kind_ == JointKind::drag) return solve_point(spring_, motor_impulse_ > 0 ? motor_impulse_ : unbounded);
  const Softness firm = pushing ? tuning.joint : Softness{};
  if (has_spring_) solve_row(free_, position_ - rest_, spring_, state_.spring, -unbounded, unbounded);
  if (motor_impulse_ > 0) {
    solve_row(kind_ == JointKind::wheel ? turn_ : free_, -motor_speed_, {.bias_rate = 1}, state_.motor, -motor_impulse_,
              motor_impulse_);
  }
  if (low_ > -unbounded) solve_limit(position_ - low_, 1, state_.low, firm, tuning);
  if (high_ < unbounded) solve_limit(high_ - position_, -1, state_.high, firm, tuning);
  if (holds_angle_) solve_row(turn_, angle_, firm, state_.torque, -unbounded, unbounded);
  if (holds_side_) solve_row(side_, side_error_, firm, state_.force.x, -unbounded, unbounded);
  if (holds_point_) solve_point(firm, unbounded);
}

void JointRows::write(World& world, const Tuning& tuning) const {
  // Joints that cannot all hold fight ever harder. Once that flings a body, they start again from nothing.
  const auto is_flung = [&tuning](const Motion* end) {
    return length_squared(end->velocity) > tuning.fastest * tuning.fastest ||
           math::abs(end->spin) > 32 * tuning.fastest_spin;
  };
  JointState& state = world.edit<JointState>(entity_) =
      scaled(state_, is_flung(link_.from) || is_flung(link_.to) ? 0 : 1 / tuning.h);
  state.position = kind_ == JointKind::drag ? length(apart_)
                   : frees_angle(kind_)     ? math::degrees(position_)
                                            : position_;
}

void JointSolver::begin(const World& world, const JointTies& ties, AwakeBodies& bodies, const Tuning& tuning) {
  bodies_ = &bodies;
  tuning_ = tuning;
  joints_.clear();
  joined_.clear();
  if (ties.joints().empty()) return;
  is_joined_.assign(bodies.end(), false);
  for (const JointTies::Ends& ends : ties.joints()) {
    const std::uint32_t a = bodies.number_of(ends.a), b = bodies.number_of(ends.b);
    if (a == 0 && b == 0) continue;
    joints_.emplace_back(world, ends, a, b, bodies, tuning);
    for (const std::uint32_t body : {a, b}) {
      if (body == 0) continue;
      if (!is_joined_[body]) joined_.push_back(body);
      is_joined_[body] = true;
      const BodyShapes::Build& build = bodies.build(body);
      for (std::uint32_t piece = build.first_piece; !ends.collide && piece < build.end_piece; ++piece)
        bodies.facts[piece].is_choosy = true;
    }
  }
}

template <class Work>
void JointSolver::apart_from_contacts(Work work) {
  const auto shift_free = [this](float sign) {
    for (const std::uint32_t body : joined_) {
      bodies_->drives[body].free_velocity += bodies_->motions[body].velocity * sign;
      bodies_->drives[body].free_spin += bodies_->motions[body].spin * sign;
    }
  };
  shift_free(-1);
  work();
  shift_free(1);
}

void JointSolver::solve() {
  apart_from_contacts([this] {
    for (JointRows& joint : joints_) joint.warm_start();
    for (JointRows& joint : joints_) joint.solve(true, tuning_);
    // Joints that cannot all hold would throw their bodies out of the range of a float within one step.
    for (const std::uint32_t body : joined_) {
      Motion& motion = bodies_->motions[body];
      motion.velocity = at_most(motion.velocity, 2 * tuning_.fastest);
      motion.spin = math::clamp(motion.spin, -64 * tuning_.fastest_spin, 64 * tuning_.fastest_spin);
    }
  });
}

void JointSolver::relax() {
  apart_from_contacts([this] {
    for (JointRows& joint : joints_) joint.follow();
    for (JointRows& joint : joints_) joint.solve(false, tuning_);
  });
}

void JointSolver::end(World& world) const {
  for (const JointRows& joint : joints_) joint.write(world, tuning_);
}

}  // namespace orrery::detail
