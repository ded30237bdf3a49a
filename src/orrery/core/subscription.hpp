#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "orrery/core/delegate.hpp"

namespace orrery {
namespace detail {

/// An ordered list of listeners that may change while it is being called.
class Listeners {
 public:
  /// `nothing` has the listeners' signature and does nothing. It stands in for those that are removed during a call.
  explicit Listeners(const RawDelegate& nothing) : nothing_(nothing) {}

  std::uint64_t add(const RawDelegate& delegate, int order);
  void remove(std::uint64_t id);
  bool empty() const { return entries_.empty(); }

  template <class... Arguments>
  void call(Arguments... arguments) {
    const Calling calling{*this};
    for (const Entry& entry : entries_) entry.delegate.invoke<void, Arguments...>(arguments...);
  }

 private:
  struct Entry {
    RawDelegate delegate;
    std::uint64_t id;
    int order;
  };

  struct Calling {
    Listeners& listeners;
    bool was_calling = std::exchange(listeners.calling_, true);
    ~Calling() {
      listeners.calling_ = was_calling;
      if (listeners.untidy_) [[unlikely]]
        listeners.tidy();
    }
  };

  void tidy();

  std::vector<Entry> entries_;
  bool calling_ = false;
  bool untidy_ = false;
  /// Earlier versions of the list, which calls in progress are still walking.
  std::vector<std::vector<Entry>> retired_;
  RawDelegate nothing_;
  std::uint64_t last_id_ = 0;
};

}  // namespace detail

/// Keeps a listener listening. Make it a member of the listener's owner, whose destructor then drops the listener.
/// It may outlive what it listens to.
class [[nodiscard]] Subscription {
 public:
  Subscription() = default;
  Subscription(std::weak_ptr<detail::Listeners> listeners, std::uint64_t id);
  Subscription(Subscription&&) noexcept = default;
  Subscription& operator=(Subscription&& other) noexcept;
  ~Subscription();

  /// Drops the listener now. It is not called again, even for an event that is under way.
  void cancel();

 private:
  std::weak_ptr<detail::Listeners> listeners_;
  std::uint64_t id_ = 0;
};

}  // namespace orrery
