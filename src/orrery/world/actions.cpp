#include "orrery/world/actions.hpp"

#include <algorithm>

#include "orrery/world/detail/loaded_world.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

struct RunningAction {
  BoundAction action;
  Entity self, activator;
  std::uint64_t start_tick = 0;
};
ORRERY_DESCRIBE(RunningAction, action, self, activator, start_tick);

}  // namespace

void Actions::add(Entry entry) {
  if (find(entry.name)) fail(concat("there already is an action called ", entry.name));
  entries_.push_back(std::move(entry));
}

const Actions::Entry* Actions::find(Name name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found != entries_.end() ? &*found : nullptr;
}

Result<BoundAction> Actions::bind(std::string_view name, const Value& arguments, const ReadContext& context) const {
  const auto error = [&](const std::string& message) {
    return Error{context.file, arguments.line, context.place, message};
  };
  const Entry* entry = find(name);
  if (!entry) {
    std::vector<std::string_view> names(entries_.size());
    std::ranges::transform(entries_, names.begin(), [](const Entry& each) { return each.name.view(); });
    return error(concat(context.path, context.path.empty() ? "" : " ", "calls ", name, ", which is no action",
                        did_you_mean(name, names)));
  }

  const bool is_collection = arguments.kind == Value::Kind::table || arguments.kind == Value::Kind::list;
  const bool has_arguments = is_collection ? !arguments.items.empty() : arguments.kind != Value::Kind::none;
  if (!entry->arguments && has_arguments) return error(concat(name, " takes no arguments"));

  BoundAction action{entry->name, entry->arguments ? Any{*entry->arguments} : Any{}};
  if (has_arguments) {
    const ReadContext within{context.file, context.place, std::string{name}, context.custom};
    Errors errors = read_value(*entry->arguments, action.arguments.data(), arguments, within);
    if (!errors.empty()) return errors;
  }
  return action;
}

const Actions::Entry& Actions::entry_of(const BoundAction& action) const {
  const Entry* entry = find(action.name);
  if (!entry) fail(bind(action.name.view(), {}).errors().front().message);
  if (entry->arguments != action.arguments.type()) {
    fail(concat(action.name, " takes ", entry->arguments ? entry->arguments->name : "no arguments"));
  }
  return *entry;
}

Status Actions::run(const ActionCall& call, BoundAction& action) const {
  return entry_of(action).run(call, action.arguments.data());
}

void Actions::halt(const ActionCall& call, BoundAction& action) const {
  if (const Entry& entry = entry_of(action); entry.halt) entry.halt(call, action.arguments.data());
}

StartedAction start_action(World& world, BoundAction action, Entity self, Entity activator) {
  const Status status = world.game().actions.run({world, self, activator, true}, action);
  if (status != Status::running) return {status, {}};
  return {status, world.spawn_in(Level{}, RunningAction{std::move(action), self, activator, world.tick()})};
}

void halt_action(World& world, Entity handle) {
  if (!world.has<RunningAction>(handle)) return;
  RunningAction running = world.get<RunningAction>(handle);
  world.destroy(handle);
  world.game().actions.halt({world, running.self, running.activator, false}, running.action);
}

void detail::drop_unknown_actions(World& world, OldSave& save) {
  for (const auto [handle, running] : world.query<Entity, const RunningAction>().everywhere()) {
    const Actions::Entry* entry = world.game().actions.find(running.action.name);
    if (entry && entry->arguments == running.action.arguments.type()) continue;
    save.drop(concat("the running action ", running.action.name),
              entry ? "it now takes other arguments" : "there is no such action any more");
    world.destroy(handle);
  }
}

void detail::continue_actions(World& world) {
  // The ids are gathered first, so that an action sees the world as it would outside any loop.
  List<Entity> handles;
  for (const auto [handle] : world.query<Entity, With<RunningAction>>()) handles.push_back(handle);

  for (const Entity handle : handles) {
    if (!world.alive(handle)) continue;
    const Entity self = world.get<RunningAction>(handle).self;
    if (self && !world.alive(self)) {
      halt_action(world, handle);
      continue;
    }
    if (world.get<RunningAction>(handle).start_tick == world.tick()) continue;
    if (self && (world.frozen(world.level_of(self)) || world.time_scale(self) == 0)) continue;

    RunningAction running = world.get<RunningAction>(handle);
    const Status status = world.game().actions.run({world, self, running.activator, false}, running.action);
    if (!world.alive(handle)) continue;
    if (status == Status::running) {
      world.edit<RunningAction>(handle) = std::move(running);
    } else {
      world.destroy(handle);
      world.fire(ActionFinished{handle, running.action.name, self, status});
    }
  }
}

}  // namespace orrery
