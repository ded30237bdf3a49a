// The parts that only take signals and send others.

#include <algorithm>

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/detail/reader.hpp"

namespace orrery::parts {
namespace {

struct GivenNumber {
  double value = 0;
};
ORRERY_DESCRIBE(GivenNumber, value);

struct GivenFlag {
  bool value = true;
};
ORRERY_DESCRIBE(GivenFlag, value);

bool trigger_relay(const ActionCall& call, const GivenValue& given) {
  if (!call.world.get<Relay>(call.self).enabled) return false;
  if (call.world.get<Relay>(call.self).once) call.world.edit<Relay>(call.self).enabled = false;
  fire_from(call, "on_trigger", given.value);
  return true;
}

void add_relay(Game& game) {
  auto relay = part<Relay>(game, "Passes a signal on, to many, and can take back what it has sent.");
  relay.input("trigger", "Fires `on_trigger`, if it is enabled. With `once`, that disables it.", trigger_relay)
      .input("cancel", "Takes back its signals that have not arrived.",
             [](const ActionCall& call) { cancel_signals(call.world, call.self); })
      .output("on_trigger", "With the value that it was given.");
  add_enabling(relay);
  game.system(Phase::control,
              [](World& world, Query<Entity, const Relay> relays) {
                for (const auto [entity, own] : relays) {
                  if (!own.at_start) continue;
                  world.edit<Relay>(entity).at_start = false;
                  trigger_relay({world, entity}, {});
                }
              })
      .named("parts.relays")
      .early();
}

void set_counter(const ActionCall& call, double wanted) {
  const Counter before = call.world.get<Counter>(call.self);
  const double now = math::clamp(wanted, before.min, before.max) + 0.0;
  if (now == before.value) return;
  call.world.edit<Counter>(call.self).value = now;
  const Datum value = Datum::of(now);
  fire_from(call, "on_changed", value);
  if (equal(before.value, before.min) && !equal(now, before.min)) fire_from(call, "on_left_min", value);
  if (equal(before.value, before.max) && !equal(now, before.max)) fire_from(call, "on_left_max", value);
  if (equal(now, before.min) && !equal(before.value, before.min)) fire_from(call, "on_min", value);
  if (equal(now, before.max) && !equal(before.value, before.max)) fire_from(call, "on_max", value);
}

void add_counter(Game& game) {
  part<Counter>(game, "A number that keeps from `min` to `max`.")
      .input("add", "Adds to it.",
             [](const ActionCall& call, const Amount& given) {
               set_counter(call, call.world.get<Counter>(call.self).value + given.amount);
             })
      .input("subtract", "Takes from it.",
             [](const ActionCall& call, const Amount& given) {
               set_counter(call, call.world.get<Counter>(call.self).value - given.amount);
             })
      .input("set", "Sets it.",
             [](const ActionCall& call, const GivenNumber& given) { set_counter(call, given.value); })
      .input("test", "Fires `on_value`.",
             [](const ActionCall& call) {
               fire_from(call, "on_value", Datum::of(call.world.get<Counter>(call.self).value));
             })
      .output("on_changed", "With the new value, as are the rest.")
      .output("on_max", "It has reached `max`.")
      .output("on_min", "It has reached `min`.")
      .output("on_left_max", "It was at `max`.")
      .output("on_left_min", "It was at `min`.")
      .output("on_value", "It has been tested.");
  add_check<Counter>(game, [](const Counter& own, const script::Compiling& compiling) {
    if (own.min <= own.value && own.value <= own.max) return Errors{};
    return Errors{compiling.error(
        concat("its value, ", own.value, ", must be from its min, ", own.min, ", to its max, ", own.max))};
  });
}

bool test_branch(const ActionCall& call) {
  const Branch own = call.world.get<Branch>(call.self);
  const bool is_true =
      own.condition.empty() ? own.value : holds(own.condition, {call.world, call.self, call.activator});
  fire_from(call, is_true ? "on_true" : "on_false");
  return is_true;
}

void add_branch(Game& game) {
  part<Branch>(game, "Fires one output or the other, by its `condition`, or with none by its `value`.")
      .input("test", "Fires `on_true` or `on_false`.", test_branch)
      .input("set", "Sets `value`.",
             [](const ActionCall& call, const GivenFlag& given) {
               call.world.edit<Branch>(call.self).value = given.value;
             })
      .input("toggle", "Turns `value` round.",
             [](const ActionCall& call) { call.world.edit<Branch>(call.self).value ^= true; })
      .output("on_true", "It was tested, and held.")
      .output("on_false", "It was tested, and did not hold.");
}

List<std::string_view> cases_of(const Case& own) {
  List<std::string_view> words;
  for (std::string_view rest = own.cases.view(); !(rest = script::Reader{rest}.rest()).empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(",;\r\n"));
    if (!word.empty()) words.push_back(word.substr(0, word.find_last_not_of(" \t") + 1));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words;
}

List<Name> outputs_of_cases(const Case& own) {
  List<Name> outputs;
  for (const std::string_view word : cases_of(own)) outputs.push_back(output_for(word));
  return outputs;
}

bool fire_case(const ActionCall& call, std::string_view word) {
  fire_from(call, output_for(word), datum_of_word(word));
  return true;
}

bool test_case(const ActionCall& call, const GivenValue& given) {
  for (const std::string_view word : cases_of(call.world.get<Case>(call.self))) {
    if (equal(datum_of_word(word), given.value) || word == given.value.text.view()) return fire_case(call, word);
  }
  fire_from(call, "on_default", given.value);
  return false;
}

bool pick_random(const ActionCall& call) {
  const List<std::string_view> words = cases_of(call.world.get<Case>(call.self));
  return !words.empty() && fire_case(call, call.world.random().pick(words));
}

bool pick_shuffled(const ActionCall& call) {
  Random& random = call.world.random();
  auto& own = call.world.edit<Case>(call.self);
  const List<std::string_view> words = cases_of(own);
  own.progress.erase_if([&](std::uint32_t index) { return index >= words.size(); });
  if (words.empty()) return false;
  if (own.progress.empty()) {
    for (std::uint32_t i = 0; i < words.size(); ++i) own.progress.push_back(i);
  }
  const std::uint32_t place = random.below(static_cast<std::uint32_t>(own.progress.size()));
  const std::string_view word = words[own.progress[place]];
  own.progress.erase(place);
  return fire_case(call, word);
}

void add_case(Game& game) {
  part<Case>(game, "Has an output for each of its `cases`, such as \"red, green, 3\".")
      .input("test", "Fires the case that equals the value, or else `on_default`.", test_case)
      .input("pick_random", "Fires any case.", pick_random)
      .input("pick_shuffled", "The same, but none comes again until all have.", pick_shuffled)
      .outputs("on_CASE", "With that case as its value.", outputs_of_cases)
      .output("on_default", "No case was equal.");
}

void run_tickers(World& world, Query<Entity, const Ticker> tickers) {
  for (const auto [entity, seen] : tickers) {
    if (!seen.enabled) continue;
    auto& own = world.edit<Ticker>(entity);
    const bool is_due = own.progress.advance(world.time_scale(entity));
    if (is_due && own.once) own.enabled = false;
    if (own.enabled && !own.progress.running()) {
      own.progress = world.timer(own.most_seconds > own.seconds ? world.random().range(own.seconds, own.most_seconds)
                                                                : own.seconds);
    }
    if (is_due) fire_output(world, entity, "on_tick");
  }
}

void add_ticker(Game& game) {
  auto ticker = part<Ticker>(game, "A timer. While it is enabled, it fires every so many `seconds`.");
  add_enabling(ticker)
      .input("restart", "Enables it, with a whole wait to go.",
             [](const ActionCall& call) {
               auto& own = call.world.edit<Ticker>(call.self);
               own.enabled = true;
               own.progress = {};
             })
      .output("on_tick", "The time is up. With `once`, that disables it.");
  game.system(Phase::react, run_tickers).named("parts.tickers").early();
}

}  // namespace

void add_gates(Game& game) {
  add_relay(game);
  add_counter(game);
  add_branch(game);
  add_case(game);
  add_ticker(game);
}

}  // namespace orrery::parts
