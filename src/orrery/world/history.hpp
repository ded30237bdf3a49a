#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "orrery/world/world.hpp"

namespace orrery {

struct HistoryLimits {
  /// The oldest snapshots are dropped to stay within both.
  std::size_t snapshots = 16;
  std::size_t bytes = SIZE_MAX;
};

/// Snapshots of one world, for rollback and rewind. It keeps one whole copy, of the newest, and for each older one only
/// what differed, so that saving and restoring cost about as much as what has changed.
///
/// A world has at most one History at a time, and must outlive it and stay where it is.
class History {
 public:
  /// Takes the first snapshot.
  explicit History(World& world, HistoryLimits limits = {});
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  ~History();

  /// Takes a snapshot under the world's tick.
  void save();
  /// Puts the world back to its latest snapshot of that tick, and forgets those after it. If there is none, it returns
  /// false and changes nothing.
  bool restore(std::uint64_t tick);
  /// The same for the snapshot before the newest, whatever its tick.
  bool restore_previous();
  /// The newest snapshot always stays.
  void forget_before(std::uint64_t tick);

  std::uint64_t oldest_tick() const;
  std::uint64_t newest_tick() const { return newest_.tick(); }
  /// The newest snapshot, to read.
  const World& newest() const { return newest_; }
  /// The memory that the older snapshots take.
  std::size_t bytes() const;

 private:
  struct Past;

  /// Undoes all but the oldest `staying` steps between snapshots.
  void go_back(std::size_t staying);

  World& world_;
  World newest_;
  std::unique_ptr<Past> past_;
};

}  // namespace orrery
