#include "orrery/archive/save.hpp"
#include "orrery/logic/reference.hpp"
#include "thinking.hpp"

namespace orrery::test {
namespace {

using parts::Brain;
using Trees = Thinking;

TEST_F(Trees, ASequenceResumesAndAReactiveOneAsksAgain) {
  const std::string body = "<work job='a'/><work job='b' ticks='2'/><work job='c' fails='true'/>";
  EXPECT_EQ(story("<Sequence>" + body + "</Sequence>"), "a b | | c FAILURE");
  EXPECT_EQ(story("<ReactiveSequence>" + body + "</ReactiveSequence>"), "a b | a | a c FAILURE");
  EXPECT_EQ(story("<Fallback><Inverter><work job='a' "
                  "ticks='1'/></Inverter><ForceSuccess><AlwaysFailure/></ForceSuccess></Fallback>"),
            "a | SUCCESS");
}

TEST_F(Trees, WhatIsInterruptedIsHaltedBeforeTheTreeGoesOn) {
  EXPECT_EQ(story(R"(<Fallback>
    <ReactiveSequence _onHalted="$alarm = true">
      <Script code="n := n ? n + 1 : 1"/><ScriptCondition code="n &lt; 3"/>
      <Parallel><work job="a" ticks="9"/><work job="b" ticks="9" _onHalted="n := 7"/></Parallel>
    </ReactiveSequence>
    <work job="{'after ' .. n .. $alarm}"/></Fallback>)"),
            "a b | | a halted b halted after 7false SUCCESS");
}

TEST_F(Trees, TimeIsInTicks) {
  EXPECT_EQ(story("<Sequence><Sleep msec='50'/><Delay delay_msec='17'><work job='a'/></Delay></Sequence>"),
            " | | | | a SUCCESS");
  EXPECT_EQ(story("<Timeout msec='33'><work job='a' ticks='9'/></Timeout>"), "a | | a halted FAILURE");
  EXPECT_EQ(story("<Timeout msec='0'><work job='a' ticks='2'/></Timeout>"), "a | | SUCCESS");
  world.edit<TimeScale>(main_level).scale = 0.5F;
  EXPECT_EQ(story("<Sleep msec='33'/>"), " | | | | SUCCESS");
}

TEST_F(Trees, Loops) {
  EXPECT_EQ(story("<Repeat num_cycles='3'><work job='a'/></Repeat>"), "a a a SUCCESS");
  EXPECT_EQ(
      story("<RetryUntilSuccessful num_attempts='2'><work job='a' ticks='1' fails='true'/></RetryUntilSuccessful>"),
      "a | a | FAILURE");
  EXPECT_EQ(story("<Timeout msec='50'><Repeat num_cycles='-1'><work job='a'/></Repeat></Timeout>"),
            "a | a | a | FAILURE");
  EXPECT_EQ(story("<LoopString queue='x;007' value='{item}'><work job='{item}'/></LoopString>"), "x | 007 | SUCCESS");
  EXPECT_EQ(story("<Repeat num_cycles='2'><RunOnce then_skip='false'><work job='a'/></RunOnce></Repeat>"), "a SUCCESS");
}

TEST_F(Trees, AnEndlessLoopIsStoppedAndNamed) {
  agent("<Repeat num_cycles='100000'>\n<Repeat num_cycles='100000'><AlwaysSuccess/></Repeat></Repeat>");
  EXPECT_THAT(run(1), ElementsAre(HasSubstr("Repeat was stopped")));
  EXPECT_THAT(to_string(game.content.take_reports()), HasSubstr("tree0.xml:3:"));
}

TEST_F(Trees, BranchesHaltTheOtherSideFirst) {
  const std::string counting = "<ReactiveSequence><Script code='n := n ? n + 1 : 1'/>", end = "</ReactiveSequence>";
  const std::string sides = "<work job='a' ticks='1'/><work job='b' ticks='5'/>";
  EXPECT_EQ(story(counting + "<WhileDoElse><ScriptCondition code='n > 1'/>" + sides + "</WhileDoElse>" + end),
            "b | b halted a | SUCCESS");
  EXPECT_EQ(story(counting + "<Switch2 variable='{n}' case_1='3' case_2='1'>" + sides +
                  "<work job='c' ticks='5'/></Switch2>" + end),
            "b | b halted c | c halted a | a halted c | | | | | SUCCESS");
  EXPECT_EQ(story("<TryCatch><work job='a' fails='true'/><work job='b'/><work job='c' ticks='1'/></TryCatch>"),
            "a c | FAILURE");
}

TEST_F(Trees, PreAndPostConditions) {
  EXPECT_EQ(story(R"(<Sequence><Script code="log := ''"/>
    <work job="a" _skipIf="true" _post="log += 'a'"/>
    <work job="b" _successIf="true" _onSuccess="log += 'b'" _post="log += 'B'"/>
    <ForceSuccess><work job="c" _failureIf="true" _onFailure="log += 'c'"/></ForceSuccess>
    <work job="d" ticks="9" _while="(turns := turns ? turns + 1 : 1) &lt; 3" _onHalted="log += 'd'"/>
    <Precondition if="log == 'x'" else="SUCCESS"><work job="e"/></Precondition>
    <work job="{log}"/></Sequence>)"),
            "d | | d halted bBcd SUCCESS");
}

TEST_F(Trees, SubtreesHaveBlackboardsOfTheirOwn) {
  const std::string trees = R"(
    <BehaviorTree ID="Say"><Sequence><work job="{what .. tail}"/><Script code="_own := 1; answer := what .. @top"/></Sequence></BehaviorTree>
    <BehaviorTree ID="Shared"><SubTree ID="Say" _autoremap="true" tail="?"/></BehaviorTree>
    <TreeNodesModel><SubTree ID="Say"><input_port name="tail" default="!"/></SubTree></TreeNodesModel>)";
  EXPECT_EQ(story(R"(<Sequence><Script code="top := 1; what := 'b'; _own := 5"/>
    <SubTree ID="Say" what="a" answer="{got}"/><work job="{got}"/>
    <SubTree ID="Shared" _autoremap="true"/><work job="{answer .. _own}"/>
    <SubTree ID="Say" what="{=}" tail="{top + 1}" answer="{@alias}"/><SetBlackboard output_key="copy" value="{alias}"/>
    <work job="{copy}"/><Script code="@alarm := true"/></Sequence>)",
                  trees),
            "a! a1 b? b15 b2 b1 SUCCESS");
  EXPECT_TRUE(variable(world, "alarm").is_true());
}

