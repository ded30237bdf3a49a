#include "orrery/physics/detail/sweep.hpp"

#include <functional>
#include <optional>

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// The furthest that turning has moved any part of a body.
float swing_of(const AwakeBodies& bodies, std::uint32_t body) {
  return body == 0 ? 0 : math::abs(bodies.motions[body].turned) * bodies.build(body).reach;
}

/// One fast body. Its result is the first of its hits, so the order in which walls are tried does not matter.
class Sweep {
 public:
  Sweep(const AwakeBodies& bodies, std::uint32_t body, const JointTies& ties, const Tuning& tuning)
      : bodies_(bodies),
        body_(body),
        build_(bodies.build(body)),
        ties_(ties),
        tuning_(tuning),
        move_(bodies.motions[body].moved),
        swing_(swing_of(bodies, body)) {}

  /// It stops at the hit, and goes with what it hit for the rest of the step.
  void cut_short(Motion& motion) const {
    motion.moved *= fraction_;
    motion.turned *= fraction_;
    if (struck_ == 0) return;
    const Transform then = bodies_.transform_after(struck_, fraction_), last = bodies_.transform_after(struck_, 1);
    const Vec2 center = bodies_.centers[body_] + motion.moved;
    motion.moved += last * (then.rotation.inverse() * (center - then.position)) - center;
  }

  Reach reach_of(std::uint32_t piece) const {
    const Box start = bodies_.boxes[piece];
    return {start.merged(start.moved(move_)).grown(math::min(swing_, 2 * build_.reach)), bodies_.facts[piece].layers,
            bodies_.facts[piece].mask};
  }

  /// The obstacle is in the coordinates of the body `other`, and moves with it; or in the level's, if that is 0.
  void test(std::uint32_t piece, const Piece& obstacle, std::uint32_t other = 0) {
    if (obstacle.identity.ignores({build_.entity, build_.owner})) return;
    const Convex& shape = obstacle.shape;
    if (shape.form == Convex::Form::rim &&
        cross(shape.corners[1] - shape.corners[0], bodies_.centers[body_] - shape.corners[0]) > 0)
      return;

    // Only sinking well in counts, so that skimming a floor does not stop it at each seam.
    const Meeting meeting{piece, shape, other};
    const Separation start = gap_at(meeting, 0);
    const float allowed = build_.thinnest / 4;
    const std::optional<float> sunk = time_of(meeting, start, math::min(-allowed, start.distance - allowed / 2));
    if (!sunk) return;
    const float time =
        start.distance > 2 * tuning_.slop ? time_of(meeting, start, tuning_.slop / 2).value_or(*sunk) : *sunk;
    const Vec2 side = other == 0 ? obstacle.material.only_side
                                 : bodies_.entries[other].transform->rotation * obstacle.material.only_side;
    if (side != Vec2{} && (start.distance < -tuning_.margin || dot(gap_at(meeting, time).normal, side) < 0.5F)) return;
    if (time >= fraction_ || ties_.pass_through_each_other(build_.entity, obstacle.identity.entity)) return;
    fraction_ = time;
    struck_ = other;
  }

 private:
  struct Meeting {
    std::uint32_t piece;
    const Convex& obstacle;
    std::uint32_t other;
  };

  Separation gap_at(const Meeting& meeting, float time) const {
    const Convex own = bodies_.shapes->pieces[meeting.piece].placed(bodies_.transform_after(body_, time));
    if (meeting.other == 0) return separation(own, meeting.obstacle);
    return separation(own, meeting.obstacle.placed(bodies_.transform_after(meeting.other, time)));
  }

  /// Advances by as much as cannot take the gap below `wanted`. Where spinning makes that too slow, it goes on by the
  /// movement alone.
  std::optional<float> time_of(const Meeting& meeting, Separation gap, float wanted) const {
    constexpr int careful_steps = 16, most_steps = 32;
    const Vec2 move = move_ - bodies_.motions[meeting.other].moved;
    const float swing = swing_ + swing_of(bodies_, meeting.other);
    float time = 0;
    for (int step = 0; step < most_steps && gap.distance > wanted + tuning_.slop / 4; ++step) {
      const float approach = (step < careful_steps ? swing : 0) - dot(move, gap.normal);
      if (!(approach > 0)) return std::nullopt;
      time += (gap.distance - wanted) / approach;
      if (time >= 1) return std::nullopt;
      gap = gap_at(meeting, time);
    }
    return time;
  }

  const AwakeBodies& bodies_;
  std::uint32_t body_;
  const BodyShapes::Build& build_;
  const JointTies& ties_;
  const Tuning& tuning_;
  Vec2 move_;
  float swing_;
  float fraction_ = 1;
  std::uint32_t struck_ = 0;
};

