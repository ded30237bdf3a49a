// What a Game does in one tick.

#include <algorithm>

#include "orrery/world/detail/outbox.hpp"
#include "orrery/world/detail/seats.hpp"
#include "orrery/world/detail/watch.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using detail::PlayerSeats;
using detail::Seat;

const List<Seat>& seats_of(const World& world) { return world.get<PlayerSeats>().seats; }
Seat& edit_seat(World& world, std::size_t index) { return world.edit<PlayerSeats>().seats[index]; }

void remember(World& world, std::uint32_t player, InputFrame frame) {
  if (!math::is_finite(frame.pointer.x) || !math::is_finite(frame.pointer.y)) frame.pointer = {};
  if (const auto& known = seats_of(world)[player].recent; !known.empty() && known.back().frame == frame) return;
  const std::uint64_t now = world.get<detail::WorldClock>().inputs_taken;
  List<detail::HeldFrame>& recent = edit_seat(world, player).recent;
  recent.push_back({frame, now});
  while (recent.size() > 1 && recent[1].since + detail::remembered_ticks(world.tick_rate()) <= now) recent.erase(0);
}

/// Notes where each player is, and freezes the levels that have none.
void freeze_empty_levels(World& world) {
  const List<detail::LevelEntry>& levels = world.get<detail::WorldLevels>().entries;
  const List<Seat>& seats = seats_of(world);
  List<bool> occupied, located;
  occupied.resize(levels.size());
  located.resize(seats.size());
  for (const auto [entity, player] : world.query<Entity, const Player>().everywhere()) {
    const Level level = world.level_of(entity);
    if (!level || player.index >= seats.size() || !seats[player.index].present) continue;
    occupied[level.index] = true;
    const bool is_first = !std::exchange(located[player.index], true);
    if (is_first && seats[player.index].level != level) edit_seat(world, player.index).level = level;
  }

  bool anyone = false;
  for (std::size_t index = 0; index < seats.size(); ++index) {
    if (!world.exists(seats[index].level)) edit_seat(world, index).level = main_level;
    if (seats[index].present) anyone = occupied[seats[index].level.index] = true;
  }
  if (!anyone) occupied[main_level.index] = true;

  for (std::size_t index = 0; index < levels.size(); ++index) {
    const bool frozen = levels[index].exists && !occupied[index] && !levels[index].kept_awake;
    if (levels[index].frozen != frozen) world.edit<detail::WorldLevels>().entries[index].frozen = frozen;
  }
}

/// Runs one named part of a tick, and adds the tick and the name to any Fault.
template <class Work>
void run_part(World& world, std::string_view name, Game::Observer observer, Work work) {
  detail::run_watched(world, name, [&] {
    try {
      work();
    } catch (const Fault& fault) {
      detail::fail_in_part(world, name, fault.what());
    }
  });
  if (observer) observer(name);
}

/// Has the game take what a player has sent. On a server that is a stranger's, and must not end it for everyone.
template <class Work>
void take_from(World& world, Player player, Work work) {
  try {
    work();
  } catch (const Fault& fault) {
    if (!is_served(world)) throw;
    world.edit<detail::Outbox>().faults.push_back({player, fault.what()});
  }
}

bool is_due(World& world, const detail::System& system) {
  bool due = true;
  for (auto holds = system.conditions.begin(); due && holds != system.conditions.end(); ++holds) {
    run_part(world, system.name, {}, [&] { due = (*holds)(world); });
  }
  return due;
}

}  // namespace

void Game::take_seats(World& world, const TickInput& input) const {
  static const PlayerInput idle;
  ++world.edit<detail::WorldClock>().inputs_taken;
  const std::size_t count =
      std::max(seats_of(world).size(), std::min<std::size_t>(input.players.size(), settings.max_players));
  for (std::uint32_t index = 0; index < count; ++index) {
    const PlayerInput& given = index < input.players.size() ? input.players[index] : idle;
    const bool was_present = PlayerControls{world, {index}}.present();
    if (!was_present && !given.join) continue;
    if (index >= seats_of(world).size()) world.edit<PlayerSeats>().seats.resize(index + 1);

    remember(world, index, given.frame);
    if (!was_present) {
      edit_seat(world, index).present = true;
      take_from(world, {index}, [&] {
        for (const PlayerHandler& handler : joins_) handler(world, {index}, given.brings);
      });
    }
    if (given.leave) {
      edit_seat(world, index) = {.level = seats_of(world)[index].level};
      for (const auto& handler : leaves_) handler(world, {index});
    }
  }
}

