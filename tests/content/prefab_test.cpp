#include "orrery/scene/prefab.hpp"

#include "fixture.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::test {
namespace {

using Prefabs = InFolder;

TEST_F(Prefabs, ANameFindsItsFile) {
  write("prefabs/rock.toml", "Burning = true\n[Health]\npoints = 3\n[Velocity]\nlinear = [1, 2]");
  World world = game.start();
  for (const char* name : {"rock", "Rock", "prefabs/rock.toml"}) {
    const Entity rock = spawn_prefab(world, name, {{5, 6}});
    EXPECT_EQ(world.get<Health>(rock).points, 3);
    EXPECT_EQ(world.get<Velocity>(rock).linear, (Vec2{1, 2}));
    EXPECT_EQ(world.get<Transform>(rock).position, (Vec2{5, 6}));
    EXPECT_TRUE(world.has<Burning>(rock));
  }
  EXPECT_THAT(to_string(game.content.load<Prefab>("rokc").errors()), HasSubstr("did you mean rock.toml?"));
}

TEST_F(Prefabs, BasesMergeFieldByFieldAndASharedOneComesOnce) {
  write("prefabs/thing.toml", "Burning = true\nHealth = {points = 1, most = 1}");
  write("prefabs/tough.toml", "extends = 'thing'\nHealth.points = 50");
  write("prefabs/parts/big.toml", "extends = '../thing.toml'\nHealth.most = 99");
  write("prefabs/boss.toml", "extends = ['tough', 'parts/big']\nBurning = false");
  World world = game.start();
  const Entity boss = spawn_prefab(world, "boss");
  EXPECT_EQ(world.get<Health>(boss).points, 50);
  EXPECT_EQ(world.get<Health>(boss).most, 99);
  EXPECT_FALSE(world.has<Burning>(boss));
}

TEST_F(Prefabs, ChildrenArePlacedFromTheirParentsAndMergeByName) {
  write("prefabs/gun.toml", "Guard.post = 'parent'\nchildren.muzzle.Transform.position = [4, 0]");
  write("prefabs/tank.toml", R"(Guard.route = ["turret", "turret.muzzle", "self"]
[children.turret]
extends = "gun"
Attached = {offset = [10, 0], rotation = 90})");
  write("prefabs/ace.toml", "extends = 'tank'\nchildren.turret.Health.points = 7");
  World world = game.start();
  const Entity tank = spawn_prefab(world, "ace", {{100, 0}});
  const auto family = world.family_of(tank);
  ASSERT_EQ(family.size(), 3);
  EXPECT_THAT(world.get<Guard>(tank).route, ElementsAre(family[1], family[2], tank));
  EXPECT_EQ(world.get<Guard>(family[1]).post, tank);
  EXPECT_EQ(world.get<Health>(family[1]).points, 7);
  EXPECT_EQ(world.get<Transform>(family[2]).position, (Vec2{110, 4}));
}

TEST_F(Prefabs, EveryErrorNamesItsFileAndLine) {
  write("prefabs/base.toml", "\n[Health]\npionts = 1");
  EXPECT_EQ(errors_in("prefabs/bad.toml", "extends = 'base'\n[Helth]\n[Health]\npoints = 1000\n[Guard]\npost = 'slef'"),
            R"(prefabs/base.toml:3: Health: Health has no field "pionts"; did you mean points?
prefabs/bad.toml:2: there is no component "Helth"; did you mean Health?
prefabs/bad.toml:4: Health.points: expected a number from 0 to 999 but found 1000
prefabs/bad.toml:6: post: expected "self", "parent" or the name of a child but found "slef"; did you mean self?)");
  EXPECT_THAT(errors_in("prefabs/kin.toml", "[Family]"), HasSubstr("Family cannot be set"));
  EXPECT_THAT(errors_in("prefabs/syntax.toml", "\n[Health\n"), HasSubstr("syntax.toml:2: this is not valid TOML"));
}

TEST_F(Prefabs, AColliderWithNoExtentIsRefused) {
  EXPECT_THAT(errors_in("prefabs/dot.toml", "Collider.radius = 0"), HasSubstr("radius: expected a number from 0.001"));
  EXPECT_THAT(errors_in("prefabs/line.toml", "Collider.size = [4, 0]"), HasSubstr("expected a number from 0.001"));
}

TEST_F(Prefabs, ACycleIsShown) {
  write("prefabs/b.toml", "children.pet.extends = 'a'");
  EXPECT_EQ(errors_in("prefabs/a.toml", "extends = 'b'"),
            "prefabs/b.toml:1: the prefab needs itself: prefabs/a.toml -> prefabs/b.toml -> prefabs/a.toml; break the "
            "cycle");
}

TEST_F(Prefabs, ChildrenThatMultiplyAreRefused) {
  for (int i = 0; i < 40; ++i) {
    write(concat("prefabs/p", i, ".toml"),
          replaced("children = {a.extends = 'pN', b.extends = 'pN'}", "N", concat(i + 1)));
  }
  write("prefabs/p40.toml", "");
  EXPECT_THAT(errors_in("prefabs/p0.toml"), HasSubstr("more than 4096 entities"));
}

TEST_F(Prefabs, DeepTomlIsRefused) {
  EXPECT_THAT(errors_in("dots.toml", repeated("\",\".", 200'000) + "a = 1"), HasSubstr("nested more than 64"));
  EXPECT_THAT(errors_in("lists.toml", "a = " + repeated("[", 200'000)), HasSubstr("nest"));
  EXPECT_EQ(errors_in("prose.toml", concat("a = '''it's", repeated(".", 99), "''' # ", repeated(".", 99))), "");
}

TEST_F(Prefabs, LoadingLooksUpSprites) {
  write("hero.toml", "image = 'tiles.png'\nclips.walk.frames = [0]");
  EXPECT_THAT(errors_in("prefabs/a.toml", "Sprite = 'tile.png'"), HasSubstr("did you mean tiles.png?"));
  EXPECT_THAT(errors_in("prefabs/b.toml", "Sprite = {sheet = 'tiles.png', frame = 1}"), HasSubstr("has no frame 1"));
  EXPECT_THAT(errors_in("prefabs/c.toml", "Sprite = 'hero.toml'\nAnimation = 'wlak'"), HasSubstr("did you mean walk?"));
  EXPECT_EQ(errors_in("prefabs/d.toml", "Sprite = 'hero.toml'\nAnimation = 'walk'"), "");
  EXPECT_THAT(errors_in("prefabs/e.toml", "TileSprite = {tileset = 'tiles.tsx', tile.bits = 9}"),
              HasSubstr(R"(e.toml:1: TileSprite.tile: "tiles.tsx" has no tile 9)"));
}

TEST_F(Prefabs, ABadSpriteIsBlamedOnceOnTheLineThatNamedIt) {
  write_image("art/coin.png", {8, 8});
  write("prefabs/pickup.toml", "Burning = true\nSprite = 'coin.png'");
  write("prefabs/coin.toml", "extends = 'pickup'\nSprite.layer = 1");
  const Name map = write_map(R"(<objectgroup><object id="1" type="coin"/><object id="2" type="coin"/></objectgroup>)");
  const std::string error = R"(prefabs/pickup.toml:2: Sprite.sheet: "coin.png": there is no such file; )"
                            "did you mean art/coin.png? This path starts from the game's folder";
  EXPECT_EQ(to_string(game.content.load<TileMap>(map).errors()), error);
  EXPECT_EQ(to_string(check_folder(game)), error);
}

TEST_F(Prefabs, AFileFoundElsewhereIsSuggestedAsItShouldBeWritten) {
  write_image("a/coin.png", {8, 8});
  write_image("art/coin.png", {8, 8});
  write("prefabs/base.toml", "");
  EXPECT_THAT(errors_in("prefabs/a.toml", "Sprite = '../art/coin.png'"), HasSubstr("did you mean art/coin.png?"));
  EXPECT_THAT(errors_in("art/coin.toml", "image = 'art/coin.png'\nclips = {}"),
              HasSubstr("did you mean coin.png? This path starts from the folder of the file"));
  EXPECT_THAT(errors_in("prefabs/cave/b.toml", "extends = 'prefabs/base.toml'"), HasSubstr("mean ../base.toml?"));
}

TEST_F(Prefabs, AnUnknownComponentMayBeAnotherProgramsOrUnused) {
  EXPECT_THAT(errors_in("prefabs/a.toml", "Treasure = true"),
              AllOf(HasSubstr(R"(this program has no component "Treasure")"), HasSubstr("that game's program"),
                    HasSubstr("game.component<T>()")));
}

}  // namespace
}  // namespace orrery::test
