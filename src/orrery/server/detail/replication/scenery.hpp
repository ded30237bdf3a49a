#pragma once

#include "orrery/scene/transform.hpp"
#include "orrery/server/detail/replication/layout.hpp"
#include "orrery/server/detail/replication/protocol.hpp"
#include "orrery/world/world.hpp"

namespace orrery::replication {

/// A world of what a server has sent. What is the player's own, or revealed to them, is as new as can be. The rest is a
/// moment behind, so that things can glide from each place that they were sent at to the next.
class Scenery {
 public:
  explicit Scenery(const Game& game);

  // What the Mirror has read. Slots stand for what they do at the time of the call.

  void note_packet(std::int64_t round, Round wait);
  void begin_scene(Name level);
  void end_scene() { is_setting_up_ = false; }
  /// It has no components until the round of its first `reshape`.
  Entity add(Slot slot);
  void reshape(Slot slot, std::int64_t round, const Shape& shape, Standing standing, Entity parent);
  void put(Slot slot, std::int64_t round, Any component);
  void remove(Slot slot, std::int64_t round);
  void cue(std::int64_t round, Cue cue, bool is_certain);

  /// Plays on to a time in rounds, which is never earlier than before.
  void advance(double round);

  const World& world() const { return world_; }
  /// Those that the latest `advance` has put somewhere else at once.
  std::span<const Entity> teleported() const { return teleported_; }
  /// Rises with each change of level.
  std::uint32_t scene() const { return scene_; }
  /// Whether so long a way, in so many seconds, is too far to have been travelled.
  bool is_teleport(Vec2 way, float seconds) const;

  std::vector<Cue> cues;

 private:
  struct Change {
    enum class Kind : std::uint8_t { reshape, put, move, teleport, remove, cue };

    Kind kind;
    double round;
    Slot slot = 0;
    Entity entity{};
    Any value{};
    double start = 0;  ///< Of a move.
    const Shape *shape = nullptr, *old_shape = nullptr;
    Entity parent{};
    bool is_here = true;
    std::uint64_t tick = 0;  ///< Of a cue.
  };

  /// Of a slot, as of the latest that has been read.
  struct Track {
    Entity entity;
    const Shape* shape = nullptr;
    Standing standing;
    std::optional<Vec2> position;
    std::int64_t moved = 0;
    double arrival = 0, latest = 0;  ///< When its last move ends, and when its last change of any other kind is due.
  };

  double due(Slot slot, std::int64_t round);
  void queue(Change change);
  void move(Slot slot, std::int64_t round, Any transform);
  void apply(Change& change);
  void apply_shape(const Change& change);
  void settle_needs(Entity entity, const Shape& shape);
  void adopt(Entity child, Entity parent);
  void put_singleton(Level level, const Any& value);
  void glide(const Change& change, double round);

  World world_;
  float round_seconds_;
  std::vector<Track> tracks_;
  std::vector<Change> changes_;
  std::size_t bytes_queued_ = 0;
  std::vector<Entity> teleported_;
  double round_ = 0;
  std::int64_t packet_round_ = 0, earlier_packet_round_ = 0;
  Round wait_ = 0;
  std::uint32_t scene_ = 0;
  bool is_setting_up_ = true;
};

}  // namespace orrery::replication
