#include "orrery/editor/detail/cutscene/step_form.hpp"

#include <algorithm>

#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/type_in_words.hpp"

namespace orrery::editor::cutscene {
namespace {

using Kind = YarnStep::Kind;

class Form {
 public:
  Form(Desk& desk, Story& story, Draft& draft) : desk_(desk), story_(story), draft_(draft), step_(draft.step) {}

  bool draw() {
    switch (step_.kind) {
      case Kind::message:
      case Kind::option: message(); break;
      case Kind::choice:
      case Kind::line_group: options(); break;
      case Kind::condition: branches(); break;
      case Kind::branch: condition("If", step_, "empty for an else"); break;
      case Kind::flag: flag(); break;
      case Kind::variable:
      case Kind::declaration: variable(); break;
      case Kind::move: move(); break;
      case Kind::wait: line("Seconds", "seconds", step_.value); break;
      case Kind::sound: sound(); break;
      case Kind::jump:
        pick("To", "jump to", step_.value, story_.titles);
        tick("Come back afterwards", step_.comes_back);
        break;
      case Kind::command: command(); break;
      case Kind::other: line("Yarn", "text", step_.text); break;
    }
    draft_.wants_focus = false;
    draft_.is_touched |= is_changed_;
    return is_changed_;
  }

 private:
  static void label_line(std::string_view label) {
    form_label(label);
    ImGui::SetNextItemWidth(-margin());
  }
  static float margin() { return 0.6F * em(); }

  void type(std::string_view id, std::string& value, const char* if_empty = "") {
    if (id != "speaker" && std::exchange(draft_.wants_focus, false)) ImGui::SetKeyboardFocusHere();
    // A new step is written only once it is added, so its fields may follow each key.
    is_changed_ |= draft_.is_new ? live_field(id, value, if_empty) : field(id, value, if_empty);
  }
  void line(std::string_view label, std::string_view id, std::string& value, const char* if_empty = "") {
    label_line(label);
    type(id, value, if_empty);
  }
  void pick(std::string_view label, std::string_view id, std::string& value, std::span<const std::string> options) {
    draft_.wants_focus = false;
    label_line(label);
    is_changed_ |= choice(id, value, options, true);
  }
  void tick(std::string_view label, bool& value) {
    label_line("");
    is_changed_ |= checkbox(label, value);
  }
  /// A field that has a short list beside it. It returns what has been picked there.
  std::optional<std::string> field_with_list(std::string_view label, std::string_view id, std::string& value,
                                             const char* if_empty, const char* list_title,
                                             const std::function<std::vector<std::string>()>& list) {
    const float width = 6.5F * em();
    label_line(label);
    ImGui::SetNextItemWidth(-width - ImGui::GetStyle().ItemSpacing.x - margin());
    type(id, value, if_empty);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    std::optional<std::string> picked = choose(list_title, list_title, list);
    is_changed_ |= picked.has_value();
    return picked;
  }

  std::vector<std::string> tests() const {
    std::vector<std::string> all;
    for (const auto& [name, kind] : story_.variables) {
      all.push_back(concat('$', name,
                           kind == DatumKind::boolean ? ""
                           : kind == DatumKind::text  ? " == \"\""
                                                      : " >= 1"));
      if (kind == DatumKind::boolean) all.push_back("not $" + name);
    }
    for (const std::string& title : story_.titles) all.push_back(concat("visited(\"", title, "\")"));
    return all;
  }

  void condition(std::string_view label, YarnStep& step, const char* if_empty) {
    if (const auto test =
            field_with_list(label, "condition", step.condition, if_empty, "Tests", [this] { return tests(); }))
      step.condition += (step.condition.empty() ? "" : " and ") + *test;
  }

  void message() {
    if (step_.kind == Kind::message || !step_.speaker.empty()) {
      const auto known = [this] { return story_.speakers; };
      if (const auto name = field_with_list("Speaker", "speaker", step_.speaker, "nobody", "Speakers", known))
        step_.speaker = *name;
    }
    line("Text", "text", step_.text);
    condition("Only if", step_, "always");
    line("Tags", "tags", step_.tags, "such as #auto:2");
    tick("Only once", step_.is_once);
    ImGui::SameLine();
    is_changed_ |= checkbox("{values} and [markup]", step_.has_markup);
    tip("With this, {$gold} shows a variable and [b]this[/b] is lit. Without it, all is shown as it is typed.");
  }

