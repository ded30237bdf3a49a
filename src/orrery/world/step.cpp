// What a Game does in one tick.

#include <algorithm>
#include <tuple>

#include "orrery/world/detail/seats.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using detail::PlayerSeats;
using detail::Seat;

void remember(Seat& seat, InputFrame frame, std::uint32_t tick_rate) {
  if (!math::is_finite(frame.pointer.x) || !math::is_finite(frame.pointer.y)) frame.pointer = {};
  seat.recent.resize(tick_rate + 2);
  seat.newest = (seat.newest + 1) % static_cast<std::uint32_t>(seat.recent.size());
  seat.recent[seat.newest] = frame;
}

/// Notes where each player is, and freezes the levels that have none.
void freeze_empty_levels(World& world) {
  const List<detail::LevelEntry>& levels = world.get<detail::WorldLevels>().entries;
  List<bool> occupied;
  occupied.resize(levels.size());
  List<Seat>& seats = world.edit<PlayerSeats>().seats;
  List<bool> located;
  located.resize(seats.size());
  for (const auto [entity, player] : world.query<Entity, const Player>().everywhere()) {
    const Level level = world.level_of(entity);
    if (!level || player.index >= seats.size() || !seats[player.index].present) continue;
    occupied[level.index] = true;
    if (!std::exchange(located[player.index], true)) seats[player.index].level = level;
  }

  bool anyone = false;
  for (Seat& seat : seats) {
    if (!world.exists(seat.level)) seat.level = main_level;
    if (seat.present) anyone = occupied[seat.level.index] = true;
  }
  if (!anyone) occupied[main_level.index] = true;

  for (std::size_t index = 0; index < levels.size(); ++index) {
    const bool frozen = levels[index].exists && !occupied[index] && !levels[index].kept_awake;
    if (levels[index].frozen != frozen) world.edit<detail::WorldLevels>().entries[index].frozen = frozen;
  }
}

void count_down(TimeScale& time) {
  if (time.brief_ticks > 0 && --time.brief_ticks == 0) time.brief_scale = 1;
}

void end_brief_time_scales(World& world) {
  for (const auto [entity, time] : world.query<Entity, const TimeScale>()) {
    if (time.brief_ticks > 0) count_down(world.edit<TimeScale>(entity));
  }
  List<Level> levels = world.levels();
  levels.push_back({});
  for (const Level level : levels) {
    if (world.get<TimeScale>(level).brief_ticks > 0 && !world.frozen(level)) count_down(world.edit<TimeScale>(level));
  }
}

}  // namespace

void Game::take_seats(World& world, const TickInput& input) const {
  static const PlayerInput idle;
  const std::size_t count = std::max(world.get<PlayerSeats>().seats.size(),
                                     std::min<std::size_t>(input.players.size(), settings.max_players));
  for (std::uint32_t index = 0; index < count; ++index) {
    const PlayerInput& given = index < input.players.size() ? input.players[index] : idle;
    List<Seat>& seats = world.edit<PlayerSeats>().seats;
    if (index >= seats.size() && !given.join) continue;
    if (index >= seats.size()) seats.resize(index + 1);

    const bool joining = given.join && !seats[index].present;
    if (!joining && !seats[index].present) continue;
    seats[index].present = true;
    remember(seats[index], given.frame, world.tick_rate());
    if (joining) {
      for (const PlayerHandler& handler : joins_) handler(world, {index}, given.brings);
    }
    if (given.leave) {
      Seat& seat = world.edit<PlayerSeats>().seats[index];
      seat = {.level = seat.level};
      for (const auto& handler : leaves_) handler(world, {index});
    }
  }
}

void Game::run_commands(World& world, const TickInput& input) const {
  for (std::uint32_t index = 0; index < input.players.size(); ++index) {
    if (!PlayerControls{world, {index}}.present()) continue;
    for (const Any& command : input.players[index].commands) {
      for (const CommandHandler& handler : commands_) {
        if (handler.type == command.type()) handler.handle(world, {index}, command);
      }
    }
  }
}

void Game::queue_due_events(World& world) const {
  List<Entity> due;
  for (auto [entity, delay] : world.query<Entity, detail::EventDelay, With<detail::DelayedEvent>>()) {
    delay.timer.advance(world.time_scale(entity));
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

bool Game::deliver_events(World& world) const {
  // Listeners that keep queueing events for each other cannot hang a tick: what is left waits for the next phase.
  constexpr int most_rounds = 16;
  int rounds = 0;
  for (; rounds < most_rounds; ++rounds) {
    bool any = false;
    for (const EventQueue& queue : queues_) any = queue.deliver(world) || any;
    if (!any) break;
  }
  return rounds > 0;
}

void Game::step(World& world, const TickInput& input, Observer observer) const {
  require(world.game_ == this, "a world can be stepped only by the Game that made it");
  world.storage_.require_no_loop("stepping");
  const auto done = [&observer](std::string_view part) {
    if (observer) observer(part);
  };
  const auto deliver_all = [&] {
    if (deliver_events(world)) done("the listeners of queued events");
  };

  world.cues_.clear();
  end_brief_time_scales(world);
  take_seats(world, input);
  freeze_empty_levels(world);
  done("on_join and on_leave");
  change_states(world);
  done("on_enter and on_exit");
  run_commands(world, input);
  done("on_command");
  queue_due_events(world);
  detail::continue_actions(world);
  done("running actions");
  deliver_all();

  for (const detail::PhaseSystems& phase : phases_) {
    for (const detail::System& system : phase.systems) {
      if (!std::ranges::all_of(system.conditions, [&world](const auto& holds) { return holds(world); })) continue;
      system.run(world);
      done(system.name);
    }
    deliver_all();
  }
  ++world.edit<detail::WorldClock>().tick;
}

}  // namespace orrery
