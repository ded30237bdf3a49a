#include "orrery/render/detail/light_map.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "orrery/render/detail/light_shaders.hpp"
#include "orrery/render/detail/shaders.hpp"

namespace orrery::detail {
namespace {

/// From 0 to 1: a slow waver with a quicker one on top. It follows the game's time, so a rewind undoes it.
float flicker_at(double beats, std::uint64_t seed) {
  const auto waver = [](double time, std::uint64_t stream) {
    time += static_cast<double>(stream % 1024) / 1024;
    const auto beat = static_cast<std::uint64_t>(time);
    const auto level = [stream](std::uint64_t at) { return static_cast<float>(mix(stream + at) >> 40) / (1 << 24); };
    const auto share = static_cast<float>(time - static_cast<double>(beat));
    return math::lerp(level(beat), level(beat + 1), share * share * (3 - 2 * share));
  };
  return 0.65F * waver(beats, mix(seed, 1)) + 0.35F * waver(beats * 2.3, mix(seed, 2));
}

}  // namespace

LightMap::LightMap(Pictures& pictures, Painter& painter, Shapes& shapes)
    : pictures_(pictures),
      painter_(painter),
      shapes_(shapes),
      stream_(sizeof(Instance), true,
              {{4, GL_FLOAT, offsetof(Instance, center)},
               {4, GL_FLOAT, offsetof(Instance, color)},
               {4, GL_FLOAT, offsetof(Instance, direction)},
               {4, GL_UNSIGNED_SHORT, offsetof(Instance, region)},
               {3, GL_FLOAT, offsetof(Instance, page)}}) {}

void LightMap::begin(const Moment& moment, const Lens& lens, float detail, Target& frame, bool is_on) {
  visible_ = lens.area();
  sky_ = is_on ? sky_of(moment, visible_) : std::nullopt;
  if (!sky_) return;
  frame.take_emission();
  seconds_ = moment.seconds();
  for (Batch& batch : batches_) batch.lights.clear();

  // Its pixels keep to the level's, so that shadows do not shimmer as the camera moves.
  const float scale = math::min(lens.scale, math::max(0.05F, detail));
  const Vec2 corner = (to_vec2(floor_to_int2(visible_.min * scale)) - Vec2{1, 1}) / scale;
  lens_ = {corner, scale, {{}, floor_to_int2(to_vec2(lens.viewport.size()) * (scale / lens.scale)) + Int2{4, 4}}};
}

void LightMap::add(const Light& light, const Transform& at, std::uint64_t seed) {
  if (!sky_ || !(light.radius > 0 && light.intensity > 0 && light.cone_degrees > 0)) return;
  Instance made{.center = at * light.offset,
                .reach = light.radius,
                .source_radius = light.source_radius,
                .falloff = light.falloff,
                .direction = at.rotation * light.direction.forward()};
  const float furthest = light.shape.empty() ? light.radius : light.radius * 1.42F;
  if (!(length_squared(visible_.nearest_to(made.center) - made.center) < furthest * furthest)) return;

  std::optional<std::uint16_t> texture;
  if (!light.shape.empty()) {
    const Region region = pictures_.frame_of({.sheet = light.shape});
    if (region.width == 0 || region.height == 0) return;
    texture = region.texture;
    made.region = {region.x, region.y, region.width, region.height};
    made.page = region.page;
    made.texels_a_pixel = math::max(region.size().x, region.size().y) / (2 * light.radius);
    made.reach = length(region.size()) / 2 / made.texels_a_pixel + 1;
  }
  if (light.cone_degrees < 360) {
    const float half = math::radians(light.cone_degrees / 2);
    made.cone_start = math::cos(half);
    made.cone_fade = 1 / math::max(math::cos(half * (1 - light.cone_softness)) - made.cone_start, 1e-5F);
  }
  float strength = light.intensity * light.color.a / (255 * 255);
  if (light.flicker > 0 && light.flickers_per_second > 0) {
    strength *= 1 - math::min(light.flicker, 1.0F) * flicker_at(seconds_ * light.flickers_per_second, seed);
  }
  made.color = {light.color.r * strength, light.color.g * strength, light.color.b * strength};
  batch(light.shadows, texture).push_back(made);
}

std::vector<LightMap::Instance>& LightMap::batch(bool is_shadowed, std::optional<std::uint16_t> texture) {
  for (Batch& batch : batches_) {
    if (batch.is_shadowed == is_shadowed && batch.texture == texture) return batch.lights;
  }
  return batches_.emplace_back(Batch{is_shadowed, texture}).lights;
}

void LightMap::finish(const Moment& moment, Target& frame) {
  if (!sky_) return;
  const bool wraps = moment.wrap().area != Box{};
  for (const auto [entity, now, light] :
       moment.world().query<Entity, const Transform, const Light>().in(moment.level())) {
    const Transform at = moment.transform_of(entity, now);
    const auto show = [&, &shown = light, seed = entity.index](Vec2 shift) {
      add(shown, {at.position + shift, at.rotation}, seed);
    };
    show({});
    if (wraps && moment.can_cross(entity)) {
      moment.for_each_echo(Box::around(at * light.offset, {light.radius, light.radius}), show);
    }
  }
  painter_.aside([&] {
    const GLuint edges = find_shadows(moment);
    draw_sky();
    draw_lights(edges);
    multiply_onto(frame);
  });
  sky_.reset();
}

GLuint LightMap::find_shadows(const Moment& moment) {
  // Only what lies between a light and the screen can shade that.
  std::optional<Box> area;
  for (const Batch& batch : batches_) {
    for (std::size_t index = 0; batch.is_shadowed && index < batch.lights.size(); ++index) {
      const Instance& light = batch.lights[index];
      const float side = math::min(light.reach, math::max(32.0F, light.source_radius));
      area = area.value_or(lens_.area()).merged(Box::around(light.center, {side, side}));
    }
  }
  if (!area) return 0;

  casters_.gather(moment, *area, sky_->tiles_cast_shadows);
  lists_.clear();
  for (Batch& batch : batches_) {
    for (std::size_t index = 0; batch.is_shadowed && index < batch.lights.size(); ++index) {
      Instance& light = batch.lights[index];
      const ShadowLists::Source source = lists_.add(casters_, light.center, light.reach, light.source_radius);
      light.center = source.center;
      light.source_radius = source.radius;
      light.header = static_cast<float>(source.header);
    }
  }
  return lists_.send();
}

GLuint LightMap::use(std::optional<GlObject>& slot, const char* vertex, const char* fragment,
                     const std::string& defines) {
  if (!slot) slot = GlObject::program(vertex, fragment, defines.c_str());
  glUseProgram(*slot);
  return *slot;
}

void LightMap::draw_sky() {
  map_.begin(lens_.viewport.size());
  const Color ambient{sky_->light.r, sky_->light.g, sky_->light.b, sky_->fog.a};
  if (ambient.a == 0) {
    Target::fill(ambient);
  } else {
    const GLuint program = use(sky_program_, shaders::cover_vertex, shaders::sky_fragment, "");
    const auto drift = [this](double cells_a_second) {
      return static_cast<float>(std::fmod(seconds_ * cells_a_second, 64));
    };
    set_uniform(program, "ambient", ambient);
    set_uniform(program, "corner", lens_.corner);
    set_uniform(program, "size", lens_.area().size());
    set_uniform(program, "drift", Vec2{drift(0.07), drift(0.02)});
    glDisable(GL_BLEND);
    painter_.cover(map_);
  }
  painter_.draw_to(map_);
  painter_.set_lens(lens_);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);  // A shelter clears the fog.
  for (const auto& [corners, light] : sky_->shelters) {
    shapes_.trace(corners, {}, true);
    shapes_.fill(premultiplied(light));
  }
  painter_.flush();
}

