#include "orrery/rpg/detail/ground_chart.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/surface.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/outlines.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::rpg {
namespace {

Name ground_called(const Rules& rules, const Surface& surface) {
  for (const Name ground : rules.names<GroundRule>()) {
    if (surface.is_called(ground.view())) return ground;
  }
  return {};
}

/// A cache: the grounds of each tileset's tiles, or an empty list if none of them has one.
struct TileGrounds {
  std::unordered_map<Name, std::vector<Name>> by_tileset;
  std::uint64_t revision = 0;
};

const std::vector<Name>& grounds_of(const World& world, Name tileset) {
  auto& known = world.cache<TileGrounds>();
  if (std::exchange(known.revision, world.content().revision()) != world.content().revision()) known.by_tileset.clear();
  // It is asked for each time, so that it counts as read whoever has filled the cache.
  const std::vector<TileInfo>& tiles = world.content().get<Tileset>(tileset).tiles;
  const auto [found, is_new] = known.by_tileset.try_emplace(tileset);
  if (!is_new) return found->second;
  for (const TileInfo& tile : tiles)
    found->second.push_back(ground_called(rules_of(world), {tile.class_name, tile.properties}));
  if (std::ranges::all_of(found->second, &Name::empty)) found->second.clear();
  return found->second;
}

}  // namespace

GroundChart::GroundChart(const World& world, Level level) : world_(world), level_(level) {
  const Value nothing;
  for (const Entity entity : level ? maps_in(world, level) : List<Entity>{}) {
    Map& map = maps_.push_back(Map{entity, {world, entity}});
    const MapReader& reader = map.reader;
    bounds_ = bounds_.empty() ? reader.bounds() : bounds_.merged(reader.bounds());
    bool has_named_tiles = false;
    for (const TilesetUse& use : reader.tilesets())
      has_named_tiles |= !map.tiles.push_back(&grounds_of(world, use.tileset))->empty();
    for (std::size_t index = 0; index < reader.layer_count(); ++index) {
      const LayerStyle& style = reader.layer(index);
      if (!reader.holds_tiles(index) || style.parallax != Vec2{1, 1}) continue;
      const TileMap* source = reader.source();
      const Value& properties = source && index < source->layers.size() ? source->layers[index].properties : nothing;
      const Name ground = ground_called(rules_of(world), {style.name, properties});
      if (has_named_tiles || !ground.empty())
        layers_.push_back({maps_.size() - 1, index, reader.origin() + style.offset, ground});
    }
  }
  std::ranges::reverse(layers_);
  has_one_grid_ = !layers_.empty() && std::ranges::all_of(layers_, [this](const Layer& layer) {
    return layer.map == layers_[0].map && layer.origin == layers_[0].origin;
  });

  for (const auto [zone, patch] : world.query<Entity, const GroundPatch, With<Zone>>().in(level)) {
    if (patch.enabled) patches_.push_back({zone, zone_corners(world, zone), patch.ground.name});
  }
  sort_with(patches_, [&world](const Patch& a, const Patch& b) { return zone_outranks(world, a.zone, b.zone); });
}

/// The ground of a cell that an actor was last in. A world caches one for each entity's index.
struct GroundChart::Memo {
  std::uint64_t version = 0;
  Int2 cell;
  Name ground;
};

const GroundChart::Patch* GroundChart::patch_at(Vec2 point) const {
  const auto* found =
      std::ranges::find_if(patches_, [point](const Patch& patch) { return polygon_contains(patch.corners, point); });
  return found != patches_.end() ? found : nullptr;
}

Ref<kind::ground> GroundChart::at(Vec2 point) const {
  const Patch* patch = patch_at(point);
  return {patch ? patch->ground : of_tiles_at(point)};
}

/// Of all that decides the ground of a cell.
std::uint64_t GroundChart::version() const {
  const Map& map = maps_[layers_[0].map];
  std::uint64_t version =
      mix(world_.content().revision(), world_.query<const orrery::detail::ChangedChunk>().in(level_).version());
  version = mix(mix(version, hash_value(map.entity)), reinterpret_cast<std::uintptr_t>(map.reader.source()));
  for (const TilesetUse& use : map.reader.tilesets()) version = mix(version, hash_value(use));
  for (const Layer& layer : layers_) version = mix(mix(version, layer.index), layer.ground.hash());
  return version | 1;
}

Ref<kind::ground> GroundChart::under(Entity actor, Vec2 point) {
  if (!has_one_grid_ || patch_at(point)) return at(point);
  if (!memos_) {
    memos_ = &world_.cache<std::vector<Memo>>();
    version_ = version();
  }
  if (actor.index >= memos_->size()) memos_->resize(actor.index + 1);
  Memo& memo = (*memos_)[actor.index];
  const Int2 cell = maps_[layers_[0].map].reader.grid().cell_at(point - layers_[0].origin);
  if (memo.version != version_ || memo.cell != cell) memo = {version_, cell, of_tiles_at(point)};
  return {memo.ground};
}

Name GroundChart::of_tiles_at(Vec2 point) const {
  for (const Layer& layer : layers_) {
    const auto& [entity, reader, tiles] = maps_[layer.map];
    const Tile tile = reader.tile(layer.index, reader.grid().cell_at(point - layer.origin));
    const TilesetUse* use = tile ? tileset_of(reader.tilesets(), tile) : nullptr;
    if (!use) continue;
    const std::vector<Name>& grounds = *tiles[static_cast<std::size_t>(use - reader.tilesets().data())];
    const std::uint32_t index = tile.id() - use->first_id;
    if (index < grounds.size() && !grounds[index].empty()) return grounds[index];
    if (!layer.ground.empty()) return layer.ground;
  }
  return {};
}

bool GroundChart::is_footing(Vec2 point, const Collider& feet) const {
  const auto* rule = rules_of(world_).find<GroundRule>(at(point));
  return (!rule || rule->form == GroundRule::Form::firm) && (bounds_.empty() || bounds_.contains(point)) &&
         fits(world_, feet, {point}, level_);
}

Vec2 GroundChart::footing_near(Vec2 point, const Collider& feet) const {
  if (is_footing(point, feet)) return point;
  for (int ring = 1; ring <= 64; ++ring) {
    for (int turn = 0; turn < 16; ++turn) {
      const Vec2 near =
          point + Rotation::from_degrees(22.5F * static_cast<float>(turn)).forward() * (8 * static_cast<float>(ring));
      if (is_footing(near, feet)) return near;
    }
  }
  return point;
}

Ref<kind::ground> ground_at(const World& world, Level level, Vec2 point) { return GroundChart{world, level}.at(point); }

}  // namespace orrery::rpg
