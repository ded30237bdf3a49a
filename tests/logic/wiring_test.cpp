#include <rapidcheck.h>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/staging.hpp"
#include "wired.hpp"

namespace orrery::test {
namespace {

using parts::Counter;
using parts::Relay;

class Signals : public Wired {
 public:
  Signals() { declare_variable(game, "keys", Datum::of(0)); }

  Entity relay(Name name, std::string_view lines) {
    const Entity entity = named(name, Relay{});
    connect(world, entity, "on_trigger", lines);
    return entity;
  }
  std::string refusal(std::string_view line) {
    return fault_of([&] { relay("any", line); });
  }
};

TEST_F(Signals, ComeByDueTickAndThenAsTheyWereWritten) {
  relay("first",
        "note('c') after 0.05; note('a')\n note('d') after 50ms\n# a comment; with a semicolon\n second.trigger");
  relay("second", "note('b'); note('e') after 0.05 seconds");
  send("first.trigger");
  EXPECT_THAT(notes(), ElementsAre("a", "b"));
  run(2);
  EXPECT_THAT(notes(), IsEmpty());
  run(1);
  EXPECT_THAT(notes(), ElementsAre("c", "d", "e"));
}

TEST_F(Signals, ADelayIsTheSameFromEveryPhase) {
  const Entity source = relay("source", "note('here') after 0.05");
  for (const Phase phase : {Phase::control, Phase::react, Phase::late}) {
    game.system(phase, [source](World& own) {
      if (own.tick() == 1) fire_output(own, source, "on_trigger");
    });
  }
  run(4);
  EXPECT_THAT(notes(), IsEmpty());
  run(1);
  EXPECT_EQ(notes().size(), 3U);
}

TEST_F(Signals, AChainThatStartsLateStillEndsInItsTick) {
  const Entity first = relay("r0", "r1.trigger");
  for (int i = 1; i < 500; ++i) relay(concat('r', i), i < 499 ? concat('r', i + 1, ".trigger") : "note('end')");
  game.system(Phase::late, [first](World& own) { fire_output(own, first, "on_trigger"); });
  run(1);
  EXPECT_THAT(notes(), ElementsAre("end"));
}

TEST_F(Signals, TheValueIsPassedOnUnlessThereIsAParameter) {
  const Entity sum = named("sum", Counter{});
  relay("pass", "sum.add");
  relay("fixed", "sum.add(100)");
  relay("default", "sum.add()");
  relay("computed", "sum.add(amount = value * 1000)");
  send("pass.trigger(20); fixed.trigger(20); default.trigger(20); computed.trigger(2); pass.trigger('text')");
  EXPECT_EQ(world.get<Counter>(sum).value, 2122);
}

TEST_F(Signals, LimitsAndConditions) {
  relay("gate", "note('once') once; note('twice'), 2 times; note('key') once if $keys > 0; $keys += 1 if value");
  send("gate.trigger; gate.trigger(true)");
  send("gate.trigger; gate.trigger");
  EXPECT_THAT(notes(), ElementsAre("once", "twice", "twice", "key"));
}

TEST_F(Signals, TargetsAreFoundOnDelivery) {
  const Entity early = named("lamp1", Counter{}), hero = named("hero", Counter{});
  named("lamp post");
  send("lamp*.add after 0.05; \"the end\".add after 0.05", hero);
  const Entity late = named("lamp2", Counter{}), spaced = named("the end", Counter{});
  world.destroy(early);
  const Entity elsewhere = world.spawn_in(world.add_level("cave"), Named{"lamp3"}, Counter{});
  run(3);
  EXPECT_EQ(world.get<Counter>(late).value, 1);
  EXPECT_EQ(world.get<Counter>(spaced).value, 1);
  EXPECT_EQ(world.get<Counter>(elsewhere).value, 0);
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Signals, ActivatorCallerAndSelf) {
  const Entity hero = named("hero", Counter{});
  const Entity first = relay("first", "second.trigger"),
               second = relay("second", "activator.add(1); caller.add(2); add(4)");
  world.add(first, Counter{});
  world.add(second, Counter{});
  send("first.trigger", hero);
  EXPECT_EQ(world.get<Counter>(hero).value, 1);
  EXPECT_EQ(world.get<Counter>(first).value, 2);
  EXPECT_EQ(world.get<Counter>(second).value, 4);
}

TEST_F(Signals, ALinkComesBeforeANameAndOutlivesItsSender) {
  const Entity by_name = named("door", Counter{}), by_link = world.spawn(Counter{});
  const Entity key = relay("key", "door.add after 0.1; note('late') after 0.1; destroy");
  world.add(key, Links{{{"door", by_link}}});
  send("key.trigger");
  EXPECT_FALSE(world.alive(key));
  run(6);
  EXPECT_EQ(world.get<Counter>(by_link).value, 1);
  EXPECT_EQ(world.get<Counter>(by_name).value, 0);
  EXPECT_THAT(notes(), ElementsAre("late"));
}

TEST_F(Signals, CancelTakesBackWhatHasNotArrived) {
  relay("fuse", "note('boom') after 0.1; cancel if value; note('hiss')");
  relay("other", "note('other') after 0.1");
  send("fuse.trigger; other.trigger");
  send("fuse.cancel");
  send("fuse.trigger(true)");
  run(10);
  EXPECT_THAT(notes(), ElementsAre("hiss", "other"));
}

TEST_F(Signals, TwoRelaysThatTriggerEachOtherAreStoppedAndNamed) {
  relay("ping", "pong.trigger");
  relay("pong", "ping.trigger");
  relay("bystander", "note('unharmed')");
  send("pong.trigger; bystander.trigger");
  EXPECT_THAT(notes(),
              ElementsAre("unharmed", HasSubstr("ping.on_trigger -> pong.trigger, pong.on_trigger -> ping.trigger;")));
  EXPECT_THAT(to_string(game.content.take_reports()), HasSubstr("without end"));
  run(2);
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Signals, ALoopThatDoublesIsStoppedToo) {
  relay("hydra", "trigger; self.trigger");
  send("hydra.trigger");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("hydra.on_trigger -> trigger;")));
}

