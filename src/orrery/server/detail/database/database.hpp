#pragma once

#include <functional>
#include <memory>

#include "orrery/server/detail/database/sql.hpp"

namespace orrery::serving {

/// A thread that does all of a server's work on its database, so that the tick waits for none.
class Database {
 public:
  /// What a job has for the tick's thread to do. It may be empty.
  using Sequel = std::function<void()>;
  using Job = std::function<Sequel(Sql&)>;

  explicit Database(std::unique_ptr<Sql> sql);
  Database(const Database&) = delete;
  /// It finishes the job in hand, and drops the rest.
  ~Database();

  /// After an SqlError the job is run again, until it gets through, so it must do no harm twice. These are run in
  /// order, and one that fails holds the later ones up.
  void insist(Job job);
  /// The job is run once, after all that have been insisted on so far. If it throws SqlError, or the database is away,
  /// `failed` is its sequel.
  void ask(Job job, Sequel failed = {});
  /// Runs the sequels of the jobs that are done, in order.
  void poll();

  /// Whether the latest try failed, or the job in hand has taken seconds. It finds out by itself when that is over.
  bool is_away() const;
  /// What the latest failure said, with no password in it.
  std::string last_error() const;
  std::size_t jobs_waiting() const;
  /// Waits until no job is left, or the database is away.
  void settle();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::serving
