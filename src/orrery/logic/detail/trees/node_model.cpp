#include "orrery/core/reflect.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/logic/reference.hpp"

namespace orrery {
namespace {

std::string as_xml(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '"' ? "&quot;" : std::string(1, letter);
  }
  return safe;
}

std::string port_as_xml(const MemberInfo& field, const Any& defaults) {
  const bool is_output = trees::output_in(*field.type) != nullptr;
  const Datum initial = script::read_field(*field.type, field_of(defaults.data(), field));
  const bool has_default =
      initial.kind == DatumKind::number || initial.kind == DatumKind::boolean || !initial.text.empty();
  return concat("      <", is_output ? "output" : "input", "_port name=\"", field.name, '"',
                has_default ? concat(" default=\"", as_xml(to_string(initial)), '"') : "", "/>\n");
}

}  // namespace

std::string node_model_of(const Game& game) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n  <TreeNodesModel>\n";
  text +=
      "    <Action ID=\"Send\">\n      <input_port name=\"to\">A target and an input, such as gate.open</input_port>\n "
      "   </Action>\n";
  for (const Actions::Entry& entry : game.actions.entries()) {
    text += concat("    <Action ID=\"", as_xml(entry.name.view()), "\">\n");
    for (const MemberInfo* field : script::parameters_of(entry)) text += port_as_xml(*field, Any{*entry.arguments});
    text += "    </Action>\n";
  }
  return text + "  </TreeNodesModel>\n</root>\n";
}

}  // namespace orrery
