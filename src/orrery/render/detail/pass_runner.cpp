#include "orrery/render/detail/pass_runner.hpp"

#include <algorithm>

#include "orrery/render/detail/pass_shaders.hpp"

namespace orrery::detail {
namespace {

Int2 halved(Int2 size) { return {(size.x + 1) / 2, (size.y + 1) / 2}; }

void set_colors(GLuint program, const char* name, std::span<const Color> colors) {
  std::vector<std::array<float, 4>> fractions(colors.size());
  std::ranges::transform(colors, fractions.begin(), fractions_of);
  glUniform4fv(glGetUniformLocation(program, name), static_cast<GLsizei>(colors.size()), fractions[0].data());
}

}  // namespace

Errors check_fields(const RenderPass& pass, Int2 table_size) {
  using enum RenderPass::Kind;
  if (pass.kind == shader && pass.shader.empty()) return {{.message = "a pass needs a kind, or a shader"}};
  if (pass.kind == palette && (pass.to.empty() || pass.to.size() > RenderPass::most_colors)) {
    return {
        {.message = concat("a palette's `to` takes 1 to ", RenderPass::most_colors, " colours, not ", pass.to.size())}};
  }
  if (pass.kind == palette && !pass.from.empty() && pass.from.size() != pass.to.size()) {
    return {
        {.message = concat("a palette's `from` has ", pass.from.size(), " colours, and its `to` ", pass.to.size())}};
  }
  if (table_size != Int2{} && (table_size.y < 2 || table_size.x != table_size.y * table_size.y)) {
    return {{.file = std::string{pass.table.view()},
             .message = concat("a colour table is n squares of n by n side by side, such as 256x16; this is ",
                               table_size.x, "x", table_size.y)}};
  }
  return {};
}

PassRunner::Lent PassRunner::run(Lent picture, const Chain& chain, const Lens& lens, double seconds) {
  lens_ = lens;
  seconds_ = shader_seconds(seconds);
  glDisable(GL_BLEND);
  for (const auto [pass, strength] : chain.links()) {
    if (is_sound(check_fields(*pass, {}))) picture = apply(picture, *pass, strength);
  }
  return picture;
}

void PassRunner::lay_over(const Target& onto, const Target& picture, const Target& before, GLuint emission_before) {
  glEnable(GL_BLEND);
  const GLuint program = use(emission_before == 0 ? shaders::copy_pass : shaders::emissive_copy_pass);
  bind_sampler(program, "orrery_source", 1, picture.texture());
  bind_sampler(program, "before", 2, before.texture());
  bind_sampler(program, "emission_before", 3, emission_before);
  painter_.cover(onto);
}

PassRunner::Lent PassRunner::apply(const Lent& picture, const RenderPass& pass, float strength) {
  using Kind = RenderPass::Kind;
  const float radius = pass.radius * lens_.scale;
  switch (pass.kind) {
    case Kind::shader: return run_shader(picture, pass, strength);
    case Kind::greyscale: return grade(picture, {.saturation = 0}, strength);
    case Kind::invert: return grade(picture, {.contrast = -1}, strength);
    case Kind::grade: return grade(picture, pass, strength);
    case Kind::palette: return swap_palette(picture, pass, strength);
    case Kind::bloom: return bloom(picture, pass, strength);
    case Kind::blur: return resized(blurred(picture, radius * strength / 2), picture->size());
    case Kind::radial_blur: {
      const GLuint program = use(shaders::radial_blur_pass);
      set_uniform(program, "center", pass.center);
      set_uniform(program, "reach", pass.reach);
      return draw(program, *picture, strength);
    }
    case Kind::pixelate: {
      const float side = math::round(radius * strength);
      if (!(side > 1)) return picture;
      const GLuint program = use(shaders::pixelate_pass);
      set_uniform(program, "square", Vec2{side, side} / to_vec2(picture->size()));
      return draw(program, *picture, strength);
    }
    case Kind::vignette: {
      const GLuint program = use(shaders::vignette_pass);
      set_uniform(program, "center", pass.center);
      set_uniform(program, "threshold", pass.threshold);
      set_uniform(program, "shade", pass.shade);
      return draw(program, *picture, strength);
    }
  }
  return picture;
}

PassRunner::Lent PassRunner::grade(const Lent& picture, const RenderPass& pass, float strength) {
  const PassContent::Texture table = pass.table.empty() ? PassContent::Texture{} : named_.texture(pass.table);
  const bool has_table = table.name != 0 && is_sound(check_fields(pass, table.size));
  const GLuint program = use(shaders::grade_pass, has_table ? "#define TABLE\n" : "");
  set_uniform(program, "brightness", pass.brightness);
  set_uniform(program, "contrast", pass.contrast);
  set_uniform(program, "saturation", pass.saturation);
  set_uniform(program, "tint", pass.tint);
  set_uniform(program, "slices", static_cast<float>(table.size.y));
  bind_sampler(program, "table", 2, table.name);
  return draw(program, *picture, strength);
}

PassRunner::Lent PassRunner::swap_palette(const Lent& picture, const RenderPass& pass, float strength) {
  constexpr float near = 2.0F / 255, anywhere = 2;
  const GLuint program = use(shaders::palette_pass);
  set_colors(program, "from", pass.from.empty() ? pass.to : pass.from);
  set_colors(program, "to", pass.to);
  glUniform1i(glGetUniformLocation(program, "count"), static_cast<GLint>(pass.to.size()));
  set_uniform(program, "tolerance", pass.from.empty() ? anywhere : near * near);
  return draw(program, *picture, strength);
}

PassRunner::Lent PassRunner::bloom(const Lent& picture, const RenderPass& pass, float strength) {
  const GLuint bright = use(shaders::bright_pass);
  set_uniform(bright, "threshold", pass.threshold);
  const Lent glow = blurred(draw(bright, *picture, 1, halved(picture->size())), pass.radius * lens_.scale / 4);
  const GLuint program = use(shaders::bloom_pass);
  bind_sampler(program, "glow", 2, glow->texture());
  return draw(program, *picture, strength);
}

PassRunner::Lent PassRunner::run_shader(const Lent& picture, const RenderPass& pass, float strength) {
  const std::uint64_t waits_before = named_.waits();
  const UserShader* shader = named_.shader(pass.shader);
  if (!shader) return picture;
  content_.report(shader->check(pass.parameters));
  glUseProgram(shader->program());
  shader->set(pass.parameters, [this](Name image) { return named_.texture(image).name; });
  if (named_.waits() != waits_before) return picture;
  set_uniform(shader->program(), "size", to_vec2(picture->size()) / lens_.scale);
  set_uniform(shader->program(), "origin", lens_.corner);
  set_uniform(shader->program(), "time", seconds_);
  return draw(shader->program(), *picture, strength);
}

PassRunner::Lent PassRunner::blurred(Lent picture, float sigma) {
  constexpr float narrowest = 0.2F, widest = 3;
  if (!(sigma > narrowest)) return picture;
  for (; sigma > widest && picture->size() != Int2{1, 1}; sigma /= 2)
    picture = resized(picture, halved(picture->size()));
  const GLuint program = use(shaders::blur_pass);
  set_uniform(program, "sigma", math::min(sigma, widest));
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
    set_uniform(program, "pixel", axis / to_vec2(picture->size()));
    picture = draw(program, *picture, 1);
  }
  return picture;
}

PassRunner::Lent PassRunner::resized(const Lent& picture, Int2 size) {
  return size == picture->size() ? picture : draw(use(shaders::copy_pass), *picture, 1, size);
}

bool PassRunner::is_sound(const Errors& errors) const {
  content_.report(errors);
  return errors.empty();
}

GLuint PassRunner::use(const char* source, const char* defines) {
  auto found = programs_.find({source, defines});
  if (found == programs_.end()) {
    found = programs_.emplace(std::pair{source, defines}, *compile_pass("a stock pass", source, defines)).first;
  }
  glUseProgram(found->second);
  return found->second;
}

PassRunner::Lent PassRunner::draw(GLuint program, const Target& picture, float strength, Int2 size) {
  Lent result = pool_.take(size == Int2{} ? picture.size() : size);
  bind_sampler(program, "orrery_source", 1, picture.texture());
  set_uniform(program, "strength", strength);
  painter_.cover(*result);
  return result;
}

}  // namespace orrery::detail
