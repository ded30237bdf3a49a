#include "orrery/content/detail/tiled/map_objects.hpp"

#include <algorithm>

#include "orrery/content/detail/object_components.hpp"
#include "orrery/content/detail/physics_parts.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/joint.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::content::tiled {
namespace {

/// What a map's bundle calls an object. The children of prefabs have ids of another generation.
Entity entity_of_object(std::uint32_t id) { return {id, 2}; }

Label read_label(const Node& text, Vec2 box) {
  constexpr std::array aligns{Align::start, Align::center, Align::end, Align::start};
  return {.text = text["text"].text(),
          .size = static_cast<float>(text["pixelsize"].number(1, limits::image_side, 16)),
          .color = read_color(text["color"]).value_or(Color::rgb(0)),
          .box = box,
          .horizontal = aligns[text["halign"].choice({"left", "center", "right", "justify"})],
          .vertical = aligns[text["valign"].choice({"top", "center", "bottom"})],
          .wraps = text["wrap"].boolean()};
}

class ObjectCompiler {
 public:
  ObjectCompiler(MapReading& reading, std::span<const ObjectLayer> layers)
      : reading_(reading),
        library_(Library::of(reading.content)),
        entities_(reading.map.objects.entities),
        projection_(object_projection(reading.map.grid)),
        filler_(*library_.game),
        entity_budget_(reading.name, limits::map_entities,
                       concat("its objects make more than ", limits::map_entities, " entities; split the map")) {
    for (const ObjectLayer& layer : layers) {
      for (const Value& object : layer.node["objects"].items()) {
        reading.report.attempt([&] { ids_.emplace(given_id(layer.node.child(object)), false); });
      }
    }
    for (const auto& [id, is_taken] : ids_) last_id_ = math::max(last_id_, id);
  }

  void add_layer(const ObjectLayer& layer) {
    const std::size_t first = entities_.size();
    const Node objects = layer.node["objects"];
    for (const Value& item : objects.items()) {
      reading_.report.attempt([&] { add_object(objects.child(item), reading_.map.layers[layer.index].style); });
    }

    std::vector<std::pair<float, std::size_t>> sprites;
    for (std::size_t i = first; i < entities_.size(); ++i) {
      if (find<TileSprite>(entities_[i])) sprites.emplace_back(ensure<Transform>(entities_[i]).position.y, i);
    }
    if (layer.node["draworder"].choice({"topdown", "index"}) == 0) std::ranges::sort(sprites);
    for (const auto& [y, index] : sprites) ensure<TileSprite>(entities_[index]).order = next_order_++;
  }

  /// Once every object is there, since a joint may come before its bodies.
  void fit_joints() {
    std::map<Entity, std::size_t> places;
    std::vector<std::size_t> joints;
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      if (find<Joint>(entities_[i]) && find<MapObject>(entities_[i])) joints.push_back(i);
    }
    for (std::size_t i = 0; !joints.empty() && i < entities_.size(); ++i) places.emplace(entities_[i].id, i);
    for (const std::size_t index : joints) {
      const auto a = places.find(find<Joint>(entities_[index])->a);
      if (auto pivot = fit_drawn_joint(entities_[index], a == places.end() ? nullptr : &entities_[a->second])) {
        pivot->id = bundled_id(entities_.size());
        entities_.push_back(std::move(*pivot));
      }
    }
  }

 private:
  struct KnownClass {
    const Prefab* prefab = nullptr;
    Name file;
    std::int64_t bytes = 0;
  };

  static std::uint32_t given_id(const Node& object) {
    return static_cast<std::uint32_t>(object["id"].integer(0, INT32_MAX, 0));
  }

  /// Merges and old maps leave objects with a shared id, or none. The first keeps it, and the rest get new ones.
  std::uint32_t unique_id(std::uint32_t given) {
    return given == 0 || std::exchange(ids_[given], true) ? ++last_id_ : given;
  }

  const KnownClass& look_up(std::string_view class_name) {
    const auto [found, is_new] = classes_.try_emplace(std::string{class_name});
    KnownClass& known = found->second;
    if (!is_new) return known;
    if (const auto [prefab, file] = prefab_of_class(reading_.content, reading_.name, class_name); prefab) {
      known = {prefab, file, static_cast<std::int64_t>(owned_bytes(type_of<Bundle>(), &prefab->bundle))};
      library_.prefabs_built_on->insert(file);
    }
    return known;
  }

