// Running dialogues: players, commands, saves and wiring.

#include "logic/talking.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/synctest.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

const std::string quest = start_node("<<give 1>>\nHello\n-> Yes\n  <<give 10>>\n  <<detour Errand>>\n-> No\nBye") +
                          "title: Errand\n---\n<<give 100>>\n=> Go\n=> Run\n<<pace 5>>\n<<give 1000>>\nDone\n===";

TickInput answering(std::uint64_t tick) {
  return tick % 8 == 0 ? sending(ContinueDialogue{}) : tick % 8 == 4 ? sending(ChooseOption{}) : TickInput{};
}

TEST(Dialogue, ResumesFromEveryTickAndRepeatsNoReward) {
  bool saw_choice = false, saw_detour = false, saw_command = false;
  for (int ticks = 0; ticks < 36; ++ticks) {
    Talk talk{quest};
    talk.begin();
    talk.world->edit<DialogueRules>() = {};
    run_ticks(talk.game, *talk.world, ticks, answering);
    if (talk.world->alive(talk.latest)) {
      saw_choice = saw_choice || !talk.running().options.empty();
      saw_detour = saw_detour || talk.running().line.id.view().starts_with("Errand");
      saw_command = saw_command || talk.stage().steps == 2;
    }
    ASSERT_TRUE(resumes_exactly(talk.game, *talk.world, 40, answering)) << ticks;
    EXPECT_EQ(talk.stage().gold, 1111);
    EXPECT_FALSE(talk.world->alive(talk.latest));
  }
  EXPECT_TRUE(saw_choice && saw_detour && saw_command);
}

TEST(Dialogue, OnAServerAPlayersOwnEndsAsTheyLeave) {
  Talk talk{quest};
  talk.begin();
  World& world = *talk.world;
  world.edit<Served>();
  const Entity own = start_dialogue(world, {"Start", world.spawn(), world.spawn(Player{0})});
  pause_dialogue(world, own, true);
  TickInput leaving;
  leaving.of({0}).leave = true;
  talk.step(leaving);
  EXPECT_FALSE(world.alive(own));
}

TEST(Dialogue, AnAnswerThatComesTwiceOrLateDoesNothing) {
  Talk talk{start_node("a\nb\n-> Buy\n  <<give 1>>\n-> No <<if false>>\n<<jump Start>>")};
  talk.begin();
  talk.step();
  const ContinueDialogue first{talk.running().prompt};
  TickInput twice = sending(first);
  twice.of({0}).commands.push_back(Any{first});
  talk.step(twice);
  talk.step(twice);
  EXPECT_EQ(talk.said(talk.running().line), "b");

  talk.hear();
  const std::uint32_t prompt = talk.running().prompt;
  for (const ChooseOption wrong : {ChooseOption{prompt, 1}, {prompt, 2}, {prompt, UINT32_MAX}, {first.prompt, 0}})
    talk.step(sending(wrong));
  talk.step(sending(ContinueDialogue{prompt}));
  EXPECT_EQ(talk.running().prompt, prompt);

  talk.step(sending(ChooseOption{prompt, 0}));
  talk.hear();
  talk.step(sending(ChooseOption{prompt, 0}));
  EXPECT_EQ(talk.stage().gold, 1);
}

TEST(Dialogue, OnlyThoseWhomItIsForCanAnswer) {
  Talk talk{start_node("a\nb")};
  talk.begin();
  talk.step(joining(2));
  EXPECT_EQ(dialogue_for(*talk.world, {0}), talk.latest);
  EXPECT_FALSE(is_in_dialogue(*talk.world, {1}));
  talk.step(sending(ContinueDialogue{talk.running().prompt}, 1));
  EXPECT_EQ(talk.said(talk.running().line), "a");

  const Entity own = talk.latest;
  talk.latest = start_dialogue(*talk.world, {.node = "Start", .activator = talk.hero, .is_for_everyone = true});
  talk.step();
  EXPECT_EQ(dialogue_for(*talk.world, {0}), own);
  talk.step(sending(ContinueDialogue{talk.running().prompt}, 1));
  EXPECT_EQ(talk.said(talk.running().line), "b");
}

