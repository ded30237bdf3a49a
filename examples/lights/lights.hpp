#pragma once

#include <array>
#include <orrery/orrery.hpp>

namespace lights {

using namespace orrery;

inline constexpr Box hollow{{0, 0}, {480, 270}};

/// What the action button goes through.
struct Look {
  const char* title;
  const char* chain;
  Shading::On on = Shading::On::screen;
};

inline constexpr std::array<Look, 12> looks{{
    {"None", ""},
    {"Bloom", "effects/bloom.toml"},
    {"Vignette", "effects/vignette.toml"},
    {"Colour grading", "effects/grade.toml"},
    {"Greyscale", "effects/greyscale.toml"},
    {"Invert", "effects/invert.toml"},
    {"Blur", "effects/blur.toml"},
    {"Radial blur", "effects/radial_blur.toml"},
    {"Pixelate", "effects/pixelate.toml"},
    {"Palette", "effects/palette.toml"},
    {"Your own GLSL", "effects/underwater.toml"},
    {"Blur on the ground's layer alone", "effects/blur.toml", Shading::On::layer},
}};

struct Walker {
  std::uint32_t look = 0;
  Timer dazed;               ///< Since it last bumped into an Exhibit.
  std::uint32_t jarred = 0;  ///< The fireflies in its jar.
  float jar_seconds = 0;     ///< Since the first went in.
};
ORRERY_DESCRIBE(Walker, look, dazed, jarred, jar_seconds);

/// It shows a sprite effect, and flashes when it is bumped.
struct Exhibit {};
ORRERY_DESCRIBE(Exhibit);

struct Firefly {
  Vec2 heading;
};
ORRERY_DESCRIBE(Firefly, heading);

void rules(Game& game);
View make_view();

}  // namespace lights
