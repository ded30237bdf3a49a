#include "orrery/editor/detail/system_times.hpp"

#include <algorithm>

namespace orrery::editor {

Game::Observer SystemTimes::begin_tick() {
  // The first ticks fill caches, so they are soon forgotten.
  const double weight = ticks_ < 4 ? 1 : 1.0 / static_cast<double>(std::min<std::size_t>(ticks_ - 2, 60));
  for (Part& part : parts_) {
    part.mean_seconds += (part.seconds - part.mean_seconds) * weight;
    part.worst_seconds = std::max(part.worst_seconds * (1 - weight), std::exchange(part.seconds, 0));
  }
  ++ticks_;
  next_ = 0;
  since_ = Clock::now();
  return [this](std::string_view name) { note(name); };
}

void SystemTimes::note(std::string_view name) {
  const double seconds = std::chrono::duration<double>(Clock::now() - since_).count();
  if (next_ >= parts_.size() || parts_[next_].name != name)
    next_ = static_cast<std::size_t>(std::ranges::find(parts_, name, &Part::name) - parts_.begin());
  if (next_ == parts_.size()) parts_.push_back({std::string{name}});
  parts_[next_++].seconds += seconds;
  since_ = Clock::now();
}

}  // namespace orrery::editor
