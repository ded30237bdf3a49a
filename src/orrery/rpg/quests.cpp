#include "orrery/rpg/quests.hpp"

#include <algorithm>

#include "orrery/rpg/death.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::rpg {
namespace questing {

namespace {

void check_quarry(const Quarry& quarry, RuleCheck& check) {
  std::vector<std::string_view> known;
  for (const auto names :
       {check.rules.names<RaceRule>(), check.rules.names<ClassRule>(), check.rules.names<FactionRule>()}) {
    for (const Name name : names) known.push_back(name.view());
  }
  const std::string_view kind = quarry.kind.view();
  if (std::ranges::count(known, kind) > 0) return;
  check.refuse(kind, concat("there is no race, class or faction \"", kind, '"', did_you_mean(kind, known)));
}

void check_quest(const QuestRule& rule, RuleCheck& check) {
  if (rule.steps.empty()) check.refuse("steps", "a quest needs a step");
  for (const QuestStep& step : rule.steps) {
    const std::string_view name = step.name.view();
    if (name.empty() || name == "done" || name == "failed") {
      check.refuse(name.empty() ? "steps" : name, "each step needs a name, other than done and failed");
    } else if (std::ranges::count(rule.steps, step.name, &QuestStep::name) > 1) {
      check.refuse(name, concat("two steps are called ", name));
    }
    if (step.takes && step.have.empty()) check.refuse("takes", "it takes nothing without have");
    for (const Quarry& quarry : step.kill) check_quarry(quarry, check);
  }
}

bool is_shared(const World& world, const QuestState& state) {
  return !is_served(world) && rules_of(world).find<QuestRule>(state.quest)->shared;
}

Journal& edit_journal(World& world, Player player) {
  if (!is_served(world)) return world.edit<Journal>();
  const Entity body = body_of(world, player);
  return world.has<Journal>(body) ? world.edit<Journal>(body) : world.add<Journal>(body);
}

List<Player> party_of(const World& world, const QuestState& state) {
  if (is_served(world)) return {state.owner};
  List<Player> players = Inputs{world}.players();
  players.erase_if([&](Player player) { return !concerns(rules_of(world), state, player); });
  return players;
}

List<Entity> bodies_of(const World& world, const QuestState& state) {
  List<Entity> bodies;
  for (const Player player : party_of(world, state)) {
    if (const Entity body = body_of(world, player)) bodies.push_back(body);
  }
  return bodies;
}

bool is_met(const World& world, const QuestState& state, const QuestStep& step) {
  const auto is_full = [](const QuestTally& tally) { return tally.count >= tally.wanted; };
  const auto passes_for = [&](Entity body) { return passes(world, step.when, Occasion::of(body)); };
  return std::ranges::all_of(tallies_of(world, state), is_full) &&
         std::ranges::any_of(bodies_of(world, state), passes_for);
}

/// As many as the party has.
void take_wanted(World& world, const QuestState& state, const QuestStep& step) {
  for (const Goods& wanted : step.have) {
    std::int64_t left = wanted.count;
    for (const Entity body : bodies_of(world, state)) {
      const std::int64_t count = std::min(left, count_of(goods_of(world, body), wanted.item.name));
      take(world, body, wanted.item.name, static_cast<std::int32_t>(count));
      left -= count;
    }
  }
}

void reward(World& world, const QuestState& state, Player by, const List<Goods>& given, const Script& script) {
  for (const Player player : is_shared(world, state) ? party_of(world, state) : List<Player>{state.owner}) {
    const Entity body = Inputs{world}.of(player).present() ? body_of(world, player) : Entity{};
    for (const Goods& each : given) give(world, world.has<Inventory>(body) ? body : parcel_for(world, player), each);
  }
  const List<Entity> bodies = bodies_of(world, state);
  const Entity own = body_of(world, by);
  perform(world, script, Occasion::of(bodies.empty() || bodies.contains(own) ? own : bodies[0]));
}

/// The state changes before any reward, whose script may itself touch the quest.
void note(World& world, const QuestState& state) {
  List<QuestState>& all = edit_journal(world, state.owner).quests;
  auto* own = std::ranges::find_if(
      all, [&](const QuestState& other) { return other.quest == state.quest && other.owner == state.owner; });
  (own != all.end() ? *own : all.push_back({})) = state;
  world.cue(QuestChanged{state}, mix(mix(state.quest.name.hash(), state.owner.index), state.step.hash()));
  world.fire(QuestChanged{state});
}

void end_step(World& world, const QuestState& in_journal, Player by) {
  const QuestState state{in_journal.quest, in_journal.owner, in_journal.stage, in_journal.step, in_journal.place};
  const QuestRule& rule = *rules_of(world).find<QuestRule>(state.quest);
  const QuestStep& step = *step_of(rules_of(world), state);
  const auto next = static_cast<std::uint32_t>(&step - rule.steps.begin()) + 1;
  const bool is_last = next == rule.steps.size();
  note(world, {state.quest, state.owner, is_last ? QuestStage::done : QuestStage::active,
               is_last ? Name{} : rule.steps[next].name, next});
  if (step.takes) take_wanted(world, state, step);
  reward(world, state, by, step.reward, step.on_done);
  if (is_last) reward(world, state, by, rule.reward, rule.on_done);
}

void end_steps_of(World& world, Player player) {
  for (std::size_t i = 0; i < journal_of(world, player).quests.size(); ++i) {
    const QuestState& state = journal_of(world, player).quests[i];
    const QuestStep* step = step_of(rules_of(world), state);
    if (!step || step->waits || (step->kill.empty() && step->have.empty() && step->when.source.empty())) continue;
    if (is_met(world, state, *step)) end_step(world, state, state.owner);
  }
}

void end_met_steps(World& world) {
  if (!is_served(world)) return end_steps_of(world, {});
  // A server has many journals, so each is looked at five times a second.
  for (const auto [player] : world.query<const Player, With<Journal>>()) {
    if ((world.tick() + player.index) % world.ticks(0.2F) == 0) end_steps_of(world, player);
  }
}

bool is_of_kind(const World& world, Entity victim, Name kind) {
  const auto* actor = world.find<Actor>(victim);
  return actor && (actor->race.name == kind || actor->class_name.name == kind ||
                   world.get<Bearing>(victim).faction.name == kind);
}

void count_death(World& world, const Died& died) {
  const auto* killer = world.find<Player>(died.killer);
  if (!killer && is_served(world)) return;
  const Player reader = killer ? *killer : Player{};
  for (std::size_t i = 0; i < journal_of(world, reader).quests.size(); ++i) {
    const QuestState& state = journal_of(world, reader).quests[i];
    const QuestStep* step = step_of(rules_of(world), state);
    if (!step || !(is_shared(world, state) || (killer && *killer == state.owner))) continue;
    for (const Quarry& quarry : step->kill) {
      if (!is_of_kind(world, died.actor, quarry.kind)) continue;
      List<Quarry>& killed = edit_journal(world, reader).quests[i].killed;
      auto* found = std::ranges::find(killed, quarry.kind, &Quarry::kind);
      Quarry& tally = found != killed.end() ? *found : killed.push_back({quarry.kind, 0});
      if (tally.count < quarry.count) ++tally.count;
    }
  }
}

}  // namespace
}  // namespace questing