TEST_F(Signals, DelayedSignalsThatDoubleAreDroppedAndNamed) {
  relay("hydra", "trigger after 0.01; self.trigger after 0.01");
  send("hydra.trigger; note('unharmed') after 0.5");
  run(30);
  EXPECT_THAT(notes(),
              ElementsAre(HasSubstr("those like hydra.on_trigger -> trigger after 0.01 were dropped"), "unharmed"));
}

TEST_F(Signals, ThoseForThePlayerFollowThemToAnotherLevel) {
  const Entity hero = world.spawn(Player{0}, Transform{});
  game.step(world, joining());
  send("hold; release after 0.1; note('stays') after 0.1", hero);
  EXPECT_TRUE(world.has<parts::Held>(hero));
  world.move_to(hero, world.add_level("cave"));
  EXPECT_TRUE(resumes_exactly(game, world, 10));
  EXPECT_FALSE(world.has<parts::Held>(hero));
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Signals, ThePlayerIsNotTheMarkOfThatNameAndAValueIsNoCount) {
  const Entity mark = named("player", Transform{}), hero = world.spawn(Player{0}, Transform{});
  connect(world, named("sum", Counter{}), "on_changed", "fade_out; player.teleport(point(value, 0))");
  send("sum.add(9)");
  EXPECT_EQ(world.get<Transform>(mark).position.x, 0);
  EXPECT_EQ(world.get<Transform>(hero).position.x, 9);
  EXPECT_EQ(world.get<parts::ScreenFade>(hero).transition.ticks, 30);
}

TEST_F(Signals, AConditionThatFiresItselfIsStopped) {
  const Entity watcher = named("watcher", parts::Variable{"keys"});
  connect(world, watcher, "on_changed", "destroy if ($keys += 1) < 0");
  send("$keys = 1");
  EXPECT_THAT(notes(), testing::Contains(HasSubstr("fired by its own condition")));
}

TEST_F(Signals, WaitInAFrozenLevelAndSlowWithIt) {
  const Level cave = world.add_level("cave");
  const Entity hero = world.spawn(Player{0}, Transform{});
  run_ticks(game, world, 1, [](std::uint64_t) { return joining(); });
  send("note('main') after 0.1");
  run(2);
  world.move_to(hero, cave);
  run(100);
  EXPECT_THAT(notes(), IsEmpty());
  world.move_to(hero, main_level);
  world.edit<TimeScale>(main_level).scale = 0.5F;
  run(7);
  EXPECT_THAT(notes(), IsEmpty());
  run(1);
  EXPECT_THAT(notes(), ElementsAre("main"));
}

TEST_F(Signals, ATraceShowsEachChain) {
  std::vector<std::string> trace;
  trace_wiring(game, [&trace](const std::string& line) { trace.push_back(line); });
  const Entity lever = relay("lever", "sum.add(2); lamp*.turn_on"), hero = named("hero");
  connect(world, named("sum", Counter{}), "on_changed", "$keys = value");
  fire_output(world, lever, "on_trigger", hero);
  run(1);
  EXPECT_THAT(trace, ElementsAre("tick 0: lever.on_trigger -> sum.add(2) [by hero]",

                                 "tick 0: lever.on_trigger -> lamp*.turn_on [0 targets] [by hero]",
                                 "tick 0:   sum.on_changed(2) -> $keys = value"));
}

