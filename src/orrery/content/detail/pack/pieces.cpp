#include "orrery/content/detail/pack/pieces.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/content/detail/pack/tile_coding.hpp"
#include "orrery/logic/detail/trees/document.hpp"
#include "orrery/scene/image.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content {
namespace {

using archive::impossible;

// A piece is its fields in order. One that is added to any of these structs stops this from compiling; the pack's
// format then needs a new version, and the old one a reader.
#define ORRERY_PACKED_AS(Type, ...)                     \
  template <class T>                                    \
    requires std::same_as<std::remove_const_t<T>, Type> \
  auto packed_fields(T& value) {                        \
    auto& [__VA_ARGS__] = value;                        \
    return std::tie(__VA_ARGS__);                       \
  }

ORRERY_PACKED_AS(Vec2, x, y)
ORRERY_PACKED_AS(Int2, x, y)
ORRERY_PACKED_AS(Box, min, max)
ORRERY_PACKED_AS(IntBox, min, max)
ORRERY_PACKED_AS(Rotation, cos, sin)
ORRERY_PACKED_AS(Color, r, g, b, a)
ORRERY_PACKED_AS(Picture, image, area)
ORRERY_PACKED_AS(SpriteSheet::Step, frame, seconds)
ORRERY_PACKED_AS(SpriteSheet::Clip, name, steps, loops)
ORRERY_PACKED_AS(SpriteSheet::Point, name, position, rotation)
ORRERY_PACKED_AS(SpriteSheet::HitBox, name, area)
ORRERY_PACKED_AS(SpriteSheet::Marks, pivot, points, boxes, events)
ORRERY_PACKED_AS(SpriteSheet, frames, clips, marks)
ORRERY_PACKED_AS(Outline, form, points)
ORRERY_PACKED_AS(TileInfo::Frame, tile, milliseconds)
ORRERY_PACKED_AS(TileInfo, picture, animation, shapes, solid, one_way, friction, bounce, class_name, properties)
ORRERY_PACKED_AS(Tileset, tiles, offset, fits_grid, keeps_aspect, properties, object_anchor)
ORRERY_PACKED_AS(Grid, tile_size, orientation, staggers_columns, staggers_even, hex_side, rows, skew)
ORRERY_PACKED_AS(LayerStyle, name, offset, parallax, tint, visible, solid, layer)
ORRERY_PACKED_AS(MapLayer, kind, style, properties, chunks, image, repeats_x, repeats_y, image_area)
ORRERY_PACKED_AS(TilesetUse, tileset, first_id)
ORRERY_PACKED_AS(TileMap, grid, cells, draws_leftward, draws_upward, parallax_origin, background, tilesets, layers,
                 objects, object_properties, properties)
ORRERY_PACKED_AS(Atlas::Entry, map, position)
ORRERY_PACKED_AS(Atlas, maps)
ORRERY_PACKED_AS(ImageSize, pixels)
ORRERY_PACKED_AS(TomlFile, root)
ORRERY_PACKED_AS(trees::Element::Attribute, name, text)
ORRERY_PACKED_AS(trees::Element, tag, attributes, children, file, line)
ORRERY_PACKED_AS(trees::Document, elements, roots)
ORRERY_PACKED_AS(PackIndex::File, path, kind, is_walked)
ORRERY_PACKED_AS(PackIndex, folder_name, start, is_for_players, files)
#undef ORRERY_PACKED_AS

template <class A, class B>
auto packed_fields(const std::pair<A, B>& pair) {
  return std::tie(pair.first, pair.second);
}
template <class A, class B>
auto packed_fields(std::pair<A, B>& pair) {
  return std::tie(pair.first, pair.second);
}

// A Value starts with its kind, and a bit for each field that it uses.
constexpr std::size_t has_integer = 8, has_text = 16, has_items = 32, has_line = 64, has_real = 128;
static_assert(static_cast<std::size_t>(Value::Kind::table) + 1 == has_integer);

constexpr auto last_of(Outline::Form /*any*/) { return Outline::Form::polyline; }
constexpr auto last_of(Orientation /*any*/) { return Orientation::oblique; }
constexpr auto last_of(MapLayer::Kind /*any*/) { return MapLayer::Kind::objects; }
constexpr auto last_of(FileKind /*any*/) { return FileKind::tree; }

class PieceWriter {
 public:
  explicit PieceWriter(bool keeps_lines) : keeps_lines_(keeps_lines) {}

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      archive::put_fixed(bytes, value);
    } else if constexpr (std::is_signed_v<T>) {
      archive::put_varint(bytes, archive::zigzag(value));
    } else if constexpr (std::is_scalar_v<T>) {
      archive::put_varint(bytes, static_cast<std::uint64_t>(value));
    } else if constexpr (std::ranges::range<T>) {
      archive::put_varint(bytes, value.size());
      for (const auto& item : value) put(item);
    } else {
      std::apply([this](const auto&... fields) { (this->put(fields), ...); }, packed_fields(value));
    }
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  void put(const std::string& text) { archive::put_text(bytes, text); }
  void put(Name name) { archive::put_text(bytes, name.view()); }
  void put(const ChunkTiles& tiles) { put_tiles(bytes, tiles); }

