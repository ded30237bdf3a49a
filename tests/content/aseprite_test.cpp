#include <chrono>
#include <set>
#include <thread>

#include "art.hpp"
#include "art_samples.hpp"
#include "content/fixture.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/core/random.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using fuzz::Ase;
using fuzz::numbers;
using fuzz::rgba;

constexpr Color red = Color::rgb(0xff0000), green = Color::rgb(0x00ff00), blue = Color::rgb(0x0000ff),
                clear{0, 0, 0, 0};

class Aseprite : public InFolder {
 protected:
  std::string save(const Ase& ase) {
    const std::string name = concat("sprite", ++saved_, ".aseprite");
    write(name, ase.bytes());
    return name;
  }

  std::vector<Color> pixels(Name sheet, std::size_t frame = 0) const {
    const Picture& picture = game.content.get<SpriteSheet>(sheet).frames.at(frame);
    const auto& image = game.content.get<Image>(picture.image);
    std::vector<Color> found;
    each_cell(picture.area, [&](Int2 at) { found.push_back(image.pixels.at(at.y * image.size.x + at.x)); });
    return found;
  }

  /// The frames that a clip shows in its first ticks, counted from 1 as Aseprite does. A frame lasts 6 ticks.
  std::string played(Name sheet, Name clip, int count) const {
    World world = game.start();
    const Entity sprite = world.spawn(Sprite{sheet}, Animation{clip, 6});
    std::string frames;
    for (; count > 0; --count) {
      game.step(world, {});
      frames += concat(world.get<Sprite>(sprite).frame + 1);
    }
    return frames;
  }

 private:
  int saved_ = 0;
};

TEST_F(Aseprite, EachColourModeIsRead) {
  EXPECT_THAT(pixels(save(Ase{}.layer({"A"}).cel({.at = {-1, 0}}, {2, 1}, rgba({red, blue}), false))),
              ElementsAre(blue, clear));
  EXPECT_THAT(pixels(save(Ase{.depth = 16}.layer({"A"}).cel({}, {2, 1}, numbers(1, {7, 255, 9, 128})))),
              ElementsAre(Color{7, 7, 7}, Color{9, 9, 9, 128}));
  for (const int flags : {1, 9}) {
    Ase ase{.depth = 8, .transparent_index = 1};
    ase.palette({red, green})
        .layer({"A", flags})
        .cel({}, {2, 1}, numbers(1, {0, 1}))
        .frame()
        .palette({blue})
        .link({}, 0);
    const std::string file = save(ase);
    EXPECT_THAT(pixels(file), ElementsAre(red, flags == 9 ? green : clear));
    EXPECT_EQ(pixels(file, 1)[0], blue);
  }
  const Ase old = Ase{.depth = 8}.chunk(0x0011, numbers(1, {1, 0, 1, 1, 63, 0, 0})).layer({"A"}).cel({}, {1, 1}, "\1");
  EXPECT_EQ(pixels(save(old))[0], red);
}

TEST_F(Aseprite, EveryBlendModeGivesItsFormula) {
  // Worked from the W3C's formulas, for (200, 100, 50) under (60, 120, 240).
  const std::vector<Color> wanted{{60, 120, 240},  {47, 47, 47},    {213, 173, 243}, {171, 94, 94}, {60, 100, 50},
                                  {200, 120, 240}, {255, 189, 255}, {21, 0, 37},     {94, 94, 231}, {177, 96, 106},
                                  {140, 20, 190},  {166, 126, 196}, {78, 128, 228},  {215, 95, 35}, {69, 129, 249},
                                  {191, 91, 41},   {255, 220, 255}, {140, 0, 0},     {255, 213, 53}};
  for (int mode = 0; mode < std::ssize(wanted); ++mode) {
    Ase ase;
    ase.layer({"Under"}).layer({.name = "Over", .blend = mode}).cel({}, {1, 1}, rgba({{200, 100, 50}}));
    const std::vector<Color> found = pixels(save(ase.cel({1}, {2, 1}, rgba({{60, 120, 240}, red}))));
    EXPECT_NEAR(found[0].r, wanted[mode].r, 1) << mode;
    EXPECT_NEAR(found[0].g, wanted[mode].g, 1) << mode;
    EXPECT_NEAR(found[0].b, wanted[mode].b, 1) << mode;
    EXPECT_EQ(found[1], red) << "over nothing, mode " << mode;
  }
}

