#pragma once

#include <optional>

#include "orrery/core/list.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/entity.hpp"

// The points and hit boxes of the frame that a Sprite shows. They follow its pivot, its scale (so a negative one
// mirrors them) and its Transform. Animations change frames at the start of Phase::late.
namespace orrery {

class World;

/// Holds a child at a point of its parent's Sprite. Its `Attached` offset and rotation then start from that point.
///
/// When the parent is mirrored, so is the child's Sprite. A child with no Sprite, such as an emitter or a light, is
/// turned to face the mirrored way.
struct Pinned {
  using Needs = Components<Attached>;

  Name point;  ///< Empty for the parent's own position.
  /// Whether the child's Sprite shows the same frame number as its parent's, as a cape on a sheet of its own does.
  bool shares_frame = false;
  /// Set by the engine: whether the parent's frame has the point. If not, the child is at the parent's position.
  bool is_on_point = true;
};
ORRERY_DESCRIBE((Pinned, seen_by(Audience::everyone)), point, shares_frame, is_on_point);

/// Where a point is in the level, and which way it faces. Nothing if the frame lacks it, or there is no Sprite.
std::optional<Transform> point_of(const World& world, Entity entity, Name point);

/// The frame's hit boxes of that name, in the level. A turned sprite gives the upright box around each. Here and below,
/// a name that no frame of the sheet has is a Fault.
List<Box> boxes_of(const World& world, Entity entity, Name box);

/// Whether one of the attacker's boxes called `blow` overlaps one of the target's called `body`. It is exact for turned
/// sprites, and false across levels.
bool boxes_meet(const World& world, Entity attacker, Name blow, Entity target, Name body);

/// Sets a Sprite's frame, and its pivot if the sheet gives that frame one.
void show_frame(World& world, Entity entity, std::uint16_t frame);

}  // namespace orrery
