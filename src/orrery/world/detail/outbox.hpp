#pragma once

#include "orrery/core/name.hpp"
#include "orrery/world/persistence.hpp"

// The singletons in which a tick leaves its requests. The server empties them before the next.

namespace orrery::detail {

struct LotClaim {
  std::uint64_t lot = 0;
  List<Parcel> won, lost;
};
ORRERY_DESCRIBE(LotClaim, lot, won, lost);

/// A Fault that a player's join or command has led to. On a server it ends only that.
struct PlayerFault {
  Player player;
  Text what;
};
ORRERY_DESCRIBE(PlayerFault, player, what);

struct Outbox {
  List<Entity> stored;  ///< Keepers, perhaps repeated.
  List<Parcel> parcels;
  List<Bundle> lots;
  List<LotClaim> claims;
  List<PlayerFault> faults;
};
ORRERY_DESCRIBE(Outbox, stored, parcels, lots, claims, faults);

struct Revelation {
  Player player;
  Entity entity;
  Name component;
};
ORRERY_DESCRIBE(Revelation, player, entity, component);

struct Revelations {
  List<Revelation> all;
};
ORRERY_DESCRIBE(Revelations, all);

}  // namespace orrery::detail
