#include "orrery/logic/detail/trees/insight.hpp"

#include "orrery/logic/detail/yarn/insight.hpp"
#include "talking.hpp"
#include "thinking.hpp"

namespace orrery::test {
namespace {

class TreeInsight : public Thinking {
 public:
  /// After one tick: a letter for each node, with | between the uses of trees.
  std::string standings(std::string_view nodes, std::string_view more = {}) {
    latest = agent(nodes, more);
    run(1);
    std::string letters;
    for (const trees::TreeUse& use : trees::look_into(world, latest)) {
      if (!letters.empty()) letters += '|';
      for (const trees::Standing standing : use.nodes) letters += ".RSF"[static_cast<int>(standing)];
    }
    return letters;
  }

  Entity latest;
  const std::string yes = "<AlwaysSuccess/>", no = "<AlwaysFailure/>", busy = R"(<work job="a" ticks="9"/>)";
};

TEST_F(TreeInsight, ShowsWhatRunsAndWhatMustHaveEndedOnTheWay) {
  EXPECT_EQ(standings("<Sequence>" + yes + busy + yes + "</Sequence>"), "RSR.");
  EXPECT_EQ(standings("<ReactiveFallback><Inverter>" + yes + "</Inverter>" + busy + "</ReactiveFallback>"), "RFSR");
  EXPECT_EQ(standings("<IfThenElse>" + no + busy + busy + "</IfThenElse>"), "RF.R");
  EXPECT_EQ(standings("<Parallel>" + busy + yes + busy + "</Parallel>"), "RR.R");
  EXPECT_EQ(standings("<Delay delay_msec=\"500\">" + busy + "</Delay>"), "R.");
}

TEST_F(TreeInsight, ClaimsNothingThatItCannotKnow) {
  EXPECT_EQ(standings("<Fallback><Sequence>" + yes + no + "</Sequence>" + busy + "</Fallback>"), "RF..R");
  EXPECT_EQ(standings("<Sequence><AlwaysFailure _skipIf=\"true\"/>" + busy + "</Sequence>"), "R.R");
  EXPECT_EQ(standings("<Sequence><Sequence _successIf=\"true\">" + no + "</Sequence>" + busy + "</Sequence>"), "RS.R");
  EXPECT_EQ(standings(yes), ".");
}

TEST_F(TreeInsight, TellsEachUseOfASubtreeApart) {
  const std::string inner = R"(<BehaviorTree ID="B"><Sequence><Script code="b := n"/>
                               <work job="a" ticks="{n}"/></Sequence></BehaviorTree>)";
  EXPECT_EQ(standings(R"(<Sequence><SubTree ID="B" n="0"/><SubTree ID="B" n="9"/></Sequence>)", inner), "RSR|SSS|RSR");
  const std::uint64_t before = world.checksum();
  const trees::TreeUse use = trees::look_into(world, latest).at(2);
  EXPECT_EQ(use.id, "B");
  EXPECT_EQ(use.blackboard.at(0), (std::pair{std::string{"b"}, Datum::of(9)}));
  EXPECT_EQ(world.checksum(), before);
}

TEST(DialogueInsight, GivesTheLineOfEachDetourAndOfTheStep) {
  Talk talk{start_node("<<detour Aside>>") + "title: Aside\n---\n\nHello\n===\n"};
  talk.begin();
  talk.step();
  const std::vector<yarn::PlaceReached> places = yarn::places_reached(*talk.world);
  ASSERT_EQ(places.size(), 2U);
  EXPECT_EQ(places[0].line, 3);
  EXPECT_EQ(places[1].line, 8);
  EXPECT_EQ(places[1].file, Name{"test.yarn"});
}

}  // namespace
}  // namespace orrery::test
