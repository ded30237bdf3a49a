#pragma once

#include "orrery/rpg/stats.hpp"
#include "orrery/scene/shading.hpp"

namespace orrery::rpg {

/// The feature that gives actors the `look` of their traits, and their own again when those are gone.
void looks(Game& game);

/// All the looks of an actor's traits, laid over its own sprite.
struct Appearance {
  Name sheet;
  Color tint;
  SpriteEffect effect;
  List<Accessory> wears;  ///< From the bottom.
  List<Name> prefabs;
};
ORRERY_DESCRIBE(Appearance, sheet, tint, effect, wears, prefabs);

/// To try something on, add its trait to the Sheet first.
Appearance appearance_of(const Sheet& sheet);

/// An actor gains it when a trait first changes its look.
struct Dress {
  Appearance own, shown;
  List<Entity> children;  ///< For `shown.wears`, and then its prefabs.
};
ORRERY_DESCRIBE(Dress, own, shown, children);

}  // namespace orrery::rpg
