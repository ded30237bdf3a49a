#pragma once

#include "orrery/physics/contacts.hpp"
#include "orrery/physics/touches.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery::detail {

/// Beginnings and ends wait in one queue, since separate ones would be delivered in the order of a game's listeners.
struct OverlapChanged {
  Contact contact;
  bool began = false;
};
ORRERY_DESCRIBE(OverlapChanged, contact, began);

enum class TouchStage : std::uint8_t { ended, began, persisted };
ORRERY_DESCRIBE(TouchStage, ended, began, persisted);

struct TouchChanged {
  Touch touch;
  TouchStage stage = TouchStage::began;
};
ORRERY_DESCRIBE(TouchChanged, touch, stage);

void step_bodies(World& world);
void end_touches(World& world, const LevelDiscarding& discarding);
void announce_touch(World& world, const TouchChanged& change);

/// Moves each Character, and uses up its Displacement.
void move_characters(World& world);
/// Moves the colliders that something could block, and uses up their Displacement.
void slide(World& world);
void update_contacts(World& world);
void end_contacts(World& world, const LevelDiscarding& discarding);
void announce(World& world, const OverlapChanged& change);
/// For `SaveRules::on_load`.
void check_contacts(World& world, OldSave& save);

}  // namespace orrery::detail
