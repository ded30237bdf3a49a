#pragma once

#include <epoxy/gl.h>

#include <utility>

#include "orrery/scene/image.hpp"

namespace orrery::detail {

/// Owns one OpenGL object.
class GlObject {
 public:
  static GlObject buffer() { return {glGenBuffers, glDeleteBuffers}; }
  static GlObject vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }
  static GlObject texture() { return {glGenTextures, glDeleteTextures}; }
  static GlObject framebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }
  static GlObject renderbuffer() { return {glGenRenderbuffers, glDeleteRenderbuffers}; }
  /// A Fault if it does not compile.
  static GlObject program(const char* vertex_source, const char* fragment_source);

  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  ~GlObject() {
    if (name_ != 0) destroy_(1, &name_);
  }

  operator GLuint() const { return name_; }

 private:
  using Destroy = void (*)(GLsizei, const GLuint*);
  GlObject(void (*make)(GLsizei, GLuint*), Destroy destroy) : destroy_(destroy) { make(1, &name_); }

  GLuint name_ = 0;
  Destroy destroy_;
};

int gl_limit(GLenum name);
/// A Fault if the GPU could not find room for `what`, which was just asked of it.
void require_gpu_memory(const char* what);

/// The picture that a frame is drawn into, with premultiplied alpha. Its coordinates have y down.
class Target {
 public:
  /// Directs drawing here, and fills the whole with a colour.
  void begin(Int2 size, Color color);
  /// Confines drawing to an area, and fills that.
  void confine(IntBox area, Color color) const;
  void copy_to_window() const;
  /// With straight alpha.
  Image read() const;
  /// An area, scaled down on the GPU until neither side is longer than that. Drawing can go on, confined to the area.
  Image read_shrunk(IntBox area, int longest_side) const;

 private:
  GlObject framebuffer_ = GlObject::framebuffer();
  GlObject pixels_ = GlObject::renderbuffer();
  Int2 size_;
};

inline Color premultiplied(Color color) {
  const auto scale = [color](unsigned channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

}  // namespace orrery::detail
