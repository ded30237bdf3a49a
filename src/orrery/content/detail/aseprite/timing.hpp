#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "orrery/scene/sprite.hpp"

namespace orrery::content::aseprite {

/// What an Aseprite file and its JSON export both say about frames, apart from their pixels.
struct Timing {
  struct Tag {
    std::string name;
    std::int32_t from = 0, to = 0;
    bool is_reversed = false, is_ping_pong = false;
    std::int32_t repeats = 0;  ///< 0 for ever. Each way of a ping-pong counts as one.
  };
  /// A slice's place from one frame until its next key.
  struct Key {
    Box area;
    std::optional<Vec2> pivot;  ///< From the area's corner.
  };
  struct Slice {
    std::string name;
    std::map<std::int64_t, Key> keys;  ///< By frame.
  };
  /// A cel's user data.
  struct Note {
    std::size_t frame = 0;
    std::string text;
  };

  std::vector<std::int32_t> milliseconds;  ///< Of each frame.
  std::vector<Tag> tags;
  std::vector<Slice> slices;
  std::vector<Note> notes;
};

/// Gives a sheet, which has its frames, clips for the tags and marks for the slices and notes. It throws a Refusal.
void add_timing(SpriteSheet& sheet, const Timing& timing, Name file);

}  // namespace orrery::content::aseprite
