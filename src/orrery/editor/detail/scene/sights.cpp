#include "orrery/editor/detail/scene/sights.hpp"

#include <unordered_map>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::editor {
namespace {

class Shapes {
 public:
  explicit Shapes(const Content& content) : content_(content) {}

  Sight of(Entity entity, const Transform& at, const Sprite* sprite, const TileSprite* tile, const MapObject* object,
           const Collider* collider) {
    if (const SpriteSheet* sheet = sprite ? sheet_called(sprite->sheet) : nullptr;
        sheet && sprite->frame < sheet->frames.size()) {
      const Vec2 size = to_vec2(sheet->frames[sprite->frame].area.size()) * sprite->scale;
      const Vec2 first = -size * sprite->pivot;
      return {entity, at, {lower_of(first, first + size), upper_of(first, first + size)}, true};
    }
    if (tile) return {entity, at, tile->area, true};
    Box shape;
    if (object && !object->outline.points.empty()) {
      shape = {object->outline.points[0], object->outline.points[0]};
      for (const Vec2 point : object->outline.points) shape = shape.merged({point, point});
    }
    if (collider && shape.size() == Vec2{})
      shape = Box::around(collider->offset, collider->radius > 0 ? Vec2{1, 1} * collider->radius : collider->size / 2);
    return {entity, at, shape};
  }

 private:
  const SpriteSheet* sheet_called(Name name) {
    if (name == last_name_) return last_;
    const auto [entry, is_new] = sheets_.try_emplace(last_name_ = name);
    if (is_new && !name.empty()) entry->second = content_.fetch<SpriteSheet>(name).value;
    return last_ = entry->second.get();
  }

  const Content& content_;
  std::unordered_map<Name, std::shared_ptr<const SpriteSheet>> sheets_;
  Name last_name_;
  const SpriteSheet* last_ = nullptr;
};

}  // namespace

Sight sight_of(const World& world, Entity entity) {
  return Shapes{world.content()}.of(entity, world.get<Transform>(entity), world.find<Sprite>(entity),
                                    world.find<TileSprite>(entity), world.find<MapObject>(entity),
                                    world.find<Collider>(entity));
}

std::span<const Sight> Sights::in(const Desk& desk, const PanZoom& view) {
  const Box area = view.shown().grown(16 / view.zoom);
  if (revision_ == desk.world_revision() && level_ == desk.level() && area_ == area) return sights_;
  revision_ = desk.world_revision();
  level_ = desk.level();
  area_ = area;
  sights_.clear();
  Shapes shapes{desk.game.content};
  const auto all = desk.world()
                       .query<Entity, const Transform, const Sprite*, const TileSprite*, const MapObject*,
                              const Collider*, Without<PlacedMap>>();
  for (const auto [entity, at, sprite, tile, object, collider] : all.in(level_)) {
    const Sight sight = shapes.of(entity, at, sprite, tile, object, collider);
    const Vec2 furthest = upper_of(-sight.shape.min, sight.shape.max);
    if (area.grown(furthest.x + furthest.y).contains(at.position)) sights_.push_back(sight);
  }
  return sights_;
}

Entity Sights::under_mouse(const Desk& desk, const PanZoom& view) {
  const Vec2 mouse = view.mouse(), least{7 / view.zoom, 7 / view.zoom};
  Entity found;
  float least_area = 0;
  for (const Sight& sight : in(desk, view)) {
    const Box shape = sight.shape.merged(Box::around(sight.shape.center(), least));
    if (!shape.contains(sight.at.rotation.inverse() * (mouse - sight.at.position))) continue;
    // Of two alike, the nearer wins.
    const float area = shape.size().x * shape.size().y + distance(sight.middle(), mouse) / 16;
    if (found && area > least_area) continue;
    found = sight.entity;
    least_area = area;
  }
  const World& world = desk.world();
  for (Entity above = found; above; above = world.parent_of(above)) {
    if (world.has<MapObject>(above)) return above;
  }
  return found;
}

}  // namespace orrery::editor
