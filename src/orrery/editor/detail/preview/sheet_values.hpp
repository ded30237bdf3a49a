#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/value.hpp"
#include "orrery/scene/sprite.hpp"

// The points and clips of a TOML sprite sheet, as they are written.

namespace orrery::editor::preview {

/// A point or a pivot, on one frame.
struct Place {
  Vec2 position;
  float degrees = 0;

  bool operator==(const Place&) const = default;
};

// A mark is one place for every frame, or a table of them by frames and ranges of frames.
std::optional<Place> place_on(const Value& mark, std::size_t frame);
/// Sets a frame's place, or takes it away. A range that holds the frame is split, and equal neighbours are joined.
Value with_place(const Value& mark, std::size_t frame, std::size_t frame_count, std::optional<Place> place);
/// Moves and turns every place.
Value shifted(Value mark, Place by);
Value for_every_frame(Place place);

/// Such as "0-3, 5".
std::string frames_text(const Value& frames);
/// A clip's `frames`; nothing unless the text is such as that, with each frame below `count`.
std::optional<Value> parse_frames(std::string_view text, std::size_t count);
std::size_t count_of_frames(const Value& frames);
/// The table that would give this clip.
Value written_out(const SpriteSheet::Clip& clip);

double number_in(const Value& value);

}  // namespace orrery::editor::preview
