#include "orrery/physics/detail/space.hpp"

#include <algorithm>
#include <functional>

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// The optional terms are there for their versions.
template <class... Filters>
auto colliders_in(const World& world, Level level) {
  return world.query<Entity, const Collider, const Transform, const MapObject*, const TileSprite*, Filters...>().in(
      level);
}

template <class Colliders>
void add_all(ColliderSet& set, const World& world, const Colliders& colliders) {
  colliders.each([&](Entity entity, const Collider& collider, const Transform& at, const MapObject* /*object*/,
                     const TileSprite* /*sprite*/) { set.add(world, entity, collider, at); });
}

}  // namespace

Space& Space::of(const World& world, Level level, Asker asker) {
  std::vector<Space>& by_level = world.cache<std::vector<Space>>();
  if (level.index >= by_level.size()) by_level.resize(level.index + 1);
  Space& space = by_level[level.index];
  space.asker_ = asker;
  space.refresh(world, level);
  return space;
}

template <class Make>
void Space::update(Source& source, std::uint64_t version, Make make) const {
  const bool is_trusted = !source.query_tick || (asker_ == Asker::query && source.query_tick == world_->tick());
  if (source.version == version && is_trusted) return;
  source = {};  // A Fault may leave the thing half made.
  make();
  source.version = version;
  if (asker_ == Asker::query) source.query_tick = world_->tick();
}

void Space::refresh(const World& world, Level level) {
  world_ = &world;
  level_ = level;

  if (const Box area = world.get<Wrap>(level).area; area != wrap_.area) {
    wrap_.area = area;
    fixed_contacts_.reset();
    shifts_.resize(1);
    const Vec2 size = upper_of(area.size(), {});
    for (const Vec2 shift : {Vec2{size.x, 0}, Vec2{0, size.y}, size, Vec2{size.x, -size.y}}) {
      if (std::ranges::find(shifts_, shift) == shifts_.end()) shifts_.insert(shifts_.end(), {shift, -shift});
    }
  }

  const auto fixed = colliders_in<Without<Displacement>, Without<Attached>>(world, level);
  update(fixed_source_, fixed.version(), [&] {
    fixed_contacts_.reset();
    fixed_.clear();
    add_all(fixed_, world, fixed);
    fixed_.build();
  });

  const auto maps = world.query<Entity, const PlacedMap, const MapLayout*>().in(level);
  update(maps_source_, maps.version(), [&] {
    maps_.clear();
    for (const auto [map, placed, layout] : maps) maps_.emplace_back(world, map);
  });
}

const ColliderSet& Space::moving() {
  const auto displaced = colliders_in<With<Displacement>>(*world_, level_);
  const auto attached = colliders_in<With<Attached>, Without<Displacement>>(*world_, level_);
  update(moving_source_, mix(displaced.version(), attached.version()), [&] {
    moving_.clear();
    add_all(moving_, *world_, displaced);
    add_all(moving_, *world_, attached);
    moving_.build();
  });
  return moving_;
}

void Space::find_obstacles(const Reach& reach, const Identity& identity, Vec2 origin, Obstacles& found) {
  found.pieces.clear();
  found.entities.clear();
  const bool meets_tiles = (reach.mask & default_layer) != 0 && reach.layers != 0;
  for (const Vec2 shift : shifts_) {
    const Vec2 shifted = origin + shift;
    for (SolidTiles& tiles : maps_) {
      if (meets_tiles) tiles.gather(*world_, reach.box, shifted, found.pieces);
      found.entities.resize(found.pieces.size(), tiles.map());
    }

    walls_.clear();
    fixed_.tree().each_meeting(reach.moved(shifted), [&](std::uint32_t id) {
      if (!fixed_.part(id).sensor && !identity.ignores(fixed_.part(id).identity)) walls_.push_back(id);
    });
    std::ranges::sort(walls_);
    for (const std::uint32_t id : walls_) {
      found.pieces.push_back(fixed_.piece(id).moved(-shifted));
      found.entities.push_back(fixed_.part(id).identity.entity);
    }
  }
}

void Space::cross(const ColliderSet& a, const ColliderSet& b, std::vector<Contact>& found) const {
  const bool is_one_set = &a == &b;
  // Within one set, a shift finds the same pairs as its opposite.
  for (std::size_t i = 0; i < shifts_.size(); i += is_one_set ? 2 : 1) {
    const auto test = [&](std::uint32_t a_id, std::uint32_t b_id) {
      if (is_one_set && i == 0 && b_id < a_id) std::swap(a_id, b_id);  // The tree's order must not reach the rounding.
      const ColliderSet::Part &first = a.part(a_id), &second = b.part(b_id);
      const bool are_walls = &a == &fixed_ && !first.sensor && !second.sensor;
      if (are_walls || first.identity.ignores(second.identity)) return;
      if (!overlap(a.piece(a_id).moved(shifts_[i]), b.piece(b_id))) return;
      const auto [low, high] = std::minmax(first.identity.entity, second.identity.entity);
      found.push_back({low, high});
    };
    const BoxTree::VisitPair visit = std::cref(test);
    is_one_set&& i == 0 ? a.tree().each_pair(visit) : a.tree().each_pair(shifts_[i], b.tree(), visit);
  }
}

void Space::find_contacts(std::vector<Contact>& found) {
  if (!fixed_contacts_) cross(fixed_, fixed_, fixed_contacts_.emplace());
  found = *fixed_contacts_;
  cross(moving(), fixed_, found);
  cross(moving_, moving_, found);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

List<Level> every_level(const World& world) {
  List<Level> levels = world.levels();
  levels.push_back({});
  return levels;
}

}  // namespace orrery::detail