TEST_F(Trees, TheBlackboardCanBeFilledAndWatchedFromOutside) {
  const Entity guard = agent("<WaitValueUpdate entry='order'><work job='{order .. speed}'/></WaitValueUpdate>",
                             "<TreeNodesModel><SubTree ID='Main'><input_port name='order'/><input_port name='speed' "
                             "default='1'/></SubTree></TreeNodesModel>");
  world.edit<Brain>(guard).values = "speed := 40";
  EXPECT_THAT(run(3), IsEmpty());
  remember(world, guard, "order", Datum::of("go"));
  EXPECT_THAT(run(3), ElementsAre("go40"));
  EXPECT_EQ(recall(world, guard, "speed").number, 40);
}

TEST_F(Trees, WiringAndTreesDriveEachOther) {
  const Entity sum = world.spawn(Named{"sum"}, parts::Counter{.max = 5});
  const Entity guard = agent(R"xml(<Sequence><Script code="n := n ? n + 1 : 2; it := find('sum')"/>
    <Send to="sum.add(n)"/><Send to="it.add"/><work job="a" ticks="99"/></Sequence>)xml");
  world.add(guard, Named{"guard"});
  connect(world, sum, "on_changed", "guard.restart once");
  connect(world, sum, "on_max", "guard.disable");
  EXPECT_THAT(run(5), ElementsAre("a", "a halted", "a", "a halted"));
  EXPECT_EQ(world.get<parts::Counter>(sum).value, 5);
}

/// Each is the same game, started again after its first tree's file has been edited.
struct Updated : Thinking {
  Updated(const World& saved, std::string_view nodes) {
    write_tree(nodes);
    world = load_world(game, *save_world(saved))->world;
  }
  void TestBody() override {}
};

