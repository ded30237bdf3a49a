#pragma once

#include <cstdint>

#include "orrery/core/text.hpp"
#include "orrery/world/bundle.hpp"

// What a game's rules can ask of a server. All that one tick asks for is one transaction, which is written whole or not
// at all, and after those of earlier ticks.

namespace orrery {

/// A singleton that only the worlds of a server and its clients have.
struct Served {
  bool is_database_away = false;  ///< Nothing can be confirmed meanwhile, so refuse what would have to be.
};
ORRERY_DESCRIBE((Served, seen_by(Audience::everyone)), is_database_away);

bool is_served(const World& world);

/// On the body of a player's character. The server saves it with all below it.
struct Persona {
  std::uint64_t id = 0;  ///< For good, unlike the Player.
  Text name;
  bool has_left = false;  ///< Its last save has been made, so whatever happens to it now is forgotten.
};
ORRERY_DESCRIBE((Persona, seen_by(Audience::owner)), id, name, has_left);

/// The name that is shown over an entity. A character that hides its name has none.
struct NameTag {
  Text text;
};
ORRERY_DESCRIBE((NameTag, seen_by(Audience::everyone)), text);

/// On any other entity that the server saves, with all below it, until it is destroyed.
struct Stored {
  std::uint64_t id = 0;  ///< Given by the server.
};
ORRERY_DESCRIBE(Stored, id);

/// On this world's copy of something that has been published.
struct Lot {
  std::uint64_t id = 0;
};
ORRERY_DESCRIBE(Lot, id);

/// An event, fired after `on_join`, once a body has all that was saved of it.
struct CharacterArrived {
  Entity body;
  bool is_new = false;
  Any choices;  ///< What its player chose in making it, which `on_join` has had too. They may be any values.
};

/// Entities on their way to a character. Once they are in the database and it is online, on any of the servers, they
/// become children of its body, exactly once.
struct Parcel {
  std::uint64_t to = 0;
  Bundle contents;
};
ORRERY_DESCRIBE(Parcel, to, contents);

/// The Player of the entity, or else of its nearest ancestor that has one; or null.
const Player* owning_player(const World& world, Entity entity);
/// The entity or ancestor with a Persona or a Stored that it is saved with, if any.
Entity keeper_of(const World& world, Entity entity);

// These four are only for a server's world.

/// Has it saved in this tick's transaction. One that has no keeper becomes Stored.
void store(World& world, Entity entity);
void post(World& world, Parcel parcel);
/// Once it is in the database, every server's world gets a copy in no level, with a Lot, until someone claims it.
void publish(World& world, Bundle contents);
/// Destroys the copy. If no one has claimed the lot before, on any server, `won` are posted; otherwise `lost` are.
void claim(World& world, Entity lot, List<Parcel> won, List<Parcel> lost);

/// For this tick, a player sees a component as its owner would, however far away its entity is. It does nothing unless
/// the world is served.
void reveal(World& world, Player player, Entity entity, const TypeInfo& component);
template <class T>
void reveal(World& world, Player player, Entity entity) {
  reveal(world, player, entity, type_of<T>());
}

}  // namespace orrery
