#pragma once

#include "orrery/logic/actor.hpp"
#include "orrery/world/world.hpp"

namespace orrery::rpg {

/// Which of an actor's ClipSets each has. The ground's comes first, so an archer swims as others do.
enum class AnimationSet : std::uint8_t { ground, weapon };

inline void use_animations(World& world, Entity actor, AnimationSet set, Name prefix) {
  const auto place = static_cast<std::size_t>(set);
  const auto* sets = world.find<parts::ClipSets>(actor);
  if (prefix == (sets ? sets->prefixes.at(place) : Name{})) return;
  (sets ? world.edit<parts::ClipSets>(actor) : world.add<parts::ClipSets>(actor)).prefixes.at(place) = prefix;
}

}  // namespace orrery::rpg
