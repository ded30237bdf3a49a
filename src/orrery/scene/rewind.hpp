#pragma once

#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class Game;
class World;

/// Keeps a history of the entity's components in the world, so that `rewind` can take it back while ticks go forward.
/// It is recorded in Phase::late. Its children, its parent and its level are no part of it.
struct Rewindable {
  float seconds = 10;  ///< How much is kept.
  Name group;          ///< What a Rewind command calls it.
  List<Name> only;     ///< The components to record; all of them if this is empty.
  List<Name> except;   ///< Components that time leaves alone, such as a score.
  Entity past;         ///< The engine's: a child that holds the history.
};
ORRERY_DESCRIBE(Rewindable, (seconds, range(0, 3600)), group, only, except, past);

/// In place of living through this tick, the entity ends it as it was so long before the tick began, or as it was at
/// the start of its history. What lay between is forgotten. Calls within a tick add up. `world.dt()` on every tick runs
/// it backwards at its own pace, and 0 holds it still. A Fault if it is not Rewindable.
void rewind(World& world, Entity entity, float seconds);
/// The same for all of a level's entities in that group.
void rewind(World& world, Level level, Name group, float seconds);

/// True from a call of `rewind` until the next tick's Phase::move.
bool is_rewinding(const World& world, Entity entity);
/// How far back it can go.
float seconds_recorded(const World& world, Entity entity);
/// Its history starts anew with the end of this tick.
void forget_past(World& world, Entity entity);

namespace detail {
const void* find_past(const World& world, Entity entity, const TypeInfo& type, float seconds);
}

/// What a rewind by so much would make a component, for a ghost or a trail; null if none is recorded then. It takes
/// time for each tick in between, and lasts until the world changes.
template <class T>
const T* find_past(const World& world, Entity entity, float seconds) {
  return static_cast<const T*>(detail::find_past(world, entity, type_of<T>(), seconds));
}

/// A command that rewinds a group in its sender's level.
struct Rewind {
  Name group;
  float seconds = 0;
};
ORRERY_DESCRIBE(Rewind, group, (seconds, range(0, 10)));

/// The feature that lets any player send Rewind for any group. For rules about who may and when, handle the command
/// yourself. It adds `scene`.
void rewind_command(Game& game);

}  // namespace orrery
