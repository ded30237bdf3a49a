#include "orrery/render/detail/sprite_finder.hpp"

#include <algorithm>
#include <bit>

#include "orrery/render/detail/sprite_styles.hpp"
#include "orrery/render/detail/tile_quads.hpp"
#include "orrery/scene/sprite_marks.hpp"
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
  return std::ranges::count(sorted_layers, layer) != 0;
}

/// For a sprite that stands at `y`.
inline std::uint32_t depth_of(const Sprite& sprite, const Region& frame, float y,
                              std::span<const std::int16_t> sorted_layers) {
  if (sorted_layers.empty()) return UINT32_MAX;
  const float height = frame.size().y * sprite.scale.y;
  // Not a branch, since neighbouring rows differ in layer at random.
  const std::uint32_t unsorted = static_cast<std::uint32_t>(is_sorted_by_y(sprite.layer, sorted_layers)) - 1;
  return depth_of(y + math::max(height, 0.0F) - height * sprite.pivot.y) | unsorted;
}

/// In one comparison, where g++ makes two of `==`.
bool is_same(Entity a, Entity b) { return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b); }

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

SpriteFinder::Rows SpriteFinder::find_before(const World& previous, const Rows& now) {
  // Any one entity may be new, or have been moved to fill a gap.
  constexpr std::size_t most_samples = 4;
  for (std::size_t row = 0; row < std::min(now.entities.size(), most_samples); ++row) {
    const auto fits = [&](std::size_t index) {
      return index < previous_rows_.size() && previous_rows_[index].has(now.entities[row], row);
    };
    // A table's blocks mostly follow each other in memory, which saves a lookup that misses the cache.
    std::size_t index = latest_found_ + 1;
    if (!fits(index)) {
      const Transform* sample = previous.find<Transform>(now.entities[row]);
      index = std::ranges::upper_bound(previous_rows_, sample, {}, &Rows::transforms) - previous_rows_.begin() - 1;
    }
    if (fits(index)) return previous_rows_[latest_found_ = index];
  }
  return {};
}

void SpriteFinder::add_sprites(const Moment& moment, const Options& options) {
  const World* previous = moment.previous();
  list_rows(moment.world(), moment.level(), rows_);

  if (previous) {
    list_rows(*previous, moment.level(), previous_rows_);
    std::ranges::sort(previous_rows_, {}, &Rows::transforms);
  }
  strays_.clear();
  const auto add_run = moment.corrections() ? &SpriteFinder::add_ordinary<true> : &SpriteFinder::add_ordinary<false>;
  const bool sorts_pins =
      !options.sorted_layers.empty() && !moment.world().query<With<Pinned>>().in(moment.level()).empty();
  for (const Rows& now : rows_) {
    Rows before = previous ? find_before(*previous, now) : now;
    if (options.styles && options.styles->applies_to(now.entities, now.sprites)) before = {};  // All become strays.
    if (sorts_pins && !now.entities.empty() && moment.world().has<Pinned>(now.entities[0])) before = {};
    for (std::size_t row = 0; (row = (this->*add_run)(moment, options, now, before, row)) < now.entities.size();
         ++row) {
      const Row odd{now.entities[row], &now.transforms[row], &now.sprites[row]};
      if (before.has(odd.entity, row)) {
        add_unusual(moment, options, odd);
      } else {
        strays_.push_back(odd);
      }
    }
  }
  add_strays(moment, options);
}

void SpriteFinder::add_strays(const Moment& moment, const Options& options) {
  // Each lookup misses the cache. In short loops of their own, they wait for memory together.
  if (const World* previous = moment.previous()) {
    for (const Row& row : strays_) prefetch(previous->find<Transform>(row.entity));
  }
  for (const Row& row : strays_) {
    prefetch(moment.world().find<Transform>(row.entity));
    prefetch(row.sprite);
  }
  for (const Row& row : strays_) add_unusual(moment, options, row);
}

