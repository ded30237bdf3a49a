#include "orrery/render/detail/sprite_finder.hpp"

#include <algorithm>
#include <bit>

#include "orrery/render/detail/tile_quads.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::detail {
namespace {

constexpr std::uint32_t sign_bit = 1U << 31;

/// Bits that rise as the number does.
std::uint32_t depth_of(float y) {
  const auto bits = std::bit_cast<std::uint32_t>(y);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

bool is_sorted_by_y(std::int16_t layer, std::span<const std::int16_t> sorted_layers) {
  return std::ranges::find(sorted_layers, layer) != sorted_layers.end();
}

/// The left and top, then the right and bottom negated, so that one comparison tests all four.
Float4 edges_of(Box box) { return join(box.min, -box.max); }

/// At least how far the sprite reaches from its position, however it is turned.
float reach_of(const Sprite& sprite, const Region& frame) {
  const Vec2 size = frame.size() * sprite.scale;
  const Float4 sides = abs(join(size * (sprite.pivot - Vec2{0.5F, 0.5F}), size * 0.5F));
  return (sides[0] + sides[1]) + (sides[2] + sides[3]);
}

/// In the entity's own coordinates.
Quad quad_of(Pictures& pictures, const TileSprite& sprite, double seconds) {
  const auto& tileset = pictures.content().get<Tileset>(sprite.tileset);
  if (sprite.tile.id() > tileset.tiles.size()) {
    fail(concat(sprite.tileset, ": a TileSprite shows tile ", sprite.tile.id(), ", but the tileset has only ",
                tileset.tiles.size(), ", counted from 1"));
  }
  const TileInfo& info = *shown_at(tileset, tileset.tiles[sprite.tile.id() - 1], seconds);
  return quad_of(pictures, info, tile_placement(sprite.area, info, sprite.tile));
}

}  // namespace

void SpriteFinder::list_rows(const World& world, Level level, std::vector<Rows>& all) {
  all.clear();
  world.query<Entity, const Transform, const Sprite>().in(level).each_span(
      [&all](auto entities, auto transforms, auto sprites) {
        all.push_back({entities, transforms.data(), sprites.data()});
      });
}

SpriteFinder::Rows SpriteFinder::find_before(const World& previous, const Rows& now) const {
  const Transform* sample = previous.find<Transform>(now.entities[now.entities.size() / 2]);
  const auto after = std::ranges::upper_bound(previous_rows_, sample, {}, &Rows::transforms);
  return after == previous_rows_.begin() ? Rows{} : after[-1];
}

void SpriteFinder::add_sprites(const Moment& moment, const Options& options) {
  const World* previous = moment.previous();
  list_rows(moment.world(), moment.level(), rows_);

  if (previous) {
    list_rows(*previous, moment.level(), previous_rows_);
    std::ranges::sort(previous_rows_, {}, &Rows::transforms);
  }
  for (const Rows& now : rows_) add_rows(moment, options, now, previous ? find_before(*previous, now) : now);
}

void SpriteFinder::add_rows(const Moment& moment, const Options& options, Rows now, Rows before) {
  // Copies, which the compiler knows that no store in the loop can change.
  const Blender blender = moment.blender();
  const Float4 visible = edges_of(options.visible), inland = edges_of(moment.inland());
  const bool wraps = !all(inland == -math::infinity);
  const std::span<const std::int16_t> sorted_layers = options.sorted_layers;
  QuadQueue& queue = queue_;
  queue.make_room(now.entities.size());

  Name sheet;
  std::span<const Region> frames;
  for (std::size_t row = 0; row < now.entities.size(); ++row) {
    const Sprite& sprite = now.sprites[row];
    if (is_hidden(sprite)) continue;
    if (sprite.sheet != sheet) frames = pictures_.frames_of(sheet = sprite.sheet);
    const Region& frame = frame_of(sprite, frames);

    // Most entities are in the same row as a tick ago, which saves looking them up.
    const Entity entity = now.entities[row];
    const bool same_row = row < before.entities.size() && before.entities[row] == entity;
    auto at = std::bit_cast<Float4>(now.transforms[row]);
    const Float4 step = same_row ? at - std::bit_cast<Float4>(before.transforms[row]) : at;
    if (same_row && blender.is_ordinary(step)) [[likely]] {
      at = blender.back_from(at, step);
    } else {
      at = std::bit_cast<Float4>(moment.transform_of(entity, now.transforms[row]));
    }

    std::uint32_t depth = UINT32_MAX;
    if (is_sorted_by_y(sprite.layer, sorted_layers)) {
      const float height = frame.size().y * sprite.scale.y;
      depth = depth_of(at[1] + math::max(height, 0.0F) - height * sprite.pivot.y);
    }

    const Float4 place = __builtin_shufflevector(at, -at, 0, 1, 4, 5);
    if (wraps || !all(place >= visible)) {
      const float reach = reach_of(sprite, frame);
      if (!all(place - reach >= inland)) [[unlikely]] {
        const Quad quad{std::bit_cast<Transform>(at), sprite.scale, sprite.pivot, frame, sprite.tint};
        add_all_over(moment, options.visible, quad, {sprite.layer, depth, entity});
        queue.make_room(now.entities.size() - row);
        continue;
      }
      if (!all(place + reach >= visible)) continue;
    }
    queue.add({sprite.layer, depth, entity}, frame.texture, PackedQuad::of(at, sprite, frame));
  }
}

void SpriteFinder::add_tile_sprites(const Moment& moment, const Options& options) {
  for (const auto [entity, transform, sprite] :
       moment.world().query<Entity, const Transform, const TileSprite>().in(moment.level())) {
    if (sprite.tint.a == 0 || !sprite.tile) continue;
    Transform at = moment.transform_of(entity, transform);
    at.position += parallax_shift(sprite.parallax, options.parallax_away);
    const float reach = length(sprite.area.center()) + length(sprite.area.size()) / 2;
    if (!options.visible.grown(reach).contains(at.position) && !moment.can_cross(entity)) continue;

    Quad quad = quad_of(pictures_, sprite, options.seconds);
    quad.at = at * quad.at;
    quad.tint = sprite.tint;
    const std::uint32_t depth = is_sorted_by_y(sprite.layer, options.sorted_layers)
                                    ? depth_of(at.position.y + math::max(sprite.area.min.y, sprite.area.max.y))
                                    : static_cast<std::uint32_t>(sprite.order) ^ sign_bit;
    add_all_over(moment, options.visible, quad, {sprite.layer, depth, entity});
  }
}

void SpriteFinder::add_all_over(const Moment& moment, Box visible, const Quad& quad, QuadQueue::Key key) {
  const Box bounds = quad.bounds();
  const auto show = [&](Vec2 shift) {
    if (!bounds.moved(shift).overlaps(visible)) return;
    Quad moved = quad;
    moved.at.position += shift;
    queue_.make_room(1);
    queue_.add(key, quad.region.texture, std::bit_cast<PackedQuad>(moved));
  };
  show({});
  if (moment.can_cross(key.entity)) moment.for_each_echo(bounds, show);
}

}  // namespace orrery::detail
