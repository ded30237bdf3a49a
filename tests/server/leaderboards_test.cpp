#include <unistd.h>

#include "archive/scratch_folder.hpp"
#include "desks.hpp"
#include "orrery/scene/scores.hpp"
#include "orrery/server/detail/scores/submission.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::test {

struct Purse {
  std::int32_t coins = 0;
};
ORRERY_DESCRIBE(Purse, coins);

/// What a player may bring.
struct HeadStart {
  std::int32_t coins = 0;
};
ORRERY_DESCRIBE(HeadStart, coins);

struct Dig {
  std::int32_t coins = 1;
  Name site{};
};
ORRERY_DESCRIBE(Dig, (coins, range(-1000, 1000)), site);

struct CashIn {};
ORRERY_DESCRIBE(CashIn);

namespace forged {

/// Its text would load as a Name.
struct Dig {
  std::int32_t coins = 1;
  Text site{};
};
ORRERY_DESCRIBE(Dig, coins, site);

}  // namespace forged

namespace {

using namespace serving;
using testing::ElementsAre;
using testing::HasSubstr;

Game digging(std::int32_t luck = 1, const char* version = "1") {
  Game game{"digging", version};
  game.on_join([](World& world, Player, const HeadStart& start) { world.edit<Purse>().coins += start.coins; });
  game.on_command<Dig>([luck](World& world, Player, const Dig& dig) {
    require(dig.coins >= 0 || luck != 1, "the spade broke");
    world.edit<Purse>().coins += dig.coins * luck;
  });
  game.on_command<CashIn>([](World& world, Player player, const CashIn&) {
    for (const char* board : {"coins", "open", "unknown"}) post_score(world, player, board, world.get<Purse>().coins);
    post_score(world, player, "time", static_cast<double>(world.tick()));
  });
  return game;
}

struct Outing {
  std::uint64_t seed = 1, cashes_in_at = 10, ticks = 100;
  std::uint32_t tick_rate = 0;
  std::function<void(World&)> before{};
  std::function<void(World&, TickInput&)> each{};
};

/// The player digs on every tick.
SubmitReplay recorded(const Outing& outing, const Game& game = digging()) {
  World world = game.start({outing.seed, outing.tick_rate});
  if (outing.before) outing.before(world);
  Recorder recorder = *Recorder::start(world);
  while (world.tick() < outing.ticks) {
    TickInput input;
    input.of({0}).join = true;
    input.of({0}).commands.push_back(world.tick() == outing.cashes_in_at ? Any{CashIn{}} : Any{Dig{}});
    if (outing.each) outing.each(world, input);
    recorder.before_tick(world, input);
    game.step(world, input);
    recorder.after_tick();
  }
  SubmitReplay request;
  for (const std::byte byte : *recorder.bytes(world)) request.bytes.push_back(static_cast<std::uint8_t>(byte));
  return request;
}

struct Leaderboards : testing::TestWithParam<Engine> {
  static ServerOptions options(const ReplayBudget& budget = {}) {
    return {.boards = {{.name = "coins", .length = 2}, {.name = "time", .is_lowest_first = true}}, .replays = budget};
  }

  std::vector<std::string> verified(ConnectionId connection, const Outing& outing) {
    EXPECT_EQ(town.ask(connection, recorded(outing)), "");
    std::vector<std::string> lines;
    if (const auto* answer = town.answers[connection].as<ReplayVerified>()) {
      for (const VerifiedScore& each : answer->scores)
        lines.push_back(concat(each.board, ' ', each.score, " #", each.place));
    }
    return lines;
  }

  static std::vector<std::string> board(Desks& at, const char* name) {
    const ConnectionId stranger = at.connect();
    EXPECT_EQ(at.ask(stranger, AskForBoard{name}), "");
    std::vector<std::string> lines;
    for (const Standing& each : at.answers[stranger].as<Leaderboard>()->standings) {
      lines.push_back(concat(each.account, ' ', each.score));
    }
    return lines;
  }

