#include "orrery/editor/detail/tabs.hpp"

#include <algorithm>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/gui.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

constexpr float tab_gap = 5;

/// A bar between two panels that can be dragged. `extent` is what `share` is of, and negative if it grows backwards.
void splitter(const char* name, Box area, float& share, float extent) {
  if (area.empty()) return;
  const bool is_upright = area.size().y > area.size().x;
  ImGui::SetCursorScreenPos(im(area.min));
  ImGui::InvisibleButton(name, im(area.size()));
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), im(ink::line), 2);
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (ImGui::IsItemActive()) share = math::clamp(share + (is_upright ? moved.x : moved.y) / extent, 0.05F, 0.7F);
}

void begin_area(const char* id, Box area) {
  ImGui::SetCursorScreenPos(im(area.min));
  ImGui::BeginChild(id, im(upper_of(area.size(), {1, 1})));
}

}  // namespace

void Tabs::add_all(Desk& desk) {
  // Files are offered to them in this order.
  for (const auto make : {files_panel, entities_panel, scene_panel, tree_panel, cutscene_panel, preview_panel,
                          text_panel, inspector_panel, tiles_panel, place_panel, wiring_panel, spawn_panel,
                          timeline_panel, console_panel, problems_panel, systems_panel, network_panel}) {
    Panel& panel = *panels_.emplace_back(make(desk));
    if (!front(panel.dock)) front(panel.dock) = &panel;
  }
}

bool Tabs::show(std::string_view title) {
  for (const auto& panel : panels_) {
    if (!matches(panel->title, title) || !matches(title, panel->title)) continue;
    front(panel->dock) = panel.get();
    return true;
  }
  return false;
}

bool Tabs::is_in_front(std::string_view title) const {
  return std::ranges::any_of(front_, [title](const Panel* panel) { return panel->title == title; });
}

void Tabs::open(Desk& desk, Name file, int line, std::string_view title) {
  for (const auto& panel : panels_) {
    if ((!title.empty() && title != panel->title) || !panel->open(desk, file, line)) continue;
    front(panel->dock) = panel.get();
    return;
  }
}

std::string Tabs::attempt(Desk& desk, const Panel& panel, const std::function<void()>& draw) {
  std::string failure = Gui::guarded(draw);
  if (!failure.empty()) desk.problems.note({.place = concat("the panel ", panel.title), .message = failure});
  return failure;
}

void Tabs::update(Desk& desk) {
  for (const auto& panel : panels_) {
    try {
      panel->update(desk);
    } catch (const Fault& fault) {
      desk.problems.note({.place = concat("the panel ", panel->title), .message = fault.what()});
    }
  }
}

void Tabs::draw(Desk& desk, Box area) {
  const Vec2 size = area.size();
  const float left = area.min.x + math::floor(left_ * size.x), right = area.max.x - math::floor(right_ * size.x);
  const float bottom = area.max.y - math::floor(bottom_ * size.y);
  splitter("left", {{left, area.min.y}, {left + tab_gap, bottom}}, left_, size.x);
  splitter("right", {{right - tab_gap, area.min.y}, {right, area.max.y}}, right_, -size.x);
  splitter("bottom", {{area.min.x, bottom}, {right - tab_gap, bottom + tab_gap}}, bottom_, -size.y);
  // A click that changes the selection must first end what is being typed about the old one.
  draw_dock(desk, Dock::right, {{right, area.min.y}, area.max});
  draw_dock(desk, Dock::bottom, {{area.min.x, bottom + tab_gap}, {right - tab_gap, area.max.y}});
  draw_dock(desk, Dock::middle, {{left + tab_gap, area.min.y}, {right - tab_gap, bottom}});
  draw_dock(desk, Dock::left, {area.min, {left, bottom}});
}

void Tabs::draw_dock(Desk& desk, Dock dock, Box area) {
  if (area.empty()) return;
  ImGui::PushID(static_cast<int>(dock));
  const float titles = ImGui::GetFrameHeight() + 4;
  Box body{area.min + Vec2{0, titles}, area.max};
  Panel& shown = *front(dock);
  ImGui::GetWindowDrawList()->AddRectFilled(im(body.min), im(body.max), im(ink::panel), 5);
  // A game that runs stays in sight.
  for (const auto& scene : panels_) {
    if (scene->dock != Dock::middle) continue;
    if (dock == Dock::middle && desk.is_playing() && scene.get() != &shown) {
      const float edge = body.min.x + math::floor(beside_ * body.size().x);
      splitter("beside", {{edge - 2, body.min.y}, {edge + 2, body.max.y}}, beside_, body.size().x);
      draw_panel(desk, *scene, {body.min, {edge, body.max.y}});
      body.min.x = edge;
    }
    break;
  }
  draw_panel(desk, shown, body);
  begin_area("titles", Box::at(area.min, {area.size().x, titles}));
  draw_titles(desk, dock);
  ImGui::EndChild();
  ImGui::PopID();
}

void Tabs::draw_titles(Desk& desk, Dock dock) {
  float needed = 0;
  for (const auto& panel : panels_) needed += panel->dock == dock ? ImGui::CalcTextSize(panel->title).x + em() : 0;
  const float scale = math::clamp(ImGui::GetWindowWidth() / needed, 0.6F, 1.0F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& panel : panels_) {
    if (panel->dock != dock) continue;
    const std::size_t count = std::string_view{panel->title} == "Problems" ? desk.problems.all().size() : 0;
    const std::string words = count > 0 ? concat(panel->title, ' ', count) : panel->title;
    const Vec2 size{(ImGui::CalcTextSize(words.c_str()).x + em()) * scale, ImGui::GetWindowHeight()};
    if (ImGui::InvisibleButton(panel->title, im(size))) front(dock) = panel.get();
    mark(concat("tab ", panel->title));
    const Box box = last_item();
    const bool is_front = front(dock) == panel.get();
    if (is_front) {
      list.AddRectFilled(im(box.min), im(box.max + Vec2{0, 8}), im(ink::panel), 5);
      list.AddLine(im(box.min + Vec2{4, 0.5F}), im(Vec2{box.max.x - 4, box.min.y + 0.5F}), im(ink::accent), 2);
    }
    const Color color = count > 0 ? ink::bad : is_front || ImGui::IsItemHovered() ? ink::text : ink::dim;
    write(list, words, box.center() + Vec2{0, 1}, color, {0.5F, 0.5F}, scale);
    ImGui::SameLine(0, 0);
  }
}

void Tabs::draw_panel(Desk& desk, Panel& panel, Box area) {
  begin_area(panel.title, area.grown(-7));
  if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) focused_ = panel.title;
  if (const std::string failure = attempt(desk, panel, [&] { panel.draw(desk); }); !failure.empty())
    hint(failure, ink::bad);
  ImGui::EndChild();
}

}  // namespace orrery::editor
