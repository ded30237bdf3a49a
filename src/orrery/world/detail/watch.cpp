#include "orrery/world/detail/watch.hpp"

#include "orrery/world/detail/checker.hpp"
#include "orrery/world/game.hpp"

namespace orrery::detail {

void fail_in_part(const World& world, std::string_view part, std::string_view problem) {
  fail(concat("tick ", world.tick(), ", in ", part, ": ", problem));
}

void prepare_checks(World& world) {
  Storage& storage = storage_of(world);
  if (!storage.checked.value_or(world.game().settings.checked)) return storage.checker.reset();
  if (!storage.checker) storage.checker = std::make_unique<Checker>();
  const std::string problem = storage.checker->check(storage);
  if (!problem.empty()) fail(concat("before tick ", world.tick(), ", outside any system: ", problem));
}

void judge_part(World& world, std::string_view part) {
  if (const Forbidden* call = guard_state.first_call) [[unlikely]]
    fail_in_part(world, part, concat("it calls ", call->function, ", which ", call->why, "; use ", call->replacement));
  if (Storage& storage = storage_of(world); storage.checker) [[unlikely]] {
    const std::string problem = storage.checker->check(storage);
    if (!problem.empty()) fail_in_part(world, part, problem);
  }
}

}  // namespace orrery::detail
