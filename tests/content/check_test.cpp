#include "fixture.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::test {
namespace {

struct Checks : InFolder {
  Name write_objects(std::string_view objects) { return write_map(concat("<objectgroup>", objects, "</objectgroup>")); }
  static std::string object(int id, std::string_view type, std::string_view property = "note",
                            std::string_view value = "1") {
    return concat("<object id='", id, "' type='", type, "'><properties><property name='", property, "' value='", value,
                  "'/></properties></object>");
  }
};

TEST_F(Checks, AnEmptyNameSaysSo) {
  const auto says_so = HasSubstr("is empty");
  EXPECT_EQ(to_string(game.content.load<SpriteSheet>({}).errors()),
            "the name of a sprite sheet is empty; name its file");
  EXPECT_THAT(to_string(game.content.load<Image>({}).errors()), says_so);
  EXPECT_THAT(to_string(game.content.load<Prefab>({}).errors()), says_so);
  EXPECT_THAT(to_string(game.content.load<Tileset>({}).errors()), says_so);
  EXPECT_THAT(to_string(game.content.load<Atlas>({}).errors()), says_so);
  EXPECT_THAT(to_string(game.content.load<Health>({}).errors()), says_so);
  EXPECT_THAT(to_string(read_image("").errors()), says_so);
  EXPECT_THAT(errors_in(Name{}), says_so);
}

TEST_F(Checks, AnAnimationNeedsASheet) {
  write("prefabs/coin.toml", "Animation = 'walk'");
  const std::string alone = to_string(check_folder(game));
  EXPECT_THAT(alone, testing::StartsWith("prefabs/coin.toml: Sprite.sheet: the name is empty"));
  EXPECT_EQ(errors_in(write_objects(object(1, "coin") + object(2, "coin"))), alone);
  EXPECT_THAT(errors_in(write_objects(object(7, "", "Animation.clip", "walk"))),
              HasSubstr("object 7: Sprite.sheet: the name is empty"));
}

TEST_F(Checks, APrefabMayLeaveItsSheetToWhatBuildsOnIt) {
  write("hero.toml", "image = 'tiles.png'\nclips.walk.frames = [0]");
  write("prefabs/base.toml", "Animation = 'walk'");
  write("prefabs/hero.toml", "extends = 'base'\nSprite = 'hero.toml'");
  write("prefabs/extra.toml", "Animation = 'walk'");
  write_objects(object(1, "extra", "sheet", "hero.toml"));
  EXPECT_EQ(to_string(check_folder(game)), "");
  EXPECT_THAT(errors_in(write_objects(object(4, "hero", "sheet", "lost.toml"))), HasSubstr("object 4: Sprite.sheet"));
}

TEST_F(Checks, WhatTheEnginesSystemsRefuseIsFound) {
  EXPECT_THAT(errors_in("prefabs/edge.toml", "PlacedMap = true"),
              AllOf(HasSubstr("prefabs/edge.toml: it cannot run"), HasSubstr("a PlacedMap needs")));
  EXPECT_THAT(errors_in(write_objects(object(1, "") + object(2, "") + object(3, "edge") + object(4, ""))),
              HasSubstr(R"(object 3 of class "edge": it cannot run)"));
  EXPECT_THAT(errors_in("prefabs/flat.toml", "Collider.size = [0, 4]"), HasSubstr("prefabs/flat.toml"));
}

TEST_F(Checks, TheSoundsFontsAndEffectsThatComponentsNameMustBeThere) {
  write("here.ogg", "bytes");
  for (const std::string_view component : {"SoundLoop", "Music", "Ambience", "TextLook", "Emitter"}) {
    EXPECT_THAT(errors_in(concat("prefabs/", component, ".toml"), concat(component, " = 'lost'")),
                HasSubstr("lost: there is no such file"))
        << component;
  }
  EXPECT_THAT(errors_in(write_objects(object(1, "", "Music.file", "gone.ogg"))),
              HasSubstr("gone.ogg: there is no such"));
  EXPECT_EQ(errors_in("prefabs/band.toml", "Music = 'here.ogg'\nAmbience = true"), "");

  write("fire.toml", "durration = 2\n[[particles]]\nrate = 9");
  EXPECT_THAT(errors_in("prefabs/torch.toml", "Emitter = 'fire.toml'"), HasSubstr("fire.toml:1: "));
}

TEST_F(Checks, AProjectMustStartInAMap) {
  EXPECT_EQ(errors_in("orrery.toml", "start = 'tiles.png'"),
            R"(orrery.toml: start "tiles.png": this is no map or world)");
}

TEST_F(Checks, EachNearMissWarnsOnce) {
  write("prefabs/coin.toml", "Health = true\nCollider = true");
  for (int i = 0; i < 2; ++i) {
    write_objects(object(1, "coinn") + object(2, "coinn") + object(3, "coin", "pionts") + object(4, "coin", "pionts") +
                  object(5, "dragon", "pionts") + object(6, "coin") + object(7, "Coin", "points") +
                  object(8, "coin", "layer"));
  }
  Errors warnings;
  EXPECT_EQ(to_string(check_folder(game, &warnings)), "");
  EXPECT_EQ(to_string(warnings), R"(map1.tmx: object 1: the class "coinn" names no prefab; did you mean coin?
map1.tmx: object 3: the property "pionts" sets no field of the prefab "coin"; did you mean points?)");
}

}  // namespace
}  // namespace orrery::test
