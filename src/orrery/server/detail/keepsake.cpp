#include "orrery/server/detail/keepsake.hpp"

#include <algorithm>

#include "orrery/archive/save.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::serving {

/// The singleton of a row's world.
struct KeepsakeRoot {
  Entity entity;
};
ORRERY_DESCRIBE(KeepsakeRoot, entity);

Name Keepsake::name_of(Level level) const {
  const auto* found = std::ranges::find(levels, level, &NamedLevel::level);
  return found != levels.end() ? found->name : Name{};
}

std::uint64_t Keepsake::hash() const { return hash_value(bundle); }

Keepsake keepsake_of(const World& world, Entity root) {
  Keepsake keepsake{export_entity(world, root)};
  const auto note = [&](void* field) {
    const Level level = *static_cast<Level*>(field);
    if (level && world.exists(level) && keepsake.name_of(level).empty()) {
      keepsake.levels.push_back({level, world.name_of(level)});
    }
  };
  visit_each(type_of<Bundle>(), &keepsake.bundle, type_of<Level>(), note);
  return keepsake;
}

Level level_called(World& world, Name name) {
  if (name.empty()) return {};
  if (const Level level = world.find_level(name)) return level;
  try {
    return load_level(world, name);
  } catch (const Fault&) {
    return {};
  }
}

Entity put_into(World& world, const Keepsake& keepsake, Level level, Entity onto) {
  // Loading a level may move rows, so none is loaded while fields are being written.
  for (const auto& named : keepsake.levels) level_called(world, named.name);
  const auto other_level = [&](Level saved) {
    const Name name = keepsake.name_of(saved);
    return name.empty() ? Level{} : world.find_level(name);
  };
  return import_entities(world, keepsake.bundle, {level, onto, other_level})[0];
}

Bytes pack(const Game& game, const Keepsake& keepsake) {
  World world{game};
  for (const auto& named : keepsake.levels) {
    if (!world.find_level(named.name)) world.add_level(named.name);
  }
  const Entity root = put_into(world, keepsake, level_called(world, keepsake.level()));
  world.edit<KeepsakeRoot>().entity = root;
  return *save_world(world);
}

struct Unpacked::State {
  State(const Game& game, Bytes given)
      : bytes(std::move(given)),
        save(Save::view(bytes, {.name = "the database"})),
        world(save ? save->unpack(game) : save.errors()) {}

  Bytes bytes;
  Result<Save> save;
  Result<World> world;
};

Unpacked::Unpacked(const Game& game, Bytes bytes) : state_(std::make_shared<State>(game, std::move(bytes))) {}

Result<Keepsake> Unpacked::finish(std::vector<Dropped>& dropped) const {
  if (!state_->world) return state_->world.errors();
  Result<LoadedWorld> loaded = state_->save->finish(*std::move(state_->world));
  if (!loaded) return loaded.errors();
  dropped = std::move(loaded->dropped);
  const Entity root = loaded->world.get<KeepsakeRoot>().entity;
  if (!loaded->world.alive(root)) return Error{.file = "the database", .message = "the row holds no entity"};
  return keepsake_of(loaded->world, root);
}

}  // namespace orrery::serving
