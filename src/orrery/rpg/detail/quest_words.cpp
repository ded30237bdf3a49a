// The actions and functions of quests.

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/detail/rule_setup.hpp"
#include "orrery/rpg/quests.hpp"

namespace orrery::rpg::deals {

struct OneQuest {
  Ref<kind::quest> quest;
};
ORRERY_DESCRIBE(OneQuest, quest);

struct StepOfQuest {
  Ref<kind::quest> quest;
  Name step;
};
ORRERY_DESCRIBE(StepOfQuest, quest, step);

namespace {

/// `self` if that is a player, or else the activator, or else the nearest.
Player player_meant(const Scope& scope) {
  const auto* own = scope.world.find<Player>(scope.self);
  if (!own) own = scope.world.find<Player>(entity_called(scope, "player"));
  return own ? *own : Player{};
}

Player player_meant(const ActionCall& call) { return player_meant(Scope{call.world, call.self, call.activator}); }

const QuestState* state_meant(const Scope& scope, Name quest) {
  return quest_state(scope.world, quest, player_meant(scope));
}

bool is_at(const Scope& scope, Name quest, QuestStage stage) {
  const QuestState* state = state_meant(scope, quest);
  return state && state->stage == stage;
}

Name step_name(const Scope& scope, Name quest) {
  const QuestState* state = state_meant(scope, quest);
  if (!state) return {};
  if (const QuestStep* step = step_of(rules_of(scope.world), *state)) return step->name;
  return state->stage == QuestStage::done ? "done" : "failed";
}

/// It goes by the index, since the rules themselves may be what is loading.
List<QuestStep> steps_written(const Content& content, Name quest) {
  const Result<const RuleIndex*> index = content.load<RuleIndex>({});
  if (!index) return {};
  List<QuestStep> steps;
  for (const RuleIndex::Entry& entry : (*index)->entries) {
    if (entry.name != quest || entry.kind->type != &type_of<QuestRule>()) continue;
    if (entry.from_code) steps = entry.from_code->as<QuestRule>()->steps;
    if (const Value* written = entry.written.find("steps"))
      read_value(type_of<List<QuestStep>>(), &steps, *written, {});
  }
  return steps;
}

Errors check_step(const StepOfQuest& given, const script::Compiling& compiling) {
  if (given.step.empty()) return {};
  std::vector<std::string_view> names;
  for (const QuestStep& step : steps_written(compiling.content, given.quest.name)) names.push_back(step.name.view());
  if (names.empty() || std::ranges::count(names, given.step.view()) > 0) return {};
  return {compiling.error(concat("the quest ", given.quest.name, " has no step \"", given.step, '"',
                                 did_you_mean(given.step.view(), names)))};
}

}  // namespace

void add_quest_words(Game& game) {
  add_action(game, "start_quest", "Starts a quest. It fails if that has been started before.",
             [](const ActionCall& call, const OneQuest& one) {
               return start_quest(call.world, one.quest.name, player_meant(call));
             });
  add_action(game, "advance_quest", "Ends a quest's current step; with a `step`, only if it is that one.",
             [](const ActionCall& call, const StepOfQuest& one) {
               return advance_quest(call.world, one.quest.name, player_meant(call), one.step);
             });
  add_action(game, "finish_quest", "Ends a quest at once, with its reward.",
             [](const ActionCall& call, const OneQuest& one) {
               return end_quest(call.world, one.quest.name, player_meant(call), QuestStage::done);
             });
  add_action(game, "fail_quest", "Ends a quest with no reward.", [](const ActionCall& call, const OneQuest& one) {
    return end_quest(call.world, one.quest.name, player_meant(call), QuestStage::failed);
  });
  for (const char* action : {"start_quest", "advance_quest", "finish_quest", "fail_quest"}) {
    require_argument(game, action, "quest");
  }
  add_check<StepOfQuest>(game, check_step);

  add_function(game, "quest_step", "The name of a quest's current step, or done, or failed; or empty before it starts.",
               step_name);
  add_function(game, "quest_active", "Whether a quest has started and not ended.",
               [](const Scope& scope, Name quest) { return is_at(scope, quest, QuestStage::active); });
  add_function(game, "quest_done", "Whether a quest has been done.",
               [](const Scope& scope, Name quest) { return is_at(scope, quest, QuestStage::done); });
  add_function(game, "quest_ready", "Whether the conditions of a quest's current step hold.",
               [](const Scope& scope, Name quest) {
                 const QuestState* state = state_meant(scope, quest);
                 return state && is_step_met(scope.world, *state);
               });
  for (const char* function : {"quest_step", "quest_active", "quest_done", "quest_ready"}) {
    check_argument<kind::quest>(game, function, 0);
  }
}

}  // namespace orrery::rpg::deals
