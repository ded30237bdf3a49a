#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "orrery/edit/new_map.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

/// It has the open map's grid and tileset files.
void make_map(Desk& desk, const std::string& file) {
  const Result<const TileMap*> model = desk.map().empty() ? Errors{} : desk.game.content.load<TileMap>(desk.map());
  std::vector<TilesetUse> tilesets = model ? (*model)->tilesets : std::vector<TilesetUse>{};
  std::erase_if(tilesets, [](const TilesetUse& use) { return use.tileset.view().find('#') != std::string_view::npos; });
  const Result<std::string> text =
      edit::new_map(file, {40, 24}, model ? (*model)->grid.tile_size : Grid{}.tile_size, tilesets);
  desk.complain(text.errors());
  if (text && desk.create("New map", file, *text)) desk.open(file);
}

void make_prefab(Desk& desk, const std::string& file) {
  if (desk.create("New prefab", file, "Transform = {}\n")) desk.open(file);
}

class FilesPanel final : public Panel {
 public:
  FilesPanel() : Panel("Files", Dock::left) {}

  void draw(Desk& desk) override {
    ImGui::SetNextItemWidth(-3.8F * em());
    live_field("search files", search_, "Search");
    ImGui::SameLine();
    make_new(desk);

    const std::vector<Row> rows = rows_of(desk.all_files());
    const std::vector<Name> unsaved = desk.files.unsaved();
    ImGui::BeginChild("files");
    if (desk.all_files().empty()) hint("The game has no files.");
    each_visible(rows.size(), [&](std::size_t index) {
      const Row& each = rows[index];
      const float indent = 0.9F * em() * static_cast<float>(each.depth) + 0.1F;
      ImGui::Indent(indent);
      each.is_folder ? draw_folder(each) : draw_file(desk, each, unsaved);
      ImGui::Unindent(indent);
    });
    ImGui::EndChild();
  }

 private:
  struct Row {
    std::string_view path, label;
    int depth = 0;
    bool is_folder = false;
  };

  /// Those of art and sound are many, and start shut.
  bool is_open(std::string_view folder) const {
    return turned_.contains(folder) !=
           (folder == "maps/" || folder == "prefabs/" || folder == "trees/" || folder == "dialogue/");
  }

  std::vector<Row> rows_of(const std::vector<std::string>& files) const {
    std::vector<Row> rows;
    std::string_view last;
    for (const std::string_view file : files) {
      if (!search_.empty()) {
        if (matches(file, search_)) rows.push_back({file, file});
        continue;
      }
      Row next;
      bool is_shown = true;
      for (std::size_t start = 0; is_shown && start < file.size(); start = next.path.size(), ++next.depth) {
        const std::size_t slash = file.find('/', start);
        next.is_folder = slash != file.npos;
        next.path = next.is_folder ? file.substr(0, slash + 1) : file;
        next.label = file.substr(start, slash - start);
        if (!next.is_folder || !last.starts_with(next.path)) rows.push_back(next);
        is_shown = is_open(next.path);
      }
      last = file;
    }
    return rows;
  }

  void draw_folder(const Row& folder) {
    if (!row(concat(is_open(folder.path) ? "▾ " : "▸ ", folder.label), false, ink::dim)) return;
    if (const auto [entry, is_new] = turned_.emplace(folder.path); !is_new) turned_.erase(entry);
  }

  static void draw_file(Desk& desk, const Row& file, const std::vector<Name>& unsaved) {
    const Name name = file.path;
    if (row(file.label, name == desk.showing.file(), std::ranges::count(unsaved, name) > 0 ? ink::accent : ink::text))
      desk.open(name);
    if (!ImGui::BeginPopupContextItem("file")) return;
    if (menu_item("Open as text")) desk.open_as_text(name);
    ImGui::EndPopup();
  }

  void make_new(Desk& desk) {
    if (button("New")) ImGui::OpenPopup("new");
    if (!ImGui::BeginPopup("new")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    live_field("new name", name_, "Its name");
    const auto offer = [&](const char* label, const fs::path& folder, const char* ending,
                           void (*make)(Desk&, const std::string&)) {
      const std::string file = (folder / (name_.ends_with(ending) ? name_ : name_ + ending)).generic_string();
      if (!button(label, file, !name_.empty())) return;
      make(desk, file);
      name_.clear();
      ImGui::CloseCurrentPopup();
    };
    offer("New map", desk.map().empty() ? "maps" : fs::path{desk.map().view()}.parent_path(), ".tmx", make_map);
    ImGui::SameLine();
    offer("New prefab", "prefabs", ".toml", make_prefab);
    text("Trees and scripts are made in their own tabs.", ink::dim);
    ImGui::EndPopup();
  }

  std::string search_, name_;
  std::set<std::string, std::less<>> turned_;  ///< The folders that are not as they started.
};

}  // namespace

std::unique_ptr<Panel> files_panel(Desk& /*desk*/) { return std::make_unique<FilesPanel>(); }

}  // namespace orrery::editor
