#include "orrery/content/detail/ldtk/entity_look.hpp"

namespace orrery::content::ldtk {
namespace {

/// Along one axis: some pixels of the picture, and what they fill.
struct Strip {
  std::int32_t from = 0, length = 0;
  float start = 0, size = 0;
};

/// The middle is repeated between the two borders.
std::vector<Strip> repeated(std::int32_t picture, std::int32_t size, float start, std::int32_t before,
                            std::int32_t after) {
  const std::int32_t middle = picture - before - after;
  if (size == picture || middle <= 0 || before + after > size) return {{0, picture, start, static_cast<float>(size)}};
  std::vector<Strip> strips;
  const auto add = [&](std::int32_t from, std::int32_t length, std::int32_t at) {
    if (length > 0) strips.push_back({from, length, start + static_cast<float>(at), static_cast<float>(length)});
  };
  add(0, before, 0);
  for (std::int32_t at = before; at < size - after && std::ssize(strips) <= limits::prefab_entities; at += middle) {
    add(before, math::min(middle, size - after - at), at);
  }
  add(picture - after, after, size - after);
  return strips;
}

/// The picture is scaled about the pivot, and what lies past `most` pixels is cut off.
std::vector<Strip> scaled(std::int32_t picture, float scale, float most, float pivot) {
  const float size = math::min(static_cast<float>(picture) * scale, most);
  const std::int32_t length = math::clamp(math::to_int(math::round(size / scale)), 1, picture);
  return {{math::to_int(static_cast<float>(picture - length) * pivot), length, -size * pivot, size}};
}

enum class Mode : std::uint8_t { fit_inside, cover, stretch, cropped, uncropped, repeat, nine_slice };

/// Along x and along y.
std::array<std::vector<Strip>, 2> strips_of(const Node& defined, Int2 picture, Int2 size, Vec2 pivot) {
  const auto mode = static_cast<Mode>(defined["tileRenderMode"].choice(
      {"FitInside", "Cover", "Stretch", "FullSizeCropped", "FullSizeUncropped", "Repeat", "NineSlice"}));
  Vec2 most = to_vec2(size), scale = most / to_vec2(picture);
  if (mode >= Mode::repeat) {
    std::array<std::int32_t, 4> borders{};  // Up, right, down and left.
    const std::span<const Value> given = defined["nineSliceBorders"].items();
    for (std::size_t i = 0; mode == Mode::nine_slice && given.size() == 4 && i < 4; ++i) {
      borders[i] = defined.child(given[i]).int32(0, limits::image_side);
    }
    return {repeated(picture.x, size.x, -most.x * pivot.x, borders[3], borders[1]),
            repeated(picture.y, size.y, -most.y * pivot.y, borders[0], borders[2])};
  }
  if (mode == Mode::fit_inside) scale.x = scale.y = math::min(scale.x, scale.y);
  if (mode == Mode::cover) scale.x = scale.y = math::max(scale.x, scale.y);
  if (mode >= Mode::cropped) scale = {1, 1};
  if (mode == Mode::uncropped) most = to_vec2(picture);
  return {scaled(picture.x, scale.x, most.x, pivot.x), scaled(picture.y, scale.y, most.y, pivot.y)};
}

}  // namespace

IntBox read_tile_area(const Node& tile) {
  const Int2 corner{tile["x"].int32(0, limits::image_side), tile["y"].int32(0, limits::image_side)};
  return {corner, corner + Int2{tile["w"].int32(1, limits::image_side), tile["h"].int32(1, limits::image_side)}};
}

std::vector<TileSprite> pieces_of(const Document& document, const Node& entity, const Node& defined, Int2 size,
                                  Vec2 pivot) {
  const Node tile = entity["__tile"];
  if (!tile || size.x == 0 || size.y == 0) return {};
  const Node tileset = definition(document.tilesets, tile["tilesetUid"], "tileset");
  if (tileset["embedAtlas"] || tileset["relPath"].text().empty()) return {};
  const IntBox area = read_tile_area(tile);
  const auto [columns, rows] = strips_of(defined, area.size(), size, pivot);
  if (std::ssize(columns) * std::ssize(rows) > limits::prefab_entities) {
    entity.refuse(concat("its tile is repeated more than ", limits::prefab_entities, " times; make it smaller"));
  }
  const Color tint = Color{}.faded(static_cast<float>(defined["tileOpacity"].number(0, 1, 1)));
  std::vector<TileSprite> pieces;
  for (const Strip& row : rows) {
    for (const Strip& column : columns) {
      pieces.push_back(
          {.tileset = concat(document.file, "#tileset=", identifier_of(tileset), "#area=", area.min.x + column.from,
                             ',', area.min.y + row.from, ',', column.length, ',', row.length),
           .tile = {1},
           .area = Box::at({column.start, row.start}, {column.size, row.size}),
           .tint = tint});
    }
  }
  return pieces;
}

}  // namespace orrery::content::ldtk
