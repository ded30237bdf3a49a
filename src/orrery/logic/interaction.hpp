#pragma once

#include <array>

#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class Game;
class World;

/// The feature that offers players the verbs of what is near them. It adds the buttons "action_2" and "action_3", and
/// `wiring`.
void interaction(Game& game);

/// The buttons that choose the first, second and third verb on offer.
inline constexpr std::array<const char*, 3> verb_buttons{"action", "action_2", "action_3"};

/// A command, for menus that are worked by a pointer. It does nothing unless that verb is on offer to the player.
struct UseVerb {
  Entity target;
  Name verb;
};
ORRERY_DESCRIBE(UseVerb, target, verb);

namespace parts {

struct Interactable {
  using Needs = Components<Transform>;

  /// Up to three, with commas between, each perhaps with a condition: "open if $has_key, kick". The verb "pick up"
  /// fires the output `on_pick_up`.
  Name verbs = "use";
  float reach = 14;  ///< From the player's position to its collider, its drawn shape or its position.
  bool enabled = true;
};
ORRERY_DESCRIBE(Interactable, verbs, (reach, range(0, 1e6)), enabled);

/// To read, on each player's entity: what it could do now.
struct VerbOffer {
  Entity target;
  List<Name> verbs;
  Vec2 anchor;  ///< The top of the target, for the menu to stand on.

  bool operator==(const VerbOffer&) const = default;
};
ORRERY_DESCRIBE((VerbOffer, seen_by(Audience::owner)), target, verbs, anchor);

}  // namespace parts

/// The box around an entity's collider or drawn shape, or else its position.
Box extent_of(const World& world, Entity entity);

}  // namespace orrery
