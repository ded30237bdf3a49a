#pragma once

#include "orrery/logic/call.hpp"

namespace orrery::script {

/// A name that a file gives, and that only other files can show to be right.
struct Mention {
  enum class Kind : std::uint8_t {
    value,   ///< Of an entity, in an argument or an expression.
    target,  ///< Of those whom an order goes to,
    prefix,  ///< or how their names start.
    key,     ///< Of an entry of a blackboard.
  };

  Kind kind = Kind::value;
  std::string name;
  Error where;

  /// How to write the name of an entity that need not be there.
  std::string escape() const;
};

/// Adds its target, unless that may be missing, and the key that it has someone remember.
void add_mentions(std::vector<Mention>& mentions, const Order& order, const Error& where);

}  // namespace orrery::script
