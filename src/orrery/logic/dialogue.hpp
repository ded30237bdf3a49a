#pragma once

#include <cstdint>
#include <string>

#include "orrery/logic/expression.hpp"

namespace orrery {

/// The feature that runs Yarn Spinner scripts: all the .yarn files of the game's folder, or those that its .yarnproject
/// names. Their commands are the game's actions, and their variables are the game's.
void dialogue(Game& game);
bool has_dialogue(const Game& game);
/// Loads the scripts now, if the game has the feature, and returns all that is wrong with them.
Errors load_dialogue(const Game& game);
/// Adds the feature, and a script from code. `file` is for messages.
void add_dialogue(Game& game, Name file, std::string script);

/// Also an event that asks for one.
struct StartDialogue {
  Name node;
  Entity self;       ///< Whom its commands go to, unless they name another. It begins in this entity's level.
  Entity activator;  ///< It is for this entity's Player, or that of a parent. With none it is for everyone.
  bool is_for_everyone = false;
};
ORRERY_DESCRIBE(StartDialogue, node, self, activator, is_for_everyone);

/// Returns its entity, which has a RunningDialogue until it ends. Its first step is taken in the next `control` phase.
/// An unknown node is reported, and gives none.
Entity start_dialogue(World& world, const StartDialogue& request);
/// These do nothing once it has ended. While it is paused it shows nothing, and its running actions stand still.
void pause_dialogue(World& world, Entity dialogue, bool is_paused = true);
/// Halts its running actions too, which destroying its entity would not.
void stop_dialogue(World& world, Entity dialogue);

/// An event that asks for that.
struct StopDialogue {
  Entity dialogue;
};
ORRERY_DESCRIBE(StopDialogue, dialogue);

/// A line without its wording, which `wording_of` gives in the reader's language.
struct SpokenLine {
  Name id;
  List<Datum> values;
};
ORRERY_DESCRIBE(SpokenLine, id, values);

struct DialogueOption {
  SpokenLine line;
  bool is_available = true;
};
ORRERY_DESCRIBE(DialogueOption, line, is_available);

/// Read it, but change it only through the functions here.
struct RunningDialogue {
  Name node;  ///< That it began at.
  Entity self, activator;
  bool is_for_everyone = true;  ///< In its level. Otherwise it is for `player`.
  Player player;
  bool is_paused = false;
  bool is_cutscene = false;  ///< Whether a node that it is in has `cutscene: true`.
  std::uint64_t start_tick = 0;

  /// Not 0 while it waits at a line or at options, and another number each time.
  std::uint32_t prompt = 0;
  SpokenLine line;  ///< With options, the line that came just before them, if any did.
  List<DialogueOption> options;
};
ORRERY_DESCRIBE((RunningDialogue, seen_by(Audience::owner)), node, self, activator, is_for_everyone, player, is_paused,
                is_cutscene, start_tick, prompt, line, options);

/// The dialogue whose line or options this player should see, or none. Of several, it is the one that began first.
Entity dialogue_for(const World& world, Player player);
/// Whether there is one, or a cutscene runs for them. The stock box then keeps their controls from the game.
bool is_in_dialogue(const World& world, Player player);

/// The players' commands. Each names the prompt that it answers, so one that comes late or twice does nothing. A prompt
/// below 8, as bots send, stands for whichever the player is shown.
struct ContinueDialogue {
  std::uint32_t prompt = 0;
};
ORRERY_DESCRIBE(ContinueDialogue, prompt);

struct ChooseOption {
  std::uint32_t prompt = 0;
  std::uint32_t option = 0;  ///< Among all of `RunningDialogue::options`.
};
ORRERY_DESCRIBE(ChooseOption, prompt, option);

/// The same for the game's own rules. Each returns whether the dialogue was waiting for that, and it goes on in the
/// next `control` phase.
bool continue_dialogue(World& world, Entity dialogue);
bool choose_option(World& world, Entity dialogue, std::uint32_t option);

// These are fired as they happen. Until DialogueEnded, `dialogue` has a RunningDialogue that tells the rest.

struct DialogueStarted {
  Entity dialogue;
};
struct LineShown {
  Entity dialogue;
  SpokenLine line;
};
/// If none is available, the dialogue goes on past them.
struct OptionsShown {
  Entity dialogue;
  List<DialogueOption> options;
};
struct OptionChosen {
  Entity dialogue;
  std::uint32_t option = 0;
  SpokenLine line;
};
/// It has been run to its end or left, as `visited` counts.
struct NodeVisited {
  Entity dialogue;
  Name node;
};
struct DialogueEnded {
  Entity dialogue;
  Name node;
  Entity self, activator;
  bool is_finished = false;  ///< Otherwise it was stopped from outside, or by an error.
};

/// How a line group or a node group picks among the items whose conditions hold. The best has the most conditions.
enum class Saliency : std::uint8_t { random_best_least_recent, best_least_recent, best, first, random };
ORRERY_DESCRIBE(Saliency, random_best_least_recent, best_least_recent, best, first, random);

/// A singleton, which `<<set_saliency first>>` also sets.
struct DialogueRules {
  Saliency saliency = Saliency::random_best_least_recent;
};
ORRERY_DESCRIBE(DialogueRules, saliency);

/// For a check of your own: what is wrong with the title of a node. An empty one passes.
Errors check_node_exists(const script::Compiling& compiling, Name node);

namespace parts {

/// It gives wiring the inputs start, pause, resume and stop, for the dialogue whose `self` is this entity.
struct Dialogue {
  Name node;
  bool is_for_everyone = false;
};
ORRERY_DESCRIBE(Dialogue, node, is_for_everyone);

}  // namespace parts
}  // namespace orrery
