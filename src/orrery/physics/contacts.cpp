#include "orrery/physics/contacts.hpp"

#include <algorithm>
#include <iterator>

#include "orrery/physics/detail/body_shapes.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::OverlapChanged;

/// What is known of one level's Contacts, and the versions of which it is true.
struct Known {
  std::uint64_t indexed = 0;
  std::vector<Contact> reversed;  ///< Each pair with its higher id first, in order.
  /// The versions of the contacts and of the colliders when all the pairs were last found to be in the level.
  std::pair<std::uint64_t, std::uint64_t> all_present;
};

Known& known_of(const World& world, Level level) {
  std::vector<Known>& by_level = world.cache<std::vector<Known>>();
  if (level.index >= by_level.size()) by_level.resize(level.index + 1);
  return by_level[level.index];
}

std::uint64_t contacts_version(const World& world, Level level) {
  return detail::storage_of(world).single_version(detail::component_index<Contacts>, level.index);
}

/// Nothing moves in a frozen level, but things leave it: that is how it came to freeze. Returns whether any has, and if
/// so gives the contacts that remain.
bool drop_those_gone(const World& world, Level level, std::vector<Contact>& kept) {
  const List<Contact>& pairs = world.get<Contacts>(level).pairs;
  if (pairs.empty()) return false;
  const std::pair versions{contacts_version(world, level), world.query<With<Collider>>().in(level).version()};
  Known& known = known_of(world, level);
  if (known.all_present == versions) return false;

  const auto is_here = [&](Entity entity) { return world.has<Collider>(entity) && world.level_of(entity) == level; };
  kept.clear();
  for (const Contact& contact : pairs) {
    if (is_here(contact.a) && is_here(contact.b)) kept.push_back(contact);
  }
  if (kept.size() == pairs.size()) known.all_present = versions;
  return kept.size() != pairs.size();
}

}  // namespace

List<Entity> contacts_of(const World& world, Entity entity) {
  List<Entity> others;
  if (!world.alive(entity)) return others;
  const Level level = world.level_of(entity);
  const std::span<const Contact> pairs = world.get<Contacts>(level).pairs;
  Known& known = known_of(world, level);
  if (const std::uint64_t version = contacts_version(world, level); version != known.indexed) {
    known.indexed = version;
    known.reversed.clear();
    for (const auto [a, b] : pairs) known.reversed.push_back({b, a});
    std::ranges::sort(known.reversed);
  }
  for (const std::span<const Contact> sorted : {std::span<const Contact>{known.reversed}, pairs}) {
    for (const Contact& contact : std::ranges::equal_range(sorted, entity, {}, &Contact::a)) {
      if (world.alive(contact.b)) others.push_back(contact.b);
    }
  }
  return others;
}

void detail::update_contacts(World& world) {
  thread_local std::vector<Contact> now, ended, begun;
  ended.clear();
  begun.clear();
  for (const Level level : every_level(world)) {
    if (!world.frozen(level)) {
      Space::of(world, level).find_contacts(now, BodyShapes::of(world, level).has_sensors);
    } else if (!drop_those_gone(world, level, now)) {
      continue;
    }
    const List<Contact>& before = world.get<Contacts>(level).pairs;
    if (std::ranges::equal(before, now)) continue;
    std::ranges::set_difference(before, now, std::back_inserter(ended));
    std::ranges::set_difference(now, before, std::back_inserter(begun));
    List<Contact>& pairs = world.edit<Contacts>(level).pairs;
    pairs.clear();
    pairs.append(now);
  }
  for (const Contact& contact : ended) world.queue(OverlapChanged{contact, false});
  for (const Contact& contact : begun) world.queue(OverlapChanged{contact, true});
}

void detail::end_contacts(World& world, const LevelDiscarding& discarding) {
  for (const Contact& contact : world.get<Contacts>(discarding.level).pairs)
    world.queue(OverlapChanged{contact, false});
}

void detail::check_contacts(World& world, OldSave& /*save*/) {
  for (const Level level : every_level(world)) {
    for (Contact last; const Contact& contact : world.get<Contacts>(level).pairs) {
      if (contact.a && contact.a < contact.b && std::exchange(last, contact) < contact) continue;
      fail(concat("its contents are impossible: the contact of ", to_string(contact.a), " and ", to_string(contact.b),
                  " is out of order"));
    }
  }
}

void detail::announce(World& world, const OverlapChanged& change) {
  if (change.began) {
    world.fire(OverlapBegan{change.contact.a, change.contact.b});
  } else {
    world.fire(OverlapEnded{change.contact.a, change.contact.b});
  }
}

}  // namespace orrery
