#include "orrery/core/events.hpp"

namespace orrery {

Subscription detail::Channels::subscribe(std::uint32_t type, bool batch, const RawDelegate& delegate, int order,
                                         const RawDelegate& ignore_one, const RawDelegate& ignore_batch) {
  if (type >= channels_.size()) channels_.resize(type + 1);
  std::shared_ptr<Channel>& channel = channels_[type];
  if (!channel) channel = std::make_shared<Channel>(Channel{Listeners{ignore_one}, Listeners{ignore_batch}});
  Listeners& listeners = batch ? channel->batch : channel->each;
  return {std::shared_ptr<Listeners>{channel, &listeners}, listeners.add(delegate, order)};
}

void Events::deliver() {
  delivering_.clear();
  delivering_.swap(due_);
  for (Queue* queue : delivering_) queue->take();
  for (Queue* queue : delivering_) queue->deliver(*this);
}

}  // namespace orrery
