#pragma once

#include <cstdint>
#include <string>

namespace orrery::edit {

/// What one step of a Yarn node says. Each kind names the fields that it uses; the others stay as they start.
struct YarnStep {
  enum class Kind : std::uint8_t {
    message,      ///< `speaker`, `text`, `has_markup`, `tags`, `condition`, `is_once`.
    choice,       ///< It holds options, of which a player picks one.
    line_group,   ///< It holds options, of which the game picks one.
    option,       ///< As a message. It holds steps.
    condition,    ///< It holds branches.
    branch,       ///< `condition`, `is_once`; with neither, it is an `else`. It holds steps.
    flag,         ///< Turns the variable `name` on or off: `is_on`.
    variable,     ///< `name`, `sign`, `value`.
    declaration,  ///< `name`, `value`.
    move,         ///< `name` is who goes, or empty for `self`. `value` is where to, and `amount` the speed. `more`.
    wait,         ///< `value` is in seconds.
    sound,        ///< `value` is the file, and `amount` the volume. `more`.
    jump,         ///< `value` is the node. `comes_back`.
    command,      ///< `text` is what stands between << and >>.
    other,        ///< `text` is the whole line, which is not understood or has several statements.
  };

  Kind kind = Kind::message;
  std::string speaker, text;
  /// Whether `{values}`, `[markup]` and the backslashes ahead of those signs mean what they do in Yarn. Otherwise all
  /// of the speaker and the text is shown to players as it is.
  bool has_markup = false;
  std::string tags;       ///< With spaces between, as "#line:a1 #glad".
  std::string condition;  ///< An expression.
  bool is_once = false;
  std::string name;        ///< A variable's has no `$`.
  std::string sign = "=";  ///< Or "+=", "-=", "*=", "/=" or "%=".
  /// For a variable, an expression. For a command's argument, plain text or an `{expression}`.
  std::string value, amount;
  std::string more;  ///< A command's other arguments, as "within=8".
  bool is_on = false;
  bool comes_back = false;  ///< It is a detour.

  bool is_group() const { return kind == Kind::choice || kind == Kind::line_group || kind == Kind::condition; }
  /// Whether it lies in a group, and holds steps.
  bool is_clause() const { return kind == Kind::option || kind == Kind::branch; }
  bool operator==(const YarnStep&) const = default;
};

}  // namespace orrery::edit
