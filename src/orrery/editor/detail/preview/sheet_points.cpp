#include <algorithm>
#include <array>
#include <cmath>

#include "orrery/editor/detail/preview/sheet_parts.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/render/canvas.hpp"

namespace orrery::editor::preview {
namespace {

edit::FieldPath path_of(const std::optional<std::string>& name) {
  return name ? edit::FieldPath{"points", *name} : edit::FieldPath{"pivot"};
}

/// On the screen, the knob by which a point is turned.
Vec2 knob_of(const PanZoom& plane, Place place) {
  return plane.to_screen(place.position) + Rotation::from_degrees(place.degrees).forward() * (3 * em());
}

float rounded(float number, float step) { return std::round(number / step) * step + 0.0F; }

}  // namespace

std::vector<Points::Handle> Points::handles_of(const SheetView& view) {
  const SpriteSheet::Marks& marks = view.sheet.marks_of(view.frame);
  const Value* pivot = view.toml ? view.toml->find({"pivot"}) : nullptr;
  const Place loaded_pivot{marks.pivot.value_or(Sprite{}.pivot) * view.size()};
  std::vector<Handle> handles{
      {{}, (pivot ? place_on(*pivot, view.frame) : std::nullopt).value_or(loaded_pivot), !view.toml}};
  if (const Value* points = view.toml ? view.toml->find({"points"}) : nullptr) {
    for (const Value& point : points->items) handles.push_back({point.key, place_on(point, view.frame)});
  }
  if (view.toml && !view.toml->find({"aseprite"})) return handles;
  for (const auto& [name, position, rotation] : marks.points) {
    const std::optional<std::string> wanted{name.view()};
    auto known = std::ranges::find(handles, wanted, &Handle::name);
    if (known == handles.end()) known = handles.insert(known, {wanted});
    if (!known->place) *known = {wanted, Place{position, edit::degrees_of(rotation)}, true};
  }
  return handles;
}

void Points::put(const SheetView& view, const Handle& handle, std::optional<Place> place) const {
  if (place == handle.place) return;
  const edit::FieldPath path = path_of(handle.name);
  const Value* written = view.toml->find(path);
  const std::string label = concat(place ? "Move " : "Remove ", handle.name.value_or("the pivot"));
  Value mark = written ? *written : Value{};
  if (moves_all_ && place && !written) {
    mark = for_every_frame(*place);
  } else if (const std::optional<Place> old = place_on(mark, view.frame); moves_all_ && place && old) {
    mark = shifted(mark, {place->position - old->position, place->degrees - old->degrees});
  } else {
    mark = with_place(mark, view.frame, view.sheet.frames.size(), place);
  }
  mark.items.empty() ? view.toml->erase(view.desk, label, path) : view.toml->set(view.desk, label, path, mark);
}

bool Points::drag(const SheetView& view, const PanZoom& plane) {
  const Vec2 mouse = vec(ImGui::GetIO().MousePos);
  const std::vector<Handle> handles = handles_of(view);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) || plane.is_panning()) {
    grip_ = Grip::none;
  } else if (ImGui::IsItemActivated()) {
    // The nearest is taken. Of two in one place, that is the chosen one, or else the later.
    float nearest = em();
    const std::optional<std::string> before = chosen_;
    for (const Handle& handle : handles) {
      for (const Grip grip : {Grip::position, Grip::angle}) {
        if (!handle.place || (grip == Grip::angle && !handle.name)) continue;
        const Vec2 at = grip == Grip::angle ? knob_of(plane, *handle.place) : plane.to_screen(handle.place->position);
        const float away = distance(at, mouse) - (has_chosen_ && handle.name == before ? 1 : 0);
        if (away > nearest) continue;
        nearest = away;
        chosen_ = handle.name;
        grip_ = grip;
        grip_offset_ = at - mouse;
      }
    }
    has_chosen_ = has_chosen_ || grip_ != Grip::none;
  }
  const auto held = std::ranges::find(handles, chosen_, &Handle::name);
  if (grip_ == Grip::none || held == handles.end() || !held->place || held->is_locked) return false;
  if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return true;

  const bool is_fine = ImGui::GetIO().KeyShift;
  const Vec2 to = plane.to_plane(mouse + grip_offset_);
  Place place = *held->place;
  if (grip_ == Grip::position) {
    place.position = {rounded(to.x, is_fine ? 0.25F : 1), rounded(to.y, is_fine ? 0.25F : 1)};
  } else {
    place.degrees = rounded(edit::degrees_of(Rotation::facing(to - place.position)), is_fine ? 1 : 15);
  }
  put(view, *held, place);
  return true;
}

void Points::draw_items(const SheetView& view, Canvas& canvas, bool behind) const {
  for (const Handle& handle : handles_of(view)) {
    const auto item = handle.place ? items_.find(handle.name) : items_.end();
    if (item == items_.end() || item->second.sheet.empty() || item->second.is_behind != behind) continue;
    Sprite sprite{item->second.sheet};
    if (const auto sheet = view.desk.game.content.fetch<SpriteSheet>(sprite.sheet).value) {
      if (item->second.shares_frame && view.frame < sheet->frames.size())
        sprite.frame = static_cast<std::uint16_t>(view.frame);
      sprite.pivot = sheet->marks_of(sprite.frame).pivot.value_or(sprite.pivot);
    }
    canvas.sprite(sprite, {handle.place->position, Rotation::from_degrees(handle.place->degrees)});
  }
}

