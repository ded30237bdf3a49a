#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "orrery/edit/detail/xml_text.hpp"
#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/scene/pictures.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

/// Makes a tileset of an image, beside it. Returns its name, or none.
Name cut_tileset(Desk& desk, const std::string& image, Int2 tile) {
  const Result<const Image*> loaded = desk.game.content.load<Image>(image);
  desk.complain(loaded.errors());
  if (!loaded) return {};
  const Int2 size = (*loaded)->size;
  const int columns = size.x / tile.x, count = columns * (size.y / tile.y);
  if (count == 0) desk.complain({{.file = image, .message = "it is smaller than one of the map's tiles"}});
  const fs::path path{image};
  const Name file = fs::path{path}.replace_extension(".tsx").generic_string();
  const std::string text = concat(R"(<?xml version="1.0" encoding="UTF-8"?>)", '\n', R"(<tileset version="1.8" name=")",
                                  edit::xml::escaped(path.stem().string()), R"(" tilewidth=")", tile.x,
                                  R"(" tileheight=")", tile.y, R"(" tilecount=")", count, R"(" columns=")", columns,
                                  "\">\n <image source=\"", edit::xml::escaped(path.filename().string()),
                                  R"(" width=")", size.x, R"(" height=")", size.y, "\"/>\n</tileset>\n");
  return count > 0 && desk.create("Add a tileset", file, text) ? file : Name{};
}

/// As its image has them, or else as many as fit.
int columns_of(const Tileset& tileset) {
  const Picture& first = tileset.tiles[0].picture;
  const auto ends_row = [&first](const TileInfo& tile) {
    return tile.picture.image != first.image || tile.picture.area.min.y != first.area.min.y;
  };
  const auto columns = static_cast<int>(std::ranges::find_if(tileset.tiles, ends_row) - tileset.tiles.begin());
  return columns > 1 ? columns : math::max(1, math::to_int(ImGui::GetContentRegionAvail().x / (2.5F * em())));
}

class TilesPanel final : public Panel {
 public:
  TilesPanel() : Panel("Tiles", Dock::right) {}

