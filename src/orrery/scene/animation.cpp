#include "orrery/scene/animation.hpp"

#include "orrery/scene/detail/needed_content.hpp"
#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/save_rules.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using Clip = SpriteSheet::Clip;

const Clip* find_clip(const std::vector<Clip>& clips, Name wanted) {
  for (const Clip& clip : clips) {
    if (clip.name == wanted || wanted.empty()) return &clip;
  }
  return nullptr;
}

const Clip& clip_of(const World& world, Name sheet, Name wanted) {
  const std::vector<Clip>& clips = world.content().get<SpriteSheet>(sheet).clips;
  if (const Clip* clip = find_clip(clips, wanted)) {
    if (clip->steps.empty()) fail(concat(sheet, ": the clip \"", clip->name, "\" has no frames"));
    return *clip;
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

void detail::check_animations(World& world, OldSave& save) {
  for (const auto [entity, playing, sprite] : world.query<Entity, const Animation, const Sprite>().everywhere()) {
    const std::vector<Clip>& clips = needed_content<SpriteSheet>(world, "sprite sheet", sprite.sheet).clips;
    const Clip* clip = find_clip(clips, playing.clip);
    if (clip && playing.step < clip->steps.size()) continue;

    const std::string what = concat("the clip \"", playing.clip, "\" of ", sprite.sheet);
    if (clip) {
      // `animate` restarts it. Doing that here would change a save in which the game has just swapped the sheet.
      save.drop(what, "it has fewer steps now, so it starts again");
    } else if (clips.empty()) {
      save.drop(what, "the sheet has no clips any more");
      world.remove<Animation>(entity);
    } else {
      save.drop(what, "it is gone, so the sheet's first plays");
      world.edit<Animation>(entity) = {.speed = playing.speed};
    }
  }
}

void detail::check_frames(World& world, OldSave& save) {
  for (const auto [entity, sprite] : world.query<Entity, const Sprite>().everywhere()) {
    if (sprite.frame == 0) continue;
    // A sheet that only the view needs may be missing, as on a server.
    const Result<const SpriteSheet*> sheet = world.content().load<SpriteSheet>(sprite.sheet);
    if (!sheet || (*sheet)->frames.empty() || sprite.frame < (*sheet)->frames.size()) continue;
    save.drop(concat("frame ", sprite.frame, " of ", sprite.sheet), "the sheet has no such frame any more");
    world.edit<Sprite>(entity).frame = 0;
  }
}

}  // namespace orrery
