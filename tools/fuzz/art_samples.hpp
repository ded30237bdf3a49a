#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"

// Writes Aseprite and LDtk files, for tests and as seeds.
namespace orrery::fuzz {

/// Little-endian numbers of so many bytes each.
std::string numbers(int bytes, std::initializer_list<std::int64_t> values);
std::string rgba(std::initializer_list<Color> pixels);

/// An .aseprite file. Chunks go into the last frame.
struct Ase {
  struct Layer {
    std::string name;
    int flags = 1, kind = 0, depth = 0, blend = 0, opacity = 255;
  };
  struct Cel {
    int layer = 0;
    Int2 at;
    int opacity = 255, z_index = 0;
  };
  struct Frame {
    int milliseconds = 100;
    std::vector<std::string> chunks;
  };

  Ase& frame(int milliseconds = 100);
  Ase& chunk(int type, const std::string& data);
  Ase& layer(const Layer& layer);
  Ase& cel(const Cel& cel, Int2 cel_size, const std::string& pixels, bool compresses = true);
  Ase& link(const Cel& cel, int to_frame);
  /// The top three bits of a cell flip it: x, y, and diagonally.
  Ase& cells(const Cel& cel, Int2 cel_size, std::initializer_list<std::int64_t> ids);
  Ase& tileset(Int2 tile_size, int count, const std::string& pixels);
  Ase& palette(std::initializer_list<Color> colors);
  Ase& note(const std::string& text);
  Ase& tag(const std::string& name, int from, int to, int direction = 0, int repeats = 0);
  /// Each key is a frame, x, y, width and height, then the pivot if it has one.
  Ase& slice(const std::string& name, bool has_pivot, std::initializer_list<std::int64_t> keys);
  std::string bytes() const;

  Int2 size{2, 1};
  int depth = 32, flags = 1, transparent_index = 0;
  std::vector<Frame> frames{{}};
};

/// Files that use every kind of chunk and colour mode between them.
std::vector<std::string> sample_sprites();

/// An .ldtk file, from parts that are JSON. It defines the tileset "Rocks" (uid 1: tiles.png, 4 by 2 tiles of 16), the
/// entity "Thing" (2), and the layers "Things" (10), "Collisions" (11), "Ground" (12) and "Detail" (13, auto).
struct Ldtk {
  std::string levels;
  std::string root = R"("worldLayout":"Free")";
  /// More definitions, each with a comma before it.
  std::string layers{}, tilesets{}, entities{};

  std::string text() const;
};

/// A level of 32 by 32. In each of these, `more` comes first and so overrules the rest; it ends with a comma.
std::string ldtk_level(const std::string& name, const std::string& layers, const std::string& more = {});
std::string ldtk_layer(int uid, const std::string& more);
std::string ldtk_entity(const std::string& iid, const std::string& fields = {}, const std::string& more = {});
std::string ldtk_field(const std::string& name, const std::string& type, const std::string& value);

/// A project with one of most things.
std::string sample_project();

}  // namespace orrery::fuzz