TEST_F(Aseprite, SaturationIsDrawnAsTheVersionThatSavedTheFileDrewIt) {
  constexpr Color pink{255, 128, 128};
  Ase ase;
  ase.palette({red}).layer({"Under"}).layer({.name = "Over", .blend = 13});
  ase.cel({}, {1, 1}, rgba({pink})).cel({1}, {1, 1}, rgba({pink}));
  const Color now = pixels(save(ase))[0], then = pixels(save(ase.chunk(0x0004, numbers(2, {0}))))[0];
  EXPECT_EQ(now.g, now.b);
  EXPECT_GT(then.g, then.b + 100);
}

TEST_F(Aseprite, GroupsHideAndFadeWhatIsInThemAndALayerCanBeNamed) {
  Ase ase;
  ase.layer({.name = "Body", .kind = 1, .opacity = 128})
      .layer({.name = "Skin", .depth = 1})
      .layer({.name = "Arm", .depth = 1});
  ase.layer({.name = "Spare", .flags = 0, .kind = 1})
      .layer({.name = "Arm", .depth = 1, .opacity = 51})
      .layer({"Photo", 65});
  ase.cel({1}, {2, 1}, rgba({red, red}))
      .cel({2}, {1, 1}, rgba({green}))
      .cel({4}, {1, 1}, rgba({blue}))
      .cel({5}, {1, 1}, rgba({blue}));
  const std::string file = save(ase);
  EXPECT_THAT(pixels(file), ElementsAre(green, red));
  EXPECT_THAT(pixels(file + "#layer=Spare"), ElementsAre(Color{0, 0, 255, 51}, clear));
  EXPECT_THAT(pixels(file + "#layer=Body/Arm"), ElementsAre(green, clear));
  EXPECT_THAT(pixels(file + "#layer=2"), ElementsAre(red, red));
  EXPECT_THAT(errors_in(file + "#layer=Arm"), HasSubstr("layers 3 and 5 are both called \"Arm\""));
  EXPECT_THAT(errors_in(file + "#layer=Skim"), HasSubstr("did you mean Skin?"));
  ase.flags = 3;
  EXPECT_THAT(pixels(save(ase)), ElementsAre(Color{0, 255, 0, 128}, Color{255, 0, 0, 128}));
}

TEST_F(Aseprite, LinkedCelsHaveTheirOwnPlaceAndZIndex) {
  Ase ase;
  ase.layer({"A"}).layer({"B"}).cel({}, {1, 1}, rgba({red})).cel({1}, {2, 1}, rgba({blue, blue}));
  const std::string file = save(ase.frame().link({.at = {1, 0}, .z_index = 1}, 0).link({1}, 0));
  EXPECT_THAT(pixels(file), ElementsAre(blue, blue));
  EXPECT_THAT(pixels(file, 1), ElementsAre(blue, red));
}

TEST_F(Aseprite, TileMapsAreFlippedAndTheirTilesetIsASheet) {
  Ase ase{.size = {8, 2}};
  ase.tileset({2, 2}, 2, rgba({clear, clear, clear, clear, red, green, blue, clear})).layer({.name = "Map", .kind = 2});
  const std::string file = save(ase.cells({}, {4, 1}, {1, 0x80000001, 0x40000001, 0xA0000001}));
  EXPECT_THAT(pixels(file), ElementsAre(red, green, green, red, blue, clear, blue, red,  //
                                        blue, clear, clear, blue, red, green, clear, green));
  EXPECT_THAT(pixels(file + "#tileset=Walls", 1), ElementsAre(red, green, blue, clear));
}