TEST(Dialogue, TwoPlayersCannotSpendTheSameCoin) {
  Talk talk{
      start_node("<<declare $coins = 1>>\n-> Buy <<if $coins > 0>>\n  <<set $coins -= 1>>\n  <<give 1>>\n-> Leave")};
  const Entity first = talk.begin(), second = talk.begin();
  talk.step();
  TickInput both = sending(ChooseOption{talk.world->get<RunningDialogue>(first).prompt, 0});
  both.of({0}).commands.push_back(Any{ChooseOption{talk.world->get<RunningDialogue>(second).prompt, 0}});
  talk.step(both);
  EXPECT_EQ(talk.stage().gold, 1);
  EXPECT_EQ(talk.hear(), "[(Buy)/Leave]");
}

TEST(Dialogue, WhenItsPlayerLeavesLinesPassAndNoChoiceIsMade) {
  Talk talk{start_node("a\n<<give 1>>\nb\n-> Buy\n  <<give 10>>")};
  talk.begin();
  TickInput leaving;
  leaving.of({0}).leave = true;
  talk.step();
  talk.step(leaving);
  run_ticks(talk.game, *talk.world, 3);
  EXPECT_FALSE(talk.world->alive(talk.latest));
  EXPECT_EQ(talk.stage().gold, 1);
}

TEST(Dialogue, ACutscenesLinesGoOnByThemselves) {
  Talk talk{"title: Start\nauto: 0.5\ncutscene: true\n---\na\n<<pace 9>>\nb #auto:0\n==="};
  talk.begin();
  run_ticks(talk.game, *talk.world, 30);
  EXPECT_EQ(talk.said(talk.running().line), "a");
  talk.step();
  EXPECT_FALSE(dialogue_for(*talk.world, {0}));
  EXPECT_TRUE(is_in_dialogue(*talk.world, {0}));
  run_ticks(talk.game, *talk.world, 300);
  EXPECT_EQ(talk.said(talk.running().line), "b");
}

TEST(Dialogue, PausingHoldsACommandAndStoppingHaltsIt) {
  Talk talk{start_node("<<pace 100>>\n<<give 1>>")};
  talk.begin();
  run_ticks(talk.game, *talk.world, 3);
  pause_dialogue(*talk.world, talk.latest);
  run_ticks(talk.game, *talk.world, 3);
  pause_dialogue(*talk.world, talk.latest, false);
  talk.step();
  EXPECT_EQ(talk.stage().steps, 4);
  talk.world->fire(StopDialogue{talk.latest});
  run_ticks(talk.game, *talk.world, 100);
  EXPECT_EQ(talk.stage().halts, 1);
  EXPECT_EQ(talk.stage().gold, 0);
}

TEST(Dialogue, ACommandWaitsForAllItsTargetsThatLive) {
  Talk talk{start_node("<<guard*.pace 4>>\n<<nobody.pace>>\n<<nobody?.pace>>\na")};
  talk.begin();
  const Entity doomed = talk.world->spawn(Named{"guard1"});
  talk.world->spawn(Named{"guard2"});
  talk.step();
  talk.world->destroy(doomed);
  EXPECT_EQ(talk.hear(), "a");
  EXPECT_EQ(talk.stage().steps, 5);
  EXPECT_EQ(talk.stage().halts, 1);
  EXPECT_EQ(talk.reports(), "test.yarn:4: nothing in this level is called nobody; write nobody? if that may be so");
}

TEST(Dialogue, ItFreezesAndGoesWithItsLevel) {
  Talk talk{start_node("<<pace 100>>")};
  talk.begin();
  stop_dialogue(*talk.world, talk.latest);
  World& world = *talk.world;
  const Level cave = world.add_level("cave");
  const Entity hermit = world.spawn();
  talk.latest = start_dialogue(world, {"Start", hermit});
  talk.step();
  world.move_to(hermit, cave);
  run_ticks(talk.game, world, 5);
  EXPECT_EQ(talk.stage().steps, 1);
  world.discard(cave);
  EXPECT_EQ(talk.stage().halts, 1);
  EXPECT_FALSE(world.alive(talk.latest));
}

/// The hero stands by a guide, and `<<leave>>` takes its target to a cave.
struct Trip : Talk {
  explicit Trip(const std::string& script, bool has_activator = true) : Talk{script} {
    game.add(staging);
    add_entity_action(game, "leave", "",
                      [](const ActionCall& call) { call.world.move_to(call.self, call.world.find_level("cave")); });
    begin();
    stop_dialogue(*world, latest);
    cave = world->add_level("cave");
    world->add(hero, Transform{});
    guide = world->spawn(Transform{});
    latest = start_dialogue(*world, {"Start", guide, has_activator ? hero : Entity{}});
  }
  Level cave;
  Entity guide;
};

