#include "orrery/world/time.hpp"

#include <algorithm>

#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::BriefScale;
using detail::BriefScales;

/// Where the subject's entry is or would go, and whether it is there.
std::pair<std::size_t, bool> position_of(const List<BriefScale>& scales, Entity entity, Level level) {
  const auto subject_of = [](const BriefScale& brief) { return std::pair{brief.entity, brief.level}; };
  const BriefScale* found = std::ranges::lower_bound(scales, std::pair{entity, level}, {}, subject_of);
  return {static_cast<std::size_t>(found - scales.begin()),
          found != scales.end() && subject_of(*found) == std::pair{entity, level}};
}

/// The scale of one entity or level, apart from what it belongs to.
float own_scale(const World& world, Entity entity, Level level) {
  const TimeScale* lasting = entity ? world.find<TimeScale>(entity) : world.find<TimeScale>(level);
  const float scale = lasting ? lasting->scale : 1;
  const BriefScales* brief = world.find<BriefScales>();
  if (!brief) return scale;
  const auto [position, found] = position_of(brief->scales, entity, level);
  return found ? scale * brief->scales[position].scale : scale;
}

void set_brief_scale(World& world, Entity entity, Level level, float scale, float seconds) {
  require(scale >= 0 && math::is_finite(scale), "a time scale must be finite, and not negative");
  List<BriefScale>& scales = world.edit<BriefScales>().scales;
  const auto [position, found] = position_of(scales, entity, level);
  // It is counted down before each tick, not after.
  (found ? scales[position] : scales.insert(position, {})) = {entity, level, scale, world.ticks(seconds) + 1};
}

}  // namespace

std::uint32_t World::ticks(float seconds) const {
  if (!(seconds > 0)) return 0;
  return static_cast<std::uint32_t>(math::max(1, math::to_int(math::round(seconds * static_cast<float>(tick_rate())))));
}

float World::time_scale(Level level) const {
  return own_scale(*this, {}, {}) * (level ? own_scale(*this, {}, level) : 1);
}

float World::scale_of(Entity entity) const {
  if (!alive(entity)) return 1;
  float scale = time_scale(level_of(entity));
  for (; entity; entity = parent_of(entity)) scale *= own_scale(*this, entity, {});
  return scale;
}

void World::slow(Entity entity, float scale, float seconds) {
  if (alive(entity)) set_brief_scale(*this, entity, {}, scale, seconds);
}

void World::slow(Level level, float scale, float seconds) {
  index_of(level);
  set_brief_scale(*this, {}, level, scale, seconds);
}

void World::end_brief_scales() {
  if (!find<BriefScales>()) return;
  List<BriefScale>& scales = edit<BriefScales>().scales;
  for (BriefScale& brief : scales) {
    if (brief.entity ? !alive(brief.entity) : !exists(brief.level)) {
      brief.ticks_left = 0;
    } else if (!frozen(brief.entity ? level_of(brief.entity) : brief.level)) {
      --brief.ticks_left;
    }
  }
  scales.erase_if([](const BriefScale& brief) { return brief.ticks_left == 0; });
  if (scales.empty()) remove<BriefScales>();
}

Entity World::delay(float seconds, Any event, Level level) {
  const std::uint32_t arrival = edit<detail::WorldClock>().events_delayed++;
  return spawn_in(level, detail::EventDelay{timer(seconds), tick()}, detail::DelayedEvent{std::move(event), arrival});
}

}  // namespace orrery
