#pragma once

#include "orrery/rpg/stats.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::rpg {

/// The feature for zones that have a name or rules, and for borders.
void regions(Game& game);

/// A Zone with a name and rules. Its Music, Ambience and held time are the zone's own.
struct Region {
  using Needs = Components<Zone>;

  Text title;
  Peace rules = Peace::usual;
};
ORRERY_DESCRIBE(Region, title, rules);

/// To read, on a player's actor: the Region that wins where it is.
struct Whereabouts {
  Entity region;
  Text title;  ///< Regions that adjoin and share one are announced once.
};
ORRERY_DESCRIBE((Whereabouts, seen_by(Audience::owner)), region, title);

/// A cue: a player has come to a region with another title.
struct RegionEntered {
  Player player;
  Text title;
  Peace rules = Peace::usual;
};
ORRERY_DESCRIBE((RegionEntered, seen_by(Audience::owner)), player, title, rules);

/// Wraps its level at the edges of its Zone, or with no area at those of the level's maps. The view of a player who is
/// within `width` of an edge is distorted.
struct Border {
  using Needs = Components<Zone>;

  float width = 48;
  FileName chain;  ///< In place of the stock distortion.
  bool sideways = true, up_and_down = true;
};
ORRERY_DESCRIBE(Border, (width, range(0, 1e5)), chain, sideways, up_and_down);

}  // namespace orrery::rpg
