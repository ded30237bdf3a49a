#include "orrery/physics/contacts.hpp"

#include <algorithm>

#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

/// Queues an event for each of `these` that `those` lacks.
template <class Event>
void queue_missing(World& world, std::span<const Contact> these, std::span<const Contact> those) {
  auto other = those.begin();
  for (const Contact& contact : these) {
    while (other != those.end() && *other < contact) ++other;
    if (other == those.end() || *other != contact) world.queue(Event{contact.a, contact.b});
  }
}

/// Nothing moves in a frozen level, but things leave it: that is how it came to freeze.
void keep_those_present(const World& world, Level level, std::vector<Contact>& kept) {
  const auto is_here = [&](Entity entity) { return world.alive(entity) && world.level_of(entity) == level; };
  kept.clear();
  for (const Contact& contact : world.get<Contacts>(level).pairs) {
    if (is_here(contact.a) && is_here(contact.b)) kept.push_back(contact);
  }
}

}  // namespace

List<Entity> contacts_of(const World& world, Entity entity) {
  List<Entity> others;
  if (!world.alive(entity)) return others;
  for (const auto [a, b] : world.get<Contacts>(world.level_of(entity)).pairs) {
    if (a == entity && world.alive(b)) others.push_back(b);
    if (b == entity && world.alive(a)) others.push_back(a);
  }
  return others;
}

void detail::update_contacts(World& world) {
  thread_local std::vector<Contact> now;
  for (const Level level : every_level(world)) {
    world.frozen(level) ? keep_those_present(world, level, now) : Space::of(world, level).find_contacts(now);
    const List<Contact>& before = world.get<Contacts>(level).pairs;
    if (std::ranges::equal(before, now)) continue;
    queue_missing<OverlapEnded>(world, before, now);
    queue_missing<OverlapBegan>(world, now, before);
    List<Contact>& pairs = world.edit<Contacts>(level).pairs;
    pairs.clear();
    pairs.append(now);
  }
}

}  // namespace orrery
