#pragma once

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// The feature for enchantments and buffs.
void statuses(Game& game);

struct StatusRule {
  using Kind = kind::status;
  enum class Form : std::uint8_t {
    enchantment,  ///< Its strength is constant. Casting it again replaces it.
    buff,         ///< Casting it again adds to its strength, which decays to nothing.
  };

  Text title, about;
  Icon icon;
  Form form = Form::enchantment;
  /// How long an enchantment lasts, with 0 for ever; or how long a buff takes to lose 1 of its strength.
  float seconds = 0;
  float most = 100;  ///< A buff's greatest strength.
  Name group;        ///< It replaces others of its group.
  bool harmful = false;
  bool survives_death = false;
  bool ends_when_hurt = false;
  bool likeness = false;  ///< Its bearer looks like whoever it is given `like`.
  float pulse_seconds = 1;
  float spread_radius = 0;  ///< On each pulse it may go to those who are so near, and lack it.
  float spread_chance = 1;
  Test spreads_to;
  Script on_start, on_pulse, on_end;  ///< For the bearer, with the strength.
  Trait gives;
};
ORRERY_DESCRIBE(StatusRule::Form, enchantment, buff);
ORRERY_DESCRIBE(StatusRule, title, about, icon, (form, was("kind")), (seconds, range(0, 1e6)),
                (most, range(0.001, 1e6)), group, harmful, survives_death, ends_when_hurt, likeness,
                (pulse_seconds, range(0.01, 1e6)), (spread_radius, range(0, 1024)), (spread_chance, range(0, 1)),
                spreads_to, on_start, on_pulse, on_end, gives);

struct ActiveStatus {
  Ref<kind::status> status;
  Entity source, like;
  float full_strength = 1;  ///< When it was last given.
  float full_ticks = 0;     ///< From then to its end; 0 if it has none.
  Timer left, pulse;

  float share_left() const { return full_ticks > 0 ? left.ticks_left / full_ticks : 1; }
  float strength(const StatusRule& rule) const {
    return rule.form == StatusRule::Form::buff ? full_strength * share_left() : full_strength;
  }
};
ORRERY_DESCRIBE(ActiveStatus, status, source, like, full_strength, full_ticks, left, pulse);

/// A status that has ended, and does not spread to the same actor again before that tick. So a fire burns out.
struct SpentStatus {
  Ref<kind::status> status;
  std::uint64_t until_tick = 0;
};
ORRERY_DESCRIBE(SpentStatus, status, until_tick);

/// To read, from the oldest. An actor gains it with its first.
struct Statuses {
  List<ActiveStatus> active;
  List<SpentStatus> spent;
};
ORRERY_DESCRIBE((Statuses, seen_by(Audience::owner)), active, spent);

struct Affliction {
  Ref<kind::status> status;
  float strength = 1;
  float seconds = 0;  ///< 0 for the status's own.
  Entity like;        ///< For a likeness; by default, the source.
};
ORRERY_DESCRIBE(Affliction, status, (strength, range(0.001, 1e6)), (seconds, range(0, 1e6)), like);

/// It fails for the dead and the immune, and for what is harmful and comes from another across the edge of a safe zone.
bool afflict(World& world, Entity target, const Affliction& affliction, Entity source = {});
/// Returns whether it had the status.
bool dispel(World& world, Entity target, Name status);
/// 0 if it lacks it.
float strength_of(const World& world, Entity actor, Name status);

/// An event, fired when an actor gains or loses one.
struct StatusChanged {
  Entity actor;
  Ref<kind::status> status;
  bool is_active = false;
};

}  // namespace orrery::rpg
