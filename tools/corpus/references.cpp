#include "references.hpp"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

#include "orrery/content/project.hpp"
#include "orrery/scene/grid.hpp"
#include "orrery/world/game.hpp"

namespace orrery::corpus {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

Image blank(Int2 size) { return {size, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y, {0, 0, 0, 0})}; }

void lay(Image& canvas, Int2 at, Color color, double opacity) {
  if (!IntBox{{}, canvas.size}.contains(at) || color.a == 0 || opacity == 0) return;
  Color& under = canvas.pixels[at.y * canvas.size.x + at.x];
  const double own = opacity * color.a / 255, left = (1 - own) * under.a / 255;
  const auto part = [&](int top, int bottom) {
    return static_cast<std::uint8_t>(std::lround((top * own + bottom * left) / (own + left)));
  };
  under = {part(color.r, under.r), part(color.g, under.g), part(color.b, under.b),
           static_cast<std::uint8_t>(std::lround(255 * (own + left)))};
}

/// A tileset may be an Aseprite file, which only a game can read.
Image image_at(const fs::path& folder, const std::string& name) {
  Game game{"corpus"};
  use_folder(game, folder.string());
  return game.content.get<Image>(name);
}

Json definition(const Json& list, const char* key, const Json& wanted) {
  for (const Json& item : list) {
    if (item.at(key) == wanted) return item;
  }
  throw std::runtime_error{"no definition has " + wanted.dump()};
}

void paint_layer(Image& canvas, const Json& layer, const Json& definitions, const fs::path& folder) {
  const Int2 offset{layer.at("__pxTotalOffsetX"), layer.at("__pxTotalOffsetY")};
  const int grid = layer.at("__gridSize"), columns = layer.at("__cWid");
  const double opacity = layer.at("__opacity");
  if (layer.at("__tilesetRelPath").is_null()) {
    const Json values = definition(definitions.at("layers"), "uid", layer.at("layerDefUid")).at("intGridValues");
    for (int index = 0; const Json& value : layer.at("intGridCsv")) {
      const Int2 corner = offset + Int2{index % columns * grid, index / columns * grid};
      ++index;
      if (value == 0) continue;
      const Color color =
          Color::from_hex(definition(values, "value", value).at("color").get<std::string>()).value_or(Color{});
      each_cell({corner, corner + Int2{grid, grid}}, [&](Int2 at) { lay(canvas, at, color, opacity); });
    }
    return;
  }
  const Image tiles = image_at(folder, layer.at("__tilesetRelPath"));
  const int side = definition(definitions.at("tilesets"), "uid", layer.at("__tilesetDefUid")).at("tileGridSize");
  for (const Json& tile : layer.at(layer.at("__type") == "Tiles" ? "gridTiles" : "autoLayerTiles")) {
    const Int2 from{tile.at("src")[0], tile.at("src")[1]}, to = offset + Int2{tile.at("px")[0], tile.at("px")[1]};
    const int flips = tile.at("f");
    const double own_opacity = opacity * tile.value("a", 1.0);
    each_cell(IntBox{from, from + Int2{side, side}}.intersection({{}, tiles.size}), [&](Int2 at) {
      const Int2 own = at - from;
      lay(canvas, to + Int2{(flips & 1) != 0 ? grid - 1 - own.x : own.x, (flips & 2) != 0 ? grid - 1 - own.y : own.y},
          tiles.pixels[at.y * tiles.size.x + at.x], own_opacity);
    });
  }
}

/// The frames of an export, from its own sheet.
std::vector<Expected> expected_of_export(const fs::path& json, const fs::path& source, const Image& sheet) {
  std::vector<Expected> all;
  const auto document = nlohmann::ordered_json::parse(std::ifstream{json});
  for (int number = 0; const auto& frame : document.at("frames")) {
    const auto &box = frame.at("frame"), &kept = frame.at("spriteSourceSize");
    const Int2 from{box.at("x"), box.at("y")}, to{kept.at("x"), kept.at("y")};
    Image picture = blank({frame.at("sourceSize").at("w"), frame.at("sourceSize").at("h")});
    const Image part = cut(sheet, {from, from + Int2{box.at("w"), box.at("h")}});
    each_cell({{}, part.size}, [&](Int2 at) { lay(picture, to + at, part.pixels[at.y * part.size.x + at.x], 1); });
    const std::string count = concat(++number);
    for (const fs::path& file : {json, source}) {
      if (exists(file)) all.push_back({concat(file.string(), " frame ", count), {file, "--frame", count}, picture});
    }
  }
  return all;
}

}  // namespace

