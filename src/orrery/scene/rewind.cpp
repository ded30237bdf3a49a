// A history is a chain of small entities, one for each tick on which something changed. So a tick writes only a few
// rows, however long the history is, and those are all that a snapshot copies.

#include "orrery/scene/rewind.hpp"

#include <algorithm>

#include "orrery/core/detail/layout.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/detail/systems.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace detail {

/// On a Rewindable's `past`, whose children are its moments from the oldest on. It counts the entity's own ticks.
struct PastClock {
  std::uint64_t now = 0, start = 0;
  bool is_asked = false, was_asked = false;  ///< Whether `rewind` was called in this tick, and in the latest.
};
ORRERY_DESCRIBE(PastClock, now, start, is_asked, was_asked);

/// Beside the clock: the components as they were at `now`.
struct LatestRecord {
  List<Any> components;
};
ORRERY_DESCRIBE(LatestRecord, components);

/// How to get from the record of the tick after this one to that of this one.
struct PastMoment {
  std::uint64_t tick = 0;
  List<Any> put_back;
  List<Any> take_away;
};
ORRERY_DESCRIBE(PastMoment, tick, put_back, take_away);

}  // namespace detail

namespace {

using detail::LatestRecord;
using detail::PastClock;
using detail::PastMoment;

/// None if it has none yet. A copy of another entity's Rewindable does not share that one's history.
Entity past_of(const World& world, Entity entity) {
  const Rewindable* rewindable = world.find<Rewindable>(entity);
  const bool is_own = rewindable && world.has<PastClock>(rewindable->past) &&
                      world.has<LatestRecord>(rewindable->past) && world.parent_of(rewindable->past) == entity;
  return is_own ? rewindable->past : Entity{};
}

template <class Values>
auto* find_type(Values& values, const TypeInfo* type) {
  const auto found = std::ranges::find(values, type, &Any::type);
  return found == values.end() ? nullptr : &*found;
}

bool is_equal(const Any& known, const void* value) {
  return known.type()->members.empty() || detail::are_same(*known.type(), known.data(), value);
}

bool records(const Rewindable& rewindable, const TypeInfo* type) {
  if (!type || type == &type_of<Family>() || type == &type_of<Rewindable>()) return false;
  const auto names_it = [type](const Name& name) { return name.view() == type->name; };
  return std::ranges::none_of(rewindable.except, names_it) &&
         (rewindable.only.empty() || std::ranges::any_of(rewindable.only, names_it));
}

std::vector<const TypeInfo*> recorded_types(const World& world, Entity entity) {
  std::vector<const TypeInfo*> types = world.components_of(entity);
  const Rewindable& rewindable = world.get<Rewindable>(entity);
  std::erase_if(types, [&](const TypeInfo* type) { return !records(rewindable, type); });
  return types;
}

void check_names(const World& world, Entity entity) {
  const Rewindable& rewindable = world.get<Rewindable>(entity);
  for (const List<Name>* names : {&rewindable.only, &rewindable.except}) {
    for (const Name& name : *names) {
      if (!types_called(name.view()).empty()) continue;
      fail(concat(to_string(entity), ": its Rewindable names \"", name.view(), "\", which is no component",
                  did_you_mean(name.view(), world.game().component_names())));
    }
  }
}

Entity begin_history(World& world, Entity entity) {
  check_names(world, entity);
  LatestRecord record;
  for (const TypeInfo* type : recorded_types(world, entity))
    record.components.push_back({*type, world.find_any(entity, *type)});
  const Entity past = world.spawn_in(world.level_of(entity), PastClock{}, std::move(record));
  world.set_parent(past, entity);
  world.edit<Rewindable>(entity).past = past;
  return past;
}

/// Brings the latest record up to date, and returns what undoes that.
PastMoment note_changes(World& world, Entity entity, Entity past) {
  PastMoment moment{.tick = world.get<PastClock>(past).now};
  const std::vector<const TypeInfo*> types = recorded_types(world, entity);
  const List<Any>& known = world.get<LatestRecord>(past).components;
  for (const TypeInfo* type : types) {
    const Any* old = find_type(known, type);
    const void* value = world.find_any(entity, *type);
    if (old && is_equal(*old, value)) continue;
    List<Any>& latest = world.edit<LatestRecord>(past).components;
    if (old) {
      moment.put_back.push_back(std::exchange(*find_type(latest, type), {*type, value}));
    } else {
      moment.take_away.push_back(Any{*type});
      latest.push_back({*type, value});
    }
  }
  if (known.size() == types.size()) return moment;
  world.edit<LatestRecord>(past).components.erase_if([&](const Any& old) {
    if (std::ranges::find(types, old.type()) != types.end()) return false;
    moment.put_back.push_back(old);
    return true;
  });
  return moment;
}

void record(World& world, Entity entity, Entity past) {
  PastMoment moment = note_changes(world, entity, past);
  const std::uint64_t kept = world.ticks(world.get<Rewindable>(entity).seconds);
  PastClock& clock = world.edit<PastClock>(past);
  clock = {.now = clock.now + 1, .start = clock.now + 1 - math::min(clock.now + 1 - clock.start, kept)};
  const std::uint64_t start = clock.start;

  // The row of a moment that is too old takes the new one, so a full history issues no ids and moves no rows.
  Entity spare;
  for (Entity oldest = world.get<Family>(past).first_child; oldest;) {
    const PastMoment* old = world.find<PastMoment>(oldest);
    if (old && old->tick >= start) break;
    const Entity next = world.get<Family>(oldest).next_sibling;
    world.destroy(std::exchange(spare, oldest));
    oldest = next;
  }
  if (moment.put_back.empty() && moment.take_away.empty()) return static_cast<void>(world.destroy(spare));
  if (spare) {
    world.add(spare, std::move(moment));
  } else {
    spare = world.spawn_in(world.level_of(past), std::move(moment));
  }
  world.set_parent(spare, past);
}

void undo(const PastMoment& moment, List<Any>& components) {
  components.erase_if([&](const Any& value) { return find_type(moment.take_away, value.type()) != nullptr; });
  for (const Any& old : moment.put_back) {
    Any* known = find_type(components, old.type());
    (known ? *known : components.push_back({})) = old;
  }
}

/// Makes the entity what its latest record says.
void restore(World& world, Entity entity, Entity past) {
  const List<Any> components = world.get<LatestRecord>(past).components;
  for (const TypeInfo* type : recorded_types(world, entity)) {
    if (!find_type(components, type)) world.remove_any(entity, *type);
  }
  for (const Any& known : components) {
    if (!records(world.get<Rewindable>(entity), known.type())) continue;
    const void* value = world.find_any(entity, *known.type());
    if (!value || !is_equal(known, value)) world.add_any(entity, known);
  }
}

std::uint64_t tick_before(const World& world, const PastClock& clock, float seconds) {
  return clock.now - math::min<std::uint64_t>(clock.now - clock.start, seconds > 0 ? world.ticks(seconds) : 0);
}

/// A list, since what is done to them moves rows.
template <class T>
List<Entity> all_with(const World& world) {
  List<Entity> entities;
  world.query<Entity, With<T>>().each([&entities](Entity entity) { entities.push_back(entity); });
  return entities;
}

}  // namespace

