#include <gmock/gmock.h>

#include <sstream>

#include "archive/damage.hpp"
#include "archive/farm.hpp"
#include "orrery/archive/detail/document_writer.hpp"
#include "orrery/archive/detail/save_layout.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/archive/serialize.hpp"
#include "support/worlds.hpp"

namespace orrery {
namespace {

using namespace test;
using archive::SavedRole;
using testing::HasSubstr;

class BadSave : public testing::Test {
 protected:
  BadSave() { run_ticks(game, world, 25, farm_input); }

  std::string error_loading(ByteView bytes) const { return error_of(load_world(game, bytes)); }

  /// Saves a world that `spoil` has put in a state that no calls could, so the checksums are right.
  std::string error_after(const std::function<void(World&)>& spoil) const {
    World copy = world;
    spoil(copy);
    return error_loading(*save_world(copy));
  }

  Game game = farm_game();
  World world = game.start({.seed = 3});
};

TEST_F(BadSave, EveryCutAndFlipIsRefused) {
  for (const bool compress : {true, false}) {
    expect_all_damage_refused(*save_world(world, {.compress = compress}),
                              [this](ByteView bytes) { return error_loading(bytes); });
  }
}

TEST_F(BadSave, DamageIsFoundInPartsThatLoadingDoesNotNeed) {
  Image noise{{64, 64}};
  for (Random random; noise.pixels.size() < 64 * 64;) noise.pixels.push_back(Color::rgb(random.below(1 << 24)));
  Bytes bytes = *save_world(world, {}, {.thumbnail = noise});
  bytes[6000] ^= std::byte{4};
  EXPECT_THAT(error_loading(bytes), HasSubstr("damaged"));
  EXPECT_THAT(to_string(Save::view(bytes)->verify()), HasSubstr("damaged"));
}

TEST_F(BadSave, ForeignFilesAreNamed) {
  EXPECT_THAT(error_loading(std::as_bytes(std::span{"\x89PNG\r\n\x1a\n and so on"})), HasSubstr("it is not a save"));
  EXPECT_THAT(error_loading(*serialize(Hen{})), HasSubstr("it is serialized data, not a save"));
  EXPECT_THAT(error_of(load_world(Game{"zoo"}, *save_world(world))),
              HasSubstr(R"(a save of the game "farm", not of "zoo")"));
  Bytes longer = *save_world(world);
  longer.emplace_back();
  EXPECT_THAT(error_loading(longer), HasSubstr("1 bytes follow its end"));
}

TEST_F(BadSave, ALaterFormatSaysSo) {
  Bytes bytes = *save_world(world);
  bytes[12] = std::byte{2};
  mend_checksums(bytes);
  EXPECT_THAT(error_loading(bytes),
              HasSubstr("it is too new: it has format version 2, and this program reads up to 1"));
}

TEST_F(BadSave, ImpossibleFamiliesAreRefused) {
  const Entity a = world.spawn(), b = world.spawn(), c = world.spawn();
  world.set_parent(b, a);
  world.set_parent(c, b);
  EXPECT_EQ(error_after([](World&) {}), "no error");
  EXPECT_THAT(error_after([&](World& w) {
                w.edit<Family>(a).parent = c;
                w.edit<Family>(c).first_child = w.edit<Family>(c).last_child = a;
              }),
              HasSubstr("form a loop"));
  EXPECT_THAT(error_after([&](World& w) { w.edit<Family>(b).next_sibling = b; }), HasSubstr("does not agree"));
  EXPECT_THAT(error_after([&](World& w) { w.edit<Family>(c).first_child = {9999, 1}; }), HasSubstr("missing"));
  EXPECT_THAT(error_after([&](World& w) { w.edit<Family>(a).last_child = c; }), HasSubstr("wrong last child"));
  EXPECT_THAT(error_after([&](World& w) { w.edit<Family>(a).next_sibling = c; }), HasSubstr("siblings but no parent"));
  EXPECT_THAT(error_after([&](World& w) { detail::storage_of(w).move_to_level(c, 0); }),
              HasSubstr("not in its parent's level"));
}

TEST_F(BadSave, ImpossibleClocksLevelsAndStatesAreRefused) {
  using namespace detail;
  EXPECT_THAT(error_after([](World& w) { w.edit<WorldClock>().tick_rate = 5000; }), HasSubstr("tick rate is 5000"));
  EXPECT_THAT(error_after([](World& w) { w.edit<WorldClock>().tick_rate = 0; }), HasSubstr("tick rate is 0"));
  EXPECT_THAT(error_after([](World& w) { w.edit<WorldLevels>().entries.resize(1); }), HasSubstr("lacks the levels"));
  EXPECT_THAT(error_after([](World& w) { w.edit<WorldLevels>().entries.pop_back(); }),
              HasSubstr("level 2, which does not exist"));
  EXPECT_THAT(error_after([](World& w) { w.edit<WorldLevels>().entries[2].name = "main"; }),
              HasSubstr("the same as another"));
  EXPECT_THAT(error_after([](World& w) { w.edit<GameStates>().machines[0].next = Any{Hen{}}; }),
              HasSubstr("no value of the enum"));
  EXPECT_THAT(error_after([](World& w) { std::memset(&w.edit<WorldLevels>().entries[2].frozen, 2, 1); }),
              HasSubstr("neither true nor false"));
}

/// A save of two hens, to be spoilt before it is written.
struct Forgery {
  archive::SavedLayout layout{.tables = {{SavedRole::entities, 1, 2, {0}},
                                         {SavedRole::single, 0, 1, {1}},
                                         {SavedRole::single, 0, 1, {2}},
                                         {SavedRole::free_ids, 0, 1, {}}},
                              .needs = {{}, {}, {}}};
  std::vector<Entity> ids{{0, 1}, {2, 5}, {1, 2}};
  std::vector<Hen> hens{2};

