#include "orrery/world/time.hpp"

#include "orrery/world/world.hpp"

namespace orrery {
namespace {

float in_effect(const TimeScale* time) { return time ? time->scale * time->brief_scale : 1; }

void slow_briefly(TimeScale& time, float scale, std::uint32_t ticks) {
  require(scale >= 0 && math::is_finite(scale), "a time scale must be finite, and not negative");
  time.brief_scale = scale;
  time.brief_ticks = ticks + 1;  // It is counted down before each tick, not after.
}

}  // namespace

std::uint32_t World::ticks(float seconds) const {
  if (!(seconds > 0)) return 0;
  return static_cast<std::uint32_t>(math::max(1, math::to_int(math::round(seconds * static_cast<float>(tick_rate())))));
}

float World::time_scale(Level level) const { return in_effect(find<TimeScale>(level)); }

float World::scale_of(Entity entity) const {
  if (!alive(entity)) return 1;
  float scale = in_effect(static_cast<const TimeScale*>(
      storage_.find_single<false>(detail::component_index<TimeScale>, storage_.level_of(entity))));
  for (; entity; entity = parent_of(entity)) scale *= in_effect(find<TimeScale>(entity));
  return scale;
}

void World::slow(Entity entity, float scale, float seconds) {
  slow_briefly(has<TimeScale>(entity) ? edit<TimeScale>(entity) : add<TimeScale>(entity), scale, ticks(seconds));
}

void World::slow(Level level, float scale, float seconds) {
  slow_briefly(edit<TimeScale>(level), scale, ticks(seconds));
}

Entity World::delay(float seconds, Any event, Level level) {
  const std::uint32_t arrival = edit<detail::WorldClock>().events_delayed++;
  return spawn_in(level, detail::EventDelay{timer(seconds)}, detail::DelayedEvent{std::move(event), arrival});
}

}  // namespace orrery
