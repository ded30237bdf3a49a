#pragma once

namespace orrery::detail::shaders {

/// Follows `quad_fragment` under STYLED. Its patterns keep to the picture's own pixels, so they suit pixel art.
inline constexpr const char* sprite_styles = R"(
uniform float time;
flat in vec4 flash, outline;
flat in vec4 amounts;          // Burning, poisoned, frozen, emissive.
flat in vec4 layout_of_style;  // The outline's width, a seed, and which way is down in the picture.

float chance(vec2 cell) {
  vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.1173, 0.0973));
  mixed += dot(mixed, mixed.yzx + 31.7);
  return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 at) {
  vec2 cell = floor(at), share = smoothstep(0.0, 1.0, at - cell);
  return mix(mix(chance(cell), chance(cell + vec2(1.0, 0.0)), share.x),
             mix(chance(cell + vec2(0.0, 1.0)), chance(cell + 1.0), share.x), share.y);
}

float within(vec2 at) { return float(all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, area.zw))); }

float cover_at(vec2 at) {
  return within(at) * texelFetch(pages, ivec3(area.xy + clamp(at, vec2(0.0), area.zw - 0.5), kind.x), 0).a;
}

float cover_around(vec2 at, float width) {
  float most = 0.0;
  for (float away = 1.0; away < width + 0.5; ++away) {
    vec2 way = vec2(away, 0.0), slant = vec2(floor(away * 0.7 + 0.25));
    for (int turn = 0; turn < 4; ++turn) {
      most = max(most, max(cover_at(at + way), cover_at(at + slant)));
      way = vec2(-way.y, way.x);
      slant = vec2(-slant.y, slant.x);
    }
  }
  return most;
}

// Lays a premultiplied colour, which glows in the dark, over what there is.
void lay_glowing(vec4 paint) {
  result = paint + result * (1.0 - paint.a);
  emission = paint + emission * (1.0 - paint.a);
}

void main() {
  result = shown();
  emission = vec4(result.rgb * amounts.w, result.a);
  if (layout_of_style.y > 0.0) {
    result *= within(texel);
    vec2 cell = floor(texel) + 0.5, down = layout_of_style.zw, across = vec2(down.y, -down.x);
    // Upright on the screen, in pixels, or in 24ths of a larger picture.
    float grain = max(max(area.z, area.w) / 24.0, 1.0);
    vec2 upright = vec2(dot(cell, across), dot(cell, down)) / grain + layout_of_style.y;
    float grey = dot(result.rgb, vec3(0.3, 0.59, 0.11)), cover = result.a;

    float throb = 0.65 + 0.2 * sin(time * 5.0 + layout_of_style.y);
    vec3 sick = vec3(0.55, 1.15, 0.3) * grey + vec3(0.02, 0.14, 0.04) * cover;
    result.rgb = mix(result.rgb, sick, amounts.y * throb);

    float glint = step(0.88, fract((upright.x + upright.y) * 0.035 - time * 0.3));
    float facet = chance(floor(vec2(upright.x + upright.y, upright.x - upright.y) * 0.2));
    vec3 ice = vec3(0.5, 0.55, 0.5) * grey + (vec3(0.2, 0.42, 0.68) + 0.16 * facet + 0.4 * glint) * cover;
    result.rgb = mix(result.rgb, ice, amounts.z * 0.92);

    result.rgb = min(result.rgb * mix(vec3(1.0), vec3(1.0, 0.62, 0.42), amounts.x), cover);
    emission = vec4(result.rgb * max(amounts.w, amounts.x * 0.8), cover);

    if (amounts.y > 0.0) {
      vec2 rising = upright + vec2(0.0, time * 7.0), lot = floor(rising / 6.0);
      float luck = chance(lot), away = length(rising - lot * 6.0 - 2.0 - 2.0 * fract(luck * vec2(7.0, 13.0)));
      float near = max(cover_at(cell), cover_at(cell + down * grain * 5.0));
      lay_glowing(vec4(0.62, 0.9, 0.25, 1.0) * (0.85 * near * color.a * step(away, 1.1) * step(luck, amounts.y * 0.4)));
    }
    if (amounts.x > 0.0) {
      float gust = noise(upright * vec2(0.42, 0.2) + vec2(0.0, time * 5.5));
      vec2 root = cell + across * grain * (gust - 0.5) * 3.0;
      float fuel = 0.0;
      for (float fall = 0.0; fall < 5.0; ++fall) {
        fuel = max(fuel, cover_at(root + down * grain * fall * 2.0) * (1.0 - fall * 0.13));
      }
      float heat = (fuel * (0.35 + gust) - 0.45 - 0.42 * cover) * 2.0 - (1.0 - amounts.x);
      vec3 fire = heat > 0.85 ? vec3(1.0, 0.93, 0.6) : heat > 0.4 ? vec3(1.0, 0.66, 0.15) : vec3(0.9, 0.28, 0.08);
      lay_glowing(vec4(fire, 1.0) * (0.92 * color.a * step(0.0, heat)));
    }

    vec3 flashed = flash.rgb * result.a;
    result.rgb = mix(result.rgb, flashed, flash.a);
    emission.rgb = mix(emission.rgb, flashed, flash.a);
    float rim = cover_around(cell, layout_of_style.x) * (1.0 - cover_at(cell));
    lay_glowing(vec4(outline.rgb, 1.0) * (outline.a * color.a * rim));
  }
}
)";

}  // namespace orrery::detail::shaders
