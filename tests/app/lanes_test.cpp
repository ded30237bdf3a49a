#include <deque>
#include <limits>
#include <set>

#include "../../examples/lanes/crowd.hpp"
#include "../../examples/lanes/hands.hpp"
#include "cued.hpp"
#include "orrery/timeline/bot.hpp"
#include "support/worlds.hpp"

namespace lanes {
namespace {

constexpr Side west = Side::west, east = Side::east;

/// Both players are there, so nothing happens unless a test does it.
struct Lanes : testing::Test {
  Lanes() {
    game.add(rules);
    use_folder(game, LANES_ASSETS);
    restart();
  }

  void restart(std::uint32_t players = 2, std::uint64_t seed = 0) {
    world = game.start({.seed = seed});
    game.step(world, test::joining(players));
  }
  void wait(float seconds) { test::run_ticks(game, world, static_cast<int>(world.ticks(seconds))); }
  template <class Command>
  void send(Side side, const Command& command) {
    TickInput input;
    input.of(player_of(side)).commands.push_back(Any{command});
    game.step(world, input);
  }
  /// Whether the command leaves the world as an empty tick would.
  template <class Command>
  testing::AssertionResult is_refused(Side side, const Command& command) {
    World idle = world;
    game.step(idle);
    send(side, command);
    return test::same_state(world, idle);
  }
  void play_out() {
    const std::uint64_t end = world.tick() + world.ticks(battle_seconds + overtime_seconds) + 1;
    while (world.state<Act>() == Act::battle && world.tick() < end) game.step(world);
    ASSERT_EQ(world.state<Act>(), Act::result);
  }

  Kind kind(std::string_view title) const {
    Kind found = 0;
    while (kinds_of(world)[found].title.view() != title) ++found;
    return found;
  }
  const Stats& stats(std::string_view title) const { return kinds_of(world)[kind(title)]; }
  const Battle& battle() const { return world.get<Battle>(); }
  Commander& commander(Side side) { return world.edit<Battle>().of(side); }
  int health(Entity unit) const { return world.get<Unit>(unit).health; }
  Entity spawn(Side side, std::string_view title, Vec2 at) {
    const Entity unit = spawn_unit(world, side, kind(title), at);
    world.edit<Unit>(unit).arriving = {};
    return unit;
  }
  int troops(Side side) const {
    int count = 0;
    for (auto [unit] : world.query<const Unit>()) count += unit.side == side && unit.kind >= first_card;
    return count;
  }
  void fell(Side side, Entity tower) {
    world.edit<Unit>(tower).health = 1;
    deploy(world, foe_of(side), kind("Ion Strike"), world.get<Transform>(tower).position);
    wait(1.1F);
  }

