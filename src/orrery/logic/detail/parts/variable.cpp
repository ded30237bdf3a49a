#include "orrery/logic/detail/parts/common.hpp"

namespace orrery::parts {
namespace {

Name without_sign(Name name) { return name.view().starts_with('$') ? Name{name.view().substr(1)} : name; }

/// Null if it is not declared, which is reported.
const script::Global* declared(World& world, Name name) {
  const auto& globals = world.content().get<script::Globals>({});
  const auto found = globals.entries.find(without_sign(name).view());
  if (found != globals.entries.end()) return &found->second;
  report(world, {.message = script::why_undeclared(globals, without_sign(name).view())});
  return nullptr;
}

bool assign(World& world, Name name, const Datum& value) {
  const script::Global* global = declared(world, name);
  if (!global) return false;
  const bool fits = global->formula.empty() && value.kind == global->initial.kind;
  if (fits) {
    set_variable(world, without_sign(name), value);
  } else {
    report(world, {.message = global->formula.empty()
                                  ? script::why_other_kind(without_sign(name), global->initial.kind, value.kind)
                                  : concat(name, " is computed, and cannot be set")});
  }
  return fits;
}

Datum value_of_part(const ActionCall& call) {
  const Name name = call.world.get<Variable>(call.self).name;
  return declared(call.world, name) ? variable(call.world, without_sign(name)) : Datum{};
}

bool assign_part(const ActionCall& call, const Datum& value) {
  return assign(call.world, call.world.get<Variable>(call.self).name, value);
}

/// With no name it looks at all, as it does on every tick: for changes that came while a level was frozen, and for
/// computed variables.
void watch_variables(World& world, Name changed) {
  const Name with_sign = concat('$', changed);
  for (const auto [entity, own] : world.query<Entity, const Variable>()) {
    if (!changed.empty() && own.name != changed && own.name != with_sign) continue;
    const script::Global* global = declared(world, own.name);
    if (!global) continue;
    const Datum now = variable(world, without_sign(own.name));
    const Datum before = own.progress.kind == now.kind ? own.progress : global->initial;
    if (now == before) continue;
    world.edit<Variable>(entity).progress = now;
    fire_output(world, entity, "on_changed", {}, now);
    if (now.is_true() != before.is_true()) fire_output(world, entity, now.is_true() ? "on_true" : "on_false", {}, now);
  }
}

Errors check_variable(Name name, const script::Compiling& compiling) {
  if (name.empty()) return {};
  return script::Expression::compile({.kind = script::Syntax::Kind::global, .name = concat(without_sign(name))},
                                     compiling)
      .errors();
}

}  // namespace

void add_variable_part(Game& game) {
  part<Variable>(game, "Stands for the game's variable of that `name`, and notices when anything changes it.")
      .input("set", "Sets it.",
             [](const ActionCall& call, const GivenValue& given) { return assign_part(call, given.value); })
      .input("add", "Adds to a number.",
             [](const ActionCall& call, const Amount& given) {
               return assign_part(call,
                                  Datum::of(math::clamp(value_of_part(call).number + given.amount, -1e300, 1e300)));
             })
      .input("toggle", "Turns a boolean round.",
             [](const ActionCall& call) { return assign_part(call, Datum::of(!value_of_part(call).is_true())); })
      .input("test", "Fires `on_true` or `on_false`.",
             [](const ActionCall& call) {
               const Datum value = value_of_part(call);
               fire_from(call, value.is_true() ? "on_true" : "on_false", value);
               return value.is_true();
             })
      .output("on_changed", "With the new value. A change while its level was frozen is noticed when that wakes.")
      .output("on_true", "It has become true, or was tested and is.")
      .output("on_false", "It has become false, or was tested and is.");
  add_check<Variable>(game, [](const Variable& own, const script::Compiling& compiling) {
    return check_variable(own.name, compiling);
  });
  game.on<VariableChanged>([](World& world, const VariableChanged& event) { watch_variables(world, event.name); });
  game.system(Phase::late, [](World& world) { watch_variables(world, {}); }).named("parts.variables").early();
}

}  // namespace orrery::parts
