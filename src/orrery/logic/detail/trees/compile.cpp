// From a tree's outline to its ops.

#include <algorithm>
#include <functional>

#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/trees/ports.hpp"

namespace orrery::trees {
namespace {

using script::Syntax;
using Code = Op::Code;

/// A place among the ops that may not be known yet.
using Mark = std::uint32_t;
/// Where to go, by Outcome.
using Exits = std::array<Mark, 4>;

Exits with(Exits exits, Outcome outcome, Mark mark) {
  exits[outcome] = mark;
  return exits;
}

bool has_script(const TreeNode& node, std::string_view attribute) { return !node.element->text(attribute).empty(); }

NodeTrace::Rule rule_of(Kind kind) {
  using Rule = NodeTrace::Rule;
  switch (kind) {
    case Kind::subtree:
    case Kind::delay: return Rule::same;
    case Kind::inverter: return Rule::opposite;
    case Kind::sequence:
    case Kind::reactive_sequence:
    case Kind::sequence_with_memory: return Rule::all_succeed;
    case Kind::fallback:
    case Kind::reactive_fallback: return Rule::all_fail;
    case Kind::if_then_else:
    case Kind::while_do_else: return Rule::first_chooses;
    default: return Rule::none;
  }
}

/// Each node adds steps, which run in order. A step may be a whole child, whose own steps then come first. That takes
/// the place of recursion, so a tree may be of any depth.
class OpWriter {
 public:
  OpWriter(const TreeOutline& outline, Ports& ports, Tree& tree, Errors& errors)
      : nodes_(outline.nodes), ports_(ports), tree_(tree), errors_(errors) {
    tree.nodes.resize(nodes_.size());
    tree.scopes.resize(outline.scopes.size());
    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
      const TreeNode& node = nodes_[index];
      tree.nodes[index] = {.end = node.children.empty() ? index + 1 : tree.nodes[node.children.back()].end,
                           .scope = node.scope,
                           .rule = rule_of(node.kind),
                           .can_skip = can_skip(node),
                           .can_end_unrun = has_script(node, "_successIf") || has_script(node, "_failureIf")};
      tree.scopes[node.scope].file = node.element->file;
    }
    for (std::size_t i = 0; i < tree.scopes.size(); ++i) tree.scopes[i].id = outline.scopes[i].id;
  }

  void finish() {
    const Exits ends = marks();
    child(0, mark(), ends);
    for (const Outcome outcome : {running, success, failure, skipped}) op(ends[outcome], {Code::finish, outcome}, ends);
    for (std::vector<std::function<void()>> waiting; !steps_.empty() || !waiting.empty();) {
      waiting.insert(waiting.end(), std::move_iterator{steps_.rbegin()}, std::move_iterator{steps_.rend()});
      steps_.clear();
      const std::function<void()> step = std::move(waiting.back());
      waiting.pop_back();
      step();
    }
    // These come last, when all of the blackboard is known.
    for (const auto& [at, node] : sendings_) tree_.ops[at].item = ports_.add_sending(*node);
    link();
  }

 private:
  Mark mark() {
    places_.push_back(0);
    return static_cast<Mark>(places_.size() - 1);
  }
  Exits marks() { return {mark(), mark(), mark(), mark()}; }
  std::uint32_t here() const { return static_cast<std::uint32_t>(tree_.ops.size()); }

  void place(Mark at) {
    steps_.emplace_back([this, at] { places_[at] = here(); });
  }
  void op(Mark at, Op made, Exits next) {
    made.next = next;
    place(at);
    steps_.emplace_back([this, made] { tree_.ops.push_back(made); });
  }
  void op(Mark at, Op made, Mark next) { op(at, made, {next, next, next, next}); }
  void op(Mark at, Op made, Mark yes, Mark no) { op(at, made, {yes, yes, no, yes}); }
  void pass(Mark at, Mark next) { op(at, {Code::resume}, next); }
  void child(std::uint32_t index, Mark at, Exits exits) {
    steps_.emplace_back([this, index, at, exits] {
      tree_.nodes[index].first_op = here();
      add_guarded(nodes_[index], at, exits);
      steps_.emplace_back([this, index] { tree_.nodes[index].end_op = here(); });
    });
  }

