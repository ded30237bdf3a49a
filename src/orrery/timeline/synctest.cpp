#include "orrery/timeline/synctest.hpp"

#include <algorithm>

#include "orrery/timeline/bot.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery {
namespace {

constexpr std::size_t differences_shown = 8;

class Synctest {
 public:
  Synctest(World& world, const SynctestOptions& options)
      : options_(options),
        straight_(world),
        rolled_(world),
        straight_history_(straight_, {.snapshots = SIZE_MAX}),
        rolled_history_(rolled_, {.snapshots = options.rollback_ticks + std::size_t{1}}),
        parts_(options.rollback_ticks + std::size_t{1}) {}

  std::optional<Desync> run_tick() {
    std::vector<Part>& parts = parts_of(straight_.tick());
    parts.clear();
    step(straight_, [this, &parts](std::string_view name) {
      parts.push_back({name, straight_.checksum()});
      straight_history_.save();
    });

    require(rolled_history_.restore(rolled_history_.oldest_tick()), "the history has lost its oldest tick");
    straight_history_.forget_before(rolled_.tick());
    while (rolled_.tick() < straight_.tick() && !desync_) {
      const std::uint64_t tick = rolled_.tick();
      std::size_t position = 0;
      step(rolled_, [this, tick, &position](std::string_view name) { compare(tick, position++, name); });
      rolled_history_.save();
    }
    return desync_;
  }

 private:
  struct Part {
    std::string_view name;
    std::uint64_t checksum;
  };

  std::vector<Part>& parts_of(std::uint64_t tick) { return parts_[tick % parts_.size()]; }

  void step(World& world, Game::Observer observer) const {
    world.game().step(world, bots_input(world.game(), world.seed(), options_.players, world.tick()), observer);
    observer("the end of the tick");
  }

  void compare(std::uint64_t tick, std::size_t position, std::string_view name) {
    if (desync_) return;
    const std::vector<Part>& parts = parts_of(tick);
    const Part& first_run = parts[position];
    if (first_run.name == name && first_run.checksum == rolled_.checksum()) return;

    // A system that ran only once is to blame, not the one that took its turn.
    const bool ran_first_time = std::ranges::count(parts, name, &Part::name) > 0;
    const bool in_step = first_run.name == name;
    while (in_step && straight_.checksum() != first_run.checksum && straight_history_.restore_previous()) {
    }
    desync_ = {tick, std::string{ran_first_time ? first_run.name : name},
               in_step ? diff(straight_, rolled_, differences_shown) : std::vector<Difference>{}};
  }

  SynctestOptions options_;
  World& straight_;
  World rolled_;
  /// The first has a snapshot after every system, to show what the first run had there.
  History straight_history_, rolled_history_;
  std::vector<std::vector<Part>> parts_;
  std::optional<Desync> desync_;
};

}  // namespace

std::string to_string(const Desync& desync) {
  std::string text = concat("tick ", desync.tick, ": ", desync.system,
                            desync.differences.empty() ? " ran in only one of two runs of the same tick"
                                                       : " gave another result when the tick was run again");
  for (const Difference& difference : desync.differences) text += concat("\n  ", to_string(difference));
  return text + "\nLook there for state outside the world: a static, a captured variable, a clock or rand().";
}

std::optional<Desync> synctest(World& world, const SynctestOptions& options) {
  Synctest test{world, options};
  for (std::uint64_t i = 0; i < options.ticks; ++i) {
    if (std::optional<Desync> desync = test.run_tick()) return desync;
  }
  return std::nullopt;
}

}  // namespace orrery
