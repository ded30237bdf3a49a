#include <fmt/core.h>

#include <array>

#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/scene/overlays.hpp"
#include "orrery/editor/detail/scene/place_tool.hpp"
#include "orrery/editor/detail/scene/scene_frame.hpp"
#include "orrery/editor/detail/scene/select_tool.hpp"
#include "orrery/editor/detail/scene/tile_tool.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

struct ToolButton {
  Tool tool;
  const char *title, *key, *about;
};

constexpr auto tool_buttons = std::to_array<ToolButton>({
    {Tool::select, "Select", "v", "Select and move objects (V)"},
    {Tool::paint, "Paint", "b", "Paint tiles; the right button copies them to the brush (B)"},
    {Tool::rectangle, "Box", "u", "Drag a box of tiles; with Shift, only its edge (U)"},
    {Tool::fill, "Fill", "g", "Fill like tiles that touch (G)"},
    {Tool::erase, "Erase", "e", "Erase tiles (E)"},
    {Tool::place, "Place", "p", "Place prefabs, lights and parts (P)"},
});

void choose_overlays(Overlays& overlays) {
  if (button("Show ▾")) ImGui::OpenPopup("overlays");
  if (!ImGui::BeginPopup("overlays")) return;
  checkbox("Grid", overlays.grid);
  checkbox("Names", overlays.names);
  checkbox("Zones and shapes", overlays.zones);
  checkbox("Wires", overlays.wires);
  checkbox("Spawn layers", overlays.spawns);
  checkbox("Colliders", overlays.colliders);
  checkbox("Paths", overlays.paths);
  checkbox("Lighting", overlays.lighting);
  ImGui::EndPopup();
}

/// Its maps, or else its entities.
Box bounds_of(const World& world, Level level) {
  std::optional<Box> all;
  const auto add = [&all](Box box) { all = all.value_or(box).merged(box); };
  for (const Entity map : maps_in(world, level)) add(MapReader{world, map}.bounds());
  if (all && !all->empty()) return *all;
  for (const auto [at] : world.query<const Transform>().in(level)) add({at.position, at.position});
  return all.value_or(Box{}).grown(48);
}

class ScenePanel final : public Panel {
 public:
  ScenePanel() : Panel("Scene", Dock::middle) {}

  bool open(Desk& desk, Name file, int line) override {
    const bool is_map = holds_maps(desk.game.content, file);
    if (!is_map && (line > 0 || !is_prefab_file(file))) return false;
    std::optional<std::uint32_t> object;
    if (line > 0) {
      const Result<edit::SharedText> text = desk.files.read(file);
      const Result<edit::MapFile> map = text ? edit::MapFile::parse(**text, file) : Errors{};
      object = map ? map->object_on_line(line) : std::nullopt;
      if (!object || !desk.game.content.load<TileMap>(file)) return false;
    }
    if (is_map) desk.showing.stop_play();
    if (file != desk.showing.file() || !is_map) desk.showing.open(file);
    if (object) desk.showing.select_object(*object);
    if (object || !is_map) desk.tabs.show("Inspector");
    return true;
  }

  void draw(Desk& desk) override {
    Showing& showing = desk.showing;
    desk.is_playing() ? draw_play_bar(desk) : draw_edit_bar(desk);
    if (!desk.is_playing() && (showing.file().empty() || !showing.still_errors().empty())) return explain(desk);

    PanZoom& view = desk.is_playing() ? play_view_ : edit_view_;
    const PanZoom before = view;
    view.claim("scene");
    showing.was_hovered = view.is_hovered;
    const bool has_input = desk.game_has_keys();
    if (desk.is_playing() && !has_input && (view.zoom != before.zoom || view.center != before.center))
      showing.follows_players = false;
    const bool takes_mouse =
        !(desk.is_playing() && showing.follows_players && !(showing.play && showing.play->is_paused));
    if (!has_input) aim(desk, view);
    const Tool tool = showing.edits_map() && !desk.brush.picker ? desk.brush.tool : Tool::select;
    if (tool != Tool::select && shortcut("escape") && !ImGui::IsItemActive()) desk.brush.tool = Tool::select;
    if (tool == Tool::place) {
      place_.update(desk, view);
    } else if (tool != Tool::select) {
      tiles_.update(desk, view);
    } else if (takes_mouse) {
      select_.update(desk, view, sights_);
    }

    const Box shown = frame_.draw(desk, view);
    ImGui::PushClipRect(im(view.screen.min), im(view.screen.max), true);
    // The game's camera may leave bars.
    ImGui::PushClipRect(im(view.to_screen(shown.min)), im(view.to_screen(shown.max)), true);
    if (!desk.is_playing()) draw_grid(desk, view);
    if (takes_mouse) draw_sights(desk, view, sights_.in(desk, view));
    for (const auto& panel : desk.tabs.panels()) panel->draw_over_scene(desk, view);
    view.is_hovered = view.is_hovered && takes_mouse;
    select_.draw(desk, tool == Tool::select ? view : PanZoom{view.center, view.zoom, view.screen});
    if (tool == Tool::place) place_.draw(desk, view);
    if (tool != Tool::place && tool != Tool::select) tiles_.draw(desk, view);
    ImGui::PopClipRect();
    draw_caption(desk, view);
    if (const Error* error = desk.problems.refusal()) draw_refusal(*error, view);
    ImGui::PopClipRect();
    mark("plane", {view.to_screen({}), view.to_screen({1024, 1024})});
    if (view.is_hovered && shortcut("f6")) play_at(desk, view.mouse());
  }

