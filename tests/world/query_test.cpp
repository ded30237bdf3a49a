#include <algorithm>

#include "components.hpp"
#include "orrery/world/history.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(Query, HasOptionalRequiredAndExcludedComponents) {
  World world;
  const Entity plain = world.spawn(Health{1}), placed = world.spawn(Health{2}, Place{{5, 6}});
  const Entity stunned = world.spawn(Health{3}, Stunned{});
  world.spawn(Place{});
  EXPECT_THAT(entities_in(world.query<Without<Stunned>, Entity, With<Health>>()), UnorderedElementsAre(plain, placed));
  EXPECT_THAT(entities_in(world.query<Entity, With<Stunned>>()), ElementsAre(stunned));

  for (auto [health, place, stun] : world.query<Health, const Place*, const Stunned*>()) {
    health.points += (place ? 10 * static_cast<int>(place->at.x) : 0) + (stun ? 100 : 0);
  }
  EXPECT_EQ(world.get<Health>(plain).points, 1);
  EXPECT_EQ(world.get<Health>(placed).points, 52);
  EXPECT_EQ(world.get<Health>(stunned).points, 103);
}

TEST(Query, OrderGoesByComponentNamesNotByFirstUse) {
  World world;
  const Entity stunned = world.spawn(Stunned{}, Health{}), placed = world.spawn(Place{}, Health{}),
               plain = world.spawn(Health{});
  EXPECT_THAT(entities_in(world.query<Entity>()), ElementsAre(plain, placed, stunned));
}

TEST(Query, LoopsEachAndSpansVisitTheSameEntities) {
  World world;
  for (int i = 0; i < 1000; ++i) i % 3 == 0 ? world.spawn(Health{i}, Place{}) : world.spawn(Health{i});
  const auto query = world.query<Entity, const Health, const Place*>();
  std::vector<Entity> by_each, by_span;
  std::size_t places = 0;
  query.each([&](Entity entity, const Health&, const Place*) { by_each.push_back(entity); });
  query.each_span([&](std::span<const Entity> ids, std::span<const Health> health, std::span<const Place> place) {
    by_span.insert(by_span.end(), ids.begin(), ids.end());
    places += place.size();
    EXPECT_EQ(health.back().points, world.get<Health>(ids.back()).points);
  });
  EXPECT_EQ(query.size(), 1000U);
  EXPECT_EQ(places, 334U);
  EXPECT_EQ(by_each, entities_in(query));
  EXPECT_EQ(by_span, by_each);
}

TEST(Query, ALoopSkipsWhatItDestroysAndLeavesWhatItSpawnsForLater) {
  World world;
  const Entity a = world.spawn(Health{}), b = world.spawn(Health{}), c = world.spawn(Health{});
  std::vector<Entity> visited;
  Entity spawned;
  for (auto [entity, health] : world.query<Entity, Health>()) {
    visited.push_back(entity);
    if (entity != a) continue;
    world.destroy(b);
    spawned = world.spawn(Health{42});
    EXPECT_FALSE(world.alive(b));
    EXPECT_EQ(world.get<Health>(spawned).points, 42);
    EXPECT_EQ(world.query<Health>().size(), 2U);
  }
  EXPECT_THAT(visited, ElementsAre(a, c));
  EXPECT_THAT(entities_in(world.query<Entity, Health>()), UnorderedElementsAre(a, c, spawned));
}

TEST(Query, AWriteAfterAChangeOfShapeIsNotLost) {
  World world;
  const Entity entity = world.spawn(Health{1}, Place{});
  for (auto [health] : world.query<Health>()) {
    Pack& pack = world.add(entity, Pack{{1}});
    world.remove<Place>(entity);
    world.add<Stunned>(entity);
    EXPECT_TRUE(world.has<Pack>(entity) && !world.has<Place>(entity));
    health.points = 2;
    pack.items.push_back(2);
  }
  EXPECT_EQ(world.get<Health>(entity).points, 2);
  EXPECT_THAT(world.get<Pack>(entity).items, ElementsAre(1, 2));
  EXPECT_THAT(world.components_of(entity), ElementsAre(&type_of<Health>(), &type_of<Pack>(), &type_of<Stunned>()));
}

