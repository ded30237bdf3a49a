#include "orrery/world/world.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

const Game& no_game() {
  static const Game game{""};
  return game;
}

template <class T>
T* add_single(detail::Storage& storage, T value) {
  return &(*static_cast<T*>(storage.add_single(detail::component_type<T>(), 0)) = std::move(value));
}

}  // namespace

detail::Storage& detail::storage_of(const World& world) { return world.storage_; }

World::World() : World(no_game()) {}

World::World(const Game& game, WorldOptions options)
    : game_(&game),
      listeners_(&game.listeners()),
      clock_(add_single(storage_,
                        detail::WorldClock{
                            .seed = options.seed,
                            .tick_rate = options.tick_rate != 0 ? options.tick_rate : game.settings.tick_rate,
                        })),
      levels_(add_single(storage_, detail::WorldLevels{{{.kept_awake = true}, {.name = "main"}}})) {
  require(tick_rate() >= 1 && tick_rate() <= 1000, "the tick rate must be from 1 to 1000");
  add_single(storage_, Random::seeded(options.seed));
}

World::World(const World& other) : World(*other.game_) { *this = other; }

World& World::operator=(const World& other) {
  if (this == &other) return *this;
  if (storage_.is_moved_from()) {
    std::destroy_at(this);
    return *std::construct_at(this, other);
  }
  storage_.assign(other.storage_);
  game_ = other.game_;
  listeners_ = other.listeners_;
  cues_.clear();
  return *this;
}

const Content& World::content() const { return game_->content; }

void World::fail_on_missing(Entity entity, const TypeInfo& type) const {
  const char* advice = "; use find or try_edit where that can happen";
  if (!alive(entity))
    fail(concat("cannot get ", type.name, " of ", to_string(entity), ", which does not exist", advice));
  fail(concat(to_string(entity), " has no ", type.name, advice));
}

void World::require_alive(Entity entity, const char* what) const {
  if (!alive(entity)) fail(concat(what, " was given ", to_string(entity), ", which does not exist"));
}

void World::add_needs(Entity entity, const TypeInfo& type) {
  for (const TypeInfo* needed : type.needs) {
    if (alive(entity) && !find_any(entity, *needed)) add_any(entity, Any{*needed});
  }
}

Entity World::spawn_any(Level level, std::span<const Any> components) {
  List<const TypeInfo*> types;
  types.reserve(components.size());
  for (const Any& component : components) {
    require(!component.empty(), "spawn_any was given an empty component");
    types.push_back(component.type());
  }
  detail::Table& table = storage_.table_for_spawning(index_of(level), types);
  const detail::Row row = storage_.spawn(table);
  for (std::size_t column = 1; column < table.data_columns; ++column) {
    if (!types.contains(table.columns[column])) table.columns[column]->construct(row.at(column));
  }
  for (const Any& component : components) {
    copy_construct(*component.type(), row.at(table.column_of(*component.type())), component.data());
  }
  return row.entity();
}

void World::add_any(Entity entity, const Any& component) {
  require(!component.empty(), "add_any was given an empty component");
  const TypeInfo& type = *component.type();
  const Any copy{type, component.data()};  // `component` may itself be in a row that is about to move.
  add_needs(entity, type);
  const auto [value, is_raw] = storage_.add(entity, type);
  is_raw ? copy_construct(type, value, copy.data()) : assign(type, value, copy.data());
}

bool World::remove_any(Entity entity, const TypeInfo& type) {
  require(&type != &type_of<Family>(), "Family cannot be removed: use World::set_parent");
  return storage_.remove(entity, type);
}

const void* World::find_any(Entity entity, const TypeInfo& type) const {
  return storage_.find<false>(entity, type.index, detail::stride_of(type));
}

void* World::try_edit_any(Entity entity, const TypeInfo& type) {
  return storage_.find<true>(entity, type.index, detail::stride_of(type));
}

std::vector<const TypeInfo*> World::components_of(Entity entity) const {
  return alive(entity) ? storage_.components_of(entity) : std::vector<const TypeInfo*>{};
}

}  // namespace orrery
