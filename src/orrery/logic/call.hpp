#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/logic/expression.hpp"
#include "orrery/world/game.hpp"

namespace orrery::script {

/// One with no name goes to the next field that has not been given.
struct Argument {
  std::string name;
  Syntax value;
  bool is_left_to_caller = false;  ///< The caller fills the field itself, and `value` is not used.
};

/// The kind that a field gives an expression, or nothing if an expression cannot read it. A Datum gives none.
std::optional<DatumKind> kind_of_field(const TypeInfo& type);
/// Nothing for such a type. An enum gives its value's name, and a Rotation its degrees.
Datum read_field(const TypeInfo& type, const void* field);
/// Returns why it does not fit, or an empty string. Text that goes to an Entity, a Place or a Vec2 is an entity's name.
/// A fraction that goes to an integer is rounded, and a number outside the field's range is brought within it.
std::string write_field(const MemberInfo& member, void* field, const Datum& value, const Scope& scope);
/// Why a value of that kind can never be written there, or an empty string.
std::string why_unwritable(const MemberInfo& member, DatumKind given);
bool takes_entities(const TypeInfo& type);
/// For `ReadContext::custom`: it reads a Datum from a boolean, a number, text or a pair of numbers.
bool read_datum(const TypeInfo& type, void* into, const Value& value);

/// The fields that data may give: all but one called `progress`, which is for a running action's own use.
std::vector<const MemberInfo*> parameters_of(const Actions::Entry& action);

/// An action with its arguments, of which some may be expressions.
class Call {
 public:
  /// It runs the checks of the fixed arguments too.
  static Result<Call> compile(std::string_view action, std::span<const Argument> arguments, const Compiling& compiling);

  const Actions::Entry& entry(const Game& game) const { return game.actions.entries()[index_]; }
  /// Its place among the game's actions.
  std::uint32_t index() const { return index_; }
  /// The action with its fixed arguments, and the defaults of the others.
  const BoundAction& fixed() const { return fixed_; }
  bool is_fixed() const { return computed_.empty(); }
  /// Computes the other arguments into a copy of the fixed ones. It is false if that went wrong, which is reported.
  bool compute(void* arguments, const Scope& scope) const;
  std::optional<BoundAction> bind(const Scope& scope) const;

 private:
  struct Computed {
    const MemberInfo* field;
    Expression value;
  };

  Errors take(const MemberInfo& field, const Syntax& value, const Compiling& compiling);

  std::uint32_t index_ = 0;
  BoundAction fixed_;
  std::vector<Computed> computed_;
  Error where_;
};

/// Whom an order goes to.
struct Target {
  enum class Kind : std::uint8_t { self, activator, caller, name, prefix };

  Kind kind = Kind::self;
  Name name;                    ///< Of a link or of entities, without the `*` of a prefix.
  bool may_be_missing = false;  ///< It ends in `?`, so its file need not have it.

  static Target parse(std::string_view text);
};

/// An input or an action for some entities: `door.open`, `lamp*.turn_on`, or `wait` for `self`.
///
/// A target gets the input from each of its components that has one of that name. With none, it gets the plain action
/// of that name. `Door.open` means that component's input, on `self`. As in Yarn, an input or an entity's action may
/// instead have its target as a first bare word: `open door`.
class Order {
 public:
  /// `head` is the target and the input, without the arguments.
  static Result<Order> compile(std::string_view head, std::span<const Argument> arguments, const Compiling& compiling);

  const Target& target() const { return target_; }
  Name input() const { return input_; }
  /// The fixed arguments with which it would run that action, such as "Door.open"; null if it never would.
  const Any* arguments_for(Name action) const;
  /// From now on the scope's value is its first argument, if that is called `value` or `amount`, and it fits.
  void pass_value() { passes_value_ = true; }
  /// Why it means nothing to an entity that has these components, or an empty string.
  std::string why_not(std::span<const TypeInfo* const> components, const Game& game) const;

  /// Those that are alive now, by id. A name is that of a link of `self`, or else is looked for in the scope's level.
  List<Entity> targets(const Scope& scope) const;
  /// What to run on one of them. An order that does not suit it is reported, unless the target is a prefix, the
  /// activator or the caller.
  List<BoundAction> bind(Entity target, const Scope& scope) const;
  /// Starts it on each target, and returns the handles of the actions that are still running. With a `self` of none, a
  /// plain action still runs, for no entity.
  List<Entity> start(const Scope& scope) const;
  List<Entity> start(Entity target, const Scope& scope) const;

 private:
  struct Choice {
    const TypeInfo* component;  ///< Null for the plain action.
    std::optional<Call> call;   ///< None if the arguments do not fit this one.
    std::string why_not;
  };

  /// Those of the choices that are for an entity, given `has(const TypeInfo&)`.
  template <class Has>
  List<std::uint32_t> choose(Has has) const;

  Target target_;
  Name head_, input_;
  bool passes_value_ = false;
  std::vector<Choice> choices_;  ///< The plain action comes last.
  Error where_;
};

}  // namespace orrery::script
