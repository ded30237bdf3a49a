#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/render/camera.hpp"
#include "orrery/render/canvas.hpp"
#include "orrery/render/effects.hpp"

namespace orrery {

class World;
struct PlayerInput;

namespace detail {

struct LayerDrawing {
  std::int16_t layer;
  std::function<void(Canvas&, const World&)> draw;
};

}  // namespace detail

/// How a game looks. `View{}` already draws the maps, sprites and labels of the first local player's level.
///
///     View view;
///     view.camera = {.size = {320, 180}, .pixel_perfect = true};
///     view.overlay([](Canvas& canvas, const World& world) { canvas.text("Hello", {8, 8}); });
///     view.on_cue<Boom>([](Effects& effects, const Boom& boom) { effects.shake(boom.size); });
///
/// Within a layer the order is: maps, tile sprites, sprites, labels, then the functions given to `draw`.
class View {
 public:
  using Drawing = std::function<void(Canvas&, const World&)>;

  Camera camera;
  /// By default, that of the level's map, or else a dark blue.
  std::optional<Color> background;
  /// Whether images are blurred when enlarged. Otherwise their pixels stay square, with antialiased edges.
  bool smooth = false;
  /// A TrueType or OpenType file for all text that names no other, and those to try for the characters that it lacks.
  /// The built-in font comes last.
  Name font;
  std::vector<Name> fallback_fonts;
  /// The light map's pixels to one of the level's, up to the window's own. More gives sharper shadows, at a cost.
  float light_detail = 1;

  /// In that layer, sprites and tile sprites whose bottom edge is lower are drawn over those higher up.
  void sort_by_y(std::int16_t layer) { sorted_layers_.push_back(layer); }
  /// Draws in the level's coordinates, over that layer's sprites.
  void draw(std::int16_t layer, Drawing drawing) { drawings_.push_back({layer, std::move(drawing)}); }
  /// Draws over everything, from (0, 0) to `camera.size`.
  void overlay(Drawing drawing) { overlays_.push_back(std::move(drawing)); }
  /// Runs passes on the screen or a layer in every frame, after any that the world asks for.
  void shade(Shading shading) { shadings_.push_back(std::move(shading)); }
  /// Changes a copy of `camera` before each frame, say to zoom in on the winner.
  void aim(std::function<void(Camera&, const World&)> function) { aims_.push_back(std::move(function)); }

  /// `function(Effects&, const T&)`, before the frame is drawn.
  template <class T, class Function>
  void on_cue(const Function& function) {
    cue_handlers_.push_back([function = std::decay_t<Function>{function}](Effects& effects, const Any& cue) mutable {
      if (const T* value = cue.as<T>()) function(effects, *value);
    });
  }

  /// How a person sends commands: it sees each local player's input before a tick, and may add to it or change it.
  /// It is not called for bots.
  using InputHook = std::function<void(const World&, Player, PlayerInput&)>;
  void on_input(InputHook hook) { input_hooks_.push_back(std::move(hook)); }
  const std::vector<InputHook>& input_hooks() const { return input_hooks_; }

 private:
  friend class Renderer;

  std::vector<std::int16_t> sorted_layers_;
  std::vector<detail::LayerDrawing> drawings_;
  std::vector<Drawing> overlays_;
  std::vector<Shading> shadings_;
  std::vector<InputHook> input_hooks_;
  std::vector<std::function<void(Camera&, const World&)>> aims_;
  std::vector<std::function<void(Effects&, const Any&)>> cue_handlers_;
};

}  // namespace orrery
