#pragma once

#include <array>
#include <vector>

#include "orrery/render/detail/particle_system.hpp"
#include "orrery/render/detail/stage.hpp"

namespace orrery::detail {

/// Draws a ParticleSystem as it stands at a Stage's moment.
class ParticlePainter {
 public:
  /// Adds a drawing for each layer that has something to show. They last while the arguments do.
  void add_drawings(const ParticleSystem& system, Stage& stage, std::vector<LayerDrawing>& drawings);

 private:
  /// A kind's curves, sampled over a life.
  struct Look {
    static constexpr std::size_t steps = 128;

    const Particles* rules = nullptr;
    std::array<float, steps + 1> sizes{};
    std::array<Color, steps + 1> colors{};
  };

  void draw_layer(Canvas& canvas, std::int16_t layer);
  void draw_particles(const ParticleSource& source, std::size_t kind);
  void draw_trail(const ParticleSource& source);
  const Look& look_of(const Particles& rules);

  const ParticleSystem* system_ = nullptr;
  Stage* stage_ = nullptr;
  double now_ = 0;
  std::vector<std::int16_t> layers_;
  std::vector<Look> looks_;  ///< Of this frame.
  std::vector<Region> frames_;
  std::vector<Quad> quads_;
  std::vector<ShapeVertex> vertices_;
};

}  // namespace orrery::detail
