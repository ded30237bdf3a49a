#pragma once

#include "orrery/rpg/items.hpp"

namespace orrery::rpg {

/// The feature that chests, shops, trade and bazaars share. It adds `items`.
void visits(Game& game);

enum class Venue : std::uint8_t { chest, shop, trade, bazaar };
ORRERY_DESCRIBE(Venue, chest, shop, trade, bazaar);

/// To read, on a player's body: whom they are dealing with. The view shows it as a screen.
struct Visit {
  Entity host;
  Venue venue = Venue::chest;
  float reach = 0;  ///< It ends when the two are further apart.
};
ORRERY_DESCRIBE((Visit, seen_by(Audience::owner)), host, venue, reach);

/// Ends any other visit of theirs. They may then go a little further from the host than they are now.
void begin_visit(World& world, Entity visitor, Entity host, Venue venue);
void end_visit(World& world, Entity visitor);
/// The host, or none unless they are on a visit of that kind that still holds.
Entity host_of(const World& world, Entity visitor, Venue venue);
/// The whole of a part's input `open`, which runs until the activator's visit ends.
Status run_visit(const ActionCall& call, Venue venue);

/// A command.
struct EndVisit {};
ORRERY_DESCRIBE(EndVisit);

/// Events. By the end, either of the two may be gone.
struct VisitBegan {
  Entity visitor, host;
  Venue venue;
};

struct VisitEnded {
  Entity visitor, host;
  Venue venue;
};

}  // namespace orrery::rpg
