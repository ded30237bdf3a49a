#include "orrery/content/detail/aseprite/flatten.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "orrery/content/detail/node.hpp"
#include "orrery/scene/grid.hpp"

namespace orrery::content::aseprite {
namespace {

std::size_t index_in(Int2 size, Int2 at) { return static_cast<std::size_t>(at.y) * size.x + at.x; }

/// Whether a layer's path ends with this one.
bool is_called(const Document& document, std::int32_t layer, std::string_view path) {
  for (; layer != Document::no_layer; layer = document.layers[layer].parent) {
    const std::string_view name = document.layers[layer].name;
    if (path == name) return true;
    if (!path.ends_with(concat('/', name))) return false;
    path.remove_suffix(name.size() + 1);
  }
  return false;
}

std::int32_t layer_called(const Document& document, std::string_view wanted) {
  std::vector<std::string_view> names;
  std::vector<std::int32_t> found;
  for (std::int32_t layer = 0; layer < std::ssize(document.layers); ++layer) {
    names.push_back(document.layers[layer].name);
    if (is_called(document, layer, wanted)) found.push_back(layer);
  }
  for (std::int32_t layer = 0; found.empty() && layer < std::ssize(document.layers); ++layer) {
    if (wanted == concat(layer + 1)) return layer;
  }
  if (found.empty())
    refuse(document.file, 0, concat("it has no layer ", in_quotes(wanted), did_you_mean(wanted, names)));
  if (found.size() > 1) {
    refuse(document.file, 0,
           concat("layers ", found[0] + 1, " and ", found[1] + 1, " are both called ", in_quotes(wanted),
                  "; give the number, or a path such as Group/Layer"));
  }
  return found[0];
}

void paint(Image& canvas, const Image& source, Int2 position, Blend mode, int opacity) {
  const IntBox area = IntBox{position, position + source.size}.intersection({{}, canvas.size});
  for (Int2 at = area.min; !area.empty() && at.y < area.max.y; ++at.y) {
    blend(&canvas.pixels[index_in(canvas.size, at)],
          std::span{source.pixels}.subspan(index_in(source.size, at - position), area.size().x), mode, opacity);
  }
}

}  // namespace

Image clear_image(Int2 size) { return {size, std::vector<Color>(index_in(size, {0, size.y}), {0, 0, 0, 0})}; }

Flattener::Flattener(const Document& document, std::string_view layer) : document_(document) {
  const std::int32_t chosen = layer.empty() ? Document::no_layer : layer_called(document, layer);
  for (const Document::Layer& each : document.layers) {
    const bool is_within =
        each.parent == Document::no_layer ? layer.empty() : static_cast<bool>(is_drawn_[each.parent]);
    is_drawn_.push_back(std::ssize(is_drawn_) == chosen || (is_within && each.is_visible));
  }
}

Image Flattener::frame(std::size_t index) {
  frame_ = index;
  Coats coats;
  for (const auto& [layer, cel] : document_.frames[index].cels) {
    if (!is_drawn_[layer]) continue;
    for (Coat coat{layer, cel.z_index, &cel};;) {
      const std::int32_t parent = document_.layers[coat.layer].parent;
      const bool is_grouped = document_.flattens_groups && parent != Document::no_layer && is_drawn_[parent];
      std::vector<Coat>& group = coats[is_grouped ? parent : Document::no_layer];
      group.push_back(coat);
      if (!is_grouped || group.size() > 1) break;
      coat = {parent};
    }
  }
  return flatten(coats, Document::no_layer);
}

Image Flattener::flatten(Coats& coats, std::int32_t group) {
  std::ranges::sort(coats[group], {},
                    [](const Coat& coat) { return std::pair{coat.layer + coat.z_index, coat.z_index}; });
  Image canvas = clear_image(document_.size);
  for (const auto& [index, z_index, cel] : coats[group]) {
    const Document::Layer& layer = document_.layers[index];
    if (!cel) {
      paint(canvas, flatten(coats, index), {}, layer.blend, layer.opacity);
    } else if (layer.kind == Document::Layer::Kind::tiles) {
      paint(canvas, lay_tiles(*cel), {}, layer.blend, times(layer.opacity, cel->opacity));
    } else {
      paint(canvas, unpack_cel(*cel), cel->position, layer.blend, times(layer.opacity, cel->opacity));
    }
  }
  return canvas;
}

Image Flattener::tile(std::uint32_t tileset, std::size_t index) {
  const std::string& strip = strip_of(tileset);
  Image image = clear_image(document_.tilesets.at(tileset).tile_size);
  for (std::size_t at = index * image.pixels.size(); Color & pixel : image.pixels) pixel = color_at(strip, at++, false);
  return image;
}

Image Flattener::unpack_cel(const Document::Cel& cel) const {
  const std::string pixels = unpack(cel.data, document_.pixel_bytes, place_of(cel));
  const bool is_background = document_.layers[cel.layer].is_background;
  Image image = clear_image(cel.data.size);
  for (std::size_t at = 0; Color & pixel : image.pixels) pixel = color_at(pixels, at++, is_background);
  return image;
}

/// The result is as large as the canvas.
Image Flattener::lay_tiles(const Document::Cel& cel) {
  const std::uint32_t tileset = document_.layers[cel.layer].tileset;
  const std::string& strip = strip_of(tileset);
  const std::string cells = unpack(cel.data, 4, place_of(cel));
  const Document::Tiles& tiles = document_.tilesets.at(tileset);
  const Int2 size = tiles.tile_size;
  Image image = clear_image(document_.size);
  each_cell(IntBox{cel.position, image.size}.intersection({{}, image.size}), [&](Int2 pixel) {
    const Int2 own = pixel - cel.position, cell{own.x / size.x, own.y / size.y};
    if (cell.x >= cel.data.size.x || cell.y >= cel.data.size.y) return;
    static_assert(std::endian::native == std::endian::little);
    std::uint32_t bits = 0;
    std::memcpy(&bits, &cells[4 * index_in(cel.data.size, cell)], 4);
    const std::size_t id = (bits & cel.masks.id) >> (std::countr_zero(cel.masks.id) % 32);
    Int2 at{own.x % size.x, own.y % size.y};
    if ((bits & cel.masks.flip_x) != 0) at.x = size.x - 1 - at.x;
    if ((bits & cel.masks.flip_y) != 0) at.y = size.y - 1 - at.y;
    if ((bits & cel.masks.flip_diagonal) != 0) at = {at.y, at.x};
    if (id >= static_cast<std::size_t>(tiles.count) || !IntBox{{}, size}.contains(at)) return;
    image.pixels[index_in(image.size, pixel)] = color_at(strip, id * size.x * size.y + index_in(size, at), false);
  });
  return image;
}

const std::string& Flattener::strip_of(std::uint32_t tileset) {
  if (const auto found = strips_.find(tileset); found != strips_.end()) return found->second;
  const Document::Tiles& tiles = document_.tilesets.at(tileset);
  return strips_[tileset] = unpack(tiles.strip, document_.pixel_bytes, "tileset " + in_quotes(tiles.name));
}

std::string Flattener::unpack(const Document::Packed& packed, std::size_t unit_bytes, const std::string& place) const {
  const std::size_t wanted = index_in(packed.size, {0, packed.size.y}) * unit_bytes;
  if (!packed.is_compressed || wanted == 0) return std::string{packed.bytes.substr(0, wanted)};
  std::string bytes(wanted, '\0');
  uLongf size = wanted;
  const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                reinterpret_cast<const Bytef*>(packed.bytes.data()), packed.bytes.size());
  if (status == Z_OK && size == wanted) return bytes;
  throw Refusal{{{std::string{document_.file.view()}, 0, place,
                  "its pixels are damaged or cut short; save the file again from Aseprite"}}};
}

Color Flattener::color_at(const std::string& pixels, std::size_t index, bool is_background) const {
  const auto* at = reinterpret_cast<const std::uint8_t*>(&pixels[index * document_.pixel_bytes]);
  if (document_.pixel_bytes == 4) return {at[0], at[1], at[2], at[3]};
  if (document_.pixel_bytes == 2) return {at[0], at[0], at[0], at[1]};
  if (*at == document_.transparent_index && !is_background) return {0, 0, 0, 0};
  return document_.palettes[document_.frames[frame_].palette][*at];
}

std::string Flattener::place_of(const Document::Cel& cel) const {
  return concat("frame ", frame_ + 1, ", layer ", in_quotes(document_.layers[cel.layer].name));
}

}  // namespace orrery::content::aseprite
