#include "orrery/logic/vocabulary.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"

namespace orrery::script {
namespace {

struct KeptVocabulary {
  mutable Vocabulary vocabulary;
};

Errors check_exists(const Compiling& compiling, Name name, std::string (*FileFinder::*why_not)(const Content&, Name)) {
  const auto* finder = compiling.content.find<FileFinder>({});
  std::string why = finder && !name.empty() ? (finder->*why_not)(compiling.content, name) : "";
  return why.empty() ? Errors{} : Errors{compiling.error(std::move(why))};
}

/// Each once: those of a value and all that is in it.
void gather_types(const TypeInfo& type, const void* value, std::vector<const TypeInfo*>& types) {
  if (std::ranges::find(types, &type) == types.end()) types.push_back(&type);
  if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) gather_types(*field.type, field_of(value, field), types);
  } else if (type.item) {
    for (std::size_t i = 0; i < item_count(type, value); ++i) gather_types(type.item(), item_of(type, value, i), types);
  } else if (const auto* any = static_cast<const Any*>(value); type.kind == TypeKind::any && !any->empty()) {
    gather_types(*any->type(), any->data(), types);
  }
}

}  // namespace

Vocabulary& Vocabulary::of(Game& game) {
  if (!game.content.find<KeptVocabulary>({})) game.content.add({}, KeptVocabulary{});
  return game.content.find<KeptVocabulary>({})->vocabulary;
}

const Vocabulary& Vocabulary::of(const Content& content) {
  static const Vocabulary empty;
  const auto* kept = content.find<KeptVocabulary>({});
  return kept ? kept->vocabulary : empty;
}

const Function* Vocabulary::find_function(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found != functions.end() ? &*found : nullptr;
}

const Part* Vocabulary::find_part(const TypeInfo& type) const {
  const auto found = std::ranges::find(parts, &type, &Part::type);
  return found != parts.end() ? &*found : nullptr;
}

void Vocabulary::add(Function function) {
  if (find_function(function.name)) fail(concat("there already is a function called ", function.name));
  functions.push_back(std::move(function));
}

Part& Vocabulary::part_for(const TypeInfo& type) {
  const auto found = std::ranges::find(parts, &type, &Part::type);
  return found != parts.end() ? *found : parts.emplace_back(Part{&type});
}

Errors check_value(const TypeInfo& type, const void* value, const Compiling& compiling) {
  std::vector<const TypeInfo*> held;
  gather_types(type, value, held);
  Errors errors;
  for (const auto& [wanted, check] : Vocabulary::of(compiling.content).checks) {
    if (std::ranges::find(held, wanted) == held.end()) continue;
    const auto visit = [&errors, &compiling, run = &check](void* found) {
      for (Error& error : (*run)(found, compiling)) {
        const bool is_placed = !error.file.empty() || !error.place.empty();
        errors.push_back(is_placed ? std::move(error) : compiling.error(std::move(error.message)));
      }
    };
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the checks only read.
    visit_each(type, const_cast<void*>(value), *wanted, visit);
  }
  return errors;
}

Errors check_file_exists(const Compiling& compiling, Name file) {
  return check_exists(compiling, file, &FileFinder::why_no_file);
}

Errors check_prefab_exists(const Compiling& compiling, Name prefab) {
  return check_exists(compiling, prefab, &FileFinder::why_no_prefab);
}

}  // namespace orrery::script

namespace orrery {

void require_argument(Game& game, Name action, std::string_view argument) {
  std::vector<script::ActionNote>& notes = script::Vocabulary::of(game).action_notes;
  const auto note = std::ranges::find(notes, action, &script::ActionNote::action);
  const TypeInfo* arguments = note != notes.end() ? game.actions.find(action)->arguments : nullptr;
  if (!arguments || !arguments->member(argument)) fail(concat("no action ", action, " has the argument ", argument));
  note->required.emplace_back(argument);
}

}  // namespace orrery
