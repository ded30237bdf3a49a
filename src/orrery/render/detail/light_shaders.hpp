#pragma once

namespace orrery::detail::shaders {

/// A light is a square, or under SHADOWED a fan of 32 wedges, each with its own list of edges in `edges`.
inline constexpr const char* light_vertex = R"(
layout(location = 0) in vec4 center_and_radii;  // Its reach, then the radius of its source.
layout(location = 1) in vec4 light_color;
layout(location = 2) in vec4 light_cone;
layout(location = 3) in vec4 light_region;
layout(location = 4) in vec3 light_shape;
uniform vec2 to_clip;
out vec2 point;
flat out vec2 radii;
flat out vec4 color, cone, region;
flat out vec2 shape;
#ifdef SHADOWED
uniform highp sampler2D edges;
flat out ivec2 list;
#endif

void main() {
#ifdef SHADOWED
  int wedge = gl_VertexID / 3, corner = gl_VertexID % 3, header = int(light_shape.z) + wedge;
  float angle = float((wedge + corner - 1) & 31) * (6.2831853 / 32.0);
  point = corner == 0 ? vec2(0.0) : vec2(cos(angle), sin(angle)) * center_and_radii.z * 1.005;
  list = ivec2(texelFetch(edges, ivec2(header & 2047, header >> 11), 0).xy);
#else
  point = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * center_and_radii.z;
#endif
  gl_Position = vec4((center_and_radii.xy + point) * to_clip + vec2(-1.0, 1.0), 0.0, 1.0);
  radii = vec2(1.0 / (center_and_radii.z * center_and_radii.z), center_and_radii.w);
  color = light_color;
  cone = light_cone;
  region = light_region;
  shape = light_shape.xy;
}
)";

inline constexpr const char* light_fragment = R"(
precision highp float;
precision highp int;
in vec2 point;        // From the light.
flat in vec2 radii;   // 1 over the square of its reach; the radius of its source.
flat in vec4 color;   // And the power of its falloff.
flat in vec4 cone;    // Its direction; the cosine at which it starts; 1 over the cosines that it takes to fade in.
flat in vec4 region;
flat in vec2 shape;   // The page, and its texels to a pixel of the level.
out vec4 result;

#ifdef SHADOWED
uniform highp sampler2D edges;
flat in ivec2 list;

// Seen from the point, the source is cut into 64 slices of equal area, and each edge hides a run of them. Two edges
// work out the same slice for a corner that they share, so they leave no seam, and what both hide is counted once.

// The slices to the left of a corner, which is at (aside, ahead) from the point.
uvec2 slices_before(vec2 corner, float spread, float dither) {
  float t = clamp(spread * corner.x * inversesqrt(dot(corner, corner) + 1e-12), -1.0, 1.0), t2 = t * t;
  // The area of a disc up to a chord at t, to within 0.002.
  float share = 0.5 + t * (0.6366 - t2 * (0.085 + 0.0516 * t2));
  uvec2 count = uvec2(clamp(vec2(share * 64.0 + dither) - vec2(0.0, 32.0), 0.0, 32.0));
  return (uvec2(1u) << (count & 31u)) - 1u - (count >> 5u);
}

