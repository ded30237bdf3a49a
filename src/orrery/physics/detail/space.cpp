#include "orrery/physics/detail/space.hpp"

#include <algorithm>
#include <functional>

#include "orrery/core/reflect.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// The optional terms are there so that gaining or losing one counts as being reshaped.
template <class... Filters>
auto colliders_in(const World& world, Level level) {
  return world.query<const Collider, const Transform, const MapObject*, const TileSprite*, Filters...>().in(level);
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
  space.refresh_wrap();
  space.refresh(space.fixed_, colliders_in<Without<Displacement>, Without<Attached>>(world, level));
  space.refresh_maps();
  return space;
}

void Space::refresh_wrap() {
  const Box area = world_->get<Wrap>(level_).area;
  if (area == wrap_.area) return;
  wrap_.area = area;
  fixed_contacts_.reset();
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
  maps_hash_ = hash;
}

const ColliderSet& Space::moving() {
  refresh(moving_, colliders_in<With<Displacement>>(*world_, level_),
          colliders_in<With<Attached>, Without<Displacement>>(*world_, level_));
  return moving_.set();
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
    fixed().each_meeting(reach.moved(shifted), [&](std::uint32_t id) {
      if (!fixed().part(id).sensor && !identity.ignores(fixed().part(id).identity)) walls_.push_back(id);
    });
    std::ranges::sort(walls_);
    for (const std::uint32_t id : walls_) {
      found.pieces.push_back(fixed().piece(id).moved(-shifted));
      found.entities.push_back(fixed().part(id).identity.entity);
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
      const bool are_walls = &a == &fixed() && !first.sensor && !second.sensor;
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
  if (std::exchange(fixed_contacts_rebuilds_, fixed_.rebuilds()) != fixed_.rebuilds()) fixed_contacts_.reset();
  if (!fixed_contacts_) cross(fixed(), fixed(), fixed_contacts_.emplace());
  found = *fixed_contacts_;
  const ColliderSet& others = moving();
  cross(others, fixed(), found);
  cross(others, others, found);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

List<Level> every_level(const World& world) {
  List<Level> levels = world.levels();
  levels.push_back({});
  return levels;
}

}  // namespace orrery::detail
