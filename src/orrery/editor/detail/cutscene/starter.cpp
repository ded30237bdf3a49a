#include "orrery/editor/detail/cutscene/starter.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/wire_arrows.hpp"
#include "orrery/editor/detail/wire_lines.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/yarn/insight.hpp"
#include "orrery/logic/vocabulary.hpp"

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
constexpr std::string_view wire = "Dialogue.start", last_verb = ", talk";

/// Empty if the object lacks it.
std::string field_text(const Desk& desk, const Receiver& object, std::string_view component, std::string_view name) {
  const void* value = object.find(desk, component);
  const MemberInfo* member = value ? desk.game.find_component(component)->member(name) : nullptr;
  return member ? to_string(script::read_field(*member->type, field_of(value, *member))) : "";
}

/// Whether it starts the object's own node in that way.
bool starts(const wires::Row& row, const Cause& cause) {
  const script::WireText& text = row.text;
  return row.output == cause.output && (text.target.empty() || text.target == "self") &&
         (text.input == wire || text.input == "start") && text.arguments.value_or("").empty();
}

/// The edits of one press of the button. They go by the world as it was before any of them.
class Giving {
 public:
  Giving(Desk& desk, const Receiver& object, const std::string& title)
      : desk_(desk),
        object_(object),
        title_(title),
        label_(concat("Give ", title, " to ", desk.label_of(object.entity))),
        rows_(wires::rows_of(desk.world(), object.entity)) {}

  void give(const Cause& cause) {
    if (!object_.set(desk_, label_, "Dialogue.node", Value::of_text(title_))) return;
    for (const Cause* other : causes) {
      if (other != &cause) take_back(*other);
    }
    give_part(cause);
    const auto is_there = [&cause](const wires::Row& row) { return starts(row, cause); };
    if (std::ranges::none_of(rows_, is_there) && !rewire(cause, nullptr, wire)) return;
    desk_.say(concat(desk_.label_of(object_.entity), " starts ", title_, " when ", cause.words, '.'));
  }

 private:
  bool rewire(const Cause& cause, const wires::Row* old, std::string_view line) {
    std::size_t place = 0;
    const auto make = [&](const edit::MapFile& file) {
      return wires::rewire(file, desk_.world(), object_.entity, cause.output, old, line, place);
    };
    return desk_.change_map(label_, object_.map, std::cref(make));
  }

  /// The object may have it already, from its class or its prefab.
  void give_part(const Cause& cause) {
    if (&cause == &on_talk) {
      if (std::ranges::count(wires::outputs_for(desk_.world(), object_.entity), cause.output, &wires::Offer::value) > 0)
        return;
      const std::string verbs = field_text(desk_, object_, cause.part, "verbs");
      object_.set(desk_, label_, cause.property, Value::of_text(verbs.empty() ? "talk" : concat(verbs, last_verb)));
    } else if (&cause == &at_start || !object_.find(desk_, cause.part)) {
      object_.set(desk_, label_, cause.property, Value::of_boolean(true));
    }
  }

  /// Takes out the wire that an earlier press wrote, and what came with it if no other wire needs that.
  void take_back(const Cause& cause) {
    const auto old = std::ranges::find_if(
        rows_, [&cause](const wires::Row& row) { return row.place && row.output == cause.output && row.line == wire; });
    if (old == rows_.end() || !rewire(cause, &*old, {}) || is_needed(cause, *old)) return;
    const auto make = [&](const edit::MapFile& file) -> Result<edit::Splices> {
      const Result<Value> properties = file.properties(object_.owner);
      if (!properties) return properties.errors();
      const Value* written = properties->find(cause.property);
      if (!written) return edit::Splices{};
      if (&cause != &on_talk || written->text == "talk") return file.erase_property(object_.owner, cause.property);
      if (!written->text.ends_with(last_verb)) return edit::Splices{};
      const std::string others = written->text.substr(0, written->text.size() - last_verb.size());
      return file.set_property(object_.owner, cause.property, Value::of_text(others));
    };
    desk_.change_map(label_, object_.map, std::cref(make));
  }

  bool is_needed(const Cause& cause, const wires::Row& but_for) const {
    const void* part = object_.find(desk_, cause.part);
    if (!part) return false;
    const std::array alone{Any{*desk_.game.find_component(cause.part), part}};
    const auto outputs = script::outputs_of(alone, desk_.game.content);
    const auto leaves_it = [&](const wires::Row& row) {
      // The wires of its other verbs need only those verbs.
      return &row != &but_for &&
             (&cause == &on_talk ? row.output == cause.output : std::ranges::count(outputs, row.output.view()) > 0);
    };
    const auto comes_to_it = [&](const wires::Arrows::Arrow& arrow) {
      const std::string prefix = concat(cause.part, '.');
      return arrow.target == object_.entity &&
             (arrow.input.view().starts_with(prefix) || desk_.game.actions.find(concat(prefix, arrow.input)));
    };
    wires::Arrows arrows;
    return std::ranges::any_of(rows_, leaves_it) || std::ranges::any_of(arrows.of(desk_), comes_to_it);
  }

  Desk& desk_;
  const Receiver& object_;
  std::string title_, label_;
  std::vector<wires::Row> rows_;
};

/// The way in which it starts a node now, or else the one that suits it.
const Cause& likeliest(const Desk& desk, const Receiver& object) {
  for (const wires::Row& row : wires::rows_of(desk.world(), object.entity)) {
    for (const Cause* cause : causes) {
      if (starts(row, *cause)) return *cause;
    }
  }
  const bool is_seen =
      object.find(desk, "Sprite") || object.find(desk, "TileSprite") || object.find(desk, on_talk.part);
  return object.find(desk, on_enter.part) ? on_enter : is_seen ? on_talk : at_start;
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
  if (std::exchange(asked_for_, object.entity) != object.entity) when_ = likeliest(desk, object).words;
  if (std::ranges::count(offered, when_) == 0) when_ = offered.front();

  const bool has_it = field_text(desk, object, insight->part->name, "node") == title;
  hint(concat(desk.label_of(object.entity), has_it ? " has this node. Start it when" : " starts it when"),
       has_it ? ink::good : ink::dim);
  ImGui::SetNextItemWidth(-1);
  choice("starts when", when_, offered);
  if (button("Give to the selected object", "Gives it a Dialogue part with this node, and the wire that starts that."))
    Giving{desk, object, title}.give(**std::ranges::find(causes, when_, &Cause::words));
}

}  // namespace orrery::editor::cutscene
