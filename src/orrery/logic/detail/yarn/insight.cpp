#include "orrery/logic/detail/yarn/insight.hpp"

#include "orrery/logic/detail/yarn/runner.hpp"

namespace orrery::yarn {

std::vector<PlaceReached> places_reached(const World& world) {
  std::vector<PlaceReached> places;
  for (const auto [running, cursor] : world.query<const RunningDialogue, const DialogueCursor>().everywhere()) {
    for (const DialogueFrame& frame : cursor.frames) {
      const Node* node = program_of(world).find_node(frame.node);
      if (!node || frame.step >= node->steps.size()) continue;
      const Step& step = node->steps[frame.step];
      if (step.kind != Step::Kind::members) places.push_back({node->file, step.line, running.self});
    }
  }
  return places;
}

}  // namespace orrery::yarn
