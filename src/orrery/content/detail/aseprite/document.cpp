#include "orrery/content/detail/aseprite/document.hpp"

#include <algorithm>

#include "orrery/content/detail/report.hpp"

namespace orrery::content::aseprite {
namespace {

using Layer = Document::Layer;

/// Reads little-endian numbers from a part of the file, and knows where it is for messages.
class Cursor {
 public:
  Cursor(std::string_view bytes, Name file) : left_(bytes), start_(bytes.data()), file_(file) {}

  std::string_view take(std::size_t count) {
    if (count > left_.size()) damaged("it ends too early");
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }
  std::string_view rest() { return take(left_.size()); }
  /// The rest of a frame or chunk that starts with its own size.
  Cursor sized_part() {
    const std::uint32_t size = dword();
    if (size < 6) damaged("a part of it has no size");
    Cursor part = *this;
    part.left_ = take(size - 4);
    return part;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
  std::uint16_t word() {
    const int low = byte();
    return static_cast<std::uint16_t>(low | byte() << 8);
  }
  std::uint32_t dword() {
    const std::uint32_t low = word();
    return low | std::uint32_t{word()} << 16;
  }
  std::int16_t signed_word() { return static_cast<std::int16_t>(word()); }
  Int2 size() { return {word(), word()}; }
  Vec2 point() { return to_vec2({static_cast<std::int32_t>(dword()), static_cast<std::int32_t>(dword())}); }
  std::string_view text() { return take(word()); }

  [[noreturn]] void refuse(std::string message) const {
    const std::string place = concat(frame > 0 ? concat("frame ", frame, ", ") : "", "byte ", left_.data() - start_);
    throw Refusal{{{std::string{file_.view()}, 0, place, std::move(message)}}};
  }
  [[noreturn]] void damaged(std::string_view why) const {
    refuse(concat("the file is damaged or cut short (", why, "); save it again from Aseprite"));
  }

  std::size_t frame = 0;  ///< From 1, as Aseprite counts.

 private:
  std::string_view left_;
  const char* start_;
  Name file_;
};

std::int64_t area_of(Int2 size) { return std::int64_t{size.x} * size.y; }

class DocumentReader {
 public:
  explicit DocumentReader(Document& document)
      : document_(document),
        parts_(document.file, limits::sprite_parts,
               concat("it has more than ", limits::sprite_parts, " cels, tags and slice keys; split it")),
        painted_(document.file, limits::painted_pixels,
                 concat("its cels hold more than ", limits::painted_pixels, " pixels in all; split it")),
        tile_pixels_(document.file, limits::image_pixels,
                     concat("its tilesets hold more than ", limits::image_pixels, " pixels in all; split it")) {}

  void read() {
    Cursor in{*document_.bytes, document_.file};
    const std::size_t frames = read_header(in);
    document_.palettes.emplace_back().fill({0, 0, 0, 0});
    for (in.frame = 1; in.frame <= frames; ++in.frame) read_frame(in.sized_part());
    // The file names no version, but only those before 1.3.5 wrote both kinds of palette.
    if (!has_old_palette_ || !has_new_palette_) return;
    for (Layer& layer : document_.layers) {
      if (layer.blend == Blend::hue) layer.blend = Blend::old_hue;
      if (layer.blend == Blend::saturation) layer.blend = Blend::old_saturation;
    }
  }

