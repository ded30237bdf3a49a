#pragma once

#include <map>
#include <string>

#include "orrery/logic/expression.hpp"

namespace orrery {

/// Declares `$name`, as an entry of variables.toml does. It keeps the kind of its first value.
void declare_variable(Game& game, Name name, Datum initial);

/// The game's variable, named without its `$`. It is a Fault if nothing declares it.
Datum variable(const World& world, Name name);
/// Also a Fault if the value is of another kind, or the variable is one that is computed.
void set_variable(World& world, Name name, Datum value);

/// An event, fired when a variable gets another value.
struct VariableChanged {
  Name name;
};

namespace script {

struct Global {
  Datum initial;       ///< Its kind is the variable's.
  Expression formula;  ///< If it is not empty, the variable is computed each time, and cannot be set.
  Error where;
};

/// Content, under the empty name: all of a game's variables, by their names without `$`. They are those of
/// `declared_variables`, and those of its dialogue.
struct Globals {
  std::map<std::string, Global, std::less<>> entries;
};

/// Content, under the empty name: what variables.toml declares. Only a game with a folder has it.
struct VariablesFile {
  Globals globals;
};

/// Those of code and of variables.toml.
Result<Globals> declared_variables(const Content& content);

/// What the world holds for a variable, or null while it has its first value. These two check nothing, so a front may
/// also keep state of its own here, under names that no file can spell.
const Datum* stored_variable(const World& world, Name name);
void store_variable(World& world, Name name, Datum value);

/// For a declared variable that is not computed.
const Datum& current_value(const World& world, Name name, const Datum& initial);
void change_variable(World& world, Name name, const Datum& initial, Datum value);

std::string why_undeclared(const Globals& globals, std::string_view name);
std::string why_other_kind(Name name, DatumKind kind, DatumKind given);

}  // namespace script
}  // namespace orrery
