#pragma once

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"

namespace orrery {
struct MapObject;
}

namespace orrery::parts {

void add_triggers(Game& game);
void add_gates(Game& game);
void add_variable_part(Game& game);
void add_doors(Game& game);
void add_movers(Game& game);
void add_spawners(Game& game);
void add_looks(Game& game);
void add_sounds(Game& game);

/// An input's one argument.
struct GivenValue {
  Datum value;
};
ORRERY_DESCRIBE(GivenValue, value);

struct Amount {
  double amount = 1;
};
ORRERY_DESCRIBE(Amount, amount);

inline void fire_from(const ActionCall& call, Name output, const Datum& value = {}) {
  fire_output(call.world, call.self, output, call.activator, value);
}

/// The inputs enable and disable, for a component with `enabled`.
template <class T>
PartOptions<T>& add_enabling(PartOptions<T>& options) {
  return options
      .input("enable", "Sets `enabled`.", [](const ActionCall& call) { call.world.edit<T>(call.self).enabled = true; })
      .input("disable", "Clears `enabled`.",
             [](const ActionCall& call) { call.world.edit<T>(call.self).enabled = false; });
}

/// The inputs turn_on, turn_off and toggle, for a component with `on`.
template <class T>
void add_switching(PartOptions<T>& options) {
  options.input("turn_on", "Sets `on`.", [](const ActionCall& call) { call.world.edit<T>(call.self).on = true; })
      .input("turn_off", "Clears `on`.", [](const ActionCall& call) { call.world.edit<T>(call.self).on = false; })
      .input("toggle", "One or the other.", [](const ActionCall& call) { call.world.edit<T>(call.self).on ^= true; });
}

/// Runs a field's timer under the entity's time scale, and writes to the component only while it runs.
template <class T, class Field>
bool runs_out(World& world, Entity entity, const T& component, Field timer_of) {
  return timer_of(component).running() && timer_of(world.edit<T>(entity)).advance(world.time_scale(entity));
}

/// "Pick up" has the output on_pick_up.
Name output_for(std::string_view words);

/// The activator if that is a player, unless it is for everyone; otherwise the players of the call's level.
List<Entity> audience_of(const ActionCall& call, bool is_for_everyone);
Level level_of(const ActionCall& call);

/// Either pointer may be null.
Box extent_of(const Transform& at, const Collider* collider, const MapObject* object);

/// Plays the first of the clips that the entity's sheet has, or else shows its second or first frame. Returns false if
/// the sheet has nothing of the kind.
bool show_state(World& world, Entity entity, std::initializer_list<const char*> clips, bool is_second_frame);
void set_hidden(World& world, Entity entity, bool is_hidden);

}  // namespace orrery::parts
