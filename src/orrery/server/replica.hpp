#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "orrery/core/delegate.hpp"
#include "orrery/timeline/transport.hpp"
#include "orrery/world/cue.hpp"
#include "orrery/world/input.hpp"

namespace orrery {

class Game;
class World;

struct ReplicaOptions {
  /// Without one it only reads and answers packets, which is cheap enough for a thousand bots.
  bool keeps_world = true;
  /// Tells its packets from those of earlier Replicas on the same connection, which had lower ones. 0 for the program's
  /// next.
  std::uint32_t visit = 0;
};

/// An entity with a place, as the server has last told of it.
struct Sighting {
  Entity entity;
  Vec2 position;
  bool is_own = false, is_body = false, is_player = false;
  /// Since the server last had it just so, at the most.
  double age_seconds = 0;
  /// Whether it has a component of that name, as far as the client may know.
  Delegate<bool(std::string_view component)> has{};
};

struct ReplicaStats {
  double round_trip_seconds = 0;
  /// How far the interpolated entities are behind the newest packet.
  double delay_seconds = 0;
  /// How many times a predicted entity was not where the server had it.
  std::uint64_t corrections = 0;
};

/// What a client knows of a server's world. It predicts its player's own entities, and interpolates the rest.
class Replica {
 public:
  using InputSource = Delegate<void(PlayerInput&)>;
  using Sender = Delegate<void(ByteView, Delivery)>;

  Replica(const Game& game, Player player, const ReplicaOptions& options = {});
  Replica(const Replica&) = delete;
  ~Replica();

  /// Takes what the server's Replicator sent. What is impossible is a Fault.
  void receive(ByteView bytes, Delivery delivery, double now);
  /// Runs the ticks that are due, each with an input from `source` if there is one, and sends those.
  void update(double now, InputSource source, Sender send);
  /// Those of the inputs, with the server's ids for entities.
  List<Any> take_commands();

  Player player() const;
  /// Whether the player's body and level have come.
  bool has_scene() const;
  /// For drawing, and for menus; a Fault if it keeps none. The references last until the next `update`.
  const World& world() const;
  const World& previous() const;
  float blend() const;
  /// Since the last `clear_cues`.
  std::span<const Cue> cues() const;
  void clear_cues();

  /// These two need no world.
  void each_sighting(Delegate<void(const Sighting&)> visit) const;
  ReplicaStats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