  std::uint32_t add_jumps(std::span<const Mark> targets) {
    tree_.jumps.insert(tree_.jumps.end(), targets.begin(), targets.end());
    return static_cast<std::uint32_t>(tree_.jumps.size() - targets.size());
  }
  /// To whichever of the children that start there has a tip, and else to `fresh`.
  void resume(Mark at, std::span<const Mark> starts, Mark end, Mark fresh) {
    op(at, {Code::resume, add_jumps(starts), static_cast<std::uint32_t>(starts.size()), 0, end}, fresh);
  }
  std::vector<Mark> starts_of(const TreeNode& node) {
    std::vector<Mark> starts(node.children.size());
    for (Mark& start : starts) start = mark();
    return starts;
  }

  /// `body(start, exits)` adds what lies between an `enter` and its `leave`s.
  template <class Body>
  void framed(Mark at, Exits exits, Body body, Op enter = {Code::enter}) {
    const Mark start = mark();
    const Exits leaving = marks();
    enter.end = leaving[running];
    op(at, enter, start);
    body(start, leaving);
    for (const Outcome outcome : {running, success, failure, skipped}) {
      op(leaving[outcome], {Code::leave, 0, outcome == running}, exits[outcome]);
    }
  }

  std::uint32_t number(const TreeNode& node, std::string_view port, std::string_view fallback = {}) {
    return ports_.add(node, ports_.port_of(node, port, fallback), DatumKind::number);
  }
  std::uint32_t script(const TreeNode& node, std::string_view attribute) {
    return ports_.add(node, ports_.script_of(node, attribute));
  }
  static std::uint32_t own_key(const TreeNode& node) { return key_of("", node.path); }

  Outcome outcome_in(const TreeNode& node, std::string_view port, Outcome fallback) {
    constexpr std::array<std::string_view, 4> names{"RUNNING", "SUCCESS", "FAILURE", "SKIPPED"};
    const std::string_view word = node.element->text(port);
    const auto* found = std::ranges::find(names, word);
    if (found != names.end()) return static_cast<Outcome>(found - names.begin());
    if (!word.empty())
      errors_.push_back(node.element->error(concat(port, " must be SUCCESS, FAILURE, RUNNING or SKIPPED")));
    return fallback;
  }

  bool flag_in(const TreeNode& node, std::string_view port, bool fallback) {
    const Datum given = datum_of_word(node.element->text(port));
    if (!given.text.empty()) errors_.push_back(node.element->error(concat(port, " must be true or false")));
    return given.kind == DatumKind::text ? fallback : given.is_true();
  }

  /// It errs towards yes.
  bool can_skip(const TreeNode& node) const {
    const bool skips_itself = node.kind == Kind::run_once || node.kind == Kind::precondition ||
                              node.kind == Kind::loop || node.kind == Kind::skip_unless_updated;
    return skips_itself || has_script(node, "_skipIf") || has_script(node, "_while") ||
           std::ranges::any_of(node.children, [this](std::uint32_t index) { return tree_.nodes[index].can_skip; });
  }

  /// The node with its pre- and post-conditions.
  void add_guarded(const TreeNode& node, Mark at, Exits exits) {
    if (!has_script(node, "_onHalted")) return add_conditions(node, at, exits);
    framed(at, exits, [&](Mark start, Exits leaving) { add_conditions(node, start, leaving); },
           {Code::enter, script(node, "_onHalted"), 1});
  }

