#include "orrery/app/detail/commands/error_lines.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

namespace orrery::app {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{1} << 20;

/// Not through `stderr`, whose lock a stalled write would keep from the rest of the program.
void write_all(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR) return;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace

struct ErrorLines::Queue {
  void drain() {
    std::unique_lock lock{mutex};
    while (!is_closed || !waiting.empty()) {
      changed.wait(lock, [this] { return is_closed || !waiting.empty(); });
      const std::string text = std::exchange(waiting, {});
      lock.unlock();
      write_all(text);
      lock.lock();
    }
    is_drained = true;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::string waiting;
  std::size_t dropped = 0;
  bool is_closed = false, is_drained = false;
};

ErrorLines::ErrorLines() : queue_(std::make_shared<Queue>()) {
  std::thread{[queue = queue_] { queue->drain(); }}.detach();
}

ErrorLines::~ErrorLines() {
  std::unique_lock lock{queue_->mutex};
  queue_->is_closed = true;
  queue_->changed.notify_all();
  queue_->changed.wait_for(lock, std::chrono::seconds{1}, [this] { return queue_->is_drained; });
}

void ErrorLines::write(std::string_view line) {
  const std::scoped_lock lock{queue_->mutex};
  if (queue_->waiting.size() > most_waiting_bytes) {
    ++queue_->dropped;
    return;
  }
  queue_->waiting.append(line).push_back('\n');
  queue_->changed.notify_all();
}

std::size_t ErrorLines::take_dropped() {
  const std::scoped_lock lock{queue_->mutex};
  return queue_->waiting.size() > most_waiting_bytes ? 0 : std::exchange(queue_->dropped, 0);
}

}  // namespace orrery::app