TEST(Dialogue, ItGoesOnInTheLevelThatItTakesItsPlayerTo) {
  const std::string script =
      start_node(
          "<<fade_out 0.1>>\n<<player.leave>>\n<<wait 0.1>>\n<<self.say Bye>>\n<<fade_in 0.1>>\n<<talk Aside>>\na") +
      "title: Aside\n---\n<<pace 3>>\n<<give 1>>\n===";
  for (const bool has_activator : {true, false}) {
    Trip trip{script, has_activator};
    EXPECT_EQ(trip.hear(), "a");
    EXPECT_FALSE(trip.world->has<parts::ScreenFade>(trip.hero));
    EXPECT_EQ(trip.stage().gold, 1);
    EXPECT_EQ(trip.reports(), "");
    for (int ticks = 0; ticks < 30; ticks += 3) {
      Trip again{script, has_activator};
      run_ticks(again.game, *again.world, ticks);
      ASSERT_TRUE(resumes_exactly(again.game, *again.world, 30, answering)) << ticks;
    }
  }
}

TEST(Dialogue, NoPlayerIsHeldByOneThatHasFrozen) {
  Trip asked{start_node("-> a\n  <<give 1>>")};
  asked.step();
  asked.world->move_to(asked.hero, asked.cave);
  EXPECT_EQ(asked.hear({1}), "[a]");
  EXPECT_EQ(asked.stage().gold, 1);

  const std::string scene = "title: Start\ncutscene: true\n---\n<<leave>>\n<<wait 0.1>>\n<<pace 3>>\na\n===";
  Trip deserted{scene};
  EXPECT_EQ(deserted.hear(), "a");
  EXPECT_FALSE(is_in_dialogue(*deserted.world, Player{0}));

  // One that holds no one stays behind.
  Trip ambient{start_node("<<pace 100>>")};
  ambient.step();
  ambient.world->move_to(ambient.hero, ambient.cave);
  run_ticks(ambient.game, *ambient.world, 5);
  EXPECT_EQ(ambient.stage().steps, 1);
}

TEST(Dialogue, AGameMayBeMovedBeforeItsScriptsAreCompiled) {
  const auto moved = [] {
    return Game{std::move(std::make_unique<Talk>(start_node("<<declare $n = 2>>\n<<give {$n}>>"))->game)};
  };
  const Game game = moved();
  World world = game.start();
  EXPECT_EQ(variable(world, "n").number, 2);
  start_dialogue(world, {"Start"});
  game.step(world);
  EXPECT_EQ(world.get<Stage>().gold, 2);
  EXPECT_EQ(to_string(load_dialogue(moved())), "");
}

TEST(Dialogue, WhatHasRunOnceIsKnownAgainInAnEditedScript) {
  const auto block = [](std::string_view line) { return concat("<<once>>\n", line, "\n<<endonce>>\n"); };
  const std::string unseen = "c <<once if $late>>\n", late = "<<declare $late = false>>\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"a <<once>>", "new <<once>>\na <<once>>", "new"},
      {"a <<once>>\nb <<once>>", "b <<once>>\nnew <<once>>\na <<once>>", "new"},
      {"a <<once>>\nb <<once>>\nc <<once>>", "A <<once>>\nB <<once>>\nC <<once>>", ""},
      {"a <<once>>\nb <<once>>", "new <<once>>\na <<once>>\nB <<once>>", "new"},
      {"a <<once>>", "a <<once>> #line:a", ""},
      {"a <<once>>", "a <<once if true>>", ""},
      {late + "a <<once>>\n" + unseen, "<<declare $late = true>>\n" + unseen, "c"},
      {block("<<give 1>>"), block("new") + block("<<give 1>>\nmore"), "new"},
      {"-> a <<once>>\n-> z", "-> new <<once>>\n-> a <<once>>\n-> z", "[new/(a)/z]"}};
  for (const auto& [before, after, heard] : cases) {
    Talk old{start_node(before)}, edited{start_node(after)}, back{start_node(after)};
    old.play({1});
    EXPECT_EQ(edited.load_from(old), "") << after;
    back.load_from(edited);
    EXPECT_EQ(back.world->checksum(), edited.world->checksum()) << after;
    EXPECT_EQ(edited.play(), heard) << after;
  }
}

