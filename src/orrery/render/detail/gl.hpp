#pragma once

#include <epoxy/gl.h>

#include <array>
#include <utility>

#include "orrery/core/error.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::detail {

/// A Fault on any thread but the Window's. That is why nothing here needs a lock.
void require_gl_thread();

/// Owns one OpenGL object.
class GlObject {
 public:
  static GlObject buffer() { return {glGenBuffers, glDeleteBuffers}; }
  static GlObject vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }
  static GlObject texture() { return {glGenTextures, glDeleteTextures}; }
  static GlObject framebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }
  /// Both sources get `defines` before them. The error's message is the driver's log.
  static Result<GlObject> try_program(const char* vertex_source, const char* fragment_source, const char* defines = "");
  /// A Fault if it does not compile.
  static GlObject program(const char* vertex_source, const char* fragment_source, const char* defines = "") {
    return *try_program(vertex_source, fragment_source, defines);
  }

  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) destroy_(1, &name_);
  }

  operator GLuint() const { return name_; }

 private:
  using Destroy = void (*)(GLsizei, const GLuint*);
  GlObject(void (*make)(GLsizei, GLuint*), Destroy destroy) : destroy_(destroy) {
    require_gl_thread();
    make(1, &name_);
  }

  GLuint name_ = 0;
  Destroy destroy_;
};

int gl_limit(GLenum name);
/// A Fault if the GPU could not find room for `what`, which was just asked of it.
void require_gpu_memory(const char* what);

/// An RGBA8 texture, filtered smoothly, which is left bound. `pixels` may be null.
GlObject flat_texture(Int2 size, const Color* pixels, GLint wrap = GL_CLAMP_TO_EDGE);
/// Gives a sampler of the program in use a texture, on a unit from 1. Unit 0 is the Painter's.
void bind_sampler(GLuint program, const char* name, int unit, GLuint texture);

/// Sets a uniform of the program in use.
void set_uniform(GLuint program, const char* name, float value);
void set_uniform(GLuint program, const char* name, Vec2 value);
void set_uniform(GLuint program, const char* name, Color value);

inline std::array<float, 4> fractions_of(Color color) {
  return {color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F};
}

inline Color premultiplied(Color color) {
  const auto scale = [color](unsigned channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

}  // namespace orrery::detail
