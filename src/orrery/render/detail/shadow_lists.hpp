#pragma once

#include <vector>

#include "orrery/render/detail/casters.hpp"
#include "orrery/render/detail/data_texture.hpp"

namespace orrery::detail {

/// Cuts each shadowed light into wedges, and lists for each wedge the edges whose shadows reach into it, nearest first.
/// All lists go in one texture, so that one draw call serves every light.
class ShadowLists {
 public:
  /// The shaders know this number.
  static constexpr int wedges = 32;

  /// A light, as it must be drawn.
  struct Source {
    Vec2 center;         ///< Moved out of any solid tile.
    float radius;        ///< Shrunk until it crosses no edge, through which it would leak.
    std::size_t header;  ///< The first of a texel for each wedge, which holds where its list starts and ends.
  };

  void clear() { texture_.texels.clear(); }
  Source add(Casters& casters, Vec2 center, float reach, float source_radius);
  GLuint send() { return texture_.send(); }

 private:
  struct Shadow {
    float distance;
    int first, last;  ///< Wedges, which wrap round.
    Edge edge;
  };

  std::size_t write_lists();

  DataTexture texture_;
  std::vector<Shadow> shadows_;
};

}  // namespace orrery::detail
