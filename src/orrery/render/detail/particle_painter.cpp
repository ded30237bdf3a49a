#include "orrery/render/detail/particle_painter.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

Image soft_dot() {
  constexpr int side = 64;
  Image image{{side, side}};
  for (int i = 0; i < side * side; ++i) {
    const float away = length(to_vec2({2 * (i % side) + 1 - side, 2 * (i / side) + 1 - side})) / side;
    const float near = math::clamp((1 - away) * 1.4F, 0.0F, 1.0F);
    image.pixels.push_back(Color{}.faded(near * near * (3 - 2 * near)));
  }
  return image;
}

float light_share(const ParticleSource& source, double now) {
  if (now <= source.stop) return 1;
  const auto left = static_cast<float>(1 - (now - source.stop) / source.effect().light.fade);
  return left > 0 ? left * left : 0;
}

}  // namespace

void ParticlePainter::add_drawings(const ParticleSystem& system, Stage& stage, std::vector<LayerDrawing>& drawings) {
  system_ = &system;
  stage_ = &stage;
  now_ = stage.moment->seconds();
  layers_.clear();
  looks_.clear();
  const auto add = [this](std::int16_t layer) {
    if (std::ranges::count(layers_, layer) == 0) layers_.push_back(layer);
  };
  for (const ParticleSystem::Playing& each : system.playing()) {
    if (now_ > each.source.gone_at()) continue;
    const ParticleEffect& effect = each.source.effect();
    for (const Particles& rules : effect.particles) add(rules.layer);
    if (effect.trail.life > 0 || effect.light.radius > 0) add(effect.trail.layer);
  }
  for (const std::int16_t layer : layers_) {
    drawings.push_back({layer, [this, layer](Canvas& canvas, const World&) { draw_layer(canvas, layer); }});
  }
}

void ParticlePainter::draw_layer(Canvas& canvas, std::int16_t layer) {
  // What adds light goes over what covers it, and each sort takes one draw call however many effects there are.
  for (const bool adds : {false, true}) {
    canvas.set_emissive(adds);
    for (const ParticleSystem::Playing& each : system_->playing()) {
      const ParticleTrail& trail = each.source.effect().trail;
      if (trail.layer == layer && trail.adds == adds && trail.life > 0) draw_trail(each.source);
    }
    for (const ParticleSystem::Playing& each : system_->playing()) {
      const List<Particles>& kinds = each.source.effect().particles;
      for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        if (kinds[kind].layer == layer && kinds[kind].adds == adds) draw_particles(each.source, kind);
      }
    }
  }
  for (const ParticleSystem::Playing& each : system_->playing()) {
    const ParticleSource& source = each.source;
    const ParticleLight& light = source.effect().light;
    const float share = light.radius > 0 && source.effect().trail.layer == layer ? light_share(source, now_) : 0;
    if (share == 0) continue;
    canvas.light({.color = light.color * source.tint,
                  .radius = light.radius * source.scale,
                  .intensity = light.intensity * share,
                  .flicker = light.flicker},
                 source.at(), source.seed());
  }
}

const ParticlePainter::Look& ParticlePainter::look_of(const Particles& rules) {
  if (const auto found = std::ranges::find(looks_, &rules, &Look::rules); found != looks_.end()) return *found;
  Look& look = looks_.emplace_back(Look{&rules});
  for (std::size_t step = 0; step <= Look::steps; ++step) {
    const float fraction = static_cast<float>(step) / Look::steps;
    look.sizes[step] = along(rules.sizes, fraction, 1.0F);
    look.colors[step] = along(rules.colors, fraction, Color{});
  }
  return look;
}

