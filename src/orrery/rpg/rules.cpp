#include "orrery/rpg/rules.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/detail/rule_files.hpp"
#include "orrery/rpg/detail/rule_setup.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::rpg {
namespace {

struct KeptSetup {
  mutable RuleSetup setup;
};

Errors check_ref(std::size_t kind, Name name, const script::Compiling& compiling) {
  if (name.empty() || is_players_copy(compiling.content)) return {};
  const Result<const RuleIndex*> index = compiling.content.load<RuleIndex>({});
  if (!index) return index.errors();
  const std::string why = (*index)->why_missing(RuleSetup::of(compiling.content).kinds[kind], name);
  return why.empty() ? Errors{} : Errors{compiling.error(why)};
}

void set_up_rules(Game& game) {
  game.add(expressions);
  game.content.add({}, KeptSetup{{.game = &game}});
  game.content.add({}, RuleChecks{[](const Content& content) { return content.load<Rules>({}).errors(); }});
  game.content.set_loader<RuleIndex>([](const Content& content, Name /*name*/) { return index_rules(content); });
  game.content.set_loader<Rules>([](const Content& content, Name /*name*/) { return load_rules(content); });
  game.content.set_fingerprint<Rules>("rules folder", [](const Rules& rules) { return rules.hash(); });
  add_check<FileName>(game, [](const FileName& file, const script::Compiling& compiling) {
    return script::check_file_exists(compiling, file.name);
  });
  add_check<Icon>(game, [](const Icon& icon, const script::Compiling& compiling) {
    if (icon.frame == 0) return Errors{};
    const Result<const SpriteSheet*> sheet = compiling.content.load<SpriteSheet>(icon.sheet.name);
    if (!sheet || icon.frame < (*sheet)->frames.size()) return Errors{};
    return Errors{compiling.error(concat('"', icon.sheet.name, "\" has no frame ", icon.frame))};
  });
  add_check<PrefabName>(game, [](const PrefabName& prefab, const script::Compiling& compiling) {
    return script::check_prefab_exists(compiling, prefab.name);
  });
  add_check<WholeRange>(game, [](const WholeRange& range, const script::Compiling& compiling) {
    if (range.least <= range.most) return Errors{};
    return Errors{
        compiling.error(concat("nothing lies from ", range.least, " to ", range.most, "; put the lesser first"))};
  });
  // The view may have had them at hand first, and that does not count as the simulation's reading them.
  const auto read = [](World& world) {
    rules_of(world);
    world.content().get<Rules>({});
  };
  game.on_start(read);
  game.system(Phase::control, read).named("rpg.rules").early();
}

}  // namespace

RuleSetup& RuleSetup::of(Game& game) {
  game.add(set_up_rules);
  return game.content.find<KeptSetup>({})->setup;
}

const RuleSetup& RuleSetup::of(const Content& content) {
  const auto* kept = content.find<KeptSetup>({});
  require(kept, "the game lacks a feature that its data needs; write game.add(rpg::all)");
  return kept->setup;
}

const RulesAtHand& rules_at_hand(const World& world) {
  auto& known = world.cache<RulesAtHand>();
  const Content& content = world.content();
  if (known.content != &content || known.revision != content.revision()) [[unlikely]] {
    const RuleSetup& setup = RuleSetup::of(content);
    if (setup.game != &world.game()) setup.game = &world.game();  // It has been moved.
    known = {&content.get<Rules>({}), &setup, &content, content.revision()};
  }
  return known;
}

const Rules& rules_of(const World& world) { return *rules_at_hand(world).rules; }

const Rules::Formula& Rules::formula(Name source) const {
  const auto found = formulas_.find(source);
  if (found == formulas_.end()) fail(concat("no definition has the formula ", source));
  return found->second;
}

std::span<const script::Connection> Rules::lines(Name source) const {
  const auto found = lines_.find(source);
  if (found == lines_.end()) fail(concat("no definition has the line ", source));
  return found->second;
}

std::span<const Name> Rules::names(const TypeInfo& type) const {
  const auto found = names_.find(&type);
  return found != names_.end() ? std::span{found->second} : std::span<const Name>{};
}

void detail::add_kind(Game& game, RuleKind kind) {
  std::vector<RuleKind>& kinds = RuleSetup::of(game).kinds;
  require(!game.content.find<RuleIndex>({}), "add the features that have rules before any content is loaded");
  script::Vocabulary::of(game).checks.emplace_back(
      kind.ref, [index = kinds.size()](const void* ref, const script::Compiling& compiling) {
        return check_ref(index, *static_cast<const Name*>(ref), compiling);
      });
  kinds.push_back(std::move(kind));
}

void detail::define(Game& game, Name name, Any definition) {
  RuleSetup& setup = RuleSetup::of(game);
  require(!game.content.find<RuleIndex>({}), "define rules before any content that uses them is loaded");
  if (std::ranges::count(setup.kinds, definition.type(), &RuleKind::type) == 0)
    fail(concat("add the feature that has ", definition.type()->name, " before defining ", name));
  setup.defined.emplace_back(name, std::move(definition));
}

void detail::check_argument(Game& game, std::string_view function, std::size_t index, const TypeInfo& ref) {
  std::vector<script::Function>& functions = script::Vocabulary::of(game).functions;
  const auto found = std::ranges::find(functions, function, &script::Function::name);
  if (found == functions.end() || index >= found->parameters.size())
    fail(concat("no function ", function, " has the argument ", index));
  found->checked_as.resize(found->parameters.size());
  found->checked_as[index] = &ref;
}

std::string title_of(const Text& title, Name name) {
  std::string words{title.empty() ? name.view() : title.view()};
  if (!title.empty() || words.empty()) return words;
  std::ranges::replace(words, '_', ' ');
  words[0] = ascii::upper(words[0]);
  return words;
}

}  // namespace orrery::rpg
