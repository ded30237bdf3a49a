#pragma once

#include "orrery/app/detail/screens/notices.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/render/renderer.hpp"

namespace orrery::app {

/// A window's ContentLoader, and what the player sees of it: a bar while a level loads, and notices of edits and
/// faults.
class LiveContent {
 public:
  explicit LiveContent(const Game& game);

  /// Call it once a frame, between ticks. It returns a world to play on from, if an edit has changed the simulation.
  std::optional<World> update(const World& world, float seconds, bool is_solo, Notices& notices);
  /// Draws the frame; or, while the level that it has come to is loading, a bar in place of it.
  void draw(Renderer& renderer, const Frame& frame);
  /// Whether the last frame showed that bar.
  bool is_loading_level() const { return is_loading_level_; }

  ContentLoader loader;

 private:
  std::uint64_t scene_ = 0;
  bool is_loading_level_ = false;
};

}  // namespace orrery::app
