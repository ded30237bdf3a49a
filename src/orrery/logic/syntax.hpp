#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/logic/datum.hpp"

// What wiring, trees and dialogue are compiled with. A game needs none of it, unless it adds a language of its own.
namespace orrery::script {

inline constexpr int most_depth = 200;
inline constexpr std::size_t most_source_bytes = 1 << 16;
inline constexpr std::size_t most_text_bytes = 1 << 16;  ///< Of text that an expression makes.

enum class Dialect : std::uint8_t {
  /// BehaviorTree.CPP's scripts, with `$name` beside `@name`, and the words and, or, xor and not.
  plain,
  /// Yarn's: `^` is logical, and, or and xor bind alike, `=` assigns nothing, and there are is, eq, neq, gt, gte, lt
  /// and lte.
  yarn,
};

enum class Operator : std::uint8_t {
  none,
  negate,
  logical_not,
  bit_not,
  add,  ///< It also joins text.
  subtract,
  multiply,
  divide,
  remainder,
  join,
  equal,
  unequal,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  logical_and,
  logical_or,
  logical_xor,
  bit_and,
  bit_or,
  bit_xor,
};
/// Such as "<=", for messages.
std::string_view spelling(Operator op);

/// An expression as it was written, with no name looked up yet.
struct Syntax {
  enum class Kind : std::uint8_t {
    constant,
    /// An action's argument that was written bare, in `name`. It means what its field wants: a number, a colour, an
    /// enum's value, a point as `3;4`, or an entity's name. The parser makes none.
    word,
    name,
    global,    ///< `$name` or `@name`, without that sign. For the latter, `constant` is true.
    member,    ///< `parts[0].name`; with no part, Yarn's `.name`.
    call,      ///< `name(parts...)`
    unary,     ///< `op parts[0]`
    binary,    ///< `parts[0] op parts[1]`
    choice,    ///< `parts[0] ? parts[1] : parts[2]`
    assign,    ///< `parts[0] op= parts[1]`, where `op` may be none.
    sequence,  ///< `parts[0]; parts[1]...`, which gives the last.
  };

  Kind kind = Kind::constant;
  Operator op = Operator::none;
  Datum constant;
  std::string name;
  std::vector<Syntax> parts;

  static Syntax of_constant(Datum value) { return {.constant = std::move(value)}; }
  static Syntax of_word(std::string text) { return {.kind = Kind::word, .name = std::move(text)}; }
};

/// Reads all of the text, which in the plain dialect may be several statements. An error has only its message.
Result<Syntax> parse(std::string_view text, Dialect dialect = Dialect::plain);
/// Reads one expression from the front, up to the first thing that cannot continue it, such as `}`, `>>`, `,` or a
/// word. It takes that much, and the blanks after it, off the text.
Result<Syntax> parse_front(std::string_view& text, Dialect dialect = Dialect::plain);

}  // namespace orrery::script
