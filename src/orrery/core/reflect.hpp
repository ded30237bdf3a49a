#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "orrery/core/delegate.hpp"
#include "orrery/core/describe.hpp"

// Work on values whose type is known only at run time.

namespace orrery {

/// Copies `count` values into raw memory.
inline void copy_construct(const TypeInfo& type, void* to, const void* from, std::size_t count = 1) {
  if (type.copy) {
    type.copy(to, from, count);
  } else {
    std::memcpy(to, from, count * type.size);
  }
}

/// Builds `count` default values in raw memory.
void construct_defaults(const TypeInfo& type, void* at, std::size_t count);

/// `to = from`, for two separate values.
void assign(const TypeInfo& type, void* to, const void* from);

inline void* field_of(void* value, const MemberInfo& field) { return static_cast<std::byte*>(value) + field.offset; }
inline const void* field_of(const void* value, const MemberInfo& field) {
  return static_cast<const std::byte*>(value) + field.offset;
}

/// For integers and enums. An unsigned 64-bit value keeps its bits.
std::int64_t get_integer(const TypeInfo& type, const void* value);
void set_integer(const TypeInfo& type, void* value, std::int64_t number);
/// For floats and doubles.
double get_real(const TypeInfo& type, const void* value);
void set_real(const TypeInfo& type, void* value, double number);

/// For lists and arrays.
std::size_t item_count(const TypeInfo& type, const void* value);
void* item_of(const TypeInfo& type, void* value, std::size_t index);
const void* item_of(const TypeInfo& type, const void* value, std::size_t index);
/// Fills a list with `count` default items, in place of those it had.
void reset_list(const TypeInfo& type, void* value, std::size_t count);

/// Calls `visit` with every value of type `wanted` inside `value`, at any depth.
void visit_each(const TypeInfo& type, void* value, const TypeInfo& wanted, Delegate<void(void*)> visit);

/// The memory that the lists, text and Anys inside `count` values hold, besides the values' own bytes.
std::size_t owned_bytes(const TypeInfo& type, const void* values, std::size_t count = 1);

/// A hash of `count` values that depends on their content alone: not on padding, capacity or pointer width.
std::uint64_t hash_values(const TypeInfo& type, const void* values, std::size_t count);

template <class T>
std::uint64_t hash_value(const T& value) {
  return hash_values(type_of<T>(), &value, 1);
}

struct FieldChange {
  std::string path;  ///< Such as "position.x" or "items[2].count"; empty for the value as a whole.
  std::string before, after;
};

/// The innermost fields in which two values differ. Floats are compared by their bits.
std::vector<FieldChange> changed_fields(const TypeInfo& type, const void* before, const void* after);

/// The value on one line, for messages: `{position = {x = 1, y = 2}, name = "Ann"}`.
std::string to_string(const TypeInfo& type, const void* value);

template <Described T>
std::string to_string(const T& value) {
  return to_string(type_of<T>(), &value);
}

}  // namespace orrery
