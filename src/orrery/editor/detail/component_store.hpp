#pragma once

#include <memory>

#include "orrery/core/any.hpp"
#include "orrery/edit/field_path.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::editor {

class Desk;

/// One field of a component, which `path` leads to, is to change.
struct FieldEdit {
  Any before, after;
  edit::FieldPath path;
};

/// Where the inspector's changes to one entity go: a map's properties, a prefab's file, or the running game.
class ComponentStore {
 public:
  virtual ~ComponentStore() = default;

  virtual bool can_change(const TypeInfo& type) const = 0;
  virtual void set(const FieldEdit& change) = 0;
  virtual void add(const TypeInfo& type) = 0;
  virtual void remove(const TypeInfo& type) = 0;
  /// Whether its file gives the field a value, and taking that out again.
  virtual bool is_written(const TypeInfo& /*type*/, const edit::FieldPath& /*path*/) const { return false; }
  virtual void reset(const TypeInfo& /*type*/, const edit::FieldPath& /*path*/) {}
  /// Whether a value that is being dragged goes to it at once. Otherwise it does when the drag ends.
  virtual bool follows_drags() const { return true; }
  /// Whatever else the inspector shows of it.
  virtual void draw_rest() {}
};

/// These last until the world or the files change. The first is for an entity of a Tiled map that is being edited, and
/// the second for one of the open prefab.
std::unique_ptr<ComponentStore> store_in_map(Desk& desk, Entity object);
std::unique_ptr<ComponentStore> store_in_prefab(Desk& desk, std::size_t index_in_bundle);
/// With no entity, it holds the singletons of that level, or of the world.
std::unique_ptr<ComponentStore> store_in_play(Desk& desk, Entity entity, Level level = {});

}  // namespace orrery::editor
