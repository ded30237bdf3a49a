#pragma once

#include <array>

#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class Game;
class World;

/// The feature that runs the components below.
void actors(Game& game);

namespace parts {

/// Which way an entity looks. It turns the way that it pushes itself, unless `fixed`.
///
/// If its Sprite's sheet has clips called `walk` and `idle`, or `walk_up`, `idle_down`, `walk_side` and the like, it
/// plays them, except over a clip that does not loop and has not ended. Art faces right, and is mirrored to face left.
/// If it has a Light with a cone, that swings round to shine the same way.
struct Facing {
  using Needs = Components<Transform>;

  Vec2 direction{0, 1};  ///< Of length 1.
  bool fixed = false;
  bool animates = true;
};
ORRERY_DESCRIBE((Facing, seen_by(Audience::owner)), direction, fixed, animates);

/// Walks, seen from above, as its Player's "move" says.
struct Walker {
  using Needs = Components<Displacement, Facing>;

  float speed = 80;  ///< Pixels a second.
};
ORRERY_DESCRIBE((Walker, seen_by(Audience::owner)), (speed, range(0, 1e5)));

/// A player's entity that a cutscene has taken over: it does not walk, and is offered no verbs. Leave it out of your
/// own systems with `Without<parts::Held>`.
struct Held {};
ORRERY_DESCRIBE((Held, seen_by(Audience::owner)));

/// A player's entity that is offered no verbs, as when it is stunned.
struct Helpless {};
ORRERY_DESCRIBE((Helpless, seen_by(Audience::owner)));

/// Prefixes of a Facing's clips, which are tried in turn before none: with "swim", it plays `swim_walk_up`.
struct ClipSets {
  std::array<Name, 2> prefixes;
};
ORRERY_DESCRIBE((ClipSets, seen_by(Audience::owner)), prefixes);

}  // namespace parts

/// Turns it towards a point. It gains a Facing if it has none.
void face(World& world, Entity entity, Vec2 point);

/// The way that an entity stands for, in the level's coordinates: the corners of the line or shape that was drawn for
/// it, or else its position. A closed shape's first corner is not repeated.
struct Route {
  List<Vec2> points;
  bool is_closed = false;
};
Route route_of(const World& world, Entity entity);

/// Plays a clip if the entity's Sprite has one of that name, and returns whether it has.
bool try_play(World& world, Entity entity, Name clip);
/// The same from its start, for the clip that suits the entity's Facing and ClipSets, such as `bow_attack_side` for
/// "attack". With `seconds`, it is stretched to last so long.
bool play_facing(World& world, Entity entity, Name clip, float seconds = 0);

/// Puts an entity somewhere, with its children. A teleporter or an exit that it lands on does not take it further.
void teleport(World& world, Entity entity, Level level, Vec2 position);

}  // namespace orrery
