#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/logic/scope.hpp"
#include "orrery/logic/syntax.hpp"

namespace orrery {

/// Each of these compiles a formula when the game first meets it, and reports one that is wrong. An empty one gives
/// nothing, and holds.
Datum evaluate(const Formula& formula, const Scope& scope);
bool holds(const Formula& formula, const Scope& scope);

namespace script {

struct Globals;
struct Program;

/// What something is compiled against, and where it was written. It may be on a loader's thread.
struct Compiling {
  const Game& game;
  const Content& content;  ///< The only Content that may be used.
  Error where;             ///< Its message is not used.
  /// The variables that `$name` may mean. By default they are the content's.
  const Globals* globals = nullptr;
  /// The slot of a bare name, if it is a local variable. It is asked before `self`, `activator`, `caller` and `value`
  /// are tried. A name that is none of those, nor a component, is an entity's.
  Delegate<std::optional<std::uint32_t>(std::string_view name, bool is_written)> local;
  /// Told each name of an entity. It returns what is wrong with it, or an empty string. With none, any name will do.
  Delegate<std::string(std::string_view name)> check_name;
  /// Whether this is `check`, rather than a loader, so that checks may load whatever they like.
  bool is_thorough = false;

  Error error(std::string message) const { return {where.file, where.line, where.place, std::move(message)}; }
};

/// A compiled expression. It is immutable, and cheap to copy. The default one gives nothing.
class Expression {
 public:
  /// Refuses unknown variables, functions, components and fields, and kinds that are known not to fit.
  static Result<Expression> compile(const Syntax& syntax, const Compiling& compiling);
  static Result<Expression> compile(std::string_view source, const Compiling& compiling);

  /// It also refuses `a = b`, where `==` is far more likely to be meant.
  static Result<Expression> compile_condition(const Syntax& syntax, const Compiling& compiling);

  bool empty() const { return !program_; }
  /// What it gives, or none if only running it can tell.
  DatumKind kind() const;
  /// Equal for equal sources, on every platform.
  std::uint64_t hash() const;
  /// Null unless it is a literal.
  const Datum* constant() const;

  /// What goes wrong is reported, and the expression then gives nothing, which is false.
  Datum evaluate(const Scope& scope) const;
  bool test(const Scope& scope) const;

 private:
  friend class Compiler;
  std::shared_ptr<const Program> program_;
};

}  // namespace script
}  // namespace orrery
