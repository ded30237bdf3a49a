#include <cstring>

#include "components.hpp"
#include "orrery/world/bundle.hpp"
#include "orrery/world/diff.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(World, AnIdFindsNothingOnceItsEntityIsGone) {
  World world;
  const Entity first = world.spawn(Health{1});
  EXPECT_TRUE(world.destroy(first));
  const Entity second = world.spawn(Health{2});
  EXPECT_EQ(second.index, first.index);
  EXPECT_FALSE(world.alive(first));
  EXPECT_EQ(world.find<Health>(first), nullptr);
  EXPECT_FALSE(world.destroy(first));
  EXPECT_FALSE(world.remove<Health>(first));
  EXPECT_EQ(world.get<Health>(second).points, 2);
}

TEST(World, MadeUpIdsFindNothing) {
  World world;
  world.destroy(world.spawn(Health{}));
  for (const Entity id : {Entity{}, Entity{0, 2}, Entity{0, UINT32_MAX}, Entity{UINT32_MAX, 1}}) {
    EXPECT_FALSE(world.alive(id) || world.has<Health>(id) || world.try_edit<Health>(id) || world.destroy(id) ||
                 world.remove<Health>(id));
  }
}

TEST(World, MistakesAreFaultsThatSayWhatToDo) {
  World world;
  const Entity entity = world.spawn(Place{});
  EXPECT_EQ(fault_of([&] { world.get<Health>(entity); }),
            "entity 0v1 has no Health; use find or try_edit where that can happen");
  EXPECT_THAT(fault_of([&] { world.spawn(Health{}, Health{}); }), HasSubstr("two Health"));
  world.destroy(entity);
  EXPECT_THAT(fault_of([&] { world.add<Health>(entity); }), HasSubstr("does not exist"));
}

namespace other {
struct Health {};
ORRERY_DESCRIBE(Health);
}  // namespace other

TEST(World, TwoComponentsCannotShareAName) {
  World world;
  world.spawn(Health{});
  EXPECT_THAT(fault_of([&] { world.spawn(other::Health{}); }), HasSubstr("two different components are called Health"));

  Game game{"names"};
  EXPECT_EQ(game.find_component("Place"), &type_of<Place>());
  EXPECT_EQ(game.find_component("Health"), nullptr);
  game.component<Health>();
  EXPECT_EQ(game.find_component("Health"), &type_of<Health>());
}

TEST(World, AComponentBringsThoseItNeeds) {
  World world;
  const Entity spawned = world.spawn(Follower{}), given = world.spawn(Follower{}, Place{{1, 2}}), added = world.spawn();
  world.add<Follower>(added);
  const Entity untyped = world.spawn_any(main_level, List{Any{Follower{}}});
  for (const Entity entity : {spawned, added, untyped}) EXPECT_EQ(world.get<Place>(entity).at, Vec2{});
  EXPECT_EQ(world.get<Place>(given).at, (Vec2{1, 2}));
}

TEST(World, SpawningLeavesReferencesValid) {
  World world;
  const Entity first = world.spawn(Health{1});
  Health& health = world.edit<Health>(first);
  for (int i = 0; i < 5000; ++i) world.spawn(health);
  health.points = 7;
  EXPECT_EQ(world.get<Health>(first).points, 7);
}

TEST(World, SingletonsBelongToTheWorldOrToALevel) {
  World world;
  const Level cave = world.add_level("cave");
  EXPECT_EQ(world.find<Health>(), nullptr);
  EXPECT_EQ(world.get<Health>().points, 10);
  world.edit<Health>(cave).points = 2;
  world.edit<Health>().points = 1;
  EXPECT_EQ(world.get<Health>().points, 1);
  EXPECT_EQ(world.get<Health>(cave).points, 2);
  EXPECT_EQ(world.find<Health>(main_level), nullptr);
  EXPECT_TRUE(world.query<const Health>().everywhere().empty());
  world.remove<Health>();
  EXPECT_EQ(world.find<Health>(), nullptr);
}

