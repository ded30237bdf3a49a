// What becomes of a running dialogue when its script or its actions have changed.

#include <algorithm>

#include "orrery/logic/detail/yarn/runner.hpp"
#include "orrery/world/game.hpp"

namespace orrery::yarn {
namespace {

bool shows(const Program& program, std::uint32_t line, const SpokenLine& shown) {
  return program.lines[line].id == shown.id && program.lines[line].values.size() == shown.values.size();
}

bool is_still_asked(const Program& program, const Step& step, const RunningDialogue& running) {
  if (running.options.empty()) return step.kind == Step::Kind::line && shows(program, step.target, running.line);
  const auto is_offered = [&](const Item& item, const DialogueOption& option) {
    return shows(program, item.line, option.line);
  };
  return step.kind == Step::Kind::options && std::ranges::equal(step.items, running.options, is_offered);
}

/// Returns whether it can go on.
bool mend(const Program& program, RunningDialogue& running, DialogueCursor& cursor) {
  if (cursor.frames.empty() || cursor.frames.size() > most_detours + 1) return false;
  const Node* node = nullptr;
  bool has_moved = false;
  for (DialogueFrame& frame : cursor.frames) {
    node = program.find_node(frame.node);
    const auto index = node ? find_step(*node, frame.step, frame.landmarks) : std::nullopt;
    if (!index) return false;
    has_moved = *index != frame.step || node->steps[*index].landmarks != frame.landmarks;
    frame = frame_at(*node, *index);
  }
  const std::uint32_t index = cursor.frames.back().step;
  const Step& step = node->steps[index];
  const bool is_sound = running.prompt == 0 ? running.options.empty() : is_still_asked(program, step, running);
  if (is_sound && (!has_moved || running.options.empty())) return true;

  // It is asked afresh, which runs no command again.
  running.prompt = 0;
  running.line = {};
  running.options.clear();
  cursor.timer = {};
  cursor.chosen = 0;
  if (step.kind == Step::Kind::line || step.kind == Step::Kind::options)
    cursor.frames.back() = frame_at(*node, index - 1);
  return true;
}

/// What has taken the place of one that has run and is no longer there, if it seems to be the same one; or null.
const OncePlace* heir_of(const OncePlace& old, const World& world, const Program& program) {
  const auto all = program.onces_by_title.find(old.title);
  if (all == program.onces_by_title.end()) return nullptr;
  const OncePlace* best = nullptr;
  int best_fit = 0;
  for (const OncePlace& now : all->second) {
    const int sides = (now.before == old.before ? 1 : 0) + (now.after == old.after ? 1 : 0);
    const bool may_be_cut = now.count < old.count && sides < 2;
    if (may_be_cut || now.once == old.before || now.once == old.after) continue;
    const int fit = sides + (now.count == old.count && now.index == old.index ? 2 : 0);
    if (fit <= best_fit || count_of(world, now.once) != 0) continue;
    best = &now;
    best_fit = fit;
  }
  return best;
}

void mend_onces(World& world) {
  if (!world.find<PassedOnces>()) return;
  const Program& program = program_of(world);
  for (const OncePlace& old : std::exchange(world.edit<PassedOnces>().places, {})) {
    if (const auto kept = program.untagged_onces.find(old.once); kept != program.untagged_onces.end()) {
      world.edit<PassedOnces>().places.push_back(kept->second);
    } else if (const OncePlace* heir = heir_of(old, world, program)) {
      pass(world, {.once = heir->once});
    }
  }
}

}  // namespace

void mend_dialogues(World& world, OldSave& save) {
  mend_onces(world);
  List<Entity> lost;
  for (auto [dialogue, running, cursor] : world.query<Entity, RunningDialogue, DialogueCursor*>().everywhere()) {
    if (cursor) {
      cursor->tasks.erase_if([&](const DialogueTask& task) {
        const Actions::Entry* entry = world.game().actions.find(task.action.name);
        if (entry && entry->arguments == task.action.arguments.type()) return false;
        save.drop(concat("the running command ", task.action.name), "its action is gone, or takes other arguments");
        return true;
      });
    }
    if (cursor && mend(program_of(world), running, *cursor)) continue;
    save.drop(concat("the running dialogue ", running.node), "its script no longer has the place that it had reached");
    lost.push_back(dialogue);
  }
  for (const Entity dialogue : lost) end_dialogue(world, dialogue, false);
}

}  // namespace orrery::yarn