TEST_F(Aseprite, APingPongTagOfThreeFramesTurnsAndOneOfASingleFrameHolds) {
  Ase ase;
  ase.tag("sway", 0, 2, 2).tag("hold", 1, 1, 2).tag("back", 0, 2, 1).tag("yaws", 0, 2, 3).tag("twice", 0, 1, 0, 2);
  const std::string file = save(ase.tag("thrice", 0, 2, 2, 3).frame().frame());
  EXPECT_EQ(played(file, "sway", 6), "123212");
  EXPECT_EQ(played(file, "hold", 4), "2222");
  EXPECT_EQ(played(file, "back", 5), "32132");
  EXPECT_EQ(played(file, "yaws", 6), "321232");
  EXPECT_EQ(played(file, "twice", 6), "121222");
  EXPECT_EQ(played(file, "thrice", 9), "123212333");
  EXPECT_EQ(played(save(Ase{}.frame(200)), "all", 5), "12212");
}

TEST_F(Aseprite, SlicesAndUserDataReachTheSimulationAndResume) {
  Ase ase{.size = {8, 4}};
  ase.layer({"Events", 0})
      .slice("Pivot", true, {0, 0, 0, 2, 2, 2, 4, 1, 0, 0, 2, 2, 4, 4})
      .slice("hand", false, {1, 4, 0, 2, 2, 2, 0, 0, 0, 0});
  write("hero.aseprite", ase.frame().cel({}, {1, 1}, rgba({red})).note(" hit , loud shout").frame().bytes());
  write("prefabs/hero.toml", "Sprite = 'hero.aseprite'\nAnimation = true\n[children.sword]\nPinned = 'hand'");
  std::string heard;
  game.on<FrameEvent>([&heard](World& /*world*/, const FrameEvent& event) { heard += concat(event.name, ';'); });
  World world = game.start();
  const Entity hero = spawn_prefab(world, "hero", {.position = {10, 10}});
  EXPECT_EQ(world.get<Sprite>(hero).pivot, (Vec2{0.25F, 1}));
  run_ticks(game, world, 7);
  EXPECT_EQ(heard, "hit;loud shout;");
  EXPECT_EQ(world.get<Transform>(world.get<Family>(hero).first_child).position, (Vec2{11, 7}));
  EXPECT_THAT(boxes_of(world, hero, "hand"), ElementsAre(Box{{10, 6}, {12, 8}}));
  run_ticks(game, world, 6);
  EXPECT_FALSE(point_of(world, hero, "hand"));
  EXPECT_TRUE(resumes_exactly(game, world, 30));
  EXPECT_THAT(errors_in("prefabs/slip.toml", "Sprite = 'hero.aseprite'\n[children.sword]\nPinned = 'hnad'"),
              AllOf(HasSubstr("slip.toml:3"), HasSubstr("did you mean hand?")));
}

TEST_F(Aseprite, ATomlSheetHasMarksAndMayBuildOnAnAsepriteFile) {
  write("knight.toml", R"(image = "tiles.png"
grid = { size = [16, 16] }
pivot = [8, 16]
points = { hand = { 0 = [1, 2], 2-3 = [3, 4, 90] } }
boxes = { body = [0, 0, 4, 4], blow = { 1 = [[1, 1, 2, 2], [5, 5, 1, 1]] } }
events = { step = [0, 3], hit = 1 })");
  const auto& marks = game.content.get<SpriteSheet>("knight.toml").marks;
  EXPECT_EQ(marks[7].pivot, (Vec2{0.5F, 1}));
  EXPECT_TRUE(marks[1].points.empty());
  EXPECT_EQ(marks[3].points.at(0).rotation, (Rotation{0, 1}));
  EXPECT_EQ(marks[1].boxes.size(), 3U);
  EXPECT_THAT(marks[1].events, ElementsAre("hit"));
  EXPECT_THAT(
      errors_in("bad.toml", "image = 'tiles.png'\n[points]\na = { 1 = [0, 0] }\nb = [1]\n[boxes]\nc = [0, 0, 0, 1]"),
      AllOf(HasSubstr("bad.toml:3: point \"a\": frame: expected a whole number from 0 to 0"), HasSubstr("bad.toml:4"),
            HasSubstr("bad.toml:6")));
  EXPECT_EQ(errors_in("coin.toml", "image = 'tiles.png'\npoints = 5"), "") << "a data table";

  write("more.toml",
        concat("aseprite = '", save(Ase{}.tag("a", 0, 1).tag("b", 0, 1).frame()), "'\nclips.a.frames = [1]"));
  EXPECT_EQ(played("more.toml", "a", 2) + played("more.toml", "b", 2), "2212");
}

