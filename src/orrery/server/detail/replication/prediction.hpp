#pragma once

#include <deque>

#include "orrery/server/detail/replication/mirror.hpp"
#include "orrery/server/detail/replication/scenery.hpp"
#include "orrery/world/input.hpp"

namespace orrery::replication {

/// The frames that a client has made lately.
struct FrameLog {
  struct Made {
    InputFrame frame;
    double sent_at = -1;
  };

  std::deque<Made> made;
  std::int64_t newest = 0;

  std::int64_t oldest() const { return newest - std::ssize(made) + 1; }
  const Made* find(std::int64_t number) const {
    return number >= oldest() && number <= newest ? &made[static_cast<std::size_t>(number - oldest())] : nullptr;
  }
};

/// The worlds that a client draws: the scenery, with its player's own entities as they will be once the server has had
/// all its frames.
class Prediction {
 public:
  Prediction(const Game& game, Player player);

  /// Makes the next tick's world, after the scenery has advanced.
  void show(const Scenery& scenery, const Mirror& mirror, const FrameLog& frames, std::uint64_t tick);

  const World& world() const { return shown_[newer_]; }
  const World& previous() const { return shown_[1 - newer_]; }
  std::uint64_t corrections() const { return corrections_; }

 private:
  /// Of an entity that is predicted.
  struct Guess {
    Entity entity;
    Vec2 position;  ///< After `guessed_frame_`.
    Vec2 error;     ///< Where it is shown, less where it is.
  };

  void remember_frames(const FrameLog& frames, std::int64_t newest);
  void run(const Scenery& scenery, const Mirror& mirror, const FrameLog& frames);
  void compare(const Scenery& scenery);
  void copy_own(World& shown, const Mirror::Entry& entry);

  Player player_;
  World ahead_;
  std::array<World, 2> shown_;
  std::size_t newer_ = 0;
  std::uint32_t scene_ = 0;
  std::vector<Guess> guesses_, next_guesses_;
  std::vector<Entity> teleported_;
  std::int64_t guessed_frame_ = 0;
  std::uint64_t corrections_ = 0;
};

}  // namespace orrery::replication
