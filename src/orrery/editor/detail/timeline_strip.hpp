#pragma once

#include "orrery/editor/detail/field_history.hpp"
#include "orrery/editor/detail/widgets.hpp"

// What the timeline draws along its ticks.

namespace orrery::editor {

/// The ticks that a strip of the window spans.
struct Axis {
  Box area;
  double from = 0, span = 1;

  float x_of(std::uint64_t tick) const {
    return area.min.x + static_cast<float>((static_cast<double>(tick) - from) / span) * area.size().x;
  }
  std::uint64_t tick_at(float x) const {
    return static_cast<std::uint64_t>(math::max(0.0, from + (x - area.min.x) / area.size().x * span + 0.5));
  }
};

/// Minutes and seconds.
std::string clock_of(double ticks, std::uint32_t rate, int decimals);

void draw_ruler(ImDrawList& list, const Axis& axis, std::uint32_t rate);
/// A line where the players steer, and a taller one where they press or command.
void draw_inputs(ImDrawList& list, const Axis& axis, Tape& tape, Box lane);
/// A line for each of the field's numbers, to a scale of its own; or with none, a mark at each change.
void draw_graph(ImDrawList& list, const Axis& axis, const FieldHistory& history, Box area);

}  // namespace orrery::editor
