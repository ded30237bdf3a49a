#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/core/value.hpp"

namespace orrery::edit {

/// The way to a value inside another: names of fields, and places in lists.
using FieldPath = std::vector<std::variant<std::string, std::size_t>>;

/// Such as "particles[0].speed".
std::string to_string(const FieldPath& path);

struct Field {
  const TypeInfo* type = nullptr;  ///< Null if the path leads nowhere.
  const void* value = nullptr;
};
Field field_at(const TypeInfo& type, const void* value, const FieldPath& path);

/// To the hundredth, from -180 to 180.
float degrees_of(Rotation rotation);

/// What a person would write for it, and `read_value` reads back: a list for a Vec2, hex text for a Color, degrees for
/// a Rotation, a name for an enum, and for a struct a table of the fields that are not at their defaults.
Value to_value(const TypeInfo& type, const void* value);

}  // namespace orrery::edit
