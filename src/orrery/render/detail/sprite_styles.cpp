#include "orrery/render/detail/sprite_styles.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "orrery/core/reflect.hpp"
#include "orrery/render/detail/silhouettes.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::detail {
namespace {

template <class... Ts>
struct AnyOf {
  static bool is_in(const World& world, Level level) { return (!world.query<With<Ts>>().in(level).empty() || ...); }
  static bool is_on(const World& world, Entity entity) { return (world.has<Ts>(entity) || ...); }
};
using Styling = AnyOf<Emissive, SpriteEffect, Hoverable, Shading>;

float seed_of(Entity entity) { return static_cast<float>(1 + mix(entity.index) % 251); }
float share(float amount) { return amount > 0 ? math::min(amount, 1.0F) : 0; }

}  // namespace

bool SpriteStyles::begin(const Moment& moment, Box visible, std::span<const FlashingSprite> flashes) {
  const World& world = moment.world();
  moment_ = &moment;
  visible_ = visible;
  pointed_ = {};
  styles_.clear();
  candidates_.clear();
  jobs_.clear();
  flashes_.clear();
  flashing_.clear();
  for (const auto& [entity, color, fading] : flashes) {
    if (!world.alive(entity)) continue;
    flashes_[entity.index] = color.faded(fading.strength());
    if (const auto* sprite = world.find<Sprite>(entity)) flashing_.push_back(sprite);
  }
  std::ranges::sort(flashing_);
  return !flashes_.empty() || Styling::is_in(world, moment.level());
}

bool SpriteStyles::applies_to(std::span<const Entity> entities, const Sprite* sprites) const {
  if (entities.empty()) return false;
  const auto flashing = std::ranges::lower_bound(flashing_, sprites);
  return (flashing != flashing_.end() && std::less{}(*flashing, sprites + entities.size())) ||
         Styling::is_on(moment_->world(), entities[0]);
}

Quad SpriteStyles::dress(Entity entity, Quad quad, std::int16_t layer, std::uint32_t depth) {
  const World& world = moment_->world();
  const bool may_echo = moment_->wrap().area != Box{};
  if (quad.region.width == 0 || (!may_echo && !quad.bounds().overlaps(visible_))) return quad;

  const auto* effect = world.find<SpriteEffect>(entity);
  const auto* emissive = world.find<Emissive>(entity);
  const bool is_hoverable = world.has<Hoverable>(entity);
  const auto flash = flashes_.find(entity.index);
  if (is_hoverable) candidates_.push_back({layer, depth, entity, quad, styles_.size()});
  if (const auto* shading = world.find<Shading>(entity); shading && shading->on == Shading::On::sprite) {
    quad = shaded(quad, *shading);
  }
  if (!effect && !emissive && !is_hoverable && flash == flashes_.end()) return quad;

  Style style{.tint = fractions_of(quad.tint), .emissive = emissive ? share(emissive->strength) : 0};
  if (effect) {
    style.burning = share(effect->burning);
    style.poisoned = share(effect->poisoned);
    style.frozen = share(effect->frozen);
    style.flash = fractions_of(effect->flash);
    if (style.burning + style.poisoned > 0) {
      const float grain = math::max(math::max(quad.region.size().x, quad.region.size().y) / 24, 1.0F);
      style.margin = style.burning > 0 ? math::ceil(1.5F * grain) : 0;
      style.rise = math::ceil((style.burning > 0 ? 7 : 5) * grain);
    }
    if (effect->outline.a > 0) outline(style, entity, effect->outline, effect->outline_width);
  }
  if (flash != flashes_.end() && fractions_of(flash->second)[3] > style.flash[3])
    style.flash = fractions_of(flash->second);
  if (style.burning + style.poisoned + style.frozen + style.flash[3] > 0) style.seed = seed_of(entity);

  static_assert(sizeof(Style) / sizeof(DataTexture::Texel) * 256 == DataTexture::width);
  const auto byte = [index = styles_.size()](int which) { return static_cast<std::uint8_t>(index >> 8 * which); };
  quad.tint = {byte(0), byte(1), byte(2)};
  quad.region.flags |= Region::is_styled;
  styles_.push_back(style);
  return quad;
}

void SpriteStyles::outline(Style& style, Entity entity, Color color, float width) {
  constexpr float widest = 8;
  style.outline = fractions_of(color);
  style.outline_width = share(width / widest) * widest;
  style.margin = math::max(style.margin, math::ceil(style.outline_width));
  style.seed = seed_of(entity);
}

Quad SpriteStyles::shaded(Quad quad, const Shading& shading) {
  Chain chain;
  chain.add(pictures_.content(), shading.chain, shading.passes, shading.strength);
  if (chain.empty()) return quad;
  const float margin = math::ceil(chain.reach());
  const Vec2 size = quad.region.size(), grown = size + Vec2{margin, margin} * 2;
  // Sprites that look alike share one picture, which lasts for as long as it is shown.
  const std::uint64_t key = mix(hash_bytes(&quad.region, sizeof(Region)), chain.hash());
  const std::optional<Region> region = offscreen_.reserve(key, floor_to_int2(grown), false);
  if (!region) return quad;
  jobs_.push_back({key, quad.region, margin, std::move(chain)});
  quad.region = *region;
  quad.pivot = (quad.pivot * size + Vec2{margin, margin}) / grown;
  return quad;
}

bool SpriteStyles::is_over(const Candidate& candidate, Vec2 pointer) const {
  const Quad& quad = candidate.quad;
  const Vec2 own = Rotation::facing(quad.at.rotation.forward()).inverse() * (pointer - quad.at.position);
  const Vec2 texel = own / quad.scale + quad.pivot * quad.region.size();
  return Box{{}, quad.region.size()}.contains(texel) &&
         Silhouettes::is_opaque(moment_->world(), candidate.entity, floor_to_int2(texel));
}

void SpriteStyles::point(Vec2 pointer) {
  const auto order = [](const Candidate& one) { return std::tuple{one.layer, one.depth, one.entity.index}; };
  const Candidate* front = nullptr;
  for (const Candidate& candidate : candidates_) {
    if ((!front || order(candidate) > order(*front)) && is_over(candidate, pointer)) front = &candidate;
  }
  if (!front) return;
  const auto& hoverable = moment_->world().get<Hoverable>(front->entity);
  outline(styles_[front->style], front->entity, hoverable.outline, hoverable.outline_width);
  if (!pointed_) pointed_ = front->entity;
}

void SpriteStyles::finish(std::span<const Player> players) {
  for (const Job& job : jobs_) {
    // A user's shader may change with time.
    const std::uint64_t version = job.chain.has_shader() ? hash_value(moment_->seconds()) : 0;
    offscreen_.paint(job.key, version, job.chain, {{-job.margin, -job.margin}, 1, {}, true}, moment_->seconds(),
                     [&] { painter_.add({.region = job.source}); });
  }
  if (styles_.empty()) return;

  for (const Player player : players) {
    const PlayerControls controls = Inputs{moment_->world()}.of(player);
    if (!candidates_.empty() && controls.present()) point(controls.pointer());
  }
  table_.texels.resize(styles_.size() * sizeof(Style) / sizeof(DataTexture::Texel));
  std::memcpy(table_.texels.data(), styles_.data(), styles_.size() * sizeof(Style));
  painter_.set_styles(table_.send(), shader_seconds(moment_->seconds()));
}

}  // namespace orrery::detail