 private:
  /// Returns the number of frames.
  std::size_t read_header(Cursor& in) {
    if (document_.bytes->size() < 6 || document_.bytes->substr(4, 2) != "\xE0\xA5") {
      refuse(document_.file, 0, "this is no Aseprite file; save it again from Aseprite");
    }
    in.take(6);
    const std::size_t frames = in.word();
    const Int2 size = document_.size = in.size();
    if (frames == 0 || area_of(size) == 0) in.damaged("it has no frames, or they have no size");
    if (math::max(size.x, size.y) > limits::image_side || area_of(size) > limits::image_pixels) {
      in.refuse(concat("the sprite is ", size.x, " by ", size.y, ", and the most is ", limits::image_side,
                       " a side and ", limits::image_pixels, " pixels in all; make it smaller"));
    }
    const int depth = in.word();
    if (depth != 32 && depth != 16 && depth != 8) in.damaged(concat("it claims ", depth, " bits a pixel"));
    document_.pixel_bytes = static_cast<std::size_t>(depth / 8);
    const std::uint32_t flags = in.dword();
    has_layer_opacity_ = (flags & 1) != 0;
    document_.flattens_groups = (flags & 2) != 0;
    usual_milliseconds_ = math::max<std::int32_t>(in.word(), 1);
    in.take(8);
    document_.transparent_index = in.byte();
    in.take(99);
    return frames;
  }

  void read_frame(Cursor in) {
    if (in.word() != 0xF1FA) in.damaged("no frame starts here");
    const std::uint32_t old_count = in.word();
    const std::int32_t milliseconds = in.word();
    in.take(2);
    const std::uint32_t new_count = in.dword();
    document_.timing.milliseconds.push_back(milliseconds > 0 ? milliseconds : usual_milliseconds_);
    document_.frames.push_back({.palette = document_.palettes.size() - 1});
    last_cel_ = nullptr;
    for (std::uint32_t left = new_count > 0 ? new_count : old_count; left > 0; --left) read_chunk(in.sized_part());
    for (const auto& [layer, cel] : document_.frames.back().cels) {
      if (cel.note.empty()) continue;
      parts_.spend(std::ssize(cel.note) / 16);  // Linked cels repeat it.
      document_.timing.notes.push_back({in.frame - 1, std::string{cel.note}});
    }
  }

  void read_chunk(Cursor in) {
    Document::Cel* const cel = std::exchange(last_cel_, nullptr);
    switch (in.word()) {
      case 0x0004: return read_old_palette(in, 255);
      case 0x0011: return read_old_palette(in, 63);
      case 0x2004: return read_layer(in);
      case 0x2005: return read_cel(in);
      case 0x2006: last_cel_ = cel; return;  // More about the cel, which its user data may follow.
      case 0x2018: return read_tags(in);
      case 0x2019: return read_palette(in);
      case 0x2020:
        if (cel && (in.dword() & 1) != 0) cel->note = in.text();
        return;
      case 0x2022: return read_slice(in);
      case 0x2023: return read_tileset(in);
      default: return;
    }
  }

  /// This frame's palette, which starts as the last frame's.
  std::array<Color, 256>& own_palette() {
    std::vector<Document::Frame>& frames = document_.frames;
    if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
      document_.palettes.push_back(document_.palettes.back());
      ++frames.back().palette;
    }
    return document_.palettes.back();
  }

  void read_old_palette(Cursor& in, int brightest) {
    has_old_palette_ = true;
    if (has_new_palette_) return;
    const auto channel = [&] { return static_cast<std::uint8_t>((in.byte() * 255 + brightest / 2) / brightest); };
    std::size_t index = 0;
    for (int packets = in.word(); packets > 0; --packets) {
      index += in.byte();
      const int count = in.byte();
      for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
        const Color color{channel(), channel(), channel()};
        if (index < 256) own_palette()[index] = color;
      }
    }
  }

  void read_palette(Cursor& in) {
    has_new_palette_ = true;
    in.take(4);
    const std::uint32_t first = in.dword(), last = in.dword();
    in.take(8);
    for (std::uint32_t index = first; index <= last && index < 256; ++index) {
      const bool has_name = (in.word() & 1) != 0;
      own_palette()[index] = {in.byte(), in.byte(), in.byte(), in.byte()};
      if (has_name) in.text();
    }
  }