void Game::run_commands(World& world, const TickInput& input) const {
  for (std::uint32_t index = 0; index < input.players.size(); ++index) {
    if (!PlayerControls{world, {index}}.present()) continue;
    for (const Any& command : input.players[index].commands) {
      for (const CommandHandler& handler : commands_) {
        if (handler.type == command.type()) take_from(world, {index}, [&] { handler.handle(world, {index}, command); });
      }
    }
  }
}

void Game::queue_due_events(World& world) const {
  List<Entity> due;
  for (auto [entity, delay] : world.query<Entity, detail::EventDelay, With<detail::DelayedEvent>>()) {
    if (delay.start_tick != world.tick()) delay.timer.advance(world.time_scale(entity));
    if (!delay.timer.running()) due.push_back(entity);
  }
  // Counting back from the latest keeps the order when the count wraps.
  const std::uint32_t latest = world.get<detail::WorldClock>().events_delayed;
  std::ranges::sort(due, {}, [&](Entity entity) {
    return std::pair{world.get<detail::DelayedEvent>(entity).arrival - latest, entity};
  });
  for (const Entity entity : due) {
    const detail::DelayedEvent* delayed = world.find<detail::DelayedEvent>(entity);
    if (!delayed) continue;
    const auto queue = std::ranges::find(queues_, delayed->event.type(), &EventQueue::type);
    if (queue != queues_.end()) queue->queue(world, delayed->event);
    world.destroy(entity);
  }
}

void Game::deliver_events(World& world, Observer observer) const {
  // Listeners that keep queueing events for each other cannot hang a tick: what is left waits for the next phase.
  constexpr int most_rounds = 16;
  bool any = true;
  for (int round = 0; round < most_rounds && std::exchange(any, false); ++round) {
    for (const EventQueue& queue : queues_) {
      if (!queue.has_any(world)) continue;
      any = true;
      run_part(world, queue.part_name, observer, [&] { queue.deliver(world); });
    }
  }
}

void Game::step(World& world, const TickInput& input, Observer observer) const {
  require(world.game_ == this, "a world can be stepped only by the Game that made it");
  world.storage_.require_no_loop("stepping");
  detail::prepare_checks(world);
  world.cues_.clear();
  world.end_brief_scales();
  const Content::Simulating simulating{content};

  run_part(world, "on_join and on_leave", observer, [&] { take_seats(world, input); });
  freeze_empty_levels(world);
  run_part(world, "on_enter and on_exit", observer, [&] { change_states(world); });
  run_part(world, "on_command", observer, [&] { run_commands(world, input); });
  queue_due_events(world);
  run_part(world, "the running actions", observer, [&] { detail::continue_actions(world); });
  deliver_events(world, observer);

  for (const detail::PhaseSystems& phase : phases_) {
    for (const detail::System& system : phase.systems) {
      if (is_due(world, system)) run_part(world, system.name, observer, [&] { system.run(world); });
    }
    deliver_events(world, observer);
  }
  ++world.edit<detail::WorldClock>().tick;
}

void Game::predict(World& world, Player player, const InputFrame& frame) const {
  require(world.game_ == this, "a world can be stepped only by the Game that made it");
  world.cues_.clear();
  const Content::Simulating simulating{content};
  ++world.edit<detail::WorldClock>().inputs_taken;
  if (player.index >= seats_of(world).size()) world.edit<PlayerSeats>().seats.resize(player.index + 1);
  edit_seat(world, player.index).present = true;
  remember(world, player.index, frame);
  freeze_empty_levels(world);
  for (const detail::PhaseSystems& phase : phases_) {
    for (const detail::System& system : phase.systems) {
      if (system.is_predicted && is_due(world, system)) run_part(world, system.name, {}, [&] { system.run(world); });
    }
  }
  ++world.edit<detail::WorldClock>().tick;
}

}  // namespace orrery
