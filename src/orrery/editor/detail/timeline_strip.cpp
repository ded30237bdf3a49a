#include "orrery/editor/detail/timeline_strip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace orrery::editor {
namespace {

using Change = FieldHistory::Change;

/// Each column of pixels spans the least and the greatest value of its ticks.
void draw_line(ImDrawList& list, const Axis& axis, std::span<const Change> changes, std::uint64_t until,
               std::size_t which, Box area) {
  const Color color = which == 0 ? ink::info : ink::good;
  float low = FLT_MAX, high = -FLT_MAX;
  const auto is_drawn = [which](const Change& change) {
    return change.exists && std::isfinite(change.numbers.at(which));
  };
  for (const Change& change : changes) {
    if (!is_drawn(change)) continue;
    low = math::min(low, change.numbers.at(which));
    high = math::max(high, change.numbers.at(which));
  }
  if (low > high) return;

  const auto x_of = [&](std::uint64_t tick) {
    return math::floor(math::clamp(axis.x_of(tick), area.min.x, area.max.x));
  };
  const Vec2 half_width{0.75F, 0.75F};
  std::optional<Box> column;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (!is_drawn(changes[i])) {
      column.reset();
      continue;
    }
    const bool is_last = i + 1 == changes.size();
    const float share = high > low ? (changes[i].numbers.at(which) - low) / (high - low) : 0.5F;
    const Vec2 at{x_of(changes[i].tick), math::lerp(area.max.y, area.min.y, share)};
    const Vec2 next{x_of(is_last ? until : changes[i + 1].tick), at.y};
    column = column.value_or(Box{at, at}).merged({at, at});
    if (next.x <= at.x && !is_last) continue;
    list.AddRectFilled(im(column->min - half_width), im(column->max + half_width), im(color));
    list.AddRectFilled(im(at - half_width), im(next + half_width), im(color));
    column = Box{next, next};
  }
  const float x = area.min.x + 4 + 4.5F * em() * static_cast<float>(which);
  write(list, fmt::format("{:.5g}", high), {x, area.min.y}, color, {}, 0.87F);
  if (high > low) write(list, fmt::format("{:.5g}", low), {x, area.max.y}, color, {0, 1}, 0.87F);
}

}  // namespace

std::string clock_of(double ticks, std::uint32_t rate, int decimals) {
  const double seconds = ticks / rate;
  return fmt::format("{}:{:0{}.{}f}", static_cast<int>(seconds / 60), std::fmod(seconds, 60),
                     decimals > 0 ? decimals + 3 : 2, decimals);
}

void draw_ruler(ImDrawList& list, const Axis& axis, std::uint32_t rate) {
  std::uint64_t step = rate;
  for (const int seconds : {2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600}) {
    if (axis.x_of(step) - axis.x_of(0) < 4 * em()) step = std::uint64_t{rate} * seconds;
  }
  for (std::uint64_t tick = axis.tick_at(axis.area.min.x) / step * step; axis.x_of(tick) < axis.area.max.x;
       tick += step) {
    const float x = std::round(axis.x_of(tick));
    list.AddLine({x, axis.area.min.y}, {x, axis.area.max.y}, im(ink::line.faded(0.5F)));
    write(list, clock_of(static_cast<double>(tick), rate, 0), {x + 4, axis.area.min.y + 1}, ink::dim, {}, 0.87F);
  }
}

void draw_inputs(ImDrawList& list, const Axis& axis, Tape& tape, Box lane) {
  const float start = math::max(lane.min.x, axis.x_of(tape.first_tick())),
              end = math::min(lane.max.x, axis.x_of(tape.last_tick()));
  list.AddRectFilled({start, lane.min.y}, {math::max(start, end), lane.max.y}, im(ink::raised), 3);
  // A long replay's inputs would be decoded again in every frame.
  if (axis.span > 20'000) return;
  for (int column = 0; start + static_cast<float>(column) < end; column += 2) {
    const float x = start + static_cast<float>(column);
    const std::uint64_t tick = axis.tick_at(x);
    if (tick < tape.first_tick() || tick >= tape.last_tick()) continue;
    bool steers = false, presses = false;
    for (const PlayerInput& input : tape.input_at(tick).players) {
      steers = steers || input.frame.axes != InputFrame{}.axes;
      presses = presses || input.frame.buttons != 0 || !input.commands.empty();
    }
    const float half = presses ? 0.36F * lane.size().y : 1.5F;
    if (steers || presses)
      list.AddRectFilled({x, lane.center().y - half}, {x + 2, lane.center().y + half},
                         im(presses ? ink::violet : ink::dim));
  }
}

void draw_graph(ImDrawList& list, const Axis& axis, const FieldHistory& history, Box area) {
  const std::vector<Change>& all = history.changes();
  auto first = std::ranges::upper_bound(all, axis.tick_at(area.min.x), {}, &Change::tick);
  if (first != all.begin()) --first;
  const std::span shown{first, std::ranges::upper_bound(first, all.end(), axis.tick_at(area.max.x), {}, &Change::tick)};
  for (std::size_t which = 0; which < history.number_count(); ++which)
    draw_line(list, axis, shown, history.last_tick(), which, area);
  float last_x = -FLT_MAX;
  for (const Change& change : history.number_count() == 0 ? shown : std::span<const Change>{}) {
    if (axis.x_of(change.tick) < last_x + 3) continue;
    last_x = axis.x_of(change.tick);
    list.AddNgonFilled({last_x, area.center().y}, 4, im(ink::info), 4);
  }
}

}  // namespace orrery::editor
