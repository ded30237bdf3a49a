#include "orrery/logic/detail/trees/runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"

namespace orrery::trees {
namespace {

using Code = Op::Code;

/// Visits so many bytes by pieces of a fixed size, which may overlap. For a few, that is far quicker than a library
/// call.
template <class Visit>
[[gnu::always_inline]] inline void in_words(std::size_t size, std::size_t widest, Visit visit) {
  const auto by = [&](auto word) {
    for (std::size_t offset = 0; offset + word < size; offset += word) visit(offset, word);
    visit(size - word, word);
  };
  if (size >= 8 && widest >= 8) return by(std::integral_constant<std::size_t, 8>{});
  if (size >= 4) return by(std::integral_constant<std::size_t, 4>{});
  if (size > 0) by(std::integral_constant<std::size_t, 1>{});
}

bool same_bytes(const Leaf& leaf, const void* a, const void* b) {
  bool is_same = true;
  for (const Leaf::Bytes run : leaf.bytes) {
    in_words(run.size, 4, [&](std::size_t offset, auto size) {
      is_same &= std::memcmp(static_cast<const std::byte*>(a) + run.offset + offset,
                             static_cast<const std::byte*>(b) + run.offset + offset, size) == 0;
    });
  }
  return is_same;
}

/// A copy of flat arguments, for an action to work on.
class FlatCopy {
 public:
  FlatCopy(const Leaf& leaf, const void* source)
      : source_(static_cast<const std::byte*>(source)), size_(leaf.type ? leaf.type->size : 0) {
    in_words(size_, 8, [this](std::size_t offset, auto size) { std::memcpy(data() + offset, source_ + offset, size); });
  }

  std::byte* data() { return bytes_.data(); }
  /// Padding counts.
  bool is_untouched() const {
    bool is_same = true;
    in_words(size_, 8, [&](std::size_t offset, auto size) {
      is_same &= std::memcmp(bytes_.data() + offset, source_ + offset, size) == 0;
    });
    return is_same;
  }

