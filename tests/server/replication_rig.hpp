#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "orrery/scene/transform.hpp"
#include "orrery/server/detail/replication/replicator.hpp"
#include "orrery/server/replica.hpp"
#include "orrery/world/game.hpp"

namespace orrery::test {

/// Tells a test which of a client's entities is which.
struct Badge {
  std::int32_t number = 0;
};
ORRERY_DESCRIBE((Badge, seen_by(Audience::everyone)), number);

/// A Replicator and its Replicas, with a bad line between them and time of its own.
class Replicated {
 public:
  static constexpr std::size_t header_bytes = 60;

  struct Line {
    double lag = 0, jitter = 0;
    float loss = 0, duplication = 0;
  };

  struct Guest {
    std::unique_ptr<Replica> replica;
    std::function<void(PlayerInput&)> play{};
    /// All that the server has sent it, and how many bytes that was in each tick, with the headers.
    std::vector<Bytes> traffic{};
    std::vector<std::size_t> bytes_by_tick{};
    std::vector<Cue> cues{};
    double clock_rate = 1;
  };

  explicit Replicated(std::uint32_t tick_rate = 20, std::size_t bytes_per_second = 8000);

  /// Set the game up first.
  World& world();
  /// A player with a body there, whose Badge is 1000 more than their index.
  Entity join(Vec2 position = {}, const ReplicaOptions& options = {});
  Entity place(std::int32_t badge, Vec2 position, Level level = main_level);
  /// `each_tick` runs after the game's step, and before the sending.
  void run(int ticks, const std::function<void()>& each_tick = {});
  void run_seconds(float seconds, const std::function<void()>& each_tick = {});

  const World& seen_by(std::uint32_t player = 0) const { return guests[player].replica->world(); }
  /// A client's id for the entity with that Badge, or none.
  Entity seen(std::int32_t badge, std::uint32_t player = 0) const;

  Game game{"replicated"};
  std::uint32_t most_at_full_rate = 100;
  Line line;
  Random random = Random::seeded(1);
  std::deque<Guest> guests;
  std::unique_ptr<serving::Replicator> replicator;

 private:
  struct Flying {
    std::uint32_t player;
    bool is_for_server;
    Bytes bytes;
  };

  void post(std::uint32_t player, bool is_for_server, ByteView bytes);
  void deliver();

  std::size_t bytes_per_second_;
  std::optional<World> world_;
  double now_ = 0;
  std::multimap<double, Flying> flying_;
};

}  // namespace orrery::test