TEST(Dialogue, AKeywordOfAnotherLanguageIsNamed) {
  EXPECT_THAT(Talk{start_node("<<Jump Start>>")}.errors(), HasSubstr("did you mean jump?"));
  EXPECT_THAT(Talk{start_node("<<if true>>\n<<elif false>>\n<<endif>>")}.errors(), HasSubstr("did you mean elseif?"));
  EXPECT_THAT(Talk{start_node("<<if true>>\n<<end if>>")}.errors(), HasSubstr("did you mean endif?"));
}

TEST(Dialogue, AVariableWithNoDollarIsWarnedOf) {
  const Talk talk{start_node("<<declare $gold = 1>>\nI have {gold}\n{distance(gold, self)}")};
  EXPECT_EQ(to_string(talk.game.content.get<yarn::Program>(yarn::piece_name()).warnings),
            "test.yarn:4: gold is taken for an entity; did you mean $gold?");
}

TEST(Dialogue, EventsAskForItAndTellOfIt) {
  Talk talk{start_node("a\n-> b")};
  std::string told;
  talk.game.on<DialogueStarted>([&](World&, const DialogueStarted&) { told += "started "; });
  talk.game.on<LineShown>([&](World& world, const LineShown& shown) {
    told += talk.said(shown.line) + ' ';
    continue_dialogue(world, shown.dialogue);
  });
  talk.game.on<OptionsShown>([](World& world, const OptionsShown& shown) { choose_option(world, shown.dialogue, 0); });
  talk.game.on<OptionChosen>([&](World&, const OptionChosen& chosen) { told += talk.said(chosen.line) + ' '; });
  talk.game.on<NodeVisited>([&](World&, const NodeVisited& left) { told += concat(left.node, ' '); });
  talk.game.on<DialogueEnded>([&](World&, const DialogueEnded& ended) { told += concat(ended.is_finished); });
  World world = talk.game.start();
  world.queue(StartDialogue{"Start"});
  talk.game.step(world);
  EXPECT_EQ(told, "started a b Start true");
}

TEST(Dialogue, WiringSteersIt) {
  Talk talk{start_node("a\n-> b\n-> c") + "title: Quit\n---\n<<self.stop>>\n<<give 1000>>\n==="};
  talk.game.add(wiring);
  talk.begin();
  stop_dialogue(*talk.world, talk.latest);
  World& world = *talk.world;
  const Entity baker = world.spawn(parts::Dialogue{"Start"});
  connect(world, baker, "on_started", "give(1)");
  connect(world, baker, "on_chosen", "give(value)");
  connect(world, baker, "on_finished", "give(10)\nstart(Quit)");
  connect(world, baker, "on_stopped", "give(100)");
  const auto send = [&](const char* input) {
    return start_action(world, *talk.game.actions.bind(concat("Dialogue.", input), {}), baker, talk.hero).status;
  };
  EXPECT_EQ(send("start"), Status::success);
  EXPECT_EQ(send("start"), Status::failure);
  talk.step();
  talk.latest = dialogue_for(world, {0});
  send("pause");
  EXPECT_FALSE(is_in_dialogue(world, {0}));
  send("resume");
  EXPECT_EQ(talk.hear({2}), "a|[b/c]");
  run_ticks(talk.game, world, 3);
  EXPECT_EQ(talk.stage().gold, 1 + 2 + 10 + 1 + 100);
}

TEST(Dialogue, OneScriptRunsOthersBesideItOrWaitsForThem) {
  Talk talk{start_node("<<start_dialogue Walk>>\n<<talk Walk>>\n<<give 1>>") + "title: Walk\n---\n<<pace 5>>\n==="};
  EXPECT_EQ(talk.play(), "");
  EXPECT_EQ(talk.stage().steps, 10);
  EXPECT_EQ(talk.stage().gold, 1);
  talk.begin();
  run_ticks(talk.game, *talk.world, 3);
  stop_dialogue(*talk.world, talk.latest);
  EXPECT_EQ(talk.stage().halts, 1);
}

TEST(Dialogue, AScriptThatBreedsIsHeldToALimit) {
  Talk talk{start_node("<<start_dialogue Start>>\n<<start_dialogue Start>>\n<<pace 100>>")};
  talk.begin();
  run_ticks(talk.game, *talk.world, 14);
  EXPECT_THAT(talk.reports(), HasSubstr("4096 dialogues run already"));
}

