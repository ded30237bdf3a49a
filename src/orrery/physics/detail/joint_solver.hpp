#pragma once

#include <span>
#include <vector>

#include "orrery/physics/detail/joint_ties.hpp"
#include "orrery/physics/detail/link.hpp"

namespace orrery::detail {

/// One joint during a step. Every kind is some of the same few rows: a point, a side, an angle, and the spring, motor
/// and two limits of what is free.
class JointRows {
 public:
  /// `a` and `b` are numbers of bodies.
  JointRows(const World& world, const JointTies::Ends& ends, std::uint32_t a, std::uint32_t b, AwakeBodies& bodies,
            const Tuning& tuning);

  /// Finds the anchors and errors anew, once the bodies have moved.
  void follow();
  void warm_start();
  void solve(bool pushing, const Tuning& tuning);
  void write(World& world, const Tuning& tuning) const;

  std::uint32_t body_a, body_b;

 private:
  /// A line with its mass.
  struct Row : Line {
    float mass = 0;
  };

  Row row(const Line& line) const { return {line, link_.mass(line)}; }
  void solve_row(const Row& row, float error, const Softness& softness, float& impulse, float least, float most) const;
  void solve_limit(float room, float way, float& impulse, const Softness& softness, const Tuning& tuning) const;
  void solve_point(const Softness& softness, float most);
  void apply_at_point(Vec2 impulse) const;

  Entity entity_;
  JointKind kind_;
  Link link_;  ///< From `b` to `a`.
  bool holds_point_ = false, holds_side_ = false, holds_angle_ = false;
  bool has_spring_ = false;
  float low_, high_, rest_ = 0;
  float motor_speed_, motor_impulse_;
  Softness spring_;

  // At the start of the step.
  Vec2 start_arm_a_, start_arm_b_, start_apart_, start_axis_;
  float start_angle_ = 0;
  // Now.
  Vec2 arm_a_, arm_b_, apart_;
  float angle_ = 0, position_ = 0, side_error_ = 0;
  Row free_, side_, turn_;
  std::array<float, 3> point_mass_{};  ///< A symmetric matrix: xx, xy and yy.

  /// With impulses in place of forces.
  JointState state_;
};

/// Solves the joints of the bodies that are awake, one by one.
class JointSolver {
 public:
  void begin(const World& world, const JointTies& ties, AwakeBodies& bodies, const Tuning& tuning);
  std::span<const JointRows> joints() const { return joints_; }
  /// These two are as for contacts. The first also applies the impulses that the last substep ended with.
  void solve();
  void relax();
  void end(World& world) const;

 private:
  /// Runs `work`, and keeps what it does to the bodies apart from what their contacts have done.
  template <class Work>
  void apart_from_contacts(Work work);

  AwakeBodies* bodies_ = nullptr;
  Tuning tuning_;
  std::vector<JointRows> joints_;
  std::vector<std::uint32_t> joined_;  ///< The bodies, each once.
  std::vector<bool> is_joined_;
};

}  // namespace orrery::detail