TEST(World, CanBeSwapped) {
  World a, b;
  const Entity entity = a.spawn(Pack{{1}, "Ann"});
  std::swap(a, b);
  EXPECT_EQ(a.entity_count(), 0U);
  EXPECT_EQ(b.get<Pack>(entity).owner, "Ann");
}

TEST(World, ACacheIsNoPartOfTheState) {
  World world;
  const std::uint64_t checksum = world.checksum();
  world.cache<std::string>() = "warm";
  EXPECT_EQ(world.cache<std::string>(), "warm");
  EXPECT_EQ(World{world}.cache<std::string>(), "");
  EXPECT_EQ(world.checksum(), checksum);
}

TEST(World, PaddingNeverReachesTheChecksum) {
  const auto checksum_over = [](unsigned char filler) {
    alignas(Padded) std::array<unsigned char, sizeof(Padded)> memory{};
    memory.fill(filler);
    World world;
    const Entity entity = world.spawn_any(main_level, List{Any{type_of<Padded>(), memory.data()}});
    Padded& padded = world.edit<Padded>(entity);
    padded.small = 1;
    padded.large = 2;
    padded.flag = true;
    EXPECT_EQ(reinterpret_cast<const unsigned char*>(&padded)[1], filler);
    return world.checksum();
  };
  EXPECT_EQ(checksum_over(0), checksum_over(0xab));
}

TEST(World, CapacityAndEmptyTablesNeverReachTheChecksum) {
  World plain, roomy;
  plain.spawn(Pack{{1, 2}, "Ann"});
  const Entity entity = roomy.spawn(Pack{{1, 2}, "Ann"});
  roomy.edit<Pack>(entity).items.reserve(1000);
  roomy.add<Stunned>(entity);
  EXPECT_NE(plain.checksum(), roomy.checksum());
  roomy.remove<Stunned>(entity);
  EXPECT_EQ(plain.checksum(), roomy.checksum());
  roomy.edit<Pack>(entity).owner += "e";
  EXPECT_NE(plain.checksum(), roomy.checksum());
}

TEST(World, ChildrenKeepTheirOrderAndGoWithTheirParent) {
  World world;
  const Entity root = world.spawn(), a = world.spawn(), b = world.spawn(), c = world.spawn(), leaf = world.spawn();
  for (const Entity child : {c, a, b}) world.set_parent(child, root);
  world.set_parent(leaf, a);
  EXPECT_THAT(world.children_of(root), ElementsAre(c, a, b));
  EXPECT_THAT(fault_of([&] { world.set_parent(root, leaf); }), HasSubstr("own ancestor"));
  EXPECT_THAT(fault_of([&] { world.set_parent(b, b); }), HasSubstr("own ancestor"));

  world.destroy(a);
  EXPECT_FALSE(world.alive(leaf));
  EXPECT_THAT(world.children_of(root), ElementsAre(c, b));
  world.set_parent(b, {});
  world.destroy(root);
  EXPECT_THAT(entities_in(world.query<Entity>()), ElementsAre(b));
}

TEST(World, AVeryDeepFamilyDoesNotOverflowTheStack) {
  World world;
  const Entity root = world.spawn();
  for (Entity parent = root; world.entity_count() < 50'000;) {
    const Entity child = world.spawn();
    world.set_parent(child, std::exchange(parent, child));
  }
  world.destroy(root);
  EXPECT_EQ(world.entity_count(), 0U);
}

struct Belongings {
  List<Entity> things;
  Level home;
};
ORRERY_DESCRIBE(Belongings, things, home);