  void options() {
    std::vector<YarnStep>& clauses = draft_.clauses;
    if (!draft_.is_new) return;
    if (!clauses.back().text.empty()) clauses.push_back({.kind = Kind::option});
    for (std::size_t i = 0; i < clauses.size(); ++i)
      line(concat("Option ", i + 1), concat("option ", i + 1), clauses[i].text, i < 2 ? "" : "one more");
  }

  void branches() {
    std::vector<YarnStep>& clauses = draft_.clauses;
    if (!draft_.is_new) return;
    condition("If", clauses[0], "such as $gold >= 2");
    bool has_else = clauses.size() > 1;
    tick("With an else", has_else);
    clauses.resize(has_else ? 2 : 1, {.kind = Kind::branch});
  }

  void variable_name(const char* label, bool is_flag) {
    pick(label, "variable", step_.name, story_.variable_names(is_flag));
    if (step_.name.starts_with('$')) step_.name.erase(0, 1);
    tip("Pick one, or type a new name.");
  }

  void flag() {
    variable_name("Switch", true);
    label_line("Turn it");
    for (const bool is_on : {true, false}) {
      if (!is_on) ImGui::SameLine();
      if (toggle(is_on ? "On" : "Off", step_.is_on == is_on)) is_changed_ |= std::exchange(step_.is_on, is_on) != is_on;
    }
  }

  void variable() {
    variable_name("Variable", false);
    if (step_.kind == Kind::variable) {
      label_line("Do");
      for (const auto& [label, sign] :
           {std::pair{"Set", "="}, {"Increase", "+="}, {"Decrease", "-="}, {"Multiply", "*="}, {"Divide", "/="}}) {
        if (sign[0] != '=') same_line_if_fits(label);
        if (toggle(label, step_.sign == sign)) is_changed_ |= std::exchange(step_.sign, sign) != sign;
      }
    }
    line("Value", "value", step_.value, "3, \"some text\" or $other + 1");
  }

  void move() {
    const auto names = [this] {
      std::vector<std::string> all = object_names(desk_);
      all.insert(all.begin(), {"self", "player"});
      return all;
    };
    label_line("Who");
    const std::optional<std::string> who = choose("who", step_.name.empty() ? "self" : step_.name, names, true);
    if (who) step_.name = *who == "self" ? "" : *who;
    label_line("To");
    const std::optional<std::string> place = choose("move to", step_.value, names, true);
    if (place) step_.value = *place;
    is_changed_ |= who || place;
    draft_.wants_focus = false;
    tip("An object of the map, or a point such as 120;64.");
    line("Speed", "speed", step_.amount, "its own");
    line("More", "more", step_.more, "such as within=8");
  }

  void sound() {
    pick("Sound", "sound", step_.value, story_.sounds);
    line("Volume", "volume", step_.amount, "1");
    line("More", "more", step_.more, "such as everywhere=true");
  }

  void command() {
    const auto actions = [this] {
      std::vector<std::string> names{"stop", "return"};
      for (const Actions::Entry& action : desk_.game.actions.entries()) names.emplace_back(action.name.view());
      std::ranges::sort(names);
      return names;
    };
    if (const auto name = field_with_list("Command", "command", step_.text, "such as gate.open", "Actions", actions))
      step_.text = *name;

    const std::string_view head = std::string_view{step_.text}.substr(0, step_.text.find(' '));
    const Actions::Entry* action = desk_.game.actions.find(head);
    if (!action) action = desk_.game.actions.find(head.substr(head.rfind('.') + 1));
    if (!action) return;
    std::string takes;
    for (const MemberInfo* parameter : script::parameters_of(*action))
      takes += concat(takes.empty() ? " It takes " : ", ", parameter->name, " (",
                      script::type_in_words(*parameter->type), ')');
    hint(concat(about_action(desk_.game, action->name), takes, takes.empty() ? "" : "."));
  }

  Desk& desk_;
  Story& story_;
  Draft& draft_;
  YarnStep& step_;
  bool is_changed_ = false;
};

}  // namespace

Draft Draft::of_new(YarnStep::Kind kind) {
  Draft draft{.step = {.kind = kind, .is_on = kind == Kind::flag}, .is_new = true, .wants_focus = true};
  if (kind == Kind::wait || kind == Kind::variable) draft.step.value = "1";
  if (kind == Kind::choice) draft.clauses.resize(2, {.kind = Kind::option});
  if (kind == Kind::condition) draft.clauses.push_back({.kind = Kind::branch});
  return draft;
}

bool step_form(Desk& desk, Story& story, Draft& draft) { return Form{desk, story, draft}.draw(); }

}  // namespace orrery::editor::cutscene