  Game game{"lanes"};
  World world{game};
};

TEST_F(Lanes, EnergyFillsToItsLimitAndTwiceAsFastInTheLastMinute) {
  commander(west).energy = 0;
  wait(4);
  EXPECT_NEAR(commander(west).energy, 2, 0.01);
  wait(battle_seconds - surge_seconds);
  EXPECT_EQ(commander(west).energy, most_energy);
  commander(west).energy = 0;
  wait(4);
  EXPECT_NEAR(commander(west).energy, 4, 0.01);
}

TEST_F(Lanes, ACardCostsEnergyAndGoesUnderTheDeck) {
  commander(east).cards[2] = kind("Wasps");
  const Commander before = commander(east);
  send(east, PlayCard{2, {200, 50}});
  EXPECT_EQ(troops(east), stats("Wasps").count);
  EXPECT_EQ(troops(west), 0);
  EXPECT_NEAR(commander(east).energy, before.energy - static_cast<float>(stats("Wasps").cost), 0.01);
  EXPECT_EQ(commander(east).cards[2], before.cards[hand_size]);
  EXPECT_EQ(commander(east).cards.back(), kind("Wasps"));
  EXPECT_EQ(commander(east).cards.size(), before.cards.size());
}

TEST_F(Lanes, AnArmyThatMakesNoSenseIsRefusedByName) {
  Army army{kinds_of(world)};
  army.kinds[kind("Mortar")].splash = 0;
  Game edited{"lanes"};
  edited.add(rules);
  edited.content.add("army.toml", army);
  EXPECT_NE(test::fault_of([&] { edited.start(); }).find("Mortar: a shell or a strike needs"), std::string::npos);
}

TEST_F(Lanes, BadPlaysChangeNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  commander(west).cards[0] = commander(east).cards[0] = kind("Reaper");
  commander(west).cards[1] = kind("Ion Strike");
  for (const std::uint32_t slot : {hand_size, 8U, UINT32_MAX}) EXPECT_TRUE(is_refused(west, PlayCard{slot, {-200, 0}}));
  for (const Vec2 at : {Vec2{nan, 0}, {-200, nan}, {-math::infinity, 0}, {-200, 251}, {-1e30F, 0}}) {
    EXPECT_TRUE(is_refused(west, PlayCard{0, at}));
    EXPECT_TRUE(is_refused(west, PlayCard{1, at}));
  }
  EXPECT_TRUE(is_refused(west, PlayCard{0, {200, 0}}));
  EXPECT_TRUE(is_refused(east, PlayCard{0, {-200, 0}}));
  EXPECT_TRUE(is_refused(west, PlayCard{0, {-10, 125}}));
  EXPECT_FALSE(is_refused(west, PlayCard{1, {200, 0}})) << "a strike may land anywhere";
  commander(west).energy = static_cast<float>(stats("Reaper").cost) - 0.1F;
  EXPECT_TRUE(is_refused(west, PlayCard{0, {-200, 0}})) << "there is too little energy";
  EXPECT_TRUE(is_refused(west, Rematch{}));
}

TEST_F(Lanes, AFloodOfCardsGetsOnlyWhatItPaysFor) {
  for (Kind& card : commander(west).cards) card = kind("Reaper");
  commander(west).energy = most_energy;
  TickInput input;
  input.of({0}).commands.resize(500, Any{PlayCard{0, {-200, 0}}});
  game.step(world, input);
  EXPECT_EQ(troops(west), 10 / stats("Reaper").cost);
}

TEST_F(Lanes, EmotesComeOneAtATime) {
  EXPECT_TRUE(is_refused(west, Emote{static_cast<Face>(200)}));
  send(west, Emote{Face::cry});
  wait(emote_seconds - 0.1F);
  EXPECT_TRUE(is_refused(west, Emote{Face::rage}));
  EXPECT_FALSE(is_refused(east, Emote{Face::rage}));
  wait(0.1F);
  send(west, Emote{Face::laugh});
  EXPECT_EQ(commander(west).face, Face::laugh);
}

TEST_F(Lanes, TroopsReachATowerFromAnywhereAndNeverLeaveTheBridge) {
  Random random = Random::seeded(1);
  List<Vec2> starts{{-Field::half_length, 0}, {-Field::core_x, 0}, {-450, 125}, {-Field::half_gap, 0}};
  while (starts.size() < 24) starts.push_back(random.point_in(Field{}.deck_of(west)));
  for (const Vec2 start : starts) {
    restart();
    const Entity unit = spawn(west, random.chance(0.5F) ? "Bulwark" : "Mites", start);
    world.edit<Unit>(unit).health = 100'000;
    const auto has_struck = [&] {
      return math::min(health(commander(east).turrets[0]), health(commander(east).turrets[1])) < stats("Turret").health;
    };
    while (!has_struck()) {
      game.step(world);
      const Vec2 at = world.get<Transform>(unit).position;
      ASSERT_TRUE(math::abs(at.x) >= Field::half_gap || math::abs(math::abs(at.y) - 125) <= Field::half_bridge);
      ASSERT_LT(world.tick(), world.ticks(35)) << "from " << to_string(start) << " it is stuck at " << to_string(at);
    }
  }
}

TEST_F(Lanes, AUnitPicksTheNearestThatItCanHitAndOfTwoTheOlder) {
  for (const float older_y : {-60.0F, 60.0F}) {
    restart();
    const Entity wasp = spawn(east, "Wasps", {-120, 0});
    const Entity older = spawn(east, "Reaper", {-100, older_y});
    spawn(east, "Reaper", {-100, -older_y});
    const Entity reaper = spawn(west, "Reaper", {-150, 0}), ranger = spawn(west, "Rangers", {-180, 0});
    const Entity bulwark = spawn(west, "Bulwark", {-160, 110});
    game.step(world);
    EXPECT_EQ(world.get<Unit>(reaper).target, older);
    EXPECT_EQ(world.get<Unit>(ranger).target, wasp);
    EXPECT_EQ(world.get<Unit>(bulwark).target, commander(east).turrets[1]);
  }
}

TEST_F(Lanes, TheGridFindsWhatASearchOfAllPairsDoes) {
  Random random = Random::seeded(2);
  // Places are rounded, so that there are ties.
  const auto place = [&] { return to_vec2(floor_to_int2(random.point_in(Field{}.area()) / 20)) * 20; };
  for (int i = 0; i < 400; ++i) spawn(sides[i % 2], i % 3 == 0 ? "Wasps" : "Mites", place());
  Crowd crowd;
  crowd.muster(world);
  for (int i = 0; i < 1000; ++i) {
    const Vec2 at = place();
    const float reach = random.range(0, 300);
    const auto rank = [at](const Mark& mark) { return std::pair{length_squared(mark.at - at), mark.serial}; };
    const Mark* expected = nullptr;
    for (const Mark& mark : crowd.marks()) {
      if (mark.side != east || (mark.flies && i % 2 == 0) || rank(mark).first > reach * reach) continue;
      if (!expected || rank(mark) < rank(*expected)) expected = &mark;
    }
    ASSERT_EQ(crowd.nearest(east, i % 2 == 1, at, reach), expected);
  }
}

TEST_F(Lanes, EqualsKillEachOtherOnOneTick) {
  const Entity one = spawn(west, "Reaper", {-60, 125}), other = spawn(east, "Reaper", {60, 125});
  while (world.alive(one) && world.alive(other) && world.tick() < 600) game.step(world);
  EXPECT_FALSE(world.alive(one));
  EXPECT_FALSE(world.alive(other));
}

TEST_F(Lanes, EveryTroopHasACounter) {
  const std::array<std::pair<const char*, const char*>, 8> duels{{{"Scorcher", "Mites"},
                                                                  {"Scorcher", "Wasps"},
                                                                  {"Mites", "Reaper"},
                                                                  {"Mites", "Bulwark"},
                                                                  {"Reaper", "Scorcher"},
                                                                  {"Reaper", "Rangers"},
                                                                  {"Wasps", "Manta"},
                                                                  {"Manta", "Mortar"}}};
  for (const auto& [winner, loser] : duels) {
    restart();
    // Out of the towers' sight.
    for (auto [unit] : world.query<Unit>()) unit.arriving = world.timer(100);
    deploy(world, west, kind(winner), {-100, 125});
    deploy(world, east, kind(loser), {100, 125});
    while (troops(west) > 0 && troops(east) > 0 && world.tick() < 1800) game.step(world);
    EXPECT_TRUE(troops(west) > 0 && troops(east) == 0) << winner << " against " << loser;
  }
}

TEST_F(Lanes, AMortarOutrangesATurret) {
  const Entity mortar = spawn(west, "Mortar", {-60, 125}), turret = commander(east).turrets[1];
  wait(12);
  EXPECT_LT(health(turret), stats("Turret").health);
  EXPECT_EQ(health(mortar), stats("Mortar").health);
}

TEST_F(Lanes, AStrikeHurtsOnlyFoesAndTowersLess) {
  const Entity turret = commander(east).turrets[0];
  const Entity foe = spawn(east, "Manta", {365, -180}), own = spawn(west, "Bulwark", {365, -65});
  for (auto [unit] : world.query<Unit>()) unit.arriving = world.timer(100);
  const Stats& strike = stats("Ion Strike");
  deploy(world, west, kind("Ion Strike"), {365, -125});
  wait(strike.flight_seconds - 0.1F);
  EXPECT_EQ(health(foe), stats("Manta").health);
  wait(0.2F);
  EXPECT_EQ(health(foe), stats("Manta").health - strike.damage);
  EXPECT_EQ(health(turret), stats("Turret").health - strike.damage * strike.tower_percent / 100);
  EXPECT_EQ(health(own), stats("Bulwark").health);
}

TEST_F(Lanes, TheCoreEndsItAtOnce) {
  fell(east, commander(east).turrets[0]);
  fell(east, commander(east).turrets[1]);
  fell(west, commander(west).core);
  EXPECT_EQ(world.state<Act>(), Act::result);
  EXPECT_EQ(battle().ending, Ending::core);
  EXPECT_EQ(battle().winner, east);
}

TEST_F(Lanes, OnlyAPersonWhoWinsPostsATime) {
  for (const Side loser : sides) {
    restart(1);
    wait(2);
    world.destroy(commander(loser).core);
    std::vector<Scored> scores;
    for (int tick = 0; tick < 10; ++tick) {
      game.step(world);
      for (const Scored& scored : test::cued<Scored>(world)) scores.push_back(scored);
    }
    ASSERT_EQ(scores.size(), loser == east ? 1U : 0U);
    for (const Scored& scored : scores) EXPECT_NEAR(scored.value, 2, 0.1);
  }
}

TEST_F(Lanes, MostTowersWinOnTheClock) {
  fell(east, commander(east).turrets[0]);
  play_out();
  EXPECT_EQ(world.tick(), world.ticks(battle_seconds) + 1);
  EXPECT_EQ(battle().ending, Ending::towers);
  EXPECT_EQ(battle().winner, west);
}

TEST_F(Lanes, ATieGoesToOvertimeThenToHealthThenToADraw) {
  wait(battle_seconds + 1);
  ASSERT_TRUE(battle().is_overtime);
  const World tied = world;
  fell(west, commander(west).turrets[1]);
  EXPECT_EQ(battle().ending, Ending::towers);
  EXPECT_EQ(battle().winner, east);

  world = tied;
  --world.edit<Unit>(commander(east).core).health;
  play_out();
  EXPECT_EQ(battle().ending, Ending::health);
  EXPECT_EQ(battle().winner, west);

  world = tied;
  play_out();
  EXPECT_EQ(battle().ending, Ending::draw);
  EXPECT_EQ(commander(west).wins + commander(east).wins, 0);
}

TEST_F(Lanes, ARematchNeedsAllWhoArePresentAndKeepsOnlyTheWins) {
  spawn(west, "Reaper", {-300, 0});
  fell(east, commander(east).core);
  EXPECT_TRUE(is_refused(west, Rematch{}));
  EXPECT_TRUE(is_refused(west, PlayCard{0, {-200, 0}}));
  wait(rematch_seconds);
  send(west, Rematch{});
  wait(1);
  ASSERT_EQ(world.state<Act>(), Act::result);
  send(east, Rematch{});
  wait(0.1F);
  EXPECT_EQ(world.state<Act>(), Act::battle);
  EXPECT_EQ(commander(west).wins, 1);
  EXPECT_EQ(commander(west).towers_taken, 0);
  EXPECT_EQ(world.query<With<Unit>>().size(), 6U);
  EXPECT_EQ(health(commander(east).core), stats("Core").health);
}

TEST_F(Lanes, TheComputerBeatsAnIdlePlayerOnEitherSide) {
  for (const Side idle : sides) {
    world = game.start({.seed = 3});
    TickInput input;
    input.of(player_of(idle)).join = true;
    game.step(world, input);
    play_out();
    EXPECT_EQ(battle().ending, Ending::core);
    EXPECT_EQ(battle().winner, foe_of(idle));
  }
}

TEST_F(Lanes, TheComputerPlaysOnlyWhileAPlayerIsAway) {
  const std::uint32_t towers = commander(east).sent;
  wait(20);
  EXPECT_EQ(commander(east).sent, towers);
  TickInput input;
  input.of({1}).leave = true;
  game.step(world, input);
  wait(5);
  const std::uint32_t sent = commander(east).sent;
  EXPECT_GT(sent, towers);
  game.step(world, test::joining(2));
  wait(20);
  EXPECT_EQ(commander(east).sent, sent);
  EXPECT_EQ(commander(west).sent, towers);
}

TEST_F(Lanes, AgainstItselfTheComputerUsesEveryCardAndWinsOnBothSides) {
  std::set<Side> winners;
  std::set<Kind> used;
  for (std::uint64_t seed = 0; seed < 20 && winners.size() < 2; ++seed) {
    restart(0, seed);
    while (world.state<Act>() == Act::battle) {
      game.step(world);
      for (auto [unit] : world.query<const Unit>()) used.insert(unit.kind);
      for (auto [shell] : world.query<const Shell>()) used.insert(shell.kind);
    }
    if (battle().ending != Ending::draw) winners.insert(battle().winner);
  }
  EXPECT_EQ(winners.size(), 2U);
  EXPECT_EQ(used.size(), kinds_of(world).size());
}

TEST_F(Lanes, BotsFightWithinTenSeconds) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    world = game.start({.seed = seed});
    int shots = 0;
    while (world.tick() < 600) {
      game.step(world, bots_input(game, seed, 2, world.tick()));
      for (const Cue& cue : world.cues()) shots += cue.value.as<Fired>() != nullptr;
    }
    EXPECT_GT(math::min(commander(west).sent, commander(east).sent), 3U) << "seed " << seed;
    EXPECT_GT(shots, 0) << "seed " << seed;
  }
}

