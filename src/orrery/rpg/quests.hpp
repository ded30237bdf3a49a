#pragma once

#include "orrery/rpg/items.hpp"

namespace orrery::rpg {

/// The feature for quests. It adds `items`.
void quests(Game& game);

struct Quarry {
  Name kind;  ///< A race, a class or a faction.
  std::int32_t count = 1;
};
ORRERY_DESCRIBE(Quarry, kind, (count, range(1, 1e6)));

struct QuestStep {
  Name name;
  Text text;
  List<Quarry> kill;
  List<Goods> have;
  Test when;
  bool takes = false;  ///< Whether `have` is taken as the step ends.
  bool waits = false;  ///< For `advance_quest`, which then needs the conditions to hold.
  List<Goods> reward;
  Script on_done;
};
ORRERY_DESCRIBE(QuestStep, name, text, kill, have, when, takes, waits, reward, on_done);

struct QuestRule {
  using Kind = kind::quest;

  Text title, about;
  bool shared = true;
  List<QuestStep> steps;
  List<Goods> reward;
  Script on_done;
};
ORRERY_DESCRIBE(QuestRule, title, about, shared, steps, reward, on_done);

enum class QuestStage : std::uint8_t { active, done, failed };
ORRERY_DESCRIBE(QuestStage, active, done, failed);

/// One quest that has been started.
struct QuestState {
  Ref<kind::quest> quest;
  Player owner;  ///< Who started it.
  QuestStage stage = QuestStage::active;
  Name step;
  std::uint32_t place = 0;  ///< Of the step, in case an update drops its name.
  List<Quarry> killed;      ///< During this step.
};
ORRERY_DESCRIBE(QuestState, quest, owner, stage, step, place, killed);

/// To read. It is a singleton, but on a server each body has its own, and no quest is shared. Quests are in the order
/// in which they were started, and never leave it.
struct Journal {
  List<QuestState> quests;
};
ORRERY_DESCRIBE((Journal, seen_by(Audience::owner)), quests);

/// The one that has the player's quests.
const Journal& journal_of(const World& world, Player player);

/// An event and a cue: it has started, come to another step, or ended.
struct QuestChanged {
  QuestState state;
};
ORRERY_DESCRIBE((QuestChanged, seen_by(Audience::owner)), state);

/// Whether it is shared, or theirs. One that the rules have lost is no one's.
bool concerns(const Rules& rules, const QuestState& state, Player player);
/// Null until it has been started.
const QuestState* quest_state(const World& world, Name quest, Player player);
/// Null unless it is active.
const QuestStep* step_of(const Rules& rules, const QuestState& state);

/// How far the current step is with each of its `kill`, and then its `have`.
struct QuestTally {
  Name name;
  bool is_item = false;
  std::int32_t count = 0, wanted = 0;
};
List<QuestTally> tallies_of(const World& world, const QuestState& state);
/// Whether it is active, and the conditions of its step hold.
bool is_step_met(const World& world, const QuestState& state);

// Each of these returns whether it did anything.
bool start_quest(World& world, Name quest, Player player);
/// With a `step`, only if that is the current one.
bool advance_quest(World& world, Name quest, Player player, Name step = {});
bool end_quest(World& world, Name quest, Player player, QuestStage how);

}  // namespace orrery::rpg