void rewind(World& world, Entity entity, float seconds) {
  if (!world.has<Rewindable>(entity)) fail(to_string(entity) + " cannot be rewound: it is not Rewindable");
  Entity past = past_of(world, entity);
  if (!past) past = begin_history(world, entity);
  PastClock& clock = world.edit<PastClock>(past);
  const std::uint64_t now = clock.now = tick_before(world, clock, seconds);
  clock.is_asked = true;
  while (const PastMoment* newest = world.find<PastMoment>(world.get<Family>(past).last_child)) {
    if (newest->tick < now) break;
    undo(*newest, world.edit<LatestRecord>(past).components);
    world.destroy(world.get<Family>(past).last_child);
  }
}

void rewind(World& world, Level level, Name group, float seconds) {
  List<Entity> members;
  for (const auto [entity, rewindable] : world.query<Entity, const Rewindable>().in(level)) {
    if (rewindable.group == group) members.push_back(entity);
  }
  for (const Entity entity : members) rewind(world, entity, seconds);
}

bool is_rewinding(const World& world, Entity entity) {
  const PastClock* clock = world.find<PastClock>(past_of(world, entity));
  return clock && (clock->is_asked || clock->was_asked);
}

float seconds_recorded(const World& world, Entity entity) {
  const PastClock* clock = world.find<PastClock>(past_of(world, entity));
  return clock ? static_cast<float>(clock->now - clock->start) * world.dt() : 0;
}

void forget_past(World& world, Entity entity) { world.destroy(past_of(world, entity)); }

const void* detail::find_past(const World& world, Entity entity, const TypeInfo& type, float seconds) {
  const Entity past = past_of(world, entity);
  if (!past) return nullptr;
  const std::uint64_t tick = tick_before(world, world.get<PastClock>(past), seconds);
  const Any* found = find_type(world.get<LatestRecord>(past).components, &type);
  for (Entity at = world.get<Family>(past).last_child; at; at = world.get<Family>(at).previous_sibling) {
    const PastMoment* moment = world.find<PastMoment>(at);
    if (!moment || moment->tick < tick) break;
    if (find_type(moment->take_away, &type)) found = nullptr;
    if (const Any* old = find_type(moment->put_back, &type)) found = old;
  }
  return found ? found->data() : nullptr;
}

void rewind_command(Game& game) {
  game.add(scene);
  game.on_command<Rewind>([](World& world, Player player, const Rewind& command) {
    rewind(world, world.level_of(player), command.group, command.seconds);
  });
}

void detail::restore_rewound(World& world) {
  for (const Entity past : all_with<PastClock>(world)) {
    const Entity entity = world.parent_of(past);
    if (past_of(world, entity) != past) {
      world.destroy(past);
    } else if (world.get<PastClock>(past).is_asked) {
      restore(world, entity, past);
    } else {
      world.edit<PastClock>(past).was_asked = false;
    }
  }
}

void detail::record_histories(World& world) {
  for (const Entity entity : all_with<Rewindable>(world)) {
    const Entity past = past_of(world, entity);
    if (!past) {
      begin_history(world, entity);
    } else if (PastClock& clock = world.edit<PastClock>(past); std::exchange(clock.is_asked, false)) {
      clock.was_asked = true;
      restore(world, entity, past);
    } else {
      record(world, entity, past);
    }
  }
}

}  // namespace orrery
