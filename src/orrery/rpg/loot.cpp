#include "orrery/rpg/loot.hpp"

#include <algorithm>

#include "orrery/rpg/death.hpp"
#include "orrery/rpg/detail/deals.hpp"

namespace orrery::rpg {
namespace looting {

struct LootTable {
  Ref<kind::loot> table;
};
ORRERY_DESCRIBE(LootTable, table);

namespace {

List<LootEntry> entries_of(const Rules& rules, Name table) {
  const auto* rule = rules.find<LootRule>(table);
  List<LootEntry> all = rule ? rule->always : List<LootEntry>{};
  if (rule) all.append(rule->one_of);
  return all;
}

/// The most entries that a roll can look at, up to a little over the limit. A loop counts as nothing, since it has an
/// error of its own.
double work_of(const Rules& rules, Name table, std::unordered_map<Name, double>& known, std::size_t depth = 0) {
  const auto* rule = rules.find<LootRule>(table);
  if (!rule || depth > deepest_rules) return 0;
  if (const auto [found, is_new] = known.try_emplace(table, 0); !is_new) return found->second;
  const auto within = [&](const LootEntry& entry) {
    if (!entry.loot) return 0.0;
    return std::max(entry.count, entry.most) * (1 + work_of(rules, entry.loot.name, known, depth + 1));
  };
  double work = 0, worst_pick = 0;
  for (const LootEntry& entry : rule->always) work += 1 + within(entry);
  for (const LootEntry& entry : rule->one_of) worst_pick = std::max(worst_pick, within(entry));
  work += rule->rolls * (static_cast<double>(rule->one_of.size()) + worst_pick);
  return known[table] = std::min(work, static_cast<double>(most_loot_work + 1));
}

void check_table(const LootRule& /*rule*/, RuleCheck& check) {
  for (const LootEntry& entry : entries_of(check.rules, check.name)) {
    if (entry.item && entry.loot)
      check.refuse(entry.loot.name.view(), "an entry has an item or a loot table, not both");
    if (entry.most > 0 && entry.most < entry.count) check.refuse("most", "most is less than count");
  }
  check.refuse_cycles("loot", [&](Name table) {
    List<Name> next;
    for (const LootEntry& entry : entries_of(check.rules, table)) {
      if (entry.loot) next.push_back(entry.loot.name);
    }
    return next;
  });
  if (std::unordered_map<Name, double> known; work_of(check.rules, check.name, known) > most_loot_work) {
    check.refuse("rolls", concat("one roll could go through more than ", most_loot_work, " entries"));
  }
}

void roll_into(List<Goods>& found, World& world, Ref<kind::loot> table, const Occasion& occasion) {
  const auto* rule = rules_of(world).find<LootRule>(table);
  if (!rule) return;
  const auto yield = [&](const LootEntry& entry) {
    if (entry.chance < 1 && !world.random().chance(entry.chance)) return;
    const std::int32_t count = entry.most > entry.count ? world.random().between(entry.count, entry.most) : entry.count;
    if (entry.item && count > 0) add_to(found, {entry.item, count});
    for (std::int32_t i = 0; entry.loot && i < count; ++i) roll_into(found, world, entry.loot, occasion);
  };
  for (const LootEntry& entry : rule->always) {
    if (passes(world, entry.when, occasion)) yield(entry);
  }
  List<float> weights;
  for (const LootEntry& entry : rule->one_of) weights.push_back(passes(world, entry.when, occasion) ? entry.weight : 0);
  if (std::ranges::none_of(weights, [](float weight) { return weight > 0; })) return;
  for (std::int32_t i = 0; i < rule->rolls; ++i) yield(rule->one_of[world.random().weighted(weights)]);
}

/// In a small ring, so that each can be seen.
void scatter(World& world, Entity near, const List<Move>& falling) {
  const float radius = falling.size() > 1 ? 6 : 0;
  float turned = 0;
  for (const Move& move : falling) {
    drop(world, move.from, move.goods, near, Rotation::from_radians(turned).forward() * radius);
    turned += math::tau / static_cast<float>(falling.size());
  }
}

List<Move> rolled(World& world, Ref<kind::loot> table, Entity self, Entity activator) {
  List<Move> moves;
  for (const Goods& each : roll_loot(world, table, {self, activator, self})) moves.push_back({outside, {}, each});
  return moves;
}

void drop_on_death(World& world, const Died& died) {
  if (!world.has<Loot>(died.actor)) return;
  if (const auto* player = world.find<Player>(died.actor)) deals::deliver_kept(world, *player);
  const Loot own = world.get<Loot>(died.actor);
  List<Move> falling = rolled(world, own.table, died.actor, died.killer);
  for (const Goods& each : goods_of(world, died.actor)) {
    const bool stays = world.has<Player>(died.actor) && why_not_part_with(world, died.actor, each) != Refusal::none;
    if (own.spills && !stays) falling.push_back({died.actor, {}, each});
  }
  scatter(world, died.actor, falling);
}

}  // namespace
}  // namespace looting

List<Goods> roll_loot(World& world, Ref<kind::loot> table, const Occasion& occasion) {
  List<Goods> found;
  looting::roll_into(found, world, table, occasion);
  return found;
}

void loot(Game& game) {
  using namespace looting;
  game.add(items);
  add_rule_kind<LootRule>(game, "loot", check_table);
  game.component<Loot>();
  game.on<Died>(drop_on_death);
  add_entity_action(game, "give_loot", "Gives it a roll of a loot table.",
                    [](const ActionCall& call, const LootTable& given) {
                      for (const Move& move : rolled(call.world, given.table, call.self, call.self)) {
                        give(call.world, call.self, move.goods);
                      }
                    });
  add_entity_action(game, "drop_loot", "Drops a roll of a loot table where it stands.",
                    [](const ActionCall& call, const LootTable& given) {
                      scatter(call.world, call.self, rolled(call.world, given.table, call.self, call.activator));
                    });
  for (const char* action : {"give_loot", "drop_loot"}) require_argument(game, action, "table");
}

}  // namespace orrery::rpg
