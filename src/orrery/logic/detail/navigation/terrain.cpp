#include "orrery/logic/detail/navigation/terrain.hpp"

#include <bit>
#include <iterator>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/solid_tiles.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

/// With no map, a chart reaches at least this far beyond the walls.
constexpr float open_margin = 256;

std::uint64_t bits_of(Vec2 point) { return std::bit_cast<std::uint64_t>(point + Vec2{}); }

Vec2 floor_of(Vec2 point) { return {math::floor(point.x), math::floor(point.y)}; }
Vec2 ceil_of(Vec2 point) { return -floor_of(-point); }

bool has_shaped_tiles(const World& world, const MapReader& map) {
  return std::ranges::any_of(map.tilesets(), [&world](const TilesetUse& use) {
    return std::ranges::any_of(world.content().get<Tileset>(use.tileset).tiles,
                               [](const TileInfo& info) { return !info.shapes.empty(); });
  });
}

float nodes_over(Box area, Vec2 spacing) {
  const Vec2 size = area.size() / spacing + Vec2{3, 3};
  return size.x * size.y;
}

/// Sorts `now` by hash, as `before` is, and visits what only one of them has.
template <class Item, class Visit>
void each_difference(std::vector<Item>& now, const std::vector<Item>& before, Visit visit) {
  std::ranges::sort(now, {}, &Item::hash);
  thread_local std::vector<Item> differences;
  differences.clear();
  std::ranges::set_symmetric_difference(now, before, std::back_inserter(differences), {}, &Item::hash, &Item::hash);
  for (const Item& item : differences) visit(item);
}

}  // namespace

Terrain& Terrain::of(const World& world, Level level, detail::Asker asker) {
  require(!level || world.exists(level), "that level does not exist; it may have been discarded");
  auto& by_level = world.cache<std::vector<std::unique_ptr<Terrain>>>();
  if (level.index >= by_level.size()) by_level.resize(level.index + 1);
  std::unique_ptr<Terrain>& terrain = by_level[level.index];
  const Content& content = world.content();
  if (!terrain || terrain->content_ != &content || terrain->content_revision_ != content.revision()) {
    terrain = std::make_unique<Terrain>();
  }
  terrain->world_ = &world;
  terrain->content_ = nullptr;  // A Fault may leave it half made.
  terrain->content_revision_ = content.revision();
  terrain->level_ = level;
  terrain->follow_layout();
  terrain->follow_walls(asker);
  terrain->follow_tiles();
  terrain->forget_old_charts();
  terrain->content_ = &content;
  return *terrain;
}

void Terrain::forget_old_charts() {
  constexpr std::size_t most_charts = 256;
  while (charts_.size() > most_charts ||
         (charts_.size() > 4 && charts_.size() * charts_.front().chart->plan.lattice.count() > 4 * most_nodes)) {
    charts_.erase(charts_.begin());
  }
}

bool Terrain::is_on_grid(Vec2 point) const {
  const Vec2 cells = (point - grid_origin_) / tile_size_;
  return cells == floor_of(cells);
}

void Terrain::follow_layout() {
  const World& world = *world_;
  settings_ = world.get<NavigationSettings>(level_);
  maps_ = maps_in(world, level_);
  std::uint64_t hash = mix(mix(hash_value(level_), hash_value(settings_.area)), hash_value(settings_.spacing));
  hash = mix(hash, hash_value(world.get<Wrap>(level_)));
  for (const Entity map : maps_) {
    hash = mix(mix(hash, world.get<PlacedMap>(map).map.hash()), bits_of(world.get<Transform>(map).position));
    hash = mix(hash, hash_value(map));
    if (const MapLayout* layout = world.find<MapLayout>(map)) hash = mix(hash, hash_value(*layout));
  }
  if (std::exchange(layout_hash_, hash) == hash) return;
  const Vec2 area_size = settings_.area.size();
  require(math::is_finite(settings_.spacing + area_size.x + area_size.y), "NavigationSettings must be finite");

  charts_.clear();
  edits_.clear();
  tile_reaches_.clear();
  tiles_version_ = walls_version_ = std::nullopt;
  grid_origin_ = {};
  tile_size_ = to_vec2(Grid{}.tile_size);
  is_orthogonal_ = true;
  for (const Entity map : maps_) {
    const MapReader reader{world, map};
    const Vec2 size = upper_of(to_vec2(reader.grid().tile_size), {1, 1});
    map_bounds_ = map == maps_.front() ? reader.bounds() : map_bounds_.merged(reader.bounds());
    if (map == maps_.front() || size.x * size.y < tile_size_.x * tile_size_.y) {
      tile_size_ = size;
      grid_origin_ = reader.origin();
    }
    is_orthogonal_ = is_orthogonal_ && reader.grid().orientation == Orientation::orthogonal;
    tile_reaches_.push_back(detail::SolidTiles{world, map}.tile_reach());
  }

  maps_fill_cells_ = is_orthogonal_ && !maps_.empty() && settings_.spacing <= 0;
  for (const Entity map : maps_) {
    const MapReader reader{world, map};
    maps_fill_cells_ = maps_fill_cells_ && is_on_grid(reader.origin()) &&
                       is_on_grid(reader.origin() + to_vec2(reader.grid().tile_size)) &&
                       !has_shaped_tiles(world, reader);
    for (std::size_t layer = 0; layer < reader.layer_count(); ++layer) {
      if (reader.holds_tiles(layer) && !is_on_grid(reader.origin() + reader.layer(layer).offset)) {
        maps_fill_cells_ = false;
      }
    }
  }
}