void LightMap::draw_lights(GLuint edges) {
  glBlendFunc(GL_ONE, GL_ONE);
  stream_.begin_frame();
  for (auto& [is_shadowed, texture, lights] : batches_) {
    if (lights.empty()) continue;
    for (Instance& light : lights) light.center -= lens_.corner;
    std::memcpy(stream_.open(lights.size()), lights.data(), lights.size() * sizeof(Instance));
    stream_.close();
    stream_.point_at(0);

    const GLuint program =
        use(light_programs_[(is_shadowed ? 2 : 0) + (texture ? 1 : 0)], shaders::light_vertex, shaders::light_fragment,
            concat(is_shadowed ? "#define SHADOWED\n" : "", texture ? "#define SHAPED\n" : ""));
    set_uniform(program, "to_clip", Vec2{2, -2} / lens_.area().size());
    if (texture) set_uniform(program, "texel_size", Vec2{1, 1} / to_vec2(painter_.bind(*texture)));
    if (is_shadowed) bind_sampler(program, "edges", 1, edges);
    glDrawArraysInstanced(is_shadowed ? GL_TRIANGLES : GL_TRIANGLE_STRIP, 0, is_shadowed ? 3 * ShadowLists::wedges : 4,
                          static_cast<GLsizei>(lights.size()));
    ++painter_.stats.draw_calls;
    painter_.stats.lights += lights.size();
  }
}

void LightMap::multiply_onto(Target& frame) {
  const GLuint emission = frame.end_emission();
  const auto cover = [&](GLuint program) {
    set_uniform(program, "start", (visible_.min - lens_.corner) / lens_.area().size());
    set_uniform(program, "span", visible_.size() / lens_.area().size());
    bind_sampler(program, "light_map", 1, map_.texture());
    painter_.cover(frame);
  };
  glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
  cover(use(multiply_program_, shaders::cover_vertex, shaders::lighting_fragment, ""));
  if (emission == 0 && sky_->fog.a == 0) return;

  const GLuint program =
      use(additions_program_, shaders::cover_vertex, shaders::lighting_fragment, "#define ADDITIONS\n");
  set_uniform(program, "fog", sky_->fog);
  bind_sampler(program, "emission", 2, emission);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  cover(program);
}

}  // namespace orrery::detail