  void read_layer(Cursor& in) {
    const int flags = in.word(), kind = in.word();
    const std::size_t depth = in.word();
    in.take(4);
    const int blend = in.word(), opacity = in.byte();
    in.take(3);
    Layer layer{.name = in.text(), .kind = static_cast<Layer::Kind>(kind)};
    if (kind > 2 || blend > static_cast<int>(Blend::divide)) {
      in.refuse(concat("layer ", in_quotes(layer.name), " is of an unknown kind or blend mode; flatten it"));
    }
    if (depth > open_groups_.size()) in.damaged("a layer lies in a group that is not there");
    const auto canvases = static_cast<std::int64_t>(document_.flattens_groups ? depth : 0);
    if (std::ssize(document_.layers) == limits::map_layers || depth > limits::nesting ||
        canvases * area_of(document_.size) > limits::image_pixels) {
      in.refuse("it has too many layers, or its groups lie too deep; merge some");
    }
    open_groups_.resize(depth);
    if (depth > 0) layer.parent = open_groups_.back();
    constexpr int visible = 1, background = 8, reference = 64;
    layer.is_visible = (flags & (visible | reference)) == visible;
    layer.is_background = (flags & background) != 0;
    layer.blend = static_cast<Blend>(blend);
    if (document_.pixel_bytes == 2 && layer.blend >= Blend::hue && layer.blend <= Blend::luminosity) {
      layer.blend = Blend::normal;
    }
    if (has_layer_opacity_ && !layer.is_background) layer.opacity = opacity;
    if (layer.kind == Layer::Kind::tiles) layer.tileset = in.dword();
    if (layer.kind == Layer::Kind::group) open_groups_.push_back(static_cast<std::int32_t>(document_.layers.size()));
    document_.layers.push_back(layer);
    last_painted_.push_back(0);
  }

  /// Refuses a size that so few bytes cannot hold, before any memory is taken for it.
  static Document::Packed packed(Cursor& in, Int2 size, std::size_t unit_bytes, bool is_compressed) {
    constexpr std::int64_t best_deflation = 1032;
    if (area_of(size) > limits::image_pixels) {
      in.refuse(concat("a cel is ", size.x, " by ", size.y, ", and the most is ", limits::image_pixels, " in all"));
    }
    const std::string_view bytes = in.rest();
    if (area_of(size) * static_cast<std::int64_t>(unit_bytes) >
        std::ssize(bytes) * (is_compressed ? best_deflation : 1)) {
      in.damaged("pixels are missing");
    }
    return {size, bytes, is_compressed};
  }

  void read_cel(Cursor& in) {
    Document::Cel cel{.layer = in.word(), .position = {in.signed_word(), in.signed_word()}, .opacity = in.byte()};
    const int type = in.word();
    cel.z_index = in.signed_word();
    in.take(5);
    if (cel.layer >= std::ssize(document_.layers)) in.damaged("a cel lies in a layer that is not there");
    const Layer& layer = document_.layers[cel.layer];
    constexpr int raw = 0, linked = 1, compressed = 2, tiles = 3;
    if (type == linked) {
      const std::size_t frame = in.word();
      if (frame + 1 >= in.frame || !document_.frames[frame].cels.contains(cel.layer)) {
        in.damaged("a cel is linked to one that is not there");
      }
      const Document::Cel& first = document_.frames[frame].cels.at(cel.layer);
      cel.data = first.data;
      cel.masks = first.masks;
      cel.note = first.note;
    } else if (type == tiles && layer.kind == Layer::Kind::tiles) {
      const Int2 size = in.size();
      if (in.word() != 32) in.damaged("a tile map's cells are not of 32 bits");
      cel.masks = {in.dword(), in.dword(), in.dword(), in.dword()};
      in.take(10);
      cel.data = packed(in, size, 4, true);
    } else if ((type == raw || type == compressed) && layer.kind == Layer::Kind::image) {
      cel.data = packed(in, in.size(), document_.pixel_bytes, type == compressed);
    } else {
      in.damaged("a cel does not suit its layer");
    }
    count_painting(in, cel, layer);
    last_cel_ = &(document_.frames.back().cels[cel.layer] = cel);
  }

