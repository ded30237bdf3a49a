#include "orrery/server/detail/database/database.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

namespace orrery::serving {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr Clock::duration slow = 3s, longest_pause = 250ms;

}  // namespace

struct Database::State {
  struct Task {
    Job job;
    Sequel failed;
    bool insists = false;
  };

  explicit State(std::unique_ptr<Sql> connection) : sql(std::move(connection)) {}

  bool is_slow() const { return started && Clock::now() - *started > slow; }
  bool is_away() const { return has_failed || is_slow(); }

  void post(Task task) {
    const std::scoped_lock lock{mutex};
    if (!task.insists && is_away()) return done.push_back(std::move(task.failed));
    tasks.push_back(std::move(task));
    ++unfinished;
    changed.notify_all();
  }

  void fail_questions() {
    for (Task& task : tasks) {
      if (!task.insists) done.push_back(std::move(task.failed));
    }
    unfinished -= std::erase_if(tasks, [](const Task& task) { return !task.insists; });
  }

  /// Runs it with the lock released. The result is empty after an SqlError.
  std::optional<Sequel> attempt(const Job& job, std::unique_lock<std::mutex>& lock) {
    started = Clock::now();
    lock.unlock();
    std::optional<Sequel> sequel;
    std::string said;
    try {
      sequel = job(*sql);
    } catch (const SqlError& failure) {
      said = failure.what();
    } catch (...) {
      sequel = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
    lock.lock();
    started.reset();
    has_failed = !sequel;
    if (has_failed) {
      error = std::move(said);
      fail_questions();
    }
    changed.notify_all();
    return sequel;
  }

  void run() {
    const Job probe = [](Sql& connection) { return connection.transaction([] {}), Sequel{}; };
    Clock::duration pause{};
    for (std::unique_lock lock{mutex};;) {
      if (has_failed) changed.wait_for(lock, pause, [&] { return is_ending; });
      changed.wait(lock, [&] { return is_ending || has_failed || !tasks.empty(); });
      if (is_ending) return;
      if (tasks.empty()) {
        attempt(probe, lock);
      } else {
        run_next(lock);
      }
      pause = has_failed ? std::min(2 * pause + 1ms, longest_pause) : Clock::duration{};
    }
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    Task task = std::move(tasks.front());
    tasks.pop_front();
    std::optional<Sequel> sequel = attempt(task.job, lock);
    if (!sequel && task.insists) return tasks.push_front(std::move(task));
    done.push_back(sequel ? std::move(*sequel) : std::move(task.failed));
    --unfinished;
  }

  std::unique_ptr<Sql> sql;
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Task> tasks;
  std::deque<Sequel> done;
  std::size_t unfinished = 0;
  std::optional<Clock::time_point> started;
  bool has_failed = false, is_ending = false;
  std::string error;
  std::thread thread;
};

Database::Database(std::unique_ptr<Sql> sql) : state_(std::make_unique<State>(std::move(sql))) {
  state_->thread = std::thread{&State::run, state_.get()};
}

Database::~Database() {
  {
    const std::scoped_lock lock{state_->mutex};
    state_->is_ending = true;
  }
  state_->changed.notify_all();
  state_->thread.join();
}

void Database::insist(Job job) { state_->post({.job = std::move(job), .insists = true}); }
void Database::ask(Job job, Sequel failed) { state_->post({.job = std::move(job), .failed = std::move(failed)}); }

void Database::poll() {
  std::unique_lock lock{state_->mutex};
  if (state_->is_slow()) state_->fail_questions();
  // One at a time, so that a sequel that throws loses no other. Those that come meanwhile wait for the next call.
  for (std::size_t count = state_->done.size(); count > 0 && !state_->done.empty(); --count) {
    const Sequel sequel = std::move(state_->done.front());
    state_->done.pop_front();
    lock.unlock();
    if (sequel) sequel();
    lock.lock();
  }
}

bool Database::is_away() const {
  const std::scoped_lock lock{state_->mutex};
  return state_->is_away();
}

std::string Database::last_error() const {
  const std::scoped_lock lock{state_->mutex};
  return !state_->has_failed && state_->is_slow() ? "it has not answered for seconds" : state_->error;
}

std::size_t Database::jobs_waiting() const {
  const std::scoped_lock lock{state_->mutex};
  return state_->unfinished;
}

void Database::settle() {
  std::unique_lock lock{state_->mutex};
  while (state_->unfinished > 0 && !state_->is_away()) state_->changed.wait_for(lock, 100ms);
}

}  // namespace orrery::serving
