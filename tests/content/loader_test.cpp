#include <atomic>
#include <filesystem>
#include <latch>
#include <thread>

#include "content/fixture.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/logic/wording.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/sound.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Tuning {
  int speed = 1;
};
ORRERY_DESCRIBE(Tuning, speed);

struct Odometer {
  int distance = 0;
};
ORRERY_DESCRIBE(Odometer, distance);

/// Content whose loader a test can hold up.
struct Slow {
  std::thread::id loaded_on;
};

constexpr Color red = Color::rgb(0xff0000), blue = Color::rgb(0x0000ff);

class Loading : public InFolder {
 protected:
  Loading() {
    game.add(scene);
    game.component<Health>();
    game.component<Guard>();
    game.component<Burning>();
  }

  void begin(const LoaderOptions& options = {.patience_seconds = 0}) {
    world.emplace(game.start());
    loader.emplace(game, options);
  }

  /// As a tick would do it.
  template <class Work>
  auto simulating(Work work) {
    const Content::Simulating simulating{game.content};
    return work();
  }

  /// Runs frames of a tenth of a second until an edit is taken up.
  Reload next_reload(bool may_change_simulation = true) {
    for (int frame = 0; frame < 20'000; ++frame) {
      if (std::optional<Reload> reload = loader->update(0.1F, *world, may_change_simulation)) {
        if (reload->world) *world = *reload->world;
        return *std::move(reload);
      }
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    fail("no edit was noticed");
  }

  /// An edit always changes the stamp, however coarse the file system's clock.
  void touch(std::string_view name) {
    std::filesystem::last_write_time(path(name),
                                     std::filesystem::file_time_type::clock::now() + std::chrono::seconds{2 * ++edits});
  }

  Reload edit(std::string_view name, std::string_view text, bool may_change_simulation = true) {
    write(name, text);
    touch(name);
    return next_reload(may_change_simulation);
  }

  std::string map_with(std::string_view tiles, std::string_view objects) {
    return read(write_map(concat(R"(<layer name="ground" width="2" height="2"><data encoding="csv">)", tiles,
                                 "</data></layer><objectgroup>", objects, "</objectgroup>"))
                    .view());
  }

  Entity object(std::uint32_t id) const {
    for (const auto [entity, own] : world->query<Entity, const MapObject>()) {
      if (own.id == id) return entity;
    }
    return {};
  }

  std::optional<World> world;
  std::optional<ContentLoader> loader;
  int edits = 0;
};

TEST_F(Loading, AScriptIsRewordedAnywhereButChangedOnlyInSoloPlay) {
  const auto script = [](std::string_view body) { return concat("title: A\n---\n<<set $n += 1>>\n", body, "\n==="); };
  write("a.yarn", script("Hello {$n}"));
  game.add(dialogue);
  begin();
  const Entity talk = simulating([&] { return start_dialogue(*world, {"A"}); });
  game.step(*world, joining());
  const auto shown = [&] { return wording_of(game.content, world->get<RunningDialogue>(talk).line).text; };

  EXPECT_EQ(to_string(edit("a.yarn", script("Good day {$n}"), false).errors), "");
  EXPECT_EQ(shown(), "Good day 1");
  EXPECT_THAT(to_string(edit("a.yarn", script("Hi {$n} {2}"), false).errors), testing::HasSubstr("only a solo game"));
  EXPECT_THAT(to_string(edit("a.yarn", script("<<jump B>>")).errors), testing::HasSubstr("a.yarn:4: there is no node"));
  EXPECT_THAT(to_string(edit("a.yarn", script("{")).errors), testing::HasSubstr("a.yarn:4: "));
  EXPECT_EQ(shown(), "Good day 1");
  EXPECT_TRUE(edit("a.yarn", script("Hi {$n} {2}")).world);
  game.step(*world);
  EXPECT_EQ(shown(), "Hi 1 2");
}

TEST_F(Loading, TheViewDoesNotWaitAndATickDoes) {
  std::latch begun{1}, may_end{1};
  std::atomic<int> loads = 0;
  game.content.set_loader<Slow>([&](const Content&, Name) -> Result<Slow> {
    ++loads;
    begun.count_down();
    may_end.wait();
    return Slow{std::this_thread::get_id()};
  });
  begin();
  EXPECT_TRUE(game.content.fetch<Slow>("boss").is_loading);
  begun.wait();
  EXPECT_TRUE(game.content.fetch<Slow>("boss").is_loading);
  EXPECT_EQ(loader->progress().fraction(), 0);

  may_end.count_down();
  const Slow& slow = simulating([&] { return std::cref(game.content.get<Slow>("boss")); });
  EXPECT_NE(slow.loaded_on, std::this_thread::get_id());
  EXPECT_EQ(game.content.fetch<Slow>("boss").value.get(), &slow);
  EXPECT_EQ(loads, 1);
}

TEST_F(Loading, ALevelBringsItsOwnImagesAndNoOthers) {
  for (const char* name : {"hero.png", "ghost.png", "unused.png"}) write_image(name, {8, 8});
  write("prefabs/ghost.toml", "Sprite.sheet = 'ghost.png'");
  write("crypt.tmx", map_with("1,2,3,4", R"(<object id="1" type="ghost"/>)"));
  begin();
  world->spawn(Sprite{"hero.png"});
  loader->prepare(*world, main_level);
  EXPECT_FALSE(loader->progress().is_done());
  loader->finish();
  EXPECT_TRUE(loader->progress().is_done());
  EXPECT_EQ(loader->progress().total, 2U);
  EXPECT_TRUE(game.content.find<Image>("hero.png") && !game.content.find<Image>("tiles.png"));

  game.content.prefetch<Atlas>("crypt.tmx");
  loader->finish();
  EXPECT_TRUE(game.content.find<TileMap>("crypt.tmx") && game.content.find<Image>("tiles.png") &&
              game.content.find<Image>("ghost.png"));
  EXPECT_FALSE(game.content.find<Image>("unused.png"));
  EXPECT_EQ(game.content.read_count(), 0U);
}

TEST_F(Loading, ALevelBringsItsEmittersAndTheirPictures) {
  write_image("spark.png", {8, 8});
  write("sparks.toml", "[[particles]]\nsheet = 'spark.png'");
  begin();
  world->spawn(Emitter{"sparks.toml"});
  loader->prepare(*world, main_level);
  loader->finish();
  EXPECT_TRUE(game.content.find<Image>("spark.png"));
}

TEST_F(Loading, APrefabWithACorruptPictureSpawnsButFailsTheCheck) {
  write("crate.png", "garbage");
  write("prefabs/crate.toml", "Sprite.sheet = 'crate.png'");
  begin();
  EXPECT_EQ(world->get<Sprite>(spawn_prefab(*world, "prefabs/crate.toml")).sheet, "crate.png");
  EXPECT_THAT(to_string(check_file(game, "prefabs/crate.toml")), testing::StartsWith("crate.png: "));
}

TEST_F(Loading, AnImageThatIsSpoiltDuringPlayLeavesItsSheetAndTilesetAsTheyWere) {
  write("hero.toml", "image = 'tiles.png'\ngrid.size = [16, 16]\nclips.walk.frames = [0, 5]");
  begin();
  const auto pieces = [&] {
    return simulating([&] {
      return std::pair{&game.content.get<SpriteSheet>("hero.toml"), &game.content.get<Tileset>("tiles.tsx")};
    });
  };
  const auto before = pieces();
  write("tiles.png", "garbage");
  const Reload reload = next_reload();
  EXPECT_THAT(to_string(reload.errors), testing::StartsWith("tiles.png: "));
  EXPECT_FALSE(reload.world);
  EXPECT_EQ(pieces(), before);
}

TEST_F(Loading, ASheetWhoseImageWasBrokenIsMendedWithIt) {
  write("hero.png", "garbage");
  write("hero.toml", "image = 'hero.png'\ngrid.size = [16, 16]");
  begin();
  simulating([&] { return game.content.get<SpriteSheet>("hero.toml").frames.size(); });
  write_image("hero.png", {32, 16});
  EXPECT_EQ(to_string(next_reload().errors), "");
  EXPECT_EQ(game.content.get<SpriteSheet>("hero.toml").frames.size(), 2U);
}

TEST_F(Loading, ALevelsSoundsAndFontsComeWithItAndStayUntilItIsLeft) {
  for (const char* file : {"hum.ogg", "bark.wav", "theme.mp3", "puff.ogg", "runes.ttf", "unused.ogg"})
    write(file, "bytes");
  write("puff.toml", "sound = 'puff.ogg'\n[[particles]]");
  write("prefabs/dog.toml",
        "Guard.immunities = ['bark.wav']\nSoundLoop.file = 'hum.ogg'\nEmitter.effect = 'puff.toml'\nTextLook.font = "
        "'runes.ttf'");
  // This layer has no decoder, so other kinds stand in for the two forms of a sound.
  const auto prefetch_sound = [](const Content& content, Name file, bool is_streamed) {
    is_streamed ? content.prefetch<FileText>(file) : content.prefetch<FileBytes>(file);
  };
  begin({.watches = false, .keep_seconds = 3, .prefetch_sound = prefetch_sound});
  const Entity dog = spawn_prefab(*world, "dog");
  world->edit<Music>().file = "theme.mp3";
  const auto count_after = [&](int seconds) {
    loader->prepare(*world, main_level);
    loader->finish();
    for (; seconds > 0; --seconds) loader->update(1, *world);
    int count = game.content.find<FileText>("theme.mp3") ? 1 : 0;
    for (const char* file : {"hum.ogg", "bark.wav", "puff.ogg", "runes.ttf", "unused.ogg"})
      count += game.content.find<FileBytes>(file) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(count_after(0), 5);
  EXPECT_EQ(count_after(10), 5);
  world->destroy(dog);
  EXPECT_EQ(count_after(10), 1);
}

TEST_F(Loading, ImagesThatNoOneHoldsOrAsksForAreReleased) {
  for (const char* name : {"held.png", "asked.png", "idle.png", "set_up.png"}) write_image(name, {8, 8});
  const Image& pinned = game.content.get<Image>("set_up.png");
  begin({.watches = false, .keep_seconds = 3});
  for (const char* name : {"held.png", "asked.png", "idle.png"}) game.content.prefetch<Image>(name);
  loader->finish();
  const auto held = game.content.fetch<Image>("held.png").value;
  for (int second = 1; second < 8; ++second) {
    loader->update(1, *world);
    EXPECT_TRUE(game.content.fetch<Image>("asked.png").value);
    EXPECT_EQ(game.content.find<Image>("idle.png") != nullptr, second <= 3);
  }
  EXPECT_EQ(game.content.find<Image>("held.png"), held.get());
  EXPECT_EQ(game.content.find<Image>("set_up.png"), &pinned);
}

TEST_F(Loading, WhateverTheTimingTheSimulationGetsTheSameWorldAndIdentity) {
  write("prefabs/rat.toml", "Health.points = 3\nSprite.sheet = 'tiles.png'");
  constexpr int maps = 24;
  for (int i = 0; i < maps; ++i)
    write(concat("level", i, ".tmx"),
          map_with(concat(i % 8 + 1, ",2,3,4"), concat(R"(<object id="1" type="rat" x=")", i, "\"/>")));
  const auto play = [&](std::uint64_t seed) {
    Game own{"test"};
    own.add(scene);
    use_folder(own, folder);
    own.system(Phase::control, [](World& in) { place_map(in, concat("level", in.tick(), ".tmx")); });
    World played = own.start();
    std::optional<ContentLoader> threads;
    if (seed != 0) threads.emplace(own, LoaderOptions{.threads = 3, .keep_seconds = 0});
    for (Random random = Random::seeded(seed); played.tick() < maps; own.step(played)) {
      if (!threads) continue;
      for (int i = 0; i < 3; ++i) own.content.prefetch<Atlas>(concat("level", random.below(maps), ".tmx"));
      (void)own.content.fetch<Image>("tiles.png");
      threads->update(random.range(0, 1), played);
    }
    std::vector<std::uint64_t> result{played.checksum()};
    for (std::size_t i = 0; i < own.content.read_count(); ++i) result.push_back(own.content.print_of_read(i)->hash);
    return result;
  };
  const auto alone = play(0);
  for (std::uint64_t seed = 1; seed < 12; ++seed) EXPECT_EQ(play(seed), alone);
}

TEST_F(Loading, AnEditedImageIsReplacedAndABrokenOneKept) {
  write_image("hero.png", {8, 8}, red);
  const auto before = game.content.fetch<Image>("hero.png").value;
  begin();
  write_image("hero.png", {8, 8}, blue);
  touch("hero.png");
  const Reload reload = next_reload();
  EXPECT_THAT(reload.files, ElementsAre("hero.png"));
  EXPECT_TRUE(reload.errors.empty() && !reload.world);
  EXPECT_EQ(game.content.revision(), 1U);
  EXPECT_EQ(before->pixels[0], red);
  const auto after = game.content.fetch<Image>("hero.png").value;
  EXPECT_EQ(after->pixels[0], blue);

  EXPECT_THAT(to_string(edit("hero.png", "not a picture").errors), HasSubstr("hero.png: "));
  EXPECT_EQ(game.content.fetch<Image>("hero.png").value, after);
  write_image("hero.png", {4, 4}, red);
  touch("hero.png");
  EXPECT_EQ(to_string(next_reload().errors), "");
  EXPECT_EQ(game.content.fetch<Image>("hero.png").value->size, (Int2{4, 4}));
}

TEST_F(Loading, AMissingImageIsReportedOnceAndComesWhenItIsMade) {
  begin();
  game.content.prefetch<Image>("late.png");
  loader->finish();
  for (int twice = 0; twice < 2; ++twice) EXPECT_FALSE(game.content.fetch<Image>("late.png").value);
  EXPECT_EQ(game.content.take_reports().size(), 1U);
  write_image("late.png", {2, 2});
  next_reload();
  EXPECT_TRUE(game.content.fetch<Image>("late.png").value);
}

TEST_F(Loading, RepaintingATilesetLeavesTheSimulationAloneEvenOnline) {
  write("cave.tmx", map_with("1,2,3,4", ""));
  begin();
  simulating([&] { return place_map(*world, "cave.tmx"); });
  write_image("tiles.png", {64, 32}, blue);
  touch("tiles.png");
  const Reload reload = next_reload(false);
  EXPECT_TRUE(reload.errors.empty() && !reload.world);
}

TEST_F(Loading, AnEditedTableChangesASoloGameButNotAMatch) {
  write("tuning.toml", "speed = 2");
  game.system(Phase::control, [](World& in) {
    const int speed = in.content().get<Tuning>("tuning.toml").speed;
    require(speed > 0, "the speed must be above 0");
    in.edit<Odometer>().distance += speed;
  });
  begin();
  const auto step = [&] {
    const int before = world->get<Odometer>().distance;
    game.step(*world);
    return world->get<Odometer>().distance - before;
  };
  EXPECT_EQ(step(), 2);
  EXPECT_FALSE(edit("tuning.toml", "speed = 2  # as before").world);
  EXPECT_TRUE(edit("tuning.toml", "speed = 5").world);
  EXPECT_EQ(step(), 5);
  EXPECT_THAT(to_string(edit("tuning.toml", "speed = 6", false).errors), HasSubstr("only a solo game"));
  EXPECT_THAT(to_string(edit("tuning.toml", "\nsped = 7").errors), HasSubstr("tuning.toml:2: "));
  EXPECT_THAT(to_string(edit("tuning.toml", "speed = -1").errors), HasSubstr("the speed must be above 0"));
  EXPECT_EQ(step(), 5);
  EXPECT_EQ(world->get<Odometer>().distance, 12);
}

TEST_F(Loading, AnEditedPrefabReachesWhatWasSpawnedFromItAndKeepsWhatTheGameChanged) {
  write("prefabs/base.toml", "Health = {points = 5, most = 5}");
  write("prefabs/rat.toml", "extends = 'base'\nBurning = {}");
  begin();
  const auto spawn = [&] { return simulating([&] { return spawn_prefab(*world, "rat", {{7, 7}}); }); };
  const Entity fresh = spawn(), hurt = spawn(), lookalike = world->spawn(Health{5, 5}, Burning{});
  world->edit<Health>(hurt).points = 1;

  EXPECT_EQ(to_string(edit("prefabs/base.toml", "Health = {points = 9, most = 9}").errors), "");
  EXPECT_EQ(world->get<Health>(fresh).points, 9);
  EXPECT_EQ(world->get<Health>(hurt).points, 1);
  EXPECT_EQ(world->get<Health>(hurt).most, 9);
  EXPECT_EQ(world->get<Health>(lookalike).most, 5);

  EXPECT_EQ(to_string(edit("prefabs/rat.toml",
                           "extends = 'base'\nGuard.mood = 'asleep'\n[children.tail]\nTransform.position = [1, 0]")
                          .errors),
            "");
  EXPECT_FALSE(world->has<Burning>(hurt));
  EXPECT_EQ(world->get<Guard>(hurt).mood, Mood::asleep);
  ASSERT_EQ(world->family_of(hurt).size(), 2U);
  EXPECT_EQ(world->get<Transform>(world->family_of(hurt)[1]).position, (Vec2{8, 7}));
  EXPECT_EQ(world->get<Transform>(hurt).position, (Vec2{7, 7}));
  EXPECT_TRUE(resumes_exactly(game, *world, 5));
}

TEST_F(Loading, AnEditedMapMergesItsObjectsByIdAndKeepsDugTiles) {
  const auto guard = [](int id, int x, int post) {
    return concat("<object id=\"", id, "\" x=\"", x,
                  R"("><properties><property name="Guard.post" type="object" value=")", post,
                  "\"/></properties></object>");
  };
  write("cave.tmx", map_with("1,2,3,4", guard(1, 10, 2) + guard(2, 20, 1) + guard(3, 30, 1) + guard(4, 40, 1)));
  begin();
  const Entity map = simulating([&] { return place_map(*world, "cave.tmx", main_level, {100, 0}); });
  const Entity first = object(1), second = object(2);
  world->edit<Transform>(second).position.y = 50;
  world->destroy(object(4));

  const Reload reload =
      edit("cave.tmx", map_with("5,2,3,4", guard(5, 55, 2) + guard(2, 25, 1) + guard(1, 11, 5) + guard(4, 44, 1)));
  EXPECT_EQ(to_string(reload.errors), "");
  EXPECT_EQ((MapReader{*world, map}.tile("ground", {0, 0}).id()), 5U);
  EXPECT_EQ(world->get<Transform>(first).position, (Vec2{111, 0}));
  EXPECT_EQ(world->get<Transform>(second).position, (Vec2{125, 50}));
  EXPECT_FALSE(object(3) || object(4));
  EXPECT_EQ(world->get<Transform>(object(5)).position, (Vec2{155, 0}));
  EXPECT_EQ(world->get<Guard>(first).post, object(5));
  EXPECT_EQ(world->get<Guard>(second).post, first);
  EXPECT_EQ(world->get<Guard>(object(5)).post, second);

  set_tile(*world, map, "ground", {1, 1}, {});
  EXPECT_EQ(to_string(edit("cave.tmx", map_with("6,2,3,4", "")).errors), "");
  EXPECT_FALSE((MapReader{*world, map}.tile("ground", {1, 1})));
  EXPECT_EQ((MapReader{*world, map}.tile("ground", {0, 0}).id()), 6U);

  const World before = *world;
  EXPECT_THAT(to_string(edit("cave.tmx", "<map").errors), HasSubstr("cave.tmx:1: "));
  EXPECT_TRUE(same_state(*world, before));
  EXPECT_EQ((MapReader{*world, map}.tile("ground", {0, 0}).id()), 6U);
}

}  // namespace
}  // namespace orrery::test
