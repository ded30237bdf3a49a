#pragma once

namespace orrery {
class OldSave;
class World;
}  // namespace orrery

namespace orrery::detail {

void turn(World& world);
void displace(World& world);
void wrap_around(World& world);
void follow_parents(World& world);
void animate(World& world);
void end_lifetimes(World& world);
void advance_day(World& world);
/// Puts what is being rewound in its place, for the rest of the tick to meet.
void restore_rewound(World& world);
/// Puts it there again, since it may have been moved on, and records all else that is Rewindable.
void record_histories(World& world);

// For `SaveRules::on_load`.
/// It passes over maps whose content is gone, which a migration may yet remove.
void update_maps(World& world, OldSave& save);
void check_maps(World& world, OldSave& save);
void check_animations(World& world, OldSave& save);
void check_frames(World& world, OldSave& save);

}  // namespace orrery::detail
