#include "orrery/logic/detail/yarn/program.hpp"

#include <algorithm>
#include <tuple>

#include "orrery/world/game.hpp"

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
  require(Setup::of(world.game()).has_feature, "the game has no dialogue; write game.add(dialogue)");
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
    // What the node had several of, as it may a <<wait 1>>, counts for less than all that it had but one of.
    const auto weight = [](std::uint64_t one, std::uint64_t another, bool is_common, int rare, int common) {
      return one == 0 || one != another ? 0 : is_common ? common : rare;
    };
    int fit = weight(other.here, landmarks.here, landmarks.is_here_common, 32, 3) +
              weight(other.after, landmarks.after, landmarks.is_after_common, 16, 3) +
              weight(other.before, landmarks.before, landmarks.is_before_common, 8, 2);
    if (other.kind != landmarks.kind || (other.here == landmarks.after && other.here != landmarks.here)) fit = 0;
    // If the step has gone, the one before it stands in, unless that would be asked again.
    if (node.steps[at].kind != Step::Kind::options)
      fit = math::max(fit, weight(other.here, landmarks.before, landmarks.is_before_common, 7, 1));
    const std::tuple cost{-fit, apart(other.lines_before, landmarks.lines_before), apart(at, index)};
    if (fit == 0 || (best && cost >= least_cost)) continue;
    best = at;
    least_cost = cost;
  }
  return best;
}

}  // namespace orrery::yarn
