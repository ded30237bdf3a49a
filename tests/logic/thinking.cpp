#include "thinking.hpp"

namespace orrery::test {
namespace {

struct Work {
  Text job;
  int ticks = 0;
  bool fails = false;
};
ORRERY_DESCRIBE(Work, job, ticks, fails);

}  // namespace

Thinking::Thinking() {
  game.add(with_notes);
  game.add(stock_leaves);
  declare_variable(game, "alarm", Datum::of(false));
  game.actions.add(
      "work",
      [](const ActionCall& call, Work& work) {
        if (call.first) call.world.edit<Notes>().lines.push_back(work.job);
        return work.ticks-- > 0 ? Status::running : work.fails ? Status::failure : Status::success;
      },
      [](const ActionCall& call, Work& work) {
        call.world.edit<Notes>().lines.push_back(concat(work.job, " halted"));
      });
}

Name Thinking::write_tree(std::string_view nodes, std::string_view more) {
  const std::string name = concat("tree", trees_written_++, ".xml");
  write(name, concat("<root BTCPP_format='4' main_tree_to_execute='Main'><BehaviorTree ID='Main'>\n", nodes,
                     "</BehaviorTree>", more, "</root>"));
  return name;
}

Entity Thinking::agent(std::string_view nodes, std::string_view more) {
  return world.spawn(parts::Brain{write_tree(nodes, more)}, Transform{});
}

std::vector<std::string> Thinking::run(int ticks) {
  run_ticks(game, world, ticks);
  return take_notes(world);
}

std::string Thinking::story(std::string_view nodes, std::string_view more) {
  const Entity entity = agent(nodes, more);
  world.edit<parts::Brain>(entity).repeats = false;
  connect(world, entity, "on_success", "note('SUCCESS')");
  connect(world, entity, "on_failure", "note('FAILURE')");
  std::string text;
  for (int tick = 0; tick < 12 && world.get<parts::Brain>(entity).enabled; ++tick) {
    EXPECT_TRUE(resumes_exactly(game, world, 1));
    if (tick > 0) text += " |";
    for (const std::string& note : take_notes(world)) text += concat(text.empty() ? "" : " ", note);
  }
  world.destroy(entity);
  return text;
}

}  // namespace orrery::test
