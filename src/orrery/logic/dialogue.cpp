#include "orrery/logic/dialogue.hpp"

#include <algorithm>

#include "orrery/logic/detail/yarn/insight.hpp"
#include "orrery/logic/detail/yarn/runner.hpp"
#include "orrery/logic/detail/yarn/translation.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery {
namespace yarn {
namespace {

/// Of those that are for the player and pass the test, the one that began first.
template <class Test>
Entity first_for(const World& world, Player player, Test test) {
  Entity first;
  std::uint64_t earliest = 0;
  for (const auto [dialogue, running] : world.query<Entity, const RunningDialogue>()) {
    if (running.is_paused || !test(running) || !is_for(world, dialogue, running, player)) continue;
    if (first && std::pair{earliest, first} < std::pair{running.start_tick, dialogue}) continue;
    first = dialogue;
    earliest = running.start_tick;
  }
  return first;
}

Entity asking(const World& world, Player player, std::uint32_t prompt) {
  if (prompt < 8) return dialogue_for(world, player);
  return first_for(world, player, [prompt](const RunningDialogue& running) { return running.prompt == prompt; });
}

Result<script::Globals> all_variables(const Content& content) {
  const Result<const Analysis*> analysis = content.load<Analysis>(piece_name());
  if (!analysis) return analysis.errors();
  // The Program has the errors of both.
  if (!(*analysis)->findings.errors.empty()) return content.load<Program>(piece_name()).errors();
  return (*analysis)->globals;
}

void stop_all_in(World& world, const LevelDiscarding& discarding) {
  List<Entity> all;
  for (const auto [dialogue] : world.query<Entity, With<RunningDialogue>>().in(discarding.level))
    all.push_back(dialogue);
  for (const Entity dialogue : all) {
    place_dialogue(world, dialogue, discarding.level);
    if (world.alive(dialogue) && world.level_of(dialogue) == discarding.level) stop_dialogue(world, dialogue);
  }
}

/// On a server, the seat will go to a stranger.
void stop_own(World& world, Player player) {
  if (!is_served(world)) return;
  List<Entity> own;
  for (const auto [dialogue, running] : world.query<Entity, const RunningDialogue>().everywhere()) {
    if (!running.is_for_everyone && running.player == player) own.push_back(dialogue);
  }
  for (const Entity dialogue : own) stop_dialogue(world, dialogue);
}

void show_to_players(World& world, Query<Entity, const RunningDialogue> all) {
  for (const auto [dialogue, running] : all) {
    if (!running.is_for_everyone) {
      reveal<RunningDialogue>(world, running.player, dialogue);
      continue;
    }
    for (const Entity body : bodies_in(world, world.level_of(dialogue))) {
      reveal<RunningDialogue>(world, world.get<Player>(body), dialogue);
    }
  }
}

}  // namespace

void place_dialogue(World& world, Entity dialogue, Level closing) {
  if (!world.has<RunningDialogue>(dialogue) || !world.has<DialogueCursor>(dialogue)) return;
  const auto& running = world.get<RunningDialogue>(dialogue);
  const auto& cursor = world.get<DialogueCursor>(dialogue);
  Level level = cursor.travels              ? world.level_of(cursor.companion)
                : world.alive(running.self) ? world.level_of(running.self)
                                            : Level{};
  if (!level) level = world.level_of(dialogue);

  const Player* held = running.is_for_everyone ? owning_player(world, running.activator) : &running.player;
  const bool holds = running.is_cutscene || (running.prompt != 0 && !running.is_for_everyone);
  if (held && holds && (world.frozen(level) || (closing && level == closing)) &&
      PlayerControls{world, *held}.present() && world.level_of(*held) != level) {
    const Player player = *held;
    auto& edited = world.edit<DialogueCursor>(dialogue);
    edited.travels = true;
    edited.companion = player;
    level = world.level_of(player);
  }
  if (level != world.level_of(dialogue)) world.move_to(dialogue, level);
}

bool is_for(const World& world, Entity dialogue, const RunningDialogue& running, Player player) {
  if (!PlayerControls{world, player}.present()) return false;
  return running.is_for_everyone ? world.level_of(player) == world.level_of(dialogue) : running.player == player;
}

void note_takeovers(World& world, Entity dialogue, const List<parts::Takeover>& before) {
  const auto* old = world.find<DialogueTakeovers>(dialogue);
  List<parts::Takeover> own = parts::takeovers_in(world);
  own.erase_if(
      [&](const parts::Takeover& each) { return before.contains(each) && !(old && old->taken.contains(each)); });
  if (own.empty()) {
    world.remove<DialogueTakeovers>(dialogue);
  } else if (!old || old->taken != own) {
    world.add(dialogue, DialogueTakeovers{std::move(own)});
  }
}

void end_dialogue(World& world, Entity dialogue, bool is_finished) {
  const auto* running = world.find<RunningDialogue>(dialogue);
  if (!running) return;
  const DialogueEnded ended{dialogue, running->node, running->self, running->activator, is_finished};
  const auto* cursor = world.find<DialogueCursor>(dialogue);
  List<DialogueTask> tasks = cursor ? cursor->tasks : List<DialogueTask>{};
  const auto* takeovers = is_finished ? nullptr : world.find<DialogueTakeovers>(dialogue);
  const List<parts::Takeover> taken = takeovers ? takeovers->taken : List<parts::Takeover>{};
  world.destroy(dialogue);
  for (DialogueTask& task : tasks) world.game().actions.halt({world, task.target, ended.activator, false}, task.action);
  for (const parts::Takeover& takeover : parts::takeovers_in(world)) {
    if (taken.contains(takeover)) world.content().find<parts::Takeovers>({})->give_back(world, takeover);
  }
  world.fire(ended);
}

}  // namespace yarn

