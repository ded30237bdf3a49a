#pragma once

#include <array>
#include <map>
#include <memory>

#include "orrery/content/detail/aseprite/blend.hpp"
#include "orrery/content/detail/aseprite/timing.hpp"

namespace orrery::content::aseprite {

/// Content: an .ase or .aseprite file, taken apart. Its pixels are still packed, and every index in it is sound.
struct Document {
  static constexpr std::int32_t no_layer = -1;

  struct Layer {
    enum class Kind : std::uint8_t { image, group, tiles };

    std::string_view name;
    Kind kind = Kind::image;
    std::int32_t parent = no_layer;
    bool is_visible = true, is_background = false;
    Blend blend = Blend::normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
  };

  /// Pixels, or the cells of a tile map.
  struct Packed {
    Int2 size;
    std::string_view bytes;
    bool is_compressed = true;
  };

  /// Which bits of a tile map's cell say what.
  struct CellMasks {
    std::uint32_t id = 0, flip_x = 0, flip_y = 0, flip_diagonal = 0;
  };

  struct Cel {
    std::int32_t layer = 0, z_index = 0;
    Int2 position;
    int opacity = 255;
    Packed data;
    CellMasks masks;
    std::string_view note;
  };

  struct Frame {
    std::map<std::int32_t, Cel> cels;  ///< By layer.
    std::size_t palette = 0;
  };

  struct Tiles {
    std::string_view name;
    Int2 tile_size;
    std::int32_t count = 0;
    Packed strip;  ///< The tiles, one under another.
  };

  Name file;
  std::shared_ptr<const std::string> bytes;  ///< The views point into this.
  Int2 size;
  std::size_t pixel_bytes = 4;  ///< 4 for RGBA, 2 for grey and 1 for indexed.
  std::uint8_t transparent_index = 0;
  bool flattens_groups = false;  ///< Whether groups have a blend mode and an opacity of their own.
  std::vector<Layer> layers;     ///< From the bottom, each group before what is in it.
  std::vector<Frame> frames;
  std::vector<std::array<Color, 256>> palettes;
  std::map<std::uint32_t, Tiles> tilesets;
  Timing timing;
};

/// It throws a Refusal.
Document read_document(std::string bytes, Name file);

}  // namespace orrery::content::aseprite
