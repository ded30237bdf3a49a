#include "orrery/editor/detail/tree/node_form.hpp"

#include <algorithm>
#include <set>

namespace orrery::editor::tree {
namespace {

constexpr auto conditions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"_skipIf", "It is skipped if this is true."},
    {"_while", "It runs only while this is true."},
    {"_successIf", "It succeeds at once if this is true."},
    {"_failureIf", "It fails at once if this is true."},
    {"_onSuccess", "A script for when it succeeds."},
    {"_onFailure", "A script for when it fails."},
    {"_onHalted", "A script for when it is halted."},
    {"_post", "A script for when it ends."},
});

/// Each `{entry}` that the tree's ports name.
std::vector<std::string> entries_of(const TreeFile::Tree& tree) {
  std::set<std::string> entries;
  for (const TreeStep::Attribute& port : tree.ports) entries.insert(concat('{', port.name, '}'));
  for (const TreeFile::Node& node : tree.nodes) {
    for (const auto& [name, value] : node.step.attributes) {
      if (value.starts_with('{') && value.find_first_of(" (.=") == value.npos) entries.insert(value);
    }
  }
  return {entries.begin(), entries.end()};
}

constexpr std::string_view unset = "(its default)";

std::vector<std::string> choices_for(const Desk& desk, const TreeFile::Tree& tree, const PortType& port) {
  std::vector<std::string> choices{std::string{unset}};
  const auto also = [&choices](const std::vector<std::string>& more) {
    choices.insert(choices.end(), more.begin(), more.end());
  };
  if (port.kind == "boolean") also({"true", "false"});
  if (port.kind.find('/') != port.kind.npos) {
    for (std::size_t at = 0, end = 0; end != port.kind.npos; at = end + 1) {
      end = port.kind.find('/', at);
      choices.push_back(port.kind.substr(at, end - at));
    }
  }
  also(entries_of(tree));
  if (port.kind == "place" || port.kind == "entity") {
    also({"{player}"});
    also(object_names(desk));
  }
  return choices;
}

/// Returns its new value.
std::optional<std::string> port_line(const Desk& desk, const TreeFile::Tree& tree, const PortType& port,
                                     std::string value, std::string_view about) {
  const bool is_output = port.kind.starts_with("out ");
  form_label(port.name, port.is_required && value.empty() ? ink::bad : is_output ? ink::accent : ink::dim);
  const std::string id = "port " + port.name;
  std::optional<std::string> given;
  if (is_output || port.kind == "place" || port.kind == "entity" || port.kind == "boolean" ||
      port.kind.find('/') != port.kind.npos) {
    given = choose(id, value.empty() ? port.usual : value, [&] { return choices_for(desk, tree, port); }, true);
    if (given == unset) given = "";
    if (given && is_output && !given->empty() && !given->starts_with('{')) given = concat('{', *given, '}');
  } else if (field(id, value, (port.usual.empty() ? port.kind : port.usual).c_str())) {
    given = value;
  }
  tip(!about.empty()      ? std::string{about}
      : is_output         ? concat("The entry of the blackboard that gets the ", port.kind.substr(4), '.')
      : port.kind.empty() ? ""
                          : concat(port.kind, ", or an {entry} of the blackboard, or an {expression}"));
  return given;
}

void node_buttons(Desk& desk, TreeEditor& editor, const TreeFile::Node& node, Palette& palette) {
  if (button("Wrap", "Puts a new node in its place, and it under that.")) palette.open(Palette::Use::wrap);
  same_line_if_fits("Change");
  if (button("Change", "Makes it a node of another type.")) palette.open(Palette::Use::retype);
  const bool parent_has_room = editor.has_room(node.slot.parent);
  same_line_if_fits("Duplicate");
  if (button("Duplicate", "Ctrl+D", parent_has_room)) editor.copy(desk);
  same_line_if_fits("Unwrap");
  if (button("Unwrap", "Puts its children in its place.",
             node.child_count == 1 || (node.child_count > 1 && parent_has_room)))
    editor.unwrap(desk);
  same_line_if_fits("Delete node");
  if (button("Delete node", "With all that is under it.")) editor.remove(desk);
}

}  // namespace

void node_form(Desk& desk, TreeEditor& editor, const Findings& findings, Palette& palette) {
  // Copies, since an edit replaces what the editor holds.
  const Source source = editor.source();
  const TreeFile::Tree& tree = *editor.tree();
  const std::size_t index = editor.selected;
  const TreeFile::Node& node = tree.nodes[index];
  const NodeType type = editor.type_of(node.step);

  text(node.step.type, color_of(type.family));
  if (const trees::Standing standing = findings.standing_of(index); standing != trees::Standing::unknown) {
    same_line_if_fits(name_of(standing));
    text(name_of(standing), color_of(standing));
  }
  if (!type.about.empty()) hint(type.about);
  if (!node.comment.empty()) hint(node.comment, ink::text);
  for (auto [error, end] = findings.errors.equal_range(index); error != end; ++error) hint(error->second, ink::bad);

  std::vector<PortType> ports = type.ports;
  ports.push_back({"name"});
  for (const TreeStep::Attribute& attribute : node.step.attributes) {
    if (std::ranges::count(ports, attribute.name, &PortType::name) == 0) ports.push_back({attribute.name});
  }
  ImGui::PushID(static_cast<int>(index));
  for (const PortType& port : ports) {
    const std::string* value = node.step.find(port.name);
    const auto* condition = std::ranges::find(conditions, port.name, [](const auto& each) { return each.first; });
    const std::string_view about = condition != conditions.end() ? condition->second
                                   : port.name == "name"         ? "A label for people."
                                                                 : "";
    if (const auto given = port_line(desk, tree, port, value ? *value : "", about))
      editor.set(desk, index, port.name, *given);
  }
  const auto others = [&node] {
    std::vector<std::string> names;
    for (const auto& [name, about] : conditions) {
      if (!node.step.find(name)) names.emplace_back(name);
    }
    return names;
  };
  ImGui::SetNextItemWidth(-1);
  const char* offer = node.step.is_subtree ? "Add a condition or a port" : "Add a condition";
  if (const auto name = choose("more", offer, others, node.step.is_subtree); name && !node.step.find(*name))
    editor.set(desk, index, *name, "", true);
  ImGui::PopID();
  node_buttons(desk, editor, node, palette);
}

}  // namespace orrery::editor::tree