void Terrain::follow_walls(detail::Asker asker) {
  survey_.blocks.clear();
  survey_.reshaped.clear();
  world_
      ->query<const Collider, const Transform, const MapObject*, const TileSprite*, const Outline*, const ExtraShapes*,
              Without<Body>, Without<Displacement>, Without<Attached>>()
      .in(level_)
      .survey(survey_);
  walls_.update(*world_, survey_, asker);
  if (std::exchange(walls_version_, walls_.version()) == walls_.version()) return;
  walls_.changes.clear();

  // The index would tell of sensors too, and not of what a running loop has reshaped, so compare the solid pieces.
  std::swap(solids_, earlier_solids_);
  solids_.clear();
  const Box area_before = area();
  walls_hash_ = 0;
  walls_fill_cells_ = true;
  wall_bounds_.reset();
  walls_.set().solids().each([this](std::uint32_t id) {
    const detail::Piece& piece = walls_.set().piece(id);
    std::uint64_t hash = mix(std::uint64_t{piece.material.layers} << 32 | piece.material.mask);
    for (const Vec2 point : piece.shape.points()) hash = mix(hash + bits_of(point));
    const Solid& solid = solids_.emplace_back(Solid{mix(hash + bits_of({piece.shape.radius})), piece.shape.bounds()});
    walls_hash_ += solid.hash;
    wall_bounds_ = solid.bounds.merged(wall_bounds_.value_or(solid.bounds));
    walls_fill_cells_ = walls_fill_cells_ && is_upright_box(piece.shape) && is_on_grid(solid.bounds.min) &&
                        is_on_grid(solid.bounds.max);
  });
  if (area() != area_before) charts_.clear();
  each_difference(solids_, earlier_solids_, [this](const Solid& solid) { smudge(solid.bounds); });
}

void Terrain::follow_tiles() {
  const World& world = *world_;
  const auto chunks = world.query<const detail::ChangedChunk>().in(level_);
  // The version leaves out chunks that were first changed inside a loop that is still running.
  const auto version = chunks.pending().empty() ? std::optional{chunks.version()} : std::nullopt;
  if (std::exchange(tiles_version_, version) == version && version) return;

  std::swap(edits_, earlier_edits_);
  edits_.clear();
  tiles_hash_ = 0;
  for (std::uint32_t map = 0; map < maps_.size(); ++map) {
    const auto* changed = world.find<detail::ChangedChunks>(maps_[map]);
    if (!changed) continue;
    for (const detail::ChunkPlace& place : changed->places) {
      const auto* chunk = world.find<detail::ChangedChunk>(place.holder);
      if (!chunk) continue;
      const std::uint64_t where =
          mix(std::uint64_t{map} << 32 | place.layer, std::bit_cast<std::uint64_t>(place.chunk));
      tiles_hash_ += edits_.emplace_back(Edit{mix(where, chunk->hash), map, place.layer, place.chunk}).hash;
    }
  }
  each_difference(edits_, earlier_edits_, [&](const Edit& edit) {
    const MapReader reader{world, maps_[edit.map]};
    const IntBox cells = cells_of(edit.chunk);
    const Vec2 first = reader.grid().center_of(cells.min);
    Box area{first, first};
    for (const Int2 corner : {cells.max, Int2{cells.min.x, cells.max.y}, Int2{cells.max.x, cells.min.y}}) {
      area = area.merged({reader.grid().center_of(corner), reader.grid().center_of(corner)});
    }
    // Twice the reach takes in the shifted rows of a staggered grid.
    smudge(area.grown(2 * tile_reaches_[edit.map]).moved(reader.origin() + reader.layer(edit.layer).offset));
  });
}