TEST_F(Signals, BadLinesAreRefusedWithTheirCause) {
  EXPECT_THAT(refusal("door.opne"), HasSubstr("did you mean door.open?"));
  EXPECT_THAT(refusal("sum.add 3"), HasSubstr("goes in brackets"));
  EXPECT_THAT(refusal("big door.open"), HasSubstr("a name with spaces in quotes"));
  EXPECT_THAT(refusal("sum.add('many')"), HasSubstr("amount must be a number, not text"));
  EXPECT_THAT(refusal("door.open after 1,5"), HasSubstr("with a dot"));
  EXPECT_THAT(refusal("door.open after -1"), HasSubstr("expected a number"));
  EXPECT_THAT(refusal("door.open once once"), HasSubstr("twice"));
  EXPECT_THAT(refusal("door.open 0 times"), HasSubstr("a whole number from 1"));
  EXPECT_THAT(refusal("door.open if $keys = 1"), HasSubstr("to compare, write =="));
  EXPECT_THAT(refusal("door.open if door.locked"), HasSubstr("did you mean Door.locked?"));
  EXPECT_THAT(refusal("Door.progress.is_open = true"), HasSubstr("cannot be set"));
  EXPECT_THAT(refusal("door.teleport"), HasSubstr("needs its argument to"));
  EXPECT_THAT(refusal("door."), HasSubstr("such as door.open"));
  EXPECT_THAT(refusal("$keys == 1"), HasSubstr("it sets nothing"));
  EXPECT_THAT(fault_of([&] { fire_output(world, named("a"), "on_triger"); }), HasSubstr("did you mean on_trigger?"));
}

TEST_F(Signals, AnInputThatItsTargetLacksIsReported) {
  named("sum", Counter{});
  send("sum.open");
  EXPECT_THAT(notes(),
              ElementsAre("error: sum has no input open, which needs a Door; it has add, subtract, set, test"));
}

struct Bell {
  int rings = 0;
};
ORRERY_DESCRIBE(Bell, rings);

TEST_F(Signals, AGamesOwnPartAndEachComponentWithThatInput) {
  part<Bell>(game)
      .input("toggle", "",
             [](const ActionCall& call) {
               fire_output(call.world, call.self, "on_rung", {}, Datum::of(++call.world.edit<Bell>(call.self).rings));
             })
      .output("on_rung", "");
  const Entity both = named("both", Bell{}, parts::Switch{});
  watch(both, {"on_rung", "on_changed"});
  send("both.toggle; both.Bell.toggle");
  EXPECT_THAT(notes(), ElementsAre("on_rung 1", "on_changed true", "on_rung 2"));
}

TEST_F(Signals, RandomCircuitsResumeExactly) {
  const World empty = world;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    world = empty;
    Random random = Random::seeded(seed);
    constexpr std::array inputs{"*.trigger", "*.add",     "*.toggle",   "*.pick_shuffled",
                                "*.cancel",  "*.restart", "*.wait(0.1)"};
    for (int i = 0; i < 8; ++i) {
      const Entity entity = named(concat('n', i), Relay{.at_start = true}, Counter{.max = 5}, parts::Switch{},
                                  parts::Case{"a, b"}, parts::Ticker{0.05F, 0.3F});
      for (const char* output : {"on_trigger", "on_max", "on_turned_on", "on_a", "on_tick"}) {
        const std::uint32_t target = random.below(8), delay = random.below(4);
        connect(world, entity, output, concat('n', target, random.pick(inputs), " after ", delay * 30, "ms 9 times"));
      }
    }
    run(5);
    ASSERT_TRUE(resumes_exactly(game, world, 40)) << seed;
    EXPECT_THAT(notes(), IsEmpty());
  }
}

TEST_F(Signals, NamesAreFoundAlikeByScanAndByIndex) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    World own{game};
    List<Entity> all;
    for (int step = 0; step < 120; ++step) {
      const Name name = concat('n', random.below(12));
      if (step < 20 || random.chance(0.02F)) all.push_back(own.spawn(Named{name}));
      if (random.chance(0.02F)) own.destroy(random.pick(all));
      if (auto* renamed = random.chance(0.02F) ? own.try_edit<Named>(random.pick(all)) : nullptr) renamed->name = name;
      RC_ASSERT(first_named(own, main_level, name) == find_named(own, name));
    }
  }));
}

}  // namespace
}  // namespace orrery::test
