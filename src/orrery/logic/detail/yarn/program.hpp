#pragma once

#include <unordered_map>

#include "orrery/logic/detail/mention.hpp"
#include "orrery/logic/detail/yarn/analysis.hpp"
#include "orrery/logic/dialogue.hpp"

namespace orrery::yarn {

using script::Expression;

struct Line {
  /// What the world holds: its `#line:` tag, or else its place in its node. It never depends on the wording.
  Name id;
  /// Its row in a translation: that tag, or else a hash of its node and wording.
  std::string key;
  std::string wording;
  std::vector<std::string> tags;
  std::vector<Expression> values;
  float seconds = 0;  ///< After which it goes on by itself, unless this is 0.
  bool is_shadow = false;
  bool leads_to_options = false;
  Name file, node;
  int line = 0;
};

/// Something that runs only once, and its place among the others under its title. The world keeps this of each that
/// has run with no tag to go by, so that it is known again when it has been reworded or tagged.
struct OncePlace {
  Name title, once, before, after;
  std::uint32_t index = 0, count = 0;
};
ORRERY_DESCRIBE(OncePlace, title, once, before, after, index, count);

/// What a line, a clause, an option or an item of a group asks before it may run.
struct Gate {
  std::vector<Expression> tests;
  Name once;  ///< The stored variable that says it has been passed, if it can be only once.
  int complexity = 0;
  bool draws = false;  ///< Whether testing it changes the world, as a random number does.
};

/// An option, or an item of a line group or a node group.
struct Item {
  Gate gate;
  std::uint32_t target = 0;  ///< A step, or in a node group a node.
  std::uint32_t line = 0;    ///< Of an option.
  Name views;                ///< The stored variable that counts how often a group has picked it.
};

/// What a step is and what lies round it, by which a cursor finds its place in a script that has been edited. Lines
/// with no id of their own are no landmarks, since nothing but their wording tells them apart.
struct Landmarks {
  std::uint64_t here = 0, before = 0, after = 0;
  std::uint32_t lines_before = 0;  ///< Since `before`.
  std::uint8_t kind = 0;
  bool is_here_common = false, is_before_common = false, is_after_common = false;  ///< The node has several such.

  bool operator==(const Landmarks&) const = default;
};
ORRERY_DESCRIBE(Landmarks, here, before, after, lines_before, kind, is_here_common, is_before_common, is_after_common);

struct Step {
  /// Saves hold these numbers, so add to the end.
  enum class Kind : std::uint8_t {
    label,  ///< It does nothing. Every target is one, and so is the first step of a node.
    go,
    gate,  ///< It goes to `target` unless `items[0]` may run.
    line,
    options,
    variants,
    members,  ///< It detours to one of the nodes of a group.
    evaluate,
    command,
    host_command,
    jump,
    detour,
    leave,  ///< The last step of a node is one.
    stop,
    saliency,
  };

  Kind kind = Kind::label;
  int line = 0;
  std::uint32_t target = 0;  ///< A step, a line or a Saliency.
  Landmarks landmarks;
  std::vector<Expression> values;
  std::vector<Item> items;
  std::vector<std::string> around;
  std::shared_ptr<const script::Order> order;
};

struct Node {
  Name name, file;
  Name visits;  ///< The stored variable that counts them, unless the node is not tracked.
  bool is_cutscene = false;
  std::vector<Step> steps;
};

/// Content, under `piece_name`: all of a game's dialogue.
struct Program {
  std::vector<Node> nodes;
  std::vector<Line> lines;
  std::unordered_map<Name, std::uint32_t> nodes_by_name, lines_by_id;
  std::unordered_map<Name, std::vector<OncePlace>> onces_by_title;
  std::unordered_map<Name, OncePlace> untagged_onces;
  std::vector<Name> files;
  std::string language;
  std::vector<Translated> translations;
  Errors warnings;
  std::vector<script::Mention> mentions;
  std::uint64_t hash = 1;  ///< Of all but the wording, except where that names a `once`.

  /// Each is null if there is none.
  const Node* find_node(Name name) const;
  const Line* find_line(Name id) const;
  std::string why_no_node(std::string_view name) const;
};

Result<Program> compile(const Content& content, Name name);
/// Splits a command into its head and its arguments. A `{value}` is always one argument, or part of one.
Result<script::Order> compile_command(const Statement& command, const script::Compiling& compiling);

/// A Fault if the game has no dialogue, or it does not load.
const Program& program_of(const World& world);

/// The step of a node that best fits a cursor's, which was at `index`. Nothing if none is like it.
std::optional<std::uint32_t> find_step(const Node& node, std::uint32_t index, const Landmarks& landmarks);

}  // namespace orrery::yarn
