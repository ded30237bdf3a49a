// Conditions, and how groups pick by them.

#include <algorithm>

#include "orrery/logic/detail/yarn/runner.hpp"

namespace orrery::yarn {

double count_of(const World& world, Name counter) {
  const Datum* stored = counter.empty() ? nullptr : script::stored_variable(world, counter);
  return stored ? stored->number : 0;
}

void count(World& world, Name counter) {
  if (!counter.empty()) script::store_variable(world, counter, Datum::of(count_of(world, counter) + 1));
}

bool is_open(const Gate& gate, const Scope& scope) {
  return count_of(scope.world, gate.once) == 0 &&
         std::ranges::all_of(gate.tests, [&](const Expression& test) { return test.test(scope); });
}

void pass(World& world, const Gate& gate) {
  if (gate.once.empty()) return;
  count(world, gate.once);
  const auto& untagged = program_of(world).untagged_onces;
  if (const auto found = untagged.find(gate.once); found != untagged.end())
    world.edit<PassedOnces>().places.push_back(found->second);
}

const Item* pick(std::span<const Item> items, const Scope& scope) {
  World& world = *scope.changes;
  const Saliency saliency = world.get<DialogueRules>().saliency;
  const bool counts_views = saliency == Saliency::best_least_recent || saliency == Saliency::random_best_least_recent;
  const bool is_random = saliency == Saliency::random || saliency == Saliency::random_best_least_recent;

  List<const Item*> best;
  std::pair<double, int> least_cost;
  for (const Item& item : items) {
    if (!is_open(item.gate, scope)) continue;
    const std::pair cost{counts_views ? count_of(world, item.views) : 0,
                         counts_views || saliency == Saliency::best ? -item.gate.complexity : 0};
    if (best.empty() || cost < least_cost) {
      best.clear();
      least_cost = cost;
    }
    if (cost == least_cost) best.push_back(&item);
  }
  if (best.empty()) return nullptr;
  const Item* picked = is_random && best.size() > 1 ? world.random().pick(best) : best.front();
  if (counts_views) count(world, picked->views);
  pass(world, picked->gate);
  return picked;
}

}  // namespace orrery::yarn