Image cut(const Image& image, IntBox area) {
  area = area.intersection({{}, image.size});
  Image part{area.empty() ? Int2{} : area.size()};
  each_cell(area, [&](Int2 at) { part.pixels.push_back(image.pixels[at.y * image.size.x + at.x]); });
  return part;
}

std::vector<Expected> expected_of_png(const std::string& path) {
  const Image picture = *read_image(path);
  const std::string base = path.substr(0, path.rfind('.')), name = fs::path{base}.filename();
  const std::string folder = base.substr(0, base.size() - name.size());
  for (const char* ending : {".json", ".aseprite.json"}) {
    if (fs::exists(base + ending)) return expected_of_export(base + ending, base + ".aseprite", picture);
  }
  const auto frame = [&](const std::string& file, int number) {
    return std::vector<std::string>{folder + file, "--frame", concat(number)};
  };

  // These go by names of their own.
  if (name == "single_layer") return {{path, frame("layers_and_tags.aseprite#layer=2", 3), picture}};
  if (name == "tileset_1") return {{path, frame("tileset.aseprite#tileset=1", 2), picture}};
  if (name == "tileset") {
    std::vector<Expected> tiles;
    for (int side = picture.size.x, tile = 0; tile * side < picture.size.y; ++tile) {
      tiles.push_back({concat(path, " tile ", tile), frame("tileset.aseprite#tileset=1", tile + 1),
                       cut(picture, {{0, tile * side}, {side, (tile + 1) * side}})});
    }
    return tiles;
  }
  std::smatch parts;
  if (fs::exists(base + ".aseprite")) return {{path, frame(name + ".aseprite", 1), picture}};
  if (std::regex_match(name, parts, std::regex{R"((.*)_(\d+)_(\d+))"})) {
    const Int2 corner{std::stoi(parts[2]) * picture.size.x, std::stoi(parts[3]) * picture.size.y};
    return {{path, frame(parts.str(1) + ".aseprite", 1), picture, corner}};
  }
  if (!std::regex_match(name, parts, std::regex{R"((.*)_(\d+))"}))
    throw std::runtime_error{"it is a picture of no file"};
  return {{path, frame(parts.str(1) + ".aseprite", std::stoi(parts[2])), picture}};
}

std::vector<Expected> expected_of_ldtk(const std::string& path) {
  const fs::path folder = fs::path{path}.parent_path();
  const Json project = Json::parse(std::ifstream{path});
  Json levels = project.at("levels");
  for (const Json& world : project.at("worlds"))
    levels.insert(levels.end(), world.at("levels").begin(), world.at("levels").end());

  std::vector<Expected> all;
  for (Json level : levels) {
    if (level.at("layerInstances").is_null())
      level = Json::parse(std::ifstream{folder / level.at("externalRelPath").get<std::string>()});
    const std::string name = level.at("identifier");
    Image canvas = blank({level.at("pxWid"), level.at("pxHei")});
    const Json& layers = level.at("layerInstances");
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
      if (layer->at("visible")) paint_layer(canvas, *layer, project.at("defs"), folder);
    }
    // How a stretched background is sampled is the renderer's own affair, so such a level need only be drawn.
    all.push_back({concat(path, " level ", name),
                   {path, "--tiles-only", "--level", name, "--area", concat("0,0,", canvas.size.x, ',', canvas.size.y)},
                   level.at("bgRelPath").is_null() ? canvas : Image{}});
  }
  return all;
}

}  // namespace orrery::corpus
