#include "orrery/render/detail/casters.hpp"

#include <algorithm>

#include "orrery/scene/outlines.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

void Casters::gather(const Moment& moment, Box area, bool with_tiles) {
  area_ = area;
  searches_ = 0;
  corners_.clear();
  casters_.clear();
  for (std::vector<std::uint32_t>& cell : cells_) cell.clear();
  for (const auto [entity, at, caster] :
       moment.world().query<Entity, const Transform, const ShadowCaster>().in(moment.level())) {
    add_entity(moment, entity, moment.transform_of(entity, at), caster);
  }
  if (with_tiles) add_maps(moment);
}

void Casters::add_entity(const Moment& moment, Entity entity, const Transform& at, const ShadowCaster& caster) {
  const auto first = static_cast<std::uint32_t>(corners_.size());
  const auto add = [&](std::span<const Vec2> corners) {
    for (const Vec2 corner : corners) corners_.push_back(at * (corner + caster.offset));
  };
  bool closed = true;
  if (!caster.points.empty()) {
    add(caster.points);
    closed = caster.points.size() > 2;
  } else if (caster.size != Vec2{}) {
    const Vec2 half = caster.size / 2;
    add(std::array{-half, Vec2{half.x, -half.y}, half, Vec2{-half.x, half.y}});
  } else if (caster.radius > 0) {
    static const List<Vec2> circle = corners_of({Outline::Form::ellipse, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
    for (const Vec2 corner : circle) corners_.push_back(at * caster.offset + corner * caster.radius);
  } else if (const auto* object = moment.world().find<MapObject>(entity);
             object && object->outline.form != Outline::Form::point && !moment.world().has<TileSprite>(entity)) {
    add(corners_of(object->outline));
    closed = is_closed(object->outline);
  } else {
    add(silhouettes_.hull_of(moment.world(), entity));
  }
  const std::span corners = std::span{corners_}.subspan(first);
  if (closed && signed_area(corners) < 0) std::ranges::reverse(corners);
  keep({.first = first, .is_closed = closed, .is_two_sided = !closed || caster.shades_itself});
}

void Casters::add_maps(const Moment& moment) {
  const World& world = moment.world();
  std::erase_if(maps_, [&](const auto& entry) {
    return !world.has<PlacedMap>(entry.first) || world.level_of(entry.first) != moment.level();
  });
  for (const auto [entity] : world.query<Entity, With<PlacedMap>>().in(moment.level())) {
    const MapReader map{world, entity};
    TileEdges& tiles = maps_[entity];
    tiles.update(map, area_.moved(-map.origin()), world.content().revision());
    for (const bool are_lines : {false, true}) {
      for (const auto [from, to] : are_lines ? tiles.lines() : tiles.edges()) {
        const auto first = static_cast<std::uint32_t>(corners_.size());
        corners_.insert(corners_.end(), {from + map.origin(), to + map.origin()});
        keep({.first = first, .is_two_sided = are_lines, .is_tiles = !are_lines});
      }
    }
  }
}

void Casters::keep(Caster caster) {
  caster.count = static_cast<std::uint32_t>(corners_.size()) - caster.first;
  caster.bounds = Box::around({}, {-math::infinity, -math::infinity});
  for (const Vec2 corner : std::span{corners_}.subspan(caster.first))
    caster.bounds = caster.bounds.merged({corner, corner});
  if (caster.count < 2 || !caster.bounds.overlaps(area_)) return corners_.resize(caster.first);
  const auto index = static_cast<std::uint32_t>(casters_.size());
  each_cell(cells_of(caster.bounds), [&](Int2 cell) { cells_[cell.y * grid_side + cell.x].push_back(index); });
  casters_.push_back(caster);
}

IntBox Casters::cells_of(Box box) const {
  const auto cell_at = [this](Vec2 point) {
    const Int2 cell = floor_to_int2((point - area_.min) / area_.size() * grid_side);
    return Int2{math::clamp(cell.x, 0, grid_side - 1), math::clamp(cell.y, 0, grid_side - 1)};
  };
  return {cell_at(box.min), cell_at(box.max) + Int2{1, 1}};
}

std::span<const Casters::Near> Casters::around(Vec2 center, float reach) {
  near_.clear();
  ++searches_;
  each_cell(cells_of(Box::around(center, {reach, reach})), [&](Int2 cell) {
    for (const std::uint32_t index : cells_[cell.y * grid_side + cell.x]) {
      Caster& caster = casters_[index];
      if (std::exchange(caster.seen_at, searches_) != searches_) add_near(caster, center, reach);
    }
  });
  return near_;
}

void Casters::add_near(const Caster& caster, Vec2 center, float reach) {
  const Vec2 to_bounds = caster.bounds.nearest_to(center) - center;
  const std::span corners = std::span{corners_}.subspan(caster.first, caster.count);
  if (length_squared(to_bounds) > reach * reach) return;
  if (caster.is_closed && to_bounds == Vec2{} && polygon_contains(corners, center)) return;

  for (std::size_t index = caster.is_closed ? 0 : 1; index < corners.size(); ++index) {
    const Vec2 from = corners[(index == 0 ? corners.size() : index) - 1] - center, to = corners[index] - center;
    const Vec2 along = to - from;
    if (!(length_squared(along) > 0)) continue;
    const Vec2 nearest = from + along * math::clamp(-dot(from, along) / length_squared(along), 0.0F, 1.0F);
    if (!(length_squared(nearest) < reach * reach)) continue;
    near_.push_back({{from, to}, nearest, caster.is_tiles});
    if (caster.is_two_sided) near_.push_back({{to, from}, nearest, false});
  }
}

}  // namespace orrery::detail