 private:
  static void play_at(Desk& desk, Vec2 point) {
    if (desk.map().empty() || desk.is_playing()) return;
    desk.complain(desk.showing.start_play_at(point));
    if (desk.is_playing()) play_or_pause(desk);
  }

  void draw_edit_bar(Desk& desk) const {
    for (const ToolButton& each : desk.showing.edits_map() ? std::span{tool_buttons} : std::span<const ToolButton>{}) {
      if (toggle(each.title, desk.brush.tool == each.tool, each.about) || shortcut(each.key)) {
        desk.brush.tool = each.tool;
        desk.tabs.show(each.tool == Tool::select ? "Inspector" : each.tool == Tool::place ? "Place" : "Tiles");
      }
      ImGui::SameLine(0, each.tool == Tool::place ? em() : 2);
    }
    if (toggle("Snap", desk.brush.snaps, "Keep objects on the grid; Alt lets go")) desk.brush.snaps = !desk.brush.snaps;
    ImGui::SameLine();
    choose_overlays(desk.overlays);
    same_line_if_fits("▶ Play here");
    if (button("▶ Play here", "Start in this map, at the middle of the view; F6 starts at the mouse",
               !desk.map().empty()))
      play_at(desk, edit_view_.center);
  }

  static void draw_play_bar(Desk& desk) {
    Showing& showing = desk.showing;
    if (toggle("Game's camera", showing.follows_players, "Without it, pan, zoom and pick as the game runs"))
      showing.follows_players = !showing.follows_players;
    ImGui::SameLine();
    choose_overlays(desk.overlays);
    const World& world = desk.world();
    if (world.levels().size() < 2) return;
    const auto names = [&world] {
      std::vector<std::string> all;
      for (const Level level : world.levels()) all.emplace_back(world.name_of(level).view());
      return all;
    };
    ImGui::SameLine();
    ImGui::SetNextItemWidth(math::min(ImGui::GetContentRegionAvail().x, 14 * em()));
    if (const auto chosen = choose("level", world.name_of(desk.level()).view(), names)) {
      showing.chosen_level = world.find_level(*chosen);
      showing.follows_players = false;
    }
  }

  static void explain(Desk& desk) {
    const Errors& errors = desk.showing.still_errors();
    ImGui::Spacing();
    if (errors.empty()) return hint("Open a map or a prefab from Files, or press Play.");
    hint(to_string(errors), ink::bad);
    if (button("Mend it as text"))
      desk.open_as_text(errors[0].file.empty() ? desk.showing.file() : errors[0].file, errors[0].line);
  }

  void aim(Desk& desk, PanZoom& view) {
    Showing& showing = desk.showing;
    const World& world = desk.world();
    const bool is_new = !desk.is_playing() && std::exchange(framed_, showing.file()) != showing.file();
    if (is_new || shortcut("home")) {
      view.frame(bounds_of(world, desk.level()), showing.is_prefab() ? 6 : 4);
      showing.follows_players = false;
    }
    if (!std::exchange(showing.looks_at_selection, false) && !shortcut("f")) return;
    if (!world.has<Transform>(desk.selected())) return;
    view.center = sight_of(world, desk.selected()).middle();
    view.zoom = math::max(view.zoom, 1.0F);
    showing.chosen_level = world.level_of(desk.selected());
    showing.follows_players = false;
  }

  static void draw_refusal(const Error& error, const PanZoom& view) {
    const std::string words =
        concat("This is the last version that loaded. Mend this, or undo:\n", to_string(error).substr(0, 400));
    const float width = view.screen.size().x - em();
    const Box box = Box::at(view.screen.min,
                            {view.screen.size().x, ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y + em()});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(box.min), im(box.max), im(lerp(ink::ground, ink::bad, 0.3F).faded(0.94F)));
    list.AddText(ImGui::GetFont(), em(), im(box.grown(-em() / 2).min), im(ink::text), words.c_str(), nullptr, width);
    mark("refusal", box);
  }

  static void draw_caption(const Desk& desk, const PanZoom& view) {
    const Showing& showing = desk.showing;
    std::string words;
    if (desk.brush.picker) {
      words = "Click an object, or press Escape";
    } else if (showing.play && showing.play->again_until()) {
      words = "Playing the last seconds again, with the same inputs";
    } else if (desk.game_has_keys()) {
      words = "Escape gives the editor the controls";
    } else if (!desk.is_playing()) {
      words = fmt::format("{}    {:.0f}%", showing.file().view(), view.zoom * 100);
      if (view.is_hovered) words += concat("    ", floor_to_int2(view.mouse()).x, ", ", floor_to_int2(view.mouse()).y);
      if (!showing.is_prefab() && !showing.edits_map() && !desk.problems.refusal())
        words += "    The tools change single Tiled maps only";
    }
    if (words.empty()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 at{view.screen.min.x + 6, view.screen.max.y - em() - 4};
    list.AddRectFilled(im(at - Vec2{10, 3}), im(at + vec(ImGui::CalcTextSize(words.c_str())) + Vec2{7, 10}),
                       im(ink::ground.faded(0.8F)), 4);
    write(list, words, at, ink::dim);
  }

  PanZoom edit_view_, play_view_;
  Name framed_;
  SceneFrame frame_;
  Sights sights_;
  SelectTool select_;
  PlaceTool place_;
  TileTool tiles_;
};

}  // namespace

std::unique_ptr<Panel> scene_panel(Desk& /*desk*/) { return std::make_unique<ScenePanel>(); }

}  // namespace orrery::editor
