#include "orrery/logic/wiring.hpp"

#include <algorithm>
#include <map>

#include "orrery/logic/connection.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/detail/waiting_signals.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wire_tools.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {
namespace signals {
namespace {

using script::Connection;

/// The world's singleton: those to deliver when this phase ends.
struct ReadySignals {
  List<Signal> signals;
};
ORRERY_DESCRIBE(ReadySignals, signals);

struct SignalsAreReady {};
ORRERY_DESCRIBE(SignalsAreReady);

/// Scratch memory, which holds nothing between deliveries.
struct Delivery {
  static constexpr std::uint32_t no_cause = UINT32_MAX;

  struct Step {
    Signal signal;
    std::uint32_t cause = no_cause, root = 0, depth = 0;
    std::uint32_t chain_size = 1;  ///< Of a root.
    bool is_cancelled = false, is_chain_cut = false;
  };

  std::vector<Step> steps;
  std::vector<Name> flooding;
  std::uint32_t current = no_cause;
  int firings = 0;  ///< How many calls of `fire_output` are under way.
};

std::string label_of(const World& world, Entity entity) {
  if (const auto* named = world.find<Named>(entity)) return concat(named->name);
  if (const auto* player = world.find<Player>(entity)) return concat("player ", player->index + 1);
  const auto* object = world.find<MapObject>(entity);
  return object ? concat("object ", object->id) : to_string(entity);
}

Scope scope_of(World& world, const Signal& signal) {
  Scope scope{world, signal.sender, signal.activator};
  scope.caller = signal.caller;
  scope.value = &signal.value;
  scope.home = signal.level;
  return scope;
}

/// Names the signals that repeat at the end of the chain, or its last few if none does.
void report_endless(World& world, const Delivery& delivery) {
  constexpr std::size_t most_shown = 12;
  std::vector<const Signal*> chain;
  for (std::uint32_t at = delivery.current; at != Delivery::no_cause; at = delivery.steps[at].cause) {
    const Signal& signal = delivery.steps[at].signal;
    const auto again = std::ranges::find_if(
        chain, [&](const Signal* later) { return later->sender == signal.sender && later->line == signal.line; });
    const bool repeats = again != chain.end();
    if (repeats) chain.erase(chain.begin(), again);
    if (repeats || chain.size() == most_shown) break;
    chain.push_back(&signal);
  }
  // However the loop was entered, it reads the same.
  std::ranges::reverse(chain);
  std::ranges::rotate(chain, std::ranges::min_element(chain, {}, &Signal::sender));
  std::string loop;
  for (const Signal* signal : chain) {
    loop +=
        concat(loop.empty() ? "" : ", ", label_of(world, signal->sender), '.', signal->output, " -> ", signal->line);
  }
  const auto* object = world.find<MapObject>(chain.front()->sender);
  report(world, {.file = object ? concat(object->map) : "",
                 .message = concat("signals with no delay go on without end, and were stopped: ", loop,
                                   "; give one of them a delay, or a limit")});
}

void make_ready(World& world, Signal signal) {
  Delivery& delivery = world.cache<Delivery>();
  if (delivery.current == Delivery::no_cause) {
    if (world.get<ReadySignals>().signals.empty()) world.queue(SignalsAreReady{});
    world.edit<ReadySignals>().signals.push_back(std::move(signal));
    return;
  }
  const std::uint32_t root = delivery.steps[delivery.current].root, depth = delivery.steps[delivery.current].depth + 1;
  Delivery::Step& first = delivery.steps[root];
  if (first.is_chain_cut) return;
  if (depth < deepest_chain && ++first.chain_size <= most_in_chain) {
    delivery.steps.push_back({std::move(signal), delivery.current, root, depth});
  } else {
    first.is_chain_cut = true;
    report_endless(world, delivery);
  }
}

/// Drops the signals of the lines that have sent the most, and what those go on to send in this delivery.
void drain_flood(World& world, Level level) {
  std::map<Name, std::size_t> counts;
  std::size_t most = 0;
  Signal example;
  each_waiting(world, level, [&](const Signal& signal, double /*ticks_left*/) {
    if (++counts[signal.line] <= most) return;
    ++most;
    example = signal;
  });
  drop_waiting(world, level, [&](const Signal& signal) { return counts[signal.line] * 16 >= most; });
  Delivery& delivery = world.cache<Delivery>();
  for (const auto& [line, count] : counts) {
    if (count * 16 >= most && delivery.current != Delivery::no_cause) delivery.flooding.push_back(line);
  }
  report(world, {.message = concat("over ", most_waiting, " delayed signals were waiting, and those like ",
                                   label_of(world, example.sender), '.', example.output, " -> ", example.line,
                                   " were dropped; does each lead to more?")});
}

void send(World& world, Signal signal, const Connection& connection) {
  if (connection.order && connection.order->target().kind == script::Target::Kind::name) {
    signal.links = linked(world, signal.sender, connection.order->target().name);
  }
  const std::uint32_t delay = world.ticks(connection.delay_seconds);
  if (delay == 0) return make_ready(world, std::move(signal));
  const bool follows_player = world.has<Player>(signal.activator) && connection.is_for_activator;
  const Level home = follows_player ? Level{} : signal.level;
  if (count_waiting(world, home) >= most_waiting) drain_flood(world, home);
  if (std::ranges::count(world.cache<Delivery>().flooding, signal.line) > 0) return;
  put_off(world, home, std::move(signal), delay);
}

void ready_due(World& world) {
  List<Level> levels = world.levels();
  levels.insert(0, Level{});
  for (const Level level : levels) {
    for (Signal& signal : take_due(world, level)) make_ready(world, std::move(signal));
  }
}

void deliver(World& world, const Signal& signal, std::uint32_t depth) {
  if (signal.level && !world.exists(signal.level)) return;
  const Scope scope = scope_of(world, signal);
  const auto* connection = script::compiled<Connection>(scope, signal.line);
  if (!connection) return;
  const List<Entity> targets = !connection->order     ? List<Entity>{}
                               : signal.links.empty() ? connection->order->targets(scope)
                                                      : signal.links;
  if (world.game().listeners().knows<SignalDelivered>()) {
    world.fire(
        SignalDelivered{signal.sender, signal.output, signal.line, targets, signal.activator, signal.value, depth});
  }
  if (!connection->order) {
    connection->statement.evaluate(scope);
  } else if (connection->order->target().kind == script::Target::Kind::self) {
    connection->order->start(scope);
  } else {
    for (const Entity target : targets) connection->order->start(target, scope);
  }
}

void deliver_ready(World& world) {
  struct Emptied {
    Delivery& delivery;
    ~Emptied() {
      delivery.steps.clear();
      delivery.flooding.clear();
      delivery.current = Delivery::no_cause;
    }
  };
  Delivery& delivery = world.cache<Delivery>();
  const Emptied emptied{delivery};
  for (Signal& signal : world.edit<ReadySignals>().signals) {
    delivery.steps.push_back({.signal = std::move(signal), .root = static_cast<std::uint32_t>(delivery.steps.size())});
  }
  world.edit<ReadySignals>().signals.clear();
  for (delivery.current = 0; delivery.current < delivery.steps.size(); ++delivery.current) {
    const Delivery::Step step = delivery.steps[delivery.current];  // A copy, since the steps grow meanwhile.
    if (!step.is_cancelled && !delivery.steps[step.root].is_chain_cut) deliver(world, step.signal, step.depth);
  }
}

void require_output(const World& world, Entity entity, Name output) {
  std::vector<std::string_view> names;
  const std::vector<script::Part>& parts = script::Vocabulary::of(world.content()).parts;
  for (const script::Part& part : parts) {
    if (std::ranges::count(part.outputs, output, &script::Output::name) > 0) return;
  }
  for (const script::Part& part : parts) {
    if (part.own_outputs && (!world.alive(entity) || world.find_any(entity, *part.type))) return;
    for (const script::Output& known : part.outputs) names.push_back(known.name.view());
  }
  fail(concat("no part has the output ", output, did_you_mean(output.view(), names)));
}

/// Conditions may set variables, whose outputs have conditions in turn.
class Firing {
 public:
  explicit Firing(Delivery& delivery) : firings_(++delivery.firings) {}
  Firing(const Firing&) = delete;
  ~Firing() { --firings_; }
  bool is_too_deep() const { return firings_ > 2; }

