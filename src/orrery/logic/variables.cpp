#include "orrery/logic/variables.hpp"

#include <algorithm>

#include "orrery/logic/vocabulary.hpp"

namespace orrery {
namespace {

struct StoredVariable {
  Name name;
  Datum value;
};
ORRERY_DESCRIBE(StoredVariable, name, value);

/// A singleton: the variables that have been set, by name.
struct StoredVariables {
  List<StoredVariable> entries;
};
ORRERY_DESCRIBE(StoredVariables, entries);

const script::Global& declaration_of(const World& world, Name name) {
  const auto& globals = world.content().get<script::Globals>({});
  const auto found = globals.entries.find(name.view());
  if (found == globals.entries.end()) fail(script::why_undeclared(globals, name.view()));
  return found->second;
}

}  // namespace

void declare_variable(Game& game, Name name, Datum initial) {
  game.add(expressions);
  require(!game.content.find<script::Globals>({}), "declare variables before any content that uses them is loaded");
  require(initial.kind != DatumKind::none, "a variable needs a first value");
  const bool is_new =
      script::Vocabulary::of(game).declared.entries.emplace(name.view(), script::Global{std::move(initial)}).second;
  if (!is_new) fail(concat("there already is a variable called ", name));
}

Datum variable(const World& world, Name name) {
  const script::Global& declared = declaration_of(world, name);
  return declared.formula.empty() ? script::current_value(world, name, declared.initial)
                                  : declared.formula.evaluate(world);
}

void set_variable(World& world, Name name, Datum value) {
  const script::Global& declared = declaration_of(world, name);
  if (!declared.formula.empty()) fail(concat('$', name, " is computed, and cannot be set"));
  if (value.kind != declared.initial.kind) fail(script::why_other_kind(name, declared.initial.kind, value.kind));
  script::change_variable(world, name, declared.initial, std::move(value));
}

namespace script {

Result<Globals> declared_variables(const Content& content) {
  Globals all = Vocabulary::of(content).declared;
  if (!content.find<FileFinder>({})) return all;
  const Result<const VariablesFile*> file = content.load<VariablesFile>({});
  if (!file) return file.errors();
  Errors errors;
  for (const auto& [name, global] : (*file)->globals.entries) {
    if (all.entries.emplace(name, global).second) continue;
    errors.push_back(global.where);
    errors.back().message = concat("the game's code declares ", name, " too; remove one");
  }
  if (!errors.empty()) return errors;
  return all;
}

const Datum* stored_variable(const World& world, Name name) {
  const List<StoredVariable>& entries = world.get<StoredVariables>().entries;
  const auto* found = std::ranges::lower_bound(entries, name, {}, &StoredVariable::name);
  return found != entries.end() && found->name == name ? &found->value : nullptr;
}

void store_variable(World& world, Name name, Datum value) {
  List<StoredVariable>& entries = world.edit<StoredVariables>().entries;
  auto* found = std::ranges::lower_bound(entries, name, {}, &StoredVariable::name);
  if (found == entries.end() || found->name != name) {
    found = &entries.insert(static_cast<std::size_t>(found - entries.begin()), {name});
  }
  found->value = std::move(value);
}

const Datum& current_value(const World& world, Name name, const Datum& initial) {
  // An update may have given the variable another kind since the world was saved.
  const Datum* stored = stored_variable(world, name);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): initial values are content, and last.
  return stored && stored->kind == initial.kind ? *stored : initial;
}

void change_variable(World& world, Name name, const Datum& initial, Datum value) {
  const bool differs = current_value(world, name, initial) != value;
  if (differs || !stored_variable(world, name)) store_variable(world, name, std::move(value));
  if (differs) world.fire(VariableChanged{name});
}

std::string why_undeclared(const Globals& globals, std::string_view name) {
  std::vector<std::string> spelt;
  spelt.reserve(globals.entries.size());
  for (const auto& [known, global] : globals.entries) spelt.push_back('$' + known);
  const std::string hint = did_you_mean(concat('$', name), std::vector<std::string_view>{spelt.begin(), spelt.end()});
  return concat("there is no variable $", name, hint.empty() ? "; declare it in variables.toml" : hint);
}

std::string why_other_kind(Name name, DatumKind kind, DatumKind given) {
  return concat('$', name, " holds ", kind_name(kind), ", and cannot be set to ", kind_name(given));
}

}  // namespace script
}  // namespace orrery