  void count_painting(const Cursor& in, const Document::Cel& cel, const Layer& layer) {
    parts_.spend(1);
    painted_.spend(area_of(cel.data.size) + std::ssize(cel.data.bytes) / 4);
    if (layer.kind == Layer::Kind::tiles) {
      if (!document_.tilesets.contains(layer.tileset)) in.damaged("a tile map has no tileset");
      // Its tileset is unpacked again for each page of frames, which holds about this many pixels.
      constexpr std::int64_t page = 1 << 20;
      const std::int64_t canvas = area_of(document_.size),
                         tiles = area_of(document_.tilesets.at(layer.tileset).strip.size);
      painted_.spend(canvas + tiles * math::min(canvas, page) / page);
    }
    for (std::int32_t group = layer.parent; document_.flattens_groups && group != Document::no_layer;
         group = document_.layers[group].parent) {
      if (std::exchange(last_painted_[group], in.frame) != in.frame) painted_.spend(area_of(document_.size));
    }
  }

  void read_tags(Cursor& in) {
    int count = in.word();
    parts_.spend(count);
    for (in.take(8); count > 0; --count) {
      Timing::Tag tag{.from = in.word(), .to = in.word()};
      const int direction = in.byte();
      tag.is_reversed = direction == 1 || direction == 3;
      tag.is_ping_pong = direction == 2 || direction == 3;
      tag.repeats = in.word();
      in.take(10);
      tag.name = in.text();
      document_.timing.tags.push_back(std::move(tag));
    }
  }

  void read_slice(Cursor& in) {
    std::uint32_t count = in.dword();
    const std::uint32_t flags = in.dword();
    in.take(4);
    Timing::Slice slice{std::string{in.text()}};
    for (parts_.spend(1); count > 0; --count) {
      parts_.spend(1);
      Timing::Key& key = slice.keys[in.dword()];
      const Vec2 corner = in.point();
      key.area = Box::at(corner, in.point());
      if ((flags & 1) != 0) in.take(16);  // The middle of a nine-patch.
      if ((flags & 2) != 0) key.pivot = in.point();
    }
    document_.timing.slices.push_back(std::move(slice));
  }

  void read_tileset(Cursor& in) {
    const std::uint32_t id = in.dword(), flags = in.dword(), count = in.dword();
    const Int2 size = in.size();
    in.take(16);
    const std::string_view name = in.text();
    if ((flags & 2) == 0)
      in.refuse(concat("the tileset ", in_quotes(name), " is in another file; keep it in this one"));
    if (area_of(size) == 0 || count > limits::tileset_tiles) in.damaged("a tileset's size makes no sense");
    parts_.spend(1);
    tile_pixels_.spend(area_of(size) * count);
    in.take((flags & 1) != 0 ? 12 : 4);
    const auto tiles = static_cast<std::int32_t>(count);
    if (!document_.tilesets
             .try_emplace(id, name, size, tiles, packed(in, {size.x, size.y * tiles}, document_.pixel_bytes, true))
             .second) {
      in.damaged("two tilesets have one number");
    }
  }

  Document& document_;
  Budget parts_, painted_, tile_pixels_;
  bool has_layer_opacity_ = false, has_old_palette_ = false, has_new_palette_ = false;
  std::int32_t usual_milliseconds_ = 0;
  std::vector<std::int32_t> open_groups_;
  /// For each layer that is a group, the last frame with a cel in it.
  std::vector<std::size_t> last_painted_;
  Document::Cel* last_cel_ = nullptr;
};

}  // namespace

Document read_document(std::string bytes, Name file) {
  Document document{file, std::make_shared<const std::string>(std::move(bytes))};
  DocumentReader{document}.read();
  return document;
}

}  // namespace orrery::content::aseprite