  /// Adds the object's entity, then its prefab's children.
  std::span<BundledEntity> add_entities(Entity id, const KnownClass& known, const Transform& at, int line) {
    const std::size_t first = entities_.size();
    entity_budget_.spend(known.prefab ? std::ssize(known.prefab->bundle.entities) : 1, line);
    reading_.budget.spend(known.bytes, line);
    if (known.prefab) {
      add_prefab(known.prefab->bundle, id);
    } else {
      entities_.push_back({id});
    }
    ensure<Transform>(entities_[first]);
    const std::span<BundledEntity> added = std::span{entities_}.subspan(first);
    for (BundledEntity& entity : added) {
      if (auto* own = find<Transform>(entity)) *own = at * *own;
    }
    return added;
  }

  void add_prefab(const Bundle& prefab, Entity root) {
    std::map<Entity, Entity> new_ids{{prefab.entities[0].id, root}};
    for (std::size_t i = 1; i < prefab.entities.size(); ++i) {
      new_ids.emplace(prefab.entities[i].id, bundled_id(entities_.size() + i));
    }
    const auto renumber = [&new_ids](void* field) {
      Entity& id = *static_cast<Entity*>(field);
      const auto found = new_ids.find(id);
      id = id && found != new_ids.end() ? found->second : Entity{};
    };
    const std::size_t first = entities_.size();
    for (const BundledEntity& entity : prefab.entities) {
      visit_each(type_of<BundledEntity>(), &entities_.push_back(entity), type_of<Entity>(), renumber);
    }
    entities_[first].id = root;
  }

  Value properties_of(const Object& object, std::string_view class_name, const TileInfo* tile) const {
    Value properties = reading_.properties.defaults_of(class_name);
    if (tile && !tile->properties.items.empty()) {
      reading_.budget.spend(bytes_of(tile->properties));
      properties.merge(tile->properties);
    }
    for (std::size_t i = object.sources().size(); i-- > 0;) {
      reading_.properties.apply(properties, object.sources()[i]["properties"]);
    }
    return properties;
  }

  /// What a tile object's picture fills, in its own coordinates.
  Box area_of(const Object& object, const PlacedTile& tile) const {
    const Vec2 natural = to_vec2(tile.info->picture.area.size());
    Vec2 size{object["width"].pixels(), object["height"].pixels()};
    size = {size.x == 0 ? natural.x : size.x, size.y == 0 ? natural.y : size.y};
    const Vec2 anchor = tile.tileset->object_anchor.value_or(
        Vec2{reading_.map.grid.orientation == Orientation::isometric ? 0.5F : 0, 1});
    Vec2 scale = size / natural;
    if (tile.tileset->keeps_aspect) scale.x = scale.y = math::min(scale.x, scale.y);
    const Vec2 fitted = tile.tileset->keeps_aspect ? natural * scale : size;
    return Box::at((size - fitted) / 2 - size * anchor + tile.tileset->offset * scale, fitted);
  }

  /// Gives the entity what the object looks like, and returns its outline.
  Outline add_look(BundledEntity& entity, const Object& object, const PlacedTile& tile, Vec2 parallax) const {
    if (tile.info) {
      const Box area = area_of(object, tile);
      // Where the prefab has a Sprite, the tile only stands in for it in the editor.
      if (!find<Sprite>(entity)) {
        ensure<TileSprite>(entity) = {
            .tileset = tile.tileset_name, .tile = tile.tile, .area = area, .parallax = parallax};
      }
      return outline_of(area);
    }
    const Node text = object["text"];
    if (!text) return object.outline(projection_);
    const Vec2 size{object["width"].pixels(), object["height"].pixels()};
    ensure<Label>(entity) = read_label(text, size);
    return outline_of({{}, size});
  }

  /// Calls `change(tint, layer)` for all that these entities draw.
  template <class Change>
  static void restyle(std::span<BundledEntity> entities, Change change) {
    for (BundledEntity& entity : entities) {
      if (auto* sprite = find<Sprite>(entity)) change(sprite->tint, sprite->layer);
      if (auto* sprite = find<TileSprite>(entity)) change(sprite->tint, sprite->layer);
      if (auto* label = find<Label>(entity)) change(label->color, label->layer);
    }
  }

  /// Its prefab has loaded, so any other fault than a sheet left unnamed is the object's own.
  void check_sprites(const Node& object, std::span<const BundledEntity> family, const KnownClass& known) const {
    if (const auto fault = sprite_fault(reading_.content, family.front())) object.refuse(fault->message());
    for (std::size_t i = 0; i < family.size(); ++i) {
      const auto fault = unnamed_sheet_fault(family[i]);
      if (!fault) continue;
      if (known.file.empty() || !unnamed_sheet_fault(known.prefab->bundle.entities[i])) object.refuse(fault->message());
      refuse(known.file, 0, fault->message());
    }
  }

