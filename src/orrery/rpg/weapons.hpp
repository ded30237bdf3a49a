#pragma once

#include "orrery/rpg/combat.hpp"

namespace orrery::rpg {

/// The feature for melee and ranged attacks. It adds the button "attack", and `aiming` and `shots`.
void weapons(Game& game);

/// A way to use a weapon.
struct StyleRule {
  using Kind = kind::style;

  Text title;
  /// From the attacker's middle to the nearest part of its target. With 0 it is 18, or most of its shot's flight.
  float range = 0;
  float arc_degrees = 120;
  std::uint32_t most_targets = 100;
  Ref<kind::shot> shot;  ///< Makes it ranged.
  float windup_seconds = 0.1F, recover_seconds = 0.3F;
  float pace = 0.3F;  ///< The share of its speed that the attacker keeps meanwhile.
  float power = 1;    ///< Multiplies the weapon's damage.
  Name clip = "attack";
  FileName sound;
  Script on_attack;  ///< As the blow falls, whether or not it meets anything.
  Trait gives;       ///< While it is the chosen style.
};
ORRERY_DESCRIBE(StyleRule, title, (range, range(0, 4096)), (arc_degrees, range(0, 360)), (most_targets, range(1, 1e4)),
                shot, (windup_seconds, range(0, 600)), (recover_seconds, range(0, 600)), (pace, range(0, 10)),
                (power, range(0, 1e6)), clip, sound, on_attack, gives);

struct WeaponRule {
  using Kind = kind::weapon;

  Text title;
  List<Ref<kind::style>> styles;  ///< The first is used until another is chosen. With none it is "melee".
  Name animations;                ///< A prefix of the wielder's clips: with "bow", it plays `bow_walk` if it has that.
  Impact deals;
};
ORRERY_DESCRIBE(WeaponRule, title, styles, animations, deals);

/// One attack.
struct Swing {
  Ref<kind::weapon> weapon;
  Ref<kind::style> style;
  Name slot;  ///< The tag of the weapon's source.
};
ORRERY_DESCRIBE(Swing, weapon, style, slot);

/// An actor gains it with its first weapon.
struct Fighter {
  Ref<kind::style> style;
  Swing swing;
  Timer windup;
  Vec2 direction;
  std::uint32_t swings = 0;  ///< Two weapons take turns.
  float range = 0;           ///< To read: that of its next attack, or 0 if it has no weapon.
  float aim_distance = 0;
  Entity target;
};
ORRERY_DESCRIBE((Fighter, seen_by(Audience::owner)), style, swing, windup, direction, swings, range, aim_distance,
                target);

/// Those of the highest rank that gives any, so gear replaces claws. There are two in two hands.
List<Swing> weapons_of(const Sheet& sheet);

/// Starts an attack, unless it has no weapon, is busy or cannot. A melee blow meets `aim.target` first.
bool attack(World& world, Entity actor, const Aim& aim);
/// It fails unless a weapon that the actor holds has the style.
bool choose_style(World& world, Entity actor, Name style);

/// A command.
struct ChooseStyle {
  Ref<kind::style> style;
};
ORRERY_DESCRIBE(ChooseStyle, style);

/// An event, fired as a blow is about to fall or a shot to leave. A listener may use up ammunition, or refuse it.
struct Attacking {
  Entity attacker;
  Swing swing;
  bool is_refused = false;
};

/// An event, fired when a weapon or its shot has met an actor. Either may be gone by then.
struct Struck {
  Entity attacker, target;
  Swing swing;
  float damage = 0;
};

}  // namespace orrery::rpg
