#include "orrery/scene/animation.hpp"

#include "orrery/scene/detail/needed_content.hpp"
#include "orrery/scene/detail/pins.hpp"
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

const Clip& clip_of(const std::vector<Clip>& clips, Name sheet, Name wanted) {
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

/// A clip, and how to move an Animation through it.
class Reel {
 public:
  Reel(World& world, Name sheet, Name clip)
      : world_(&world),
        sheet_(&world.content().get<SpriteSheet>(sheet)),
        clip_(&clip_of(sheet_->clips, sheet, clip)),
        tick_rate_(static_cast<float>(world.tick_rate())) {}

  std::size_t step_count() const { return clip_->steps.size(); }
  bool is_still() const {
    return clip_->loops && step_count() == 1 && sheet_->marks_of(clip_->steps[0].frame).events.empty();
  }

  void show(Entity entity, const Sprite& sprite, std::uint32_t step) const {
    const std::uint16_t frame = clip_->steps[step].frame;
    if (sprite.frame != frame || !sheet_->marks.empty()) detail::show_frame(*world_, entity, sprite, *sheet_, frame);
  }

  void advance(Entity entity, Animation& animation, float ticks) const {
    // Only an animation that has not yet run has spent no time in its step.
    if (animation.ticks_in_step == 0) announce(entity, animation.step);
    catch_up(entity, animation);
    animation.ticks_in_step += ticks;
    if (animation.finished) world_->queue(AnimationFinished{entity, clip_->name});
  }

  /// How far the clip goes in so many ticks. It moves by whole 256ths, which add up with no error.
  float fit(FittedAnimation& fitted, float ticks) const {
    const double whole = 256.0 * whole_ticks(), duration = math::max(fitted.ticks, 1U);
    const auto reached = [&](float elapsed) { return __builtin_floor(whole * elapsed / duration); };
    const float before = fitted.elapsed_ticks, after = before + ticks;
    fitted.elapsed_ticks = math::wrap(after, 0, static_cast<float>(duration));
    // Never nothing, which would look like an animation that has not yet run.
    return math::max(1e-9F, static_cast<float>((reached(after) - reached(before)) / 256));
  }

 private:
  float whole_ticks() const {
    float whole = 0;
    for (const SpriteSheet::Step& step : clip_->steps) whole += ticks_of(step, tick_rate_);
    return whole;
  }

  void announce(Entity entity, std::uint32_t step) const {
    const std::uint16_t frame = clip_->steps[step].frame;
    for (const Name name : sheet_->marks_of(frame).events) world_->queue(FrameEvent{entity, name, clip_->name, frame});
  }

  /// Leaves the steps whose time is up.
  void catch_up(Entity entity, Animation& animation) const {
    while (animation.ticks_in_step >= ticks_of(clip_->steps[animation.step], tick_rate_)) {
      animation.ticks_in_step -= ticks_of(clip_->steps[animation.step], tick_rate_);
      if (animation.step + 1 < step_count()) {
        ++animation.step;
      } else if (clip_->loops) {
        animation.step = 0;
        skip_passes(entity, animation);
      } else {
        animation.finished = true;
        return;
      }
      announce(entity, animation.step);
    }
  }

  void skip_passes(Entity entity, Animation& animation) const {
    constexpr std::int32_t most_passes = 1000;
    const float whole = whole_ticks(), left = math::wrap(animation.ticks_in_step, 0, whole);
    const std::int32_t passes = math::to_int(math::round((animation.ticks_in_step - left) / whole));
    animation.ticks_in_step = left;
    for (std::int32_t pass = 0; !sheet_->marks.empty() && pass < math::min(passes, most_passes); ++pass) {
      for (std::uint32_t step = 0; step < step_count(); ++step) announce(entity, step);
    }
  }

  World* world_;
  const SpriteSheet* sheet_;
  const Clip* clip_;
  float tick_rate_;
};

void start(World& world, Entity entity, Name clip) {
  const Reel reel{world, world.get<Sprite>(entity).sheet, clip};
  const Animation* playing = world.find<Animation>(entity);
  world.add(entity, Animation{.clip = clip, .speed = playing ? playing->speed : 1});
  reel.show(entity, world.get<Sprite>(entity), 0);
}

}  // namespace

void play(World& world, Entity entity, Name clip) {
  const Animation* playing = world.find<Animation>(entity);
  if (!playing || playing->clip != clip) play_from_start(world, entity, clip);
}

void play_from_start(World& world, Entity entity, Name clip) {
  start(world, entity, clip);
  world.remove<FittedAnimation>(entity);
}

void play_for(World& world, Entity entity, Name clip, float seconds) {
  start(world, entity, clip);
  world.add(entity, FittedAnimation{math::clamp(world.ticks(seconds), 1U, 1U << 24)});
}

void detail::animate(World& world) {
  // Neighbours mostly play the same clip.
  std::optional<Reel> reel;
  std::pair<Name, Name> reel_key;

  for (const auto [entity, playing, sprite, fitted] :
       world.query<Entity, const Animation, const Sprite, const FittedAnimation*>()) {
    if (const std::pair key{sprite.sheet, playing.clip}; !reel || key != reel_key) {
      reel.emplace(world, sprite.sheet, playing.clip);
      reel_key = key;
    }
    // The sheet or the clip may have been swapped for a shorter one.
    if (playing.step >= reel->step_count()) world.edit<Animation>(entity).step = 0;

    const float ticks = playing.speed * world.time_scale(entity);
    if (ticks > 0 && !playing.finished && !reel->is_still()) {
      reel->advance(entity, world.edit<Animation>(entity),
                    fitted ? reel->fit(world.edit<FittedAnimation>(entity), ticks) : ticks);
    }
    reel->show(entity, sprite, playing.step);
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
      world.remove<FittedAnimation>(entity);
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
