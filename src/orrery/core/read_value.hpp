#pragma once

#include <string>

#include "orrery/core/delegate.hpp"
#include "orrery/core/describe.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/value.hpp"

namespace orrery {

/// Where a Value came from, and how to read what `core` knows nothing of.
struct ReadContext {
  std::string file;
  std::string place;  ///< Such as `object 41 "lever"`.
  std::string path;   ///< What the value is called in messages, such as "Ship"; fields are added to it.
  /// Offered every value first. It returns true if it has read the value into `into`.
  Delegate<bool(const TypeInfo& type, void* into, const Value& value)> custom;
};

/// Fills the fields that `value` names, and leaves the others. Returns every error; after one, `into` is valid but only
/// partly filled.
///
/// A struct is read from a table, or from a list of all its fields in order (`[3, 4]` for a Vec2). Plain text or a
/// number fills a struct's only field, or a first field that is a Name or Text. A Color is also read from hex text, a
/// Rotation from degrees, an enum from a value's name, and numbers and booleans from text that spells one.
Errors read_value(const TypeInfo& type, void* into, const Value& value, const ReadContext& context = {});

template <class T>
Result<T> read_value(const Value& value, const ReadContext& context = {}) {
  T result{};
  Errors errors = read_value(type_of<T>(), &result, value, context);
  if (!errors.empty()) return errors;
  return result;
}

}  // namespace orrery