  static void check_physics(const Node& node, const Object& object, std::span<const BundledEntity> family) {
    for (const BundledEntity& entity : family) {
      if (const auto fault = collider_fault(entity)) node.refuse(fault->message());
      if (const auto fault = missing_part_fault(entity)) node.refuse(fault->message());
    }
    const auto* collider = find<Collider>(family.front());
    if (collider && collider->outline && math::min(object["width"].pixels(), object["height"].pixels()) < 0) {
      node.refuse("it collides, and its width or height is negative");
    }
    const Outline& outline = find<MapObject>(family.front())->outline;
    if (!collider && find<Joint>(family.front()) && outline.form == Outline::Form::polyline &&
        (outline.points.size() != 2 || outline.points[0] == outline.points[1])) {
      node.refuse("a joint's line needs exactly two points, which lie apart");
    }
  }

  void add_object(const Node& unnamed, const LayerStyle& style) {
    const std::uint32_t given = given_id(unnamed), id = unique_id(given);
    const std::string_view own_name = unnamed["name"].text();
    const std::string place = concat("object ", given, own_name.empty() ? "" : ' ' + in_quotes(own_name));
    const Node node = unnamed.called(place);

    const Object object{reading_.content, node, reading_.budget};
    PlacedTile tile = object.tile(reading_.tilesets);
    tile.tile = on_grid(tile.tile, reading_.map.grid);
    const std::string_view class_name =
        object.class_name().empty() && tile.info ? tile.info->class_name.view() : object.class_name();
    Value properties = properties_of(object, class_name, tile.info);
    Transform at = object.transform(projection_);
    at.position += style.offset;

    const KnownClass& known = look_up(class_name);
    const std::span<BundledEntity> family = add_entities(entity_of_object(id), known, at, node.line());
    BundledEntity& entity = family.front();
    const std::size_t from_prefab = known.prefab ? known.prefab->bundle.entities[0].components.size() : 0;
    if (const std::string_view name = object["name"].text(); !name.empty()) ensure<Named>(entity).name = name;
    Outline outline = add_look(entity, object, tile, style.parallax);
    const bool is_one_way = says_one_way(properties);
    const bool is_drawn = outline.form != Outline::Form::point && !object["text"];
    const bool is_wall =
        is_drawn && says_solid(properties).value_or(style.solid || is_one_way) && !find<Collider>(entity);
    if (is_wall) ensure<Collider>(entity);
    ensure<MapObject>(entity) = {id, reading_.name, class_name, std::move(outline)};

    const std::int16_t layer = says_layer(node, properties).value_or(style.layer);
    restyle(family, [layer](Color& /*tint*/, std::int16_t& own) {
      own = static_cast<std::int16_t>(math::clamp<int>(own + layer, INT16_MIN, INT16_MAX));
    });
    const auto entity_of = [this](std::int64_t target) {
      const auto wanted = static_cast<std::uint32_t>(target);
      return wanted == target && ids_.contains(wanted) ? std::optional{entity_of_object(wanted)} : std::nullopt;
    };
    if (!properties.items.empty()) {
      filler_.fill(entity, from_prefab, properties, {std::string{node.file().view()}, node.line(), place, entity_of},
                   reading_.report);
      reading_.map.object_properties.emplace(id, std::move(properties));
    }
    if (is_wall && find<Joint>(entity) && !find<Body>(entity)) {
      entity.components.erase_if([](const Any& component) { return component.as<Collider>() != nullptr; });
    } else if (is_wall || (is_drawn && find<Body>(entity))) {
      // Its prefab or its properties may have given it another shape.
      Collider& collider = ensure<Collider>(entity);
      if (collider.radius == 0 && collider.size == Collider::default_size && !collider.capsule) collider.outline = true;
    }
    if (auto* collider = find<Collider>(entity); collider && is_one_way) collider->one_way = true;
    check_physics(node, object, family);
    const bool is_visible = style.visible && object["visible"].boolean(true);
    const Color tint = style.tint.faded(is_visible ? static_cast<float>(object["opacity"].number(0, 1, 1)) : 0);
    restyle(family, [tint](Color& own, std::int16_t& /*layer*/) { own = own * tint; });
    check_sprites(node, family, known);
  }

  MapReading& reading_;
  const Library& library_;
  List<BundledEntity>& entities_;
  Affine projection_;
  ComponentFiller filler_;
  Budget entity_budget_;
  std::unordered_map<std::string, KnownClass> classes_;
  /// Every id in the file, and whether an object has taken it.
  std::unordered_map<std::uint32_t, bool> ids_;
  std::uint32_t last_id_ = 0;
  std::int32_t next_order_ = 0;
};

}  // namespace

void compile_objects(MapReading& reading, std::span<const ObjectLayer> layers) {
  ObjectCompiler compiler{reading, layers};
  for (const ObjectLayer& layer : layers) reading.report.attempt([&] { compiler.add_layer(layer); });
  if (reading.report.errors().empty()) compiler.fit_joints();
}

}  // namespace orrery::content::tiled
