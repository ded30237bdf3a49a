#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/object_components.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content {

/// An object as any editor places it.
struct PlacedObject {
  Node node;  ///< For messages.
  std::uint32_t id = 0;
  std::string_view class_name, name;
  Value properties;
  Transform at;  ///< Within its layer.
  Outline outline;
  /// Its picture, which may be in several pieces. Where its prefab has a Sprite, they only stand in for that.
  std::vector<TileSprite> tiles;
  std::optional<Label> label;
  float opacity = 1;
  bool has_negative_size = false;
  bool has_tile_shapes = false;  ///< For collision.
};

/// Turns a map's objects into its bundle, with each object's children straight after it.
class ObjectBuilder {
 public:
  /// `name` is the map's. `has_object` says which ids a reference may hold; it must outlive this.
  ObjectBuilder(const Content& content, Name name, TileMap& map, Budget& expansion, Report& report,
                Delegate<bool(std::uint32_t id)> has_object);

  /// It throws a Refusal.
  void add(PlacedObject object, const LayerStyle& style);
  /// Sets the drawing order of the tiles of the objects that were added since the last call.
  void end_layer(bool sorts_by_y);
  /// Once every object is there, since a joint may come before its bodies, and a wire before its target.
  void finish();

 private:
  struct KnownClass {
    const Prefab* prefab = nullptr;
    Name file;
    std::int64_t bytes = 0;
    const TypeInfo* part = nullptr;  ///< Where there is no prefab.
  };

  void fit_joints();
  void wire(const PlacedObject& object, BundledEntity& entity);
  const KnownClass& look_up(std::string_view class_name);
  std::span<BundledEntity> add_entities(const PlacedObject& object, const KnownClass& known, const Transform& at);
  void add_prefab(const Bundle& prefab, Entity root);
  void check_sprites(const Node& object, std::span<const BundledEntity> family, const KnownClass& known) const;

  const Content& content_;
  Name name_;
  TileMap& map_;
  List<BundledEntity>& entities_;
  Budget& expansion_;
  Report& report_;
  Delegate<bool(std::uint32_t)> has_object_;
  ComponentFiller filler_;
  LogicChecker logic_;
  /// The entities that it has yet to check, by index.
  std::vector<std::pair<std::size_t, Error>> with_logic_;
  Budget entity_budget_;
  std::unordered_map<std::string, KnownClass> classes_;
  std::size_t layer_start_ = 0;
  std::int32_t next_order_ = 0;
};

Outline outline_of(Box box, Outline::Form form = Outline::Form::box);

}  // namespace orrery::content