TEST_F(Aseprite, AFileServesAsAnImageAndManyFramesSpreadOverPages) {
  Ase ase{.size = {600, 400}};
  ase.layer({"A"});
  for (int frame = 0; frame < 5; ++frame) (frame == 0 ? ase : ase.frame()).cel({.at = {frame, 0}}, {1, 1}, rgba({red}));
  const std::string file = save(ase);
  EXPECT_EQ(pixels(file, 4)[4], red);
  EXPECT_EQ(game.content.get<SpriteSheet>(file).frames[4].image, Name{file + "#page=2"});
  write("cut.toml", concat("image = '", file, "#layer=A'\ngrid = { size = [200, 200] }"));
  EXPECT_EQ(game.content.get<SpriteSheet>("cut.toml").frames.size(), 6U);
  EXPECT_EQ(pixels("cut.toml")[0], red);
}

TEST_F(Aseprite, AnExportIsUntrimmedAndTurnedBack) {
  ASSERT_TRUE(write_png({{2, 2}, {red, blue, green, clear}}, path("hero.png")).empty());
  const std::string trimmed =
      R"({"frame":{"x":1,"y":0,"w":1,"h":1},"spriteSourceSize":{"x":2,"y":0,"w":1,"h":1},"sourceSize":{"w":3,"h":1}})";
  const std::string turned = R"({"frame":{"x":0,"y":0,"w":2,"h":1},"rotated":true,"duration":200})";
  const std::string meta =
      R"(,"meta":{"image":"C:\\Art\\hero.png","frameTags":[{"name":"go","from":0,"to":1,"direction":"reverse","repeat":"1"}],
    "slices":[{"name":"eye","keys":[{"frame":0,"bounds":{"x":1,"y":0,"w":2,"h":1},"pivot":{"x":1,"y":1}}]}],
    "layers":[{"name":"A","cels":[{"frame":1,"data":"blink"}]}]}})";
  write("array.json", concat(R"({"frames":[)", trimmed, ',', turned, ']', meta));
  write("hash.json", concat(R"({"frames":{"z":)", trimmed, R"(,"a":)", turned, '}', meta));
  write("sorted.json", concat(R"({"frames":{"a 10.ase":)", turned, R"(,"a 9.ase":)", trimmed, '}', meta));
  for (const Name file : {"array.json", "hash.json", "sorted.json"}) {
    EXPECT_THAT(pixels(file), ElementsAre(clear, clear, blue));
    EXPECT_THAT(pixels(file, 1), ElementsAre(red, green));
    EXPECT_EQ(played(file, "go", 4), "2211");
    EXPECT_EQ(game.content.get<SpriteSheet>(file).marks[1].points.at(0).position, (Vec2{2, 1}));
    EXPECT_THAT(game.content.get<SpriteSheet>(file).marks[1].events, ElementsAre("blink"));
  }
  write("hero.json", R"({"frames":[{"frame":{"w":2,"h":2}}],"meta":{}})");
  EXPECT_EQ(game.content.get<SpriteSheet>("hero.json").frames[0].image, "hero.png");
  EXPECT_THAT(errors_in("hero.x.json", "{\"frames\":[\n{\"frame\":{\"w\":3,\"h\":2}}],\"meta\":{}}"),
              HasSubstr("hero.x.json:2: frame 1: the 3 by 2 pixels at 0, 0 do not lie within the image"));
  EXPECT_THAT(errors_in("lone.json", read("hero.json")), HasSubstr("image \"lone.png\": there is no such file"));

  std::set<std::string> listed;
  save(Ase{});
  save(Ase{}.frame());
  for (const Fingerprint& print : fingerprints_of_folder(game)) listed.insert(concat(print.name));
  EXPECT_THAT(listed, ElementsAre("array.json", "hash.json", "sorted.json", "sprite2.aseprite", "tiles.tsx"));
}

