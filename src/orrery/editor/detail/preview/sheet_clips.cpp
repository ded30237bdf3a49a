#include <algorithm>

#include "orrery/editor/detail/preview/sheet_parts.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor::preview {
namespace {

bool drag_number(std::string_view label, Value& value, float step, float least, float most) {
  auto number = static_cast<float>(number_in(value));
  form_label(label);
  ImGui::PushID(label.data(), label.data() + label.size());
  const bool is_changed =
      ImGui::DragFloat("##number", &number, step, least, most, "%.4g", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  mark(label);
  if (is_changed) value = {.kind = Value::Kind::real, .real = number, .key = value.key};
  return is_changed;
}

Value* entry_of(Value& table, std::string_view key) {
  const auto found = std::ranges::find(table.items, key, &Value::key);
  return found == table.items.end() ? nullptr : &*found;
}

bool edit_frames(const SheetView& view, Value& clip) {
  std::string typed = clip.find("frames") ? frames_text(*clip.find("frames")) : "";
  form_label("frames");
  if (!field("frames", typed, "0-3, 5")) return false;
  const std::optional<Value> frames = parse_frames(typed, view.sheet.frames.size());
  if (!frames) {
    view.desk.complain(
        {{.message = concat("write frames from 0 to ", view.sheet.frames.size() - 1, ", such as 0-3, 5")}});
    return false;
  }
  clip.set("frames", *frames);
  if (Value* seconds = entry_of(clip, "seconds"); seconds && !seconds->items.empty()) {
    seconds->items.resize(count_of_frames(*frames), Value{seconds->items.back()});
  }
  return true;
}

bool edit_times(Value& clip) {
  constexpr float step = 0.002F, least = 0.001F, most = 3600;
  Value* seconds = entry_of(clip, "seconds");
  if (!seconds) {
    Value fps = clip.find("fps") ? *clip.find("fps") : Value::of_integer(10);
    if (!drag_number("fps", fps, 0.1F, least, 1000)) return false;
    clip.set("fps", fps);
    return true;
  }
  if (seconds->kind != Value::Kind::list) return drag_number("seconds", *seconds, step, least, most);
  bool is_changed = false;
  for (std::size_t i = 0; i < seconds->items.size(); ++i) {
    is_changed |= drag_number(concat("seconds ", i + 1), seconds->items[i], step, least, most);
  }
  return is_changed;
}

bool edit_flag(Value& clip, const std::string& key, bool by_default) {
  bool is_on = clip.find(key) ? clip.find(key)->integer != 0 || clip.find(key)->text == "true" : by_default;
  if (!checkbox(key, is_on)) return false;
  clip.set(key, Value::of_boolean(is_on));
  if (is_on == by_default) std::erase_if(clip.items, [&](const Value& entry) { return entry.key == key; });
  return true;
}

void draw_clip(const SheetView& view, std::string& name) {
  const Value* written = view.toml->find({"clips", name});
  const auto loaded = std::ranges::find(view.sheet.clips, Name{name}, &SpriteSheet::Clip::name);
  if (written ? written->kind != Value::Kind::table : loaded == view.sheet.clips.end()) return;
  if (!written) hint("This clip comes from Aseprite. A change here gives the sheet its own in place of it.");
  Value clip = written ? *written : written_out(*loaded);
  bool is_changed = edit_frames(view, clip);
  is_changed |= edit_times(clip);
  is_changed |= edit_flag(clip, "loop", true);
  same_line_if_room(7);
  is_changed |= edit_flag(clip, "ping_pong", false);
  same_line_if_room(6);
  is_changed |= edit_flag(clip, "reverse", false);
  if (is_changed) view.toml->set(view.desk, "Change the clip " + name, {"clips", name}, clip);
  if (written && button("Remove clip"))
    view.toml->erase(view.desk, "Remove a clip", {"clips", std::exchange(name, {})});
}

}  // namespace

void draw_clips(const SheetView& view, std::string& chosen) {
  heading("Clips");
  const auto rows = static_cast<float>(view.sheet.clips.size() + 1);
  ImGui::BeginChild("clips", {0, std::min(rows, 6.5F) * ImGui::GetTextLineHeightWithSpacing()});
  if (row("All frames", chosen.empty())) chosen.clear();
  for (const SpriteSheet::Clip& clip : view.sheet.clips) {
    if (row(clip.name.view(), clip.name.view() == chosen)) chosen = clip.name.view();
  }
  ImGui::EndChild();
  if (!view.toml) return;
  std::string name;
  ImGui::SetNextItemWidth(-1);
  if (field("new clip", name, "Name a new clip") && !name.empty()) {
    chosen = name;
    if (std::ranges::count(view.sheet.clips, Name{name}, &SpriteSheet::Clip::name) > 0) return;
    const std::size_t count = view.sheet.frames.size();
    view.toml->set(view.desk, "Add a clip", {"clips", name, "frames"}, *parse_frames(concat("0-", count - 1), count));
  } else if (!chosen.empty()) {
    ImGui::PushID(chosen.c_str());
    draw_clip(view, chosen);
    ImGui::PopID();
  }
}

}  // namespace orrery::editor::preview
