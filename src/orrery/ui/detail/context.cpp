#include "orrery/ui/detail/context.hpp"

#include <algorithm>
#include <tuple>

namespace orrery::ui {

Box Layout::next(float height) {
  if (column == 0) top = bottom > area.min.y ? bottom + gap : bottom;
  const Box box =
      Box::at({area.min.x + static_cast<float>(column) * (cell_width() + gap), top}, {cell_width(), height});
  column = (column + 1) % columns;
  bottom = math::max(bottom, box.max.y);
  return box;
}

void Context::begin(Canvas& drawn_on, const MenuInput& given) {
  canvas = &drawn_on;
  pointer_step_ = given.pressed ? Vec2{} : given.pointer - input_.pointer;
  input_ = given;
  if (given.pressed) {
    pressed_at_ = given.pointer;
    held = 0;
  }
  is_pointer_down_ = is_pointer_down_ || given.pressed;
  ++frame_;
  uses_.clear();
  stops_.clear();
  sounds = 0;
  focused_key.clear();
  only_displays = false;
  window = scope = list = preferred = last_modal_ = 0;
  layout = nullptr;
  clip.reset();
  on_top.clear();
}

Id Context::id_of(std::string_view key) {
  const Id named = mix(scope, hash_text(key));
  return mix(named, uses_[named]++);
}

Memory& Context::memory_of(Id id) {
  Memory& memory = memories_[id];
  if (memory.last_frame != 0 && memory.last_frame != frame_) memory.is_new = false;
  memory.last_frame = frame_;
  return memory;
}

MenuInput& Context::input() {
  return is_live() ? input_ : none_ = {.device = input_.device, .pointer = input_.pointer};
}

Touch Context::touch(std::string_view key, Box box, bool takes_steps) {
  const Id id = id_of(key);
  latest = {id};
  if (window == 0) return latest;
  Id& focus = memory_of(window).focus;
  if (is_live()) {
    stops_.push_back({id, hash_text(key), box, list, clip && !clip->contains(box.center())});
    const bool hovers =
        input_.pointer_moved && input_.device == DeviceKind::mouse && !is_pointer_down_ && typed_in == 0;
    if (is_pointed(box) && (hovers || input_.pressed)) focus = id;
    if (is_pointed(box) && input_.pressed) held = id;
    latest.is_held = held == id && is_pointer_down_;
    latest.is_pressed =
        (latest.is_held && input_.released && is_pointed(box)) || (focus == id && std::exchange(input_.accept, false));
    if (takes_steps && focus == id) latest.step = std::exchange(input_.move.x, 0);
  }
  latest.has_focus = focus == id;
  if (latest.has_focus) focus_box = box;
  if (latest.has_focus && is_live()) focused_key = key;
  sounds |= (latest.is_pressed ? accepted : 0) | (latest.step != 0 ? moved : 0);
  return latest;
}

std::optional<Box> Context::place_of(std::string_view key) const {
  const auto stop = std::ranges::find(stops_, hash_text(key), &Stop::key_hash);
  return stop == stops_.end() || stop->is_hidden ? std::nullopt : std::optional{stop->box};
}

bool Context::is_dragged_along(Vec2 axis) const {
  const Vec2 dragged = input_.pointer - pressed_at_;
  return math::abs(dot(dragged, axis)) > math::max(0.6F * unit, math::abs(dot(dragged, perpendicular(axis))));
}

/// The nearest that lies that way, where being off to the side counts for more; or else the furthest the other way.
/// A list is stepped through to its end before it is left, and is entered at what shows of it.
const Context::Stop* Context::neighbour(const Stop& from, Vec2 way) const {
  const Stop* best = nullptr;
  std::tuple<bool, bool, float> best_cost;
  for (const Stop& stop : stops_) {
    const Vec2 apart = stop.box.center() - from.box.center(), halves = (stop.box.size() + from.box.size()) / 2;
    const bool is_sideways = way.x != 0;
    const float along = dot(apart, way), across = math::abs(is_sideways ? apart.y : apart.x);
    const float off = math::max(across - (is_sideways ? halves.y : halves.x) + unit / 4, 0.0F);
    if (math::abs(along) < (is_sideways ? halves.x : halves.y) - unit / 4 || (is_sideways && off > 0)) continue;
    const bool goes_on = from.list != 0 && stop.list == from.list && along > 0;
    if (stop.is_hidden && stop.list != from.list) continue;
    const std::tuple cost{along < 0, along < 0 ? stop.list != 0 && stop.list == from.list : !goes_on,
                          along + 3 * off + across / 100};
    if (cost < best_cost || !best) {
      best = &stop;
      best_cost = cost;
    }
  }
  return best;
}

void Context::end() {
  focus_has_moved = false;
  if (const auto live = memories_.find(live_window_); live != memories_.end() && !stops_.empty()) {
    Id& focus = live->second.focus;
    std::size_t& place = live->second.focus_place;
    auto stop = std::ranges::find(stops_, focus, &Stop::id);
    if (stop == stops_.end()) {
      // A control that has gone, or changed its text, leaves the focus in its place.
      stop = focus != 0 ? stops_.begin() + static_cast<std::ptrdiff_t>(std::min(place, stops_.size() - 1))
                        : std::ranges::find(stops_, preferred, &Stop::id);
      if (stop == stops_.end()) stop = stops_.begin();
      focus_has_moved = true;
    }
    const Stop* next = input_.move != Int2{} ? neighbour(*stop, to_vec2(input_.move)) : nullptr;
    sounds |= next ? moved : 0;
    focus_has_moved = focus_has_moved || next;
    focus = next ? next->id : stop->id;
    place = static_cast<std::size_t>((next ? next : &*stop) - stops_.data());
  }
  if (input_.released) is_pointer_down_ = false;
  if (std::exchange(live_window_, last_modal_) != last_modal_) focus_has_moved = true;
  forget_what_has_gone();
}

void Context::forget_what_has_gone() {
  constexpr std::size_t longest_trail = 16;
  trail_.erase(live_window_ == 0 ? trail_.begin() : std::ranges::find(trail_, live_window_), trail_.end());
  if (trail_.size() == longest_trail) trail_.erase(trail_.begin());
  if (live_window_ != 0) trail_.push_back(live_window_);
  std::erase_if(memories_, [this](const auto& entry) {
    return entry.second.last_frame != frame_ && std::ranges::count(trail_, entry.first) == 0;
  });
  if (!memories_.contains(typed_in)) typed_in = 0;
}

}  // namespace orrery::ui
