#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "orrery/core/delegate.hpp"
#include "orrery/platform/window.hpp"
#include "orrery/render/view.hpp"
#include "orrery/scene/image.hpp"
#include "orrery/world/cue.hpp"

namespace orrery {

/// A camera of a tool's own, in place of the game's. It fills the frame, and leaves out all overlays.
struct Lookout {
  Level level = main_level;
  Vec2 center;
  float zoom = 1;            ///< The frame's pixels to one of the level's.
  bool is_lit = true;        ///< Otherwise the level's darkness and lights are left out.
  bool has_drawings = true;  ///< Those of the View, which may count on a game being under way.
  std::optional<Color> background{};
  Delegate<void(Canvas&)> drawing{};  ///< Drawn last, in the level's coordinates.
};

struct Frame {
  const World& world;
  const World* previous = nullptr;    ///< The world one tick earlier. Without it nothing is interpolated.
  float blend = 1;                    ///< From 0 at `previous` to 1 at `world`.
  float seconds = 0;                  ///< Real time since the last frame.
  std::span<const Player> players{};  ///< The local ones. With none, as for a replay, all who are present count.
  std::span<const Cue> cues{};        ///< Those to play now.
  Int2 size{};                        ///< In pixels; by default the window's.
  Delegate<void(Canvas&)> overlay{};  ///< Drawn last, in the coordinates of the View's overlays.
  bool jumps = false;                 ///< It does not follow on from the last frame, so the camera starts afresh.
  /// Gets a picture of the level, without the overlays, at most `thumbnail_side` pixels a side.
  Image* thumbnail = nullptr;
  bool is_backdrop = false;  ///< It is only scenery, as behind a title, so the View's overlays are left out.
  const Lookout* lookout = nullptr;
  /// With this, the caller shows `Renderer::texture` at that pixel of the window, and nothing is drawn there.
  std::optional<Vec2> inset{};

  static constexpr int thumbnail_side = 256;
};

/// A number that changes when a level comes to show other maps.
std::uint64_t scene_of(const World& world, Level level);

/// What the latest frame took.
struct FrameStats {
  std::size_t quads = 0;  ///< Sprites, tiles and glyphs that were not culled.
  std::size_t draw_calls = 0;
  std::size_t chunks_built = 0;   ///< Parts of tile layers that were not in the cache.
  std::size_t lights = 0;         ///< Those that were not culled.
  std::size_t targets_drawn = 0;  ///< Targets and shaded sprites that were not kept from an earlier frame.
};

/// Draws worlds of one game as a View says. The window must outlive it, and stay where it is.
class Renderer {
 public:
  explicit Renderer(Window& window, View view = {});
  Renderer(Renderer&&) noexcept;
  ~Renderer();

  /// Follow it with `Window::present`. An image that does not load, or is too large for the GPU, is drawn as a
  /// placeholder, and `Content::take_reports` says why.
  void draw(const Frame& frame);

  /// Give these to `OnlineMatch::on_correction`: a world just before and just after a rollback, at the same tick. What
  /// the rollback moved is then drawn gliding to its true place over about a tenth of a second.
  void before_correction(const World& world);
  void after_correction(const World& world);

  /// The point of the level at a pixel of the latest frame, leaving out the camera's shake.
  Vec2 to_world(Vec2 pixel) const;
  /// The same in the overlays' coordinates.
  Vec2 to_overlay(Vec2 pixel) const;
  /// The latest frame.
  Image screenshot() const;
  /// The same as an OpenGL texture, with its bottom row first; 0 before the first.
  std::uint32_t texture() const;
  /// What the latest frame's cues asked of the local players' pads.
  std::span<const Rumble> rumbles() const;
  /// For `Audio`: the sounds that the latest frame's cues and particle effects began, and the part of the level shown.
  std::span<const Sound> sounds() const;
  Box shown_area() const;
  FrameStats stats() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery
