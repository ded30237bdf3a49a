#include "orrery/content/detail/tiled/object.hpp"

#include <cmath>

#include "orrery/content/detail/tiled/document.hpp"

namespace orrery::content::tiled {
namespace {

using Form = Outline::Form;

Outline read_points(const Node& list, Form form) {
  Outline outline{form};
  for (const Value& item : list.items()) {
    outline.points.push_back({list.child(item)["x"].pixels(), list.child(item)["y"].pixels()});
  }
  return outline.points.empty() ? Outline{Form::point, {Vec2{}}} : outline;
}

Outline read_outline(const Object& object) {
  const Box frame{{}, {object["width"].pixels(), object["height"].pixels()}};
  for (const Node& source : object.sources()) {
    if (const Node points = source["polygon"]) return read_points(points, Form::polygon);
    if (const Node points = source["polyline"]) return read_points(points, Form::polyline);
    if (source["point"].boolean()) return {Form::point, {Vec2{}}};
    if (source["ellipse"].boolean()) return outline_of(frame, Form::ellipse);
    if (source["capsule"].boolean()) return outline_of(frame, Form::capsule);
  }
  return frame.max == Vec2{} ? Outline{Form::point, {Vec2{}}} : outline_of(frame);
}

Vec2 within_limits(const Node& object, Vec2 point) {
  constexpr float farthest = limits::pixel_coordinate;
  if (math::abs(point.x) <= farthest && math::abs(point.y) <= farthest) return point;
  object.refuse(concat("it reaches more than ", limits::pixel_coordinate, " pixels from the origin; move it nearer"));
}

}  // namespace

ObjectTemplate load_template(const Content& content, Name name) {
  ObjectTemplate loaded{open_document(content, name, "template")};
  const Node root{*loaded.document, name};
  if (!root["object"]) root.refuse("the template holds no object; save it again from Tiled");
  Budget budget = Budget::for_expansion(name);
  const Object object{content, root["object"], budget};

  TilesetList tilesets;
  if (const Node tileset = root["tileset"]) tilesets.add(content, tileset, concat(name, "#tileset=0"));
  loaded.sources = object.sources();
  loaded.tile = object.tile(tilesets);
  for (const Node& source : loaded.sources) loaded.bytes += bytes_of(source.value());
  object.outline({});  // So that a template's own faults are found with no instance.
  return loaded;
}

Object::Object(const Content& content, const Node& node, Budget& budget) : sources_{node} {
  const Node path = node["template"];
  if (path.text().empty()) return;
  base_ = &need_linked<ObjectTemplate>(content, path, "template");
  budget.spend(base_->bytes, node.line());
  sources_.insert(sources_.end(), base_->sources.begin(), base_->sources.end());
}

Node Object::operator[](std::string_view key) const {
  for (const Node& source : sources_) {
    if (const Node found = source[key]) return found;
  }
  return sources_.front()[key];
}

std::string_view Object::class_name() const {
  for (const Node& source : sources_) {
    if (const std::string_view name = class_of(source); !name.empty()) return name;
  }
  return {};
}

PlacedTile Object::tile(const TilesetList& tilesets) const {
  const Node id = sources_.front()["gid"];
  const Tile tile{static_cast<std::uint32_t>(id.integer(0, UINT32_MAX, 0))};
  if (!tile) return base_ ? base_->tile : PlacedTile{};
  if (!tilesets.holds(tile.id())) id.refuse(tilesets.why_missing(tile.id()));
  return tilesets.find(tile);
}

Transform Object::transform(const Affine& projection) const {
  const Node& own = sources_.front();
  const double degrees = (*this)["rotation"].number(-1e9, 1e9, 0);
  return {within_limits(own, projection * Vec2{own["x"].pixels(), own["y"].pixels()}),
          Rotation::from_degrees(static_cast<float>(std::fmod(degrees, 360)))};
}

Outline Object::outline(const Affine& projection) const {
  Outline outline = read_outline(*this);
  const Affine about_origin{{}, projection.x_axis, projection.y_axis};
  for (Vec2& point : outline.points) point = within_limits(sources_.front(), about_origin * point);
  return outline;
}

Affine object_projection(const Grid& grid) {
  const Vec2 size = to_vec2(grid.tile_size);
  if (grid.orientation == Orientation::isometric) {
    // Along both of the grid's axes, a cell is as long as a tile is high.
    const float slant = size.x / size.y / 2;
    return {{static_cast<float>(grid.rows) * size.x / 2, 0}, {slant, 0.5F}, {-slant, 0.5F}};
  }
  const Vec2 skew = to_vec2(grid.skew);
  return {{}, {1, skew.y / size.x}, {skew.x / size.y, 1}};
}

std::string_view class_of(const Node& object_or_tile) {
  const std::string_view type = object_or_tile["type"].text();
  return type.empty() ? object_or_tile["class"].text() : type;
}

}  // namespace orrery::content::tiled
