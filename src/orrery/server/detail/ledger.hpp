#pragma once

#include <chrono>

#include "orrery/server/detail/batch.hpp"
#include "orrery/server/detail/hub.hpp"

namespace orrery::serving {

/// Gathers what a server has to write, and commits it in order, one batch at a time. A batch ends between two ticks, so
/// the database always holds a state in which whatever left one keeper has left its save too.
class Ledger {
 public:
  Ledger(Hub& hub, World& world) : hub_(hub), world_(world) {}

  void write_character(std::int64_t id, std::optional<Keepsake> keepsake, const std::vector<std::int64_t>& delivered);
  void write_thing(std::int64_t id, std::optional<Keepsake> keepsake);
  void write(const detail::Outbox& outbox);
  /// `then` runs once that has committed.
  void release(Batch::Release release, std::function<void()> then = {});

  /// At the end of a tick. It starts a commit if none is under way, and one is wanted or a heartbeat is due.
  void commit_if_due();
  /// Whether all that it has been given has committed.
  bool is_idle() const { return !is_committing_ && !has_any_; }
  /// Not empty once it can write no more.
  const std::string& failure() const { return failure_; }
  /// Of the other live server that runs a level, or empty.
  std::string address_for(Name level) const;
  /// Those that have one.
  List<Name> levels_elsewhere() const;

  /// Reads a row, and logs what is wrong with it. `what` names it.
  std::optional<Keepsake> read(const Unpacked& row, std::string_view what) const;

  /// Gives a parcel to its character, and returns true, if that is in the world. Its next save must list the parcel.
  std::function<bool(std::int64_t character, std::int64_t parcel, const Keepsake&)> deliver;

 private:
  void take(const Batch& written, const News& news);

  Hub& hub_;
  World& world_;
  Batch open_;
  std::vector<std::function<void()>> open_thens_, committing_thens_;
  bool has_any_ = false, is_urgent_ = false, is_committing_ = false;
  std::int64_t batches_ = 0;
  double due_at_ = 0;
  std::chrono::steady_clock::time_point began_at_;
  /// The job of a commit reads it, so it changes only between them.
  std::shared_ptr<Seen> seen_ = std::make_shared<Seen>();
  std::map<std::int64_t, Entity> lots_;
  std::map<std::string, std::string, std::less<>> addresses_;
  std::string failure_;
};

}  // namespace orrery::serving
