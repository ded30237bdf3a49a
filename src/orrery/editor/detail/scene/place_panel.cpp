#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/scene/pictures.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::editor {
namespace {

Value table_of(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value table = Value::of_table();
  for (const auto& [key, value] : entries) table.set(key, value);
  return table;
}

/// Those that a class in the open map can name.
std::vector<Placeable> prefabs_for(const Desk& desk) {
  const content::Folder& folder = content::Library::of(desk.game.content).folder;
  std::vector<Placeable> all;
  for (const std::string& file : desk.files_ending(".toml")) {
    const std::string name = std::filesystem::path{file}.stem().string();
    if (is_prefab_file(file) && content::find_prefab_file(folder, desk.map(), name) == Name{file})
      all.push_back({.title = name, .about = file, .class_name = name, .prefab = file});
  }
  return all;
}

std::vector<Placeable> plain_things() {
  return {
      {"Light",
       "It shows where the level is dark.",
       {},
       table_of({{"Light.color", Value::of_text("#ffd9a0")},
                 {"Light.radius", Value::of_real(96)},
                 {"Light.shadows", Value::of_boolean(true)}})},
      {"Darkness",
       "The level's light where no lamp reaches. One is enough.",
       {},
       table_of({{"Ambient.color", Value::of_text("#3a4060")}})},
      {"Start", "Where the players begin."},
      {"Point", "A named place, for scripts and trees. Drag for an area."},
      {"Wall", "An area that blocks, and is not drawn.", {}, table_of({{"solid", Value::of_boolean(true)}}), true},
      {"Zone",
       "An area with its own light, music or rules.",
       {},
       table_of({{"Zone.priority", Value::of_integer(0)}}),
       true},
  };
}

std::vector<Placeable> parts_of(const Content& content) {
  std::vector<Placeable> all;
  for (const script::Part& part : script::Vocabulary::of(content).parts) {
    const std::string& name = part.type->name;
    // These mean nothing on an object of their own.
    constexpr auto traits =
        std::to_array<std::string_view>({"Light", "Brain", "Facing", "Held", "Hidden", "Unlit", "Walker"});
    if (std::ranges::count(traits, name) > 0) continue;
    const bool is_area = name == "Trigger" || name == "Door" || name == "Teleporter" || name == "LevelExit";
    all.push_back({name, part.about, {}, table_of({{name.c_str(), Value::of_boolean(true)}}), is_area});
  }
  std::ranges::sort(all, {}, &Placeable::title);
  return all;
}

class PlacePanel final : public Panel {
 public:
  PlacePanel() : Panel("Place", Dock::right) {}

  void draw(Desk& desk) override {
    if (!desk.showing.edits_map())
      return hint(desk.is_playing() ? "Stop the game to place things." : "Open a Tiled map to place things in it.");
    if (listed_for_ != desk.map() || listed_from_ != desk.all_files()) {
      prefabs_ = prefabs_for(desk);
      listed_for_ = desk.map();
      listed_from_ = desk.all_files();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    live_field("search things", search_, "Search");
    ImGui::BeginChild("things");
    list_prefabs(desk);
    list(desk, "Lights and places", plain_things());
    list(desk, "Parts", parts_of(desk.game.content));
    ImGui::EndChild();
  }

 private:
  static bool is_held(const Desk& desk, const Placeable& thing) {
    return desk.brush.tool == Tool::place && desk.brush.placed.title == thing.title &&
           desk.brush.placed.prefab == thing.prefab;
  }

  static void take(Desk& desk, const Placeable& thing) {
    desk.brush.placed = thing;
    desk.brush.tool = Tool::place;
  }

  void list_prefabs(Desk& desk) const {
    heading("Prefabs");
    if (prefabs_.empty()) hint("There are none yet. New, in Files, makes one.");
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = math::max(1, math::to_int(room / (5 * em())));
    const Vec2 size{room / static_cast<float>(columns) - 4, 4.4F * em()};
    ImDrawList& drawn = *ImGui::GetWindowDrawList();
    int shown = 0;
    for (const Placeable& thing : prefabs_) {
      if (!matches(thing.title, search_)) continue;
      if (shown++ % columns != 0) ImGui::SameLine(0, 4);
      ImGui::PushID(shown);
      if (ImGui::InvisibleButton("prefab", im(upper_of(size, {1, 1})))) take(desk, thing);
      ImGui::PopID();
      mark(thing.title);
      if (!ImGui::IsItemVisible()) continue;
      const Box box = last_item();
      drawn.AddRectFilled(im(box.min), im(box.max), im(ImGui::IsItemHovered() ? ink::line : ink::raised), 4);
      if (is_held(desk, thing)) drawn.AddRect(im(box.min), im(box.max), im(ink::accent), 4, 0, 2);
      const Box frame = Box{box.min, box.max - Vec2{0, 1.1F * em()}}.grown(-6);
      const std::optional<Look> look = look_of_prefab(desk.game.content, thing.prefab);
      look ? draw_picture_in(desk, look->picture, frame) : drawn.AddNgonFilled(im(frame.center()), 8, im(ink::info), 4);
      drawn.PushClipRect(im(box.min), im(box.max), true);
      write(drawn, thing.title, {box.center().x, box.max.y - 3}, ink::text, {0.5F, 1}, 0.87F);
      drawn.PopClipRect();
      tip(thing.about);
    }
  }

  void list(Desk& desk, const char* group, const std::vector<Placeable>& things) const {
    bool is_first = true;
    for (const Placeable& thing : things) {
      if (!matches(thing.title, search_)) continue;
      std::exchange(is_first, false) ? heading(group) : same_line_if_fits(thing.title);
      if (toggle(thing.title, is_held(desk, thing), thing.about)) take(desk, thing);
    }
  }

  std::string search_;
  Name listed_for_;
  std::vector<std::string> listed_from_;
  std::vector<Placeable> prefabs_;
};

}  // namespace

std::unique_ptr<Panel> place_panel(Desk& /*desk*/) { return std::make_unique<PlacePanel>(); }

}  // namespace orrery::editor
