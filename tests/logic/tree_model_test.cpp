// Random trees beside a plain interpreter, in which each node is an object that ticks and halts its children.

#include <rapidcheck.h>

#include "thinking.hpp"

namespace orrery::test {
namespace {

enum class Result4 : std::uint8_t { running, success, failure, skipped };

/// What a leaf does, or whether a condition holds, depends on these alone.
std::uint64_t dice_of(std::uint64_t id, std::uint64_t tick) { return mix(id + 1, tick) % 3; }

struct Log {
  std::uint64_t tick = 0;
  std::vector<std::string> lines;
};

struct PlainNode {
  using enum Result4;

  std::string tag;
  std::uint64_t id = 0;
  int count = 0;
  std::string_view condition;
  std::vector<PlainNode> children;

  bool is_running = false;
  std::size_t current = 0;
  int turns = 0;
  std::vector<Result4> results;

  std::string xml() const {
    const bool is_time = tag == "Timeout" || tag == "Delay";
    const std::map<std::string, const char*> ports{{"Timeout", "msec"},
                                                   {"Delay", "delay_msec"},
                                                   {"Repeat", "num_cycles"},
                                                   {"Parallel", "success_count"},
                                                   {"RetryUntilSuccessful", "num_attempts"}};
    std::string text = concat('<', tag, tag == "leaf" ? concat(" id='", id, "'") : "");
    if (ports.contains(tag)) text += concat(' ', ports.at(tag), "='", is_time ? count * 17 : count, "'");
    if (!condition.empty()) text += concat(' ', condition, "='holds(", id, ")'");
    text += '>';
    for (const PlainNode& child : children) text += child.xml();
    return concat(text, "</", tag, '>');
  }

  void halt(Log& log) {
    if (is_running && tag == "leaf") log.lines.push_back(concat("halt ", id));
    for (PlainNode& child : children) child.halt(log);
    is_running = false;
    turns = 0;
    if (tag != "SequenceWithMemory") current = 0;
    if (tag != "RunOnce") results.clear();
  }

  Result4 tick(Log& log) {
    const bool holds = dice_of(id + 1000, log.tick) == 0;
    const Result4 result = condition == "_while" && !holds                     ? skipped
                           : condition == "_skipIf" && holds && !is_running    ? skipped
                           : condition == "_failureIf" && holds && !is_running ? failure
                                                                               : own_tick(log);
    if (result == running) {
      is_running = true;
    } else {
      halt(log);
    }
    return result;
  }

  Result4 own_tick(Log& log) {
    if (tag == "leaf") {
      log.lines.push_back(concat(std::exchange(is_running, false) ? "again " : "start ", id));
      return static_cast<Result4>(dice_of(id, log.tick));
    }
    if (tag.find("Sequence") != tag.npos || tag.find("Fallback") != tag.npos) return series(log);
    if (tag.starts_with("Parallel")) return parallel(log);
    if (tag == "IfThenElse") {
      if (current == 0) {
        const Result4 answer = children[0].tick(log);
        if (answer == running || answer == skipped) return answer;
        current = answer == success ? 1 : 2;
      }
      return current < children.size() ? children[current].tick(log) : failure;
    }
    if (tag == "Repeat" || tag == "RetryUntilSuccessful") {
      const Result4 goes_on = tag == "Repeat" ? success : failure;
      for (; turns < count; ++turns) {
        if (const Result4 result = children[0].tick(log); result != goes_on) return result;
      }
      return goes_on;
    }
    if (tag == "Timeout" && turns++ == count) return failure;
    if (tag == "Delay" && turns++ < count) return running;
    if (tag == "RunOnce" && !results.empty()) return skipped;

    const Result4 result = children[0].tick(log);
    if (result == running || result == skipped) return result;
    if (tag == "RunOnce") results = {result};
    if (tag == "Inverter") return result == success ? failure : success;
    if (tag == "KeepRunningUntilFailure" && result == success) return running;
    return tag == "ForceSuccess" ? success : result;
  }

  Result4 series(Log& log) {
    const Result4 goes_on = tag.find("Sequence") != tag.npos ? success : failure;
    if (tag.starts_with("Reactive")) current = 0;
    bool has_run = is_running;
    for (; current < children.size(); ++current) {
      const Result4 result = children[current].tick(log);
      has_run = has_run || result != skipped;
      if (result == goes_on || result == skipped) continue;
      for (PlainNode& other : children) {
        if (&other != &children[current]) other.halt(log);
      }
      return result;
    }
    current = 0;
    return has_run ? goes_on : skipped;
  }

