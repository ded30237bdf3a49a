#include "orrery/content/detail/object_components.hpp"

#include <algorithm>

#include "orrery/content/detail/library.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('.')); }

/// Whether text alone fills it, as in `Interactable = "open, kick"`.
bool takes_word(const TypeInfo& type) { return !type.members.empty() && type.members[0].type->kind == TypeKind::name; }

/// The value inside tables, as a path such as "linear.x" says.
Value nested(std::string_view path, Value value) {
  for (std::int64_t depth = 1;; ++depth) {
    const std::size_t dot = depth < limits::nesting ? path.rfind('.') : path.npos;
    Value table;
    table.set(std::string{path.substr(dot + 1)}, std::move(value));
    if (dot == path.npos) return table;
    value = std::move(table);
    path = path.substr(0, dot);
  }
}

}  // namespace

ComponentFiller::ComponentFiller(const Content& content)
    : game_(*Library::of(content).game), parts_(script::Vocabulary::of(content)), names_(game_.component_names()) {}

void ComponentFiller::fill(BundledEntity& entity, std::size_t from_prefab, const Value& properties,
                           const PropertyReader& reader, Report& report) {
  for (const Value& property : properties.items) report.add(fill_one(entity, from_prefab, property, reader));
}

const ComponentFiller::Meaning& ComponentFiller::meaning_of(std::string_view word) {
  const auto [found, is_new] = meanings_.try_emplace(std::string{word});
  Meaning& meaning = found->second;
  if (!is_new) return meaning;
  meaning.component = settable_component(game_, word);
  // Components are written with a capital, so "health.max" is the map's own word, and no slip.
  if (meaning.component || word.empty() || word[0] < 'A' || word[0] > 'Z') return meaning;
  const std::string hint = did_you_mean(word, names_);
  for (const std::string_view name : names_) {
    if (!hint.empty() && hint.ends_with(concat(' ', name, '?'))) meaning.misspelt = settable_component(game_, name);
  }
  return meaning;
}

Errors ComponentFiller::fill_one(BundledEntity& entity, std::size_t from_prefab, const Value& property,
                                 const PropertyReader& reader) {
  const auto refusal = [&](const std::string& why) {
    return Errors{{reader.file, reader.line, reader.place, concat("property ", in_quotes(property.key), why)}};
  };
  const std::string_view head = first_part(property.key);
  const bool is_path = head.size() < property.key.size(), is_table = property.kind == Value::Kind::table;
  const std::string_view rest = is_path ? std::string_view{property.key}.substr(head.size() + 1) : "";
  const std::span<Any> own{entity.components.data(), from_prefab};
  const auto [type, misspelt] = meaning_of(head);

  if (type) {
    if (is_path) return reader.read(*type, ensure(entity, *type), nested(rest, property), type->name);
    const bool is_part = parts_.find_part(*type) != nullptr;
    if ((type->members.empty() || type == &type_of<Body>() || is_part) && property.kind == Value::Kind::boolean) {
      if (property.integer != 0) ensure(entity, *type);
      return {};
    }
    // A plain "Sprite" or "Player" on any other object may well be meant for another engine.
    const bool is_aimed = is_table || (is_part && takes_word(*type) && !property.text.empty()) ||
                          std::ranges::count(own, type, &Any::type) > 0;
    return is_aimed ? reader.read(*type, ensure(entity, *type), property, type->name) : Errors{};
  }

  const auto has_field = [head](const Any& component) { return component.type()->member(head) != nullptr; };
  if (const auto first = std::ranges::find_if(own, has_field); first != own.end()) {
    const auto second = std::find_if(first + 1, own.end(), has_field);
    if (second == own.end()) {
      return reader.read(*first->type(), first->data(), nested(property.key, property), first->type()->name);
    }
    if (head == "layer") return {};  // It has been given to all that draws.
    return refusal(concat(" could be a field of ", first->type()->name, " or of ", second->type()->name, "; call it ",
                          first->type()->name, '.', property.key, " or ", second->type()->name, '.', property.key));
  }

  if (!misspelt) return {};
  const auto is_field = [near = misspelt](const Value& entry) { return near->member(entry.key) != nullptr; };
  const bool fits = is_path ? misspelt->member(first_part(rest)) != nullptr
                            : is_table && !property.items.empty() && std::ranges::all_of(property.items, is_field);
  return fits ? refusal(concat(": there is no component ", head, "; did you mean ", misspelt->name, '?')) : Errors{};
}

}  // namespace orrery::content
