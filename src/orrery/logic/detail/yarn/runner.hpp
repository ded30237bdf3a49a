#pragma once

#include "orrery/logic/detail/takeovers.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery::yarn {

inline constexpr std::size_t most_dialogues = 4096;
inline constexpr std::size_t most_detours = 100;
inline constexpr int most_steps_a_tick = 100'000;

/// The step of a node that was begun last.
struct DialogueFrame {
  Name node;
  std::uint32_t step = 0;
  Landmarks landmarks;
};
ORRERY_DESCRIBE(DialogueFrame, node, step, landmarks);

struct DialogueTask {
  BoundAction action;
  Entity target;
};
ORRERY_DESCRIBE(DialogueTask, action, target);

/// The part of a running dialogue that no view needs.
struct DialogueCursor {
  List<DialogueFrame> frames;  ///< The last is the node that runs; the others have made detours.
  List<DialogueTask> tasks;    ///< It goes on once these have ended.
  Timer timer;                 ///< Of a line that goes on by itself.
  std::uint32_t chosen = 0;    ///< From 1: an option that has been chosen, and not yet followed.
  std::uint32_t prompts = 0;   ///< So far.
  bool travels = false;        ///< It has left the level of `self` with `companion`, and now goes where they go.
  Player companion;
};
ORRERY_DESCRIBE(DialogueCursor, frames, tasks, timer, chosen, prompts, travels, companion);

/// What a dialogue's commands have taken from players, which it gives back if it is stopped.
struct DialogueTakeovers {
  List<parts::Takeover> taken;
};
ORRERY_DESCRIBE(DialogueTakeovers, taken);

/// A singleton.
struct PassedOnces {
  List<OncePlace> places;
};
ORRERY_DESCRIBE(PassedOnces, places);

inline DialogueFrame frame_at(const Node& node, std::uint32_t step) {
  return {node.name, step, node.steps[step].landmarks};
}

/// The system.
void run_dialogues(World& world);
void end_dialogue(World& world, Entity dialogue, bool is_finished);
/// Notes what the dialogue has taken from players since there were those takeovers, and forgets what is theirs again.
void note_takeovers(World& world, Entity dialogue, const List<parts::Takeover>& before);
/// Whether that player is present, and is one of those whom it is for.
bool is_for(const World& world, Entity dialogue, const RunningDialogue& running, Player player);
/// Moves it to the level of `self` or of its companion. Rather than freeze, or go with the level `closing`, while it
/// holds a player, it goes to theirs.
void place_dialogue(World& world, Entity dialogue, Level closing = {});
/// Brings the dialogues of a save into line with today's scripts and actions.
void mend_dialogues(World& world, OldSave& save);

bool is_open(const Gate& gate, const Scope& scope);
/// Notes that it has been passed, if it can be only once.
void pass(World& world, const Gate& gate);
/// The item that a group runs, which it counts as seen; or null.
const Item* pick(std::span<const Item> items, const Scope& scope);
double count_of(const World& world, Name counter);
/// Adds one, unless the name is empty.
void count(World& world, Name counter);

/// visited, visited_count, has_any_content and format.
void add_functions(Game& game);
/// The Dialogue part, and the actions that start a node.
void add_parts(Game& game);

}  // namespace orrery::yarn
