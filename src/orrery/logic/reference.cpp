#include "orrery/logic/reference.hpp"

#include <algorithm>
#include <map>

#include "orrery/core/color.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/logic/detail/type_in_words.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery {
namespace script {
namespace {

std::string joined(const std::vector<std::string>& items, std::string_view between = ", ") {
  std::string text;
  for (const std::string& item : items) text += concat(text.empty() ? "" : between, item);
  return text;
}

/// `speed = 40` where the default tells the type, and otherwise `to: place`.
std::string field_in_words(const MemberInfo& field, const void* defaults) {
  const Datum initial = read_field(*field.type, field_of(defaults, field));
  if (field.type->kind == TypeKind::enumeration) {
    return concat('`', field.name, ": ", type_in_words(*field.type), " = ", to_string(initial), '`');
  }
  if (initial.kind == DatumKind::point && field.type == &type_of<Vec2>()) {
    return concat('`', field.name, " = [", initial.point.x, ", ", initial.point.y, "]`");
  }
  if (!initial.text.empty()) return concat('`', field.name, " = \"", initial.text, "\"`");
  const bool is_plain = initial.kind == DatumKind::number || initial.kind == DatumKind::boolean;
  return concat('`', field.name, is_plain ? " = " + to_string(initial) : ": " + type_in_words(*field.type), '`');
}

std::string fields_in_words(const TypeInfo* type) {
  if (!type) return {};
  const Any defaults{*type};
  std::vector<std::string> fields;
  for (const MemberInfo& field : type->members) {
    if (field.name != "progress") fields.push_back(field_in_words(field, defaults.data()));
  }
  return joined(fields);
}

class Reference {
 public:
  explicit Reference(const Game& game) : game_(game), vocabulary_(Vocabulary::of(game.content)) {
    for (const Actions::Entry& entry : game.actions.entries()) actions_.emplace(entry.name.view(), &entry);
  }

  std::string text() {
    text_ = concat("# Reference\n\nAll that data may name. `", game_.name,
                   " reference` writes this page from the program's own registry.\n"
                   "A field or an argument is shown with its default, or else its kind.\n");
    std::map<std::string_view, const Part*> parts;
    for (const Part& part : vocabulary_.parts) parts.emplace(part.type->name, &part);
    if (!parts.empty()) text_ += "\n## Parts\n";
    for (const auto& [name, part] : parts) add_part(*part);
    add_actions();
    add_functions();
    add_components();
    return text_;
  }

 private:
  const ActionNote& note_of(const Actions::Entry& entry) const {
    static const ActionNote none;
    const auto found = std::ranges::find(vocabulary_.action_notes, entry.name, &ActionNote::action);
    return found != vocabulary_.action_notes.end() ? *found : none;
  }

  void add_table(std::string_view title, std::string_view head, const std::string& rows) {
    if (rows.empty()) return;
    text_ += concat(title, '\n', head, "\n|");
    for (auto columns = std::ranges::count(head, '|'); columns > 1; --columns) text_ += " --- |";
    text_ += '\n' + rows;
  }

  void add_part(const Part& part) {
    text_ += concat("\n### ", part.type->name, '\n', part.about.empty() ? "" : concat('\n', part.about, '\n'));
    if (const std::string fields = fields_in_words(part.type); !fields.empty())
      text_ += concat("\nFields: ", fields, ".\n");
    std::string rows;
    const std::string prefix = part.type->name + '.';
    for (const Actions::Entry& entry : game_.actions.entries()) {
      const std::string_view name = entry.name.view();
      if (!name.starts_with(prefix)) continue;
      rows += concat("| `", name.substr(prefix.size()), "` | ", fields_in_words(entry.arguments), " | ",
                     note_of(entry).about, " |\n");
      actions_.erase(name);
    }
    for (const Output& output : part.outputs) rows += concat("| `", output.name, "` | | ", output.about, " |\n");
    add_table("", "| Input or output | Takes | |", rows);
  }

  void add_actions() {
    std::string rows;
    for (const auto& [name, entry] : actions_) {
      const ActionNote& note = note_of(*entry);
      rows += concat("| `", note.is_for_entity ? "WHO." : "", name, "` | ", fields_in_words(entry->arguments), " | ",
                     note.about, " |\n");
    }
    add_table("\n## Actions\n\nWHO is a target, or `self` if it is left out.\n", "| Action | Takes | |", rows);
  }

  void add_functions() {
    const auto word = [](DatumKind kind) {
      return kind == DatumKind::none ? "any"
                                     : std::string{type_of<DatumKind>().members[static_cast<std::size_t>(kind)].name};
    };
    std::map<std::string_view, std::string> rows;
    for (const Function& function : vocabulary_.functions) {
      std::vector<std::string> parameters(function.parameters.size());
      std::ranges::transform(function.parameters, parameters.begin(), word);
      rows[function.name] = concat("| `", function.name, '(', joined(parameters), ")` | ", word(function.result), " | ",
                                   function.about, " |\n");
    }
    std::string all;
    for (const auto& [name, row] : rows) all += row;
    add_table("\n## Functions\n", "| Function | Gives | |", all);
  }

  void add_components() {
    const std::vector<const TypeInfo*> declared = game_.declared_types();
    std::string rows;
    for (const std::string_view name : game_.component_names()) {
      const TypeInfo* type = game_.find_component(name);
      if (std::ranges::count(declared, type) == 0 || vocabulary_.find_part(*type)) continue;
      rows += concat("| `", name, "` | ", fields_in_words(type), " |\n");
    }
    add_table("\n## Other components\n", "| Component | Fields |", rows);
  }

  const Game& game_;
  const Vocabulary& vocabulary_;
  std::map<std::string_view, const Actions::Entry*> actions_;  ///< Those that no part has listed.
  std::string text_;
};

}  // namespace

std::string type_in_words(const TypeInfo& type) {
  if (type.item) return "list";
  if (const MemberInfo* output = trees::output_in(type)) return "out " + type_in_words(*output->type);
  if (type.kind == TypeKind::enumeration) {
    const std::vector<std::string_view> names = type.member_names();
    return joined({names.begin(), names.end()}, "/");
  }
  if (&type == &type_of<Datum>()) return "any";
  if (&type == &type_of<Place>()) return "place";
  if (&type == &type_of<Formula>()) return "formula";
  if (&type == &type_of<Color>()) return "colour";
  if (&type == &type_of<Rotation>()) return "degrees";
  const std::optional<DatumKind> kind = kind_of_field(type);
  return kind ? std::string{type_of<DatumKind>().members[static_cast<std::size_t>(*kind)].name} : "table";
}

}  // namespace script

std::string reference_of(const Game& game) { return script::Reference{game}.text(); }

}  // namespace orrery
