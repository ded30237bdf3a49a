#include "orrery/server/detail/replication/extent.hpp"

#include "orrery/physics/collider.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/scene/zone.hpp"
#include "orrery/world/game.hpp"

namespace orrery::replication {
namespace {

bool is_for_whole_level(const World& world, Entity entity) {
  if (world.has<PlacedMap>(entity) || world.has<DayClock>(entity)) return true;
  if (const auto* tile = world.find<TileSprite>(entity); tile && tile->parallax != Vec2{1, 1}) return true;
  if (world.has<Zone>(entity) || world.has<Player>(entity)) return false;
  const auto* shading = world.find<Shading>(entity);
  return world.has<Ambient>(entity) || world.has<Music>(entity) || world.has<Ambience>(entity) ||
         (shading && shading->on != Shading::On::sprite);
}

Vec2 both(float length) { return {length, length}; }

Box box_of(const Collider& collider) {
  return Box::around(collider.offset, collider.radius > 0 ? both(collider.radius) : collider.size / 2);
}

template <class... Ts>
bool is_one_of(const TypeInfo& type) {
  return ((&type == &type_of<Ts>()) || ...);
}

}  // namespace

Box extent_of(const World& world, Entity entity) {
  if (is_for_whole_level(world, entity)) return everywhere;
  Box all;
  const auto add = [&all](Box box) { all = all.merged(box); };
  const auto add_points = [&add](const List<Vec2>& points, Vec2 offset) {
    for (const Vec2 point : points) add({point + offset, point + offset});
  };

  const auto* collider = world.find<Collider>(entity);
  const Vec2 shift = collider && collider->outline ? collider->offset : Vec2{};
  if (collider) add(box_of(*collider));
  if (const auto* outline = world.find<Outline>(entity)) add_points(outline->points, shift);
  if (const auto* object = world.find<MapObject>(entity)) add_points(object->outline.points, shift);
  if (const auto* extras = world.find<ExtraShapes>(entity)) {
    for (const ExtraShape& shape : extras->shapes) {
      float reach = length(box_of(shape.collider).size()) / 2;
      for (const Vec2 point : shape.outline.points) reach = math::max(reach, length(point));
      add(Box::around(shape.collider.offset, both(reach)));
    }
  }
  if (const auto* zone = world.find<Zone>(entity)) add(zone->area);
  if (const auto* tile = world.find<TileSprite>(entity)) add(tile->area);
  if (const auto* label = world.find<Label>(entity)) add(Box::at({}, label->box));
  if (const auto* light = world.find<Light>(entity)) add(Box::around(light->offset, both(light->radius)));
  if (const auto* caster = world.find<ShadowCaster>(entity)) {
    add(Box::around(caster->offset, upper_of(caster->size / 2, both(caster->radius))));
    add_points(caster->points, caster->offset);
  }
  if (const auto* loop = world.find<SoundLoop>(entity)) {
    const Vec2 sight = world.game().settings.sight;
    add(Box::around({}, upper_of(both(loop->reach > 0 ? loop->reach : 2 * sight.x) - sight, {})));
  }
  return all;
}

bool gives_extent(const TypeInfo& component) {
  return is_one_of<Collider, Outline, MapObject, ExtraShapes, Zone, TileSprite, Label, Light, ShadowCaster, SoundLoop,
                   Shading>(component);
}

}  // namespace orrery::replication
