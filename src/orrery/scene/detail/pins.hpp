#pragma once

#include "orrery/scene/sprite_marks.hpp"

namespace orrery::detail {

/// Brings a pinned child's Sprite and Pinned up to date, and returns where it belongs relative to its parent.
Transform follow_pin(World& world, Entity child, Pinned pinned, Transform attached);

/// As `show_frame`. It writes nothing that is right already, so snapshots pass over sprites at rest.
void show_frame(World& world, Entity entity, const Sprite& sprite, const SpriteSheet& sheet, std::uint16_t frame);

}  // namespace orrery::detail
