#include "orrery/physics/detail/sweep.hpp"

#include <functional>
#include <optional>

namespace orrery::detail {
namespace {

/// One fast body. Its result is the least of its hits, so the order in which obstacles are tried does not matter.
class Sweep {
 public:
  Sweep(const AwakeBodies& bodies, std::uint32_t body, const JointTies& ties, const Tuning& tuning)
      : bodies_(bodies),
        body_(body),
        build_(bodies.build(body)),
        ties_(ties),
        tuning_(tuning),
        move_(bodies.motions[body].moved),
        swing_(math::abs(bodies.motions[body].turned) * build_.reach) {}

  float fraction() const { return fraction_; }

  Reach reach_of(std::uint32_t piece) const {
    const Box start = bodies_.boxes[piece];
    return {start.merged(start.moved(move_)).grown(math::min(swing_, 2 * build_.reach)), bodies_.facts[piece].layers,
            bodies_.facts[piece].mask};
  }

  void test(std::uint32_t piece, const Piece& obstacle) {
    if (obstacle.identity.ignores({build_.entity, build_.owner})) return;
    const Convex& shape = obstacle.shape;
    if (shape.form == Convex::Form::rim &&
        cross(shape.corners[1] - shape.corners[0], bodies_.centers[body_] - shape.corners[0]) > 0)
      return;

    // Only sinking well in counts, so that skimming a floor does not stop it at each seam.
    const Separation start = gap_at(piece, shape, 0);
    const float allowed = build_.thinnest / 4;
    const std::optional<float> sunk = time_of(piece, shape, start, math::min(-allowed, start.distance - allowed / 2));
    if (!sunk) return;
    const float time =
        start.distance > 2 * tuning_.slop ? time_of(piece, shape, start, tuning_.slop / 2).value_or(*sunk) : *sunk;
    const Vec2 side = obstacle.material.only_side;
    if (side != Vec2{} && (start.distance < -tuning_.margin || dot(gap_at(piece, shape, time).normal, side) < 0.5F))
      return;
    if (!ties_.pass_through_each_other(build_.entity, obstacle.identity.entity)) fraction_ = math::min(fraction_, time);
  }

 private:
  Separation gap_at(std::uint32_t piece, const Convex& obstacle, float time) const {
    return separation(bodies_.shapes->pieces[piece].placed(bodies_.transform_after(body_, time)), obstacle);
  }

  /// Advances by as much as cannot take the gap below `wanted`. Where spinning makes that too slow, it goes on by the
  /// movement alone.
  std::optional<float> time_of(std::uint32_t piece, const Convex& obstacle, Separation gap, float wanted) const {
    constexpr int careful_steps = 16, most_steps = 32;
    float time = 0;
    for (int step = 0; step < most_steps && gap.distance > wanted + tuning_.slop / 4; ++step) {
      const float approach = (step < careful_steps ? swing_ : 0) - dot(move_, gap.normal);
      if (!(approach > 0)) return std::nullopt;
      time += (gap.distance - wanted) / approach;
      if (time >= 1) return std::nullopt;
      gap = gap_at(piece, obstacle, time);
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
};

void test_set(Sweep& sweep, std::uint32_t piece, const ColliderSet& set) {
  set.solids().each_meeting(sweep.reach_of(piece),
                            [&sweep, &set, piece](std::uint32_t id) { sweep.test(piece, set.piece(id)); });
}

/// The others are taken to be where they end up.
void test_awake(Sweep& sweep, std::uint32_t piece, const AwakeBodies& bodies, const PairFinder& grid) {
  thread_local Pairs found;
  found.count = 0;
  const Reach reach = sweep.reach_of(piece);
  grid.find_meeting(reach.box, piece, found);
  for (std::size_t i = 0; i < found.count; ++i) {
    const std::uint32_t other = found.second[i], body = bodies.facts[other].body;
    Material material = bodies.shapes->materials[other];
    if (bodies.entries[body].body->bullet || !reach.meets({reach.box, material.layers, material.mask})) continue;
    const Transform at = bodies.transform_after(body, 1);
    material.only_side = at.rotation * material.only_side;
    sweep.test(
        piece,
        {bodies.shapes->pieces[other].placed(at), material, {bodies.build(body).entity, bodies.build(body).owner}});
  }
}

}  // namespace

void cut_fast_moves_short(AwakeBodies& bodies, const PairFinder& grid, Space& space, const JointTies& ties,
                          const Tuning& tuning) {
  thread_local std::vector<std::uint32_t> fast, bullets;
  fast.clear();
  bullets.clear();
  for (std::uint32_t body = 1; body < bodies.end(); ++body) {
    const Motion& motion = bodies.motions[body];
    const BodyShapes::Build& build = bodies.build(body);
    const float spare = build.thinnest / 2 - math::abs(motion.turned) * build.reach;
    if ((spare > 0 && length_squared(motion.moved) <= spare * spare) || motion.inverse_mass == 0) continue;
    (bodies.entries[body].body->bullet ? bullets : fast).push_back(body);
  }
  if (fast.empty() && bullets.empty()) return;
  const auto walls = space.obstacles_to_bodies();
  const ColliderSet* sleeping = bullets.empty() ? nullptr : &space.sleeping();
  fast.insert(fast.end(), bullets.begin(), bullets.end());

  for (const std::uint32_t body : fast) {
    Motion& motion = bodies.motions[body];
    if (!math::is_finite(motion.moved.x + motion.moved.y + motion.turned)) continue;
    Sweep sweep{bodies, body, ties, tuning};
    for (std::uint32_t piece = bodies.build(body).first_piece; piece < bodies.build(body).end_piece; ++piece) {
      for (const ColliderSet* set : walls) test_set(sweep, piece, *set);
      space.each_tile_piece(sweep.reach_of(piece), [&sweep, piece](const Piece& tile) { sweep.test(piece, tile); });
      if (!bodies.entries[body].body->bullet) continue;
      test_set(sweep, piece, *sleeping);
      test_awake(sweep, piece, bodies, grid);
    }
    motion.moved *= sweep.fraction();
    motion.turned *= sweep.fraction();
  }
}

}  // namespace orrery::detail
