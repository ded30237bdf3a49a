#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "orrery/server/detail/wiped.hpp"
#include "orrery/server/options.hpp"

namespace orrery::serving {

using Password = Wiped<std::string>;

struct Hashed {
  bool has_failed = false;  ///< For lack of memory.
  bool matches = false;
  /// Empty if the old one matches and has today's cost, or does not match.
  std::string new_hash{};
};

/// A thread for Argon2id. Origins take turns, so that one with many jobs holds the others up by one at most.
class Hasher {
 public:
  struct Job {
    std::string origin;
    /// A job whose password has gone by its turn is dropped.
    std::weak_ptr<const Password> password;
    /// With none it makes a hash, which takes as long as checking one.
    std::string old_hash;
    std::function<void(const Hashed&)> sequel;
  };

  explicit Hasher(const AccountRules& rules);
  Hasher(const Hasher&) = delete;
  ~Hasher();

  void post(Job job);
  /// Runs the sequels of the jobs that are done.
  void poll();
  void settle();

 private:
  void run();
  Hashed hash(const std::string& password, const std::string& old_hash) const;

  const std::size_t memory_bytes_, passes_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::deque<Job>> origins_;  ///< In turn. None is empty.
  std::vector<std::function<void()>> done_;
  bool is_busy_ = false, is_ending_ = false;
  std::thread thread_;
};

}  // namespace orrery::serving
