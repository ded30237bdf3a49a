#include "orrery/logic/detail/trees/stock.hpp"

#include <algorithm>

namespace orrery::trees {
namespace {

constexpr std::string_view loop_ports = "queue=1;2;3 value? if_empty?SUCCESS";
constexpr std::string_view about_loop = "Runs its child for each item of a queue.";
constexpr std::string_view about_switch = "Runs the child whose case equals the variable, or else the last.";

constexpr auto all_stock = std::to_array<Stock>({
    {"Sequence", Kind::sequence, 1, many, "Runs its children in turn, until one fails."},
    {"Fallback", Kind::fallback, 1, many, "Tries its children in turn, until one succeeds."},
    {"ReactiveSequence", Kind::reactive_sequence, 1, many,
     "A Sequence that checks its earlier children again on each tick."},
    {"ReactiveFallback", Kind::reactive_fallback, 1, many,
     "A Fallback that tries its earlier children again on each tick, so they can take over."},
    {"SequenceWithMemory", Kind::sequence_with_memory, 1, many,
     "A Sequence that starts again at the child that failed."},
    {"Parallel", Kind::parallel, 1, many, "Runs all its children at once, until enough succeed or fail. -1 is all.",
     "success_count?-1 failure_count?1"},
    {"ParallelAll", Kind::parallel_all, 1, many, "Runs all its children at once, to their ends.", "max_failures?1"},
    {"IfThenElse", Kind::if_then_else, 2, 3, "Runs its second child if the first succeeds, or else its third."},
    {"WhileDoElse", Kind::while_do_else, 2, 3, "An IfThenElse that asks again on each tick."},
    {"Switch2", Kind::choice, 3, 3, about_switch, "variable={state} case_1=1 case_2=2"},
    {"Switch3", Kind::choice, 4, 4, about_switch, "variable={state} case_1=1 case_2=2 case_3=3"},
    {"Switch4", Kind::choice, 5, 5, about_switch, "variable={state} case_1=1 case_2=2 case_3=3 case_4=4"},
    {"Switch5", Kind::choice, 6, 6, about_switch, "variable={state} case_1=1 case_2=2 case_3=3 case_4=4 case_5=5"},
    {"Switch6", Kind::choice, 7, 7, about_switch,
     "variable={state} case_1=1 case_2=2 case_3=3 case_4=4 case_5=5 case_6=6"},
    {"TryCatch", Kind::try_catch, 2, many, "A Sequence whose last child runs only if another fails.",
     "catch_on_halt?false"},
    {"AsyncSequence", Kind::sequence, 1, many, "The same as a Sequence."},
    {"AsyncFallback", Kind::fallback, 1, many, "The same as a Fallback."},
    {"Inverter", Kind::inverter, 1, 1, "Swaps its child's success and failure."},
    {"ForceSuccess", Kind::force_success, 1, 1, "Succeeds however its child ends."},
    {"ForceFailure", Kind::force_failure, 1, 1, "Fails however its child ends."},
    {"Repeat", Kind::repeat, 1, 1, "Runs its child so often, unless that fails. -1 is without end.", "num_cycles=3"},
    {"RetryUntilSuccessful", Kind::retry, 1, 1, "Tries its child so often, until that succeeds.", "num_attempts=3"},
    {"KeepRunningUntilFailure", Kind::keep_running, 1, 1, "Runs its child again and again, until that fails."},
    {"Timeout", Kind::timeout, 1, 1, "Halts its child, and fails, after so many milliseconds.", "msec=1000"},
    {"Delay", Kind::delay, 1, 1, "Waits so many milliseconds, and then runs its child.", "delay_msec=1000"},
    {"RunOnce", Kind::run_once, 1, 1, "Runs its child the first time only.", "then_skip?true"},
    {"Precondition", Kind::precondition, 1, 1, "Starts its child only if an expression is true.",
     "if=true else?FAILURE"},
    {"LoopInt", Kind::loop, 1, 1, about_loop, loop_ports},
    {"LoopDouble", Kind::loop, 1, 1, about_loop, loop_ports},
    {"LoopBool", Kind::loop, 1, 1, about_loop, loop_ports},
    {"LoopString", Kind::loop, 1, 1, about_loop, loop_ports},
    {"SkipUnlessUpdated", Kind::skip_unless_updated, 1, 1, "Skips its child unless an entry has been set anew.",
     "entry={state}"},
    {"WaitValueUpdate", Kind::wait_for_update, 1, 1, "Runs its child once an entry has been set anew.",
     "entry={state}"},
    {"ScriptCondition", Kind::script_condition, 0, 0, "Succeeds if an expression is true.", "code=true"},
    {"WasEntryUpdated", Kind::was_updated, 0, 0, "Succeeds if an entry has been set anew.", "entry={state}"},
    {"Script", Kind::script, 0, 0, "Runs a script, such as count := 0.", "code=state:=1"},
    {"SetBlackboard", Kind::set, 0, 0, "Sets an entry of the blackboard.", "output_key=state value=1"},
    {"UnsetBlackboard", Kind::unset, 0, 0, "Forgets an entry of the blackboard.", "key=state"},
    {"Sleep", Kind::sleep, 0, 0, "Lasts so many milliseconds.", "msec=1000"},
    {"Send", Kind::send, 0, 0, "Gives another entity an input, as gate.open does.", "to="},
    {"AlwaysSuccess", Kind::always_success, 0, 0, "Succeeds at once."},
    {"AlwaysFailure", Kind::always_failure, 0, 0, "Fails at once."},
});

}  // namespace

std::vector<StockPort> Stock::listed_ports() const {
  std::vector<StockPort> listed;
  for (std::string_view rest = ports; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const std::size_t sign = word.find_first_of("=?");
    listed.push_back({word.substr(0, sign), word.substr(sign + 1), word[sign] == '='});
  }
  return listed;
}

std::span<const Stock> stock_nodes() { return all_stock; }

const Stock* find_stock(std::string_view id) {
  const auto* found = std::ranges::find(all_stock, id, &Stock::id);
  return found != all_stock.end() ? found : nullptr;
}

}  // namespace orrery::trees
