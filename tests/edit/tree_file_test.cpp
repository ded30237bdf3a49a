#include "orrery/edit/tree_file.hpp"

#include <rapidcheck.h>

#include "content/fixture.hpp"
#include "orrery/core/random.hpp"
#include "orrery/logic/trees.hpp"
#include "support/worlds.hpp"

namespace orrery::edit {
namespace {

using test::replaced;
using testing::HasSubstr;
using Slot = TreeFile::Slot;
constexpr std::size_t none = TreeFile::none;

TreeFile outline(const std::string& text) { return *TreeFile::parse(text, "test.xml"); }

const std::string guard = R"(<?xml version="1.0"?>
<root BTCPP_format="4">
    <BehaviorTree ID="Guard">
        <Fallback   _uid='7'>
            <!-- First, look. -->
            <Condition ID="see" range='90'/> <!-- Far. -->
            <Sequence>
                <SubTree ID="Rest"/>
            </Sequence>
        </Fallback>
    </BehaviorTree>
    <BehaviorTree ID="Rest"><wait/></BehaviorTree>
    <TreeNodesModel>
        <SubTree ID="Rest"><input_port name="time" default="2">How long</input_port></SubTree>
    </TreeNodesModel>
</root>
)";

TEST(TreeFile, ReadsTreesWithTheirNodesAndPorts) {
  const TreeFile file = outline(guard);
  ASSERT_EQ(file.trees().size(), 2U);
  const std::vector<TreeFile::Node>& nodes = file.trees()[0].nodes;
  ASSERT_EQ(nodes.size(), 4U);
  EXPECT_EQ(nodes[1].step, (TreeStep{"see", {{"range", "90"}}}));
  EXPECT_EQ(nodes[1].comment, "First, look. Far.");
  EXPECT_EQ(nodes[3].step, (TreeStep{"Rest", {}, true}));
  EXPECT_EQ(nodes[3].slot, (Slot{2, 0}));
  EXPECT_EQ(file.trees()[0].node_on_line(7), 2U);
  EXPECT_EQ(file.trees()[1].ports, (std::vector<TreeStep::Attribute>{{"time", "2"}}));
  EXPECT_EQ(file.main_tree(), 0U);
  EXPECT_THAT(to_string(TreeFile::parse("<map/>", "a.xml").errors()), HasSubstr("starts with <root"));
}

TEST(TreeFile, AChangeTouchesOnlyWhatDiffers) {
  const TreeFile file = outline(guard);
  EXPECT_TRUE(file.change(0, 1, file.trees()[0].nodes[1].step)->empty());
  EXPECT_EQ(spliced(guard, *file.change(0, 1, {"see", {{"range", "{a < 'b'}"}}})),
            replaced(guard, "'90'", "'{a &lt; &apos;b&apos;}'"));
  EXPECT_EQ(spliced(guard, *file.change(0, 0, {"Sequence", {{"_uid", "7"}}})),
            replaced(replaced(guard, "<Fallback", "<Sequence"), "/Fallback", "/Sequence"));
  EXPECT_THAT(to_string(file.change(0, 1, {"see", {{"a b", "1"}}}).errors()), HasSubstr("one word"));
  EXPECT_THAT(to_string(file.add(0, {0}, {"see", {{"a", "1"}, {"a", "2"}}}).errors()), HasSubstr("twice"));
}

TEST(TreeFile, CommentsGoWithTheirNodeAndOutliveIt) {
  const TreeFile file = outline(guard);
  EXPECT_THAT(spliced(guard, file.move(0, 1, {2, none})->splices), HasSubstr(R"(_uid='7'>
            <Sequence>
                <SubTree ID="Rest"/>
                <!-- First, look. -->
                <Condition ID="see" range='90'/> <!-- Far. -->
            </Sequence>)"));
  EXPECT_THAT(spliced(guard, file.remove(0, 1)), testing::AllOf(HasSubstr("First, look."), HasSubstr("Far.")));
  const std::string wrapped = spliced(guard, file.wrap(0, 1, {"Inverter"})->splices);
  EXPECT_THAT(wrapped, HasSubstr("<Inverter>\n                <!-- First"));
  EXPECT_EQ(spliced(wrapped, outline(wrapped).unwrap(0, 1)), guard);
  EXPECT_THAT(to_string(file.move(0, 0, {2, 0}).errors()), HasSubstr("under itself"));
}

TEST(TreeFile, AddsAndRenamesTreesAndDeclaresTheirPorts) {
  EXPECT_EQ(spliced(guard, *outline(guard).rename_tree(1, "Nap")),
            replaced(replaced(replaced(guard, "Rest", "Nap"), "Rest", "Nap"), "Rest", "Nap"));
  EXPECT_THAT(to_string(outline(guard).add_tree("Rest").errors()), HasSubstr("already"));
  std::string text = *TreeFile::blank("One");
  text = spliced(text, *outline(text).add_tree("Two"));
  text = spliced(text, *outline(text).set_port(1, "speed", "30"));
  text = spliced(text, *outline(text).set_port(1, "post", ""));
  text = spliced(text, *outline(text).set_port(1, "speed", "40"));
  EXPECT_EQ(outline(text).main_tree(), 0U);
  EXPECT_EQ(outline(text).trees()[1].ports, (std::vector<TreeStep::Attribute>{{"speed", "40"}, {"post", ""}}));
  text = spliced(text, *outline(text).set_port(1, "speed", std::nullopt));
  EXPECT_EQ(outline(text).trees()[1].ports.size(), 1U);
}

struct Mark {
  Text text;
};
ORRERY_DESCRIBE(Mark, text);

/// What a tree of Sequences and marks should be.
struct Model {
  TreeStep step;
  std::vector<Model> children{};
  bool is_leaving = false;

  void list(std::vector<Model*>& nodes) {
    for (Model& child : children) nodes.push_back(&child), child.list(nodes);
  }
  /// One that leaves gives its place to its children.
  void tidy() {
    std::vector<Model> kept;
    for (Model& child : children) {
      child.tidy();
      child.is_leaving ? void(kept.insert(kept.end(), child.children.begin(), child.children.end()))
                       : kept.push_back(child);
    }
    children = std::move(kept);
  }
};

/// Makes one edit to the model, and gives the same for the file. The top node stays.
Splices any_edit(Random& random, const TreeFile& file, Model& model, int number) {
  std::vector<Model*> nodes;
  model.list(nodes);
  const std::size_t node = random.below(static_cast<std::uint32_t>(nodes.size()));
  std::size_t holder = random.below(static_cast<std::uint32_t>(nodes.size()));
  if (nodes[holder]->step.type != "Sequence") holder = 0;
  std::vector<Model>& children = nodes[holder]->children;
  const Slot slot{holder, random.below(static_cast<std::uint32_t>(children.size()) + 1)};
  const auto put = [&](Model made) {
    children.insert(children.begin() + static_cast<int>(slot.index), std::move(made));
  };
  const TreeStep mark{"mark", {{"text", concat("<\"&'> ", number)}}};
  Model& own = *nodes[node];

  switch (node == 0 ? 0 : random.below(8)) {
    case 0:
    case 1: put({mark}); return file.add(0, slot, mark)->splices;
    case 2: own = Model{{"Sequence"}, {own}}; return file.wrap(0, node, {"Sequence"})->splices;
    case 3: own.is_leaving = true; return file.unwrap(0, node);
    case 4: own = {.is_leaving = true}; return file.remove(0, node);
    case 5:
      own.step = own.children.empty() ? mark : TreeStep{"Sequence", {{"name", "a & b"}}};
      return *file.change(0, node, own.step);
    default:
      if (holder >= node && holder < file.trees()[0].nodes[node].end) return {};
      put(std::exchange(own, {.is_leaving = true}));
      return file.move(0, node, slot)->splices;
  }
}

using TreeFileInPlay = test::InFolder;

TEST_F(TreeFileInPlay, AnyEditsRunAsTheirOutlineSaysAndUndoToTheSameBytes) {
  std::vector<std::string> marks;
  game.add(behaviour_trees);
  game.actions.add("mark", [&marks](const ActionCall&, const Mark& mark) { marks.emplace_back(mark.text.view()); });
  int files = 0;
  EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const std::array<std::string, 3> starts{
        *TreeFile::blank("A"), "<root><BehaviorTree ID='A'><Sequence><!-- a --></Sequence></BehaviorTree></root>",
        "\xEF\xBB\xBF<root>\r\n\t<BehaviorTree ID='A'>\r\n\t\t<Sequence> <!-- a -->\r\n\r\n\t\t\t<!-- b "
        "-->\r\n\t\t</Sequence>"
        "\r\n\t</BehaviorTree>\r\n</root>"};
    std::string text = starts[random.below(3)];
    Model model{{}, {{{"Sequence"}}}};
    std::vector<Model*> nodes;
    for (int number = 0; number < 30; ++number) {
      Splices undo;
      const std::string after = spliced(text, any_edit(random, outline(text), model, number), &undo);
      RC_LOG() << after << '\n';
      RC_ASSERT(spliced(after, undo) == text);
      text = after;
      model.tidy();
      nodes.clear();
      model.list(nodes);
      const auto is_alike = [](const TreeFile::Node& node, const Model* meant) {
        return node.step == meant->step && node.child_count == meant->children.size();
      };
      RC_ASSERT(std::ranges::equal(outline(text).trees()[0].nodes, nodes, is_alike));
    }

    std::vector<std::string> expected;
    for (std::size_t node = nodes.size(); node-- > 0;) {
      if (nodes[node]->step.type == "mark") expected.insert(expected.begin(), *nodes[node]->step.find("text"));
      if (nodes[node]->step.type == "Sequence")
        text = spliced(text, outline(text).add(0, {node}, {"AlwaysSuccess"})->splices);
    }
    const std::string name = concat("tree", ++files, ".xml");
    write(name, text);
    World world = game.start();
    world.spawn(parts::Brain{name});
    marks.clear();
    test::run_ticks(game, world, 1);
    RC_ASSERT(to_string(game.content.take_reports()) == "");
    RC_ASSERT(marks == expected);
  }));
}

}  // namespace
}  // namespace orrery::edit