 private:
  alignas(std::max_align_t) std::array<std::byte, most_flat_bytes> bytes_;
  const std::byte* source_;
  std::size_t size_;
};

/// Those that a leaf starts from on this tick, given what its tip holds.
const void* arguments_in(const Any& kept, const Leaf& leaf) {
  return (kept.type() == leaf.type ? kept : leaf.call.fixed().arguments).data();
}

/// Where a `resume` goes, given the op of the next tip.
std::uint32_t resumed(const Tree& tree, const Op& op, std::uint32_t tip) {
  if (tip >= op.end) return op.next[success];
  const std::uint32_t* start = tree.jumps.data() + op.item;
  return *(std::upper_bound(start + 1, start + op.count, tip) - 1);
}

/// Keeps the compiler from taking a value apart, or from turning a branch into a choice between values.
template <class Number>
Number opaque(Number value) {
  __asm__ volatile("" : "+r"(value));
  return value;
}

/// Written in halves and read whole, an id would make the processor finish one agent before it began the next.
void set_whole(Entity& into, Entity entity) {
  const std::uint64_t id = opaque(std::bit_cast<std::uint64_t>(entity));
  std::memcpy(static_cast<void*>(&into), &id, sizeof id);
}

/// Branches, rather than an index, let the processor run on to the next leaf before this one has answered.
std::uint32_t next_after(const Op& op, Outcome outcome) {
  if (outcome == failure) return opaque(op.next[failure]);
  if (outcome == success) return opaque(op.next[success]);
  return op.next[running];
}

/// Whether a port's field and its memory are both an Entity or both a Vec2, which are the same size.
bool is_alike(const Leaf::Port& port, const Any* memory) { return memory && memory->type() == port.field->type; }
constexpr std::size_t alike_size = sizeof(Entity);
static_assert(sizeof(Vec2) == alike_size);

std::int64_t whole(const Datum& number) { return static_cast<std::int64_t>(math::clamp(number.number, -1e9, 4e9)); }

}  // namespace

inline void Runner::go_to_old(std::uint32_t index) {
  while (!cut_.empty() && cut_.contains(index)) ++index;
  old_ = index;
  old_op_ = index < blackboard_.cursor().tips.size() ? old_tip(index).op : none;
}

inline void Runner::open(Entity entity, const parts::Brain& brain, const Tree* tree) {
  blackboard_.open(world_, entity, brain, tree);
  set_whole(scope_.self, entity);
  set_whole(call_.self, entity);
  tree_ = tree;
  turns_ = 0;
  go_to_old(0);
}

inline void Runner::close() {
  const List<TreeTip>& old = blackboard_.cursor().tips;
  bool is_same = old.size() == tips_.size();
  for (std::uint32_t i = 0; is_same && i < old.size(); ++i) {
    const NewTip& tip = tips_.data()[i];
    is_same = tip.op == old_tip(i).op && tip.word == old_tip(i).word && tip.fresh == none &&
              (tip.old == i || old_tip(i).arguments.empty());
  }
  if (!is_same) rewrite_tips();
  tips_.clear();
  cut_.clear();
  new_arguments_.clear();
}

void Runner::rewrite_tips() {
  List<TreeTip>& own = blackboard_.edit().tips;
  for (NewTip& tip : tips_) {
    if (tip.old == none) continue;
    tip.fresh = static_cast<std::uint32_t>(new_arguments_.size());
    new_arguments_.push_back(std::move(own[tip.old].arguments));
  }
  own.clear();
  for (const NewTip& tip : tips_)
    own.push_back({tip.op, tip.word, tip.fresh != none ? std::move(new_arguments_[tip.fresh]) : Any{}});
}

inline std::uint32_t Runner::take_tip(std::uint32_t op) {
  if (old_op_ != op) return none;
  const std::uint32_t index = old_;
  go_to_old(index + 1);
  return index;
}

inline void Runner::add_tip(NewTip tip) {
  // A node's own tip is added after its children's, and comes before them.
  for (NewTip* place = &tips_.push_back(tip); place != tips_.data() && place[-1].op > tip.op; --place)
    std::swap(place[-1], *place);
}

const Any* Runner::arguments_of(const NewTip& tip) const {
  const Any* arguments = tip.fresh != none ? &new_arguments_[tip.fresh]
                         : tip.old != none ? &old_tip(tip.old).arguments
                                           : nullptr;
  return arguments && !arguments->empty() ? arguments : nullptr;
}

void Runner::halt_passed(std::uint32_t op) {
  List<NewTip> passed;
  for (; old_ < blackboard_.cursor().tips.size() && (old_op_ < op || op == none); go_to_old(old_ + 1)) {
    passed.push_back({old_op_, old_tip(old_).word, old_});
  }
  halt_all(passed);
}

void Runner::halt_between(std::uint32_t first, std::uint32_t end) {
  List<NewTip> found;
  tips_.erase_if([&](const NewTip& tip) { return tip.op >= first && tip.op < end && (found.push_back(tip), true); });
  for (std::uint32_t i = old_; i < blackboard_.cursor().tips.size(); ++i) {
    if (old_tip(i).op < first || old_tip(i).op >= end || cut_.contains(i)) continue;
    found.push_back({old_tip(i).op, old_tip(i).word, i});
    cut_.push_back(i);
  }
  go_to_old(old_);
  halt_all(found);
}

/// From left to right, and children before their parents.
void Runner::halt_all(List<NewTip>& tips) {
  if (tree_ && tips.size() > 1) {
    sort_by(tips, [this](const NewTip& tip) {
      return tip.op < tree_->ops.size() && tree_->ops[tip.op].code == Code::enter ? tree_->ops[tip.op].end : tip.op;
    });
  }
  for (const NewTip& tip : tips) halt_one(tip);
}

void Runner::halt_one(const NewTip& tip) {
  const Op* op = tree_ && tip.op < tree_->ops.size() ? &tree_->ops[tip.op] : nullptr;
  if (op && op->code == Code::enter && op->count > 0) value_of(op->item);
  if (op && op->code != Code::leaf) return;

  const Leaf* leaf = op ? &tree_->leaves[op->item] : nullptr;
  const auto is_named = [&tip](const Actions::Entry& entry) { return key_of(entry.name.view()) == tip.word; };
  const auto found = leaf ? actions_.begin() + leaf->call.index() : std::ranges::find_if(actions_, is_named);
  if (found == actions_.end() || !found->halt) return;
  const Any* kept = arguments_of(tip);
  Any arguments = kept && kept->type() == found->arguments ? *kept
                  : leaf                                   ? leaf->call.fixed().arguments
                  : found->arguments                       ? Any{*found->arguments}
                                                           : Any{};
  found->halt({world_, scope_.self, {}, false}, arguments.data());
}

inline bool Runner::fill(const Leaf& leaf, void* arguments) {
  for (const Leaf::Port& port : leaf.ports) {
    void* const field = static_cast<std::byte*>(arguments) + port.offset;
    if (const Any* memory = find_memory(blackboard_.cursor(), port.key); is_alike(port, memory)) {
      std::memcpy(field, memory->data(), alike_size);
    } else if (!port.is_output || memory) {
      const std::string why = script::write_field(*port.field, field, blackboard_.get(port.key), scope_);
      if (why.empty() || port.is_output) continue;
      report(scope_, {leaf.where.file, leaf.where.line, leaf.where.place, why});
      return false;
    }
  }
  return leaf.call.is_fixed() || leaf.call.compute(arguments, scope_);
}

inline void Runner::give_outputs(const Leaf& leaf, const void* arguments) {
  for (const Leaf::Port& port : leaf.ports) {
    if (!port.is_output) continue;
    const void* const field = static_cast<const std::byte*>(arguments) + port.offset;
    const Any* memory = find_memory(blackboard_.cursor(), port.key);
    if (is_alike(port, memory) && std::memcmp(field, memory->data(), alike_size) == 0) continue;
    const void* const initial = static_cast<const std::byte*>(leaf.call.fixed().arguments.data()) + port.offset;
    Datum value = script::read_field(*port.field->type, field);
    // A port that the action has left alone sets nothing.
    if (value != (memory ? blackboard_.get(port.key) : script::read_field(*port.field->type, initial))) {
      blackboard_.set(port.key, std::move(value));
    }
  }
}

inline Outcome Runner::keep_running(std::uint32_t at, const Leaf& leaf, const void* arguments, std::uint32_t kept) {
  const void* const before = (kept != none ? old_tip(kept).arguments : leaf.call.fixed().arguments).data();
  if (leaf.is_flat && same_bytes(leaf, arguments, before)) {
    add_tip({at, leaf.name_hash, kept});
  } else if (kept != none) {
    assign(*leaf.type, blackboard_.edit().tips[kept].arguments.data(), arguments);
    add_tip({at, leaf.name_hash, kept});
  } else {
    add_tip({at, leaf.name_hash, none, static_cast<std::uint32_t>(new_arguments_.size())});
    new_arguments_.push_back(Any{*leaf.type, arguments});
  }
  return running;
}

inline Outcome Runner::call(const Leaf& leaf, void* arguments, bool is_first) {
  call_.first = is_first;
  return static_cast<Outcome>(actions_[leaf.call.index()].run(call_, arguments));
}

inline std::uint32_t Runner::if_kept(std::uint32_t old, const Leaf& leaf) const {
  return old != none && leaf.type && old_tip(old).arguments.type() == leaf.type ? old : none;
}

Outcome Runner::run_any_leaf(std::uint32_t at, const Leaf& leaf) {
  const std::uint32_t old = take_tip(at);
  const std::uint32_t kept = if_kept(old, leaf);
  const void* const source = (kept != none ? old_tip(kept).arguments : leaf.call.fixed().arguments).data();
  const auto run_on = [&](void* arguments) {
    if (old == none && !fill(leaf, arguments)) return failure;
    const Outcome outcome = call(leaf, arguments, old == none);
    if (leaf.has_outputs) give_outputs(leaf, arguments);
    return outcome == running ? keep_running(at, leaf, arguments, kept) : outcome;
  };
  return leaf.is_flat ? run_on(FlatCopy{leaf, source}.data()) : run_on(Any{*leaf.type, source}.data());
}

inline Outcome Runner::run_leaf(std::uint32_t at, const Leaf& leaf) {
  if (!leaf.is_brief || old_op_ == at) return run_any_leaf(at, leaf);
  Leaf::Brief arguments = leaf.brief;
  const Outcome outcome = call(leaf, &arguments, true);
  return outcome == running ? keep_running(at, leaf, &arguments, none) : outcome;
}

Outcome Runner::tick(Entity entity, const parts::Brain& brain, const Tree& tree) {
  if (brain.progress.tips.size() != 1) return run_from(0, entity, brain, tree);

  // On most ticks, a few conditions answer as they did before and the one running action goes on. Until something else
  // happens, there are no tips to keep track of.
  const TreeTip& tip = brain.progress.tips[0];
  const std::uint32_t goal = tip.op;
  const Op* const ops = tree.ops.data();
  const Leaf* const leaves = tree.leaves.data();
  __builtin_prefetch(tip.arguments.data());
  set_whole(call_.self, entity);
  std::uint32_t at = 0;
  while (at < goal) {
    const Op& op = ops[at];
    if (op.code == Code::resume) {
      at = resumed(tree, op, goal);
      continue;
    }
    if (op.code != Code::leaf || !leaves[op.item].is_brief) break;
    const Leaf& leaf = leaves[op.item];
    Leaf::Brief arguments = leaf.brief;
    const Outcome outcome = call(leaf, &arguments, true);
    if (outcome == running || !world_.alive(entity)) [[unlikely]]
      return run_after(at, outcome, &arguments, brain, tree);
    at = next_after(op, outcome);
  }

  const Op& op = ops[at];
  if (at != goal || op.code != Code::leaf) return run_from(at, entity, brain, tree);
  const Leaf& leaf = leaves[op.item];
  if (!leaf.is_flat || leaf.has_outputs) return run_from(at, entity, brain, tree);
  FlatCopy arguments{leaf, arguments_in(tip.arguments, leaf)};
  const Outcome outcome = call(leaf, arguments.data(), false);
  const Op& next = ops[op.next[running]];
  if (outcome == running && next.code == Code::finish && world_.alive(entity) && arguments.is_untouched()) [[likely]]
    return static_cast<Outcome>(next.item);
  return run_after(at, outcome, arguments.data(), brain, tree);
}

[[gnu::noinline]] Outcome Runner::run_from(std::uint32_t at, Entity entity, const parts::Brain& brain,
                                           const Tree& tree) {
  open(entity, brain, &tree);
  return run(at);
}

Outcome Runner::run_after(std::uint32_t at, Outcome outcome, const void* arguments, const parts::Brain& brain,
                          const Tree& tree) {
  open(call_.self, brain, &tree);
  const Op& op = tree.ops[at];
  const Leaf& leaf = tree.leaves[op.item];
  const std::uint32_t old = take_tip(at);
  if (outcome == running) keep_running(at, leaf, arguments, if_kept(old, leaf));
  return world_.alive(scope_.self) ? run(op.next[outcome]) : abandon();
}

Outcome Runner::run(std::uint32_t at) {
  const Op* const ops = tree_->ops.data();
  const Leaf* const leaves = tree_->leaves.data();
  for (;;) {
    const Op& op = ops[at];
    if (old_op_ < at) [[unlikely]]
      halt_passed(at);
    if (op.code == Code::leaf) [[likely]] {
      at = next_after(op, run_leaf(at, leaves[op.item]));
      if (!world_.alive(scope_.self)) [[unlikely]]
        return abandon();
    } else if (op.code == Code::resume) {
      at = resumed(*tree_, op, old_op_);
    } else if (op.code == Code::finish) {
      if (old_ < blackboard_.cursor().tips.size()) halt_passed(none);
      close();
      return static_cast<Outcome>(op.item);
    } else {
      at = run_other(at, op);
    }
  }
}

Outcome Runner::abandon() {
  halt_between(0, none);
  frames_.clear();
  close();
  return skipped;
}

void Runner::halt(Entity entity, const parts::Brain& brain, const Tree* tree) {
  open(entity, brain, tree);
  halt_passed(none);
  close();
}

void Runner::run_script(Entity entity, const parts::Brain& brain, const Tree& tree, const script::Expression& script) {
  open(entity, brain, &tree);
  script.evaluate(scope_);
}

std::uint32_t Runner::run_other(std::uint32_t at, const Op& op) {
  const auto given = [&op](bool holds) { return op.next[holds ? success : failure]; };
  switch (op.code) {
    case Code::test: return given(tree_->expressions[op.item].test(scope_));
    case Code::script: value_of(op.item); break;
    case Code::send: send(tree_->sendings[op.item]); break;
    case Code::forget: return given(blackboard_.forget(op.item));
    case Code::sleep: return op.next[sleep(at, op)];
    case Code::choose: return choose(op);
    case Code::cut: halt_between(op.jump, op.end); break;
    case Code::yield:
      take_tip(at);
      add_tip({at, 0});
      break;
    case Code::recall: {
      const std::int64_t kept = whole(blackboard_.get(op.item));
      return tree_->jumps[op.jump + (kept >= 0 && kept < op.count ? static_cast<std::size_t>(kept) : 0)];
    }
    case Code::keep:
      op.count > 0 ? blackboard_.set(op.item, Datum::of(op.count)) : static_cast<void>(blackboard_.forget(op.item));
      break;
    case Code::enter: {
      const std::uint32_t old = take_tip(at);
      frames_.push_back({at, old != none ? old_tip(old).word : 0, old != none, old_op_ < op.end});
      break;
    }
    case Code::leave:
      if (op.count > 0) add_tip({frames_.back().op, frames_.back().word});
      frames_.pop_back();
      break;
    case Code::timeout: {
      // With no time, there is no limit.
      Frame& frame = frames_.back();
      const bool had_time = frame.word != 0;
      return given(is_time_left(frame.word, frame.is_resumed, op.item) || !had_time);
    }
    case Code::delay:
      return op.next[is_time_left(frames_.back().word, frames_.back().is_resumed, op.item) ? running : success];
    case Code::repeat: return op.next[repeat(at, op)];
    case Code::next_item: return op.next[next_item(op)];
    case Code::note_ran: frames_.back().has_run = true; break;
    case Code::if_ran: return given(frames_.back().has_run);
    case Code::branch: {
      const bool has_ended = take_tip(at) != none;
      if (has_ended) add_tip({at, 0});
      return given(!has_ended);
    }
    case Code::tally:
    case Code::tally_all: return op.next[tally(op)];
    case Code::leaf:
    case Code::resume:
    case Code::finish: break;
  }
  return op.next[success];
}

/// The word is a Timer.
bool Runner::is_time_left(std::uint32_t& word, bool is_resumed, std::uint32_t milliseconds) const {
  Timer timer{std::bit_cast<float>(word)};
  if (is_resumed) {
    timer.advance(world_.time_scale(scope_.self));
  } else {
    timer = world_.timer(static_cast<float>(math::clamp(value_of(milliseconds).number / 1000, 0.0, 1e6)));
  }
  word = timer.running() ? std::bit_cast<std::uint32_t>(timer.ticks_left) : 0;
  return timer.running();
}

Outcome Runner::sleep(std::uint32_t at, const Op& op) {
  const std::uint32_t old = take_tip(at);
  std::uint32_t word = old != none ? old_tip(old).word : 0;
  if (!is_time_left(word, old != none, op.item)) return success;
  add_tip({at, word});
  return running;
}

std::uint32_t Runner::choose(const Op& op) const {
  const Datum value = value_of(op.item);
  const Datum spelt = value.kind == DatumKind::text ? datum_of_word(value.text) : value;
  std::uint32_t index = 0;
  while (index < op.count && !equal(spelt, value_of(op.item + 1 + index))) ++index;
  return tree_->jumps[op.jump + index];
}

/// The word counts the turns.
Outcome Runner::repeat(std::uint32_t at, const Op& op) {
  Frame& frame = frames_.back();
  const std::int64_t limit = whole(value_of(op.item));
  if (op.count > 0 && limit >= 0) ++frame.word;
  if (limit >= 0 && frame.word >= limit) return failure;
  if (op.count == 0) return success;
  // One that has no end waits for the next tick, unless its child has already taken time.
  if (!std::exchange(frame.has_run, false) && limit < 0) return running;
  if (++turns_ < most_turns) return success;
  Error where = tree_->loops.at(at);
  where.message += concat(" was stopped for this tick, since the tree's loops had taken ", most_turns,
                          " turns; give its child time, as a Sleep does");
  if (turns_ == most_turns) report(scope_, where);
  return running;
}

/// The word is where the next item starts.
Outcome Runner::next_item(const Op& op) {
  const Datum given = value_of(op.item);
  const std::string queue = given.kind == DatumKind::none ? "" : to_string(given);
  std::uint32_t& start = frames_.back().word;
  if (start >= queue.size()) return failure;
  const std::string_view word = std::string_view{queue}.substr(start, queue.find(';', start) - start);
  start += static_cast<std::uint32_t>(word.size() + 1);
  const Datum item = op.count > 0 ? Datum::of(word) : datum_of_word(word);
  Scope scope = scope_;
  scope.value = &item;
  tree_->expressions[op.item + 1].evaluate(scope);
  return success;
}

/// The word's halves count the successes and the failures.
Outcome Runner::tally(const Op& op) {
  Frame& frame = frames_.back();
  const std::int64_t children = tree_->ops[frame.op].jump;
  if (op.count == skipped) {
    ++frame.skips;
  } else {
    frame.word += op.count == success ? 1 : 1 << 16;
    add_tip({op.jump, 0});
  }
  const std::int64_t successes = frame.word & 0xFFFF, failures = frame.word >> 16, skips = frame.skips;
  // -1 stands for all of the children, and -2 for all but one.
  const auto out_of_all = [children](std::int64_t limit) {
    return limit < 0 ? math::max<std::int64_t>(children + limit + 1, 0) : limit;
  };
  const std::int64_t first = whole(value_of(op.item));

  if (op.code == Code::tally_all) {
    if (skips == children) return skipped;
    return successes + failures + skips < children ? running : failures >= out_of_all(first) ? failure : success;
  }
  if (successes + (first < 0 ? skips : 0) >= out_of_all(first)) return success;
  if (children - failures < out_of_all(first) || failures == out_of_all(whole(value_of(op.item + 1)))) return failure;
  return skips == children ? skipped : running;
}

void Runner::send(const Sending& sending) const {
  Scope scope = scope_;
  scope.activator = scope.caller = scope.self;
  if (sending.target.empty()) {
    sending.connection.order->start(scope);
  } else if (const Entity target = sending.target.evaluate(scope).entity) {
    sending.connection.order->start(target, scope);
  }
}

}  // namespace orrery::trees
