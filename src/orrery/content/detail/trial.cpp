#include "orrery/content/detail/trial.hpp"

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/report.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content {
namespace {

template <class T>
void borrow(Content& into, const Content& from) {
  into.set_loader<T>([&from](const Content& /*own*/, Name name) -> Result<T> {
    const Result<const T*> loaded = from.load<T>(name);
    if (!loaded) return loaded.errors();
    return **loaded;
  });
}

}  // namespace

Trial::Trial(const Content& content) {
  engine_.add(physics);
  borrow<SpriteSheet>(engine_.content, content);
  borrow<Tileset>(engine_.content, content);
  borrow<TileMap>(engine_.content, content);
}

Errors Trial::errors_in(const Bundle& bundle, Name file) const {
  const std::span<const BundledEntity> entities{bundle.entities};
  std::optional<std::string> fault = fault_of(bundle, entities.size());
  if (!fault) return {};

  // The shortest start of the bundle that fails ends with the entity at fault.
  std::size_t runs = 0, fails = entities.size();
  while (fails - runs > 1) {
    const std::size_t middle = (runs + fails) / 2;
    const std::optional<std::string> sooner = fault_of(bundle, middle);
    (sooner ? fails : runs) = middle;
    if (sooner) fault = sooner;
  }
  std::string place;
  for (const BundledEntity& entity : entities.first(fails)) {
    const auto* object = find<MapObject>(entity);
    if (!object) continue;
    place = concat("object ", object->id);
    if (!object->class_name.empty()) place += " of class " + in_quotes(object->class_name.view());
  }
  return {{std::string{file.view()}, 0, place, "it cannot run: " + *fault}};
}

std::optional<std::string> Trial::fault_of(const Bundle& bundle, std::size_t count) const {
  try {
    World world = engine_.start();
    // The rest are destroyed rather than left out, so that a joint to one of them ends, and is no fault.
    const List<Entity> spawned = import_entities(world, bundle, main_level);
    for (const Entity entity : std::span{spawned}.subspan(count)) world.destroy(entity);
    engine_.step(world, {});
    return std::nullopt;
  } catch (const Fault& fault) {
    return fault.what();
  }
}

}  // namespace orrery::content
