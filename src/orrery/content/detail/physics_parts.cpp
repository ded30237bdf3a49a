#include "orrery/content/detail/physics_parts.hpp"

#include "orrery/content/detail/components.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/pieces.hpp"
#include "orrery/physics/joint.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content {
namespace {

const Outline* outline_of(const BundledEntity& entity) {
  if (const auto* own = find<Outline>(entity)) return own;
  const auto* object = find<MapObject>(entity);
  return object ? &object->outline : nullptr;
}

/// In the entity's own coordinates.
Box drawn_bounds(const BundledEntity& entity) {
  const Outline* outline = outline_of(entity);
  if (!outline || outline->points.empty()) return {};
  Box box{outline->points[0], outline->points[0]};
  for (const Vec2 point : outline->points) box = box.merged({point, point});
  return box;
}

Vec2 in_coordinates_of(const BundledEntity& entity, Vec2 point) {
  const Transform* at = find<Transform>(entity);
  return at ? at->rotation.inverse() * (point - at->position) : point;
}

/// The engine takes a joint's own place for its pivot, or for the end of a rod that is on `b`.
void fit_to_line(BundledEntity& object, const BundledEntity& a) {
  Joint& joint = *find<Joint>(object);
  Transform& at = *find<Transform>(object);
  List<Vec2>& points = find<MapObject>(object)->outline.points;
  if (joint.kind == JointKind::revolute) joint.kind = JointKind::distance;

  Vec2 origin = points[0];
  if (joint.kind == JointKind::distance) {
    const Vec2 first = in_coordinates_of(a, at * points[0]), last = in_coordinates_of(a, at * points[1]);
    const Box bounds = drawn_bounds(a);
    const bool is_drawn_from_a = distance(first, bounds.nearest_to(first)) <= distance(last, bounds.nearest_to(last));
    joint.anchor_a = is_drawn_from_a ? first : last;
    origin = points[is_drawn_from_a ? 1 : 0];
  } else {
    joint.axis = normalized(points[1] - points[0]);
  }
  at.position = at * origin;
  for (Vec2& point : points) point -= origin;
}

}  // namespace

std::optional<FieldFault> collider_fault(const BundledEntity& entity) {
  const auto fault_of = [](std::string_view component, const Collider& collider,
                           const Outline* outline) -> std::optional<FieldFault> {
    if (const char* fault = detail::fault_of(collider)) return FieldFault{component, {}, concat("it ", fault)};
    const std::string fault = collider.outline && outline ? detail::fault_of(*outline) : "";
    return fault.empty() ? std::nullopt : std::optional{FieldFault{component, {}, "its outline " + fault}};
  };
  if (const auto* extras = find<ExtraShapes>(entity)) {
    for (const ExtraShape& extra : extras->shapes) {
      if (auto fault = fault_of("ExtraShapes", extra.collider, &extra.outline)) return fault;
    }
  }
  const auto* collider = find<Collider>(entity);
  return collider ? fault_of("Collider", *collider, outline_of(entity)) : std::nullopt;
}

std::optional<FieldFault> missing_part_fault(const BundledEntity& entity) {
  if (const auto* joint = find<Joint>(entity); joint && !joint->a && !find<Body>(entity)) {
    return FieldFault{"Joint", "a", "a joint needs a body; name one here"};
  }
  const auto* collider = find<Collider>(entity);
  const Outline* outline = outline_of(entity);
  if (collider && collider->outline && find<Body>(entity) && !find<TileSprite>(entity) &&
      (!outline || outline->form == Outline::Form::point)) {
    return FieldFault{"Collider", "outline", "a Body needs a shape; draw one, or give a size or a radius"};
  }
  return std::nullopt;
}

std::optional<BundledEntity> fit_drawn_joint(BundledEntity& object, const BundledEntity* a) {
  Joint joint = *find<Joint>(object);
  if (a && a != &object) {
    if (find<MapObject>(object)->outline.form == Outline::Form::polyline && !find<Collider>(object))
      fit_to_line(object, *a);
    return std::nullopt;
  }
  // A body that holds its own joint, and gives no anchors, is held by its middle.
  if (joint.anchor_a != Vec2{} || joint.anchor_b != Vec2{} || joint.kind == JointKind::distance) return std::nullopt;
  joint.a = object.id;
  const Transform middle = *find<Transform>(object) * Transform{drawn_bounds(object).center()};
  object.components.erase_if([](const Any& component) { return component.as<Joint>() != nullptr; });
  return BundledEntity{.parent = object.id, .components = {Any{middle}, Any{joint}}};
}

}  // namespace orrery::content
