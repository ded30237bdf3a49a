#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/trees/leaves.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/animation.hpp"

namespace orrery::trees {
namespace {

struct Swing {
  Timer left;
  bool has_struck = false, has_landed = false;
};
ORRERY_DESCRIBE(Swing, left, has_struck, has_landed);

struct Attacking {
  Entity target;
  float range = 16;
  float damage = 1;
  float windup_seconds = 0.2F, recover_seconds = 0.4F;
  Name clip = "attack";
  Swing progress;
};
ORRERY_DESCRIBE(Attacking, target, (range, range(0, 1e5)), damage, (windup_seconds, range(0, 1e6)),
                (recover_seconds, range(0, 1e6)), clip, progress);

bool is_in_reach(const World& world, Entity attacker, const Attacking& own) {
  if (!world.has<Transform>(attacker) || !world.has<Transform>(own.target)) return false;
  const Vec2 at = world.get<Transform>(attacker).position;
  return distance(at, extent_of(world, own.target).nearest_to(at)) <= own.range &&
         line_of_sight(world, attacker, own.target);
}

Status attack(const ActionCall& call, Attacking& own) {
  World& world = call.world;
  Swing& swing = own.progress;
  if (call.first) {
    if (!is_in_reach(world, call.self, own)) return Status::failure;
    face(world, call.self, world.get<Transform>(own.target).position);
    if (try_play(world, call.self, own.clip))
      play_for(world, call.self, own.clip, own.windup_seconds + own.recover_seconds);
    swing.left = world.timer(own.windup_seconds);
  } else {
    swing.left.advance(world.time_scale(call.self));
  }
  if (!swing.has_struck && !swing.left.running()) {
    swing = {world.timer(own.recover_seconds), true, is_in_reach(world, call.self, own)};
    if (swing.has_landed) {
      fire_output(world, call.self, "on_attack", own.target, Datum::of(own.damage));
      world.fire(AttackLanded{call.self, own.target, own.damage});
    }
  }
  return swing.left.running() ? Status::running : swing.has_landed ? Status::success : Status::failure;
}

}  // namespace

void add_attack(Game& game) {
  add_entity_action(
      game, "attack",
      "Faces a target that is in range, plays the clip and strikes. If the target is still there, it fires "
      "`on_attack`, and succeeds once it has recovered.",
      attack);
  require_argument(game, "attack", "target");
  part<parts::Brain>(game).output("on_attack", "A blow of its `attack` has landed on the activator. With the damage.");
}

}  // namespace orrery::trees