/// What a level's fast bodies can hit.
struct Targets {
  const World& world;
  AwakeBodies& bodies;
  const PairFinder& grid;
  Space& space;
  const ColliderSet& sleeping;
  /// The furthest that any part of a kinematic body, and of any body but a bullet, has moved; negative if there is
  /// none.
  float kinematic_travel = -1, any_travel = -1;

  void test_walls(Sweep& sweep, std::uint32_t body, std::uint32_t piece) const {
    const Reach reach = sweep.reach_of(piece);
    for (const ColliderSet* set : space.obstacles_to_bodies()) {
      // A character that rides is about to be carried on, so it is not where it seems.
      const auto test = [&](std::uint32_t id) {
        if (set == &space.fixed() || bodies.carrier_of(set->piece(id).identity.owner) == 0)
          sweep.test(piece, set->piece(id));
      };
      set->solids().each_meeting(reach, std::cref(test));
    }
    space.each_tile_piece(reach, [&sweep, piece](const Piece& tile) { sweep.test(piece, tile); });
    const auto test_sleeper = [&](std::uint32_t id) {
      const Piece& sleeper = sleeping.piece(id);
      if (bodies.entries[body].body->bullet || world.get<Body>(sleeper.identity.entity).kinematic)
        sweep.test(piece, sleeper);
    };
    sleeping.solids().each_meeting(reach, std::cref(test_sleeper));
  }

  void test_awake(Sweep& sweep, std::uint32_t body, std::uint32_t piece) const {
    const bool is_bullet = bodies.entries[body].body->bullet;
    const float travel = is_bullet ? any_travel : kinematic_travel;
    if (travel < 0) return;
    thread_local Pairs found;
    found.count = 0;
    const Reach reach = sweep.reach_of(piece);
    grid.find_meeting(reach.box.grown(travel), piece, found);
    for (const std::uint32_t target : std::span{found.second}.first(found.count)) {
      const AwakeBodies::PieceFacts& facts = bodies.facts[target];
      if (!facts.is_kinematic && (!is_bullet || bodies.entries[facts.body].body->bullet)) continue;
      const BodyShapes::Build& other = bodies.build(facts.body);
      const float apart = length(bodies.motions[body].moved - bodies.motions[facts.body].moved);
      // A contact will push back out what cannot get near the middle.
      if (apart + swing_of(bodies, body) + swing_of(bodies, facts.body) < other.thinnest) continue;
      if (!reach.meets({reach.box, facts.layers, facts.mask})) continue;
      sweep.test(piece, {bodies.shapes->pieces[target], bodies.shapes->materials[target], {other.entity, other.owner}},
                 facts.body);
    }
  }
};

bool is_finite(const Motion& motion) { return math::is_finite(motion.moved.x + motion.moved.y + motion.turned); }

}  // namespace

void cut_fast_moves_short(const World& world, AwakeBodies& bodies, const PairFinder& grid, Space& space,
                          const JointTies& ties, const Tuning& tuning) {
  thread_local std::vector<std::uint32_t> fast, bullets;
  fast.clear();
  bullets.clear();
  for (std::uint32_t body = 1; body < bodies.end(); ++body) {
    const Motion& motion = bodies.motions[body];
    const float spare = bodies.build(body).thinnest / 2 - swing_of(bodies, body);
    if ((spare > 0 && length_squared(motion.moved) <= spare * spare) || motion.inverse_mass == 0) continue;
    (bodies.entries[body].body->bullet ? bullets : fast).push_back(body);
  }
  if (fast.empty() && bullets.empty()) return;

  Targets targets{world, bodies, grid, space, space.sleeping()};
  for (std::uint32_t body = 1; body < bodies.end(); ++body) {
    const Motion& motion = bodies.motions[body];
    const bool is_kinematic = motion.inverse_mass == 0;
    if (!is_finite(motion)) return;  // The step is about to fail.
    if (!is_kinematic && (bullets.empty() || bodies.entries[body].body->bullet)) continue;
    const float travel = math::min(length(motion.moved) + swing_of(bodies, body), tuning.fastest * tuning.dt);
    targets.any_travel = math::max(targets.any_travel, travel);
    if (is_kinematic) targets.kinematic_travel = math::max(targets.kinematic_travel, travel);
  }

  // Bullets come last, once what they may hit has been cut short itself. Walls have the last word on each body.
  fast.insert(fast.end(), bullets.begin(), bullets.end());
  for (const std::uint32_t body : fast) {
    for (const auto test : {&Targets::test_awake, &Targets::test_walls}) {
      Sweep sweep{bodies, body, ties, tuning};
      for (std::uint32_t piece = bodies.build(body).first_piece; piece < bodies.build(body).end_piece; ++piece)
        (targets.*test)(sweep, body, piece);
      sweep.cut_short(bodies.motions[body]);
    }
  }
}

}  // namespace orrery::detail