  void add_conditions(const TreeNode& node, Mark at, Exits outer) {
    Exits exits = outer;
    const std::array<std::pair<Outcome, const char*>, 2> ends{{{success, "_onSuccess"}, {failure, "_onFailure"}}};
    for (const auto& [outcome, attribute] : ends) {
      if (has_script(node, attribute) || has_script(node, "_post")) exits[outcome] = mark();
    }
    const std::array<std::pair<Outcome, const char*>, 3> tests{
        {{failure, "_failureIf"}, {success, "_successIf"}, {skipped, "_skipIf"}}};
    const bool has_while = has_script(node, "_while");
    if (has_while || std::ranges::any_of(tests, [&](const auto& test) { return has_script(node, test.second); })) {
      const Mark body = mark(), end = mark(), again = has_while ? mark() : body;
      Mark fresh = mark();
      resume(at, std::array{again}, end, fresh);
      for (const auto& [outcome, attribute] : tests) {
        if (!has_script(node, attribute)) continue;
        const Mark next = mark();
        op(std::exchange(fresh, next), {Code::test, script(node, attribute)}, exits[outcome], next);
      }
      if (has_while) {
        const std::uint32_t condition = script(node, "_while");
        op(fresh, {Code::test, condition}, body, exits[skipped]);
        op(again, {Code::test, condition}, body, end);
      } else {
        pass(fresh, body);
      }
      add_node(node, body, exits);
      if (has_script(node, "_onHalted")) {
        op(end, {Code::script, script(node, "_onHalted")}, exits[skipped]);
      } else {
        pass(end, exits[skipped]);
      }
    } else {
      add_node(node, at, exits);
    }

    for (const auto& [outcome, attribute] : ends) {
      if (exits[outcome] == outer[outcome]) continue;
      Syntax both{.kind = Syntax::Kind::sequence};
      for (const char* each : {attribute, "_post"}) {
        if (has_script(node, each)) both.parts.push_back(ports_.script_of(node, each));
      }
      op(exits[outcome], {Code::script, ports_.add(node, both)}, outer[outcome]);
    }
  }

  void add_node(const TreeNode& node, Mark at, Exits exits) {
    const auto only_child = [&](Exits own) { child(node.children.at(0), at, own); };
    switch (node.kind) {
      case Kind::action: return op(at, {Code::leaf, ports_.add_leaf(node)}, exits);
      case Kind::subtree: return only_child(exits);
      case Kind::inverter: return only_child({exits[running], exits[failure], exits[success], exits[skipped]});
      case Kind::force_success: return only_child(with(exits, failure, exits[success]));
      case Kind::force_failure: return only_child(with(exits, success, exits[failure]));
      case Kind::always_success: return pass(at, exits[success]);
      case Kind::always_failure: return pass(at, exits[failure]);
      case Kind::script: return op(at, {Code::script, script(node, "code")}, exits[success]);
      case Kind::script_condition: return op(at, {Code::test, script(node, "code")}, exits);
      case Kind::unset: return op(at, {Code::forget, ports_.key_in(node, "key")}, exits[success]);
      case Kind::was_updated: return op(at, {Code::forget, watch(node)}, exits);
      case Kind::sleep: return op(at, {Code::sleep, number(node, "msec")}, exits);
      case Kind::set: {
        const Syntax assignment = ports_.assignment_to(node, "output_key", ports_.port_of(node, "value"));
        return op(at, {Code::script, ports_.add(node, assignment)}, exits[success]);
      }
      case Kind::send:
        steps_.emplace_back([this, &node] { sendings_.emplace_back(here(), &node); });
        return op(at, {Code::send}, exits[success]);
      case Kind::foreign: return add_foreign(node, at, exits);
      case Kind::sequence:
      case Kind::fallback:
      case Kind::reactive_sequence:
      case Kind::reactive_fallback:
      case Kind::sequence_with_memory: return add_series(node, at, exits);
      case Kind::parallel:
      case Kind::parallel_all: return add_parallel(node, at, exits);
      case Kind::if_then_else:
      case Kind::while_do_else: return add_if(node, at, exits);
      case Kind::choice: return add_choice(node, at, exits);
      case Kind::try_catch: return add_try(node, at, exits);
      case Kind::repeat:
      case Kind::retry: return add_repeat(node, at, exits);
      case Kind::keep_running: return add_keep_running(node, at, exits);
      case Kind::timeout:
      case Kind::delay: return add_timer(node, at, exits);
      case Kind::run_once: return add_run_once(node, at, exits);
      case Kind::precondition:
        return add_gate(node, at, exits, {Code::test, script(node, "if")}, outcome_in(node, "else", failure));
      case Kind::skip_unless_updated: return add_gate(node, at, exits, {Code::forget, watch(node)}, skipped);
      case Kind::wait_for_update: return add_gate(node, at, exits, {Code::forget, watch(node)}, running);
      case Kind::loop: return add_loop(node, at, exits);
    }
  }