void ParticlePainter::draw_particles(const ParticleSource& source, std::size_t kind) {
  const std::span<const Particle> particles = source.recent(kind, now_);
  if (particles.empty()) return;
  const Particles& rules = source.effect().particles[kind];
  Pictures& pictures = stage_->pictures;
  if (rules.sheet.empty()) {
    frames_.assign(1, pictures.built_in("#dot", soft_dot));
  } else {
    pictures.copy_frames(rules.sheet, frames_);
  }
  if (frames_[0].width == 0) return;
  for (Region& frame : frames_) frame.flags |= rules.adds ? Region::adds : 0;

  const Look& look = look_of(rules);
  const Box visible = stage_->level_lens.area();
  const Vec2 anchor = rules.follows ? source.at().position : Vec2{}, pull = rules.gravity * source.scale / 2;
  const bool is_tinted = source.tint != Color{}, turns = rules.spin > 0 || rules.vary.angle > 0;
  const auto frame_count = static_cast<std::uint32_t>(frames_.size());
  const Moment& moment = *stage_->moment;
  const Wrap wrap = moment.world().get<Wrap>(moment.level());
  const bool wraps = wrap.area.size() != Vec2{};
  quads_.clear();
  for (const Particle& particle : particles) {
    const auto age = static_cast<float>(now_ - particle.born);
    const float fraction = age / particle.life;
    if (!(fraction < 1)) continue;
    const float slowing = 1 / (1 + rules.drag * age);
    Vec2 position = anchor + particle.origin + (particle.velocity + pull * age) * (age * slowing);
    if (wraps) position = wrap.inside(position);
    const auto step = static_cast<std::size_t>(math::to_int(math::max(fraction, 0.0F) * Look::steps + 0.5F));
    const float size = particle.size * look.sizes[step];
    const Region& frame = frames_[frame_count == 1 ? 0
                                  : rules.animates ? static_cast<std::uint32_t>(math::max(fraction, 0.0F) * frame_count)
                                                   : particle.pick % frame_count];
    Quad quad{{position},
              Vec2{size, size} / frame.width,
              {0.5F, 0.5F},
              frame,
              is_tinted ? look.colors[step] * source.tint : look.colors[step]};
    float reach = size * (1 + frame.size().y / frame.width);
    if (rules.stretch > 0) {
      const Vec2 velocity = (particle.velocity + pull * age * (2 + rules.drag * age)) * (slowing * slowing);
      const float speed = length(velocity);
      if (speed > 0) quad.at.rotation = {velocity.x / speed, velocity.y / speed};
      quad.scale.x += speed * rules.stretch / frame.width;
      reach += speed * rules.stretch;
    } else if (turns) {
      quad.at.rotation = Rotation::from_radians(particle.angle + particle.spin * age);
    }
    const auto show = [&](Vec2 shift) {
      quad.at.position = position + shift;
      if (visible.grown(reach).contains(quad.at.position)) quads_.push_back(quad);
    };
    show({});
    if (wraps) moment.for_each_echo(Box::around(position, {reach, reach}), show);
  }
  stage_->painter.add(quads_, pictures.mixed());
}

void ParticlePainter::draw_trail(const ParticleSource& source) {
  const std::span<const TrailPoint> points = source.trail(now_);
  const ParticleTrail& trail = source.effect().trail;
  const Lens& lens = stage_->level_lens;
  const auto fraction_of = [&](std::size_t i) { return static_cast<float>((now_ - points[i].born) / trail.life); };
  // Neighbouring stretches share an edge, so that they neither overlap nor part.
  const auto across = [&](std::size_t i) {
    const Vec2 way =
        normalized(points[std::min(i + 1, points.size() - 1)].position - points[i - (i > 0 ? 1 : 0)].position);
    return perpendicular(way);
  };
  const auto half_width = [&](std::size_t i) {
    return along(trail.widths, fraction_of(i), 1.0F) * trail.width * source.scale * lens.scale / 2;
  };

  vertices_.clear();
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    Color color = premultiplied(along(trail.colors, fraction_of(i + 1), Color{}) * source.tint);
    if (trail.adds) color.a = 0;
    const float half = (half_width(i) + half_width(i + 1)) / 2;
    const auto corner = [&](std::size_t end, float side) {
      return ShapeVertex{lens.to_pixel(points[end].position) + across(end) * side * (half_width(end) + 1),
                         {0, side * (half + 1)},
                         0,
                         half,
                         color};
    };
    vertices_.insert(vertices_.end(), {corner(i, -1), corner(i, 1), corner(i + 1, 1), corner(i, -1), corner(i + 1, 1),
                                       corner(i + 1, -1)});
  }
  if (!vertices_.empty()) stage_->painter.add(vertices_);
}

}  // namespace orrery::detail
