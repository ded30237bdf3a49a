#include <gmock/gmock.h>

#include <chrono>

#include "harness.hpp"
#include "orrery/app/detail/screens/preferences.hpp"
#include "orrery/app/records.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/scores.hpp"
#include "platform/virtual_pad.hpp"

namespace orrery::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = MatchEvent::Kind;

constexpr const char* key = "open sesame";
const MatchOptions patient{.timeout_seconds = 120, .folder = ""};

struct Badges {
  int count = 0;
};
ORRERY_DESCRIBE(Badges, count);

/// Tick 5 wins a badge, on top of all that the players bring.
Game with_badges() {
  Game game = skaters();
  game.on_join([](World& world, Player, const Badges& brought) { world.edit<Badges>().count += brought.count; });
  game.system(Phase::late, [](World& world) {
    if (world.tick() == 5) world.cue_when_confirmed(Badges{world.get<Badges>().count + 1});
  });
  game.add(scene);
  return game;
}

/// The window plays against a bare OnlineMatch, over loopback.
struct OnlineMenus : Harness {
  OnlineMenus() {
    online.on_event([this](const MatchEvent& event) { events.push_back(event.kind); });
    view.overlay([this](Canvas& /*canvas*/, const World& /*world*/) {
      const auto now = std::chrono::steady_clock::now();
      const float seconds = std::chrono::duration<float>(now - std::exchange(updated_at, now)).count();
      if (other) other->update(seconds);
    });
  }

  Outcome play(const std::vector<Step>& steps, const Arguments& arguments = {}) {
    return act(with_badges(), steps, arguments, view);
  }

  Step host(bool from_present_world = false) {
    return once([=, this] { online.host({{.listen = "127.0.0.1:0"}, patient, from_present_world, 7}); });
  }
  Step other_joins() {
    return [this](const World& /*world*/) {
      if (online.invitation().invite.empty()) return false;
      other.emplace(OnlineMatch::join(other_game, *open_joining({online.invitation().invite}), patient));
      return true;
    };
  }
  /// Returns its address.
  std::string other_hosts(const Game* game = nullptr) {
    Hosting hosting = *open_hosting({.listen = "127.0.0.1:0", .key = key});
    other.emplace(
        OnlineMatch::host((game ? *game : other_game).start({.seed = 9}), std::move(hosting.transport), patient));
    return hosting.address;
  }

  Step until_status(MatchStatus status) {
    return until([this, status] { return online.status() == status; });
  }
  static Step until_players(std::size_t count) {
    return [count](const World& world) { return Inputs{world}.players().size() == count; };
  }
  Step until_confirmed(std::uint64_t tick) {
    return until([this, tick] { return online.match()->has_world() && online.match()->confirmed().tick() >= tick; });
  }

  View view;
  Game other_game = with_badges();
  std::optional<OnlineMatch> other;
  std::vector<Kind> events;
  std::chrono::steady_clock::time_point updated_at = std::chrono::steady_clock::now();
};

