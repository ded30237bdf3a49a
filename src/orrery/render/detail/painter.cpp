#include "orrery/render/detail/painter.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/render/detail/shaders.hpp"
#include "orrery/render/detail/style_shader.hpp"

namespace orrery::detail {
namespace {

/// A batch this long is not worth growing to save a call.
constexpr std::size_t batch_quads = 8192, batch_vertices = 6 * batch_quads;

using enum VertexStream::Field::Kind;

template <class T>
void send(VertexStream& stream, const std::vector<T>& items) {
  std::memcpy(stream.open(items.size()), items.data(), items.size() * sizeof(T));
  stream.close();
  stream.point_at(0);
}

}  // namespace

Painter::Painter()
    : quad_program_(GlObject::program(shaders::quad_vertex, shaders::quad_fragment)),
      shape_program_(GlObject::program(shaders::shape_vertex, shaders::shape_fragment)),

      shape_stream_(sizeof(ShapeVertex), false,
                    {{2, GL_FLOAT, offsetof(ShapeVertex, pixel)},
                     {4, GL_FLOAT, offsetof(ShapeVertex, offset)},
                     {4, GL_UNSIGNED_BYTE, offsetof(ShapeVertex, color), fraction}}) {}

VertexStream Painter::quad_stream() {
  return {sizeof(Quad),
          true,
          {{4, GL_FLOAT, offsetof(Quad, at)},
           {4, GL_FLOAT, offsetof(Quad, scale)},
           {4, GL_UNSIGNED_SHORT, offsetof(Quad, region)},
           {2, GL_UNSIGNED_BYTE, offsetof(Quad, region) + offsetof(Region, page), integer},
           {4, GL_UNSIGNED_BYTE, offsetof(Quad, tint), fraction}}};
}

std::uint16_t Painter::add_texture(Format format) {
  textures_.push_back({GlObject::texture(), format, {}});
  glBindTexture(GL_TEXTURE_2D_ARRAY, textures_.back().name);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return static_cast<std::uint16_t>(textures_.size() - 1);
}

void Painter::shape_texture(std::uint16_t texture, Int2 size, int pages) {
  const bool color = textures_[texture].format == Format::color;
  textures_[texture].size = size;
  glBindTexture(GL_TEXTURE_2D_ARRAY, textures_[texture].name);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, color ? GL_RGBA8 : GL_R8, size.x, size.y, pages, 0, color ? GL_RGBA : GL_RED,
               GL_UNSIGNED_BYTE, nullptr);
  require_gpu_memory("the game's images");
}

void Painter::write(const Region& region, const void* texels) {
  const Texture& texture = textures_[region.texture];
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture.name);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, region.x, region.y, region.page, region.width, region.height, 1,
                  texture.format == Format::color ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE, texels);
}

Int2 Painter::bind(std::uint16_t texture) const {
  glBindTexture(GL_TEXTURE_2D_ARRAY, textures_[texture].name);
  return textures_[texture].size;
}

void Painter::begin(Target& target, bool smooth) {
  is_emissive_ = false;
  styles_ = 0;
  smooth_ = smooth;
  stats = {};
  quad_stream_.begin_frame();
  shape_stream_.begin_frame();
  // A Fault may have cut the last frame short.
  quads_.clear();
  vertices_.clear();
  draw_to(target);
}