TEST_F(Trees, AnEditedTreeKeepsItsPlaceUnlessItsShapeHasChanged) {
  agent("<Sequence><Script code='n := 1'/><work job='a' ticks='2'/><work job='b' ticks='9'/></Sequence>");
  EXPECT_THAT(run(1), ElementsAre("a"));
  EXPECT_THAT(
      Updated(world, "<Sequence><Script code='n := 2'/><work job='x'/><work job='c' ticks='9'/></Sequence>").run(2),
      ElementsAre("c"));
  EXPECT_THAT(Updated(world, "<work job='{n}' ticks='9' _post='n := 0'/>").run(1), ElementsAre("a halted", "1"));
}

TEST_F(Trees, AnotherTreeOfTheSameShapeStartsAfresh) {
  const Entity guard = agent("<Sequence><RunOnce><work job='a'/></RunOnce><work job='b' ticks='9'/></Sequence>");
  run(1);
  world.edit<Brain>(guard).tree =
      write_tree("<Sequence><RunOnce><work job='c'/></RunOnce><work job='d' ticks='9'/></Sequence>");
  EXPECT_THAT(run(1), ElementsAre("b halted", "c", "d"));
}

TEST_F(Trees, WhatItIsToldBeforeItsFirstTickOutranksItsValues) {
  const Entity guard = agent("<work job='{a .. b}' _post='a := 0; b := 0'/>");
  world.edit<Brain>(guard).values = "a := 1; b := 2";
  remember(world, guard, "a", Datum::of(8));
  EXPECT_THAT(run(1), ElementsAre("82"));
}

TEST_F(Trees, AnAgentMayDestroyItself) {
  const Entity moth =
      agent("<Parallel><work job='a' ticks='9'/><Sequence><destroy/><work job='b'/></Sequence></Parallel>");
  agent("<work job='other'/>");
  EXPECT_THAT(run(1), ElementsAre("a", "a halted", "other"));
  EXPECT_FALSE(world.alive(moth));
}

TEST_F(Trees, ASpoiltCursorDoesNoHarm) {
  const Entity guard = agent(
      R"(<Parallel><Timeout msec="90"><work job="a" ticks="3"/></Timeout><Repeat num_cycles="3"><wait seconds="0.03"/></Repeat>
    <LoopInt queue="1;2"><Sequence><Sleep msec="20"/><AlwaysSuccess/></Sequence></LoopInt></Parallel>)");
  Random random = Random::seeded(1);
  for (int round = 0; round < 300; ++round) {
    run(1);
    List<trees::TreeTip>& tips = world.edit<Brain>(guard).progress.tips;
    const std::uint32_t op = random.chance(0.1F) ? UINT32_MAX : random.below(60),
                        word = static_cast<std::uint32_t>(random.bits());
    tips.insert(random.below(static_cast<std::uint32_t>(tips.size() + 1)),
                {op, word, round % 2 == 0 ? Any{Vec2{}} : Any{}});
  }
  world.edit<Brain>(guard).enabled = false;
  run(1);
  EXPECT_THAT(world.get<Brain>(guard).progress.tips, IsEmpty());
}

