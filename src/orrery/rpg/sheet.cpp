#include <algorithm>

#include "orrery/rpg/detail/rule_setup.hpp"
#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {
namespace {

/// It stands for an Actor's own fields among its sources.
const Trait own_fields;
const Trait taken_off;

constexpr std::size_t most_sources = 1024;

std::uint16_t bits_of(std::span<const Act> acts) {
  unsigned bits = 0;
  for (const Act act : acts) bits |= 1U << static_cast<unsigned>(act);
  return static_cast<std::uint16_t>(bits);
}

const Amount* amount_for(const List<Modifier>& modifiers, Name stat) {
  for (const Modifier& modifier : modifiers) {
    if (modifier.stat.name == stat) return &modifier.amount;
  }
  return nullptr;
}

}  // namespace

Sheet::Sheet(const World& world, Entity entity) : world_(&world), entity_(entity) {
  const RulesAtHand& known = rules_at_hand(world);
  rules_ = known.rules;
  const auto* actor = world.find<Actor>(entity);
  if (!actor) return;
  if (const auto* race = rules_->find<RaceRule>(actor->race)) add({&race->gives});
  if (const auto* calling = rules_->find<ClassRule>(actor->class_name)) add({&calling->gives});
  const auto own = static_cast<std::int32_t>(count_);
  add({&own_fields});
  for (const Ref<kind::trait> name : actor->traits) {
    if (const auto* trait = rules_->find<TraitRule>(name)) add({.trait = &trait->gives, .parent = own});
  }
  for (const RuleSetup::TraitSource& source : known.setup->trait_sources) source.gather(*this);
}

void Sheet::add(const Source& source) {
  if (count_ >= most_sources) return;
  Source child = source;
  child.parent = static_cast<std::int32_t>(count_);
  (count_ < few ? first_[count_] : rest_.emplace_back()) = source;
  ++count_;
  for (const Ref<kind::trait> name : source.trait->traits) {
    const auto* trait = rules_->find<TraitRule>(name);
    child.trait = trait ? &trait->gives : &taken_off;
    add(child);
  }
}

void Sheet::remove(Name tag) {
  for (std::size_t i = 0; i < count_; ++i) {
    Source& source = i < few ? first_[i] : rest_[i - few];
    if (source.tag == tag) source.trait = &taken_off;
  }
}

bool Sheet::is_active(const Source& source) const {
  const auto holds = [this](const Source& own) {
    return (own.parent < 0 || is_active(at(static_cast<std::size_t>(own.parent)))) &&
           amount_on(*this, own.trait->when.source, 1) != 0;
  };
  if (source.parent < 0) return source.trait->when.source.empty() || holds(source);
  // A named trait counts once, however many give it.
  for (std::size_t i = 0; &at(i) != &source; ++i) {
    if (at(i).trait == source.trait && holds(at(i))) return false;
  }
  return holds(source);
}

float Sheet::value_of(const Amount& amount) const { return amount_on(*this, amount.source, 0); }

float Sheet::stat(Name name) const {
  const auto* rule = rules_->find<StatRule>(name);
  if (!rule) {
    std::vector<std::string_view> names;
    for (const Name known : rules_->names<StatRule>()) names.push_back(known.view());
    fail(concat("there is no stat ", name, did_you_mean(name.view(), names)));
  }
  const StatValue* own = nullptr;
  if (const auto* actor = world_->find<Actor>(entity_)) {
    for (const StatValue& each : actor->stats) own = each.stat.name == name ? &each : own;
  }
  const Source* base = foremost([&](const Trait& trait) {
    return &trait == &own_fields ? own != nullptr : amount_for(trait.stats, name) != nullptr;
  });
  float sum = !base                               ? value_of(rule->base)
              : own && base->trait == &own_fields ? own->value
                                                  : value_of(*amount_for(base->trait->stats, name));
  float factor = 1;
  each([name](const Trait& trait) { return amount_for(trait.add, name) || amount_for(trait.multiply, name); },
       [&](const Source& source) {
         if (const Amount* added = amount_for(source.trait->add, name)) sum += value_of(*added) * source.strength;
         if (const Amount* times = amount_for(source.trait->multiply, name)) {
           const float given = value_of(*times);
           factor =
               math::clamp(factor * (source.strength == 1 ? given : math::lerp(1, given, source.strength)), 0.0F, 1e9F);
         }
       });
  const float value = math::clamp(sum * factor, rule->least, rule->most);
  return rule->whole ? math::floor(value + 1e-4F) : value;
}

float Sheet::resistance(Ref<kind::damage> type) const {
  float sum = 0;
  each([](const Trait& trait) { return !trait.resists.empty(); },
       [&](const Source& source) {
         for (const Resistance& each : source.trait->resists)
           sum += each.type == type ? value_of(each.share) * source.strength : 0;
       });
  return math::min(sum, 1.0F);
}

std::uint16_t Sheet::acts() const {
  unsigned can = bits_of(std::array{Act::move, Act::attack, Act::cast, Act::use_items, Act::be_hit}), cannot = 0;
  each([](const Trait& trait) { return !trait.can.empty() || !trait.cannot.empty(); },
       [&](const Source& source) {
         can |= bits_of(source.trait->can);
         cannot |= bits_of(source.trait->cannot);
       });
  return static_cast<std::uint16_t>(can & ~cannot);
}

Ref<kind::faction> Sheet::faction() const {
  static const Ref<kind::faction> players{"players"};
  const auto* actor = world_->find<Actor>(entity_);
  const Source* source =
      foremost([actor](const Trait& trait) { return bool{&trait == &own_fields ? actor->faction : trait.faction}; });
  if (!source) return world_->has<Player>(entity_) ? players : Ref<kind::faction>{};
  return source->trait == &own_fields ? actor->faction : source->trait->faction;
}

bool Sheet::has_trait(Name trait) const {
  const auto* rule = rules_->find<TraitRule>(trait);
  return rule && foremost([rule](const Trait& each) { return &each == &rule->gives; });
}

List<Ref<kind::ability>> Sheet::spells() const {
  List<Ref<kind::ability>> known;
  const auto learn = [&known](Ref<kind::ability> ability) {
    if (!known.contains(ability)) known.push_back(ability);
  };
  each([](const Trait& trait) { return !trait.spells.empty() || &trait == &own_fields; },
       [&](const Source& source) {
         const auto& actor = world_->get<Actor>(entity_);
         if (source.trait == &own_fields) std::ranges::for_each(actor.spells, learn);
         for (const Spell& spell : source.trait->spells) {
           if (spell.level <= actor.level) learn(spell.ability);
         }
       });
  return known;
}

void Sheet::perform_each(World& world, Script Trait::* script, const Occasion& occasion) const {
  each([script](const Trait& trait) { return !(trait.*script).lines.empty(); },
       [&](const Source& source) { perform(world, source.trait->*script, occasion); });
}

void add_trait_source(Game& game, Sheet::Rank rank, void (*gather)(Sheet& sheet)) {
  std::vector<RuleSetup::TraitSource>& sources = RuleSetup::of(game).trait_sources;
  sources.insert(std::ranges::upper_bound(sources, rank, {}, &RuleSetup::TraitSource::rank), {rank, gather});
}

}  // namespace orrery::rpg