 private:
  int& firings_;
};

void fire_wires(World& world, Entity entity, Name output, Entity activator, const Datum& value) {
  Delivery& delivery = world.cache<Delivery>();
  const Firing firing{delivery};
  if (firing.is_too_deep()) {
    return report(world,
                  {.place = label_of(world, entity), .message = concat(output, " is fired by its own condition")});
  }
  const Entity caller =
      delivery.current != Delivery::no_cause ? delivery.steps[delivery.current].signal.sender : entity;
  for (std::size_t i = 0; world.has<Wiring>(entity) && i < world.get<Wiring>(entity).wires.size(); ++i) {
    const Wire wire = world.get<Wiring>(entity).wires[i];
    if (wire.output != output) continue;
    Signal signal{output, wire.line, world.level_of(entity), entity, caller, activator, {}, value};
    const Scope scope = scope_of(world, signal);
    const auto* connection = script::compiled<Connection>(scope, wire.line);
    if (!connection || (connection->times > 0 && wire.fired >= connection->times)) continue;
    if (!connection->condition.empty() && !connection->condition.test(scope)) continue;
    if (auto* own = connection->times > 0 ? world.try_edit<Wiring>(entity) : nullptr) ++own->wires[i].fired;
    send(world, std::move(signal), *connection);
  }
}

std::string trace_of(const World& world, const SignalDelivered& signal) {
  std::string line = concat("tick ", world.tick(), ": ", std::string(2 * std::min(signal.depth, 20U), ' '),
                            label_of(world, signal.sender), '.', signal.output);
  if (signal.value.kind == DatumKind::entity) {
    line += concat('(', label_of(world, signal.value.entity), ')');
  } else if (signal.value.kind != DatumKind::none) {
    line += concat('(', to_string(signal.value), ')');
  }
  line += concat(" -> ", signal.line);
  const auto* connection = script::compiled<Connection>(world, signal.line);
  if (signal.targets.size() != 1 && connection && connection->order)
    line += concat(" [", signal.targets.size(), " targets]");
  if (signal.activator && signal.depth == 0) line += concat(" [by ", label_of(world, signal.activator), ']');
  return line;
}

constexpr script::WireProbe probe{
    [](const World& world, Entity entity) { return world.find<Wiring>(entity); },
    [](const World& world, Level level, Delegate<void(Entity, const Wiring&)> visit) {
      for (const auto [entity, wiring] : world.query<Entity, const Wiring>().in(level)) visit(entity, wiring);
    },
    [](const World& world, Level level, Delegate<void(const script::WireProbe::Waiting&)> visit) {
      for (const Level home : {level, Level{}}) {
        each_waiting(world, home, [&](const Signal& signal, double ticks_left) {
          if (signal.level != level) return;
          visit({signal.sender, signal.output, signal.line, signal.activator,
                 static_cast<float>(ticks_left) * world.dt()});
        });
      }
    }};

}  // namespace
}  // namespace signals

