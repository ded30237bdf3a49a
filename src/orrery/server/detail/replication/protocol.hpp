#pragma once

#include <algorithm>

#include "orrery/server/detail/replication/bits.hpp"
#include "orrery/world/detail/state.hpp"

// What a Replicator and a Replica say to each other; docs/replication.md has the outline.
//
// A server's packet is a Heading, pieces of the *stream*, and *records*. The stream is reliable and in order, and holds
// Messages, each after its length. A record brings the numbers of one entity up to date, and may be lost.

namespace orrery::replication {

/// Counts the times that a server has sent to its clients, from 1. Each client counts from its own first.
using Round = std::uint32_t;

constexpr std::uint32_t ticks_a_round(std::uint32_t tick_rate) { return std::max(tick_rate / 20, 1U); }

/// When clients take turns, each is sent to in one of at most so many rounds.
inline constexpr Round most_turns = 4;

/// A client's number for an entity. The first two hold the singletons of the world and of its level.
using Slot = std::uint32_t;
inline constexpr Slot world_slot = 0, level_slot = 1, first_entity_slot = 2, most_slots = 1 << 16;

inline constexpr std::size_t most_names = 1 << 16, longest_name = 1024, most_shapes = 1 << 16, most_parts = 1024;
inline constexpr std::size_t longest_message = std::size_t{16} << 20;

/// Of the low bits that stand for a packet's or a frame's number, a round, and a place in the stream.
inline constexpr unsigned number_bits = 16, round_bits = 20, offset_bits = 18;

enum class Message : std::uint8_t {
  name,    ///< Its text. These three get the next number of their kind.
  layout,  ///< A type's name and `fingerprint_of`, and whether it is as its owner sees it.
  shape,   ///< Its parts.
  round,   ///< When the messages after it were written, and the frame that the server had come to.
  entity,  ///< A slot, perhaps its shape and numbers, and its bulky parts.
  forget,  ///< A slot.
  cue,     ///< A value, and whether it must be played however late.
  piece,   ///< A part of an `entity` that is too long to hold the others up for.
  level,   ///< The name of the one that the player is now in.
  scene,   ///< The player's entities and the level's maps have all been sent.
};
inline constexpr unsigned message_bits = 4;

/// What an entity is to a client.
struct Standing {
  bool is_here = true;  ///< In the player's level.
  bool is_private = false;
  bool is_own = false;
  bool is_predicted = false;
  bool is_body = false;

  void put(BitWriter& out) const;
  static Standing take(BitReader& in);
  bool operator==(const Standing&) const = default;
};

/// The server's way with the client's frames.
struct Consumption {
  std::int64_t frame = 0;  ///< The number of the one that the latest tick used, or stood in for.
  unsigned spare = 0;      ///< 0 if that had not come; otherwise 1 more than were waiting behind it.
};

struct Heading {
  std::uint8_t visit = 0;
  std::int64_t number = 0, round = 0;
  Consumption consumed;
  Round wait = 0;  ///< For how long the most neglected change has been held back.

  void put(BitWriter& out) const;
  /// The numbers are those nearest to the ones in `latest`.
  static Heading take(BitReader& in, const Heading& latest);
};

/// Which packets have come: the latest, and a bit for each of the 32 before it.
struct Receipt {
  std::int64_t latest = 0;
  std::uint32_t earlier = 0;

  bool has(std::int64_t number) const;
  /// False if it has come before, or is too old to tell.
  bool add(std::int64_t number);
};

/// Stands for `detail::GameStates`, with only the machines whose enums everyone may see.
struct ShownGameStates {
  List<detail::StateMachine> machines;
};
ORRERY_DESCRIBE((ShownGameStates, seen_by(Audience::everyone)), machines);

/// Of all that decides how a value of the type is sent: its fields to any depth, who sees them, and its default.
std::uint32_t fingerprint_of(const TypeInfo& type);

}  // namespace orrery::replication