TEST(Bundle, CarriesAFamilyToAnotherWorldWithItsIdsRemapped) {
  World from;
  const Entity stranger = from.spawn(), hero = from.spawn(Pack{{3}, "Ann"}), sword = from.spawn(Follower{hero});
  from.set_parent(hero, stranger);
  from.set_parent(sword, hero);
  from.add(hero, Belongings{{sword, stranger}, main_level});

  World to;
  for (int i = 0; i < 5; ++i) to.spawn(Health{});
  const Level cave = to.add_level("cave");
  const List<Entity> arrived = import_entities(to, export_entity(from, hero), cave);
  ASSERT_EQ(arrived.size(), 2U);
  EXPECT_EQ(to.get<Pack>(arrived[0]).owner, "Ann");
  EXPECT_THAT(to.get<Belongings>(arrived[0]).things, ElementsAre(arrived[1], Entity{}));
  EXPECT_EQ(to.get<Belongings>(arrived[0]).home, cave);
  EXPECT_EQ(to.get<Follower>(arrived[1]).target, arrived[0]);
  EXPECT_THAT(to.family_of(arrived[0]), ElementsAre(arrived[0], arrived[1]));
  EXPECT_FALSE(to.parent_of(arrived[0]));
  EXPECT_EQ(to.level_of(arrived[1]), cave);
}

std::vector<std::string> lines_of(const World& before, const World& after) {
  std::vector<std::string> lines;
  for (const Difference& difference : diff(before, after)) lines.push_back(to_string(difference));
  return lines;
}

TEST(Diff, GoesDownToTheField) {
  World before;
  const Entity hero = before.spawn(Place{{1, 2}}, Pack{{1, 2}, "Ann"}), rat = before.spawn(Health{});
  World after = before;
  EXPECT_TRUE(diff(before, after).empty());

  after.edit<Place>(hero).at.y = 2.5F;
  after.edit<Pack>(hero) = {{1, 9, 4}, "Bo"};
  after.add<Stunned>(hero);
  after.destroy(rat);
  after.edit<Health>().points = 3;
  EXPECT_THAT(lines_of(before, after),
              ElementsAre("Health: absent -> {points = 3}", "entity 0v1 Pack.items: 2 items -> 3 items",
                          "entity 0v1 Pack.items[1]: 2 -> 9", "entity 0v1 Pack.owner: \"Ann\" -> \"Bo\"",
                          "entity 0v1 Place.at.y: 2 -> 2.5", "entity 0v1 Stunned: absent -> {}",
                          "entity 1v1: {Health} -> absent"));
}

TEST(Diff, ReportsOrderWhenNothingElseDiffers) {
  World before;
  const Entity first = before.spawn(Health{});
  before.spawn(Health{});
  World reordered = before, reissued = before;
  reordered.add<Stunned>(first);
  reordered.remove<Stunned>(first);
  reissued.destroy(reissued.spawn());
  EXPECT_THAT(lines_of(before, reordered), UnorderedElementsAre("entity 0v1 row: 0 -> 1", "entity 1v1 row: 1 -> 0"));
  EXPECT_THAT(lines_of(before, reissued), ElementsAre("ids to be issued[0]: entity 2v1 -> entity 2v2"));
}

TEST(Content, LoadsOnceAndNamesCycles) {
  Content content;
  int loads = 0;
  content.add<int>("given", 5);
  content.set_loader<int>([&loads](const Content& all, Name name) -> Result<int> {
    ++loads;
    const Result<const int*> next = all.load<int>(name == "sum" ? "given" : name == "egg" ? "hen" : "egg");
    return next ? Result<int>{**next + 1} : next.errors();
  });
  EXPECT_EQ(&content.get<int>("sum"), &content.get<int>("sum"));
  EXPECT_EQ(content.get<int>("sum"), 6);
  EXPECT_EQ(loads, 1);
  EXPECT_THAT(fault_of([&] { content.get<int>("egg"); }), HasSubstr("egg -> hen -> egg"));
  EXPECT_FALSE(content.load<float>("given"));
  EXPECT_THAT(fault_of([&] { content.add<int>("sum", 1); }), HasSubstr("immutable"));
}

}  // namespace
}  // namespace orrery::test