void Painter::draw_to(Target& target, Int2 origin) {
  flush();
  target_ = &target;
  origin_ = origin;
  target.resume();
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Painter::set_emissive(bool is_emissive) {
  if (is_emissive == is_emissive_ || !target_->takes_emission()) return;
  flush();
  is_emissive_ = is_emissive;
}

void Painter::set_styles(GLuint texture, float seconds) {
  styles_ = texture;
  if (!styled_program_) {
    const std::string fragment = concat(shaders::quad_fragment, shaders::sprite_styles);
    styled_program_ = GlObject::program(shaders::quad_vertex, fragment.c_str(), "#define STYLED\n");
  }
  glUseProgram(*styled_program_);
  set_uniform(*styled_program_, "time", seconds);
}

void Painter::clip(IntBox pixels, const std::function<void()>& drawing) {
  flush();
  const IntBox outer = target_->area(), inner = outer.intersection({pixels.min - origin_, pixels.max - origin_});
  target_->set_area(inner.empty() ? IntBox{} : inner);
  drawing();
  flush();
  target_->set_area(outer);
}

void Painter::cover(const Target& target) {
  target.resume(true);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  ++stats.draw_calls;
}

void Painter::use(GLuint program, float scale, Vec2 start) {
  require_gl_thread();
  if (is_emissive_) target_->start_emitting();
  glUseProgram(program);
  const Vec2 unit = Vec2{2, -2} / to_vec2(target_->size()), corner = unit * (start - to_vec2(origin_));
  glUniform4f(glGetUniformLocation(program, "to_clip"), unit.x * scale, unit.y * scale, corner.x - 1, corner.y + 1);
  set_uniform(program, "emissive", is_emissive_ ? 1.0F : 0.0F);
}

void Painter::set_lens(const Lens& lens, Vec2 offset, Color tint) {
  if (lens == lens_ && offset == offset_ && tint == tint_) return;
  flush();
  lens_ = lens;
  offset_ = offset;
  tint_ = tint;
}

void Painter::add(const Quad& quad) { add_run({&quad, 1}); }

void Painter::add(std::span<const Quad> quads, bool mixed) {
  while (!quads.empty()) {
    const auto differs = [first = quads[0].region.texture](const Quad& quad) { return quad.region.texture != first; };
    const auto end = mixed ? std::ranges::find_if(quads, differs) : quads.end();
    add_run({quads.begin(), end});
    quads = {end, quads.end()};
  }
}

void Painter::add_run(std::span<const Quad> quads) {
  if (quads_.empty() || quads_[0].region.texture != quads[0].region.texture || quads_.size() >= batch_quads) flush();

  quads_.insert(quads_.end(), quads.begin(), quads.end());
}

void Painter::add(std::span<const ShapeVertex> vertices) {
  if (!quads_.empty() || vertices_.size() >= batch_vertices) flush();
  vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
}

void Painter::flush() {
  if (!quads_.empty()) {
    send(quad_stream_, quads_);
    draw_streamed(quads_.size(), quads_[0].region.texture, false);
  }
  if (!vertices_.empty()) {
    send(shape_stream_, vertices_);
    use(shape_program_, 1, {});
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
    ++stats.draw_calls;
  }
  quads_.clear();
  vertices_.clear();
}

void Painter::draw_streamed(std::size_t count, std::uint16_t texture_index, bool may_be_styled) {
  const Texture& texture = textures_[texture_index];
  const bool is_styled = may_be_styled && styles_ != 0 && styled_program_;
  const GLuint program = is_styled ? *styled_program_ : quad_program_;
  const auto uniform = [program](const char* name) { return glGetUniformLocation(program, name); };
  const Vec2 shift = (lens_.snaps ? nearest_whole(offset_) : offset_) - lens_.corner;
  if (is_styled) target_->start_emitting();
  use(program, lens_.scale, to_vec2(lens_.viewport.min));
  if (is_styled) bind_sampler(program, "styles", 1, styles_);
  glUniform2f(uniform("shift"), shift.x, shift.y);
  glUniform1f(uniform("scale"), lens_.scale);
  set_uniform(program, "tint", tint_);
  glUniform1i(uniform("snaps"), lens_.snaps);
  glUniform1i(uniform("blurs"), smooth_);
  glUniform2f(uniform("texel_size"), 1.0F / texture.size.x, 1.0F / texture.size.y);
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture.name);

  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  stats.quads += count;
  ++stats.draw_calls;
}

}  // namespace orrery::detail
