#include "orrery/world/states.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using detail::GameStates;
using detail::StateMachine;

bool same_state(const Any& a, const Any& b) {
  return a.type() == b.type() && get_integer(*a.type(), a.data()) == get_integer(*b.type(), b.data());
}

}  // namespace

const StateMachine* World::find_machine(const TypeInfo& states) const {
  require(states.kind == TypeKind::enumeration, "a game state is a value of a described enum");
  for (const StateMachine& candidate : get<GameStates>().machines) {
    if (candidate.current.type() == &states) return &candidate;
  }
  return nullptr;
}

StateMachine& World::machine(const TypeInfo& states) {
  List<StateMachine>& machines = edit<GameStates>().machines;
  const StateMachine* found = find_machine(states);
  return found ? const_cast<StateMachine&>(*found) : machines.push_back({.current = Any{states}});
}

void Game::change_states(World& world) const {
  for (const StateHook& hook : state_hooks_) {
    if (!world.find_machine(*hook.state.type())) world.machine(*hook.state.type());
  }
  const auto run_hooks = [&](const Any& state, bool entering) {
    for (const StateHook& hook : state_hooks_) {
      if (hook.on_entering == entering && same_state(hook.state, state)) hook.run(world);
    }
  };

  // Hooks may add machines, so none is held across them.
  for (std::size_t i = 0; i < world.get<GameStates>().machines.size(); ++i) {
    if (const StateMachine& now = world.get<GameStates>().machines[i]; now.entered && now.next.empty()) continue;
    const StateMachine before = world.get<GameStates>().machines[i];
    world.edit<GameStates>().machines[i].next = {};
    if (before.entered) run_hooks(before.current, false);
    if (!before.next.empty() && world.tick() > 0) {
      for (const auto [entity, lifetime] : world.query<Entity, const During>().everywhere()) {
        if (same_state(lifetime.state, before.current)) world.destroy(entity);
      }
    }

    const Any& entering = before.next.empty() ? before.current : before.next;
    StateMachine& after = world.edit<GameStates>().machines[i];
    after.current = entering;
    after.entered = true;
    after.entered_at = world.tick();
    run_hooks(entering, true);
  }
}

}  // namespace orrery
