#pragma once

#include <vector>

#include "orrery/logic/expression.hpp"

namespace orrery::script {

/// A Syntax whose names have been looked up.
struct Node {
  enum class Code : std::uint8_t {
    constant,
    self,
    activator,
    caller,
    value,
    local,      ///< In `slot`.
    global,     ///< `name`, whose first value is `constant`.
    formula,    ///< The computed variable `formula`.
    named,      ///< The entity called `name`.
    component,  ///< Whether `parts[0]` has `component`.
    field,      ///< `field` of that, `slot` bytes into it.
    axis,       ///< x or y of `parts[0]`, as `slot` is 0 or 1.
    call,       ///< The vocabulary's function number `slot`.
    unary,
    binary,
    choice,
    assign,
    sequence,
  };

  Code code = Code::constant;
  Operator op = Operator::none;
  DatumKind kind = DatumKind::none;  ///< None where it is not known.
  std::uint32_t slot = 0;
  Name name;
  const TypeInfo* component = nullptr;
  const MemberInfo* field = nullptr;
  const Attributes* range = nullptr;  ///< Of the field, or of one that it is within.
  bool is_private = false;
  std::vector<Node> parts;
  Datum constant;
  std::shared_ptr<const Program> formula;
};

struct Vocabulary;

struct Program {
  Node root;
  const Vocabulary* vocabulary = nullptr;
  Error where;
  std::uint64_t hash = 0;
  /// Both count what its computed variables come to.
  std::size_t size = 0;
  int height = 0;
};

/// The kind that an operator gives for operands of these kinds, or nothing if they do not suit it.
std::optional<DatumKind> result_of(Operator op, DatumKind left, DatumKind right);
std::string why_unsuited(Operator op, DatumKind left, DatumKind right);
/// Whether a function's parameter can take such an argument. An entity stands for its position.
bool is_accepted(DatumKind wanted, DatumKind given);

}  // namespace orrery::script
