#include "orrery/render/detail/gl.hpp"

#include <algorithm>
#include <array>

#include "orrery/core/error.hpp"

namespace orrery::detail {
namespace {

void attach_shader(GLuint program, GLenum kind, const char* source) {
  const std::array<const char*, 2> parts{"#version 330 core\n", source};
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lasts as long as the program.

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return;
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  fail(concat("the graphics driver refused a shader: ", log.data()));
}

Color straightened(Color color) {
  if (color.a == 0 || color.a == 255) return color;
  const auto scale = [color](int channel) {
    return static_cast<std::uint8_t>(std::min((channel * 255 + color.a / 2) / color.a, 255));
  };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

}  // namespace

GlObject GlObject::program(const char* vertex_source, const char* fragment_source) {
  GlObject program{[](GLsizei, GLuint* name) { *name = glCreateProgram(); },
                   [](GLsizei, const GLuint* name) { glDeleteProgram(*name); }};
  attach_shader(program, GL_VERTEX_SHADER, vertex_source);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  require(linked == GL_TRUE, "the graphics driver could not link the shaders");
  return program;
}

int gl_limit(GLenum name) {
  GLint limit = 0;
  glGetIntegerv(name, &limit);
  return limit;
}

void require_gpu_memory(const char* what) {
  if (glGetError() == GL_OUT_OF_MEMORY) fail(concat("the GPU has no memory left for ", what));
}

void Target::begin(Int2 size, Color color) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  if (size != size_) {
    const int limit = gl_limit(GL_MAX_RENDERBUFFER_SIZE);
    if (size.x > limit || size.y > limit) {
      fail(concat("a frame of ", size.x, "x", size.y, " pixels is past this GPU's limit of ", limit, " a side"));
    }
    glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
    require_gpu_memory("the frame");
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
    size_ = size;
  }
  glViewport(0, 0, size.x, size.y);
  confine({{}, size}, color);
}

void Target::confine(IntBox area, Color color) const {
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.min.x, size_.y - area.max.y, area.size().x, area.size().y);
  const Color fill = premultiplied(color);
  glClearColor(fill.r / 255.0F, fill.g / 255.0F, fill.b / 255.0F, fill.a / 255.0F);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Target::copy_to_window() const {
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Target::read() const {
  const std::ptrdiff_t width = size_.x;
  Image image{size_, std::vector<Color>(width * size_.y)};
  if (image.pixels.empty()) return image;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  // OpenGL gives the bottom row first.
  for (auto top = image.pixels.begin(), bottom = image.pixels.end() - width; top < bottom;
       top += width, bottom -= width) {
    std::swap_ranges(top, top + width, bottom);
  }
  for (Color& pixel : image.pixels) pixel = straightened(pixel);
  return image;
}

Image Target::read_shrunk(IntBox area, int longest_side) const {
  const IntBox flipped{{area.min.x, size_.y - area.max.y}, {area.max.x, size_.y - area.min.y}};
  const int longest = std::max({area.size().x, area.size().y, longest_side});
  const Int2 wanted{std::max(area.size().x * longest_side / longest, 1),
                    std::max(area.size().y * longest_side / longest, 1)};
  // A blit blends two pixels each way, so it goes by halves, and passes over few.
  int factor = 1;
  while (longest_side * factor * 3 <= longest) factor *= 2;
  std::array<Target, 2> steps;
  const Target* from = this;
  for (IntBox source = flipped; factor > 0; factor /= 2) {
    Target& to = steps[from == steps.data() ? 1 : 0];
    to.begin({wanted.x * factor, wanted.y * factor}, {});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer_);
    glBlitFramebuffer(source.min.x, source.min.y, source.max.x, source.max.y, 0, 0, to.size_.x, to.size_.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    source = {{}, to.size_};
    from = &to;
  }
  Image image = from->read();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, size_.x, size_.y);
  glScissor(flipped.min.x, flipped.min.y, area.size().x, area.size().y);
  return image;
}

}  // namespace orrery::detail