  void put(const Value& value) {
    // One more line in a map would change them all, and no message about a map that has loaded needs them.
    const int lines_on = keeps_lines_ ? value.line - std::exchange(line_, value.line) : 0;
    const auto real = std::bit_cast<std::uint64_t>(value.real);
    const std::size_t parts = (value.integer != 0 ? has_integer : 0) | (real != 0 ? has_real : 0) |
                              (!value.text.empty() ? has_text : 0) | (!value.items.empty() ? has_items : 0) |
                              (lines_on != 0 ? has_line : 0);
    put(parts | static_cast<std::size_t>(value.kind));
    put(value.key);
    if (parts & has_line) put(lines_on);
    if (parts & has_integer) put(value.integer);
    if (parts & has_real) put(value.real);
    if (parts & has_text) put(value.text);
    if (parts & has_items) put(value.items);
  }

  /// As a save would have them, so that they outlast changes to their components.
  void put(const Bundle& bundle) {
    const Bytes stored = *serialize(bundle, {.compress = false});
    put(stored.size());
    archive::put_bytes(bytes, stored);
  }

  void put(const Image& image) {
    put(image.size);
    archive::put_bytes(bytes, std::as_bytes(std::span{image.pixels}));
  }

  Bytes bytes;

 private:
  bool keeps_lines_;
  int line_ = 0;
};

bool is_within(Int2 point, std::int64_t least, std::int64_t most) {
  return math::min(point.x, point.y) >= least && math::max(point.x, point.y) <= most;
}

// What importers make sure of, and the rest of the engine counts on.

void check_sense(const auto& /*anything*/) {}

void check_sense(const ImageSize& size) {
  if (!is_within(size.pixels, 1, limits::image_side) ||
      std::int64_t{size.pixels.x} * size.pixels.y > limits::image_pixels)
    impossible("an image's size is out of range");
}

void check_sense(const Picture& picture) {
  constexpr std::int64_t far = 4 * limits::image_side;
  if (!is_within(picture.area.min, -far, far) || !is_within(picture.area.max, -far, far) ||
      !is_within(picture.area.size(), 0, far))
    impossible("a picture's area is out of range");
}

void check_sense(const SpriteSheet& sheet) {
  if (sheet.frames.empty() || std::ssize(sheet.frames) > limits::sheet_frames) impossible("a sheet's count of frames");
  const auto is_sound = [&](const SpriteSheet::Step& step) {
    return step.frame < sheet.frames.size() && step.seconds >= 0;
  };
  for (const SpriteSheet::Clip& clip : sheet.clips) {
    if (clip.steps.empty() || !std::ranges::all_of(clip.steps, is_sound)) impossible("a clip's frames");
  }
}

