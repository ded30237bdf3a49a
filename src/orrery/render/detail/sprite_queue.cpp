#include "orrery/render/detail/sprite_queue.hpp"

#include <algorithm>
#include <bit>

#include "orrery/render/detail/radix_sort.hpp"
#include "orrery/render/detail/tile_quads.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::detail {
namespace {

constexpr std::uint32_t sign_bit = 1U << 31;

std::uint64_t rank_of(int layer, std::uint32_t depth) {
  return static_cast<std::uint64_t>(layer - INT16_MIN) << 32 | depth;
}

/// Bits that rise as the number does.
std::uint32_t depth_of(float y) {
  const auto bits = std::bit_cast<std::uint32_t>(y);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

bool is_sorted_by_y(std::int16_t layer, std::span<const std::int16_t> sorted_layers) {
  return !sorted_layers.empty() && std::ranges::find(sorted_layers, layer) != sorted_layers.end();
}

/// In the entity's own coordinates.
Quad quad_of(Pictures& pictures, const TileSprite& sprite, double seconds) {
  const auto& tileset = pictures.content().get<Tileset>(sprite.tileset);
  if (sprite.tile.id() > tileset.tiles.size()) {
    fail(concat(sprite.tileset, ": a TileSprite shows tile ", sprite.tile.id(), ", but the tileset has only ",
                tileset.tiles.size(), ", counted from 1"));
  }
  const TileInfo& info = shown_at(tileset, tileset.tiles[sprite.tile.id() - 1], seconds);
  return quad_of(pictures, info, tile_placement(sprite.area, info, sprite.tile));
}

}  // namespace

void SpriteQueue::clear() {
  quads_.clear();
  entries_.clear();
  taken_ = 0;
}

void SpriteQueue::fill(const Moment& moment, Pictures& pictures, const Options& options) {
  clear();
  add_tile_sprites(moment, pictures, options);
  add_sprites(moment, pictures, options);
  sort();
}

std::span<const Quad> SpriteQueue::take_through(int layer) {
  const auto end = std::ranges::lower_bound(entries_, rank_of(layer + 1, 0), {}, &Entry::rank);
  const std::size_t first = std::exchange(taken_, std::max<std::size_t>(taken_, end - entries_.begin()));
  return std::span{quads_}.subspan(first, taken_ - first);
}

void SpriteQueue::add(const Moment& moment, Box visible, Quad quad, Entity entity, std::uint64_t rank) {
  const Box bounds = quad.bounds();
  const auto show = [&, origin = quad.origin](Vec2 shift) {
    if (!bounds.moved(shift).overlaps(visible)) return;
    quad.origin = origin + shift;
    entries_.push_back({rank, entity.index, static_cast<std::uint32_t>(quads_.size())});
    quads_.push_back(quad);
  };
  show({});
  moment.for_each_echo(bounds, [&](Vec2 shift) {
    if (moment.can_cross(entity)) show(shift);
  });
}

void SpriteQueue::add_sprites(const Moment& moment, Pictures& pictures, const Options& options) {
  const auto sprites_of = [&moment](const World& world) {
    return world.query<Entity, const Transform, const Sprite>().in(moment.level());
  };
  previous_blocks_.clear();
  if (moment.previous()) {
    sprites_of(*moment.previous()).each_span([this](auto entities, auto transforms, auto /*sprites*/) {
      previous_blocks_.push_back({entities, transforms.data()});
    });
  }

  std::size_t block = 0;
  Name sheet;
  std::span<const Region> frames;
  sprites_of(moment.world()).each_span([&](auto entities, auto transforms, auto sprites) {
    // Most entities are in the same row as a tick ago, which saves looking them up.
    const Block before = block < previous_blocks_.size() ? previous_blocks_[block++] : Block{};
    for (std::size_t row = 0; row < entities.size(); ++row) {
      const Sprite& sprite = sprites[row];
      if (is_hidden(sprite)) continue;
      if (sprite.sheet != sheet) frames = pictures.frames_of(sheet = sprite.sheet);
      const Entity entity = entities[row];
      const Transform at = row < before.entities.size() && before.entities[row] == entity
                               ? moment.between(entity, before.transforms[row], transforms[row])
                               : moment.transform_of(entity, transforms[row]);
      const Quad quad = quad_of(sprite, at, frames);
      std::uint32_t depth = UINT32_MAX;
      if (is_sorted_by_y(sprite.layer, options.sorted_layers)) {
        const float height = quad.region.size().y * sprite.scale.y;
        depth = depth_of(at.position.y + math::max(height, 0.0F) - height * sprite.pivot.y);
      }
      add(moment, options.visible, quad, entity, rank_of(sprite.layer, depth));
    }
  });
}

void SpriteQueue::add_tile_sprites(const Moment& moment, Pictures& pictures, const Options& options) {
  for (const auto [entity, transform, sprite] :
       moment.world().query<Entity, const Transform, const TileSprite>().in(moment.level())) {
    if (sprite.tint.a == 0 || !sprite.tile) continue;
    Transform at = moment.transform_of(entity, transform);
    at.position += parallax_shift(sprite.parallax, options.parallax_away);
    const Box bounds = quad_at(at, sprite.area.min, sprite.area.size(), {}, {}).bounds();
    if (!bounds.overlaps(options.visible) && !moment.can_cross(entity)) continue;

    const Quad own = quad_of(pictures, sprite, options.seconds);
    const std::uint32_t depth = is_sorted_by_y(sprite.layer, options.sorted_layers)
                                    ? depth_of(at.position.y + math::max(sprite.area.min.y, sprite.area.max.y))
                                    : static_cast<std::uint32_t>(sprite.order) ^ sign_bit;
    add(moment, options.visible,
        {at * own.origin, at.rotation * own.x_axis, at.rotation * own.y_axis, own.region, sprite.tint}, entity,
        rank_of(sprite.layer, depth));
  }
}

void SpriteQueue::sort() {
  const bool moved = radix_sort(entries_, spare_entries_, [](const Entry& entry) { return entry.entity; });
  if (!radix_sort(entries_, spare_entries_, [](const Entry& entry) { return entry.rank; }) && !moved) return;
  spare_quads_.resize(quads_.size());
  std::ranges::transform(entries_, spare_quads_.begin(), [this](const Entry& entry) { return quads_[entry.quad]; });
  quads_.swap(spare_quads_);
}

}  // namespace orrery::detail
