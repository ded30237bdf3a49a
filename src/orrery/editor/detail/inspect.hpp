#pragma once

#include <optional>

#include "orrery/core/delegate.hpp"
#include "orrery/edit/field_path.hpp"

namespace orrery {
class World;
}

namespace orrery::editor {

struct Inspecting {
  /// Gives Entity fields their names, and their choices.
  const World* world = nullptr;
  bool is_read_only = false;
  /// Called just after each field's label is drawn, for a menu or a mark of its own.
  Delegate<void(const edit::FieldPath& path)> after_label{};
};

/// A form for any described value, with a line for each field, marked with its path. It returns the path of the field
/// that the user has changed in this frame: a list as a whole if its length changed, and a Vec2, Color or Rotation as a
/// whole.
std::optional<edit::FieldPath> inspect(const TypeInfo& type, void* value, const Inspecting& options = {});

}  // namespace orrery::editor
