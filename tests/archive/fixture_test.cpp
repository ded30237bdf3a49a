// Every later version must open these files whole. So the types here never change, and neither does what is expected.

#include <gmock/gmock.h>

#include "orrery/archive/files.hpp"
#include "orrery/archive/profile.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/world/states.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

const std::string folder = ORRERY_FIXTURES "/";

enum class Era : std::int8_t { stone = -1, bronze, iron };
ORRERY_DESCRIBE(Era, stone, bronze, iron);

struct Relic {
  bool cursed = false;
  std::int16_t year = 0;
  std::uint64_t price = 0;
  double weight = 0;
  Era era = Era::stone;
  Name picture;
  Text label;
  std::array<float, 2> size{};
  List<List<std::uint8_t>> marks;
  Any secret;
};
ORRERY_DESCRIBE(Relic, cursed, year, price, weight, era, picture, label, size, marks, secret);

/// Enough of them to be stored in pages of their own, most fields sparsely.
struct Sherd {
  std::uint32_t number = 0;
  float depth = 0, tilt = 0;
};
ORRERY_DESCRIBE(Sherd, number, depth, tilt);

struct Closing {
  std::int32_t chimes = 0;
};
ORRERY_DESCRIBE(Closing, chimes);

Relic crown() {
  return {
      true,           -753, UINT64_MAX - 1, 0.1, Era::iron, "crown.png", "Kr\xc3\xb6ne", {1.5F, -2}, {{1, 2}, {}, {3}},
      Any{Closing{4}}};
}

Sherd sherd(std::uint32_t number) { return number % 5 == 0 ? Sherd{number % 7, 0.25F, -1} : Sherd{number % 7}; }

Game museum() {
  Game game{"museum", "1.0"};
  game.add(physics);
  game.content.add("floor", Tileset{{{.picture = {.area = {{0, 0}, {16, 16}}}, .solid = true}}});
  game.content.add("guard", SpriteSheet{{{}, {}}, {{"walk", {{0, 0.1F}, {1, 0.1F}}}}});
  game.actions.add(
      "count", [](const ActionCall&, Closing& left) { return --left.chimes > 0 ? Status::running : Status::success; });
  game.on<Closing>([](World& world, const Closing& closing) { world.edit<Closing>() = closing; });
  game.on<ActionFinished>([](World& world, const ActionFinished&) { world.enter(Era::bronze); });
  game.on_join([](World& world, Player player) {
    const Entity map = make_map(world, {{}, {{0, 0}, {8, 8}}, {{.name = "walls"}}, {{"floor"}}});
    set_tile(world, map, 0, {4, 0}, {1});
    const Entity guard = world.spawn(player, Named{"guard"}, Transform{{8, 8}}, Velocity{{60, 0}},
                                     Collider{.radius = 6}, Sprite{"guard"}, Animation{});
    world.set_parent(world.spawn(Named{"lamp"}, Attached{{0, -4}}, Label{"Halt"}, Collider{.sensor = true}), guard);
    const Level vault = world.add_level("vault");
    world.spawn_in(vault, Named{"crown"}, crown(), Lifetime{9}, during(Era::iron));
    for (std::uint32_t number = 0; number < 1200; ++number) world.spawn_in(vault, sherd(number));
    world.destroy(world.spawn());
    world.enter(Era::iron);
    world.queue_after(1, Closing{12});
    start_action(world, {"count", Any{Closing{50}}}, guard);
  });
  return game;
}

Key fixture_key() {
  Key key;
  key.bytes.fill(7);
  return key;
}

/// For making the fixtures of a new format version, under new names: --gtest_also_run_disabled_tests.
TEST(Fixtures, DISABLED_Write) {
  const Game game = museum();
  World world = game.start({.seed = 5});
  run_ticks(game, world, 20, [](std::uint64_t) { return joining(); });
  const SaveCover cover{"The vault", 1'800'000'000, {{2, 1}, {Color::rgb(0x112233), Color::rgb(0x445566)}}};
  EXPECT_EQ(to_string(write_file(folder + "v1.save", *save_world(world, {}, cover))), "");
  EXPECT_EQ(to_string(write_file(folder + "v1-encrypted.data", *serialize(crown(), {.key = fixture_key()}))), "");
  Profile::open(folder + "v1-profile.data")->edit<Relic>() = crown();
}

TEST(Fixtures, ASaveOfVersion1OpensWholeAndPlaysOn) {
  const Save save = *Save::open(folder + "v1.save");
  EXPECT_EQ(concat(save.info().label, save.info().saved_at), "The vault1800000000");
  EXPECT_THAT(save.thumbnail()->pixels, ElementsAre(Color::rgb(0x112233), Color::rgb(0x445566)));

  const Game game = museum();
  auto [world, dropped] = *save.load(game);
  for (const Dropped& each : dropped) ADD_FAILURE() << to_string(each);
  EXPECT_EQ(std::pair(world.tick(), world.seed()), std::pair(std::uint64_t{20}, std::uint64_t{5}));
  const Level vault = world.find_level("vault");
  const Entity guard = find_named(world, "guard"), lamp = find_named(world, "lamp"),
               relic = find_named(world, "crown", vault);
  EXPECT_EQ(to_string(world.get<Relic>(relic)), to_string(crown()));
  std::uint32_t number = 0;
  for (const auto [each] : world.query<const Sherd>().in(vault)) ASSERT_EQ(to_string(each), to_string(sherd(number++)));
  EXPECT_EQ(number, 1200);
  EXPECT_EQ(world.parent_of(lamp), guard);
  EXPECT_EQ(world.get<Label>(lamp).text.view(), "Halt");
  EXPECT_THAT(contacts_of(world, guard), ElementsAre(lamp));
  EXPECT_NEAR(world.get<Transform>(guard).position.x, 28, 0.01F);
  EXPECT_EQ(world.state<Era>(), Era::iron);

  // The guard walks into the tile, the action ends the state, which takes the crown, and the delayed event comes.
  EXPECT_TRUE(resumes_exactly(game, world, 60));
  EXPECT_NEAR(world.get<Transform>(guard).position.x, 58, 0.1F);
  EXPECT_FALSE(world.alive(relic));
  EXPECT_EQ(world.get<Closing>().chimes, 12);
}

TEST(Fixtures, EncryptedDataOfVersion1Opens) {
  EXPECT_EQ(to_string(*Serialized::open(folder + "v1-encrypted.data", {.key = fixture_key()})->read<Relic>()),
            to_string(crown()));
}

TEST(Fixtures, AProfileOfVersion1Opens) {
  EXPECT_EQ(to_string(Profile::open(folder + "v1-profile.data")->get<Relic>()), to_string(crown()));
}

}  // namespace
}  // namespace orrery::test
