#pragma once

#include <array>

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// The feature for casting. It adds the buttons below, and the parts that abilities are made of.
void abilities(Game& game);

/// Each casts that place of the bar: at once if it needs no aim, and otherwise when it is let go.
inline constexpr std::array<const char*, 4> ability_buttons{"ability_1", "ability_2", "ability_3", "ability_4"};

enum class Targeting : std::uint8_t { self, direction, point, line, foe, ally, other, fallen };
ORRERY_DESCRIBE(Targeting, self, direction, point, line, foe, ally, other, fallen);

struct AbilityRule {
  using Kind = kind::ability;

  Text title, about;
  Icon icon;
  Amount mana, health;  ///< Its costs, which are paid as it takes effect. They never kill.
  Test needs;
  float cast_seconds = 0, recover_seconds = 0.2F, cooldown_seconds = 0;
  float pace = 0.3F;  ///< The share of its speed that the caster keeps meanwhile.
  bool ends_when_hurt = false;
  Targeting aim = Targeting::self;
  float range = 96;
  float radius = 0;  ///< For the indicator: of a circle, or half the width of a line.
  bool through_walls = false;
  Name clip = "cast";
  FileName sound;
  Script on_cast;
};
ORRERY_DESCRIBE(AbilityRule, title, about, icon, mana, health, needs, (cast_seconds, range(0, 600)),
                (recover_seconds, range(0, 600)), (cooldown_seconds, range(0, 1e6)), (pace, range(0, 10)),
                ends_when_hurt, aim, (range, range(1, 4096)), (radius, range(0, 4096)), through_walls, clip, sound,
                on_cast);

struct Cooldown {
  Ref<kind::ability> ability;
  Timer left;
};
ORRERY_DESCRIBE(Cooldown, ability, left);

/// An actor gains it with its first ability.
struct Caster {
  /// What the buttons cast. A player's free places fill with what they learn.
  std::array<Ref<kind::ability>, ability_buttons.size()> bar;
  List<Cooldown> cooldowns;
  Ref<kind::ability> casting;
  Timer left;
  Aim aim;
  Ref<kind::ability> aiming;  ///< The one whose button is held.
  Vec2 line_start;
};
ORRERY_DESCRIBE((Caster, seen_by(Audience::owner)), bar, cooldowns, casting, left, aim, aiming, line_start);

enum class CastRefusal : std::uint8_t {
  none,
  unknown,
  unable,
  busy,
  cooling,
  too_dear,
  unmet,
  no_target,
  out_of_range
};
ORRERY_DESCRIBE(CastRefusal, none, unknown, unable, busy, cooling, too_dear, unmet, no_target, out_of_range);

/// Why it could not cast that now, wherever it aimed.
CastRefusal why_not_cast(const World& world, Entity actor, Name ability);
/// Starts a cast, or changes nothing. `aim.from` counts only for a line.
CastRefusal cast(World& world, Entity actor, Name ability, const Aim& aim = {});
/// Where a player's controls now aim it, for an indicator.
Aim aim_for(const World& world, Entity actor, const AbilityRule& ability);
float cooldown_seconds(const World& world, Entity actor, Name ability);

/// A command.
struct CastAbility {
  Ref<kind::ability> ability;
  Aim aim;
};
ORRERY_DESCRIBE(CastAbility, ability, aim);

/// A command: it puts an ability that is known in a place of the bar, from 0. One that was on the bar changes places.
struct AssignAbility {
  Ref<kind::ability> ability;
  std::uint32_t place = 0;
};
ORRERY_DESCRIBE(AssignAbility, ability, (place, range(0, 3)));

/// An event, fired as one takes effect.
struct AbilityCast {
  Entity caster;
  Ref<kind::ability> ability;
  Aim aim;
};

/// A cue: a player's button or command was refused.
struct CastRefused {
  Player player;
  Ref<kind::ability> ability;
  CastRefusal why = CastRefusal::none;
};
ORRERY_DESCRIBE((CastRefused, seen_by(Audience::owner)), player, ability, why);

}  // namespace orrery::rpg
