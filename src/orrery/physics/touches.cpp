#include "orrery/physics/touches.hpp"

#include <algorithm>

#include "orrery/core/sort.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/physics/detail/touch_events.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using detail::BodyContact;
using detail::TouchChanged;
using detail::TouchStage;

Touch touch_of(const BodyContact& contact) {
  return {contact.a, contact.b, contact.point, contact.normal, contact.impulse};
}

std::pair<Entity, Entity> pair_of(const Touch& touch) { return {touch.a, touch.b}; }

/// Puts them in order, and makes one of each pair's.
void merge_pairs(List<Touch>& touches) {
  sort_by(touches, pair_of);
  std::size_t kept = 0;
  float hardest = 0;
  for (const Touch touch : touches) {
    const bool is_new = kept == 0 || pair_of(touches[kept - 1]) != pair_of(touch);
    const float total = touch.impulse + (is_new ? 0 : touches[kept - 1].impulse);
    if (is_new) ++kept;
    if (is_new || touch.impulse > hardest) {
      touches[kept - 1] = touch;
      hardest = touch.impulse;
    }
    touches[kept - 1].impulse = total;
  }
  touches.resize(kept);
}

void list_pairs(std::span<const BodyContact> contacts, List<Touch>& touches) {
  touches.clear();
  for (const BodyContact& contact : contacts) {
    if (contact.is_touching())
      touches.push_back(contact.a < contact.b ? touch_of(contact) : touch_of(contact).flipped());
  }
  merge_pairs(touches);
}

bool has_pair(const List<Touch>& touches, const Touch*& next, const Touch& wanted) {
  while (next != touches.end() && pair_of(*next) < pair_of(wanted)) ++next;
  return next != touches.end() && pair_of(*next) == pair_of(wanted);
}

}  // namespace

List<Touch> touches_of(const World& world, Entity entity) {
  List<Touch> touches;
  if (!world.alive(entity)) return touches;
  const auto search = [&](const List<BodyContact>& contacts) {
    for (const BodyContact& contact : contacts) {
      if ((contact.a != entity && contact.b != entity) || !contact.is_touching()) continue;
      const Touch touch = contact.a == entity ? touch_of(contact) : touch_of(contact).flipped();
      if (world.alive(touch.b)) touches.push_back(touch);
    }
  };
  const Level level = world.level_of(entity);
  const Asleep* asleep = world.find<Asleep>(entity);
  const auto* own = asleep ? world.find<detail::SleepingIsland>(asleep->island) : nullptr;
  search(own ? own->contacts : world.get<detail::BodyContacts>(level).all);
  if (!world.has<Body>(entity)) {
    for (const auto [island] : world.query<const detail::SleepingIsland>().in(level)) search(island.contacts);
  }
  merge_pairs(touches);
  return touches;
}

void detail::queue_touch_events(World& world, std::span<const BodyContact> before, std::span<const BodyContact> after) {
  const Dispatcher<World&>& listeners = world.game().listeners();
  const bool hears_ends = listeners.knows<TouchEnded>(), hears_beginnings = listeners.knows<TouchBegan>();
  const bool hears_the_rest = listeners.knows<TouchPersisted>();
  if (!hears_ends && !hears_beginnings && !hears_the_rest) return;

  thread_local List<Touch> had, has;
  list_pairs(before, had);
  list_pairs(after, has);
  for (const Touch* next = has.begin(); const Touch& touch : had) {
    if (hears_ends && !has_pair(has, next, touch)) world.queue(TouchChanged{touch, TouchStage::ended});
  }
  for (const Touch* next = had.begin(); const Touch& touch : has) {
    const bool is_new = !has_pair(had, next, touch);
    if (is_new ? hears_beginnings : hears_the_rest)
      world.queue(TouchChanged{touch, is_new ? TouchStage::began : TouchStage::persisted});
  }
}

void detail::end_touches(World& world, const LevelDiscarding& discarding) {
  List<BodyContact> all = world.get<BodyContacts>(discarding.level).all;
  for (const auto [island] : world.query<const SleepingIsland>().in(discarding.level)) all.append(island.contacts);
  queue_touch_events(world, all, {});
}

void detail::announce_touch(World& world, const TouchChanged& change) {
  if (change.stage == TouchStage::ended) world.fire(TouchEnded{change.touch});
  if (change.stage == TouchStage::began) world.fire(TouchBegan{change.touch});
  if (change.stage == TouchStage::persisted) world.fire(TouchPersisted{change.touch});
}

}  // namespace orrery
