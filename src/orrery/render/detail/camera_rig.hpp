#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orrery/render/camera.hpp"
#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/quad.hpp"

namespace orrery::detail {

/// For overlays: the camera's size, fitted into the middle of the target.
Lens screen_lens_of(const Camera& camera, Int2 target_size);

/// Moves a Camera from frame to frame.
class CameraRig {
 public:
  /// The level's lens for a frame that comes `seconds` after the last.
  Lens advance(const Camera& camera, const Lens& screen, const Moment& moment, std::span<const Player> players,
               float seconds);

 private:
  struct Shot {
    Vec2 center;
    float zoom = 1;
    Box bounds{};
  };

  /// The box around the players who are in the level.
  std::optional<Box> find_players(const Moment& moment, std::span<const Player> players);
  Shot choose_shot(const Camera& camera, const Moment& moment, std::optional<Box> players);
  Vec2 on_whole_pixels(Vec2 corner, Vec2 goal, Vec2 motion);

  Level level_;
  std::optional<Shot> shot_;     ///< Where it is. Empty before the first frame in a level.
  std::optional<Vec2> resting_;  ///< Where an automatic camera has gone after the players.
  std::optional<Vec2> whole_corner_;
  /// By player. It keeps to one entity, though others with the same Player may come to stand before it.
  std::vector<Entity> subjects_;
};

}  // namespace orrery::detail