void wiring(Game& game) {
  game.add(expressions);
  game.content.add({}, script::Compiled<script::Connection>{});
  game.content.add({}, signals::probe);
  game.component<Wiring>();
  game.component<Links>();
  game.system(Phase::control, signals::ready_due).named("wiring.wait").early();
  game.on<signals::SignalsAreReady>(
      [](World& world, const signals::SignalsAreReady&) { signals::deliver_ready(world); });
}

void connect(World& world, Entity entity, Name output, std::string_view lines) {
  signals::require_output(world, entity, output);
  const std::vector<std::string_view> all = script::split_lines(lines);
  for (const std::string_view line : all) {
    const script::Compiling compiling{world.game(), world.content(), {.place = script::excerpt(line)}};
    const Errors errors = script::Connection::compile(line, compiling).errors();
    if (!errors.empty()) fail(to_string(errors));
  }
  if (!world.has<Wiring>(entity)) world.add<Wiring>(entity);
  for (const std::string_view line : all) world.edit<Wiring>(entity).wires.push_back({output, line});
}

void fire_output(World& world, Entity entity, Name output, Entity activator, const Datum& value) {
  const auto* own = world.find<Wiring>(entity);
  if (own && std::ranges::count(own->wires, output, &Wire::output) > 0) {
    signals::fire_wires(world, entity, output, activator, value);
  } else {
    signals::require_output(world, entity, output);
  }
  world.fire(OutputFired{entity, output, activator});
}

void cancel_signals(World& world, Entity sender) {
  using namespace signals;
  const auto is_own = [sender](const Signal& signal) { return signal.sender == sender; };
  if (world.alive(sender) && world.level_of(sender)) drop_waiting(world, world.level_of(sender), is_own);
  drop_waiting(world, {}, is_own);
  if (std::ranges::any_of(world.get<ReadySignals>().signals, is_own))
    world.edit<ReadySignals>().signals.erase_if(is_own);
  Delivery& delivery = world.cache<Delivery>();
  for (std::size_t i = delivery.current; i < delivery.steps.size(); ++i)
    delivery.steps[i].is_cancelled |= is_own(delivery.steps[i].signal);
}

void trace_wiring(Game& game, std::function<void(const std::string&)> print) {
  struct Tracer {
    std::function<void(const std::string&)> print;
  };
  game.content.add({}, Tracer{std::move(print)});
  game.on<SignalDelivered>([tracer = game.content.find<Tracer>({})](World& world, const SignalDelivered& signal) {
    tracer->print(signals::trace_of(world, signal));
  });
}

}  // namespace orrery
