#include "orrery/content/detail/needs.hpp"

#include <unordered_set>

#include "orrery/content/detail/components.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/image.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::content {
namespace {

/// Each piece is prefetched once, and if it is at hand already, so is what it names.
class Needs {
 public:
  Needs(const Content& content, NamedFiles& named) : content_(content), named_(named) {}

  template <class T>
  void add(Name name) {
    if (name.empty() || !seen_.insert(mix(detail::shelves_of(content_).shelf_of<T>(), name.hash())).second) return;
    content_.prefetch<T>(name);
    if (const T* piece = content_.find<T>(name)) add_parts(*piece);
  }

  template <class... Ts>
  void add_any_of(detail::PieceKey key) {
    ((key.shelf == detail::shelves_of(content_).shelf_of<Ts>() ? add<Ts>(key.name) : void()), ...);
  }

  /// Any field counts, since a game's own components name what its rules will play.
  void add_files_in(const TypeInfo& type, const void* component) {
    const bool is_streamed = &type == &type_of<Music>() || &type == &type_of<Ambience>();
    visit_each(type, const_cast<void*>(component), type_of<Name>(),
               [&](void* name) { add_file(*static_cast<const Name*>(name), is_streamed); });
  }

 private:
  void add_file(Name file, bool is_streamed) {
    if (has_extension(file, {".wav", ".ogg", ".mp3"})) (is_streamed ? named_.streams : named_.sounds).insert(file);
    if (has_extension(file, {".ttf", ".otf"})) named_.fonts.insert(file);
  }

  void add_parts(const Image& /*image*/) {}
  void add_parts(const Prefab& prefab) { add_parts(prefab.bundle); }

  void add_parts(const SpriteSheet& sheet) {
    for (const Picture& frame : sheet.frames) add<Image>(frame.image);
  }

  void add_parts(const ParticleEffect& effect) {
    for (const Particles& particles : effect.particles) add<SpriteSheet>(particles.sheet);
    add_file(effect.sound, false);
  }

  /// One that is a collection of images may have far more than any level uses, so those come as they are drawn.
  void add_parts(const Tileset& tileset) {
    constexpr std::size_t most_images = 64;
    std::unordered_set<Name> images;
    for (const TileInfo& tile : tileset.tiles) images.insert(tile.picture.image);
    for (const Name image : images.size() <= most_images ? images : decltype(images){}) add<Image>(image);
  }

  void add_parts(const Bundle& bundle) {
    for (const BundledEntity& entity : bundle.entities) {
      if (const auto* sprite = find<Sprite>(entity)) add<SpriteSheet>(sprite->sheet);
      if (const auto* tile = find<TileSprite>(entity)) add<Tileset>(tile->tileset);
      if (const auto* emitter = find<Emitter>(entity)) add<ParticleEffect>(emitter->effect);
      if (const auto* light = find<Light>(entity)) add<SpriteSheet>(light->shape);
      for (const Any& component : entity.components) add_files_in(*component.type(), component.data());
    }
  }

  void add_parts(const TileMap& map) {
    for (const TilesetUse& use : map.tilesets) add<Tileset>(use.tileset);
    for (const MapLayer& layer : map.layers) add<Image>(layer.image.image);
    add_parts(map.objects);
  }

  void add_parts(const Atlas& atlas) {
    for (const Atlas::Entry& entry : atlas.maps) add<TileMap>(entry.map);
  }

  const Content& content_;
  NamedFiles& named_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

void prefetch_level(const World& world, Level level, NamedFiles& named) {
  Needs needs{world.content(), named};
  for (const Entity map : maps_in(world, level)) {
    needs.add<TileMap>(world.get<PlacedMap>(map).map);
    for (const TilesetUse& use : MapReader{world, map}.tilesets()) needs.add<Tileset>(use.tileset);
  }
  for (const auto [sprite] : world.query<const Sprite>().in(level)) needs.add<SpriteSheet>(sprite.sheet);
  for (const auto [tile] : world.query<const TileSprite>().in(level)) needs.add<Tileset>(tile.tileset);
  for (const auto [emitter] : world.query<const Emitter>().in(level)) needs.add<ParticleEffect>(emitter.effect);
  for (const auto [light] : world.query<const Light>().in(level)) needs.add<SpriteSheet>(light.shape);
  for (const auto [entity] : world.query<Entity>().in(level)) {
    for (const TypeInfo* type : world.components_of(entity)) needs.add_files_in(*type, world.find_any(entity, *type));
  }
  for (const Level owner : {level, Level{}}) {
    needs.add_files_in(type_of<Music>(), &world.get<Music>(owner));
    needs.add_files_in(type_of<Ambience>(), &world.get<Ambience>(owner));
  }
}

void prefetch_named_by(const Content& content, detail::PieceKey key, NamedFiles& named) {
  Needs{content, named}.add_any_of<Atlas, TileMap, Tileset, Prefab, SpriteSheet, ParticleEffect>(key);
}

}  // namespace orrery::content