  const Game game = digging();
  TestDatabase database{GetParam()};
  Desks town{game, database, options()};
  const ConnectionId ann = town.member("Ann"), bob = town.member("Bob");
};
ON_BOTH_DATABASES(Leaderboards);

TEST_P(Leaderboards, KeepEachAccountsBestForAllServers) {
  EXPECT_THAT(verified(ann, {.cashes_in_at = 10}), ElementsAre("coins 10 #1", "time 10 #1"));
  EXPECT_THAT(board(town, ""), ElementsAre("Ann 10"));
  EXPECT_THAT(verified(bob, {.cashes_in_at = 20}), ElementsAre("coins 20 #1", "time 20 #2"));
  EXPECT_THAT(verified(ann, {.cashes_in_at = 30}), ElementsAre("coins 30 #1", "time 30 #1"));
  EXPECT_THAT(verified(town.member("Cat"), {.cashes_in_at = 5}), ElementsAre("coins 5 #3", "time 5 #1"));
  EXPECT_THAT(board(town, "coins"), ElementsAre("Ann 30", "Bob 20"));
  Desks wilds{game, database, options()};
  EXPECT_THAT(board(wilds, "time"), ElementsAre("Cat 5", "Ann 10", "Bob 20"));
  EXPECT_THAT(town.ask(ann, AskForBoard{"'; --"}), HasSubstr("this server has coins, time"));

  const SqlRow kept =
      town.sql->rows("SELECT replay FROM scores JOIN runs ON runs.id = run WHERE board = 'coins' AND score = 30").at(0);
  EXPECT_EQ(Replay::read(kept.bytes(0))->last_tick(), 100U);
  EXPECT_EQ(town.sql->rows("SELECT 1 FROM runs WHERE replay IS NOT NULL").size(), 6U);

  town.sql->change("UPDATE accounts SET banned_until = $1 WHERE name = 'Ann'", {INT64_MAX});
  EXPECT_THAT(board(wilds, "coins"), ElementsAre("Bob 20", "Cat 5"));
}

TEST_P(Leaderboards, AnothersRunIsRefusedHoweverItIsDressed) {
  verified(ann, {});
  verified(ann, {.cashes_in_at = 50});
  const auto fidgeting = [](World& world, TickInput& input) { input.of({0}).frame.buttons = world.tick() % 2; };
  EXPECT_THAT(town.ask(bob, recorded({.ticks = 70, .each = fidgeting})), HasSubstr("another account"));
  EXPECT_EQ(town.ask(ann, recorded({})), "");
  EXPECT_EQ(town.ask(bob, recorded({.seed = 2})), "");
}

TEST_P(Leaderboards, FakesAreRefusedWithTheirCause) {
  const auto enrich = [](World& world) { world.edit<Purse>().coins = 999; };
  const auto at_first = [](const std::function<void(TickInput&)>& change) -> Outing {
    return {.each = [change](World& world, TickInput& input) {
      if (world.tick() == 0) change(input);
    }};
  };
  const std::vector<std::pair<SubmitReplay, const char*>> cases{
      {recorded({.before = enrich}), "starts from a save or a changed world"},
      {recorded({.before = [](World& world) { world.game().step(world); }}), "starts from a save"},
      {recorded({.each = [&](World& world, TickInput&) { enrich(world); }}), "changed world|does not reproduce"},
      {recorded({}, digging(50)), "does not reproduce"},
      {recorded({}, digging(1, "2")), "another version"},
      {recorded({}, Game{"chess"}), "from the game \"chess\""},
      {recorded({.tick_rate = 10}), "10 ticks a second"},
      {recorded({.ticks = 5}), "no score"},
      {recorded(at_first([](TickInput& input) { input.of({1}).join = true; })), "more than one player"},
      {recorded(at_first([](TickInput& input) { input.of({0}).leave = true; })), "no score"},
      {recorded(at_first([](TickInput& input) { input.of({0}).brings = Any{HeadStart{999}}; })), "brought something"},
      {recorded(at_first([](TickInput& input) { input.of({0}).commands.resize(65, Any{Dig{}}); })), "64 commands"},
      {recorded(at_first([](TickInput& input) { input.of({0}).commands = {Any{Dig{-1}}}; }), digging(2)),
       "the spade broke"},
      {recorded(at_first([](TickInput& input) { input.of({0}).commands = {Any{Dig{5000}}}; })), "outside its range"},
      {recorded(at_first([](TickInput& input) { input.of({0}).commands = {Any{forged::Dig{1, "new"}}}; })),
       "commands are not this game"},
      {SubmitReplay{{1, 2, 3}}, "replay is refused: it"}};
  for (const auto& [request, cause] : cases) EXPECT_THAT(town.ask(ann, request), testing::ContainsRegex(cause));
  EXPECT_EQ(town.metrics.replays_refused, cases.size());
  EXPECT_THAT(board(town, "coins"), ElementsAre());
  EXPECT_THAT(verified(ann, at_first([](TickInput& input) { input.of({0}).brings = Any{HeadStart{}}; })),
              ElementsAre("coins 10 #1", "time 10 #1"));
}

TEST_P(Leaderboards, AChangedWorldThatNoChecksumShowsGainsNothing) {
  const SubmitReplay request = recorded({.ticks = 20, .each = [](World& world, TickInput&) {
                                           if (world.tick() == 5) world.edit<Purse>().coins += 1000;
                                           if (world.tick() == 15) world.edit<Purse>().coins -= 1000;
                                         }});
  EXPECT_EQ(town.ask(ann, request), "");
  EXPECT_THAT(board(town, "coins"), ElementsAre("Ann 10"));
}

TEST_P(Leaderboards, ABoardMayAllowWhatPlayersBring) {
  Desks lenient{game, database, {.boards = {{.name = "coins"}, {.name = "open", .allows_brings = true}}}};
  const auto bring = [](World& world, TickInput& input) {
    if (world.tick() == 0) input.of({0}).brings = Any{HeadStart{5}};
  };
  EXPECT_EQ(lenient.ask(lenient.member("Cat"), recorded({.each = bring})), "");
  EXPECT_THAT(board(lenient, "open"), ElementsAre("Cat 15"));
  EXPECT_THAT(board(lenient, "coins"), ElementsAre());
}

TEST_P(Leaderboards, TheBudgetHolds) {
  const SubmitReplay request = recorded({.ticks = 30'000});
  int count = 0;
  for (const auto& [budget, cause] :
       std::vector<std::pair<ReplayBudget, const char*>>{{{.most_bytes = 100}, "the limit is 100"},
                                                         {{.most_seconds_played = 499}, "longer than the limit of 499"},
                                                         {{.most_seconds_of_work = 0}, "seconds to run"}}) {
    Desks thrifty{game, database, options(budget)};
    EXPECT_THAT(thrifty.ask(thrifty.member(concat("Cat", ++count)), request), HasSubstr(cause));
  }

  town.tell(ann, Any{request});
  EXPECT_EQ(town.ask(bob, recorded({.seed = 2, .cashes_in_at = 1, .ticks = 2})), "");
  EXPECT_FALSE(town.answers.contains(ann)) << "a long replay should not hold a short one up";
  EXPECT_EQ(town.wait(ann), "");
}

TEST_P(Leaderboards, SubmittingNeedsAnAccountAndIsRationed) {
  const SubmitReplay request = recorded({.ticks = 11});
  EXPECT_EQ(town.ask(town.connect(), request), "log in first");
  for (int count = 0; count < 20; ++count) EXPECT_EQ(town.ask(ann, request), "");
  EXPECT_THAT(town.ask(ann, request), HasSubstr("too many replays"));
  database.go_away();
  EXPECT_THAT(town.ask(bob, request), HasSubstr("cannot reach its database"));
  EXPECT_THAT(town.ask(bob, AskForBoard{"time"}), HasSubstr("cannot reach its database"));
}

TEST(SubmissionDeathTest, NamesThatAreNewToTheServerAreRationed) {
  const ScratchFolder folder;
  // Only another process can record Names that this one lacks.
  const auto record_elsewhere = [&](std::uint64_t ticks) {
    const auto roam = [](World& world, TickInput& input) {
      input.of({0}).commands = {Any{Dig{1, concat("site ", world.tick())}}};
    };
    const SubmitReplay request = recorded({.ticks = ticks, .each = roam});
    set_contents(folder / "replay", {request.bytes.begin(), request.bytes.end()});
    _exit(0);
  };
  const auto refusal = [&](std::size_t name_bytes_left) {
    const std::string bytes = contents_of(folder / "replay");
    return to_string(open_submission(std::as_bytes(std::span{bytes}), digging(), {}, name_bytes_left).errors());
  };
  EXPECT_EXIT(record_elsewhere(1000), testing::ExitedWithCode(0), "");
  EXPECT_THAT(refusal(1 << 20), HasSubstr("unknown names"));
  EXPECT_EXIT(record_elsewhere(10), testing::ExitedWithCode(0), "");
  EXPECT_THAT(refusal(100), HasSubstr("unknown names"));
  EXPECT_FALSE(Name::is_known("site 1"));
  EXPECT_EQ(refusal(1 << 20), "");
}

}  // namespace
}  // namespace orrery::test