  std::uint32_t watch(const TreeNode& node) {
    tree_.watchers.emplace(ports_.key_in(node, "entry"), own_key(node));
    return own_key(node);
  }

  /// It is only checked.
  void add_foreign(const TreeNode& node, Mark at, Exits exits) {
    pass(at, exits[failure]);
    for (const std::uint32_t index : node.children) child(index, mark(), exits);
  }

  void add_series(const TreeNode& node, Mark at, Exits exits) {
    const bool all_can_skip =
        std::ranges::all_of(node.children, [this](std::uint32_t index) { return tree_.nodes[index].can_skip; });
    if (!all_can_skip) return add_children_in_turn(node, at, exits, false);
    framed(at, exits, [&](Mark start, Exits leaving) { add_children_in_turn(node, start, leaving, true); });
  }

  void add_children_in_turn(const TreeNode& node, Mark at, Exits exits, bool counts_skips) {
    const bool is_fallback = node.kind == Kind::fallback || node.kind == Kind::reactive_fallback;
    const bool is_reactive = node.kind == Kind::reactive_sequence || node.kind == Kind::reactive_fallback;
    const bool remembers = node.kind == Kind::sequence_with_memory;
    const Outcome goes_on = is_fallback ? failure : success;
    const auto count = static_cast<std::uint32_t>(node.children.size());
    std::vector<Mark> starts = starts_of(node);
    const Mark end = mark(), done = counts_skips ? mark() : exits[goes_on];
    if (is_reactive) {
      starts[0] = at;
    } else if (remembers) {
      op(at, {Code::recall, own_key(node), count, add_jumps(starts)}, starts[0]);
    } else {
      resume(at, starts, end, starts[0]);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const Mark next = i + 1 < count ? starts[i + 1] : done, kept = remembers ? mark() : next,
                 ran = counts_skips ? mark() : kept;
      child(node.children[i], starts[i], with(with(exits, goes_on, ran), skipped, kept));
      if (counts_skips) op(ran, {Code::note_ran}, kept);
      if (remembers) op(kept, {Code::keep, own_key(node), (i + 1) % count}, next);
    }
    place(end);
    if (counts_skips) op(done, {Code::if_ran}, exits[goes_on], exits[skipped]);
  }

  void add_parallel(const TreeNode& node, Mark at, Exits exits) {
    const bool waits_for_all = node.kind == Kind::parallel_all;
    const std::uint32_t limits =
        waits_for_all ? threshold(node, "max_failures", "1") : threshold(node, "success_count", "-1");
    if (!waits_for_all) threshold(node, "failure_count", "1");
    const auto count = static_cast<std::uint32_t>(node.children.size());
    framed(at, exits,
           [&](Mark start, Exits leaving) {
             const Exits cutting{leaving[running], mark(), mark(), leaving[skipped]};
             Mark branch = start;
             for (std::uint32_t i = 0; i < count; ++i) {
               const Mark own = mark(), next = i + 1 < count ? mark() : leaving[running];
               const Exits tallies = with(marks(), running, next);
               op(branch, {Code::branch}, own, next);
               child(node.children[i], own, tallies);
               for (const Outcome outcome : {success, failure, skipped}) {
                 op(tallies[outcome], {waits_for_all ? Code::tally_all : Code::tally, limits, outcome, branch},
                    with(cutting, running, next));
               }
               branch = next;
             }
             for (const Outcome outcome : {success, failure}) {
               op(cutting[outcome], {Code::cut, 0, 0, start, cutting[success]}, leaving[outcome]);
             }
           },
           {Code::enter, 0, 0, count});
  }

  std::uint32_t threshold(const TreeNode& node, std::string_view port, std::string_view fallback) {
    const std::uint32_t index = number(node, port, fallback);
    const Datum* given = tree_.expressions[index].constant();
    if (given && given->number > static_cast<double>(node.children.size())) {
      errors_.push_back(node.element->error(concat(port, " is more than its ", node.children.size(), " children")));
    }
    return index;
  }

