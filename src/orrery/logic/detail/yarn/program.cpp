#include "orrery/logic/detail/yarn/program.hpp"

#include <algorithm>
#include <tuple>

#include "orrery/world/content.hpp"

namespace orrery::yarn {

const Node* Program::find_node(Name name) const {
  const auto found = nodes_by_name.find(name);
  return found != nodes_by_name.end() ? &nodes[found->second] : nullptr;
}

const Line* Program::find_line(Name id) const {
  const auto found = lines_by_id.find(id);
  return found != lines_by_id.end() ? &lines[found->second] : nullptr;
}

std::string Program::why_no_node(std::string_view name) const {
  std::vector<std::string_view> names(nodes.size());
  std::ranges::transform(nodes, names.begin(), [](const Node& node) { return node.name.view(); });
  return concat("there is no node ", name, nodes.empty() ? ", as there is no .yarn file" : did_you_mean(name, names));
}

const Program& program_of(const World& world) {
  require(Setup::of(world.content()).has_feature, "the game has no dialogue; write game.add(dialogue)");
  return world.content().get<Program>(piece_name());
}

std::optional<std::uint32_t> find_step(const Node& node, std::uint32_t index, const Landmarks& landmarks) {
  if (index < node.steps.size() && node.steps[index].landmarks == landmarks) return index;

  const auto apart = [](std::uint32_t a, std::uint32_t b) { return a < b ? b - a : a - b; };
  std::optional<std::uint32_t> best;
  std::tuple<int, std::uint32_t, std::uint32_t> least_cost;
  for (std::uint32_t at = 0; at < node.steps.size(); ++at) {
    const Landmarks& other = node.steps[at].landmarks;
    // What comes after counts for more than what came before: going on from there repeats nothing and skips nothing.
    int fit = (other.here != 0 && other.here == landmarks.here ? 8 : 0) + (other.after == landmarks.after ? 4 : 0) +
              (other.before == landmarks.before ? 2 : 0);
    if (other.kind != landmarks.kind || (other.here == landmarks.after && other.here != landmarks.here)) fit = 0;
    // The step has gone, so the one before it stands in, unless that would be asked again.
    if (fit == 0 && other.here != 0 && other.here == landmarks.before && node.steps[at].kind != Step::Kind::options)
      fit = 1;
    const std::tuple cost{-fit, apart(other.lines_before, landmarks.lines_before), apart(at, index)};
    if (fit == 0 || (best && cost >= least_cost)) continue;
    best = at;
    least_cost = cost;
  }
  return best;
}

}  // namespace orrery::yarn
