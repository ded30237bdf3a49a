// Entering, saving, logging off, and passing between servers.

#include <future>

#include "audit.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/server/detail/batch.hpp"
#include "orrery/world/persistence.hpp"
#include "rig.hpp"

namespace orrery::test {

namespace before {
struct Renown {
  std::int16_t fame = 0;
  bool is_cursed = false;
};
ORRERY_DESCRIBE(Renown, fame, is_cursed);
}  // namespace before

struct Repute {
  std::int64_t glory = 0;
  float luck = 0.5F;
};
ORRERY_DESCRIBE(Repute, (glory, was("fame")), luck);

namespace {

using testing::HasSubstr;
using Kind = ClientEvent::Kind;

void walk(Rig& rig, Guest& guest, Vec2 way) { guest.input.frame.set_axis(rig.game.controls.axis_slot("move"), way); }

Vec2 place_of(Rig& rig, std::string_view name, const std::string& address = "town") {
  return rig.server(address).world().get<Transform>(rig.body_of(name, address)).position;
}

using Characters = OnEachDatabase;
ON_BOTH_DATABASES(Characters);

TEST_P(Characters, ACleanStopKeepsAllAndACrashAllButTheLastSeconds) {
  rig.start();
  Guest& ann = rig.enter("Ann");
  World& world = rig.server().world();
  world.add(rig.body_of("Ann"), rpg::Mark{world.find_level("wilds"), {5, 6}});
  walk(rig, ann, {1, 0});
  rig.run(1);
  walk(rig, ann, {});
  rig.run(0.5);
  const Vec2 stopped_at = place_of(rig, "Ann");
  ASSERT_GT(stopped_at.x, 70);
  rig.stop();
  rig.run(0.2);
  EXPECT_THAT(ann.last(Kind::ended), HasSubstr("shutting down"));

  rig.start();
  Guest& again = rig.enter("Ann");
  EXPECT_EQ(place_of(rig, "Ann"), stopped_at);
  EXPECT_EQ(rig.server().world().get<rpg::Mark>(rig.body_of("Ann")).level, rig.server().world().find_level("wilds"));
  walk(rig, again, {1, 0});
  rig.run(10);
  const Vec2 crashed_at = place_of(rig, "Ann");
  rig.start();
  rig.enter("Ann");
  EXPECT_NEAR(place_of(rig, "Ann").x, crashed_at.x, 3 * parts::Walker{}.speed);
}

TEST_P(Characters, OneWalksToAnotherServerAndBackAndIsInOneWorldAtATime) {
  rig.start("town", {"main"});
  rig.start("wilds", {"wilds"});
  Guest& ann = rig.enter("Ann");
  for (const auto& [level, server, other] : {std::array{"wilds", "wilds", "town"}, {"main", "town", "wilds"}}) {
    ann.send(Travel{level});
    EXPECT_TRUE(rig.run_until([&, there = server, here = other] {
      EXPECT_FALSE(rig.body_of("Ann", there) && rig.body_of("Ann", here));
      return rig.body_of("Ann", there) && ann->stage() == ClientStage::playing;
    }));
    rig.run(0.5);
    EXPECT_EQ(rpg::count_of(rpg::goods_of(ann.world(), ann.body()), "gem"), 2);
    EXPECT_TRUE(rig.server(other).world().query<With<Player>>().everywhere().empty());
  }
  EXPECT_EQ(rig.logged("handed_over").size(), 2);
}

TEST_P(Characters, OneThatIsBetweenServersWhenTheNextDiesIsFoundThereLater) {
  rig.start("town", {"main"});
  rig.start("wilds", {"wilds"});
  Guest& ann = rig.enter("Ann");
  rig.crash("wilds");
  ann.send(Travel{"wilds"});
  ASSERT_TRUE(rig.run_until([&] { return ann->stage() == ClientStage::ended; }, 60));
  EXPECT_FALSE(rig.body_of("Ann"));
  rig.start("wilds", {"wilds"});
  Guest& again = rig.enter("Ann");
  ASSERT_EQ(again->stage(), ClientStage::playing);
  EXPECT_TRUE(rig.body_of("Ann", "wilds"));
  EXPECT_EQ(audit(rig.database.url(), rig.game).all.gems.size(), 2);
}

TEST_P(Characters, ALevelThatNoServerRunsIsClosed) {
  rig.start("town", {"main"});
  Guest& ann = rig.enter("Ann");
  ann.send(Travel{"wilds"});
  rig.run(1);
  EXPECT_EQ(rig.server().world().level_of(rig.body_of("Ann")), main_level);
  EXPECT_THAT(ann.last(Kind::chat), HasSubstr("closed"));
}

TEST_P(Characters, AnItemThatLeadsToAClosedLevelIsKeptUntilThatOpens) {
  rpg::define(rig.game, "scroll", rpg::ItemRule{.on_use = {{"enter_level('wilds', 'gate')"}}});
  rig.start("town", {"main"});
  rig.enter("Ann");
  World& world = rig.server().world();
  world.spawn_in(world.find_level("wilds"), Named{"gate"}, Transform{});
  const Entity body = rig.body_of("Ann");
  rpg::give(world, body, rpg::goods("scroll"));
  EXPECT_EQ(rpg::use_item(world, body, rpg::goods("scroll")), rpg::Refusal::cannot_use);
  EXPECT_EQ(rpg::count_of(rpg::goods_of(world, body), "scroll"), 1);

  rig.start("wilds", {"wilds"});
  rig.run(1);
  EXPECT_EQ(rpg::use_item(world, body, rpg::goods("scroll")), rpg::Refusal::none);
  ASSERT_TRUE(rig.run_until([&] { return static_cast<bool>(rig.body_of("Ann", "wilds")); }));
  EXPECT_EQ(rpg::count_of(rpg::goods_of(rig.server("wilds").world(), rig.body_of("Ann", "wilds")), "scroll"), 0);
}

TEST_P(Characters, AServerThatHasBeenReplacedWritesNoMore) {
  rig.start("old");
  Guest& ann = rig.enter("Ann", {}, "old");
  rig.run(3);
  rig.start("new");
  rpg::give(rig.server("old").world(), rig.body_of("Ann", "old"), gem(99));
  rig.run(3);
  EXPECT_TRUE(rig.server("old").has_stopped());
  EXPECT_THAT(to_string(rig.server("old").errors()), HasSubstr("taken this one's place"));
  EXPECT_EQ(ann->stage(), ClientStage::ended);
  EXPECT_EQ(audit(rig.database.url(), rig.game).all.gems.size(), 2);
}

TEST_P(Characters, ASecondServerForTheSameLevelsIsRefusedUntilTheFirstFallsSilent) {
  rig.options.takes_over = false;
  rig.options.lease_seconds = 1.5F;
  rig.start("town", {"main"});
  Game other = market_game();
  const auto open_second = [&, options = rig.options]() mutable {
    options.log = {};
    return to_string(Server::open(other, MemoryNetwork{}.host(), options).errors());
  };
  auto refusal = std::async(std::launch::async, open_second);
  rig.run_until_really([&] { return refusal.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
  EXPECT_THAT(refusal.get(), HasSubstr("the server at town is running"));
  rig.crash();
  EXPECT_EQ(std::async(std::launch::async, open_second).get(), "");
}

TEST_P(Characters, ABatchWhoseAnswerWasLostIsNotWrittenTwice) {
  using namespace serving;
  const std::unique_ptr<Sql> sql = *open_sql(rig.database.url(), rig.game.name);
  sql->change("INSERT INTO servers (id, address, runs_all, written, seen_at) VALUES (7, '', 1, 0, 0)");
  World world{rig.game};
  Batch batch{.number = 1};
  batch.outbox.lots.push_back(export_entity(world, world.spawn_in(Level{}, rpg::Inventory{{gem(1)}})));
  EXPECT_TRUE(write_batch(*sql, rig.game, 7, batch));
  EXPECT_TRUE(write_batch(*sql, rig.game, 7, batch));
  batch.number = 3;
  EXPECT_FALSE(write_batch(*sql, rig.game, 7, batch));
  EXPECT_EQ(audit(*sql, rig.game).all.gems.size(), 1);
}

TEST_P(Characters, TheyFollowTheGamesChangesAsSavesDoAndOneTooNewIsLeftAlone) {
  rig.start();
  rig.enter("Ann");
  rig.server().world().add(rig.body_of("Ann"), before::Renown{7, true});
  rig.stop();
  rig.guests.clear();

  Game earlier = market_game();
  rig.game.saves.migrate(1, [](World& world, OldSave& old) {
    for (const auto& [entity, renown] : old.components<Repute>("Renown")) world.add(entity, Repute{renown.glory * 100});
  });
  rig.start();
  rig.enter("Ann");
  EXPECT_EQ(rig.server().world().get<Repute>(rig.body_of("Ann")).glory, 700);
  rig.stop();
  rig.guests.clear();

  rig.game.saves = earlier.saves;
  rig.start();
  Guest& ann = rig.enter("Ann");
  EXPECT_EQ(ann->stage(), ClientStage::choosing);
  EXPECT_THAT(ann.last(Kind::refused), HasSubstr("cannot load that character"));
  EXPECT_THAT(rig.logged("unreadable"), testing::ElementsAre(HasSubstr("too new")));
  rig.stop();
  const Bytes kept =
      (*serving::open_sql(rig.database.url(), "market"))->rows("SELECT state FROM characters")[0].bytes(0);
  EXPECT_EQ(Save::view(kept)->info().revision, 1);
}

struct LoggingOff : testing::Test {
  LoggingOff() { rig.start(); }

  /// How long Ann stays in the world.
  double seconds_until_gone() {
    const double start = rig.now;
    EXPECT_TRUE(rig.run_until([&] { return !rig.body_of("Ann"); }, 100));
    return rig.now - start;
  }

  Rig rig;
};

TEST_F(LoggingOff, TakesThreeSecondsAndLeadsBackToTheCharacters) {
  Guest& ann = rig.enter("Ann");
  ann->log_off();
  EXPECT_NEAR(seconds_until_gone(), 3.15, 0.15);
  rig.run(0.5);
  ASSERT_EQ(ann->stage(), ClientStage::choosing);
  ann->enter("Ann");
  rig.wait_for_answer(ann);
  rig.run(0.5);
  EXPECT_EQ(rpg::count_of(rpg::goods_of(ann.world(), ann.body()), "gem"), 2);
}

TEST_F(LoggingOff, IsCalledOffByWalkingAndPutOffByAPush) {
  Guest& ann = rig.enter("Ann");
  ann->log_off();
  rig.run(2);
  EXPECT_NEAR(ann->seconds_to_log_off(), 1.1, 0.2);
  walk(rig, ann, {0, 1});
  rig.run(0.2);
  walk(rig, ann, {});
  rig.run(5);
  EXPECT_EQ(ann->seconds_to_log_off(), 0);

  ann->log_off();
  rig.run(2);
  rig.server().world().edit<Transform>(rig.body_of("Ann")).position.x += 5;
  EXPECT_GE(seconds_until_gone(), 3);
}

TEST_F(LoggingOff, IsNoQuickerByClosingOrPullingTheCable) {
  rig.enter("Ann").client.reset();
  EXPECT_GE(seconds_until_gone(), 3);
  rig.run(0.5);

  Guest& ann = rig.enter("Ann");
  walk(rig, ann, {1, 0});
  rig.run(1);
  ann.is_frozen = true;
  rig.run(2);
  const Vec2 stands_at = place_of(rig, "Ann");
  EXPECT_EQ(rig.sign_in("Ann")->stage(), ClientStage::signed_out);
  EXPECT_GE(seconds_until_gone(), 3);
  rig.run(0.5);
  rig.enter("Ann");
  EXPECT_EQ(place_of(rig, "Ann"), stands_at);
}

TEST_F(LoggingOff, InACutsceneDoesNotLeaveItHeld) {
  rig.enter("Ann");
  rig.server().world().add<parts::Held>(rig.body_of("Ann"));
  rig.stop();
  rig.start();
  rig.enter("Ann");
  EXPECT_FALSE(rig.server().world().has<parts::Held>(rig.body_of("Ann")));
}

}  // namespace
}  // namespace orrery::test