  Result4 parallel(Log& log) {
    const auto all = static_cast<int>(children.size()), needed = count < 0 ? all : count;
    results.resize(children.size(), running);
    int skips = 0;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const Result4 result = results[i] == running ? children[i].tick(log) : running;
      if (result == running) continue;
      result == skipped ? void(++skips) : void(results[i] = result);
      const auto successes = std::ranges::count(results, success), failures = std::ranges::count(results, failure);
      if (tag == "Parallel" && successes + (count < 0 ? skips : 0) >= needed) return success;
      if (tag == "Parallel" && failures > 0) return failure;
      if (skips == all) return skipped;
      if (tag == "ParallelAll" && successes + failures + skips == all) return failures > 0 ? failure : success;
    }
    return running;
  }
};

PlainNode random_node(Random& random, int depth, std::uint64_t& ids) {
  constexpr std::array controls{"Sequence",           "Fallback", "ReactiveSequence", "ReactiveFallback",
                                "SequenceWithMemory", "Parallel", "ParallelAll",      "IfThenElse"};
  constexpr std::array decorators{
      "Inverter", "ForceSuccess", "Repeat", "RetryUntilSuccessful", "KeepRunningUntilFailure",
      "Timeout",  "Delay",        "RunOnce"};
  constexpr std::array conditions{"_skipIf", "_while", "_failureIf"};
  PlainNode node{"leaf", ids++, random.between(1, 2)};
  if (random.chance(0.15F)) node.condition = random.pick(conditions);
  if (depth == 0 || random.chance(0.2F)) return node;
  const bool is_control = random.chance(0.65F);
  node.tag = is_control ? random.pick(controls) : random.pick(decorators);
  if (node.tag == "Parallel" && random.chance(0.5F)) node.count = -1;
  for (int left = is_control ? random.between(2, 3) : 1; left > 0; --left)
    node.children.push_back(random_node(random, depth - 1, ids));
  return node;
}

struct LeafId {
  std::uint32_t id = 0;
};
ORRERY_DESCRIBE(LeafId, id);

/// Halts may come in another order among themselves.
std::vector<std::string> with_halts_sorted(std::vector<std::string> lines) {
  const auto is_halt = [](const std::string& line) { return line.starts_with("halt"); };
  for (auto first = lines.begin(); (first = std::find_if(first, lines.end(), is_halt)) != lines.end();) {
    const auto end = std::find_if_not(first, lines.end(), is_halt);
    std::sort(std::exchange(first, end), end);
  }
  return lines;
}

using TreeModel = Thinking;

TEST_F(TreeModel, RandomTreesDoWhatAPlainInterpreterDoes) {
  add_function(game, "holds", "",
               [](const World& own, std::uint64_t id) { return dice_of(id + 1000, own.tick()) == 0; });
  game.actions.add(
      "leaf",
      [](const ActionCall& call, const LeafId& leaf) {
        call.world.edit<Notes>().lines.push_back(concat(call.first ? "start " : "again ", leaf.id));
        return static_cast<Status>(dice_of(leaf.id, call.world.tick()));
      },
      [](const ActionCall& call, const LeafId& leaf) {
        call.world.edit<Notes>().lines.push_back(concat("halt ", leaf.id));
      });

  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    for (std::uint64_t round = 0; round < 4; ++round) {
      Random random = Random::seeded(seed + round);
      std::uint64_t ids = 0;
      PlainNode plain = random_node(random, 4, ids);
      const Entity entity = agent(plain.xml());
      for (int tick = 0; tick < 30; ++tick) {
        Log log{world.tick()};
        plain.tick(log);
        const std::vector<std::string> ours = with_halts_sorted(run(1));
        if (ours == with_halts_sorted(log.lines)) continue;
        world.destroy(entity);
        RC_LOG() << plain.xml() << " at tick " << tick;
        RC_ASSERT(ours == with_halts_sorted(log.lines));
      }
      world.destroy(entity);
    }
  }));
}

}  // namespace
}  // namespace orrery::test