TEST_F(Aseprite, ARepaintReachesARunningMatchEvenOnceTheFileHasBeenReleased) {
  const std::string file = save(Ase{}.layer({"A"}).cel({}, {1, 1}, rgba({red})).frame());
  World world = game.start();
  ContentLoader loader{game, {.keep_seconds = 1}};
  world.spawn(Sprite{file}, Animation{});
  game.step(world, {});
  const auto shown = [&] {
    game.content.prefetch<Image>(file + "#page=0");
    loader.finish();
    return game.content.fetch<Image>(file + "#page=0").value;
  };
  const auto held = shown();
  for (int second = 0; second < 5; ++second) loader.update(1, world);

  write(file, Ase{}.layer({"Renamed"}).cel({}, {1, 1}, rgba({blue})).frame().bytes());
  std::optional<Reload> reload;
  for (int frame = 0; frame < 20'000 && !reload; ++frame) {
    reload = loader.update(0.1F, world, false);
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  ASSERT_TRUE(reload);
  EXPECT_EQ(to_string(reload->errors), "");
  EXPECT_EQ(held->pixels[0], red);
  EXPECT_EQ(shown()->pixels[0], blue);
}

TEST_F(Aseprite, BadFilesAreRefusedWithTheirPlace) {
  const std::string sound = fuzz::sample_sprites()[0];
  for (std::size_t size = 0; size < sound.size(); size += 7) {
    const std::string name = concat("cut", size, ".ase");
    EXPECT_THAT(errors_in(name, sound.substr(0, size)), HasSubstr(name + (size < 6     ? ": this is no"
                                                                          : size < 128 ? ": byte"
                                                                                       : ": frame")));
  }
  EXPECT_THAT(errors_in(save(Ase{.size = {20000, 1}})), HasSubstr("the sprite is 20000 by 1"));
  EXPECT_THAT(errors_in(save(Ase{}.layer({"A"}).cel({}, {8000, 8000}, "x"))), HasSubstr("pixels are missing"));
  EXPECT_THAT(errors_in(save(Ase{}.layer({"A"}).cel({}, {2, 1}, "x"))),
              HasSubstr("frame 1, layer \"A\": its pixels are damaged"));
  EXPECT_THAT(errors_in(save(Ase{}.layer({"A"}).link({}, 0))), HasSubstr("linked to one that is not there"));
  EXPECT_THAT(errors_in(save({.size = {8192, 8192}, .frames = std::vector<Ase::Frame>(5)})),
              HasSubstr("its frames hold more than"));
  EXPECT_THAT(errors_in(save(Ase{.frames = std::vector<Ase::Frame>(99)}.tag("a", 0, 98, 0, 65535))),
              HasSubstr("its tags, slices and events"));
  Ase repeats = Ase{.depth = 8}.layer({"A"}).cel({}, {1024, 1024}, std::string(1 << 20, '\0'));
  for (int frame = 0; frame < 1024; ++frame) repeats.frame().link({}, 0);
  EXPECT_THAT(errors_in(save(repeats)), HasSubstr("its cels hold more than"));
}

TEST(ArtFiles, SpoiltOnesAreReadOrRefusedAndNeverBreakTheReaders) {
  Random random = Random::seeded(6);
  const auto spoil = [&](const std::vector<Bytes>& seeds, bool (*attempt)(ByteView), std::string_view letters) {
    int accepted = 0;
    for (const Bytes& seed : seeds) ASSERT_TRUE(attempt(seed));
    for (std::size_t round = 0; round < 500; ++round) {
      Bytes bytes = seeds[round % seeds.size()];
      for (std::size_t change = 0; change <= round % 2; ++change) {
        bytes[random.bits() % bytes.size()] = static_cast<std::byte>(letters[random.bits() % letters.size()]);
      }
      accepted += attempt(bytes) ? 1 : 0;
    }
    EXPECT_GT(accepted, 30);
    EXPECT_LT(accepted, 470);
  };
  spoil(fuzz::aseprite_seeds(), fuzz::try_aseprite, {"\0\1\2\3\x10\x7f\x80\xff", 8});
  spoil(fuzz::ldtk_seeds(), fuzz::try_ldtk, "01239-e\"x");
}

}  // namespace
}  // namespace orrery::test
