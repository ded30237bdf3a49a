#include <algorithm>
#include <cmath>
#include <map>

#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/edit/detail/tiled/document.hpp"

namespace orrery::edit::tiled {
namespace {

using Object = Document::Object;
using Targets = std::unordered_map<std::uint32_t, std::uint32_t>;

/// Rounded, so that what is left of a float's last bits is not written.
Value measure(const Document& map, double number) {
  if (!(std::abs(number) <= content::limits::pixel_coordinate)) {
    map.refuse(concat("an object must stay within ", content::limits::pixel_coordinate, " pixels of the origin"));
  }
  return Value::of_real(std::round(number * 1e4) / 1e4 + 0.0);
}

/// A step in pixels, in the coordinates that objects are saved in.
std::pair<double, double> unprojected(const Document& map, Vec2 step) {
  const Affine to = content::tiled::object_projection(map.grid);
  const double a = to.x_axis.x, b = to.y_axis.x, c = to.x_axis.y, d = to.y_axis.y, scale = a * d - b * c;
  return {(d * step.x - b * step.y) / scale, (a * step.y - c * step.x) / scale};
}

Fields moved(const Document& map, const Element& object, Vec2 by) {
  const auto [x, y] = unprojected(map, by);
  Fields fields;
  if (x != 0) fields.push_back({"x", measure(map, map.number(object, "x") + x)});
  if (y != 0) fields.push_back({"y", measure(map, map.number(object, "y") + y)});
  return fields;
}

/// What its templates say, if they can be read.
std::span<const content::Node> templates_of(const Document& map, const Element& object) {
  const std::optional<std::string> path = map.syntax->get(object, "template");
  if (!map.content || !path) return {};
  const auto loaded = map.content->load<content::tiled::ObjectTemplate>(content::resolve(map.syntax->file, *path));
  return loaded ? (*loaded)->sources : std::span<const content::Node>{};
}

double degrees_of(const Document& map, const Element& object) {
  if (object.find("rotation")) return map.number(object, "rotation");
  for (const content::Node& source : templates_of(map, object)) {
    if (const content::Node rotation = source["rotation"]) return rotation.number(-1e9, 1e9);
  }
  return 0;
}

/// Takes `count` ids, and returns the first. The ids that the importer gives to objects with none would change with
/// the highest, so those are written down, but for objects that are `gone`.
std::uint32_t take_ids(Splices& out, const Document& map, std::size_t count, const Targets& gone = {}) {
  const std::int64_t next = map.next_object_id + static_cast<std::int64_t>(count);
  if (next > INT32_MAX) map.refuse("the map has run out of object ids; lower its nextobjectid");
  for (const Object& object : map.objects) {
    if (object.has_id || gone.contains(object.id)) continue;
    map.syntax->set(out, *object.element, {{"id", Value::of_integer(object.id)}});
  }
  if (map.syntax->get(map.syntax->root, "nextobjectid") != concat(next)) {
    map.syntax->set(out, map.syntax->root, {{"nextobjectid", Value::of_integer(next)}});
  }
  return static_cast<std::uint32_t>(map.next_object_id);
}

void check_room(const Document& map, std::size_t count) {
  if (map.objects.size() + count <= content::limits::map_entities) return;
  map.refuse(concat("the map would have more than ", content::limits::map_entities, " objects; split it"));
}

Record record_of(const Document& map, const NewObject& object, std::uint32_t id, Vec2 offset) {
  Record record{"object", {{"id", Value::of_integer(id)}}, property_records(map, object.properties)};
  Fields& fields = record.fields;
  if (!object.name.empty()) fields.push_back({"name", map.checked_text(object.name)});
  if (!object.class_name.empty()) {
    const bool says_class = map.syntax->get(map.syntax->root, "version") == "1.9";
    fields.push_back({says_class ? "class" : "type", map.checked_text(object.class_name)});
  }
  const auto [x, y] = unprojected(map, object.position - offset - content::tiled::object_projection(map.grid).origin);
  fields.insert(fields.end(), {{"x", measure(map, x)}, {"y", measure(map, y)}});
  record.is_point = object.size == Vec2{};
  if (!record.is_point) {
    fields.insert(fields.end(), {{"width", measure(map, object.size.x)}, {"height", measure(map, object.size.y)}});
  }
  if (object.degrees != 0) fields.push_back({"rotation", measure(map, std::fmod(object.degrees, 360))});
  return record;
}

}  // namespace

MapFile::Added add_objects(const Document& map, std::size_t layer, std::span<const NewObject> objects) {
  const auto& [element, offset] = map.layer(layer, MapLayer::Kind::objects);
  MapFile::Added added;
  if (objects.empty()) return added;
  check_room(map, objects.size());
  std::uint32_t id = take_ids(added.splices, map, objects.size());
  std::vector<Record> records;
  for (const NewObject& object : objects)
    records.push_back(record_of(map, object, added.ids.emplace_back(id++), offset));
  added.splices.push_back(map.syntax->insert(*element, Part::objects, records));
  return added;
}

MapFile::Added copy_objects(const Document& map, std::span<const std::uint32_t> ids, Vec2 by) {
  MapFile::Added added;
  if (ids.empty()) return added;
  check_room(map, ids.size());
  const Syntax& syntax = *map.syntax;
  Targets copies;
  for (std::uint32_t next = take_ids(added.splices, map, ids.size()); const std::uint32_t id : ids) {
    added.ids.push_back(copies.try_emplace(map.object(id).id, next++).first->second);
  }
  std::map<std::size_t, std::pair<Slot, std::string>> layers;
  for (const Object& object : map.objects) {
    const auto copy = copies.find(object.id);
    if (copy == copies.end()) continue;
    Fields fields = moved(map, *object.element, by);
    fields.push_back({"id", Value::of_integer(copy->second)});
    Splices changes;
    syntax.set(changes, *object.element, fields);
    redirect(changes, map, *object.element, copies);
    for (Splice& change : changes) change.at -= object.element->begin;

    auto& [slot, all] = layers[object.layer];
    if (all.empty()) {
      slot = syntax.slot(*map.layers[object.layer].element, Part::objects);
    } else {
      all.append(syntax.separator()).append(slot.line_start);
    }
    all += spliced(syntax.text_of(*object.element), changes);
  }
  for (const auto& [index, layer] : layers) added.splices.push_back(layer.first.filled(layer.second));
  return added;
}

Splices remove_objects(const Document& map, std::span<const std::uint32_t> ids) {
  Splices out;
  if (ids.empty()) return out;
  Targets gone;
  for (const std::uint32_t id : ids) gone.emplace(map.object(id).id, 0);
  take_ids(out, map, 0, gone);
  std::map<std::size_t, Elements> layers;
  for (const Object& object : map.objects) {
    if (gone.contains(object.id)) {
      layers[object.layer].push_back(object.element);
    } else {
      redirect(out, map, *object.element, gone);
    }
  }
  for (const auto& [index, elements] : layers)
    map.syntax->erase(out, *map.layers[index].element, Part::objects, elements);
  for (Elements owners{&map.syntax->root}; !owners.empty();) {
    const Element& owner = *owners.back();
    owners.pop_back();
    redirect(out, map, owner, gone);
    std::ranges::copy(map.syntax->items(owner, Part::layers), std::back_inserter(owners));
  }
  return out;
}

Splices move_objects(const Document& map, std::span<const ObjectMove> moves) {
  std::map<std::uint32_t, ObjectMove> sums;
  for (const ObjectMove& move : moves) {
    ObjectMove& sum = sums[move.id];
    sum = {move.id, sum.by + move.by, sum.degrees + move.degrees};
  }
  Splices out;
  for (const auto& [id, move] : sums) {
    const Element& object = *map.object(id).element;
    Fields fields = moved(map, object, move.by);
    if (move.degrees != 0) {
      fields.push_back({"rotation", measure(map, std::fmod(degrees_of(map, object) + move.degrees, 360))});
    }
    map.syntax->set(out, object, fields);
  }
  return out;
}

Splices resize_object(const Document& map, std::uint32_t id, Vec2 size) {
  const Element& object = *map.object(id).element;
  if (map.syntax->has_shape(object, "polygon") || map.syntax->has_shape(object, "polyline")) {
    map.refuse(concat("object ", id, " is made of points, and has no size; move its points in Tiled"));
  }
  if (size.x < 0 || size.y < 0) map.refuse("an object's width and height cannot be negative");
  Splices out;
  map.syntax->set(out, object, {{"width", measure(map, size.x)}, {"height", measure(map, size.y)}});
  if (size != Vec2{} && map.syntax->has_shape(object, "point")) map.syntax->clear_point(out, object);
  return out;
}

}  // namespace orrery::edit::tiled