  Bytes write() const {
    const SaveInfo info{.game = "farm"};
    const archive::SavedThumbnail thumbnail;
    const World blank;
    const archive::Run id_run{ids.data(), ids.size()}, hen_run{hens.data(), hens.size()};
    archive::DocumentWriter writer{FileFormat::save, {}};
    writer.add_root(type_of<SaveInfo>(), &info);
    writer.add_root(type_of<archive::SavedThumbnail>(), &thumbnail);
    writer.add_root(type_of<archive::SavedLayout>(), &layout);
    writer.add_root(type_of<Entity>(), archive::Values{id_run, sizeof(Entity)});
    writer.add_root(type_of<Hen>(), archive::Values{hen_run, sizeof(Hen)});
    writer.add_root(type_of<detail::WorldClock>(), &blank.get<detail::WorldClock>());
    writer.add_root(type_of<detail::WorldLevels>(), &blank.get<detail::WorldLevels>());
    return writer.finish();
  }
};

TEST_F(BadSave, ImpossibleIdsAndTablesAreRefused) {
  const auto error_with = [this](const std::function<void(Forgery&)>& spoil) {
    Forgery forgery;
    spoil(forgery);
    const Bytes bytes = forgery.write();
    EXPECT_EQ(Save::view(bytes)->verify().empty(), error_loading(bytes) == "no error");
    return error_loading(bytes);
  };
  EXPECT_EQ(error_with([](Forgery&) {}), "no error");
  EXPECT_THAT(error_with([](Forgery& f) { f.ids[1].index = 4'000'000'000; }),
              HasSubstr("entity 4000000000v5 in a world"));
  EXPECT_THAT(error_with([](Forgery& f) { f.ids[2].index = 0; }), HasSubstr("two entities have the index 0"));
  EXPECT_THAT(error_with([](Forgery& f) { f.ids[0].generation = 0; }), HasSubstr("entity 0v0"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[0].rows = UINT32_MAX; }), HasSubstr("and it has 3 ids"));
  EXPECT_THAT(error_with([](Forgery& f) { f.hens.pop_back(); }), HasSubstr("2 of Hen, and it has 1"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[0].components = {7}; }), HasSubstr("component 7 of 3"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[0].components = {0, 0}; }), HasSubstr("one twice"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[2].components = {1}; }), HasSubstr("repeated"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[1].rows = 2; }), HasSubstr("2 rows of 1 components"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[0].level = 9; }), HasSubstr("level 9, which does not exist"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[2].level = UINT32_MAX; }), HasSubstr("which is the limit"));
  EXPECT_THAT(error_with([](Forgery& f) { f.layout.tables[2].level = 1; }), HasSubstr("lacks the levels"));
}

TEST_F(BadSave, ADirectoryWithARightChecksumMayHoldAnything) {
  const Bytes sound = *save_world(world, {.compress = false});
  std::uint32_t directory_size = 0;
  std::memcpy(&directory_size, &sound[24], sizeof directory_size);
  std::size_t accepted = 0, refused = 0;
  for (std::size_t at = sound.size() - directory_size; at < sound.size(); ++at) {
    Bytes bytes = sound;
    bytes[at] ^= std::byte{1} << mix(at) % 8;
    mend_checksums(bytes);
    Result<LoadedWorld> loaded = load_world(game, bytes, {.most_bytes = 16 << 20});
    ++(loaded ? accepted : refused);
    if (!loaded) continue;
    std::ostringstream json;
    Save::view(bytes)->write_json(json);
    fault_of([&] { run_ticks(game, loaded->world, 2, farm_input); });
    ASSERT_EQ(error_loading(*save_world(loaded->world)), "no error") << at;
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace orrery