void Points::draw_handles(const SheetView& view, const PanZoom& plane) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float size = 0.3F * em();
  for (const Handle& handle : handles_of(view)) {
    if (!handle.place) continue;
    const bool is_chosen = has_chosen_ && handle.name == chosen_;
    const Color color = is_chosen ? ink::accent : handle.is_locked ? ink::dim : handle.name ? ink::info : ink::violet;
    const Vec2 at = plane.to_screen(handle.place->position), knob = knob_of(plane, *handle.place);
    const std::string name = handle.name.value_or("pivot");
    if (handle.name) {
      list.AddLine(im(at), im(knob), im(color), 1.5F);
      list.AddCircleFilled(im(knob), size, im(ink::ground));
      list.AddCircle(im(knob), size, im(color), 0, 1.5F);
      list.AddCircleFilled(im(at), size + 1.5F, im(ink::ground));
      list.AddCircleFilled(im(at), size, im(color));
      mark("turn " + name, Box{knob, knob}.grown(size));
    } else {
      for (const Vec2 arm : {Vec2{2 * size, 0}, Vec2{0, 2 * size}})
        list.AddLine(im(at - arm), im(at + arm), im(color), 2);
    }
    write(list, name, at + Vec2{1, -2 * size + 1}, ink::ground, {0.5F, 1});
    write(list, name, at + Vec2{0, -2 * size}, color, {0.5F, 1});
    mark("move " + name, Box{at, at}.grown(size));
  }
}

void Points::draw_form(const SheetView& view) {
  heading("Points");
  ImGui::PushID("points");
  const std::vector<Handle> handles = handles_of(view);
  for (const Handle& handle : handles) {
    ImGui::PushID(handle.name ? 1 : 0);
    if (row(handle.name.value_or("pivot"), has_chosen_ && handle.name == chosen_,
            handle.place ? ink::text : ink::dim)) {
      chosen_ = handle.name;
      has_chosen_ = true;
    }
    ImGui::PopID();
  }
  std::string name;
  if (view.toml) ImGui::SetNextItemWidth(-1);
  if (view.toml && field("new point", name, "Name a new point") && !name.empty()) {
    chosen_ = name;
    has_chosen_ = true;
    if (std::ranges::count(handles, chosen_, &Handle::name) == 0) {
      const Vec2 at = to_vec2(floor_to_int2(view.size() * Vec2{0.75F, 0.5F}));
      view.toml->set(view.desk, "Add a point", path_of(name), for_every_frame({at}));
    }
  }
  const auto chosen = std::ranges::find(handles, chosen_, &Handle::name);
  if (has_chosen_ && chosen != handles.end()) draw_chosen(view, *chosen);
  ImGui::PopID();
}

void Points::choose_item(Desk& desk, Item& item) {
  if (item_choices_.empty()) {
    item_choices_ = sprite_files(desk);
    item_choices_.insert(item_choices_.begin(), "nothing");
  }
  std::string sheet = item.sheet.empty() ? "nothing" : item.sheet;
  form_label("holds");
  if (choice("holds", sheet, item_choices_)) item.sheet = sheet == "nothing" ? "" : sheet;
  tip("A sprite to try here, as Pinned would place it. It is not saved.");
  if (item.sheet.empty()) return;
  checkbox("behind", item.is_behind);
  same_line_if_room(8);
  checkbox("shares_frame", item.shares_frame);
}

void Points::draw_chosen(const SheetView& view, const Handle& handle) {
  choose_item(view.desk, items_[handle.name]);
  if (handle.is_locked) {
    if (view.toml) hint("This point is a slice in Aseprite. Move it there, or add one of another name.");
    return;
  }
  if (!handle.place) {
    hint("This frame does not have it.");
    if (button("Put on this frame")) put(view, handle, Place{to_vec2(floor_to_int2(view.size() / 2))});
    return;
  }
  Place place = *handle.place;
  std::array position{place.position.x, place.position.y};
  constexpr float farthest = 1e6;
  form_label("position");
  bool is_changed =
      ImGui::DragFloat2("##position", position.data(), 0.1F, -farthest, farthest, "%.1f", ImGuiSliderFlags_AlwaysClamp);
  mark("position");
  if (handle.name) {
    form_label("degrees");
    is_changed |= ImGui::DragFloat("##degrees", &place.degrees, 1, -360, 360, "%.0f°", ImGuiSliderFlags_AlwaysClamp);
    mark("degrees");
  }
  if (is_changed) put(view, handle, Place{{position[0], position[1]}, place.degrees});
  checkbox("Move on every frame", moves_all_);
  if (handle.name && button("Take off this frame")) put(view, handle, std::nullopt);
  if (handle.name) same_line_if_room(5);
  if (view.toml->find(path_of(handle.name)) && button(handle.name ? "Remove point" : "Reset pivot")) {
    view.toml->erase(view.desk, "Remove " + handle.name.value_or("the pivot"), path_of(handle.name));
  }
}

}  // namespace orrery::editor::preview
