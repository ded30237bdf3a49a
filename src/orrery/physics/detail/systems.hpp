#pragma once

#include "orrery/physics/contacts.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery::detail {

/// Beginnings and ends wait in one queue, since separate ones would be delivered in the order of a game's listeners.
struct OverlapChanged {
  Contact contact;
  bool began = false;
};
ORRERY_DESCRIBE(OverlapChanged, contact, began);

/// Moves the colliders that something could block, and uses up their Displacement.
void slide(World& world);
void update_contacts(World& world);
void end_contacts(World& world, const LevelDiscarding& discarding);
void announce(World& world, const OverlapChanged& change);
/// For `SaveRules::on_load`.
void check_contacts(World& world, OldSave& save);

}  // namespace orrery::detail
