#include "orrery/physics/detail/space.hpp"

#include <algorithm>
#include <functional>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// The optional terms are there so that gaining or losing one counts as being reshaped.
template <class... Filters>
auto colliders_in(const World& world, Level level) {
  return world
      .query<const Collider, const Transform, const MapObject*, const TileSprite*, const Outline*, const ExtraShapes*,
             Filters...>()
      .in(level);
}

bool meets_tiles(const Reach& reach) { return (reach.mask & default_layer) != 0 && reach.layers != 0; }

void add_if_overlapping(const Piece& own, Vec2 shift, const Piece& other, std::vector<Contact>& found) {
  if (own.identity.ignores(other.identity)) return;
  // Which of the two is searched from must not reach the rounding.
  const bool is_first = own.comes_before(other);
  const Piece &first = is_first ? own : other, &second = is_first ? other : own;
  if (shift == Vec2{} ? overlap(first.shape, second.shape)
                      : overlap(first.shape.moved(is_first ? shift : -shift), second.shape)) {
    found.push_back({first.identity.entity, second.identity.entity});
  }
}

}  // namespace

template <class... Queries>
void Space::refresh(ColliderIndex& index, const Queries&... queries) {
  survey_.blocks.clear();
  survey_.reshaped.clear();
  (queries.survey(survey_), ...);
  index.update(*world_, survey_, asker_);
}

Space& Space::of(const World& world, Level level, Asker asker) {
  std::vector<Space>& by_level = world.cache<std::vector<Space>>();
  if (level.index >= by_level.size()) by_level.resize(level.index + 1);
  Space& space = by_level[level.index];
  if (space.content_ != &world.content()) space = {};
  space.content_ = &world.content();
  space.world_ = &world;
  space.level_ = level;
  space.asker_ = asker;
  if (asker == Asker::query) space.queried_tick_ = world.tick();
  space.refresh_wrap();
  space.refresh(space.fixed_, colliders_in<Without<Body>, Without<Displacement>, Without<Attached>>(world, level));
  space.refresh_maps();
  space.tiles_stamp_.reset();
  return space;
}

void Space::prepare_for_queries(const World& world) {
  for (const Space& space : world.cache<std::vector<Space>>()) {
    // Where none has been run lately, the work would be wasted.
    if (space.queried_tick_ && *space.queried_tick_ + 1 >= world.tick() && world.exists(space.level_))
      of(world, space.level_).all_sets();
  }
}

void Space::refresh_wrap() {
  const Box area = world_->get<Wrap>(level_).area;
  if (area == wrap_.area) return;
  wrap_.area = area;
  resting_versions_.reset();
  shifts_.resize(1);
  const Vec2 size = upper_of(area.size(), {});
  for (const Vec2 shift : {Vec2{size.x, 0}, Vec2{0, size.y}, size, Vec2{size.x, -size.y}}) {
    if (std::ranges::find(shifts_, shift) == shifts_.end()) shifts_.insert(shifts_.end(), {shift, -shift});
  }
}

void Space::refresh_maps() {
  const List<Entity> maps = maps_in(*world_, level_);
  std::uint64_t hash = 0;
  for (const Entity map : maps) {
    hash = mix(mix(hash, hash_value(map)), world_->get<PlacedMap>(map).map.hash());
    if (const MapLayout* layout = world_->find<MapLayout>(map)) hash = mix(hash, hash_value(*layout));
  }
  if (hash == maps_hash_) return;
  maps_hash_.reset();  // A Fault may leave them half made.
  maps_.clear();
  for (const Entity map : maps) maps_.emplace_back(*world_, map);
  outlines_.assign(maps_.size(), {});
  maps_hash_ = hash;
}

const ColliderSet& Space::moving() {
  refresh(moving_, colliders_in<With<Displacement>, Without<Body>>(*world_, level_),
          colliders_in<With<Attached>, Without<Displacement>, Without<Body>>(*world_, level_));
  return moving_.set();
}

const ColliderSet& Space::sleeping() {
  refresh(sleeping_, colliders_in<With<Body>, With<Asleep>>(*world_, level_));
  return sleeping_.set();
}

const ColliderSet& Space::awake() {
  refresh(awake_, colliders_in<With<Body>, Without<Asleep>>(*world_, level_));
  return awake_.set();
}

std::uint64_t Space::tiles_version() const {
  if (maps_.empty()) return 0;
  std::uint64_t version = mix(*maps_hash_, world_->query<const ChangedChunk>().in(level_).version());
  for (const SolidTiles& tiles : maps_) version = mix(version, hash_value(world_->get<Transform>(tiles.map())));
  return version;
}

std::uint64_t Space::tiles_stamp() {
  if (!tiles_stamp_) tiles_stamp_ = tiles_version();
  return *tiles_stamp_;
}

TileOutlines::Source Space::outline_source(std::size_t map) { return {*world_, maps_[map], tiles_stamp()}; }

bool Space::may_meet_tiles(const Reach& reach) {
  return !maps_.empty() && meets_tiles(reach) && !clearance_.is_clear({*world_, maps_, tiles_stamp()}, reach.box);
}

bool Space::is_surely_clear(const Reach& reach) {
  if (shifts_.size() > 1 || may_meet_tiles(reach)) return false;
  bool is_clear = true;
  fixed().solids().each_meeting(reach, [&is_clear](std::uint32_t /*id*/) { is_clear = false; });
  return is_clear;
}

