#pragma once

#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;
struct Scope;

struct Link {
  Name name;
  Entity entity;
};
ORRERY_DESCRIBE(Link, name, entity);

/// What an entity calls some others: a map object's properties that refer to objects, or a prefab's children. Several
/// may share a name.
struct Links {
  List<Link> links;
};
ORRERY_DESCRIBE(Links, links);

/// Those that `from` links to under this name, whether or not they are still alive.
List<Entity> linked(const World& world, Entity from, Name name);

/// The entities of a level that have this name, or with `is_prefix` a name that starts with it, by id. Answers are
/// kept until a named entity comes, goes or changes.
List<Entity> all_named(const World& world, Level level, Name name, bool is_prefix = false);
/// The first of those, or none.
Entity first_named(const World& world, Level level, Name name);

/// The first entity that has the player's Player and a Transform, as for their camera; or none.
Entity body_of(const World& world, Player player);
/// Those of all the players in a level.
List<Entity> bodies_in(const World& world, Level level);

/// What a name means to `scope.self`: its links of that name, or else the entities so called in the scope's level.
/// But "player" is the activator if that is a player, or else the player who is nearest.
List<Entity> entities_called(const Scope& scope, Name name);
/// The first of those, or none.
Entity entity_called(const Scope& scope, Name name);

}  // namespace orrery
