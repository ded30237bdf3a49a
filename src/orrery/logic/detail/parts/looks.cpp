// Lights, emitters, and what is shown of an entity.

#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::parts {
namespace {

struct GivenColor {
  Color value;
};
ORRERY_DESCRIBE(GivenColor, value);

struct GivenIntensity {
  float value = 1;
};
ORRERY_DESCRIBE(GivenIntensity, (value, range(0, 1000)));

struct GivenClip {
  Name clip;
};
ORRERY_DESCRIBE(GivenClip, clip);

void put_out(World& world, Entity entity) {
  if (world.get<Light>(entity).intensity == 0) return;
  const float intensity = std::exchange(world.edit<Light>(entity).intensity, 0.0F);
  world.add(entity, Unlit{intensity});
}

void set_lit(const ActionCall& call, bool is_lit) {
  if (!is_lit) return put_out(call.world, call.self);
  const auto* unlit = call.world.find<Unlit>(call.self);
  float& intensity = call.world.edit<Light>(call.self).intensity;
  if (intensity == 0) intensity = unlit && unlit->progress > 0 ? unlit->progress : 1;
  call.world.remove<Unlit>(call.self);
}

bool is_lit(const ActionCall& call) {
  return call.world.get<Light>(call.self).intensity > 0 && !call.world.has<Unlit>(call.self);
}

template <class Visit>
void each_alpha(World& world, Entity entity, Visit visit) {
  if (auto* sprite = world.try_edit<Sprite>(entity)) visit(sprite->tint.a, 0);
  if (auto* sprite = world.try_edit<TileSprite>(entity)) visit(sprite->tint.a, 1);
  if (auto* label = world.try_edit<Label>(entity)) visit(label->color.a, 2);
}

/// For those that a file has given.
void settle_looks(World& world, Query<Entity, const Light, With<Unlit>> unlit, Query<Entity, const Hidden> hidden) {
  for (const auto [entity, light] : unlit) put_out(world, entity);
  for (const auto [entity, own] : hidden) {
    if (own.progress.empty()) set_hidden(world, entity, true);
  }
}

/// A clip that does not loop is waited for.
Status play_clip(const ActionCall& call, const GivenClip& given) {
  World& world = call.world;
  if (call.first) {
    if (!try_play(world, call.self, given.clip)) {
      report(world, {.message = concat("animate: the entity's sprite has no clip \"", given.clip, '"')});
      return Status::failure;
    }
    play_from_start(world, call.self, given.clip);
  }
  const auto* animation = world.find<Animation>(call.self);
  if (!animation || animation->clip != given.clip || animation->finished) return Status::success;
  for (const SpriteSheet::Clip& clip : world.content().get<SpriteSheet>(world.get<Sprite>(call.self).sheet).clips) {
    if (clip.name == given.clip && !clip.loops) return Status::running;
  }
  return Status::success;
}

}  // namespace

void set_hidden(World& world, Entity entity, bool is_hidden) {
  const auto* own = world.find<Hidden>(entity);
  List<std::uint8_t> alphas = own ? own->progress : List<std::uint8_t>{};
  if (is_hidden && alphas.empty()) {
    alphas.resize(3, 255);
    each_alpha(world, entity, [&](std::uint8_t& alpha, std::size_t place) { alphas[place] = std::exchange(alpha, 0); });
    world.add(entity, Hidden{alphas});
  } else if (!is_hidden && own) {
    each_alpha(world, entity, [&](std::uint8_t& alpha, std::size_t place) {
      if (place < alphas.size()) alpha = alphas[place];
    });
    world.remove<Hidden>(entity);
  }
}

void add_looks(Game& game) {
  part<Light>(game, "Shines in a level that has an Ambient. See [Lights](lights.md).")
      .input("turn_on", "Gives it back its intensity.", [](const ActionCall& call) { set_lit(call, true); })
      .input("turn_off", "Puts it out.", [](const ActionCall& call) { set_lit(call, false); })
      .input("toggle", "One or the other.", [](const ActionCall& call) { set_lit(call, !is_lit(call)); })
      .input("set_color", "Such as \"#ff8800\".",
             [](const ActionCall& call, const GivenColor& given) {
               call.world.edit<Light>(call.self).color = given.value;
             })
      .input("set_intensity", "One that is out stays so.", [](const ActionCall& call, const GivenIntensity& given) {
        call.world.edit<Light>(call.self).intensity = call.world.has<Unlit>(call.self) ? 0 : given.value;
        if (auto* unlit = call.world.try_edit<Unlit>(call.self)) unlit->progress = given.value;
      });
  auto emitter = part<Emitter>(game, "Gives off particles. See [Particles](particles.md).");
  add_switching(emitter);
  part<Unlit>(game, "Its Light is out until `turn_on`.");
  part<Hidden>(game, "Its sprite or label is not drawn until `show`.");

  add_entity_action(game, "show", "Draws its sprite or label again.", [](const ActionCall& call) {
    if (call.world.alive(call.self)) set_hidden(call.world, call.self, false);
  });
  add_entity_action(game, "hide", "Stops drawing its sprite or label. It still collides.", [](const ActionCall& call) {
    if (call.world.alive(call.self)) set_hidden(call.world, call.self, true);
  });
  add_entity_action(game, "animate", "Plays a clip of its sheet, and lasts until one that does not loop has ended.",
                    play_clip);
  require_argument(game, "animate", "clip");
  game.system(Phase::control, settle_looks).named("parts.looks").early();
}

}  // namespace orrery::parts
