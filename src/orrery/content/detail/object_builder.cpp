#include "orrery/content/detail/object_builder.hpp"

#include <algorithm>

#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/physics_parts.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/joint.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::content {
namespace {

/// What a map's bundle calls an object. The children of prefabs have ids of another generation.
Entity entity_of_object(std::uint32_t id) { return {id, 2}; }

/// Calls `change(tint, layer)` for all that these entities draw.
template <class Change>
void restyle(std::span<BundledEntity> entities, Change change) {
  for (BundledEntity& entity : entities) {
    if (auto* sprite = find<Sprite>(entity)) change(sprite->tint, sprite->layer);
    if (auto* sprite = find<TileSprite>(entity)) change(sprite->tint, sprite->layer);
    if (auto* label = find<Label>(entity)) change(label->color, label->layer);
  }
}

void check_physics(const PlacedObject& object, std::span<const BundledEntity> family) {
  for (const BundledEntity& entity : family) {
    if (const auto fault = collider_fault(entity)) object.node.refuse(fault->message());
    if (const auto fault = missing_part_fault(entity)) object.node.refuse(fault->message());
  }
  const auto* collider = find<Collider>(family.front());
  if (collider && collider->outline && object.has_negative_size) {
    object.node.refuse("it collides, and its width or height is negative");
  }
  const Outline& outline = find<MapObject>(family.front())->outline;
  if (!collider && find<Joint>(family.front()) && outline.form == Outline::Form::polyline &&
      (outline.points.size() != 2 || outline.points[0] == outline.points[1])) {
    object.node.refuse("a joint's line needs exactly two points, which lie apart");
  }
}

/// Once its properties have been read. `is_wall` says that it was given a Collider for being solid.
void settle_collider(BundledEntity& entity, bool wants_drawn_shape, bool is_wall, bool is_one_way) {
  if (is_wall && find<Joint>(entity) && !find<Body>(entity)) {
    entity.components.erase_if([](const Any& component) { return component.as<Collider>() != nullptr; });
  } else if (is_wall || wants_drawn_shape) {
    // Its prefab or its properties may have given it another shape.
    Collider& collider = ensure<Collider>(entity);
    if (collider.radius == 0 && collider.size == Collider::default_size && !collider.capsule) collider.outline = true;
  }
  if (auto* collider = find<Collider>(entity); collider && is_one_way) collider->one_way = true;
}

}  // namespace

