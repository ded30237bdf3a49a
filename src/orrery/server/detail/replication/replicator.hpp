#pragma once

#include <memory>

#include "orrery/core/delegate.hpp"
#include "orrery/timeline/transport.hpp"
#include "orrery/world/input.hpp"

namespace orrery {
class Game;
class World;
}  // namespace orrery

namespace orrery::serving {

/// The server's side of each Replica: it takes the players' controls, and sends each what they may see.
class Replicator {
 public:
  using Sender = Delegate<void(Player, ByteView, Delivery)>;

  /// `header_bytes` is what the transport adds to a message, which counts towards each client's `bytes_per_second`.
  /// More than `most_at_full_rate` clients take turns.
  Replicator(const Game& game, std::size_t bytes_per_second, std::size_t header_bytes, std::uint32_t most_at_full_rate);
  Replicator(const Replicator&) = delete;
  ~Replicator();

  /// The client starts from nothing. Packets of an earlier client in that seat, on that connection, do no harm.
  void add(Player player);
  void remove(Player player);

  /// Takes what the player's Replica sent. What is impossible is a Fault.
  void receive(Player player, ByteView bytes);
  /// The controls for the next tick. A client gets one a tick however quickly it sends, and a silent one holds nothing.
  InputFrame next_frame(Player player);
  /// Puts the world's ids into a command. One of an entity that the player cannot see becomes none.
  void translate(Player player, Any& command) const;
  /// Counts other traffic to the player against their budget.
  void charge(Player player, std::size_t bytes);

  /// After each tick, with its cues and what it has revealed. The world's tick may have jumped forwards.
  void send(const World& world, Sender send);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::serving
