#include "orrery/logic/trees.hpp"

#include <algorithm>

#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/detail/trees/insight.hpp"
#include "orrery/logic/detail/trees/pass.hpp"
#include "orrery/logic/detail/trees/runner.hpp"
#include "orrery/physics/detail/space.hpp"

namespace orrery {
namespace trees {
namespace {

using parts::Brain;

struct TreeFile {
  Name tree;
};
ORRERY_DESCRIBE(TreeFile, tree);

/// A Brain's `values`. A name that it sets is the blackboard's, and any other is an entity's.
struct FirstValues {
  static Result<FirstValues> compile(std::string_view source, script::Compiling compiling) {
    FirstValues values;
    compiling.local = [&values](std::string_view name, bool is_written) {
      if (is_written) values.names.emplace_back(name);
      return std::ranges::count(values.names, name) > 0 ? std::optional{key_of(name)} : std::nullopt;
    };
    const Result<script::Expression> script = script::Expression::compile(source, compiling);
    if (!script) return script.errors();
    values.script = *script;
    return values;
  }

  script::Expression script;
  std::vector<std::string> names;
};

/// Null if it has none, or that does not load, which is reported.
const Tree* tree_called(World& world, Name name) {
  if (name.empty()) return nullptr;
  const Result<const Tree*> tree = world.content().load<Tree>(name);
  for (const Error& error : tree.errors()) report(world, error);
  return tree ? *tree : nullptr;
}

/// For a brain that is new or disabled, or whose tree has changed. Returns whether it is to be ticked.
[[gnu::noinline]] bool settle(World& world, Runner& runner, Entity entity, const Brain& brain, const Tree* tree) {
  const std::uint32_t shape = brain.progress.shape;
  const bool is_restart = shape != 0 && shape % 2 == 0;
  if (!brain.progress.tips.empty()) runner.halt(entity, brain, tree && (shape | 1) == tree->shape ? tree : nullptr);
  if (!tree || !brain.enabled || !world.has<Brain>(entity)) return false;

  TreeCursor& cursor = world.edit<Brain>(entity).progress;
  cursor.shape = tree->shape;
  if (is_restart) cursor.memories.clear();
  if (brain.values.empty() || (shape != 0 && !is_restart)) return true;
  const auto* values = script::compiled<FirstValues>(world, brain.values);
  // What it has been told before its first tick stands.
  const List<TreeMemory> told = cursor.memories;
  if (values) runner.run_script(entity, brain, *tree, values->script);
  for (const TreeMemory& memory : told) *std::ranges::find(cursor.memories, memory.key, &TreeMemory::key) = memory;
  return true;
}

class Passing {
 public:
  explicit Passing(BrainPass& pass) : pass_(pass) { pass_ = {pass_.number + 1, true}; }
  Passing(const Passing&) = delete;
  ~Passing() { pass_.is_running = false; }

 private:
  BrainPass& pass_;
};

void tick_brains(World& world, Query<Entity, const Brain> brains) {
  if (brains.empty()) return;
  detail::Space::prepare_for_queries(world);
  const Passing passing{world.cache<BrainPass>()};
  Runner runner{world};
  Name name;
  const Tree* tree = nullptr;
  brains.each([&](Entity entity, const Brain& brain) {
    if (brain.tree != name) tree = tree_called(world, name = brain.tree);
    const bool is_ready = tree && brain.enabled && brain.progress.shape == tree->shape;
    if ((!is_ready && !settle(world, runner, entity, brain, tree)) || world.time_scale(entity) == 0) return;
    const Outcome outcome = runner.tick(entity, brain, *tree);
    if (brain.repeats || outcome == running || !world.has<Brain>(entity)) return;
    world.edit<Brain>(entity).enabled = false;
    fire_output(world, entity, outcome == failure ? "on_failure" : "on_success");
  });
}

Errors check_brain(const Brain& brain, const script::Compiling& compiling) {
  if (brain.tree.empty()) return {};
  if (Errors missing =
          compiling.content.find<Tree>(brain.tree) ? Errors{} : script::check_file_exists(compiling, brain.tree);
      !missing.empty()) {
    return missing;
  }
  const Result<const Tree*> tree = compiling.content.load<Tree>(brain.tree);
  if (!tree) return tree.errors();
  Errors errors;
  for (const auto& [kind, name, where] : (*tree)->mentions) {
    const bool is_entity = kind == script::Mention::Kind::value || kind == script::Mention::Kind::target;
    const std::string why = is_entity && compiling.check_name ? compiling.check_name(name) : "";
    if (!why.empty()) errors.push_back(compiling.error(concat(where.file, ':', where.line, ": ", why)));
  }
  if (brain.values.empty()) return errors;
  const Result<FirstValues> values = FirstValues::compile(brain.values.view(), compiling);
  if (!values) return values.errors();
  for (const std::string& name : values->names) {
    if (std::string why = why_no_variable(**tree, brain, name); !why.empty())
      errors.push_back(compiling.error(std::move(why)));
  }
  return errors;
}

const Tree* loaded_tree(const World& world, const Brain& brain) {
  const Result<const Tree*> tree = brain.tree.empty() ? Errors{} : world.content().load<Tree>(brain.tree);
  return tree ? *tree : nullptr;
}

}  // namespace

}  // namespace trees

Datum recall(const World& world, Entity entity, Name key) {
  const auto* brain = world.find<parts::Brain>(entity);
  return brain ? read_memory(brain->progress, trees::loaded_tree(world, *brain), trees::key_of(key.view())) : Datum{};
}

void remember(World& world, Entity entity, Name key, const Datum& value) {
  const auto& brain = world.get<parts::Brain>(entity);
  trees::Blackboard blackboard;
  blackboard.open(world, entity, brain, trees::loaded_tree(world, brain));
  blackboard.set(trees::key_of(key.view()), value);
}

void behaviour_trees(Game& game) {
  using namespace trees;
  game.add(wiring);
  game.content.add({}, script::Compiled<FirstValues>{});
  game.content.add({}, Insight{&type_of<Brain>(), look_into});
  game.content.set_fingerprint<Tree>("behaviour tree", [](const Tree& tree) { return tree.hash; });

  auto brain = part<Brain>(game, "Runs a [behaviour tree](trees.md). Disabling it halts what is running.");
  parts::add_enabling(brain)
      .input("restart", "Halts the tree and empties its blackboard, to start afresh.",
             [](const ActionCall& call) { call.world.edit<Brain>(call.self).progress.shape &= ~1U; })
      .input("use_tree", "Halts the tree, and starts another with the same blackboard.",
             [](const ActionCall& call, const TreeFile& given) { call.world.edit<Brain>(call.self).tree = given.tree; })
      .input("remember", "Sets an entry of the blackboard.",
             [](const ActionCall& call, const Remembering& given) {
               remember(call.world, call.self, given.key, given.value);
             })
      .output("on_success", "The tree has succeeded, and does not repeat.")
      .output("on_failure", "The tree has failed, and does not repeat.");
  add_function(game, "recall", "An entry of an entity's blackboard.", recall);
  require_argument(game, "Brain.use_tree", "tree");
  require_argument(game, "Brain.remember", "key");
  add_check<Brain>(game, check_brain);
  add_check<TreeFile>(game, [](const TreeFile& given, const script::Compiling& compiling) {
    return compiling.content.find<Tree>(given.tree) ? Errors{} : script::check_file_exists(compiling, given.tree);
  });
  game.system(Phase::control, tick_brains).named("trees.tick");
}

}  // namespace orrery
