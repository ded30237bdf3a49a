#include "orrery/content/detail/workshop.hpp"

#include <algorithm>
#include <utility>

namespace orrery::content {

Workshop::Workshop(std::size_t threads) {
  while (threads_.size() < threads) threads_.emplace_back([this] { work(); });
}

Workshop::~Workshop() {
  {
    const std::scoped_lock lock{mutex_};
    is_closing_ = true;
  }
  has_job_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

Workshop::Ticket Workshop::post(Job job, bool is_urgent) {
  const std::scoped_lock lock{mutex_};
  jobs_.emplace(is_urgent ? jobs_.begin() : jobs_.end(), ++last_ticket_, std::move(job));
  has_job_.notify_one();
  return last_ticket_;
}

void Workshop::hurry(Ticket ticket) {
  const std::scoped_lock lock{mutex_};
  const auto job = std::ranges::find(jobs_, ticket, &std::pair<Ticket, Job>::first);
  if (job != jobs_.end()) std::rotate(jobs_.begin(), job, job + 1);
}

bool Workshop::cancel(Ticket ticket) {
  const std::scoped_lock lock{mutex_};
  return std::erase_if(jobs_, [ticket](const auto& job) { return job.first == ticket; }) > 0;
}

void Workshop::finish_jobs(Clock::time_point deadline) {
  std::unique_lock lock{mutex_};
  if (deadline > Clock::now()) has_finish_.wait_until(lock, deadline, [this] { return !finishes_.empty(); });
  while (!finishes_.empty()) {
    const Finish finish = std::move(finishes_.front());
    finishes_.pop_front();
    lock.unlock();
    finish();
    lock.lock();
  }
}

void Workshop::work() {
  for (std::unique_lock lock{mutex_};;) {
    has_job_.wait(lock, [this] { return is_closing_ || !jobs_.empty(); });
    if (is_closing_) return;
    Job job = std::move(jobs_.front().second);
    jobs_.pop_front();
    lock.unlock();
    Finish finish;
    try {
      finish = std::exchange(job, {})();
    } catch (...) {
      finish = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
    lock.lock();
    finishes_.push_back(std::move(finish));
    has_finish_.notify_all();
  }
}

}  // namespace orrery::content
