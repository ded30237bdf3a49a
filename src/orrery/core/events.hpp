#pragma once

#include <memory>
#include <span>
#include <vector>

#include "orrery/core/detail/type_index.hpp"
#include "orrery/core/subscription.hpp"

namespace orrery {
namespace detail {

/// The listeners of one type of event.
struct Channel {
  Listeners each;
  Listeners batch;
};

/// Channels by event type.
class Channels {
 public:
  Channel* find(std::uint32_t type) const { return type < channels_.size() ? channels_[type].get() : nullptr; }
  Subscription subscribe(std::uint32_t type, bool batch, const RawDelegate& delegate, int order,
                         const RawDelegate& ignore_one, const RawDelegate& ignore_batch);

 private:
  std::vector<std::shared_ptr<Channel>> channels_;
};

}  // namespace detail

/// Calls listeners by the type of an event, which may be any struct. `Context` is passed to each ahead of the event.
///
/// A listener takes `Event&` and may change it for the next one, or `const Event&`, or `std::span<const Event>` to get
/// many at once. They run from the lowest `order` up, and in the order added where that is equal; those that take a
/// span run after the others. One that is added during an event starts with the next.
template <class... Context>
class Dispatcher {
 public:
  template <class Event, class Listener>
  Subscription listen(Listener listener, int order = 0) {
    using One = Delegate<void(Context..., Event&)>;
    using Batch = Delegate<void(Context..., std::span<const Event>)>;
    constexpr bool takes_one = std::is_invocable_v<const Listener&, Context..., Event&>;
    static_assert(takes_one || std::is_invocable_v<const Listener&, Context..., std::span<const Event>>,
                  "a listener takes Event&, const Event& or std::span<const Event> (after World&, in a Game), and is "
                  "not a mutable lambda");
    return channels_.subscribe(detail::type_index<detail::Channel, Event>, !takes_one,
                               std::conditional_t<takes_one, One, Batch>{listener}.raw(), order,
                               One{[](Context..., Event&) {}}.raw(),
                               Batch{[](Context..., std::span<const Event>) {}}.raw());
  }

  /// Calls the listeners now.
  template <class Event>
  void dispatch(Context... context, Event& event) const {
    detail::Channel* channel = channels_.find(detail::type_index<detail::Channel, Event>);
    if (!channel) return;
    channel->each.call<Context..., Event&>(context..., event);
    if (!channel->batch.empty()) channel->batch.call<Context..., std::span<const Event>>(context..., {&event, 1});
  }

  template <class Event>
  void dispatch_all(Context... context, std::span<Event> events) const {
    detail::Channel* channel = channels_.find(detail::type_index<detail::Channel, Event>);
    if (!channel || events.empty()) return;
    if (!channel->each.empty()) {
      for (Event& event : events) channel->each.call<Context..., Event&>(context..., event);
    }
    channel->batch.call<Context..., std::span<const Event>>(context..., events);
  }

  /// Whether anything has ever listened for this type.
  template <class Event>
  bool knows() const {
    return channels_.find(detail::type_index<detail::Channel, Event>) != nullptr;
  }

 private:
  detail::Channels channels_;
};

/// Events outside the simulation, for views and tools. Inside it use `Game::on`, `World::fire` and `World::queue`,
/// which keep what is pending in the world.
class Events : private Dispatcher<> {
 public:
  using Dispatcher::listen;

  /// `subscription = events.listen<Hit, &Hud::flash>(*this);`
  template <class Event, auto method, class Object>
  Subscription listen(Object& object, int order = 0) {
    return listen<Event>(Delegate<void(Event&)>::template of<method>(object), order);
  }

  /// Calls the listeners now, and returns the event as they left it.
  template <class Event>
  Event fire(Event event) const {
    dispatch(event);
    return event;
  }

  /// Keeps the event until `deliver`.
  template <class Event>
  void queue(Event event) {
    const std::uint32_t type = detail::type_index<detail::Channel, Event>;
    if (type >= queues_.size()) queues_.resize(type + 1);
    if (!queues_[type]) queues_[type] = std::make_unique<QueueOf<Event>>();
    auto& queue = static_cast<QueueOf<Event>&>(*queues_[type]);
    if (queue.waiting.empty()) due_.push_back(&queue);
    queue.waiting.push_back(std::move(event));
  }

  /// Delivers the queued events type by type, in the order in which each type's first was queued. Those that listeners
  /// queue meanwhile wait for the next call. A listener must not call this.
  void deliver();

 private:
  struct Queue {
    virtual ~Queue() = default;
    virtual void take() = 0;
    virtual void deliver(const Events& events) = 0;
  };

  template <class Event>
  struct QueueOf final : Queue {
    void take() override {
      taken.clear();
      taken.swap(waiting);
    }
    void deliver(const Events& events) override { events.dispatch_all<Event>(taken); }

    std::vector<Event> waiting, taken;
  };

  std::vector<std::unique_ptr<Queue>> queues_;
  std::vector<Queue*> due_, delivering_;
};

}  // namespace orrery
