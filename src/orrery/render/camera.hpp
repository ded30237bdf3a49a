#pragma once

#include <cstdint>
#include <optional>

#include "orrery/core/geometry.hpp"

namespace orrery {

enum class Follow : std::uint8_t {
  /// In a level that wraps, it shows the Wrap's area. On a map, it follows the players. Elsewhere it stands at
  /// `center`, and goes after the players only when one leaves the screen.
  automatic,
  none,          ///< It stands at `center`.
  players,       ///< It frames all local players, and zooms out when they part.
  first_player,  ///< It follows the first local player.
};

/// What part of the level is shown. A player is where the first entity with their Player and a Transform is.
struct Camera {
  /// How much of the level the screen shows, in its pixels, and the size of the overlays' coordinates. It is scaled to
  /// fit the window, with bars at the sides if their shapes differ.
  Vec2 size{640, 360};
  Follow follow = Follow::automatic;
  /// It shows nothing outside these, and centres them if they are smaller than the screen. If they are empty, a
  /// camera that follows keeps to the level's maps.
  Box bounds{};
  /// Scales only by whole numbers, and keeps the camera and sprites on the level's pixels.
  bool pixel_perfect = false;
  /// Where it looks when it has no one to follow. By default, (0, 0) is the screen's top-left corner.
  std::optional<Vec2> center{};
  float zoom = 1;  ///< 2 shows things twice as large.
  /// The time in which it covers about two thirds of the way to its target. 0 keeps it locked on.
  float smoothing_seconds = 0.1F;
  /// When framing several players: the room to keep around each, and how far it may zoom out for them.
  float margin = 48;
  float least_zoom = 0.4F;
};

}  // namespace orrery