void dialogue(Game& game) {
  using namespace yarn;
  if (std::exchange(Setup::of(game).has_feature, true)) return;
  game.add(expressions);
  require(!game.content.find<script::Globals>({}), "add dialogue before any content that uses variables is loaded");
  script::Vocabulary::of(game).all_variables = all_variables;
  game.content.set_loader<Analysis>(analyse);
  game.content.set_loader<Program>(compile);
  game.content.set_loader<Translation>(load_translation);
  game.content.set_fingerprint<Program>("script", [](const Program& program) { return program.hash; });
  game.content.add({}, Insight{&type_of<parts::Dialogue>(), places_reached});
  add_functions(game);
  add_parts(game);

  game.component<RunningDialogue>();
  game.system(Phase::control, run_dialogues).named("dialogue").early();
  game.system(Phase::late, show_to_players).named("dialogue.show").when(is_served);
  // The scripts are compiled against the game when they are first needed, and it may have been moved by then.
  game.on_start([](World& world) { Setup::of(world.game()); });
  game.saves.on_load([](World& world, OldSave&) { Setup::of(world.game()); }, LoadStage::before_migrations);
  game.saves.on_load(mend_dialogues, LoadStage::after_migrations);
  game.on<StartDialogue>([](World& world, const StartDialogue& request) { start_dialogue(world, request); });
  game.on<StopDialogue>([](World& world, const StopDialogue& request) { stop_dialogue(world, request.dialogue); });
  game.on<LevelDiscarding>(stop_all_in);
  game.on_leave(stop_own);
  game.on_command<ContinueDialogue>([](World& world, Player player, const ContinueDialogue& command) {
    if (const Entity asker = asking(world, player, command.prompt)) continue_dialogue(world, asker);
  });
  game.on_command<ChooseOption>([](World& world, Player player, const ChooseOption& command) {
    if (const Entity asker = asking(world, player, command.prompt)) choose_option(world, asker, command.option);
  });
}

bool has_dialogue(const Game& game) { return yarn::Setup::of(game).has_feature; }

Errors load_dialogue(const Game& game) {
  return has_dialogue(game) ? game.content.load<yarn::Program>(yarn::piece_name()).errors() : Errors{};
}

void add_dialogue(Game& game, Name file, std::string script) {
  game.add(dialogue);
  require(!game.content.find<yarn::Analysis>(yarn::piece_name()),
          "add scripts before any content that uses them is loaded");
  yarn::Setup::of(game).added.files.push_back({file, std::move(script)});
}

Entity start_dialogue(World& world, const StartDialogue& request) {
  const yarn::Program& program = yarn::program_of(world);
  const Scope scope{world, request.self, request.activator};
  const yarn::Node* node = program.find_node(request.node);
  if (!node || world.query<With<RunningDialogue>>().everywhere().size() >= yarn::most_dialogues) {
    report(scope, {.message = node ? concat(request.node, " was not started, as ", yarn::most_dialogues,
                                            " dialogues run already")
                                   : program.why_no_node(request.node.view())});
    return {};
  }
  const Player* player = request.is_for_everyone ? nullptr : owning_player(world, request.activator);
  RunningDialogue running{.node = request.node,
                          .self = request.self,
                          .activator = request.activator,
                          .is_for_everyone = !player,
                          .player = player ? *player : Player{},
                          .is_cutscene = node->is_cutscene,
                          .start_tick = world.tick()};
  const Entity started =
      world.spawn_in(scope.level(), std::move(running), yarn::DialogueCursor{{yarn::frame_at(*node, 0)}});
  world.fire(DialogueStarted{started});
  return started;
}

void pause_dialogue(World& world, Entity dialogue, bool is_paused) {
  if (auto* running = world.try_edit<RunningDialogue>(dialogue)) running->is_paused = is_paused;
}

void stop_dialogue(World& world, Entity dialogue) { yarn::end_dialogue(world, dialogue, false); }

Entity dialogue_for(const World& world, Player player) {
  return yarn::first_for(world, player, [](const RunningDialogue& running) { return running.prompt != 0; });
}

bool is_in_dialogue(const World& world, Player player) {
  const auto holds = [](const RunningDialogue& running) { return running.prompt != 0 || running.is_cutscene; };
  return static_cast<bool>(yarn::first_for(world, player, holds));
}

Errors check_node_exists(const script::Compiling& compiling, Name node) {
  using namespace yarn;
  if (node.empty()) return {};
  if (!Setup::of(compiling.content).has_feature) return {compiling.error("the game has no dialogue")};
  // A script that names a node is itself a part of the Program.
  if (const auto* analysis = compiling.content.find<Analysis>(piece_name());
      analysis && compiling.globals == &analysis->globals) {
    std::string why = analysis->why_no_node(node.view());
    return why.empty() ? Errors{} : Errors{compiling.error(std::move(why))};
  }
  const Result<const Program*> program = compiling.content.load<Program>(piece_name());
  if (!program) return program.errors();
  return (*program)->find_node(node) ? Errors{} : Errors{compiling.error((*program)->why_no_node(node.view()))};
}

}  // namespace orrery