void Space::each_tile_piece(const Reach& reach, Delegate<void(const Piece&)> visit) {
  if (!meets_tiles(reach)) return;
  for (std::size_t map = 0; map < maps_.size(); ++map) outlines_[map].each_piece(outline_source(map), reach.box, visit);
}

std::optional<Piece> Space::way_out_of_tiles(const Reach& reach, Vec2 middle) {
  for (std::size_t map = 0; meets_tiles(reach) && map < maps_.size(); ++map) {
    if (auto piece = outlines_[map].way_out(outline_source(map), reach.box, middle)) return piece;
  }
  return std::nullopt;
}

void Space::find_obstacles(const Reach& reach, const Identity& identity, Vec2 origin, Obstacles& found) {
  found.pieces.clear();
  found.entities.clear();
  found.only_sides.clear();
  const auto add_part = [&found](const SolidTiles::Part& part) {
    found.pieces.push_back(part.shape);
    found.only_sides.push_back(part.material.only_side);
  };
  for (const Vec2 shift : shifts_) {
    const Vec2 shifted = origin + shift;
    for (SolidTiles& tiles : may_meet_tiles(reach.moved(shifted)) ? maps_ : std::span<SolidTiles>{}) {
      const Vec2 map_origin = world_->get<Transform>(tiles.map()).position - shifted;
      tiles.each_part(*world_, reach.box, map_origin, add_part);
      found.entities.resize(found.pieces.size(), tiles.map());
    }

    walls_.clear();
    fixed().solids().each_meeting(reach.moved(shifted), [&](std::uint32_t id) {
      if (!identity.ignores(fixed().piece(id).identity)) walls_.push_back(&fixed().piece(id));
    });
    std::ranges::sort(walls_, [](const Piece* a, const Piece* b) { return a->comes_before(*b); });
    for (const Piece* wall : walls_) {
      found.pieces.push_back(wall->shape.moved(-shifted));
      found.entities.push_back(wall->identity.entity);
      found.only_sides.push_back(wall->material.only_side);
    }
  }
}

void Space::cross_within(const ColliderSet& set, const LooseGrid& grid, std::vector<Contact>& found) {
  thread_local std::vector<std::uint32_t> ids;
  thread_local std::vector<Box> boxes;
  thread_local Pairs pairs;
  grid.list(ids, boxes);
  pairs.count = 0;
  pair_finder_.build(boxes);
  pair_finder_.find_pairs(pairs);
  for (std::size_t i = 0; i < pairs.count; ++i) {
    const std::uint32_t a = ids[pairs.first[i]], b = ids[pairs.second[i]];
    if (grid.reach(a).meets(grid.reach(b))) add_if_overlapping(set.piece(a), {}, set.piece(b), found);
  }
}

void Space::cross(const ColliderSet& a, const ColliderSet& b, bool solids_too, std::vector<Contact>& found) {
  struct Side {
    const ColliderSet* set;
    const LooseGrid* grid;
  };
  const auto cross_grids = [&](Side few, Side many) {
    if (few.grid->size() == 0 || many.grid->size() == 0) return;
    if (few.grid == many.grid && shifts_.size() == 1) return cross_within(*few.set, *few.grid, found);
    if (few.grid->size() > many.grid->size()) std::swap(few, many);
    const auto search_from = [&](std::uint32_t id) {
      const Piece& own = few.set->piece(id);
      for (const Vec2 shift : shifts_) {
        const auto test = [&](std::uint32_t other_id) {
          const Piece& other = many.set->piece(other_id);
          if (few.grid != many.grid || own.comes_before(other)) add_if_overlapping(own, shift, other, found);
        };
        many.grid->each_meeting(few.grid->reach(id).moved(shift), std::cref(test));
      }
    };
    few.grid->each(std::cref(search_from));
  };
  if (solids_too) cross_grids({&a, &a.solids()}, {&b, &b.solids()});
  cross_grids({&a, &a.sensors()}, {&b, &b.sensors()});
  cross_grids({&a, &a.sensors()}, {&b, &b.solids()});
  if (&a != &b) cross_grids({&a, &a.solids()}, {&b, &b.sensors()});
}

void Space::find_contacts(std::vector<Contact>& found, bool awake_have_sensors) {
  const ColliderSet &movers = moving(), &sleepers = sleeping();
  const bool rest_have_sensors = fixed().sensors().size() + sleepers.sensors().size() > 0;
  if (const std::pair versions{fixed_.version(), sleeping_.version()}; resting_versions_ != versions) {
    resting_contacts_.clear();
    cross(fixed(), fixed(), false, resting_contacts_);
    cross(fixed(), sleepers, false, resting_contacts_);
    cross(sleepers, sleepers, false, resting_contacts_);
    resting_versions_ = versions;
  }
  found = resting_contacts_;
  for (const ColliderSet* other : {&fixed(), &sleepers, &movers}) cross(movers, *other, true, found);
  // Bodies find each other without this set, so it is kept up only if something could overlap them.
  if (movers.size() > 0 || rest_have_sensors || awake_have_sensors) {
    const ColliderSet& bodies = awake();
    for (const ColliderSet* other : {&fixed(), &sleepers, &movers, &bodies})
      cross(bodies, *other, other == &movers, found);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

List<Level> every_level(const World& world) {
  List<Level> levels = world.levels();
  levels.push_back({});
  return levels;
}

}  // namespace orrery::detail
