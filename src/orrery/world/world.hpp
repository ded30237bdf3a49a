#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "orrery/core/events.hpp"
#include "orrery/core/random.hpp"
#include "orrery/world/cue.hpp"
#include "orrery/world/detail/state.hpp"
#include "orrery/world/detail/storage.hpp"
#include "orrery/world/family.hpp"
#include "orrery/world/query.hpp"

namespace orrery {

class Content;
class Game;
class World;

namespace detail {
Storage& storage_of(const World& world);
}

struct WorldOptions {
  std::uint64_t seed = 0;
  std::uint32_t tick_rate = 0;  ///< Ticks a second; 0 for the game's setting.
};

/// All the state of a game, as one value: copy it, checksum it, and step it with `Game::step`.
///
/// `get` and `find` read; `edit` and `try_edit` write, and mark what they return as changed. A reference to a component
/// lasts until any entity is destroyed, gains or loses a component, or changes parent or level. Inside a loop over a
/// Query it outlasts even those, until the outermost loop ends. Never write through one after a checksum, a snapshot or
/// the end of the system, which use up its mark. One thread at a time may use a Game and its worlds.
class World {
 public:
  /// A world with no game: no listeners and no content.
  World();
  /// An empty world. `game` must outlive it, and stay where it is. `Game::start` also runs the game's set-up.
  explicit World(const Game& game, WorldOptions options = {});
  World(const World& other);
  World(World&& other) noexcept = default;
  World& operator=(const World& other);

  // Entities.

  /// Makes an entity in the main level.
  template <class... Ts>
  Entity spawn(Ts... components) {
    const detail::Plan& plan = storage_.spawn_plan(spawn_terms<Ts...>());
    return fill(plan, storage_.spawn(*plan.table), components...);
  }
  template <class... Ts>
  Entity spawn_in(Level level, Ts... components) {
    const detail::Plan& plan = storage_.spawn_plan(spawn_terms<Ts...>());
    return fill(plan, storage_.spawn(storage_.in_level(*plan.table, index_of(level))), components...);
  }
  /// Destroys its children too. Returns false, and does nothing, if it is not alive.
  bool destroy(Entity entity) { return storage_.try_destroy(entity) || destroy_family(entity); }
  bool alive(Entity entity) const { return storage_.alive(entity); }
  std::size_t entity_count() const { return storage_.entity_count(); }

  // Components.

  /// Null if the entity is dead or lacks the component.
  template <class T>
  const T* find(Entity entity) const {
    return static_cast<const T*>(storage_.find<false>(entity, detail::component_index<T>, stride<T>));
  }
  template <class T>
  T* try_edit(Entity entity) {
    return static_cast<T*>(storage_.find<true>(entity, detail::component_index<T>, stride<T>));
  }
  /// A Fault if the entity is dead or lacks the component.
  template <class T>
  const T& get(Entity entity) const {
    return present(find<T>(entity), entity);
  }
  template <class T>
  T& edit(Entity entity) {
    return present(try_edit<T>(entity), entity);
  }
  template <class T>
  bool has(Entity entity) const {
    return find<T>(entity) != nullptr;
  }

  /// Replaces the component if the entity has one. A Fault if the entity is dead.
  template <class T>
  T& add(Entity entity, T component = {}) {
    static_assert(!std::is_same_v<T, Family>, "use World::set_parent");
    if constexpr (requires { typename T::Needs; }) add_needs(entity, type_of<T>());
    if (void* raw = storage_.try_add(entity, detail::component_index<T>)) [[likely]]
      return *new (raw) T(std::move(component));
    const auto [value, is_raw] = storage_.add(entity, detail::component_type<T>());
    return is_raw ? *new (value) T(std::move(component)) : *static_cast<T*>(value) = std::move(component);
  }
  /// Returns whether there was one.
  template <class T>
  bool remove(Entity entity) {
    static_assert(!std::is_same_v<T, Family>, "use World::set_parent");
    if (std::is_trivially_copyable_v<T> && storage_.try_remove(entity, detail::component_index<T>)) [[likely]]
      return true;
    return storage_.remove(entity, detail::component_type<T>());
  }

  template <class... Terms>
  Query<Terms...> query() {
    return {storage_, *levels_};
  }
  template <class... Terms>
  Query<Terms...> query() const {
    static_assert(Query<Terms...>::is_read_only, "a const World gives only const components: write Query<const T>");
    return {storage_, *levels_};
  }

  // Singletons: one value of a type for the whole world, or for a level.

