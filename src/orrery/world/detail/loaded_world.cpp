#include "orrery/world/detail/loaded_world.hpp"

#include <algorithm>

#include "orrery/world/detail/seats.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

std::string flaw_in_clock(World& world) {
  const WorldClock* clock = world.find<WorldClock>();
  if (!clock) return "it has no clock";
  if (clock->tick_rate < 1 || clock->tick_rate > 1000) return concat("its tick rate is ", clock->tick_rate);
  if (std::max(clock->tick, clock->inputs_taken) > std::uint64_t{1} << 62) return concat("its tick is ", clock->tick);
  const auto is_scale = [](const BriefScale& brief) { return brief.scale >= 0 && math::is_finite(brief.scale); };
  return std::ranges::all_of(world.get<BriefScales>().scales, is_scale) ? "" : "a time scale is negative or not finite";
}

std::string flaw_in_levels(World& world) {
  const List<LevelEntry>& levels = world.get<WorldLevels>().entries;
  if (!world.find<WorldLevels>() || !world.exists(Level{}) || !world.exists(main_level) || levels[0].frozen ||
      !levels[0].kept_awake) {
    return "it lacks the levels that every world has";
  }
  std::vector<Name> names{Name{}};
  for (const Level level : world.levels()) names.push_back(world.name_of(level));
  std::ranges::sort(names);
  if (std::ranges::adjacent_find(names) != names.end()) return "a level has no name, or the same as another";

  for (const auto& table : storage_of(world).tables()) {
    if (table->count > 0 && (table->level >= levels.size() || !levels[table->level].exists)) {
      return concat("something is in level ", table->level, ", which does not exist");
    }
  }
  return {};
}

/// Walks down from those that have no parent. A child is taken only from the parent that it names, after the sibling
/// that it names, so none is taken twice; and one that is never taken is in a loop, or disowned.
std::string flaw_in_families(World& world) {
  std::vector<Entity> reached;
  const auto members = std::as_const(world).query<Entity, const Family>().everywhere();
  for (const auto [entity, links] : members) {
    if (links.parent) continue;
    if (links.previous_sibling || links.next_sibling) return concat(to_string(entity), " has siblings but no parent");
    reached.push_back(entity);
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Entity parent = reached[i];
    Entity previous;
    for (Entity child = world.get<Family>(parent).first_child; child;) {
      const Family* links = world.find<Family>(child);
      if (!links || links->parent != parent || links->previous_sibling != previous) {
        return concat(to_string(parent), " has the child ", to_string(child), ", which is missing or does not agree");
      }
      if (world.level_of(child) != world.level_of(parent))
        return concat(to_string(child), " is not in its parent's level");
      reached.push_back(child);
      previous = std::exchange(child, links->next_sibling);
    }
    if (world.get<Family>(parent).last_child != previous) return concat(to_string(parent), " has the wrong last child");
  }

  std::vector<bool> is_reached(storage_of(world).id_count());
  for (const Entity entity : reached) is_reached[entity.index] = true;
  for (const auto [entity, links] : members) {
    if (!is_reached[entity.index])
      return concat("the parents of ", to_string(entity), " form a loop, or do not have it as a child");
  }
  return {};
}

std::string flaw_in_seats(World& world) {
  const std::size_t seats = world.get<PlayerSeats>().seats.size();
  return seats > max_players ? concat("it has ", seats, " players") : "";
}

std::string flaw_in_states(World& world) {
  if (!world.find<GameStates>()) return {};
  List<StateMachine>& machines = world.edit<GameStates>().machines;
  machines.erase_if([](const StateMachine& machine) { return machine.current.empty(); });
  std::vector<const TypeInfo*> seen;
  for (const StateMachine& machine : machines) {
    const TypeInfo* type = machine.current.type();
    if (type->kind != TypeKind::enumeration || (!machine.next.empty() && machine.next.type() != type)) {
      return concat("a game state is no value of the enum ", type->name);
    }
    if (std::ranges::count(seen, type) > 0) return concat("the game is in two states of ", type->name);
    seen.push_back(type);
  }
  return {};
}

}  // namespace

std::string find_flaw(World& world) {
  for (const auto check : {flaw_in_clock, flaw_in_levels, flaw_in_families, flaw_in_seats, flaw_in_states}) {
    if (std::string flaw = check(world); !flaw.empty()) return flaw;
  }
  return {};
}

}  // namespace orrery::detail