template <bool corrects>
std::size_t SpriteFinder::add_ordinary(const Moment& moment, const Options& options, Rows now, Rows before,
                                       std::size_t row) {
  // The loop makes no calls and works on copies, so that all that it needs stays in registers.
  const Blender blender = moment.blender();
  const Float4 visible = edges_of(options.visible), inland = edges_of(moment.inland());
  // Where a sprite's size does not matter: on the screen, or nowhere in a Wrap.
  const Float4 clear = all(inland == -math::infinity) ? visible : Float4{} + math::infinity;
  const std::span<const std::int16_t> sorted_layers = options.sorted_layers;
  const Pictures& pictures = pictures_;
  QuadQueue::Batch batch = queue_.open(now.entities.size() - row);

  for (const std::size_t end = std::min(now.entities.size(), before.entities.size()); row < end; ++row) {
    const Sprite& sprite = now.sprites[row];
    if (row % 4 == 0) {  // A cache line of Transforms, and two of Sprites.
      prefetch(&sprite, lookahead);
      prefetch(&sprite, lookahead + 2);
      prefetch(now.entities.data(), row + lookahead);
      prefetch(now.transforms, row + lookahead);
      prefetch(before.entities.data(), row + lookahead);
      prefetch(before.transforms, row + lookahead);
    }
    if (is_hidden(sprite)) continue;
    const std::span<const Region> frames = pictures.recent_frames_of(sprite.sheet);
    if (sprite.frame >= frames.size()) break;
    const Region& frame = frames[sprite.frame];

    // Most entities are in the same row as a tick ago.
    if (!is_same(before.entities[row], now.entities[row])) break;
    const auto latest = std::bit_cast<Float4>(now.transforms[row]);
    const Float4 step = latest - std::bit_cast<Float4>(before.transforms[row]);
    if (!blender.is_ordinary(step)) break;
    Float4 at = blender.back_from(latest, step);
    if constexpr (corrects) at = moment.corrections()->shown(now.entities[row], at);

    const Float4 place = __builtin_shufflevector(at, -at, 0, 1, 4, 5);
    if (!all(place >= clear)) {
      const float reach = reach_of(sprite, frame);
      if (!all(place - reach >= inland)) break;
      if (!all(place + reach >= visible)) continue;
    }
    batch.add({sprite.layer, frame.texture, depth_of(sprite, frame, at[1], sorted_layers), now.entities[row].index},
              PackedQuad::of(at, sprite, frame));
  }
  queue_.close(batch);
  return row;
}

void SpriteFinder::add_unusual(const Moment& moment, const Options& options, const Row& row) {
  const Sprite& sprite = *row.sprite;
  if (is_hidden(sprite)) return;
  const Region frame = pictures_.frame_of(sprite);
  const Transform at = moment.transform_of(row.entity, *row.transform);
  add_all_over(moment, options, row.entity, {at, sprite.scale, sprite.pivot, frame, sprite.tint}, sprite.layer,
               depth_among(moment, options, row, depth_of(sprite, frame, at.position.y, options.sorted_layers)));
}

std::uint32_t SpriteFinder::depth_among(const Moment& moment, const Options& options, const Row& row,
                                        std::uint32_t own) {
  const World& world = moment.world();
  if (own == UINT32_MAX || !world.has<Pinned>(row.entity)) return own;
  const Entity parent = world.parent_of(row.entity);
  const Row bearer{parent, world.find<Transform>(parent), world.find<Sprite>(parent)};
  if (!bearer.sprite || is_hidden(*bearer.sprite) || bearer.sprite->layer != row.sprite->layer) return own;
  const float y = moment.transform_of(parent, *bearer.transform).position.y;
  const List<Entity> children = world.children_of(parent);
  return depth_among(moment, options, bearer,
                     depth_of(*bearer.sprite, pictures_.frame_of(*bearer.sprite), y, options.sorted_layers)) +
         1 + static_cast<std::uint32_t>(std::ranges::find(children, row.entity) - children.begin());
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
    add_all_over(moment, options, entity, quad, sprite.layer, depth);
  }
}

void SpriteFinder::add_all_over(const Moment& moment, const Options& options, Entity entity, Quad quad,
                                std::int16_t layer, std::uint32_t depth) {
  if (options.styles) quad = options.styles->dress(entity, quad, layer, depth);
  const Box bounds = quad.bounds();
  QuadQueue::Batch batch = queue_.open(4);
  const auto show = [&](Vec2 shift) {
    if (!bounds.moved(shift).overlaps(options.visible)) return;
    Quad moved = quad;
    moved.at.position += shift;
    batch.add({layer, quad.region.texture, depth, entity.index}, std::bit_cast<PackedQuad>(moved));
  };
  show({});
  moment.for_each_echo(bounds, [&](Vec2 shift) {
    if (moment.can_cross(entity)) show(shift);
  });
  queue_.close(batch);
}

}  // namespace orrery::detail
