#pragma once

/// They keep to what GLSL 3.30 and GLSL ES 3.00 share, and put out premultiplied colours. `emission` is
/// the part of `result` that stays in the dark.
namespace orrery::detail::shaders {

/// One triangle over the viewport. `place` goes from (0, 0) at its top-left corner to (1, 1).
inline constexpr const char* cover_vertex = R"(
out vec2 place;

void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(place * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
)";

inline constexpr const char* quad_vertex = R"(
layout(location = 0) in vec4 at;
layout(location = 1) in vec4 scale_and_pivot;
layout(location = 2) in vec4 region;
layout(location = 3) in uvec2 page_and_flags;
layout(location = 4) in vec4 quad_tint;
uniform vec4 to_clip;
uniform vec2 shift;
uniform float scale;
uniform vec4 tint;
uniform bool snaps;
uniform bool blurs;
out vec2 texel;
flat out vec4 area;
flat out vec4 color;
flat out vec4 filtering;  // How wide a pixel is in texels, then how wide the blend between two texels.
flat out vec3 kind;       // The page; 1 for a glyph; 1 for a picture that repeats.
#ifdef STYLED
uniform highp sampler2D styles;
flat out vec4 flash, outline, amounts, layout_of_style;
#endif

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  uint flags = page_and_flags.y;
  bool adds = (flags & 1u) != 0u, is_glyph = (flags & 2u) != 0u, repeats = (flags & 4u) != 0u;
  bool upright = at.z * at.w == 0.0;
  vec2 forward = upright ? sign(at.zw) : normalize(at.zw), size = region.zw * scale_and_pivot.xy;
  mat2 axes = mat2(forward * size.x, vec2(-forward.y, forward.x) * size.y);
  vec4 own_tint = quad_tint;
#ifdef STYLED
  flash = outline = amounts = layout_of_style = vec4(0.0);
  if ((flags & 128u) != 0u) {
    ivec4 bytes = ivec4(quad_tint * 255.0 + 0.5);
    ivec2 first = ivec2(bytes.x * 8, bytes.y + bytes.z * 256);
    own_tint = texelFetch(styles, first, 0);
    flash = texelFetch(styles, first + ivec2(1, 0), 0);
    outline = texelFetch(styles, first + ivec2(2, 0), 0);
    amounts = texelFetch(styles, first + ivec2(3, 0), 0);
    vec4 measures = texelFetch(styles, first + ivec2(4, 0), 0);
    layout_of_style = vec4(measures.xy, vec2(forward.y, forward.x) * sign(size));
    vec2 outward = corner * 2.0 - 1.0;
    corner += outward * (measures.z + measures.w * max(-outward * layout_of_style.zw, 0.0)) / max(region.zw, 1.0);
  }
#endif
  vec2 origin = at.xy - axes * scale_and_pivot.zw;
  vec2 start = snaps && upright && !is_glyph ? floor(origin + 0.5) : origin;
  // The shift comes last, so that neighbouring tiles work out the very same corners and leave no gap.
  vec2 point = (start + axes * corner) + shift;
  gl_Position = vec4(point * to_clip.xy + to_clip.zw, 0.0, 1.0);

  vec2 texels = repeats ? size : region.zw;
  texel = corner * texels;
  area = region;
  vec2 footprint = texels / (abs(size) * scale);
  filtering = vec4(footprint, is_glyph || blurs ? vec2(1.0) : snaps ? vec2(0.0) : min(footprint, 1.0));
  filtering.zw = 1.0 / max(filtering.zw, 0.0001);
  if (snaps && !is_glyph) filtering.xy = vec2(0.0);
  color = own_tint * tint;
  color = vec4(color.rgb * color.a, adds ? 0.0 : color.a);
  kind = vec3(page_and_flags.x, is_glyph, repeats);
}
)";

inline constexpr const char* quad_fragment = R"(
precision highp float;
uniform highp sampler2DArray pages;
uniform vec2 texel_size;
in vec2 texel;
flat in vec4 area;
flat in vec4 color;
flat in vec4 filtering;
flat in vec3 kind;
uniform float emissive;
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 emission;

vec4 shown() {
  // A picture that is shrunk takes four samples a pixel, since mipmaps would mix it with its neighbours.
  int taps = max(filtering.x, filtering.y) > 1.25 ? 4 : 1;
  vec2 spread = taps == 4 ? filtering.xy * 0.25 : vec2(0.0);
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < taps; ++tap) {
    vec2 at = texel + spread * vec2((tap & 1) * 2 - 1, (tap & 2) - 1) + 0.001;
    at -= kind.z * area.zw * floor(at / area.zw);
    vec2 seam = floor(at + 0.5);
    at = seam + clamp((at - seam) * filtering.zw, -0.5, 0.5);
    // No sample reaches past the picture's own texels.
    at = clamp(at, vec2(0.5), area.zw - 0.5);
    sum += textureLod(pages, vec3((area.xy + at) * texel_size, kind.x), 0.0);
  }
  return mix(sum, sum.rrrr, kind.y) * color / float(taps);
}

#ifndef STYLED
void main() {
  result = shown();
  emission = vec4(result.rgb * emissive, result.a);
}
#endif
)";

inline constexpr const char* shape_vertex = R"(
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 vertex_form;
layout(location = 2) in vec4 vertex_color;
uniform vec4 to_clip;
out vec2 offset;
flat out vec2 band;
flat out vec4 color;

void main() {
  gl_Position = vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
  offset = vertex_form.xy;
  band = vertex_form.zw;
  color = vertex_color;
}
)";

inline constexpr const char* shape_fragment = R"(
precision highp float;
in vec2 offset;
flat in vec2 band;
flat in vec4 color;
uniform float emissive;
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 emission;

void main() {
  float away = abs(length(offset) - band.x);
  float glow = max(1.0 + away / band.y, 0.0);
  result = color * (band.y < 0.0 ? glow * glow : clamp(band.y - away + 0.5, 0.0, 1.0));
  emission = vec4(result.rgb * emissive, result.a);
}
)";

}  // namespace orrery::detail::shaders