void check_sense(const Tileset& tileset) {
  for (const TileInfo& tile : tileset.tiles) {
    for (const TileInfo::Frame& frame : tile.animation) {
      if (frame.tile >= tileset.tiles.size()) impossible("a tile's animation shows one that there is not");
    }
  }
}

void check_sense(const TileMap& map) {
  constexpr std::int64_t far = 2 * limits::cell_coordinate;
  const Grid& grid = map.grid;
  if (!is_within(grid.tile_size, 1, limits::image_side) || !is_within({grid.hex_side, grid.rows}, 0, far) ||
      !is_within(grid.skew, -far, far) || !is_within(map.cells.min, -far, far) || !is_within(map.cells.max, -far, far))
    impossible("a map's grid is out of range");
  if (!std::ranges::is_sorted(map.tilesets, {}, &TilesetUse::first_id)) impossible("a map's tilesets are out of order");
  archive::keep_within(map.layers.size(), limits::map_layers, "layers");
  for (const MapLayer& layer : map.layers) {
    for (const auto& [place, tiles] : layer.chunks) {
      if (!is_within({place.first, place.second}, -far / chunk_side, far / chunk_side))
        impossible("a chunk is far off");
    }
  }
}

void check_sense(const Atlas& atlas) { archive::keep_within(atlas.maps.size(), limits::world_maps, "maps"); }

void check_sense(const trees::Document& document) {
  std::vector<bool> is_placed(document.elements.size());
  const auto place = [&is_placed](std::uint32_t index, std::size_t least) {
    if (index < least || index >= is_placed.size() || is_placed[index]) impossible("a tree's elements are tangled");
    is_placed[index] = true;
  };
  if (document.roots.empty()) impossible("a tree has no root");
  for (const std::uint32_t root : document.roots) place(root, 0);
  for (std::size_t parent = 0; parent < document.elements.size(); ++parent) {
    for (const std::uint32_t child : document.elements[parent].children) place(child, parent + 1);
  }
}

void check_sense(const PackIndex& index) {
  if (!std::ranges::is_sorted(index.files, {}, &PackIndex::File::path)) impossible("its files are out of order");
}

class PieceReader {
 public:
  PieceReader(ByteView bytes, const Game* game) : in_(bytes), game_(game) {}

