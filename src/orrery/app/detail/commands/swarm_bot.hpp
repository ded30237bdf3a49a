#pragma once

#include <optional>
#include <string>

#include "orrery/core/random.hpp"
#include "orrery/server/client.hpp"

namespace orrery::app {

/// What bots have seen and done, summed over their looks.
struct SwarmTally {
  static constexpr double seconds_a_bucket = 0.005;

  std::uint64_t looks = 0, others = 0, players = 0, looks_moving = 0, looks_fighting = 0, felled = 0;
  double round_trips = 0;
  /// How many sightings were of each age. The last bucket has all that were older.
  std::array<std::uint64_t, 1000> ages{};
};

/// A client that gets itself an account and a character, and then hunts whatever has Health and is no player. In a game
/// with no "move" and "attack" among its controls, it presses them at random.
class SwarmBot {
 public:
  SwarmBot(const Game& game, ClientOptions options, std::string name, std::string password);

  /// A refusal that lasts, or the end of its connection, is a Fault. `until_next` is added to the ages that it tallies.
  void update(double now, double until_next, SwarmTally& tally);

  bool is_in() const { return client_.stage() == ClientStage::playing && client_.replica()->has_scene(); }
  const Client& client() const { return client_; }

 private:
  void get_in(double now);
  void look(double until_next, SwarmTally& tally);
  InputFrame next_frame();

  const Game& game_;
  Client client_;
  std::string name_, password_;
  int refusals_ = 0;
  double asks_at_ = 0;

  Random random_;
  std::uint64_t ticks_ = 0;
  std::optional<std::uint32_t> move_slot_, attack_slot_;
  Vec2 position_, stroll_, prey_position_;
  Entity prey_;
  std::uint32_t still_ticks_ = 0, strolling_ticks_ = 0;
};

}  // namespace orrery::app
