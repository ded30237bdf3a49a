#include "orrery/render/detail/gl.hpp"

#include <array>

#include "orrery/platform/window.hpp"

namespace orrery::detail {
namespace {

using Log = std::array<char, 4096>;

/// Returns the driver's log if it does not compile.
std::optional<std::string> attach_shader(GLuint program, GLenum kind, const char* defines, const char* source) {
  const std::array<const char*, 3> parts{"#version 330 core\n", defines, source};
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lasts as long as the program.

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return std::nullopt;
  Log log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  return log.data();
}

}  // namespace

void require_gl_thread() {
  require(Window::is_on_this_thread(), "only the thread that opened the Window may draw, and only while it is open");
}

Result<GlObject> GlObject::try_program(const char* vertex_source, const char* fragment_source, const char* defines) {
  GlObject program{[](GLsizei, GLuint* name) { *name = glCreateProgram(); },
                   [](GLsizei, const GLuint* name) { glDeleteProgram(*name); }};
  if (auto log = attach_shader(program, GL_VERTEX_SHADER, defines, vertex_source)) return Error{.message = *log};
  if (auto log = attach_shader(program, GL_FRAGMENT_SHADER, defines, fragment_source)) return Error{.message = *log};
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  Log log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  return Error{.message = log.data()};
}

int gl_limit(GLenum name) {
  GLint limit = 0;
  glGetIntegerv(name, &limit);
  return limit;
}

void require_gpu_memory(const char* what) {
  if (glGetError() == GL_OUT_OF_MEMORY) fail(concat("the GPU has no memory left for ", what));
}

GlObject flat_texture(Int2 size, const Color* pixels, GLint wrap) {
  GlObject texture = GlObject::texture();
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  require_gpu_memory("the frame");
  return texture;
}

void bind_sampler(GLuint program, const char* name, int unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(GL_TEXTURE0);
  glUniform1i(glGetUniformLocation(program, name), unit);
}

void set_uniform(GLuint program, const char* name, float value) {
  glUniform1f(glGetUniformLocation(program, name), value);
}

void set_uniform(GLuint program, const char* name, Vec2 value) {
  glUniform2f(glGetUniformLocation(program, name), value.x, value.y);
}

void set_uniform(GLuint program, const char* name, Color value) {
  glUniform4fv(glGetUniformLocation(program, name), 1, fractions_of(value).data());
}

}  // namespace orrery::detail