  template <class T>
  void take(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      value = in_.fixed<T>();
      if (sizeof value == sizeof(float) && !(math::abs(value) <= 1e12F)) impossible("a number is out of range");
    } else if constexpr (std::is_signed_v<T>) {
      value = static_cast<T>(archive::unzigzag(in_.varint()));
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(in_.up_to(static_cast<std::size_t>(last_of(value)), "a kind"));
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(in_.varint());
    } else if constexpr (std::ranges::range<T>) {
      value.resize(count(sizeof *value.begin()));
      for (auto& item : value) take(item);
    } else {
      std::apply([this](auto&... fields) { (this->take(fields), ...); }, packed_fields(value));
      check_sense(std::as_const(value));
    }
  }
  template <class T>
  void take(std::optional<T>& value) {
    if (in_.varint() != 0) take(value.emplace());
  }
  template <class Key, class T>
  void take(std::map<Key, T>& map) {
    Key key{};
    for (std::size_t left = count(sizeof(T)); left > 0; --left) {
      const Key before = key;
      take(key);
      if (!map.empty() && key <= before) impossible("a table is out of order");
      take(map.try_emplace(map.end(), key)->second);
    }
  }
  /// It is empty before, and appending to that is quicker than assigning.
  void take(std::string& text) { text += in_.text(); }
  /// A tileset or a sheet names its image again for each picture.
  void take(Name& name) {
    if (const std::string_view text = in_.text(); text != std::exchange(last_text_, text)) last_name_ = text;
    name = last_name_;
  }
  void take(ChunkTiles& tiles) { take_tiles(in_, tiles); }

  [[gnu::flatten]] void take(Value& value) {
    const std::uint64_t parts = in_.varint();
    value.kind = static_cast<Value::Kind>(parts % has_integer);
    take(value.key);
    if (parts & has_line) take(value.line);
    value.line = static_cast<int>(line_ += static_cast<unsigned>(value.line));
    if (parts & has_integer) take(value.integer);
    if (parts & has_real) take(value.real);
    if (parts & has_text) take(value.text);
    if ((parts & has_items) == 0) return;
    archive::keep_within(++depth_, archive::limits::depth, "levels of nesting");
    take(value.items);
    --depth_;
  }

  void take(Bundle& bundle) {
    const Result<Serialized> stored = Serialized::view(in_.bytes(in_.varint()));
    std::vector<Dropped> dropped;
    const Errors errors = stored ? stored->read(type_of<Bundle>(), &bundle, {}, &dropped, game_) : stored.errors();
    if (!errors.empty()) fail(errors.front().message);
    if (dropped.empty()) return;
    // A field that has gone does not matter.
    for (const BundledEntity& entity : bundle.entities) {
      if (std::ranges::none_of(entity.components, &Any::empty)) continue;
      std::string lacking;
      for (const Dropped& each : dropped) lacking += concat(' ', each.what.substr(each.what.rfind('.') + 1));
      fail(concat("it is for a program that has what this one lacks:", archive::printable(lacking)));
    }
  }

  void take(Image& image) {
    ImageSize size;
    take(size);
    image.size = size.pixels;
    const ByteView pixels = in_.bytes(sizeof(Color) * static_cast<std::size_t>(image.size.x * image.size.y));
    image.pixels.resize(pixels.size() / sizeof(Color));
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.data(), pixels.size());
  }

  void finish() const {
    if (in_.left() > 0) impossible("a piece has bytes after its end");
  }

 private:
  std::size_t count(std::size_t item_size) {
    const std::size_t found = in_.up_to(in_.left(), "a count");
    budget_.spend(found, item_size);
    return found;
  }

  archive::ByteReader in_;
  const Game* game_;
  archive::Budget budget_{default_most_bytes};
  std::size_t depth_ = 0;
  unsigned line_ = 0;
  std::string_view last_text_;
  Name last_name_;
};

}  // namespace

std::string entry_name(std::string_view prefix, Name name) {
  std::string entry{prefix};
  std::string_view rest = name.empty() ? name.view() : resolve({}, name.view()).view();
  for (; rest.starts_with("../"); rest.remove_prefix(3)) entry += "^/";
  return concat(entry, rest.starts_with('^') ? "^" : "", rest);
}

Name name_in_entry(std::string_view rest) {
  std::string name;
  for (; rest.starts_with("^/"); rest.remove_prefix(2)) name += "../";
  return concat(name, rest.substr(rest.starts_with('^') ? 1 : 0));
}

template <class T>
Bytes encode_piece(const T& piece) {
  PieceWriter writer{std::is_same_v<T, TomlFile>};
  writer.put(piece);
  return std::move(writer.bytes);
}

template <class T>
T decode_piece(ByteView bytes, const Game* game) {
  PieceReader reader{bytes, game};
  T piece;
  reader.take(piece);
  reader.finish();
  return piece;
}

#define ORRERY_PIECE(Type)                  \
  template Bytes encode_piece(const Type&); \
  template Type decode_piece(ByteView, const Game*);
ORRERY_PIECE(PackIndex)
ORRERY_PIECE(TomlFile)
ORRERY_PIECE(TileMap)
ORRERY_PIECE(Atlas)
ORRERY_PIECE(Tileset)
ORRERY_PIECE(SpriteSheet)
ORRERY_PIECE(Image)
ORRERY_PIECE(ImageSize)
ORRERY_PIECE(trees::Document)
#undef ORRERY_PIECE

}  // namespace orrery::content