  /// Null until the first `edit`.
  template <class T>
  const T* find(Level level = {}) const {
    if (level && !exists(level)) return nullptr;
    return static_cast<const T*>(storage_.find_single<false>(detail::component_index<T>, level.index));
  }
  /// The default value until the first `edit`.
  template <class T>
  const T& get(Level level = {}) const {
    static const T initial{};
    const T* value = find<T>(level);
    return value ? *value : initial;
  }
  /// The reference lasts until the singleton is removed or the tick ends.
  template <class T>
  T& edit(Level level = {}) {
    const std::uint32_t index = level ? index_of(level) : 0;
    void* value = storage_.find_single<true>(detail::component_index<T>, index);
    return *static_cast<T*>(value ? value : storage_.add_single(detail::component_type<T>(), index));
  }
  template <class T>
  void remove(Level level = {}) {
    storage_.remove_single(detail::component_type<T>(), index_of(level));
  }

  // Parents and children.

  /// Makes it the last child of `parent`, in the parent's level; `Entity{}` detaches it. A loop is a Fault.
  void set_parent(Entity child, Entity parent);
  Entity parent_of(Entity child) const;
  /// In the order in which they were attached.
  List<Entity> children_of(Entity parent) const;
  /// The entity and all below it, parents before their children.
  List<Entity> family_of(Entity root) const;

  // Levels. At the start of each tick, those with no player in them freeze: queries pass over their entities.

  /// The name must not be in use.
  Level add_level(Name name);
  /// Destroys the level's entities and singletons. The main level is only emptied.
  void discard(Level level);
  bool exists(Level level) const {
    const List<detail::LevelEntry>& entries = levels_->entries;
    return level.index < entries.size() && entries[level.index].exists &&
           entries[level.index].generation == level.generation;
  }
  /// `Level{}` if there is none of that name.
  Level find_level(Name name) const;
  List<Level> levels() const;
  Name name_of(Level level) const;
  /// The main level starts as "main".
  void rename(Level level, Name name);
  bool frozen(Level level) const;
  /// Lets a level run with no player in it.
  void keep_awake(Level level, bool awake = true);
  Level level_of(Entity entity) const;
  /// Where the player is, or last was: the level of the first entity that has their Player component.
  Level level_of(Player player) const;
  /// Takes its children along, and leaves its parent behind.
  void move_to(Entity entity, Level level);

  // Time and chance.

  /// How many ticks have been completed.
  std::uint64_t tick() const { return clock_->tick; }
  std::uint32_t tick_rate() const { return clock_->tick_rate; }
  /// The length of a tick in seconds.
  float dt() const { return 1 / static_cast<float>(tick_rate()); }
  /// The seconds that pass for an entity in this tick, under its time scale.
  float dt(Entity entity) const { return dt() * time_scale(entity); }
  /// To the nearest tick, but at least 1 for any positive time.
  std::uint32_t ticks(float seconds) const;
  Timer timer(float seconds) const { return {static_cast<float>(ticks(seconds))}; }
  /// The product of the TimeScales of the entity, its ancestors, its level and the world.
  float time_scale(Entity entity) const {
    return storage_.has_seen(detail::component_index<TimeScale>) || find<detail::BriefScales>() ? scale_of(entity) : 1;
  }
  float time_scale(Level level) const;
  /// Scales time for the rest of this tick and `seconds` of unscaled time after it. A scale of 0 is hit-stop.
  /// `Level{}` stands for the whole world.
  void slow(Entity entity, float scale, float seconds);
  void slow(Level level, float scale, float seconds);

  std::uint64_t seed() const { return clock_->seed; }
  /// The world's own stream, which is its Random singleton.
  Random& random() { return edit<Random>(); }

  // Game states: any described enum, starting at its zero value.

  template <class State>
  State state() const {
    const detail::StateMachine* machine = find_machine(type_of<State>());
    return machine ? *machine->current.as<State>() : State{};
  }
  /// Takes effect at the start of the next tick. Entering the current state restarts it.
  template <class State>
  void enter(State next) {
    machine(type_of<State>()).next = Any{next};
  }
  /// The time since the current state was entered.
  template <class State>
  float seconds_in() const {
    const detail::StateMachine* machine = find_machine(type_of<State>());
    return static_cast<float>(tick() - (machine ? machine->entered_at : 0)) * dt();
  }

  // Events, for the listeners of `Game::on`.

