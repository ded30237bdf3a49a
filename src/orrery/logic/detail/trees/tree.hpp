#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "orrery/logic/connection.hpp"
#include "orrery/logic/detail/mention.hpp"
#include "orrery/logic/trees.hpp"

// A tree is compiled to a row of ops, in the order of its nodes, each of which says where to go for each outcome. A
// sequence, a fallback or an inverter is then nothing but those jumps. An agent keeps only its *tips*: the ops that
// were left running. A tip that a tick jumps over, or never gets to, is halted.
namespace orrery::trees {

/// The first three are those of Status.
enum Outcome : std::uint8_t { running, success, failure, skipped };

struct Op {
  /// Each goes on to `next[success]` unless it says otherwise. `item` is an index into the list that is named.
  enum class Code : std::uint8_t {
    leaf,    ///< leaves. It goes on by the action's status.
    resume,  ///< jumps, `count` of them. If a tip lies before `end`, it goes to the last of them that is not after it.
    test,    ///< expressions. It fails if that is false.
    script,  ///< expressions.
    send,    ///< sendings.
    forget,  ///< `item` is a key. It fails if there was no such memory.
    yield,   ///< It is a tip, and goes on as running.
    sleep,   ///< expressions: milliseconds.
    choose,  ///< expressions: a value and `count` cases. jumps: from `jump`, a child for each and the default.
    recall,  ///< `item` is a key. It goes to the jump of the number that is kept there, of `count` from `jump`.
    keep,    ///< It keeps `count` under the key `item`; 0 forgets it.
    cut,     ///< It halts the tips from `jump` to `end`.
    finish,  ///< The tree ends, with the outcome `item`.

    // A node that has a word or a tip of its own lies between an `enter` and a `leave`, which push and pop its frame.
    enter,      ///< If `count`, expressions: the script for when it is halted. `jump` is a parallel node's children.
    leave,      ///< If `count`, it is still running.
    timeout,    ///< expressions: milliseconds. It fails when the time is up.
    delay,      ///< expressions: milliseconds. It is running until the time is up.
    repeat,     ///< expressions: how often. It fails when that is done. If `count`, the child has just ended a turn.
    next_item,  ///< expressions: a queue, then what sets a variable to `value`. It fails when the queue is done.
                ///< If `count`, the items stay text.
    note_ran,   ///< A child was not skipped.
    if_ran,     ///< It fails if all were.
    branch,     ///< Before a parallel node's child. It fails if that has ended.
    /// After one, whose branch is `jump`, and whose outcome is `count`. expressions: the successes and the failures
    /// that end the node. It is running if neither has come.
    tally,
    tally_all,  ///< The same for a node that waits for all. expressions: the failures that fail it.
  };

  Code code = Code::finish;
  std::uint32_t item = 0, count = 0, jump = 0;
  std::uint32_t end = 0;  ///< The op after its node.
  std::array<std::uint32_t, 4> next{};
};

struct Leaf {
  /// A field that comes straight from the blackboard, or goes to it.
  struct Port {
    const MemberInfo* field;
    std::uint32_t offset, key;
    bool is_output;
  };
  struct Bytes {
    std::uint32_t offset, size;
  };

  struct alignas(16) Brief {
    std::array<std::byte, 16> bytes{};
  };

  Brief brief;  ///< If `is_brief`, its arguments: they are flat, fit here, and are all fixed.
  bool is_brief = false;
  script::Call call;
  std::uint32_t name_hash = 0;
  /// Null if it takes none. Arguments that are small and own nothing are worked on without an Any.
  const TypeInfo* type = nullptr;
  bool is_flat = false;
  bool has_outputs = false;
  std::vector<Port> ports;
  std::vector<Bytes> bytes;  ///< Of flat arguments, all but their padding.
  Error where;
};
inline constexpr std::size_t most_flat_bytes = 128;

/// The arguments of a Brain's `remember`.
struct Remembering {
  Name key;
  Datum value = Datum::of(true);
};
ORRERY_DESCRIBE(Remembering, key, value);

struct Sending {
  script::Connection connection;
  script::Expression target;  ///< Unless it is empty, it takes the place of the order's own.
};

/// What one node has become. Only tools read it.
struct NodeTrace {
  /// What the outcomes of a node's children have to do with its own.
  enum class Rule : std::uint8_t { none, same, opposite, all_succeed, all_fail, first_chooses };

  std::uint32_t first_op = 0, end_op = 0;
  std::uint32_t end = 0;    ///< The node after all that are under it.
  std::uint32_t scope = 0;  ///< Among the tree's `scopes`.
  Rule rule = Rule::none;
  bool can_skip = false;
  bool can_end_unrun = false;  ///< A condition of its own may give its outcome.
};

/// One use of a tree, for tools.
struct ScopeTrace {
  Name file;
  std::string id;
  std::vector<std::pair<std::string, std::uint32_t>> keys;  ///< Of its blackboard, by name.
};

/// Content.
struct Tree {
  std::vector<Op> ops;
  std::vector<std::uint32_t> jumps;
  std::vector<Leaf> leaves;
  std::vector<script::Expression> expressions;
  std::vector<Sending> sendings;
  std::map<std::uint32_t, Error> loops;  ///< Where each `repeat` was written, by its op.

  std::vector<script::Mention> mentions;
  /// What it has its own entity do, except under a condition of the node's own, and where.
  std::vector<std::pair<script::Order, Error>> own_inputs;

  std::vector<std::string> variables;                    ///< Of the main tree's blackboard.
  std::map<std::uint32_t, Datum> defaults;               ///< By key.
  std::multimap<std::uint32_t, std::uint32_t> watchers;  ///< The keys to keep whenever a variable is set.

  std::vector<NodeTrace> nodes;  ///< With subtrees in place, each ahead of those under it.
  std::vector<ScopeTrace> scopes;

  std::uint32_t shape = 0;  ///< Equal while only arguments and scripts differ, so that tips keep their meaning.
  std::uint64_t hash = 0;
};

/// The key that an order has a Brain remember; empty if it is no such order, or computes the key.
Name key_remembered(const script::Order& order);
/// Why the Brain's tree has no use for that key, or an empty string.
std::string why_no_variable(const Tree& tree, const parts::Brain& brain, std::string_view key);
inline constexpr const char* how_to_declare = "; declare it as a port of the tree";

inline std::uint32_t key_of(std::string_view name, std::uint64_t scope = 0) {
  return static_cast<std::uint32_t>(scope == 0 ? hash_text(name) : mix(scope, hash_text(name)));
}

/// The `value` of an `Out<T>`, or null for any other type.
inline const MemberInfo* output_in(const TypeInfo& type) {
  return type.name.starts_with("Out<") && type.members.size() == 1 ? type.members.data() : nullptr;
}

}  // namespace orrery::trees