  void add_if(const TreeNode& node, Mark at, Exits exits) {
    std::vector<Mark> starts = starts_of(node);
    const Mark end = mark(), otherwise = starts.size() == 3 ? starts[2] : end;
    Mark then = starts[1];
    if (node.kind == Kind::if_then_else) {
      resume(at, starts, end, starts[0]);
    } else {
      starts[0] = at;
      then = mark();
    }
    child(node.children[0], starts[0], {exits[running], then, otherwise, exits[skipped]});
    if (then != starts[1]) op(then, {Code::cut, 0, 0, otherwise, end}, starts[1]);
    for (std::size_t i = 1; i < starts.size(); ++i) child(node.children[i], starts[i], exits);
    pass(end, exits[failure]);
  }

  void add_choice(const TreeNode& node, Mark at, Exits exits) {
    const auto cases = static_cast<std::uint32_t>(node.children.size() - 1);
    const std::uint32_t first = ports_.add(node, ports_.port_of(node, "variable"));
    for (std::uint32_t i = 1; i <= cases; ++i) ports_.add(node, ports_.port_of(node, concat("case_", i)));
    std::vector<Mark> starts = starts_of(node);
    const Mark end = mark();
    op(at, {Code::choose, first, cases, add_jumps(starts)}, end);
    starts.push_back(end);
    for (std::uint32_t i = 0; i <= cases; ++i) {
      const Mark own = mark();
      op(starts[i], {Code::cut, 0, 0, starts[i + 1], end}, own);
      child(node.children[i], own, exits);
    }
    place(end);
  }

  void add_try(const TreeNode& node, Mark at, Exits exits) {
    if (flag_in(node, "catch_on_halt", false)) {
      errors_.push_back(node.element->error("catch_on_halt is not supported; give the node an _onHalted script"));
    }
    const std::vector<Mark> starts = starts_of(node);
    const Mark end = mark();
    resume(at, starts, end, starts[0]);
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
      const Mark next = i + 2 < starts.size() ? starts[i + 1] : exits[success];
      child(node.children[i], starts[i], {exits[running], next, starts.back(), next});
    }
    child(node.children.back(), starts.back(), {exits[running], exits[failure], exits[failure], exits[failure]});
    place(end);
  }

  void add_repeat(const TreeNode& node, Mark at, Exits exits) {
    const Outcome goes_on = node.kind == Kind::repeat ? success : failure;
    const std::uint32_t limit = number(node, node.kind == Kind::repeat ? "num_cycles" : "num_attempts");
    framed(at, exits, [&](Mark start, Exits leaving) {
      const Mark own = mark(), again = mark();
      const Exits next{leaving[running], own, leaving[goes_on], own};
      op(start, {Code::repeat, limit, 0}, next);
      child(node.children[0], own, with(leaving, goes_on, again));
      steps_.emplace_back([this, &node] { tree_.loops.emplace(here(), node.element->error(concat(node.id))); });
      op(again, {Code::repeat, limit, 1}, next);
    });
  }

  void add_keep_running(const TreeNode& node, Mark at, Exits exits) {
    const Mark again = mark();
    child(node.children[0], at, with(exits, success, again));
    op(again, {Code::yield}, exits[running]);
  }

  void add_timer(const TreeNode& node, Mark at, Exits exits) {
    const bool is_delay = node.kind == Kind::delay;
    const std::uint32_t time = number(node, is_delay ? "delay_msec" : "msec");
    framed(at, exits, [&](Mark start, Exits leaving) {
      const Mark own = mark();
      op(start, {is_delay ? Code::delay : Code::timeout, time}, with(leaving, success, own));
      child(node.children[0], own, leaving);
    });
  }

  void add_run_once(const TreeNode& node, Mark at, Exits exits) {
    const bool skips = flag_in(node, "then_skip", true);
    const Mark own = mark(), succeeded = mark(), failed = mark();
    const std::array after{own, exits[skips ? skipped : success], exits[skips ? skipped : failure]};
    op(at, {Code::recall, own_key(node), 3, add_jumps(after)}, own);
    child(node.children[0], own, {exits[running], succeeded, failed, exits[skipped]});
    op(succeeded, {Code::keep, own_key(node), 1}, exits[success]);
    op(failed, {Code::keep, own_key(node), 2}, exits[failure]);
  }

  /// The child starts only if `test` succeeds.
  void add_gate(const TreeNode& node, Mark at, Exits exits, Op test, Outcome otherwise) {
    const Mark fresh = mark(), own = mark(), end = mark();
    resume(at, std::array{own}, end, fresh);
    op(fresh, test, own, otherwise == running ? end : exits[otherwise]);
    child(node.children[0], own, exits);
    op(end, {Code::yield}, exits[running]);
  }