  /// Calls the listeners now, and returns the event as they left it.
  template <class Event>
  Event fire(Event event) {
    listeners_->dispatch(*this, event);
    return event;
  }
  /// Delivers it when the current phase ends. It waits in the world, so its type must be described.
  template <class Event>
  void queue(Event event) {
    if (listeners_->knows<Event>()) edit<detail::QueuedEvents<Event>>().events.push_back(std::move(event));
  }
  /// Queues it after so much time, and returns an entity that can be destroyed to cancel it. In a level, or as the
  /// child of another entity, it also slows, freezes and goes with that.
  template <class Event>
  Entity queue_after(float seconds, const Event& event, Level level = {}) {
    return delay(seconds, Any{event}, level);
  }

  // Cues, for the view.

  /// When a tick is run again, a cue of the same type and key within a few ticks counts as the same one. Make the key
  /// from what identifies the occasion, such as a player's index.
  template <class T>
  void cue(const T& value, std::uint64_t key = 0) {
    cues_.push_back({Any{value}, key, tick(), false});
  }
  /// For what cannot be taken back, such as an achievement: it waits until no correction can undo this tick.
  template <class T>
  void cue_when_confirmed(const T& value, std::uint64_t key = 0) {
    cues_.push_back({Any{value}, key, tick(), true});
  }
  /// Those of the latest tick.
  std::span<const Cue> cues() const { return cues_; }

  // The whole.

  /// Equal for equal states, in every process. It rehashes only what changed. Not for use inside a loop.
  std::uint64_t checksum() const { return storage_.checksum(); }
  const Game& game() const { return *game_; }
  const Content& content() const;
  /// A T that lives as long as this World object, for what can be derived from the state. It is not copied, saved or
  /// restored, so it must give the same results whatever it holds: key it on `Query::version`.
  template <class T>
  T& cache() const {
    const std::uint32_t index = detail::type_index<World, T>;
    if (index >= caches_.size()) caches_.resize(index + 1);
    if (!caches_[index]) caches_[index] = std::make_shared<T>();
    return *static_cast<T*>(caches_[index].get());
  }

  // Components whose types are known only at run time.

  Entity spawn_any(Level level, std::span<const Any> components);
  void add_any(Entity entity, const Any& component);
  bool remove_any(Entity entity, const TypeInfo& type);
  const void* find_any(Entity entity, const TypeInfo& type) const;
  void* try_edit_any(Entity entity, const TypeInfo& type);
  /// By name.
  std::vector<const TypeInfo*> components_of(Entity entity) const;

 private:
  friend class Game;
  friend detail::Storage& detail::storage_of(const World& world);

  template <class T>
  static constexpr std::size_t stride = std::is_empty_v<T> ? 0 : sizeof(T);

  template <class... Ts>
  static const detail::TermList& spawn_terms() {
    static_assert(!detail::is_one_of<Family, Ts...>, "use World::set_parent");
    static_assert(!detail::is_one_of<Level, Ts...>, "use World::spawn_in");
    static const detail::TermList list{std::initializer_list<detail::Term>{{&detail::component_type<Ts>()}...}};
    return list;
  }

  template <class... Ts>
  static Entity fill(const detail::Plan& plan, detail::Row row, Ts&... components) {
    const Entity entity = row.entity();
    [[maybe_unused]] const std::uint32_t* column = plan.columns.data();
    (new (row.at<Ts>(*column++)) Ts(std::move(components)), ...);
    if constexpr ((requires { typename Ts::Needs; } || ...)) {
      for (const std::uint32_t unfilled : plan.unfilled) plan.table->columns[unfilled]->construct(row.at(unfilled));
    }
    return entity;
  }

  template <class T>
  T& present(T* component, Entity entity) const {
    if (!component) [[unlikely]]
      fail_on_missing(entity, type_of<std::remove_const_t<T>>());
    return *component;
  }

  [[noreturn]] void fail_on_missing(Entity entity, const TypeInfo& type) const;
  void require_alive(Entity entity, const char* what) const;
  void add_needs(Entity entity, const TypeInfo& type);
  bool destroy_family(Entity root);
  Family& family(Entity entity);
  void detach(Entity child);
  /// A Fault if the level does not exist.
  std::uint32_t index_of(Level level) const;
  const detail::StateMachine* find_machine(const TypeInfo& states) const;
  detail::StateMachine& machine(const TypeInfo& states);
  float scale_of(Entity entity) const;
  void end_brief_scales();
  Entity delay(float seconds, Any event, Level level);

  /// Mutable for its caches: hashes, stamps and the plans of queries.
  mutable detail::Storage storage_;
  const Game* game_;
  const Dispatcher<World&>* listeners_;
  const detail::WorldClock* clock_;
  const detail::WorldLevels* levels_;
  std::vector<Cue> cues_;
  mutable std::vector<std::shared_ptr<void>> caches_;
};

}  // namespace orrery
