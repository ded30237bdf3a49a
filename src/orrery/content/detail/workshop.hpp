#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace orrery::content {

/// Threads that run jobs. Each job returns what is then to be done on the thread that owns the Workshop.
class Workshop {
 public:
  using Clock = std::chrono::steady_clock;
  using Finish = std::function<void()>;
  using Job = std::function<Finish()>;
  /// Names a job for as long as it waits.
  using Ticket = std::uint64_t;

  explicit Workshop(std::size_t threads);
  Workshop(const Workshop&) = delete;
  /// Drops the jobs that have not begun, and waits for the others.
  ~Workshop();

  /// What it throws is thrown again by `finish_jobs`.
  Ticket post(Job job, bool is_urgent);
  void hurry(Ticket ticket);
  /// Returns false if it has begun.
  bool cancel(Ticket ticket);
  /// Runs the Finish of each job that has ended. If there is none, it first waits for one until `deadline`.
  void finish_jobs(Clock::time_point deadline = {});

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable has_job_, has_finish_;
  std::deque<std::pair<Ticket, Job>> jobs_;
  std::deque<Finish> finishes_;
  Ticket last_ticket_ = 0;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace orrery::content