Outline outline_of(Box box, Outline::Form form) {
  return {form, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

ObjectBuilder::ObjectBuilder(const Content& content, Name name, TileMap& map, Budget& expansion, Report& report,
                             Delegate<bool(std::uint32_t)> has_object)
    : content_(content),
      name_(name),
      map_(map),
      entities_(map.objects.entities),
      expansion_(expansion),
      report_(report),
      has_object_(has_object),
      filler_(content),
      logic_(content, map.objects, {.is_map = true}),
      entity_budget_(name, limits::map_entities,
                     concat("its objects make more than ", limits::map_entities, " entities; split the map")) {}

void ObjectBuilder::add(PlacedObject object, const LayerStyle& style) {
  const Node& node = object.node;
  const KnownClass& known = look_up(object.class_name);
  const std::span<BundledEntity> family =
      add_entities(object, known, {object.at.position + style.offset, object.at.rotation});
  BundledEntity& entity = family.front();
  const bool is_one_way = says_one_way(object.properties);
  const bool is_drawn = object.outline.form != Outline::Form::point && !object.label;
  const bool is_solid_by_default = style.solid || is_one_way || (object.has_tile_shapes && find<TileSprite>(entity));
  const bool is_wall =
      is_drawn && says_solid(object.properties).value_or(is_solid_by_default) && !find<Collider>(entity);
  if (is_wall) ensure<Collider>(entity);
  ensure<MapObject>(entity) = {object.id, name_, object.class_name, std::move(object.outline)};

  const std::int16_t layer = says_layer(node, object.properties).value_or(style.layer);
  restyle(family, [layer](Color& /*tint*/, std::int16_t& own) {
    own = static_cast<std::int16_t>(math::clamp<int>(own + layer, INT16_MIN, INT16_MAX));
  });
  const auto entity_of = [this](std::int64_t target) {
    const auto wanted = static_cast<std::uint32_t>(target);
    return wanted == target && has_object_(wanted) ? std::optional{entity_of_object(wanted)} : std::nullopt;
  };
  if (!object.properties.items.empty()) {
    const std::size_t from_prefab = known.prefab ? known.prefab->bundle.entities[0].components.size()
                                    : known.part ? 1
                                                 : 0;
    filler_.fill(entity, from_prefab, object.properties,
                 {std::string{node.file().view()}, node.line(), std::string{node.place()}, entity_of}, report_);
    wire(object, entity);
    add_links(content_, entity, object.properties, entity_of);
    map_.object_properties.emplace(object.id, std::move(object.properties));
  }
  settle_collider(entity, is_drawn && (find<Body>(entity) || has_shaped_part(content_, entity)), is_wall, is_one_way);
  check_physics(object, family);
  const Color tint = style.tint.faded(style.visible ? object.opacity : 0);
  restyle(family, [tint](Color& own, std::int16_t& /*layer*/) { own = own * tint; });
  check_sprites(node, family, known);
  take_sheet_pivot(content_, entity);
  for (const BundledEntity& member : family) {
    if (logic_.concerns(member)) with_logic_.emplace_back(&member - entities_.data(), node.error({}));
  }
}

void ObjectBuilder::wire(const PlacedObject& object, BundledEntity& entity) {
  for (const Value& property : object.properties.items) {
    if (is_wiring(content_, entity, property)) report_.attempt([&] { add_wires(entity, object.node.child(property)); });
  }
}

void ObjectBuilder::finish() {
  drop_withheld_parts(content_, map_.objects);
  for (const auto& [index, where] : with_logic_) {
    report_.add(logic_.check(entities_[index], [place = &where](std::string_view /*key*/) { return *place; }));
  }
  fit_joints();
}

void ObjectBuilder::end_layer(bool sorts_by_y) {
  std::vector<std::pair<float, std::size_t>> sprites;
  for (std::size_t i = std::exchange(layer_start_, entities_.size()); i < entities_.size(); ++i) {
    if (find<TileSprite>(entities_[i])) sprites.emplace_back(ensure<Transform>(entities_[i]).position.y, i);
  }
  if (sorts_by_y) std::ranges::sort(sprites);
  for (const auto& [y, index] : sprites) ensure<TileSprite>(entities_[index]).order = next_order_++;
}

void ObjectBuilder::fit_joints() {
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

const ObjectBuilder::KnownClass& ObjectBuilder::look_up(std::string_view class_name) {
  const auto [found, is_new] = classes_.try_emplace(std::string{class_name});
  KnownClass& known = found->second;
  if (!is_new) return known;
  if (const auto [prefab, file] = prefab_of_class(content_, name_, class_name); prefab) {
    known = {prefab, file, static_cast<std::int64_t>(owned_bytes(type_of<Bundle>(), &prefab->bundle))};
    Library::of(content_).prefabs_built_on->insert(file);
  } else {
    known.part = part_called(content_, class_name);
  }
  return known;
}

/// Adds the object's entity, then its prefab's children, then a child for each further piece of its picture.
std::span<BundledEntity> ObjectBuilder::add_entities(const PlacedObject& object, const KnownClass& known,
                                                     const Transform& at) {
  const std::size_t first = entities_.size();
  const Entity id = entity_of_object(object.id);
  entity_budget_.spend(known.prefab ? std::ssize(known.prefab->bundle.entities) : 1, object.node.line());
  expansion_.spend(known.bytes, object.node.line());
  if (known.prefab) {
    add_prefab(known.prefab->bundle, id);
  } else {
    entities_.push_back({id});
    if (known.part) ensure(entities_.back(), *known.part);
  }
  ensure<Transform>(entities_[first]);
  for (BundledEntity& entity : std::span{entities_}.subspan(first)) {
    if (auto* own = find<Transform>(entity)) *own = at * *own;
  }

  if (!object.name.empty()) ensure<Named>(entities_[first]).name = object.name;
  if (object.label) ensure<Label>(entities_[first]) = *object.label;
  if (!object.tiles.empty() && !find<Sprite>(entities_[first])) {
    ensure<TileSprite>(entities_[first]) = object.tiles[0];
    entity_budget_.spend(std::ssize(object.tiles) - 1, object.node.line());
    for (const TileSprite& tile : std::span{object.tiles}.subspan(1)) {
      BundledEntity& piece = entities_.push_back({bundled_id(entities_.size()), id});
      ensure<TileSprite>(piece) = tile;
      ensure<Attached>(piece);
      ensure<Transform>(piece) = ensure<Transform>(entities_[first]);
    }
  }
  return std::span{entities_}.subspan(first);
}

void ObjectBuilder::add_prefab(const Bundle& prefab, Entity root) {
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

/// Its prefab has loaded, so any other fault than a sheet left unnamed is the object's own.
void ObjectBuilder::check_sprites(const Node& object, std::span<const BundledEntity> family,
                                  const KnownClass& known) const {
  if (const auto fault = sprite_fault(content_, family.front())) object.refuse(fault->message());
  for (std::size_t i = 0; i < family.size(); ++i) {
    const auto fault = unnamed_sheet_fault(family[i]);
    if (!fault) continue;
    if (known.file.empty() || !unnamed_sheet_fault(known.prefab->bundle.entities[i])) object.refuse(fault->message());
    refuse(known.file, 0, fault->message());
  }
}

}  // namespace orrery::content
