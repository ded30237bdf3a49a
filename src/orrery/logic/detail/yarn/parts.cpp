// How wiring, trees and other scripts start and steer dialogue.

#include "orrery/logic/detail/yarn/runner.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"

namespace orrery::yarn {
namespace {

using parts::Dialogue;

struct DialogueToStart {
  Name node;
  bool is_for_everyone = false;
};
ORRERY_DESCRIBE(DialogueToStart, node, is_for_everyone);

struct DialogueToAwait {
  Name node;
  bool is_for_everyone = false;
  Entity progress;
};
ORRERY_DESCRIBE(DialogueToAwait, node, is_for_everyone, progress);

List<Entity> dialogues_of(const World& world, Entity self) {
  List<Entity> all;
  for (const auto [dialogue, running] : world.query<Entity, const RunningDialogue>().everywhere()) {
    if (running.self == self) all.push_back(dialogue);
  }
  return all;
}

template <class Arguments>
Entity start_for(const ActionCall& call, const Arguments& what) {
  return start_dialogue(call.world, {what.node, call.self, call.activator, what.is_for_everyone});
}

bool start_own(const ActionCall& call, const DialogueToStart& given) {
  if (!dialogues_of(call.world, call.self).empty()) return false;
  const Dialogue own = call.world.get<Dialogue>(call.self);
  const DialogueToStart what{given.node.empty() ? own.node : given.node, given.is_for_everyone || own.is_for_everyone};
  return static_cast<bool>(start_for(call, what));
}

template <bool is_paused>
void pause_own(const ActionCall& call) {
  for (const Entity dialogue : dialogues_of(call.world, call.self)) pause_dialogue(call.world, dialogue, is_paused);
}

void stop_its_dialogue(const ActionCall& call) {
  for (const Entity dialogue : dialogues_of(call.world, call.self)) stop_dialogue(call.world, dialogue);
}

Status talk(const ActionCall& call, DialogueToAwait& what) {
  if (call.first) what.progress = start_for(call, what);
  return call.world.alive(what.progress) ? Status::running : what.progress ? Status::success : Status::failure;
}

void announce(World& world, Entity self, Name output, Entity activator, const Datum& value) {
  if (world.has<Dialogue>(self)) fire_output(world, self, output, activator, value);
}

template <class T>
void check_node_of(Game& game) {
  add_check<T>(game, [](const T& value, const script::Compiling& compiling) {
    return check_node_exists(compiling, value.node);
  });
}

}  // namespace

void add_parts(Game& game) {
  part<Dialogue>(game, "Runs a node of the game's Yarn scripts, with this entity as its `self`.")
      .input("start", "Starts its node, or the one given, for the activator. It fails while one runs.", start_own)
      .input("pause", "Hides it, and holds its commands still.", pause_own<true>)
      .input("resume", "Ends the pause.", pause_own<false>)
      .input("stop", "Ends it, and halts its running commands.", stop_its_dialogue)
      .output("on_started", "It has begun. The value is the node.")
      .output("on_chosen", "An option was chosen. The value counts from 1.")
      .output("on_finished", "It has run to its end. The value is the node that it began at.")
      .output("on_stopped", "It has been cut short. The value is the same.");
  add_action(
      game, "start_dialogue", "Starts a node for the activator, and goes on at once.",
      [](const ActionCall& call, const DialogueToStart& what) { return static_cast<bool>(start_for(call, what)); });
  add_action(game, "talk", "Starts a node for the activator, and runs until it ends. Halting it stops the dialogue.",
             talk, [](const ActionCall& call, DialogueToAwait& what) { stop_dialogue(call.world, what.progress); });
  check_node_of<Dialogue>(game);
  check_node_of<DialogueToStart>(game);
  check_node_of<DialogueToAwait>(game);

  game.on<DialogueStarted>([](World& world, const DialogueStarted& started) {
    if (const auto* running = world.find<RunningDialogue>(started.dialogue))
      announce(world, running->self, "on_started", running->activator, Datum::of(running->node));
  });
  game.on<OptionChosen>([](World& world, const OptionChosen& chosen) {
    if (const auto* running = world.find<RunningDialogue>(chosen.dialogue))
      announce(world, running->self, "on_chosen", running->activator, Datum::of(chosen.option + 1));
  });
  game.on<DialogueEnded>([](World& world, const DialogueEnded& ended) {
    announce(world, ended.self, ended.is_finished ? "on_finished" : "on_stopped", ended.activator,
             Datum::of(ended.node));
  });
}

}  // namespace orrery::yarn
