#pragma once

#include "orrery/core/any.hpp"
#include "orrery/core/delegate.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

struct BundledEntity {
  Entity id;      ///< What the bundle's components call it.
  Entity parent;  ///< The id of an earlier entity of the bundle, or none.
  List<Any> components;
};
ORRERY_DESCRIBE(BundledEntity, id, parent, components);

/// Entities outside any world, as a value.
struct Bundle {
  List<BundledEntity> entities;
  Level level;  ///< What the bundle's components call the level that they were in.
};
ORRERY_DESCRIBE(Bundle, entities, level);

/// A copy of an entity and all below it, the entity first. A Fault if it is dead.
Bundle export_entity(const World& world, Entity root);

/// Spawns a bundle's entities, and returns their new ids in its order. Every Entity and Level field that names
/// something in the bundle is remapped; one that names anything else becomes none.
List<Entity> import_entities(World& world, const Bundle& bundle, Level level = main_level);

struct ImportOptions {
  Level level = main_level;
  /// If it is alive, it becomes the bundle's first entity, and loses all the components and children that it had.
  Entity onto{};
  /// What a Level field that names some other level becomes, in place of none.
  Delegate<Level(Level)> other_level{};
};
List<Entity> import_entities(World& world, const Bundle& bundle, const ImportOptions& options);

}  // namespace orrery