void Terrain::smudge(Box area) {
  const Vec2 wrap = upper_of(world_->get<Wrap>(level_).area.size(), {});
  const Int2 copies{wrap.x > 0, wrap.y > 0};
  for (const Entry& entry : charts_) {
    each_cell({Int2{} - copies, copies + Int2{1, 1}},
              [&](Int2 shift) { entry.chart->smudge(area.moved(to_vec2(shift) * wrap)); });
  }
}

Box Terrain::area() const {
  if (!is_endless()) return settings_.area.empty() ? map_bounds_ : settings_.area;
  const Box walls = wall_bounds_.value_or(Box{});
  return Box{floor_of(walls.min / open_margin) * open_margin, ceil_of(walls.max / open_margin) * open_margin}.grown(
      open_margin);
}

Chart::Plan Terrain::plan_for(const Traveller& rounded, bool is_coarse) const {
  const Box within = area();
  Vec2 spacing = tile_size_, anchor = grid_origin_ + tile_size_ / 2;
  if (is_coarse) {
    // One that is two tiles wide has its middle on the line between them.
    anchor = grid_origin_ + rounded.size / 2;
  } else if (settings_.spacing > 0) {
    spacing = {settings_.spacing, settings_.spacing};
  } else {
    // The finest that leaves a chart small. A slanted grid has narrower gaps, and needs it more.
    spacing = is_orthogonal_ ? tile_size_ / 4 : Vec2{tile(), tile()} / 4;
    if (nodes_over(within, spacing) > (is_orthogonal_ ? 1 << 17 : 1 << 22)) spacing *= 2;
    if (nodes_over(within, spacing) >= most_nodes) spacing *= 2;
    while (is_endless() && nodes_over(within, spacing) > 1 << 22 && math::is_finite(spacing.x)) spacing *= 2;
  }
  if (!(nodes_over(within, spacing) < most_nodes)) {
    fail(concat("the level \"", world_->name_of(level_), "\" is too large to find paths in: it has over ", most_nodes,
                " places to try; give its NavigationSettings a smaller area or a wider spacing"));
  }
  const Vec2 first = floor_of((within.min - anchor) / spacing), last = ceil_of((within.max - anchor) / spacing);
  const Vec2 size = upper_of(last - first + Vec2{1, 1}, {3, 3});
  return {.level = level_,
          .traveller = rounded,
          .lattice = {anchor + first * spacing, spacing, floor_to_int2(size)},
          .area = within,
          .keeps_to_maps = !maps_.empty() && settings_.area.empty(),
          .has_a_node_a_tile = is_coarse && rounded.size == tile_size_};
}

Chart& Terrain::chart_for(const Traveller& traveller) {
  require(math::is_finite(traveller.size.x + traveller.size.y), "a traveller needs a finite size");
  const bool is_coarse = maps_fill_cells_ && walls_fill_cells_;
  const float width = math::max(traveller.size.x, traveller.size.y);
  const Vec2 size = traveller.is_round ? Vec2{width, width} : traveller.size;
  const Vec2 grain = is_coarse ? tile_size_ : tile_size_ / 8,
             grains = (size - Vec2{detail::slop, detail::slop}) / grain;
  rounded_.size = upper_of(ceil_of(grains), {1, 1}) * grain;
  rounded_.is_round = traveller.is_round && !is_coarse;
  if (rounded_.is_round) rounded_.size.x = rounded_.size.y = math::min(rounded_.size.x, rounded_.size.y);
  rounded_.layers = traveller.layers;
  rounded_.mask = traveller.mask;
  rounded_.flies = traveller.flies;
  rounded_.costs.clear();
  rounded_.costs.append(traveller.costs);

  auto found = std::ranges::find_if(charts_, [&](const Entry& entry) {
    return entry.is_coarse == is_coarse && entry.chart->plan.traveller == rounded_;
  });
  if (found == charts_.end()) {
    found = charts_.insert(charts_.end(),
                           {is_coarse, std::make_unique<Chart>(*world_, maps_, plan_for(rounded_, is_coarse))});
  }
  found->chart->repaint(*world_);
  return *found->chart;
}

}  // namespace orrery::nav