TEST_F(Trees, AnyDepth) {
  agent(repeated("<Sequence><Inverter>", 10'000) + "<work job='deep' ticks='1'/>" +
        repeated("</Inverter></Sequence>", 10'000));
  EXPECT_THAT(run(3), ElementsAre("deep", "deep"));
}

TEST_F(Trees, IncludesGoByPathAndComeOnce) {
  write("lib/a.xml",
        "<root BTCPP_format='4'><include path='b.xml'/><BehaviorTree ID='A'><SubTree ID='B'/></BehaviorTree></root>");
  write("lib/b.xml",
        "\xEF\xBB\xBF<root>\r\n<include path='..\\lib\\a.xml'/><BehaviorTree ID='B'><Action ID='work' "
        "job='b'/></BehaviorTree></root>");
  EXPECT_EQ(story("<SubTree ID='A'/>", "<include path='lib/a.xml'/><include path='lib/b.xml'/>"), "b SUCCESS");
  world.spawn(Brain{"lib/a.xml#B"});
  EXPECT_THAT(run(1), ElementsAre("b"));
  EXPECT_THAT(refusal("<AlwaysSuccess/>", "<include path='lib/c.xml'/>"), HasSubstr("include \"lib/c.xml\""));
}

TEST_F(Trees, SlipsAreReportedAllAtOnceWithTheirLines) {
  EXPECT_THAT(
      refusal("<Sequense>\n<go_to too='x'/>\n<Sleep msec='soon'/>\n<Inverter/>\n<wait _skipif='1'/>\n"
              "<Script code='a := (1'/>\n<Repeat num_cycle='1'><wait/></Repeat><SubTree ID='Mian'/></Sequense>"),
      AllOf(HasSubstr(":2: there is no node \"Sequense\"; did you mean Sequence?"),
            HasSubstr(":3: go_to has no argument too; did you mean to?"),
            HasSubstr(":4: Sleep: expected a number but found \"soon\""),
            HasSubstr(":5: Inverter takes one child, not 0"),
            HasSubstr(":6: there is no _skipif; did you mean _skipIf?"),
            HasSubstr(":7: code: expected ) but found the end"),
            HasSubstr(":8: Repeat has no port num_cycle; did you mean num_cycles?"),
            HasSubstr("no tree \"Mian\"; did you mean Main?")));
  EXPECT_THAT(refusal("<Sequence><see found='{enemy}'/>\n<follow target='{enemey}'/></Sequence>"),
              HasSubstr(":3: nothing sets the variable enemey; did you mean enemy?"));
  EXPECT_THAT(refusal("<Sequence><see found='{foe}'/><SubTree ID='B'/></Sequence>",
                      "<BehaviorTree ID='B'><follow target='{foe}'/></BehaviorTree>"),
              HasSubstr("write foe=\"{foe}\" there"));
  EXPECT_THAT(refusal("<ScriptCondition code='$alram'/>"), HasSubstr("did you mean $alarm?"));
  EXPECT_THAT(refusal("<SubTree ID='B'/>", "<BehaviorTree ID='B'><SubTree ID='Main'/></BehaviorTree>"),
              HasSubstr("needs itself: Main -> B -> Main"));
  EXPECT_THAT(refusal("<Sequence>"), HasSubstr(":2: this is not valid XML"));

  std::string doubling;
  for (int i = 0; i < 40; ++i)
    doubling += concat("<BehaviorTree ID='T", i, "'><Sequence>", repeated(concat("<SubTree ID='T", i + 1, "'/>"), 2),
                       "</Sequence></BehaviorTree>");
  EXPECT_THAT(refusal("<SubTree ID='T0'/>", doubling + "<BehaviorTree ID='T40'><wait/></BehaviorTree>"),
              HasSubstr("over 65535 nodes"));
}

TEST_F(Trees, CheckTakesNodesFromAModelButAGameCannotRunThem) {
  const std::string model = "<TreeNodesModel><Decorator ID='Rate'><input_port name='hz'/></Decorator></TreeNodesModel>";
  const Name file = write_tree("<Rate hz='{any}'><wait/></Rate>", model);
  EXPECT_EQ(errors_in(file), "");
  EXPECT_THAT(refusal("<Rate hzz='1'/>", model), AllOf(HasSubstr("did you mean hz?"), HasSubstr("takes one child")));
  EXPECT_THAT(errors_in("prefabs/a.toml", concat("Brain = '", file, "'")), HasSubstr("the game has no such action"));
  EXPECT_THAT(errors_in("prefabs/b.toml", concat("Brain = { tree = '", write_tree("<Script code='speed := 1'/>"),
                                                 "', values = 'sped := 2' }")),
              HasSubstr("has no variable sped; did you mean speed?"));

  EXPECT_EQ(errors_in("nodes.xml", node_model_of(game)), "");
  EXPECT_THAT(read("nodes.xml"), HasSubstr("<output_port name=\"found\"/>"));
}

}  // namespace
}  // namespace orrery::test
