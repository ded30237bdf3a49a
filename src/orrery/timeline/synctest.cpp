#include "orrery/timeline/synctest.hpp"

#include <algorithm>

#include "orrery/archive/save.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery {
namespace {

constexpr std::size_t differences_shown = 8;

const char* occasion_of(Rerun rerun) {
  return rerun == Rerun::rollback ? "when the tick was run again after a rollback"
                                  : "when the tick was run again in a world loaded from a save";
}

/// The reruns are compared with the first run after every system, so checking them too would only take time.
World unchecked(World world) {
  detail::storage_of(world).checked = false;
  return world;
}

class Synctest {
 public:
  Synctest(World& world, const SynctestOptions& options)
      : options_(options),
        straight_(world),
        rolled_(unchecked(world)),
        straight_history_(straight_, {.snapshots = SIZE_MAX}),
        rolled_history_(rolled_, {.snapshots = options.rollback_ticks + std::size_t{1}}),
        parts_(options.rollback_ticks + std::size_t{1}),
        was_checked_(std::exchange(detail::storage_of(straight_).checked, options.is_checked)) {}
  Synctest(const Synctest&) = delete;
  ~Synctest() { detail::storage_of(straight_).checked = was_checked_; }

  std::optional<Desync> run_tick() {
    if (straight_.tick() >= next_reload_) reload();
    if (desync_) return desync_;

    std::vector<Part>& parts = parts_of(straight_.tick());
    parts.clear();
    step(straight_, [this, &parts](std::string_view name) {
      parts.push_back({name, straight_.checksum()});
      straight_history_.save();
    });

    require(rolled_history_.restore(rolled_history_.oldest_tick()), "the history has lost its oldest tick");
    straight_history_.forget_before(rolled_.tick());
    for (const std::uint64_t now = straight_.tick(); rolled_.tick() < now && !desync_; rolled_history_.save()) {
      run_again(rolled_, Rerun::rollback);
    }
    if (!desync_) run_again(*reloaded_, Rerun::reload);
    return desync_;
  }

 private:
  struct Part {
    std::string_view name;
    std::uint64_t checksum;
  };

  /// How far a rerun has come.
  struct Progress {
    const World& world;
    Rerun rerun;
    std::uint64_t tick;
    std::size_t parts = 0;
  };

  std::vector<Part>& parts_of(std::uint64_t tick) { return parts_[tick % parts_.size()]; }

  void step(World& world, Game::Observer observer) const {
    const TickInput input = options_.inputs ? options_.inputs(world.tick())
                                            : bots_input(world.game(), world.seed(), options_.players, world.tick());
    world.game().step(world, input, observer);
    observer("the end of the tick");
  }

  /// Its cost follows the size of the world, while that of a tick follows what changes. So big worlds do it less often.
  void reload() {
    const std::uint64_t tick = straight_.tick();
    const std::size_t by_size = std::min<std::size_t>(1 + straight_.entity_count() / 1000, 60);
    next_reload_ = tick + (options_.reload_ticks != 0 ? options_.reload_ticks : by_size);
    try {
      const Bytes save = *save_world(straight_, {.compress = false});
      reloaded_.emplace(unchecked(std::move(load_world(straight_.game(), save, {.name = "the save"})->world)));
    } catch (const Fault& fault) {
      fail(concat("before tick ", tick, ", the world could not be saved and loaded: ", fault.what()));
    }
    if (reloaded_->checksum() != straight_.checksum()) {
      desync_ = {tick, Rerun::reload, "", diff(straight_, *reloaded_, differences_shown)};
    }
  }

  void run_again(World& world, Rerun rerun) {
    Progress progress{world, rerun, world.tick()};
    try {
      step(world, [this, &progress](std::string_view name) { compare(progress, name); });
    } catch (const Fault& fault) {
      // Once the runs have parted, later faults are only symptoms.
      if (!desync_) fail(concat(fault.what(), "\nThat happened only ", occasion_of(rerun), '.'));
    }
  }

  void compare(Progress& progress, std::string_view name) {
    if (desync_) return;
    const std::vector<Part>& parts = parts_of(progress.tick);
    const Part& first_run = parts[progress.parts++];
    if (first_run.name == name && first_run.checksum == progress.world.checksum()) return;

    // A system that ran only once is to blame, not the one that took its turn.
    const bool ran_first_time = std::ranges::count(parts, name, &Part::name) > 0;
    const bool in_step = first_run.name == name;
    while (in_step && straight_.checksum() != first_run.checksum && straight_history_.restore_previous()) {
    }
    desync_ = {progress.tick, progress.rerun, std::string{ran_first_time ? first_run.name : name},
               in_step ? diff(straight_, progress.world, differences_shown) : std::vector<Difference>{}};
  }

  SynctestOptions options_;
  World& straight_;
  World rolled_;
  std::optional<World> reloaded_;
  std::uint64_t next_reload_ = 0;
  /// The first has a snapshot after every system, to show what the first run had there.
  History straight_history_, rolled_history_;
  std::vector<std::vector<Part>> parts_;
  std::optional<bool> was_checked_;
  std::optional<Desync> desync_;
};

std::string headline_of(const Desync& desync) {
  if (desync.system.empty()) return "saving and loading changed the world";
  return concat(desync.system,
                desync.differences.empty() ? " ran only the first time, or only " : " gave another result ",
                occasion_of(desync.rerun));
}

const char* advice_for(const Desync& desync) {
  if (desync.system.empty()) return "Look for an on_load hook or a renamed name that changes a sound save.";
  if (desync.rerun == Rerun::reload) return "Look there for a cache that gives other results when it begins empty.";
  return "Look there for state outside the world: a static, a global, a captured variable or a stale cache.";
}

}  // namespace

std::string to_string(const Desync& desync) {
  std::string text = concat("tick ", desync.tick, ": ", headline_of(desync));
  for (const Difference& difference : desync.differences) text += concat("\n  ", to_string(difference));
  return concat(text, '\n', advice_for(desync));
}

std::optional<Desync> synctest(World& world, const SynctestOptions& options) {
  Synctest test{world, options};
  for (std::uint64_t i = 0; i < options.ticks; ++i) {
    if (std::optional<Desync> desync = test.run_tick()) return desync;
  }
  return std::nullopt;
}

}  // namespace orrery
