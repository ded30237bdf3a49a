#pragma once

#include <map>

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// Content, under the empty name. It grows while the game is set up, and is then only read.
struct RuleSetup {
  static RuleSetup& of(Game& game);
  /// A Fault in a game that has none of this layer's features.
  static const RuleSetup& of(const Content& content);

  struct TraitSource {
    Sheet::Rank rank;
    void (*gather)(Sheet&);
  };

  mutable const Game* game = nullptr;
  std::vector<detail::RuleKind> kinds;
  std::vector<std::pair<Name, Any>> defined;
  std::vector<TraitSource> trait_sources;  ///< By rank.
};

/// Content, under the empty name: which definitions there are. What the rules lead to may ask for this as they load.
struct RuleIndex {
  struct Entry {
    const detail::RuleKind* kind = nullptr;
    Name name;
    const Any* from_code = nullptr;
    Name file;
    Value written;
  };

  std::vector<Entry> entries;
  std::map<std::pair<const detail::RuleKind*, Name>, std::size_t> places;
  Errors errors;  ///< Of tables that were left out.

  std::string why_missing(const detail::RuleKind& kind, Name name) const;
};

Result<RuleIndex> index_rules(const Content& content);
Result<Rules> load_rules(const Content& content);

/// The rules with their set-up, as a world has them at hand.
struct RulesAtHand {
  const Rules* rules = nullptr;
  const RuleSetup* setup = nullptr;
  const Content* content = nullptr;  ///< A world may be assigned another game's.
  std::uint64_t revision = 0;
};
const RulesAtHand& rules_at_hand(const World& world);

/// What formulas may name besides stats, in the order of their slots.
enum class Fact : std::uint8_t { level, health, mana, health_share, since_hurt, since_hitting, aim, aim_from, target };
ORRERY_DESCRIBE(Fact, level, health, mana, health_share, since_hurt, since_hitting, aim, aim_from, target);

/// `amount_of`, with the stats of this sheet.
float amount_on(const Sheet& sheet, Name source, float otherwise);

}  // namespace orrery::rpg
