#pragma once

#include <array>
#include <optional>
#include <vector>

#include "orrery/render/detail/pictures.hpp"
#include "orrery/render/detail/shadow_lists.hpp"
#include "orrery/render/detail/shapes.hpp"
#include "orrery/render/detail/sky.hpp"

namespace orrery::detail {

/// Draws a level's ambient light, fog and lights into a picture, and multiplies that onto the frame.
class LightMap {
 public:
  LightMap(Pictures& pictures, Painter& painter, Shapes& shapes);

  /// Call it before the level is drawn into `frame`. `detail` is the most pixels that the map has to one of the
  /// level's.
  void begin(const Moment& moment, const Lens& lens, float detail, Target& frame, bool is_on);
  /// It does nothing in a level that is fully lit. Lights of one `seed` flicker alike.
  void add(const Light& light, const Transform& at, std::uint64_t seed);
  /// Adds the level's own lights, and lights the frame.
  void finish(const Moment& moment, Target& frame);

 private:
  /// The shaders know this layout.
  struct Instance {
    Vec2 center;
    float reach, source_radius;
    std::array<float, 3> color;
    float falloff;
    Vec2 direction;
    float cone_start = -2, cone_fade = 1;
    std::array<std::uint16_t, 4> region{};
    float page = 0, texels_a_pixel = 0, header = 0;
  };

  /// Lights that one call draws.
  struct Batch {
    bool is_shadowed;
    std::optional<std::uint16_t> texture;  ///< Of their shapes.
    std::vector<Instance> lights{};
  };

  std::vector<Instance>& batch(bool is_shadowed, std::optional<std::uint16_t> texture);
  /// Returns the texture of ShadowLists, or 0.
  GLuint find_shadows(const Moment& moment);
  void draw_sky();
  void draw_lights(GLuint edges);
  void multiply_onto(Target& frame);
  /// Compiles it into `slot` when it is first needed.
  static GLuint use(std::optional<GlObject>& slot, const char* vertex, const char* fragment,
                    const std::string& defines);

  Pictures& pictures_;
  Painter& painter_;
  Shapes& shapes_;
  Target map_;
  VertexStream stream_;
  std::array<std::optional<GlObject>, 4> light_programs_;
  std::optional<GlObject> sky_program_, multiply_program_, additions_program_;
  Casters casters_{pictures_};
  ShadowLists lists_;

  // Of the frame being drawn.
  std::optional<Sky> sky_;
  Box visible_;
  Lens lens_;  ///< The map's own.
  double seconds_ = 0;
  std::vector<Batch> batches_;
};

}  // namespace orrery::detail
