#pragma once

#include <array>
#include <vector>

#include "orrery/render/detail/gl.hpp"

namespace orrery::detail {

/// A list of vec4s for shaders to fetch, since OpenGL ES 3.0 has no buffer textures.
class DataTexture {
 public:
  using Texel = std::array<float, 4>;
  /// The shaders know this number.
  static constexpr int width = 2048;

  /// Sends `texels`, which it pads to whole rows, and returns the texture.
  GLuint send() {
    const auto rows = static_cast<int>(texels.size() / width + 1);
    texels.resize(std::size_t{width} * rows);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // New storage, so that it need not wait for the last frame's calls.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, rows, 0, GL_RGBA, GL_FLOAT, texels.data());
    return texture_;
  }

  std::vector<Texel> texels;

 private:
  GlObject texture_ = GlObject::texture();
};

}  // namespace orrery::detail
