#include "orrery/scene/animation.hpp"

#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using Clip = SpriteSheet::Clip;

const Clip& clip_of(const World& world, Name sheet, Name wanted) {
  const std::vector<Clip>& clips = world.content().get<SpriteSheet>(sheet).clips;
  for (const Clip& clip : clips) {
    if (clip.name != wanted && !wanted.empty()) continue;
    if (clip.steps.empty()) fail(concat(sheet, ": the clip \"", clip.name, "\" has no frames"));
    return clip;
  }
  if (clips.empty()) fail(concat(sheet, ": it has no clips for an Animation to play"));
  std::vector<std::string_view> names;
  names.reserve(clips.size());
  for (const Clip& clip : clips) names.push_back(clip.name.view());
  fail(concat(sheet, ": it has no clip called \"", wanted, '"', did_you_mean(wanted.view(), names)));
}

/// In 256ths of a tick: short steps keep their pace, and 0.1 seconds is 6 ticks of 60 exactly.
float ticks_of(const SpriteSheet::Step& step, float tick_rate) {
  return math::max(1.0F, math::round(step.seconds * tick_rate * 256)) / 256;
}

/// Leaves the steps whose time is up.
void catch_up(Animation& animation, const Clip& clip, float tick_rate) {
  while (animation.ticks_in_step >= ticks_of(clip.steps[animation.step], tick_rate)) {
    animation.ticks_in_step -= ticks_of(clip.steps[animation.step], tick_rate);
    if (animation.step + 1 < clip.steps.size()) {
      ++animation.step;
    } else if (clip.loops) {
      float whole = 0;
      for (const SpriteSheet::Step& step : clip.steps) whole += ticks_of(step, tick_rate);
      animation.step = 0;
      animation.ticks_in_step = math::wrap(animation.ticks_in_step, 0, whole);
    } else {
      animation.finished = true;
      return;
    }
  }
}

}  // namespace

void play(World& world, Entity entity, Name clip) {
  const Animation* playing = world.find<Animation>(entity);
  if (!playing || playing->clip != clip) play_from_start(world, entity, clip);
}

void play_from_start(World& world, Entity entity, Name clip) {
  const std::uint16_t first = clip_of(world, world.get<Sprite>(entity).sheet, clip).steps[0].frame;
  const Animation* playing = world.find<Animation>(entity);
  world.add(entity, Animation{.clip = clip, .speed = playing ? playing->speed : 1});
  world.edit<Sprite>(entity).frame = first;
}

void detail::animate(World& world) {
  const auto tick_rate = static_cast<float>(world.tick_rate());
  // Neighbours mostly play the same clip.
  const Clip* clip = nullptr;
  std::pair<Name, Name> clip_key;

  for (const auto [entity, playing, sprite] : world.query<Entity, const Animation, const Sprite>()) {
    if (const std::pair key{sprite.sheet, playing.clip}; !clip || key != clip_key) {
      clip = &clip_of(world, sprite.sheet, playing.clip);
      clip_key = key;
    }
    // The sheet or the clip may have been swapped for a shorter one.
    if (playing.step >= clip->steps.size()) world.edit<Animation>(entity).step = 0;

    const float ticks = playing.speed * world.time_scale(entity);
    const bool is_still = playing.finished || (clip->loops && clip->steps.size() == 1);
    if (ticks > 0 && !is_still) {
      Animation& animation = world.edit<Animation>(entity);
      catch_up(animation, *clip, tick_rate);
      animation.ticks_in_step += ticks;
      if (animation.finished) world.queue(AnimationFinished{entity, clip->name});
    }
    const std::uint16_t frame = clip->steps[playing.step].frame;
    if (sprite.frame != frame) world.edit<Sprite>(entity).frame = frame;
  }
}

}  // namespace orrery
