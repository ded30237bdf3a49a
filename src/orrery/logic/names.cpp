#include "orrery/logic/names.hpp"

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "orrery/logic/scope.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/detail/player_index.hpp"
#include "orrery/world/input.hpp"

namespace orrery {
namespace {

/// A cache. The first few questions after a change are answered by a scan, and later ones from an index.
class NameIndex {
 public:
  std::span<const Entity> find(const World& world, Level level, Name name, bool is_prefix) {
    const auto all = world.query<Entity, const Named>().in(level);
    if (level.index >= levels_.size()) levels_.resize(level.index + 1);
    OfLevel& own = levels_[level.index];
    const List<Entity> pending = all.pending();
    if (own.version != all.version() || !pending.empty()) {
      own.version = pending.empty() ? std::optional{all.version()} : std::nullopt;
      own.entries.clear();
      own.prefixes.clear();
      own.scans = 0;
      all.each([&](Entity entity, const Named& named) { own.entries.push_back({named.name, entity}); });
      for (const Entity entity : pending) own.entries.push_back({world.get<Named>(entity).name, entity});
    }
    return is_prefix ? own.starting_with(name) : own.called(name, found_);
  }

 private:
  struct OfLevel {
    static constexpr int scans_worth_a_sort = 16;

    std::span<const Entity> called(Name name, std::vector<Entity>& found) {
      const int before = std::exchange(scans, std::min(scans + 1, scans_worth_a_sort));
      if (before + 1 == scans_worth_a_sort) std::ranges::sort(entries, {}, &Link::name);
      std::span<const Link> candidates{entries};
      if (scans == scans_worth_a_sort) candidates = std::ranges::equal_range(candidates, name, {}, &Link::name);
      found.clear();
      for (const Link& entry : candidates) {
        if (entry.name == name) found.push_back(entry.entity);
      }
      std::ranges::sort(found);
      return found;
    }

    std::span<const Entity> starting_with(Name prefix) {
      const auto [known, is_new] = prefixes.try_emplace(prefix);
      std::vector<Entity>& found = known->second;
      if (!is_new) return found;
      const std::string_view start = prefix.view();
      for (const Link& entry : entries) {
        if (entry.name.view().starts_with(start)) found.push_back(entry.entity);
      }
      std::ranges::sort(found);
      return found;
    }

    std::optional<std::uint64_t> version;
    std::vector<Link> entries;  ///< By name, once there have been enough scans.
    int scans = 0;
    std::unordered_map<Name, std::vector<Entity>> prefixes;
  };

  std::vector<OfLevel> levels_;
  std::vector<Entity> found_;
};

std::span<const Entity> look_up(const World& world, Level level, Name name, bool is_prefix) {
  if (level && !world.exists(level)) return {};
  return world.cache<NameIndex>().find(world, level, name, is_prefix);
}

Entity nearest_player(const Scope& scope) {
  const World& world = scope.world;
  if (world.has<Player>(scope.activator)) return scope.activator;
  if (!world.exists(scope.level())) return {};
  const Vec2 from = position_of(world, {scope.self}).value_or(Vec2{});
  const List<Entity> bodies = bodies_in(world, scope.level());
  const auto* nearest = std::ranges::min_element(
      bodies, {}, [&](Entity body) { return length_squared(world.get<Transform>(body).position - from); });
  return nearest != bodies.end() ? *nearest : Entity{};
}

}  // namespace

List<Entity> linked(const World& world, Entity from, Name name) {
  List<Entity> found;
  if (const auto* links = world.find<Links>(from)) {
    for (const Link& link : links->links) {
      if (link.name == name) found.push_back(link.entity);
    }
  }
  return found;
}

List<Entity> all_named(const World& world, Level level, Name name, bool is_prefix) {
  List<Entity> found;
  found.append(look_up(world, level, name, is_prefix));
  return found;
}

Entity first_named(const World& world, Level level, Name name) {
  const std::span<const Entity> found = look_up(world, level, name, false);
  return found.empty() ? Entity{} : found.front();
}

Entity body_of(const World& world, Player player) {
  Level level;  // The player's, which is that of the first of theirs that has one.
  return detail::first_of_player(world, player, [&](Entity each) {
    if (!level) level = world.level_of(each);
    return level && world.level_of(each) == level && world.has<Transform>(each);
  });
}

List<Entity> bodies_in(const World& world, Level level) {
  List<Entity> bodies;
  std::bitset<max_players + 1> seen;
  for (const auto [entity, owner] : world.query<Entity, const Player, With<Transform>>().in(level)) {
    const std::size_t seat = std::min<std::size_t>(owner.index, max_players);
    if (seen[seat]) continue;
    seen[seat] = true;
    bodies.push_back(entity);
  }
  return bodies;
}

List<Entity> entities_called(const Scope& scope, Name name) {
  static const Name player = "player";
  const World& world = scope.world;
  List<Entity> found = linked(world, scope.self, name);
  if (found.empty())
    found = name == player ? List<Entity>{nearest_player(scope)} : all_named(world, scope.level(), name);
  found.erase_if([&](Entity entity) { return !world.alive(entity); });
  return found;
}

Entity entity_called(const Scope& scope, Name name) {
  const List<Entity> found = entities_called(scope, name);
  return found.empty() ? Entity{} : found.front();
}

}  // namespace orrery
