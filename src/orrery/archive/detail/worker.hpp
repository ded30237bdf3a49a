#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace orrery::archive {

/// Runs jobs one after another on a thread of its own, which starts with the first. Their results wait, in order, to be
/// taken. A job must not throw. Destroying it waits for every job.
template <class Outcome>
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;

  ~Worker() {
    if (!thread_.joinable()) return;
    post({});
    thread_.join();
  }

  void post(std::function<Outcome()> job) {
    if (!thread_.joinable()) thread_ = std::thread{[this] { run(); }};
    const std::scoped_lock lock{mutex_};
    jobs_.push_back(std::move(job));
    ++untaken_;
    changed_.notify_all();
  }

  /// The jobs whose results have not been taken.
  std::size_t untaken() const { return untaken_; }

  /// The oldest job's result. It is empty if there is no job, or if that has not ended and `waits` is false.
  std::optional<Outcome> take(bool waits) {
    std::unique_lock lock{mutex_};
    if (waits && untaken_ > 0) changed_.wait(lock, [this] { return !outcomes_.empty(); });
    if (outcomes_.empty()) return std::nullopt;
    std::optional<Outcome> outcome{std::move(outcomes_.front())};
    outcomes_.pop_front();
    --untaken_;
    return outcome;
  }

 private:
  /// An empty job ends it.
  void run() {
    for (std::unique_lock lock{mutex_};;) {
      changed_.wait(lock, [this] { return !jobs_.empty(); });
      std::function<Outcome()> job = std::move(jobs_.front());
      jobs_.pop_front();
      if (!job) return;
      lock.unlock();
      Outcome outcome = std::exchange(job, {})();
      lock.lock();
      outcomes_.push_back(std::move(outcome));
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<Outcome()>> jobs_;
  std::deque<Outcome> outcomes_;
  std::size_t untaken_ = 0;
  std::thread thread_;
};

}  // namespace orrery::archive
