#include "orrery/editor/detail/tree/catalogue.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/trees/stock.hpp"
#include "orrery/logic/detail/type_in_words.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::editor::tree {
namespace {

NodeType type_of_stock(const trees::Stock& stock) {
  const bool asks = stock.kind == trees::Kind::script_condition || stock.kind == trees::Kind::was_updated;
  const Family family = stock.most_children > 1    ? Family::control
                        : stock.most_children == 1 ? Family::decorator
                        : asks                     ? Family::condition
                                                   : Family::action;
  NodeType type{std::string{stock.id}, std::string{stock.about}, family, stock.most_children};
  for (const trees::StockPort& port : stock.listed_ports())
    type.ports.push_back({std::string{port.name}, {}, std::string{port.usual}, port.is_required});
  return type;
}

NodeType type_of_action(const Game& game, const Actions::Entry& action) {
  NodeType type{std::string{action.name.view()}, about_action(game, action.name)};
  type.family = type.about.starts_with("Succeeds") ? Family::condition : Family::action;
  const std::vector<script::ActionNote>& notes = script::Vocabulary::of(game.content).action_notes;
  const auto note = std::ranges::find(notes, action.name, &script::ActionNote::action);
  for (const MemberInfo* field : script::parameters_of(action)) {
    const Any defaults{*action.arguments};
    const Datum usual = script::read_field(*field->type, field_of(defaults.data(), *field));
    const bool is_plain = usual.kind == DatumKind::number || usual.kind == DatumKind::boolean || !usual.text.empty();
    type.ports.push_back({std::string{field->name}, script::type_in_words(*field->type),
                          is_plain ? to_string(usual) : "",
                          note != notes.end() && std::ranges::count(note->required, field->name) > 0});
  }
  return type;
}

}  // namespace

Color color_of(Family family) {
  constexpr std::array colors{ink::violet, Color::rgb(0xf08cc0), Color::rgb(0x5fd0c5),
                              ink::info,   Color::rgb(0xf29766), ink::dim};
  return colors[static_cast<std::size_t>(family)];
}

const char* name_of(Family family) {
  constexpr std::array names{"control", "decorator", "condition", "action", "subtree", "unknown"};
  return names[static_cast<std::size_t>(family)];
}

TreeStep NodeType::fresh() const {
  TreeStep step{name, {}, family == Family::subtree};
  for (const PortType& port : ports) {
    if (port.is_required && !port.usual.empty()) step.attributes.push_back({port.name, port.usual});
  }
  return step;
}

std::vector<NodeType> types_of(const Game& game) {
  std::vector<NodeType> types, actions;
  for (const trees::Stock& stock : trees::stock_nodes()) types.push_back(type_of_stock(stock));
  for (const Actions::Entry& action : game.actions.entries()) actions.push_back(type_of_action(game, action));
  // The inputs of parts, such as Door.open, come last.
  sort_by(actions, [](const NodeType& type) {
    return std::pair{type.name.find('.') != type.name.npos, std::string_view{type.name}};
  });
  types.insert(types.end(), actions.begin(), actions.end());
  return types;
}

NodeType type_of_subtree(const TreeFile::Tree& tree) {
  NodeType type{tree.id, "Runs that tree, which has a blackboard of its own. Double-click to open it.",
                Family::subtree};
  for (const auto& [name, usual] : tree.ports) type.ports.push_back({name, {}, usual});
  type.ports.push_back({"_autoremap", "boolean", "false"});
  return type;
}

}  // namespace orrery::editor::tree