  void add_loop(const TreeNode& node, Mark at, Exits exits) {
    const Syntax queue = ports_.port_of(node, "queue"), item{.kind = Syntax::Kind::name, .name = "value"};
    const std::uint32_t first =
        ports_.add(node, queue.kind == Syntax::Kind::word ? Syntax::of_constant(Datum::of(queue.name)) : queue);
    ports_.add(node, has_script(node, "value") ? ports_.assignment_to(node, "value", item) : item);
    const Outcome when_empty = outcome_in(node, "if_empty", success);
    framed(at, exits, [&](Mark start, Exits leaving) {
      const Mark fresh = mark(), own = mark();
      resume(start, std::array{own}, leaving[running], fresh);
      op(fresh, {Code::next_item, first, node.id == "LoopString"}, own, leaving[when_empty]);
      child(node.children[0], own, {leaving[running], leaving[running], leaving[failure], leaving[running]});
    });
  }

  /// Puts ops in place of marks, and leads jumps straight past the ops that only pass them on.
  void link() {
    for (Mark& jump : tree_.jumps) jump = places_[jump];
    for (Op& each : tree_.ops) {
      for (Mark& next : each.next) next = places_[next];
      each.end = places_[each.end];
      if (each.code == Code::cut || each.code == Code::tally || each.code == Code::tally_all)
        each.jump = places_[each.jump];
    }
    for (std::size_t at = tree_.ops.size(); at-- > 0;) {
      for (Mark& next : tree_.ops[at].next) {
        if (const Op& target = tree_.ops[next]; target.code == Code::resume && target.count == 0)
          next = target.next[success];
      }
    }
  }

  const std::vector<TreeNode>& nodes_;
  Ports& ports_;
  Tree& tree_;
  Errors& errors_;
  std::vector<std::uint32_t> places_{0};  ///< By mark. The first stands for none.
  std::vector<std::function<void()>> steps_;
  std::vector<std::pair<std::uint32_t, const TreeNode*>> sendings_;
};

std::uint32_t shape_of(const Tree& tree, const TreeOutline& outline) {
  std::uint64_t hash = outline.nodes[0].path;  // No other tree has it.
  for (const Op& op : tree.ops) {
    hash = mix(mix(hash, static_cast<std::uint64_t>(op.code)),
               op.code == Code::leaf ? tree.leaves[op.item].name_hash : op.count);
    for (const std::uint32_t next : op.next) hash = mix(hash, next);
  }
  return static_cast<std::uint32_t>(hash) | 3;
}

std::uint64_t hash_of(const Document& document, const TreeOutline& outline) {
  std::uint64_t hash = 1;
  const auto add = [&hash](const Element& element) {
    hash = mix(mix(hash, hash_text(element.tag)), element.children.size());
    for (const auto& [name, value] : element.attributes) {
      if (name != "_description") hash = mix(mix(hash, hash_text(name)), hash_text(value));
    }
  };
  for (const TreeNode& node : outline.nodes) add(*node.element);
  for (const TreeScope& scope : outline.scopes) {
    for (std::size_t i = 0; scope.model && i < scope.model->children.size(); ++i)
      add(document.elements[scope.model->children[i]]);
  }
  return hash;
}

}  // namespace

Result<Tree> compile_tree(const Document& document, const TreeOptions& options, const Game& game,
                          const Content& content) {
  Errors errors;
  Tree tree;
  const TreeOutline outline = outline_of(document, options, game, errors);
  if (!outline.nodes.empty()) {
    Ports ports{document, outline, game, content, tree, errors};
    OpWriter{outline, ports, tree, errors}.finish();
    ports.finish();
  }
  if (!errors.empty()) {
    // A subtree that is used twice has its faults twice.
    const auto key = [](const Error& error) { return std::tie(error.file, error.line, error.message); };
    sort_by(errors, key);
    errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
    return errors;
  }
  tree.shape = shape_of(tree, outline);
  tree.hash = hash_of(document, outline);
  return tree;
}

}  // namespace orrery::trees
