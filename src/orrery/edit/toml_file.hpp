#pragma once

#include <string_view>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/edit/field_path.hpp"
#include "orrery/edit/splice.hpp"

// Edits of TOML that keep its comments, order and layout. `file` is for messages. Text that does not parse is refused.

namespace orrery::edit {

/// Sets a value where it is written, or else adds it to the nearest table on its path that is. What stands in the way
/// and is no table is replaced by one. The place just past a list's end adds an item.
Result<Splices> set_toml(std::string_view text, Name file, const FieldPath& path, const Value& value);
/// Takes out a value, an item or a whole table. There are no splices if it is not there.
Result<Splices> erase_toml(std::string_view text, Name file, const FieldPath& path);
/// Puts an item of a list ahead of the one before it. Each keeps its own text and comments.
Result<Splices> move_toml_up(std::string_view text, Name file, const FieldPath& item);
Result<Value> read_toml(std::string_view text, Name file);
/// Null if the path leads nowhere.
const Value* value_at(const Value& root, const FieldPath& path);

}  // namespace orrery::edit
