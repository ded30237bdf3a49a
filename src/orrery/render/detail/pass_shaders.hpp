#pragma once

/// Each pass defines `effect`, and follows `pass_prelude`.
namespace orrery::detail::shaders {

/// What docs/effects.md promises to users' shaders. The engine's own names start with "orrery_".
inline constexpr const char* pass_prelude = R"(
precision highp float;
uniform sampler2D orrery_source;
uniform vec2 size, origin;
uniform float time, strength;
in vec2 orrery_place;
layout(location = 0) out vec4 orrery_result;
layout(location = 1) out vec4 orrery_emission;

float orrery_emissive = 0.0;

vec4 source(vec2 uv) { return textureLod(orrery_source, vec2(uv.x, 1.0 - uv.y), 0.0); }
vec4 effect(vec2 uv);

void main() {
  orrery_result = effect(orrery_place);
#ifdef ORRERY_FADES
  orrery_result = mix(source(orrery_place), orrery_result, strength);
#endif
  orrery_emission = vec4(orrery_result.rgb * orrery_emissive, orrery_result.a);
}
)";

inline constexpr const char* copy_pass = "vec4 effect(vec2 uv) { return source(uv); }";

inline constexpr const char* emissive_copy_pass = R"(
uniform sampler2D before, emission_before;

vec4 effect(vec2 uv) {
  vec2 at = vec2(uv.x, 1.0 - uv.y);
  orrery_emissive = length(texture(emission_before, at).rgb) / max(length(texture(before, at).rgb), 0.001);
  return source(uv);
}
)";

/// Greyscale and invert are grades too.
inline constexpr const char* grade_pass = R"(
uniform float brightness, contrast, saturation;
uniform vec4 tint;
uniform float slices;
uniform sampler2D table;

vec4 effect(vec2 uv) {
  vec4 before = source(uv);
  vec3 color = before.rgb / max(before.a, 0.0001);
  color = mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation);
  color = clamp(((color * brightness - 0.5) * contrast + 0.5) * tint.rgb, 0.0, 1.0);
#ifdef TABLE
  vec3 cell = color * (slices - 1.0);
  float slice = min(floor(cell.b), slices - 2.0);
  vec2 at = (cell.rg + 0.5 + vec2(slice * slices, 0.0)) / vec2(slices * slices, slices);
  color = mix(texture(table, at).rgb, texture(table, at + vec2(1.0 / slices, 0.0)).rgb, cell.b - slice);
#endif
  return mix(before, vec4(color * before.a, before.a), strength);
}
)";

/// A Gaussian along one axis, with each sample between two pixels.
inline constexpr const char* blur_pass = R"(
uniform vec2 pixel;
uniform float sigma;

vec4 effect(vec2 uv) {
  vec4 sum = source(uv);
  float total = 1.0;
  for (float away = 1.0; away < 3.0 * sigma + 0.5; away += 2.0) {
    vec2 pair = vec2(away, away + 1.0), weights = exp(-0.5 * pair * pair / (sigma * sigma));
    float weight = weights.x + weights.y;
    vec2 way = pixel * dot(pair, weights) / weight;
    sum += (source(uv + way) + source(uv - way)) * weight;
    total += 2.0 * weight;
  }
  return sum / total;
}
)";

inline constexpr const char* radial_blur_pass = R"(
uniform vec2 center;
uniform float reach;

vec4 effect(vec2 uv) {
  // Each pixel starts elsewhere, which trades ghost images for fine grain.
  float start = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 12; ++tap) sum += source(mix(uv, center, (float(tap) + start) / 12.0 * reach * strength));
  return sum / 12.0;
}
)";

inline constexpr const char* bright_pass = R"(
uniform float threshold;

vec4 effect(vec2 uv) {
  vec4 color = source(uv);
  return color * clamp((max(color.r, max(color.g, color.b)) - threshold) / max(1.0 - threshold, 0.001), 0.0, 1.0);
}
)";

/// The glow hides nothing, so on a transparent picture it is added to whatever lies behind.
inline constexpr const char* bloom_pass = R"(
uniform sampler2D glow;

vec4 effect(vec2 uv) {
  vec4 color = source(uv);
  vec3 added = min(textureLod(glow, vec2(uv.x, 1.0 - uv.y), 0.0).rgb * strength, 1.0);
  return vec4(color.rgb + added * (1.0 - color.rgb), color.a);
}
)";

inline constexpr const char* pixelate_pass = R"(
uniform vec2 square;

vec4 effect(vec2 uv) {
  vec2 middle = (floor(uv / square) + 0.5) * square, way = square * 0.25, other = vec2(way.x, -way.y);
  return (source(middle + way) + source(middle - way) + source(middle + other) + source(middle - other)) / 4.0;
}
)";

inline constexpr const char* vignette_pass = R"(
uniform vec2 center;
uniform float threshold;
uniform vec4 shade;

vec4 effect(vec2 uv) {
  vec4 color = source(uv);
  float away = length(uv - center) * 1.41421;
  float share = smoothstep(min(threshold, 0.999), 1.0, away) * shade.a * strength;
  return vec4(mix(color.rgb, shade.rgb * color.a, share), color.a);
}
)";

inline constexpr const char* palette_pass = R"(
uniform vec4 from[64], to[64];
uniform int count;
uniform float tolerance;

vec4 effect(vec2 uv) {
  vec4 before = source(uv), after = vec4(before.rgb / max(before.a, 0.0001), 1.0);
  vec3 color = after.rgb;
  float least = tolerance;
  for (int index = 0; index < count; ++index) {
    vec3 apart = color - from[index].rgb;
    float away = dot(apart * apart, vec3(0.3, 0.59, 0.11));
    if (away < least) {
      least = away;
      after = to[index];
    }
  }
  return mix(before, vec4(after.rgb, 1.0) * after.a * before.a, strength);
}
)";

}  // namespace orrery::detail::shaders