TEST_F(Lanes, CuesKeepTheirKeysWhenTheOtherSideTurnsOutToHavePlayedFirst) {
  const auto key_of_first_shot = [&](bool east_plays) {
    restart();
    if (east_plays) deploy(world, east, kind("Mites"), {580, -240});
    spawn(west, "Mortar", {100, 125});
    while (world.cues().empty()) game.step(world);
    return world.cues()[0].key;
  };
  const std::uint64_t predicted = key_of_first_shot(false);
  EXPECT_EQ(key_of_first_shot(true), predicted);
}

TEST_F(Lanes, ResumesExactlyInBattleAndThroughARematch) {
  const auto bot = [&](std::uint64_t tick) { return bots_input(game, 5, 1, tick); };
  restart(1, 5);
  test::run_ticks(game, world, 900, bot);
  for (const Kind card : commander(west).cards) {
    for (const Side side : sides) deploy(world, side, card, {home_of(side) * 90, 100});
  }
  test::run_ticks(game, world, 101, bot);
  EXPECT_TRUE(test::resumes_exactly(game, world, 400, bot));

  fell(east, commander(east).core);
  ASSERT_EQ(world.state<Act>(), Act::result);
  EXPECT_TRUE(test::resumes_exactly(game, world, 400, bot));
  EXPECT_EQ(world.state<Act>(), Act::battle);
}