TEST(Dialogue, BotsGetThroughItAndSynctestAgrees) {
  Talk talk{quest};
  talk.begin();
  World copy = *talk.world;
  EXPECT_FALSE(synctest(copy, {.ticks = 200, .players = 2}));
  run_ticks(talk.game, *talk.world, 1200, [&](std::uint64_t tick) { return bots_input(talk.game, 1, 1, tick); });
  EXPECT_FALSE(talk.world->alive(talk.latest));
}

TEST(Dialogue, ASaveFindsItsPlaceInAnEditedScript) {
  struct Case {
    std::string before, after, heard;
    int ticks, gold;
  };
  const std::vector<Case> cases{
      {"<<give 1>>\na\n<<give 10>>", "new\n<<give 500>>\n<<give 1>>\nA\nb\n<<give 10>>", "A|b", 1, 11},
      {"<<give 1>>\na\n<<give 10>>", "<<give 1>>\n<<give 10>>\nz", "z", 1, 11},
      {"x\na #line:a\nb", "w\nx\ny\na #line:a\nb", "a|b", 8, 0},
      {"<<give 1>>\n<<pace 50>>\n<<give 10>>", "<<give 1>>\n<<pace 60>>\n<<give 10>>", "", 2, 11},
      {"<<give 1>>\n<<pace 50>>\n<<give 10>>", "<<give 1>>\n<<give 10>>", "", 2, 11},
      {"<<give 1>>\n<<pace 50>>\n<<give 10>>", "<<pace 50>>\n<<give 1>>\n<<pace 50>>\n<<give 10>>", "", 2, 11},
      {"<<pace 2>>\n<<give 1>>\n<<pace 2>>\nz", "<<pace 2>>\n<<give 1>>\n<<pace 3>>\nz", "z", 2, 1},
      {"<<pace 2>>\n<<give 1>>\n<<pace 2>>\nz", "<<pace 2>>\n<<give 1>>\nz", "z", 2, 1},
      {"a\n<<pace 1>>\n<<give 1>>\nb\n<<pace 1>>", "a\n<<pace 1>>\n<<give 1>>\nb\n<<pace 2>>", "b", 9, 1},
      {"<<give 1>>\n-> a\n-> b", "<<give 1>>\n-> new\n-> a\n-> b", "[new/a/b]", 1, 1}};
  for (const auto& [before, after, heard, ticks, gold] : cases) {
    Talk old{start_node(before)}, edited{start_node(after)};
    old.begin();
    run_ticks(old.game, *old.world, ticks, answering);
    EXPECT_EQ(edited.load_from(old), "") << after;
    EXPECT_EQ(edited.hear(), heard) << after;
    EXPECT_EQ(edited.stage().gold, gold) << after;
  }
}

TEST(Dialogue, ASaveWhoseNodeIsGoneOpensWithoutIt) {
  Talk old{start_node("<<pace 50>>")}, edited{"title: Other\n---\na\n==="};
  old.begin();
  old.step();
  EXPECT_THAT(edited.load_from(old), HasSubstr("the running dialogue Start"));
  EXPECT_FALSE(edited.world->alive(edited.latest));
  EXPECT_EQ(edited.stage().halts, 1);
}

TEST(Dialogue, PeersWithOtherWordingAndLanguagesAgree) {
  Talk english{start_node("Hello {1 + 1} #line:hi\n-> Yes\n  <<give 1>>\n=> Bye")};
  Talk german{start_node("Hullo there, {1 + 1} #line:hi\n-> Aye\n  <<give 1>>\n=> Farewell")};
  add_translation(german.game, "de", "id,text\nline:hi,{0} Mal hallo\n");
  german.language = "de-AT";
  const auto print = [](const Talk& talk) { return talk.game.content.fingerprints("script", "dialogue").at(0); };
  EXPECT_EQ(print(english), print(german));
  EXPECT_NE(print(english), print(Talk{start_node("Hello {1 + 2} #line:hi\n-> Yes\n  <<give 1>>\n=> Bye")}));
  EXPECT_NE(print(english), print(Talk{start_node("Hello {1 + 1} #line:hi\n-> Yes\n  <<give 2>>\n=> Bye")}));

  english.begin();
  german.begin();
  for (std::uint64_t tick = 1; tick < 20; ++tick) {
    english.step(answering(tick));
    german.step(answering(tick));
    ASSERT_EQ(english.world->checksum(), german.world->checksum());
  }
  EXPECT_EQ(english.play({1}), "Hello 2|[Yes]|Bye");
  EXPECT_EQ(german.play({1}), "2 Mal hallo|[Aye]|Farewell");
}

}  // namespace
}  // namespace orrery::test
