#include "orrery/editor/detail/cutscene/starter.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/yarn/insight.hpp"

namespace orrery::editor::cutscene {
namespace {

/// One way to start a dialogue: a part, how to give that to an object, and its output.
struct Cause {
  const char *words, *part, *property, *output;
};
constexpr Cause at_start{"the level starts", "Relay", "Relay.at_start", "on_trigger"},
    on_talk{"a player talks to it", "Interactable", "Interactable.verbs", "on_talk"},
    on_enter{"a player walks in", "Trigger", "Trigger.once", "on_enter"};
constexpr std::array causes{&at_start, &on_talk, &on_enter};
constexpr std::string_view wire = "Dialogue.start";

/// Empty if the object lacks it.
std::string field_text(const Desk& desk, const Receiver& object, std::string_view component, std::string_view name) {
  const void* value = object.find(desk, component);
  const MemberInfo* member = value ? desk.game.find_component(component)->member(name) : nullptr;
  return member ? to_string(script::read_field(*member->type, field_of(value, *member))) : "";
}

/// The object may get its part from its class or its prefab, and the wire is put after those that it has.
void give(Desk& desk, const Receiver& object, const std::string& title, const Cause& cause) {
  const std::string label = concat("Give ", title, " to ", desk.label_of(object.entity));
  const std::string verbs = field_text(desk, object, on_talk.part, "verbs");
  const bool has_part = object.find(desk, cause.part) != nullptr;
  if (!object.set(desk, label, "Dialogue.node", Value::of_text(title))) return;
  if (&cause == &on_talk && verbs.find("talk") == verbs.npos) {
    object.set(desk, label, cause.property, Value::of_text(verbs.empty() ? "talk" : verbs + ", talk"));
  } else if (&cause == &at_start || !has_part) {
    object.set(desk, label, cause.property, Value::of_boolean(true));
  }
  for (const Cause* each : causes) {
    desk.change_map(label, object.map, [&](const edit::MapFile& map) -> Result<edit::Splices> {
      const Result<Value> properties = map.properties(object.owner);
      if (!properties) return properties.errors();
      const Value* old = properties->find(each->output);
      const std::string wires = old ? old->text : "";
      if (each != &cause) return wires == wire ? map.erase_property(object.owner, each->output) : edit::Splices{};
      if (wires.find(wire) != wires.npos) return edit::Splices{};
      return map.set_property(object.owner, cause.output,
                              Value::of_text(concat(wires, wires.empty() ? "" : "\n", wire)));
    });
  }
  desk.say(concat(desk.label_of(object.entity), " starts ", title, " when ", cause.words, '.'));
}

}  // namespace

void Starter::draw(Desk& desk, const std::string& title) {
  const auto* insight = desk.game.content.find<yarn::Insight>({});
  const Receiver object{desk, insight ? insight->part : nullptr};
  std::vector<std::string> offered;
  for (const Cause* cause : causes) {
    const TypeInfo* part = desk.game.find_component(cause->part);
    const std::string_view property = cause->property;
    if (part && part->member(property.substr(property.find('.') + 1))) offered.emplace_back(cause->words);
  }
  if (!object.why_not.empty() || offered.empty()) {
    hint(offered.empty() ? "This game has no wiring. Write game.add(logic) in its code." : object.why_not);
    return mark("cannot give");
  }
  if (std::exchange(asked_for_, object.entity) != object.entity) {
    const bool is_seen =
        object.find(desk, "Sprite") || object.find(desk, "TileSprite") || object.find(desk, on_talk.part);
    when_ = (object.find(desk, on_enter.part) ? on_enter : is_seen ? on_talk : at_start).words;
  }
  if (std::ranges::count(offered, when_) == 0) when_ = offered.front();

  const bool has_it = field_text(desk, object, insight->part->name, "node") == title;
  hint(concat(desk.label_of(object.entity), has_it ? " has this node. Start it when" : " starts it when"),
       has_it ? ink::good : ink::dim);
  ImGui::SetNextItemWidth(-1);
  choice("starts when", when_, offered);
  if (button("Give to the selected object", "Gives it a Dialogue part with this node, and the wire that starts that."))
    give(desk, object, title, **std::ranges::find(causes, when_, &Cause::words));
}

}  // namespace orrery::editor::cutscene