/// A person plays the east, and their input takes effect a quarter of a second late.
struct LanesHand : Lanes {
  LanesHand() {
    commander(east).cards = {kind("Reaper"), kind("Wasps"), kind("Bulwark"), kind("Rangers"), kind("Mites")};
    tick();
  }

  void tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      PlayerInput& input = on_the_way.emplace_back().of({1});
      input.frame = frame;
      hand.read(world, input);
      game.step(world, on_the_way.front());
      on_the_way.pop_front();
    }
  }
  void hold(std::string_view button, bool is_down) {
    frame.set_button(game.controls.button_slot(button), is_down);
    tick();
  }
  void tap(std::string_view button) {
    hold(button, true);
    hold(button, false);
  }

  Hand hand{east};
  InputFrame frame;
  std::deque<TickInput> on_the_way{15};
};

TEST_F(LanesHand, AnswersAtOnceAndPlaysOneCardForADoublePress) {
  commander(east).energy = most_energy;
  tap("next");
  EXPECT_EQ(hand.slot(), 1U);
  frame.set_axis(game.controls.axis_slot("move"), {-1, 0});
  tick(60);
  EXPECT_TRUE(Field{}.deck_of(east).contains(hand.aim(world)));
  EXPECT_LT(hand.aim(world).x, 60);
  tap("action");
  tap("action");
  EXPECT_EQ(troops(east), 0);
  EXPECT_EQ(hand.energy(world), most_energy - static_cast<float>(stats("Wasps").cost));
  tick(30);
  EXPECT_EQ(troops(east), stats("Wasps").count);
  EXPECT_TRUE(hand.orders().empty());
}

