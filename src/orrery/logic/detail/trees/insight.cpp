#include "orrery/logic/detail/trees/insight.hpp"

#include <algorithm>

#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/trees/blackboard.hpp"

namespace orrery::trees {
namespace {

using Rule = NodeTrace::Rule;

Standing opposite_of(Standing ended) { return ended == Standing::failed ? Standing::succeeded : Standing::failed; }

/// What a node's standing says of its children's. Those that are running are known already.
void deduce(const std::vector<NodeTrace>& nodes, std::uint32_t parent, std::vector<Standing>& standings) {
  const NodeTrace& node = nodes[parent];
  const Standing own = standings[parent];
  const bool is_running = own == Standing::running;
  if (own == Standing::unknown || (!is_running && node.can_end_unrun) || node.rule == Rule::none) return;
  std::vector<std::uint32_t> children;
  for (std::uint32_t child = parent + 1; child < node.end; child = nodes[child].end) children.push_back(child);
  const auto busy =
      std::ranges::find(children, Standing::running, [&](std::uint32_t child) { return standings[child]; });
  const auto conclude = [&](std::uint32_t child, Standing ended) {
    if (!nodes[child].can_skip) standings[child] = ended;
  };

  const Standing goes_on = node.rule == Rule::all_fail ? Standing::failed : Standing::succeeded;
  if (node.rule == Rule::same || node.rule == Rule::opposite) {
    if (!is_running) standings[children[0]] = node.rule == Rule::same ? own : opposite_of(own);
  } else if (node.rule == Rule::first_chooses) {
    if (busy != children.end() && busy != children.begin())
      standings[children[0]] = busy == children.begin() + 1 ? Standing::succeeded : Standing::failed;
  } else if (own == goes_on || busy != children.end()) {
    std::for_each(children.begin(), busy, [&](std::uint32_t child) { conclude(child, goes_on); });
  } else if (!is_running && children.size() == 1) {
    conclude(children[0], own);
  }
}

std::vector<Standing> standings_of(const Tree& tree, const TreeCursor& cursor) {
  std::vector<Standing> standings(tree.nodes.size());
  if ((cursor.shape | 1) != tree.shape) return standings;
  for (std::size_t i = 0; i < standings.size(); ++i) {
    const TreeTip* tip = std::ranges::lower_bound(cursor.tips, tree.nodes[i].first_op, {}, &TreeTip::op);
    if (tip != cursor.tips.end() && tip->op < tree.nodes[i].end_op) standings[i] = Standing::running;
  }
  for (std::uint32_t i = 0; i < standings.size(); ++i) deduce(tree.nodes, i, standings);
  return standings;
}

}  // namespace

std::vector<TreeUse> look_into(const World& world, Entity agent) {
  const auto* brain = world.find<parts::Brain>(agent);
  const Result<const Tree*> loaded = brain && !brain->tree.empty() ? world.content().load<Tree>(brain->tree) : Errors{};
  if (!loaded) return {};
  const Tree& tree = **loaded;
  std::vector<TreeUse> uses;
  for (const ScopeTrace& scope : tree.scopes) {
    TreeUse& use = uses.emplace_back(TreeUse{scope.file, scope.id});
    for (const auto& [name, key] : scope.keys)
      use.blackboard.emplace_back(name, read_memory(brain->progress, &tree, key));
    sort_by(use.blackboard, [](const auto& entry) { return std::string_view{entry.first}; });
  }
  const std::vector<Standing> standings = standings_of(tree, brain->progress);
  for (std::size_t i = 0; i < standings.size(); ++i) uses[tree.nodes[i].scope].nodes.push_back(standings[i]);
  return uses;
}

}  // namespace orrery::trees
