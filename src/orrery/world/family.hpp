#pragma once

#include "orrery/world/entity.hpp"

namespace orrery {

/// An entity's place among its parent and children. Read it freely, and change it only through `World::set_parent`.
struct Family {
  Entity parent;
  Entity first_child, last_child;
  Entity previous_sibling, next_sibling;
};
ORRERY_DESCRIBE(Family, parent, first_child, last_child, previous_sibling, next_sibling);

}  // namespace orrery
