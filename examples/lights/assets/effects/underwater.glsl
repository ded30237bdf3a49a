uniform float sway;  // In the level's pixels.
uniform vec3 water;
uniform sampler2D ripples;

vec4 effect(vec2 uv) {
  vec2 ripple = texture(ripples, (origin + uv * size) / 200.0 + time * 0.04).rg - 0.5;
  vec4 color = source(uv + ripple * sway / size);
  float glint = smoothstep(0.06, 0.0, abs(ripple.x + ripple.y));
  return vec4(color.rgb * water + glint * vec3(0.04, 0.09, 0.12), color.a);
}