TEST_F(LanesHand, DragsACardAndWaitsForTheLastOfItsEnergy) {
  commander(east).energy = static_cast<float>(stats("Bulwark").cost) - 0.5F;
  frame.pointer = card_box(east, 2).center() - origin_on_screen;
  hold("click", true);
  frame.pointer = {250, 30};
  hold("click", false);
  tick(40);
  EXPECT_EQ(troops(east), 0);
  tick(40);
  ASSERT_EQ(troops(east), 1);
  for (auto [unit, transform] : world.query<const Unit, const Transform>()) {
    EXPECT_EQ(unit.kind == kind("Bulwark"), transform.position == frame.pointer);
  }
  tap("click");
  EXPECT_TRUE(hand.is_short());
  EXPECT_TRUE(hand.orders().empty());
}

TEST_F(LanesHand, EmotesAndAsksForARematch) {
  frame.pointer = face_box(east, 3).center() - origin_on_screen;
  tap("click");
  tick(15);
  EXPECT_EQ(commander(east).face, Face::rage);
  fell(west, commander(west).core);
  wait(emote_seconds);
  frame.set_axis(game.controls.axis_slot("emote"), {-1, 0});
  tap("action");
  tick(15);
  EXPECT_EQ(commander(east).face, Face::laugh);
  EXPECT_TRUE(commander(east).wants_rematch);
}

}  // namespace
}  // namespace lanes