float lit_share(float far2, float dither) {
  float far = sqrt(far2), depth = far - radii.y * radii.y / far;  // To where the tangents touch the source.
  vec2 ahead = -point / far;
  mat2 frame = mat2(-ahead.y, ahead.x, ahead.x, ahead.y);
  uvec2 hidden = uvec2(0u);
  for (int index = list.x; index < list.y && (hidden.x & hidden.y) != 0xffffffffu; ++index) {
    vec4 edge = texelFetch(edges, ivec2(index & 2047, index >> 11), 0);
    vec2 along = edge.zw - edge.xy;
    vec2 nearest = edge.xy + along * clamp(-dot(edge.xy, along) / dot(along, along), 0.0, 1.0);
    if (dot(nearest, nearest) > far2) break;  // The list goes outwards.

    vec2 a = (edge.xy - point) * frame, b = (edge.zw - point) * frame, way = b - a;
    vec2 slope = vec2(abs(way.y) > 1e-6 ? way.x / way.y : 0.0, 1.0);
    vec2 inside = clamp(vec2(a.y, b.y), 0.0, max(depth, 0.0));
    // An edge that faces away from the point has its ends the other way round, and hides nothing.
    uvec2 run = slices_before(a + slope * (inside.x - a.y), far / radii.y, dither) &
                ~slices_before(b + slope * (inside.y - b.y), far / radii.y, dither);
    if (max(a.y, b.y) > 0.0 && min(a.y, b.y) < depth) hidden |= run;
  }
  hidden -= (hidden >> 1u) & 0x55555555u;
  hidden = (hidden & 0x33333333u) + ((hidden >> 2u) & 0x33333333u);
  hidden = (((hidden + (hidden >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
  return 1.0 - float(hidden.x + hidden.y) / 64.0;
}
#endif

#ifdef SHAPED
uniform highp sampler2DArray pages;
uniform vec2 texel_size;
#endif

void main() {
  float far2 = dot(point, point) + 1e-6;
  float dither = 0.02 + 0.96 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
#ifdef SHAPED
  vec2 at = vec2(dot(point, cone.xy), dot(point, vec2(-cone.y, cone.x))) * shape.y + region.zw * 0.5;
  vec2 rim = clamp(min(at, region.zw - at) / min(shape.y, 1.0) + 0.5, 0.0, 1.0);
  vec3 light = textureLod(pages, vec3((region.xy + clamp(at, vec2(0.5), region.zw - 0.5)) * texel_size, shape.x), 0.0).rgb;
  light *= rim.x * rim.y;
#else
  float left = 1.0 - far2 * radii.x;
  vec3 light = vec3(left > 0.0 ? pow(left, color.w) : 0.0);
#endif
  float beam = clamp((dot(point, cone.xy) * inversesqrt(far2) - cone.z) * cone.w, 0.0, 1.0);
  light *= color.rgb * (beam * beam * (3.0 - 2.0 * beam));
#ifdef SHADOWED
  light *= lit_share(far2, dither);
#endif
  // Rounding by chance hides bands, and lets many faint lights add up.
  result = vec4(floor(light * 255.0 + dither) / 255.0, 0.0);
}
)";

/// Fills the light map with the ambient light, and its alpha with drifting fog.
inline constexpr const char* sky_fragment = R"(
precision highp float;
uniform vec4 ambient;  // And the fog's mean density.
uniform vec2 corner, size, drift;
in vec2 place;
out vec4 result;

float noise(vec2 at) {
  vec2 cell = floor(at), share = smoothstep(0.0, 1.0, at - cell);
  // It repeats after 64 cells, so the drift can start again.
  vec4 x = mod(cell.x + vec4(0.0, 1.0, 0.0, 1.0), 64.0), y = mod(cell.y + vec4(0.0, 0.0, 1.0, 1.0), 64.0);
  vec4 mixed = fract(x * 0.3183 + y * 0.5371 + 0.17) * 37.0;
  vec4 chance = fract(mixed * (mixed + fract(y * 0.7549 + x * 0.1031) * 19.0));
  return mix(mix(chance.x, chance.y, share.x), mix(chance.z, chance.w, share.x), share.y);
}

void main() {
  vec2 at = (corner + place * size) / vec2(110.0, 64.0);
  float bank = noise(at - drift) * 0.65 + noise(at * 2.7 + drift.yx) * 0.35;
  result = vec4(ambient.rgb, ambient.a + min(ambient.a, 1.0 - ambient.a) * (bank * 2.0 - 1.0));
}
)";

/// Puts out the light, for the scene to be multiplied by; or under ADDITIONS the lit fog, and what is emissive.
inline constexpr const char* lighting_fragment = R"(
precision highp float;
uniform sampler2D light_map, emission;
uniform vec2 start, span;
uniform vec4 fog;
in vec2 place;
out vec4 result;

void main() {
  vec2 at = start + place * span;
  vec4 light = textureLod(light_map, vec2(at.x, 1.0 - at.y), 0.0);
#ifdef ADDITIONS
  vec3 glowing = textureLod(emission, gl_FragCoord.xy / vec2(textureSize(emission, 0)), 0.0).rgb;
  result = vec4(mix(glowing * (1.0 - light.rgb), fog.rgb * light.rgb, light.a), light.a);
#else
  result = light;
#endif
}
)";

}  // namespace orrery::detail::shaders
