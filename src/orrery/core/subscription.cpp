#include "orrery/core/subscription.hpp"

#include <algorithm>

namespace orrery {
namespace detail {

std::uint64_t Listeners::add(const RawDelegate& delegate, int order) {
  if (calling_) {
    retired_.push_back(std::move(entries_));
    entries_ = retired_.back();
    untidy_ = true;
  }
  entries_.insert(std::ranges::upper_bound(entries_, order, {}, &Entry::order), {delegate, ++last_id_, order});
  return last_id_;
}

void Listeners::remove(std::uint64_t id) {
  const auto silence = [&](std::vector<Entry>& entries) {
    const auto found = std::ranges::find(entries, id, &Entry::id);
    if (found == entries.end()) return;
    found->delegate.call = nothing_.call;  // The captures stay, since the listener may be running.
    found->id = 0;
  };
  silence(entries_);
  std::ranges::for_each(retired_, silence);
  untidy_ = true;
  tidy();
}

void Listeners::tidy() {
  if (calling_) return;
  std::erase_if(entries_, [](const Entry& entry) { return entry.id == 0; });
  retired_.clear();
  untidy_ = false;
}

}  // namespace detail

Subscription::Subscription(std::weak_ptr<detail::Listeners> listeners, std::uint64_t id)
    : listeners_(std::move(listeners)), id_(id) {}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
  if (this != &other) {
    cancel();
    listeners_ = std::move(other.listeners_);
    id_ = other.id_;
  }
  return *this;
}

Subscription::~Subscription() { cancel(); }

void Subscription::cancel() {
  if (const auto listeners = listeners_.lock()) listeners->remove(id_);
  listeners_.reset();
}

}  // namespace orrery
