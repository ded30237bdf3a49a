#include "orrery/audio/detail/score.hpp"

#include <algorithm>

#include "orrery/scene/emitter.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "orrery/scene/zone.hpp"
#include "orrery/world/world.hpp"

namespace orrery::audio {
namespace {

template <class T>
T chosen(const World& world, Player player) {
  const Level level = world.level_of(player);
  Entity plain;
  bool has_zones = false;
  for (const auto [entity] : world.query<Entity, With<T>>().in(level)) {
    has_zones = has_zones || world.has<Zone>(entity);
    if (!world.has<Zone>(entity) && (!plain || entity < plain)) plain = entity;
  }
  const Entity zone =
      has_zones ? zone_of(world, player, [&world](Entity each) { return world.has<T>(each); }) : Entity{};
  if (zone) return world.get<T>(zone);
  if (const T* own = world.find<T>(level)) return *own;
  return plain ? world.get<T>(plain) : world.get<T>();
}

}  // namespace

Name bus_or_default(Name bus) { return bus.empty() ? "effects" : bus; }

Stereo gain_at(const AudioFrame& frame, Vec2 position, float reach, float volume) {
  const float width = math::max(frame.screen.size().x, 1.0F);
  const Vec2 way = frame.world.get<Wrap>(frame.world.level_of(frame.player)).shortest(frame.screen.center(), position);
  const float away = length(way) / (reach > 0 ? reach : 1.5F * width);
  if (!(away < 1)) return {};
  // It is at its fullest over the nearest quarter, and never wholly in one ear.
  const float near = math::min((1 - away) / 0.75F, 1.0F), side = 0.7F * math::clamp(2 * way.x / width, -1.0F, 1.0F);
  return {volume * near * near * math::min(1 - side, 1.0F), volume * near * near * math::min(1 + side, 1.0F)};
}

void find_parts(const AudioFrame& frame, std::size_t most_loops, std::vector<Part>& parts) {
  const World& world = frame.world;
  const auto music = chosen<Music>(world, frame.player);
  const auto ambience = chosen<Ambience>(world, frame.player);
  parts = {{music.file,
            {},
            "music",
            true,
            music.loops,
            {music.volume, music.volume},
            1,
            music.fade_seconds,
            music.loop_from_seconds},
           {ambience.file, {}, "ambience", true, true, {ambience.volume, ambience.volume}, 1, ambience.fade_seconds}};

  if (frame.is_paused) return;
  const std::size_t first_loop = parts.size();
  const auto add = [&](Entity entity, Vec2 position, const SoundLoop& loop) {
    const Stereo gain = loop.on && !loop.file.empty() ? gain_at(frame, position, loop.reach, loop.volume) : Stereo{};
    if (loudness_of(gain) > 0)
      parts.push_back({loop.file, entity, bus_or_default(loop.bus), false, true, gain, loop.pitch});
  };
  const Level level = world.level_of(frame.player);
  for (const auto [entity, at, loop] : world.query<Entity, const Transform, const SoundLoop>().in(level))
    add(entity, at.position, loop);
  for (const auto [entity, at, emitter] : world.query<Entity, const Transform, const Emitter>().in(level)) {
    if (!emitter.on || emitter.effect.empty()) continue;
    if (const auto effect = world.content().fetch<ParticleEffect>(emitter.effect).value) {
      add(entity, at.position, {.file = effect->sound, .volume = effect->volume});
    }
  }
  if (parts.size() - first_loop <= most_loops) return;
  const auto first = parts.begin() + static_cast<std::ptrdiff_t>(first_loop),
             last = first + static_cast<std::ptrdiff_t>(most_loops);
  std::ranges::nth_element(first, last, parts.end(), {},
                           [](const Part& part) { return std::pair{-loudness_of(part.gain), part.entity}; });
  parts.erase(last, parts.end());
}

}  // namespace orrery::audio
