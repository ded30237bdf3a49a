#pragma once

#include <optional>

#include "orrery/content/detail/sprite_faults.hpp"

// Colliders, bodies and joints as prefabs and maps give them.
namespace orrery::content {

/// A shape that the entity's colliders use and that makes no sense. An outline that is not there yet passes.
std::optional<FieldFault> collider_fault(const BundledEntity& entity);

/// An outline or a joint's body that is missing. It cannot run, but a prefab may leave these to a map's objects.
std::optional<FieldFault> missing_part_fault(const BundledEntity& entity);

/// Makes the Joint of a map's object hold where the object was drawn. `a` is the entity that it names so, or null.
/// Returns a new entity that takes the joint over, if it needs one.
std::optional<BundledEntity> fit_drawn_joint(BundledEntity& object, const BundledEntity* a);

}  // namespace orrery::content