  void draw(Desk& desk) override {
    if (!desk.showing.edits_map())
      return hint(desk.is_playing() ? "Stop the game to paint." : "Open a Tiled map to paint it.");
    const MapReader map{desk.world(), map_entity(desk)};
    list_layers(desk, *map.source());
    add_layer(desk);
    ImGui::SameLine();
    grow(desk, *map.source());

    heading("Tileset");
    const std::span<const TilesetUse> tilesets = map.tilesets();
    std::vector<std::string> names;
    for (const TilesetUse& use : tilesets) names.emplace_back(use.tileset.view());
    if (std::ranges::count(names, tileset_) == 0 && !names.empty() && !desk.showing.is_behind()) tileset_ = names[0];
    ImGui::SetNextItemWidth(-6 * em());
    choice("tileset", tileset_, names);
    ImGui::SameLine();
    add_tileset(desk, map);
    const auto use = std::ranges::find(tilesets, Name{tileset_}, &TilesetUse::tileset);
    if (use == tilesets.end()) return hint("Add a tileset, or an image to cut into tiles.");
    ImGui::BeginChild("palette", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    if (const Tileset& tileset = desk.game.content.get<Tileset>(use->tileset); !tileset.tiles.empty())
      draw_palette(desk, tileset, use->first_id);
    ImGui::EndChild();
  }

 private:
  static void list_layers(Desk& desk, const TileMap& map) {
    heading("Layers");
    const auto tiles = layer_for(desk, MapLayer::Kind::tiles), objects = layer_for(desk, MapLayer::Kind::objects);
    const auto rows = static_cast<float>(math::clamp<std::size_t>(map.layers.size(), 1, 7));
    ImGui::BeginChild("layers", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
    each_visible(map.layers.size(), [&](std::size_t from_top) {
      const std::size_t index = map.layers.size() - 1 - from_top;
      const MapLayer& layer = map.layers[index];
      const bool is_tiles = layer.kind == MapLayer::Kind::tiles, is_objects = layer.kind == MapLayer::Kind::objects;
      if (row(concat(is_tiles     ? "▦ "
                     : is_objects ? "◆ "
                                  : "▣ ",
                     layer.style.name),
              index == (desk.brush.tool == Tool::place ? objects : tiles),
              layer.style.visible ? ink::text : ink::dim)) {
        desk.brush.layer = index;
        if (is_tiles) desk.paint_on(index);
        if (is_objects) desk.brush.tool = Tool::place;
      }
      write(*ImGui::GetWindowDrawList(),
            layer.style.solid     ? "solid"
            : layer.style.visible ? ""
                                  : "hidden",
            {last_item().max.x - 6, last_item().center().y}, ink::dim, {1, 0.5F});
    });
    ImGui::EndChild();
  }

  void add_layer(Desk& desk) {
    if (button("Add a layer")) ImGui::OpenPopup("layer");
    if (!ImGui::BeginPopup("layer")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    live_field("layer name", layer_name_, "Its name");
    const auto offer = [&](const char* label, MapLayer::Kind kind, bool is_solid) {
      if (!button(label, {}, !layer_name_.empty())) return;
      Value properties = Value::of_table();
      if (is_solid) properties.set("solid", Value::of_boolean(true));
      const auto add = [&](const edit::MapFile& map) {
        desk.brush.layer = map.layers().size();
        return map.add_layer(kind, layer_name_, properties);
      };
      desk.change_map("Add a layer", desk.map(), [&add](const edit::MapFile& map) { return add(map); });
      layer_name_.clear();
      ImGui::CloseCurrentPopup();
    };
    offer("Of tiles", MapLayer::Kind::tiles, false);
    ImGui::SameLine();
    offer("Of solid tiles", MapLayer::Kind::tiles, true);
    ImGui::SameLine();
    offer("Of objects", MapLayer::Kind::objects, false);
    ImGui::EndPopup();
  }

  void grow(Desk& desk, const TileMap& map) {
    const Int2 now = map.cells.size();
    if (button(concat(now.x, " × ", now.y, " cells"), "Make the map larger")) {
      ImGui::OpenPopup("grow");
      size_ = now;
    }
    if (!ImGui::BeginPopup("grow")) return;
    ImGui::SetNextItemWidth(8 * em());
    ImGui::InputInt("Columns", &size_.x);
    mark("Columns");
    ImGui::SetNextItemWidth(8 * em());
    ImGui::InputInt("Rows", &size_.y);
    mark("Rows");
    if (button("Grow", "It gains cells to the right and below", size_.x >= now.x && size_.y >= now.y && size_ != now)) {
      desk.change_map("Grow the map", desk.map(), [this](const edit::MapFile& file) { return file.grow(size_); });
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }

  void add_tileset(Desk& desk, const MapReader& map) {
    const auto offered = [&] {
      std::vector<std::string> files;
      for (const char* ending : {".tsx", ".tsj", ".png"}) {
        for (const std::string& file : desk.files_ending(ending)) {
          if (std::ranges::count(map.tilesets(), Name{file}, &TilesetUse::tileset) == 0) files.push_back(file);
        }
      }
      return files;
    };
    ImGui::SetNextItemWidth(-FLT_MIN);
    const std::optional<std::string> chosen = choose("Add a tileset", "Add", offered);
    if (!chosen) return;
    TilesetUse use{matches(fs::path{*chosen}.extension().string(), "png")
                       ? cut_tileset(desk, *chosen, map.grid().tile_size)
                       : *chosen};
    if (use.tileset.empty()) return;
    for (const TilesetUse& other : map.tilesets())
      use.first_id = other.first_id + static_cast<std::uint32_t>(math::max<std::size_t>(
                                          desk.game.content.get<Tileset>(other.tileset).tiles.size(), 1));
    if (desk.change_map("Add a tileset", desk.map(),
                        [use](const edit::MapFile& file) { return file.add_tileset(use); }))
      tileset_ = use.tileset.view();
  }

  /// A drag takes a box of tiles.
  void draw_palette(Desk& desk, const Tileset& tileset, std::uint32_t first_id) {
    const int columns = columns_of(tileset), count = static_cast<int>(tileset.tiles.size());
    const IntBox all{{}, {columns, (count + columns - 1) / columns}};
    const float side = math::floor(
        math::clamp(ImGui::GetContentRegionAvail().x / static_cast<float>(columns), 1.2F * em(), 3.4F * em()));
    const Vec2 origin = vec(ImGui::GetCursorScreenPos());
    ImGui::InvisibleButton("tiles", im(to_vec2(all.max) * side));
    const auto cell_at = [&](Vec2 point) {
      return floor_to_int2(Box{{}, to_vec2(all.max) - Vec2{0.5F, 0.5F}}.nearest_to((point - origin) / side));
    };
    const auto tile_at = [&](Int2 cell) {
      const int index = cell.y * columns + cell.x;
      return index < count && !tileset.tiles[index].picture.image.empty() ? Tile{first_id + index} : Tile{};
    };

    Brush& brush = desk.brush;
    const Int2 hovered = cell_at(vec(ImGui::GetIO().MousePos));
    if (ImGui::IsItemActivated()) from_ = hovered;
    if (ImGui::IsItemActive()) {
      const IntBox cells = box_between(from_, hovered);
      brush.size = cells.size();
      brush.tiles.clear();
      each_cell(cells, [&](Int2 cell) { brush.tiles.push_back(tile_at(cell)); });
      if (!brush.lays_tiles() || brush.tool == Tool::erase) brush.tool = Tool::paint;
    }

    std::set<std::uint32_t> held;
    for (const Tile tile : brush.tiles) held.insert(tile.id());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    each_cell(box_between(cell_at(vec(list.GetClipRectMin())), cell_at(vec(list.GetClipRectMax()))), [&](Int2 cell) {
      const Tile tile = tile_at(cell);
      if (!tile) return;
      const Box box = Box::at(origin + to_vec2(cell) * side, {side - 1, side - 1});
      list.AddRectFilled(im(box.min), im(box.max), im(ink::ground));
      draw_picture_in(desk, tileset.tiles[tile.id() - first_id].picture, box);
      if (held.contains(tile.id())) list.AddRect(im(box.min), im(box.max), im(ink::accent), 0, ImDrawFlags{}, 2.0F);
      if (count <= 256) mark(concat("tile ", tile.id() - first_id), box);
    });
  }

  std::string tileset_, layer_name_;
  Int2 from_, size_;
};

}  // namespace

std::unique_ptr<Panel> tiles_panel(Desk& /*desk*/) { return std::make_unique<TilesPanel>(); }

}  // namespace orrery::editor
