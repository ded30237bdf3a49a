#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/stand_ins.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/logic/connection.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::editor {
namespace {

/// Whether it may assign or call. Otherwise it is only asked, and leaves no mark on the timeline.
bool may_change(const script::Syntax& syntax) {
  using enum script::Syntax::Kind;
  return syntax.kind == assign || syntax.kind == call || std::ranges::any_of(syntax.parts, may_change);
}

std::string signature_of(const Actions::Entry& action) {
  std::string fields;
  for (const MemberInfo* field : script::parameters_of(action))
    fields += concat(fields.empty() ? "" : ", ", field->name);
  return concat(action.name, '(', fields, ')');
}

class ConsolePanel final : public Panel {
 public:
  ConsolePanel() : Panel("Console", Dock::bottom) {}

  void draw(Desk& desk) override {
    const float height = -ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("log", {ImGui::GetContentRegionAvail().x * 0.62F, height});
    if (log_.empty())
      hint(
          "Run any action, as in gate.open or say(\"Hello\"), set a variable or a field, or ask for one. self is the "
          "selection, and activator the first player.");
    for (const auto& [words, color] : log_) {
      hint(words, color);
      mark(concat("said ", words));
    }
    if (std::exchange(has_more_, false)) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("actions", {0, height});
    list_actions(desk);
    ImGui::EndChild();

    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(wants_keys_, false)) ImGui::SetKeyboardFocusHere();
    const bool is_entered = ImGui::InputTextWithHint(
        "##line", "An action or an expression", &line_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory | ImGuiInputTextFlags_CallbackAlways,
        follow_keys, this);
    mark("console");
    if (!is_entered || line_.empty()) return;
    typed_.push_back(line_);
    recalled_ = typed_.size();
    wants_keys_ = true;
    run(desk, without_stand_ins(std::exchange(line_, {})));
  }

 private:
  static int follow_keys(ImGuiInputTextCallbackData* data) {
    ConsolePanel& self = *static_cast<ConsolePanel*>(data->UserData);
    if (std::exchange(self.goes_to_end_, false))
      data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
    if (data->EventFlag != ImGuiInputTextFlags_CallbackHistory) return 0;
    const bool is_back = data->EventKey == ImGuiKey_UpArrow;
    if (is_back ? self.recalled_ > 0 : self.recalled_ < self.typed_.size())
      is_back ? --self.recalled_ : ++self.recalled_;
    data->DeleteChars(0, data->BufTextLen);
    if (self.recalled_ < self.typed_.size()) data->InsertChars(0, self.typed_[self.recalled_].c_str());
    return 0;
  }

  void list_actions(const Desk& desk) {
    const std::string head = line_.substr(0, line_.find_first_of("( "));
    const std::size_t dot = head.rfind('.') + 1;
    const std::vector<script::ActionNote>& notes = script::Vocabulary::of(desk.game.content).action_notes;
    for (const Actions::Entry& action : desk.game.actions.entries()) {
      if (!matches(action.name.view(), head.substr(dot))) continue;
      if (row(signature_of(action), false, ink::dim)) {
        const std::string_view name = action.name.view();
        line_ = concat(head.substr(0, dot), dot > 0 ? name.substr(name.find('.') + 1) : name,
                       script::parameters_of(action).empty() ? "" : "(");
        wants_keys_ = goes_to_end_ = true;
      }
      if (const auto note = std::ranges::find(notes, action.name, &script::ActionNote::action); note != notes.end())
        tip(note->about);
    }
  }

  void print(std::string words, Color color) {
    constexpr std::size_t most_lines = 200;
    if (log_.size() == most_lines) log_.erase(log_.begin());
    log_.emplace_back(std::move(words), color);
    has_more_ = true;
  }

  void run(Desk& desk, const std::string& line) {
    print("› " + line, ink::accent);
    const script::Compiling compiling{desk.game, desk.game.content, {.place = "the console"}};
    const Result<script::Connection> wire = script::Connection::compile(line, compiling);
    const Result<script::Syntax> syntax = script::parse(line);
    const Result<script::Expression> expression =
        syntax ? script::Expression::compile(*syntax, compiling) : syntax.errors();
    const bool is_order = wire && wire->order;
    if (!is_order && !expression) return print((wire ? expression.errors() : wire.errors())[0].message, ink::bad);
    if (wire && (wire->delay_seconds > 0 || wire->times > 0 || !wire->condition.empty()))
      return print("the console runs a line at once; leave out after, once and if", ink::bad);
    if (!desk.showing.watched && !ensure_play(desk)) return print("the game does not start; see Problems", ink::bad);

    std::string answer;
    const auto act = [&](auto& world) {
      Scope scope{world, desk.selected(), body_of(world, Player{})};
      scope.home = desk.level();
      if (!is_order) return void(answer = to_string(expression->evaluate(scope)));
      const bool has_target =
          wire->order->target().kind == script::Target::Kind::self || !wire->order->targets(scope).empty();
      require(has_target, "there is nothing of that name in this level");
      answer = wire->order->start(scope).empty() ? "done" : "started";
    };
    if (!is_order && !may_change(*syntax)) {
      act(desk.world());
    } else if (!desk.change_play(act)) {
      return print(desk.message(), ink::bad);
    }
    const Errors errors = desk.game.content.take_reports();
    errors.empty() ? print(answer, ink::text) : print(to_string(errors), ink::bad);
  }

  std::vector<std::pair<std::string, Color>> log_;
  std::vector<std::string> typed_;
  std::string line_;
  std::size_t recalled_ = 0;
  bool has_more_ = false, wants_keys_ = false, goes_to_end_ = false;
};

}  // namespace

std::unique_ptr<Panel> console_panel(Desk& /*desk*/) { return std::make_unique<ConsolePanel>(); }

}  // namespace orrery::editor
