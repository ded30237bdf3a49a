#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "orrery/archive/key.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery::net {

/// Tells which of the latest counters have been seen.
class ReplayWindow {
 public:
  static constexpr std::uint64_t size = 1024;

  bool is_fresh(std::uint64_t counter) const {
    return counter >= end_ || (end_ - counter <= size && !seen_[counter % size]);
  }
  void mark(std::uint64_t counter);
  /// One past the highest that was seen.
  std::uint64_t end() const { return end_; }

 private:
  std::bitset<size> seen_;
  std::uint64_t end_ = 0;
};

/// The keys and counters of one end of one connection. It wipes them when it goes.
class Session {
 public:
  static constexpr std::size_t public_key_bytes = 32, tag_bytes = 16, counter_bytes = 2;

  /// Makes a key pair that serves this connection alone.
  Session();
  Session(const Session&) = delete;
  ~Session();

  ByteView public_key() const { return public_key_; }
  /// What this connection's key pair has in common with a lasting one. Call it before `agree`. Fails on a bad key.
  bool share_with(ByteView lasting_public_key, Key& shared) const;
  /// Derives a key for each direction from both key pairs, a shared key and `context`. Fails on a bad public key.
  bool agree(ByteView other_public_key, bool is_guest, const Key& shared, ByteView context);

  /// Encrypts the message in place, and appends what the other end needs.
  void seal(Bytes& message, Delivery delivery);
  /// Fails, and changes nothing but `message`, if it is forged, repeated or, being reliable, out of turn.
  bool unseal(ByteView sealed, Delivery delivery, Bytes& message);

  /// Only the low 16 bits of an unreliable message's counter travel, and they are taken to mean the nearest counter. So
  /// that this stays true through an outage of any length, the sender tells of each milestone in a reliable message.
  bool is_at_milestone() const { return unreliable_sent_ % milestone_messages == 0; }
  void hear_of_milestone() { milestone_ += milestone_messages; }

 private:
  static constexpr std::uint64_t milestone_messages = 16384;

  using Secret = std::array<unsigned char, 32>;

  std::array<std::byte, public_key_bytes> public_key_{};
  struct {
    Secret own, sending, receiving;
  } secrets_{};
  std::uint64_t reliable_sent_ = 0, reliable_received_ = 0, unreliable_sent_ = 0, milestone_ = 0;
  ReplayWindow window_;
};

}  // namespace orrery::net
