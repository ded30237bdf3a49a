#include "orrery/scene/daylight.hpp"

#include <algorithm>

#include "orrery/scene/detail/systems.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/zone.hpp"
#include "orrery/world/inputs.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

constexpr float day_hours = 24;

void start_clock_if_wanted(World& world) {
  for (const auto [clock] : world.query<const DayClock>()) {
    world.edit<DayClock>() = clock;
    return;
  }
  bool is_wanted = world.get<Ambient>().follows_clock();
  for (const auto [ambient] : world.query<const Ambient>()) is_wanted = is_wanted || ambient.follows_clock();
  if (detail::storage_of(world).has_seen(detail::component_index<Ambient>)) {
    for (const Level level : world.levels()) is_wanted = is_wanted || world.get<Ambient>(level).follows_clock();
  }
  if (is_wanted) world.edit<DayClock>();
}

bool is_time_held(const World& world) {
  const List<Player> players = Inputs{world}.players();
  const auto holds_time = [&world](Entity zone) { return world.get<Zone>(zone).holds_time; };
  const auto is_sheltered = [&](Player player) { return static_cast<bool>(zone_of(world, player, holds_time)); };
  return !players.empty() && std::ranges::all_of(players, is_sheltered);
}

}  // namespace

void detail::advance_day(World& world) {
  if (!world.find<DayClock>()) start_clock_if_wanted(world);
  if (!world.find<DayClock>()) return;
  const bool is_held = is_time_held(world);
  auto& clock = world.edit<DayClock>();
  clock.is_held = is_held;
  if (is_held || !(clock.day_seconds > 0)) return;
  clock.hour += double{day_hours} * world.dt() * world.time_scale(Level{}) / clock.day_seconds;
  if (clock.hour < day_hours) return;
  const std::int32_t days = math::to_int(static_cast<float>(clock.hour / day_hours));
  clock.day += days;
  clock.hour = math::max(clock.hour - double{day_hours} * days, 0.0);
}

const DayCycle& DayCycle::standard() {
  const auto sky = [](float hour, std::uint32_t light, std::uint32_t fog, float density) {
    return Daylight{hour, Color::rgb(light), Color::rgb(fog).faded(density)};
  };
  static const DayCycle cycle{{
      sky(4, 0x262e58, 0xb4c0e0, 0.16F),
      sky(5.5F, 0x6c6490, 0xe0dcf0, 0.5F),
      sky(7, 0xf0bca0, 0xfff0e8, 0.4F),
      sky(9.5F, 0xfffaf0, 0xffffff, 0),
      sky(12, 0xffffff, 0xffffff, 0),
      sky(16, 0xfff4dc, 0xffffff, 0),
      sky(18.5F, 0xf8a870, 0xffe0c8, 0),
      sky(20, 0x605088, 0xc8c0e8, 0.04F),
      sky(21.5F, 0x2c3462, 0xb4c0e0, 0.08F),
  }};
  return cycle;
}

Daylight DayCycle::at(float hour) const {
  if (daylight.empty()) return {.hour = hour};
  const auto since = [hour](const Daylight& sky) { return math::wrap(hour - sky.hour, 0, day_hours); };
  const Daylight& last = *std::ranges::min_element(daylight, {}, since);
  const Daylight& next = *std::ranges::max_element(daylight, {}, since);
  const float share = since(last) / (since(last) + day_hours - since(next));
  return {hour, lerp(last.light, next.light, share), lerp(last.fog, next.fog, share)};
}

}  // namespace orrery
