#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orrery/logic/syntax.hpp"

// A .yarn file as it was written.
namespace orrery::yarn {

using script::Syntax;

inline constexpr std::size_t most_script_bytes = 16 << 20;
inline constexpr std::size_t most_values = 64;  ///< In one line or command.
inline constexpr int most_nesting = 100;
inline constexpr std::size_t most_errors = 100;

struct Source {
  Name file;
  std::string text;
};

struct Condition {
  bool is_once = false;
  std::optional<Syntax> test;
  std::string source;  ///< Empty if there is no condition.
  int line = 0;
};

struct Statement {
  enum class Kind : std::uint8_t {
    line,
    option,
    variant,  ///< An item of a line group.
    command,
    set,
    call,
    jump,
    detour,
    leave,  ///< `<<return>>`
    stop,
    saliency,
    declare,
    enumeration,
    enum_case,
    if_clause,
    elseif_clause,
    else_clause,
    once_clause,
    end_if,
    end_once,
    end_enum,
    // Each of these holds a run of options, variants or clauses.
    options,
    variants,
    clauses,
  };

  Kind kind = Kind::line;
  int line = 0;
  std::size_t indent = 0;
  bool follows_blank = false;
  /// All that was written, apart from wording, conditions and tags.
  std::string source;
  /// Of a node, a variable, an enum, a case or a strategy.
  std::string name;
  std::string type_name;  ///< What follows `as`.
  /// A line's wording as a table of strings has it, with `{0}` for its first value.
  std::string wording;
  std::vector<std::string> around;  ///< A command's text before, between and after its values.
  std::vector<Syntax> values;
  Condition condition;
  std::vector<std::string> tags;
  std::vector<Statement> body;
};

struct Header {
  std::string key, value;
  int line = 0;
};

struct NodeSource {
  Name file;
  int line = 0;
  std::string title;
  std::vector<Header> headers;
  /// A node with a `when` header is one of a group. `when: always` is a condition with nothing in it.
  std::vector<Condition> conditions;
  std::vector<Statement> body;

  const Header* find(std::string_view key) const;
};

/// What has been found wrong so far. Each list stops growing at `most_errors`.
struct Findings {
  Errors errors, warnings;

  void error(Name file, int line, std::string message) { add(errors, file, line, std::move(message)); }
  void warn(Name file, int line, std::string message) { add(warnings, file, line, std::move(message)); }
  /// For what Yarn allows and a game surely does not mean. It is an error unless the script is another engine's.
  void doubt(bool is_hosted, Name file, int line, std::string message) {
    add(is_hosted ? warnings : errors, file, line, std::move(message));
  }
  void add(const Errors& found) {
    for (const Error& each : found) error(each.file, each.line, each.message);
  }
  bool is_full() const { return errors.size() >= most_errors; }

 private:
  static void add(Errors& list, Name file, int line, std::string message) {
    if (list.size() < most_errors) list.push_back({std::string{file.view()}, line, {}, std::move(message)});
  }
};

/// Reads the statements of one line of a node's body, without their bodies. It returns what is wrong, if anything, and
/// even then keeps a statement that opens or closes a block.
std::string scan_line(std::string_view text, std::vector<Statement>& into);
/// Reads the value of a `when` header.
Result<Condition> scan_when(std::string_view text);
/// The keyword that a command's first word is in capitals or in another language, or an empty string.
std::string keyword_like(std::string_view word);

/// Keeps all that it can make sense of, so that later steps find their errors in the same go.
std::vector<NodeSource> parse_file(const Source& source, Findings& findings);

}  // namespace orrery::yarn