TEST_F(OnlineMenus, HostsSteersAndGoesBackToSoloPlayWhereItWas) {
  online.engine_screens = false;
  online.on_idle_input([&](const IdleInput& input) {
    if (input.pressed("action")) online.status() == MatchStatus::lobby ? online.start() : online.set_paused(false);
  });
  std::uint64_t solo_tick = 0;
  const Step hosts = [&](const World& world) {
    solo_tick = world.tick();
    MatchOptions options = patient;
    options.players = 0;
    options.name = "Ada";
    online.host({.network = {.listen = "127.0.0.1:0"}, .match = options, .seed = 7});
    EXPECT_EQ(online.status(), MatchStatus::connecting);
    return true;
  };
  const Step shows_solo = [&](const World& world) {
    EXPECT_EQ(world.seed(), 3U);
    EXPECT_LE(world.tick() - solo_tick, 16U);
    return true;
  };
  const Outcome outcome =
      play({until_tick(20), hosts, other_joins(), until([&] { return other->status() == MatchStatus::lobby; }),
            until([&] { return online.match()->lobby().player_count() == 2; }), shows_solo, press(SDL_SCANCODE_SPACE),
            until_players(2), once([] { set_key(SDL_SCANCODE_D, true); }),
            until([&] { return other->confirmed().tick() > 1 && skater_x(other->confirmed()) > 5; }), once([&] {
              set_key(SDL_SCANCODE_D, false);
              EXPECT_EQ(other->confirmed().seed(), 7U);
              EXPECT_EQ(other->lobby().peers[0].name.view(), "Ada");
              EXPECT_GT(online.match()->stats().bytes_received, 0U);
              online.set_paused(true);
            }),
            until([&] { return other->status() == MatchStatus::paused; }), until_status(MatchStatus::paused),
            press(SDL_SCANCODE_SPACE), until_status(MatchStatus::playing), once([&] { online.leave(); }),
            until([&] { return online.match() == nullptr; }), shows_solo,
            [&](const World& world) { return world.tick() > solo_tick + 20; }},
           {"--seed", "3"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(events, ElementsAre(Kind::arrived, Kind::started, Kind::paused, Kind::resumed, Kind::ended));
  EXPECT_THAT(online.errors(), testing::IsEmpty());
}

TEST_F(OnlineMenus, ThePresentWorldGoesOnWithoutItsGuests) {
  const Outcome outcome = play(
      {until_tick(20), host(true), other_joins(), until_players(2), until_confirmed(90), press(SDL_SCANCODE_ESCAPE),
       choose("Leave"), choose("Leave", SDL_SCANCODE_RIGHT), until([&] { return online.match() == nullptr; }),
       [](const World& world) {
         EXPECT_GT(world.tick(), 90U);
         EXPECT_EQ(world.seed(), 3U);
         EXPECT_THAT(Inputs{world}.players(), ElementsAre(Player{0}));
         return true;
       }},
      {"--seed", "3"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(OnlineMenus, AGuestHoldsTheStartUntilItIsReadyAndReturnsWhenTheHostLeaves) {
  const auto joins = [&] {
    online.join({{other_hosts(), key}, patient});
    online.set_ready(false);
  };
  int frames = 0;
  const Outcome outcome =
      play({once(joins), until_status(MatchStatus::lobby), until([&] { return ++frames > 30; }), once([&] {
              EXPECT_EQ(other->status(), MatchStatus::lobby);
              online.set_ready(true);
            }),
            until_players(2), once([&] { other->leave(); }), until([&] { return online.match() == nullptr; }),
            until_players(1)});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(events.back(), Kind::ended);
}

TEST_F(OnlineMenus, TheTitleHostsAMatchThatPlaysOnBehindItsMenu) {
  menus.shows_title = true;
  std::uint64_t opened_at = 0;
  const auto set_up = [&] {
    data.profile.edit<app::MenuPreferences>() = {.name = "Ada", .port = "127.0.0.1:0", .relay = ""};
  };
  const Step note_tick = [&](const World& world) { return (opened_at = world.tick()) > 0; };
  const Step stays_idle = [&](const World& world) {
    EXPECT_EQ(skater_x(world), 0);
    return world.tick() > opened_at + 30;
  };
  const Outcome outcome =
      play({once(set_up), choose("Online"), choose("Host a match"), choose("Host"), other_joins(), until_players(2),
            press(SDL_SCANCODE_ESCAPE), until_screen("pause"), once([] { set_key(SDL_SCANCODE_D, true); }), note_tick,
            stays_idle, once([] { set_key(SDL_SCANCODE_D, false); }), choose("Pause for all"),
            until([&] { return other->status() == MatchStatus::paused; }), choose("Play on"),
            until_status(MatchStatus::playing), once([&] {
              EXPECT_EQ(other->lobby().peers[0].name.view(), "Ada");
              online.leave();
            }),
            until_screen("title")});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(OnlineMenus, AWrongKeyLeadsBackToTheJoinScreen) {
  menus.shows_title = true;
  const auto type = [](const std::function<std::string()>& text) {
    return once([text] {
      SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
      text().copy(event.text.text, sizeof event.text.text - 1);
      SDL_PushEvent(&event);
    });
  };
  const Step enter = press(SDL_SCANCODE_RETURN), erase = press(SDL_SCANCODE_DELETE), wait = frames(2);
  const Step joins = steer_to(
      "Join", [&] { tap(menus.focused() == "Key" ? SDL_SCANCODE_DOWN : SDL_SCANCODE_LEFT); },
      [] { tap(SDL_SCANCODE_RETURN); });
  play({choose("Online"),
        choose("Join a match or a world"),
        choose("Invite or address"),
        wait,
        type([&] { return other_hosts(); }),
        wait,
        enter,
        choose("Key"),
        wait,
        type([] { return "guess"; }),
        wait,
        enter,
        joins,
        until([&] { return events.size() == 1; }),
        until_screen("join"),
        choose("Key", SDL_SCANCODE_UP),
        wait,
        erase,
        wait,
        type([] { return key; }),
        wait,
        enter,
        joins,
        until_players(2),
        until_screen("")});
}

TEST_F(OnlineMenus, OnlyTheLocalPlayerScoresAndTheReplayReachesTheScore) {
  const auto scoring = [] {
    Game game = with_badges();
    game.content.add(ScoreRules::file, ScoreRules{.boards = {{"best"}}, .achievements = {}});
    game.system(Phase::late, [](World& world) {
      for (const Player player : Inputs{world}.players()) {
        if (world.tick() == 60) post_score(world, player, "best", 100 + player.index);
      }
    });
    return game;
  };
  const Game host_game = scoring();
  act(scoring(), {until_confirmed(70)}, {"join", other_hosts(&host_game), "--key", key, "--timeout", "120"}, view);
  other.reset();
  const List<KeptScore>& scores = data.profile.get<PlayerRecords>().scores;
  ASSERT_EQ(scores.size(), 1U);
  EXPECT_EQ(scores[0].value, 101);
  const Outcome watched = run_with(
      scoring(), {}, {"replay", in_data(concat("scores/", scores[0].replay.view())), "--headless", "--to", "61"});
  EXPECT_EQ(watched.status, 0);
  EXPECT_EQ(watched.err, "");
}

TEST_F(OnlineMenus, FailuresAreToldAndSoloPlayGoesOn) {
  const Outcome outcome = play({once([&] { online.host({.network = {.listen = "127.0.0.1:70000"}}); }),
                                until([&] { return events.size() == 1; }), once([&] {
                                  EXPECT_FALSE(online.errors().empty());
                                  online.join({{other_hosts(), "a guess"}, patient});
                                }),
                                until([&] { return events.size() == 2; }), until_tick(30)});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(events, ElementsAre(Kind::ended, Kind::ended));
  EXPECT_THAT(to_string(online.errors()), HasSubstr("key"));
}

TEST_F(OnlineMenus, AMatchKeepsTheProfileSavesAndRecordsButLoadsNothing) {
  data.bring<Badges>();
  data.on_cue<Badges>([](Profile& profile, const Badges& won) { profile.edit<Badges>() = won; });
  play({until_tick(10)});
  std::filesystem::remove_all(in_data("replays"));
  std::filesystem::remove_all(in_data("saves"));

  std::vector<Player> hooked;
  view.on_input([&](const World& /*world*/, Player player, PlayerInput& /*input*/) { hooked.push_back(player); });
  const Outcome outcome =
      play({until_confirmed(20), press(SDL_SCANCODE_F5), until_done(), once([&] { data.load("online match"); }),
            until_done(), press(SDL_SCANCODE_P), until([&] { return other->status() == MatchStatus::paused; })},
           {"join", other_hosts(), "--key", key, "--timeout", "120"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(hooked, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(Player{1})));
  EXPECT_EQ(data.profile.get<Badges>().count, 2);
  ASSERT_EQ(reports.size(), 2U);
  EXPECT_THAT(to_string(reports[1].errors), HasSubstr("during a match"));
  const std::vector<SaveSlot> slots = SaveSlots{other_game, in_data("saves")}.list();
  ASSERT_EQ(slots.size(), 1U);
  EXPECT_EQ(slots[0].name, "online match");

  const std::string recording = std::filesystem::directory_iterator { in_data("replays") } -> path();
  EXPECT_THAT(outcome.out, testing::EndsWith(run_with(with_badges(), {}, {"replay", recording, "--headless"}).out));
}

TEST_F(OnlineMenus, ACueRumblesThePadOfItsPlayerAloneAndOnline) {
  Player shaken{0};
  view.on_cue<Puff>([&](Effects& effects, const Puff& /*puff*/) { effects.rumble(shaken, 1, 30); });
  std::optional<VirtualPad> pad;
  const Step rumbles = until([&] {
    tap(SDL_SCANCODE_SPACE);
    return pad->rumble > 0;
  });
  play({once([&] { pad.emplace(); }), rumbles, once([&] {
          pad.emplace();
          shaken = {1};
          online.join({{other_hosts(), key}, patient});
        }),
        until_players(2), rumbles, once([&] { pad.reset(); })});
}

TEST_F(OnlineMenus, TheSaveThatALostHostLeavesIsAmongTheSlots) {
  const auto joins = [&] { online.join({{other_hosts(), key}, {.timeout_seconds = 3, .rejoin_seconds = 0}}); };
  play({once(joins), until_players(2), until_confirmed(10), once([&] { other.reset(); }),
        until([&] { return online.match() == nullptr; }), once([&] {
          ASSERT_EQ(data.slots().size(), 1U);
          data.load(data.slots()[0].name);
        }),
        until_players(2)});
  EXPECT_THAT(events, Contains(Kind::saved));
}

}  // namespace
}  // namespace orrery::test
