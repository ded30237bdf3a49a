#pragma once

#include "orrery/logic/detail/trees/blackboard.hpp"

namespace orrery::trees {

/// How many turns the loops of one tree may take in a tick.
inline constexpr std::uint32_t most_turns = 10'000;

/// Ticks brains, one after another, within a loop over them.
class Runner {
 public:
  explicit Runner(World& world) : world_(world), actions_(world.game().actions.entries()), scope_(world), call_{world} {
    scope_.locals = &blackboard_;
  }
  Runner(const Runner&) = delete;

  /// The brain's tips must be this tree's.
  Outcome tick(Entity entity, const parts::Brain& brain, const Tree& tree);
  /// Halts all that is running. The tree is null if it is no longer the one that the tips are in.
  void halt(Entity entity, const parts::Brain& brain, const Tree* tree);
  void run_script(Entity entity, const parts::Brain& brain, const Tree& tree, const script::Expression& script);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A tip in the making. Its arguments are those of an old tip, or are among `new_arguments_`, or it has none.
  struct NewTip {
    std::uint32_t op, word;
    std::uint32_t old = none, fresh = none;
  };

  struct Frame {
    std::uint32_t op, word;
    bool is_resumed;
    bool has_run;  ///< Of a series, whether a child has not been skipped. Of a loop, whether its child began earlier.
    std::uint32_t skips = 0;
  };

  void open(Entity entity, const parts::Brain& brain, const Tree* tree);
  void close();
  void rewrite_tips();

  const TreeTip& old_tip(std::uint32_t index) const { return blackboard_.cursor().tips.data()[index]; }
  void go_to_old(std::uint32_t index);
  /// The index of the old tip at this op, which is then dealt with; or none.
  std::uint32_t take_tip(std::uint32_t op);
  void add_tip(NewTip tip);
  const Any* arguments_of(const NewTip& tip) const;

  void halt_passed(std::uint32_t op);
  void halt_between(std::uint32_t first, std::uint32_t end);
  void halt_all(List<NewTip>& tips);
  void halt_one(const NewTip& tip);

  /// The rest of a tick, from an op on.
  Outcome run(std::uint32_t at);
  Outcome run_from(std::uint32_t at, Entity entity, const parts::Brain& brain, const Tree& tree);
  /// The same after a leaf that has been called, and has left these arguments.
  Outcome run_after(std::uint32_t at, Outcome outcome, const void* arguments, const parts::Brain& brain,
                    const Tree& tree);

  /// That old tip if it holds the leaf's arguments, or none.
  std::uint32_t if_kept(std::uint32_t old, const Leaf& leaf) const;
  Outcome run_leaf(std::uint32_t at, const Leaf& leaf);
  Outcome run_any_leaf(std::uint32_t at, const Leaf& leaf);
  Outcome call(const Leaf& leaf, void* arguments, bool is_first);
  /// `kept` is the old tip that holds its arguments, if one does.
  Outcome keep_running(std::uint32_t at, const Leaf& leaf, const void* arguments, std::uint32_t kept);
  /// Nothing more is done for an entity that an action has destroyed.
  Outcome abandon();
  bool fill(const Leaf& leaf, void* arguments);
  void give_outputs(const Leaf& leaf, const void* arguments);

  std::uint32_t run_other(std::uint32_t at, const Op& op);
  Datum value_of(std::uint32_t expression) const { return tree_->expressions[expression].evaluate(scope_); }
  bool is_time_left(std::uint32_t& word, bool is_resumed, std::uint32_t milliseconds) const;
  Outcome sleep(std::uint32_t at, const Op& op);
  std::uint32_t choose(const Op& op) const;
  Outcome repeat(std::uint32_t at, const Op& op);
  Outcome next_item(const Op& op);
  Outcome tally(const Op& op);
  void send(const Sending& sending) const;

  World& world_;
  std::span<const Actions::Entry> actions_;
  Blackboard blackboard_;
  Scope scope_;
  ActionCall call_;
  const Tree* tree_ = nullptr;

  std::uint32_t old_ = 0;        ///< The first of the old tips that has not been dealt with,
  std::uint32_t old_op_ = none;  ///< and its op.
  List<std::uint32_t> cut_;      ///< Later ones that have been halted already.
  std::uint32_t turns_ = 0;
  List<NewTip> tips_;
  List<Any> new_arguments_;
  List<Frame> frames_;
};

}  // namespace orrery::trees
