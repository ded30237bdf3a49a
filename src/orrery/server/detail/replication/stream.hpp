#pragma once

#include <map>
#include <optional>

#include "orrery/server/detail/replication/protocol.hpp"

// Messages that come once and in order, inside packets that may not.

namespace orrery::replication {

class OutStream {
 public:
  void add(const BitWriter& message);

  /// Writes what has been lost, and then what is new, in about so many bytes.
  void put(BitWriter& out, std::size_t room, std::int64_t packet);
  void note_received(std::int64_t packet);
  void note_lost(std::int64_t packet);

  /// Places in the stream: all before the first has been received, and all before the second sent.
  std::uint64_t received() const { return start_; }
  std::uint64_t sent() const { return sent_; }
  std::uint64_t end() const { return start_ + bytes_.size(); }
  /// The bytes that are to be sent, for the first time or again.
  std::size_t waiting() const;

 private:
  struct Piece {
    std::uint64_t begin = 0, end = 0;
    std::int64_t packet = 0;
    bool is_lost = false;
  };

  void put_piece(BitWriter& out, const Piece& piece) const;

  Bytes bytes_;
  std::uint64_t start_ = 0, sent_ = 0;
  std::vector<Piece> unanswered_;  ///< In order.
};

class InStream {
 public:
  /// Reads what `OutStream::put` wrote. It returns whether all that had been sent by then has now come.
  bool take(BitReader& in);
  /// It lasts until the next call of either.
  std::optional<ByteView> next_message();

 private:
  Bytes bytes_;
  std::size_t read_ = 0;
  std::int64_t end_ = 0;
  std::map<std::int64_t, Bytes> early_;
  std::size_t early_bytes_ = 0;
  Bytes piece_;
};

}  // namespace orrery::replication
