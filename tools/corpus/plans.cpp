// Yarn Spinner's test plans: one step a line, with text between backticks.

#include "plans.hpp"

#include <deque>
#include <filesystem>
#include <sstream>

#include "orrery/content/detail/folder.hpp"
#include "orrery/content/dialogue_files.hpp"
#include "orrery/logic/detail/yarn/analysis.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wording.hpp"

namespace orrery::corpus {
namespace {

/// The functions that the plans expect of their host.
void add_host_functions(Game& game) {
  add_function(game, "assert", "", [](bool holds) { return require(holds, "an assertion failed"), true; });
  add_function(game, "add_three_operands", "", [](double a, double b, double c) { return a + b + c; });
  add_function(game, "dummy_bool", "", [] { return true; });
  add_function(game, "dummy_number", "", [] { return 1; });
  add_function(game, "dummy_string", "", [] { return std::string{"string"}; });
  add_function(game, "get_quest_status", "", [](std::string_view) { return std::string{"InProgress"}; });
}

/// Throws a Fault.
class Plan {
 public:
  explicit Plan(const std::filesystem::path& script) {
    host_dialogue(game_, script.filename().string());
    use_folder(game_, script.parent_path().string());
    add_host_functions(game_);
    game_.on<LineShown>([this](World&, const LineShown& shown) { heard_.push_back("line: " + said(shown.line)); });
    game_.on<OptionsShown>([this](World&, const OptionsShown& shown) {
      for (const auto& [line, is_available] : shown.options)
        heard_.push_back(concat("option: ", said(line), is_available ? "" : " [disabled]"));
      heard_.emplace_back("select");
    });
    game_.on<yarn::HostCommand>([this](World&, const yarn::HostCommand& command) {
      heard_.push_back(concat("command: `", command.text, '`'));
    });
    game_.on<DialogueEnded>([this](World&, const DialogueEnded&) { heard_.emplace_back("stop"); });
    world_.emplace(game_.start());
    world_->edit<DialogueRules>().saliency = Saliency::best_least_recent;
  }

  void follow(std::string_view step) {
    const std::size_t quoted = yarn::trimmed(step).starts_with('#') ? 0 : step.rfind('`') + 1;
    step = yarn::trimmed(step.substr(0, step.find('#', quoted)));
    if (step.empty()) return;
    if (step == "---") return restart("Start");
    if (yarn::take(step, "node:")) return restart(yarn::trimmed(step));
    if (yarn::take(step, "set:")) return set(step);
    if (yarn::take(step, "saliency:")) return set_saliency(yarn::trimmed(step));
    if (!yarn::take(step, "select:")) return expect(step);
    expect("select");
    const auto number = static_cast<std::uint32_t>(parse_number(yarn::trimmed(step)).value());
    require(number == 0 || choose_option(*world_, running_, number - 1), "that option cannot be chosen");
  }

 private:
  std::string said(const SpokenLine& line) const { return concat('`', wording_of(game_.content, line).text, '`'); }

  void restart(Name node) {
    stop_dialogue(*world_, std::exchange(running_, {}));
    heard_.clear();
    node_ = node;
  }

  void set(std::string_view assignment) {
    const script::Syntax syntax = *script::parse(assignment);
    set_variable(*world_, syntax.parts.at(0).name, syntax.parts.at(1).constant);
  }

  void set_saliency(std::string_view name) {
    require(name == "first" || name == "best" || name == "best_least_recently_seen", "there is no such saliency");
    world_->edit<DialogueRules>().saliency = name == "first"  ? Saliency::first
                                             : name == "best" ? Saliency::best
                                                              : Saliency::best_least_recent;
  }

  void expect(std::string_view wanted) {
    if (!running_) running_ = start_dialogue(*world_, {node_});
    if (heard_.empty()) {
      TickInput input;
      input.of(Player{}).join = true;
      continue_dialogue(*world_, running_);
      game_.step(*world_, input);
    }
    if (const Errors errors = game_.content.take_reports(); !errors.empty()) fail(to_string(errors));
    require(!heard_.empty(), "nothing more came");
    const bool takes_any = wanted == "line: *" && heard_.front().starts_with("line:");
    if (!takes_any && heard_.front() != wanted) fail("what came was " + heard_.front());
    heard_.pop_front();
  }

  Game game_{"corpus"};
  std::optional<World> world_;
  Name node_ = "Start";
  Entity running_;
  std::deque<std::string> heard_;
};

}  // namespace

std::string plan_fault(const std::string& plan_path) {
  int line = 0;
  try {
    Plan plan{std::filesystem::path{plan_path}.replace_extension(".yarn")};
    std::istringstream steps{*content::guarded(plan_path, [&] { return content::Folder{}.read_text(plan_path); })};
    for (std::string step; ++line, std::getline(steps, step);) plan.follow(step.substr(0, step.find('\r')));
    return {};
  } catch (const std::exception& failure) {
    return concat("at line ", line, ", ", failure.what());
  }
}

}  // namespace orrery::corpus
