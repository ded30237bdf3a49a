#pragma once

#include <optional>
#include <string>

#include "orrery/core/read_value.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::content {

/// Reads the properties of one map object into described types. Beyond what `read_value` does:
/// - a reference fills an Entity, or gives its id as a number; one to another map fills a name with its `text`, that
/// map;
/// - a colour or file that is not set leaves the field as it is;
/// - an enum's value is matched by name, whatever its case and spacing, and an integer with `text` goes by that;
/// - a table of booleans, as flags are, fills a number with its bits, or a list or text with the names that are set.
struct PropertyReader {
  std::string file;
  int line = 0;
  std::string place;
  /// Nothing if there is no object with that id.
  Delegate<std::optional<Entity>(std::int64_t id)> entity_of;

  Errors read(const TypeInfo& type, void* into, const Value& value, const std::string& path) const;
};

}  // namespace orrery::content