TEST(Query, ALoopThatIsLeftEarlyStillSettles) {
  World world;
  for (int i = 0; i < 3; ++i) world.spawn(Health{});
  EXPECT_THAT(fault_of([&] {
                for (const auto [entity] : world.query<Entity>()) {
                  world.destroy(entity);
                  world.checksum();
                }
              }),
              HasSubstr("inside a loop"));
  EXPECT_EQ(world.query<Entity>().size(), 2U);
  EXPECT_EQ(world.checksum(), World{world}.checksum());
}

TEST(Query, ItsVersionChangesWithWhatItReadsAndNeverComesBack) {
  World world;
  const Entity entity = world.spawn(Health{}, Place{});
  History history{world};
  const auto version = [&world] { return world.query<const Place>().version(); };
  std::vector<std::uint64_t> seen{version()};
  const auto is_new = [&] {
    seen.push_back(version());
    return std::ranges::count(seen, seen.back()) == 1;
  };

  world.edit<Health>(entity).points = 1;
  world.query<Health, const Place>().each([](Health&, const Place&) {});
  EXPECT_EQ(version(), seen.back());
  world.edit<Place>(entity).at.x = 1;
  EXPECT_TRUE(is_new());
  history.restore(0);
  EXPECT_TRUE(is_new());
  for (auto [place] : world.query<Place>()) {
    EXPECT_TRUE(is_new());
    place.at.x = 2;
    EXPECT_TRUE(is_new()) << "a loop may write at any moment";
  }
  EXPECT_TRUE(is_new());
  for (const auto [id] : world.query<Entity>()) {
    EXPECT_EQ(version(), seen.back());
    world.destroy(id);
    EXPECT_TRUE(is_new());
  }
}

TEST(Query, ItsVersionTellsApartTablesThatOneRestoreTouched) {
  World world;
  const Level cave = world.add_level("cave");
  world.spawn(Health{1});
  world.spawn_in(cave, Health{100});
  History history{world};
  for (auto [health] : world.query<Health>()) ++health.points;
  history.restore(0);
  EXPECT_NE(world.query<const Health>().in(main_level).version(), world.query<const Health>().in(cave).version());
}

TEST(Query, OptionalComponentsFollowWhatTheLoopAddsAndRemoves) {
  for (const bool uses_each : {false, true}) {
    World world;
    std::vector<Entity> all, visited;
    all.reserve(300);
    for (int i = 0; i < 300; ++i) all.push_back(world.spawn(Health{i}, Place{}));
    const auto visit = [&](Entity entity, const Health& health, const Place* place, Pack* pack) {
      visited.push_back(entity);
      EXPECT_EQ(&health, world.find<Health>(entity));
      EXPECT_EQ(place, world.find<Place>(entity));
      EXPECT_EQ(pack, world.find<Pack>(entity));
      if (pack) pack->items.push_back(7);
      if (entity != all[0]) return;
      world.remove<Place>(all[5]);
      world.add<Pack>(all[299]);
    };
    const auto query = world.query<Entity, const Health, Without<Stunned>, const Place*, Pack*>();
    if (uses_each) {
      query.each(visit);
    } else {
      for (auto [entity, health, place, pack] : query) visit(entity, health, place, pack);
    }
    EXPECT_EQ(visited, all);
    EXPECT_THAT(world.get<Pack>(all[299]).items, ElementsAre(7));
  }
}

TEST(Query, WhatALoopKeepsFromItIsPending) {
  World world;
  const Level cave = world.add_level("cave");
  const Entity old = world.spawn(Health{}), gains = world.spawn(Place{}), arrives = world.spawn_in(cave, Health{});
  const auto query = world.query<Entity, With<Health>, const Place*>().in(main_level);
  for ([[maybe_unused]] const auto [entity, place] : query) {
    const Entity spawned = world.spawn(Health{}), novel = world.spawn(Health{}, Pack{}), late = world.spawn(Place{});
    world.destroy(world.spawn(Health{}));
    world.remove<Health>(world.spawn(Health{}));
    world.spawn_in(cave, Health{});
    world.add<Stunned>(spawned);
    world.add<Place>(old);
    world.add<Health>(gains);
    world.add<Health>(late);
    world.move_to(arrives, main_level);
    EXPECT_THAT(entities_in(world.query<Entity, With<Health>>().in(main_level)), ElementsAre(old));
    EXPECT_THAT(query.pending(), UnorderedElementsAre(spawned, novel, late, gains, arrives));
  }
  EXPECT_TRUE(query.pending().empty());
}

}  // namespace
}  // namespace orrery::test