bool concerns(const Rules& rules, const QuestState& state, Player player) {
  const auto* rule = rules.find<QuestRule>(state.quest);
  return rule && (rule->shared || state.owner == player);
}

const Journal& journal_of(const World& world, Player player) {
  const auto* own = is_served(world) ? world.find<Journal>(body_of(world, player)) : nullptr;
  return own ? *own : world.get<Journal>();
}

const QuestState* quest_state(const World& world, Name quest, Player player) {
  for (const QuestState& state : journal_of(world, player).quests) {
    if (state.quest.name == quest && concerns(rules_of(world), state, player)) return &state;
  }
  return nullptr;
}

const QuestStep* step_of(const Rules& rules, const QuestState& state) {
  const auto* rule = state.stage == QuestStage::active ? rules.find<QuestRule>(state.quest) : nullptr;
  if (!rule) return nullptr;
  const auto* named = std::ranges::find(rule->steps, state.step, &QuestStep::name);
  return named != rule->steps.end() ? named : &rule->steps[std::min<std::size_t>(state.place, rule->steps.size() - 1)];
}

List<QuestTally> tallies_of(const World& world, const QuestState& state) {
  const QuestStep* step = step_of(rules_of(world), state);
  if (!step) return {};
  List<QuestTally> tallies;
  for (const Quarry& quarry : step->kill) {
    const auto* killed = std::ranges::find(state.killed, quarry.kind, &Quarry::kind);
    tallies.push_back({quarry.kind, false, killed != state.killed.end() ? killed->count : 0, quarry.count});
  }
  for (const Goods& wanted : step->have) {
    std::int64_t held = 0;
    for (const Entity body : questing::bodies_of(world, state))
      held += count_of(goods_of(world, body), wanted.item.name);
    tallies.push_back(
        {wanted.item.name, true, static_cast<std::int32_t>(std::min<std::int64_t>(held, wanted.count)), wanted.count});
  }
  return tallies;
}

bool is_step_met(const World& world, const QuestState& state) {
  const QuestStep* step = step_of(rules_of(world), state);
  return step && questing::is_met(world, state, *step);
}

bool start_quest(World& world, Name quest, Player player) {
  const auto* rule = rules_of(world).find<QuestRule>(quest);
  if (!rule || quest_state(world, quest, player) || (is_served(world) && !body_of(world, player))) return false;
  questing::note(world, {{quest}, player, QuestStage::active, rule->steps[0].name});
  return true;
}

bool advance_quest(World& world, Name quest, Player player, Name step) {
  const QuestState* state = quest_state(world, quest, player);
  const QuestStep* current = state ? step_of(rules_of(world), *state) : nullptr;
  if (!current || (!step.empty() && step != current->name)) return false;
  if (current->waits && !is_step_met(world, *state)) return false;
  questing::end_step(world, *state, player);
  return true;
}

bool end_quest(World& world, Name quest, Player player, QuestStage how) {
  const QuestState* state = quest_state(world, quest, player);
  if (!state || state->stage != QuestStage::active || how == QuestStage::active) return false;
  const QuestState ended{state->quest, state->owner, how, {}, state->place};
  questing::note(world, ended);
  const QuestRule& rule = *rules_of(world).find<QuestRule>(quest);
  if (how == QuestStage::done) questing::reward(world, ended, player, rule.reward, rule.on_done);
  return true;
}

void quests(Game& game) {
  game.add(items);
  add_rule_kind<QuestRule>(game, "quest", questing::check_quest);
  game.on<Died>(questing::count_death);
  game.system(Phase::late, questing::end_met_steps).named("quests.end_met_steps");
  deals::add_quest_words(game);
}

}  // namespace orrery::rpg
