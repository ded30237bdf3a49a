#include "orrery/render/detail/quad_queue.hpp"

#include <algorithm>
#include <tuple>

namespace orrery::detail {

void QuadQueue::begin() {
  // With few quads there is nothing to gain.
  constexpr std::size_t fewest_direct = 1024;
  direct_ = in_order_ && count_ >= fewest_direct;
  stream_.begin_frame();
  room_ = direct_ ? count_ + count_ / 4 : held_.size();
  quads_ = direct_ ? static_cast<PackedQuad*>(stream_.open(room_)) : held_.data();
  count_ = runs_drawn_ = 0;
  runs_.clear();
}

QuadQueue::Batch QuadQueue::open(std::size_t most) {
  const std::size_t first_key = direct_ ? 0 : count_;
  if (first_key + most > keys_.size()) keys_.resize(first_key + most);
  if (count_ + most > room_) {
    if (direct_) in_order_ = false;  // Those in the stream cannot be read back.
    room_ = std::max(count_ + most, held_.size());
    held_.resize(room_);
    quads_ = held_.data();
  }
  return {keys_.data() + first_key, quads_ + count_, direct_};
}

void QuadQueue::close(Batch batch) {
  if (direct_) follow({keys_.data(), batch.key_});
  count_ = batch.quad_ - quads_;
}

void QuadQueue::follow(std::span<const QuadKey> keys) {
  if (keys.empty()) return;
  if (count_ == 0) {
    last_ = keys[0];
    runs_.push_back({last_.layer, last_.texture, 0});
  }
  // All of a key but its entity, which is enough to compare nearly every time.
  const auto start_of = [](const QuadKey& key) {
    std::uint64_t start;
    std::memcpy(&start, &key, offsetof(QuadKey, entity));
    return start;
  };
  const QuadKey* last = &last_;
  for (const QuadKey& key : keys) {
    if (start_of(key) != start_of(*last) || key.entity < last->entity) [[unlikely]] {
      if (std::tie(key.layer, key.depth, key.entity) < std::tie(last->layer, last->depth, last->entity)) {
        in_order_ = false;
      }
      if (key.layer != last->layer || key.texture != last->texture) {
        runs_.push_back({key.layer, key.texture, count_ + (&key - keys.data())});
      }
    }
    last = &key;
  }
  last_ = *last;
}

bool QuadQueue::finish() {
  if (!direct_) send_sorted();
  finish_stores();
  stream_.close();
  return !direct_ || in_order_;
}

void QuadQueue::send_sorted() {
  if (count_ == 0) return;
  order_.sort(std::span{keys_}.first(count_));
  const std::span<const QuadOrder::Item> items = order_.items();
  const PackedQuad* held = held_.data();
  auto* sent = static_cast<PackedQuad*>(stream_.open(count_));
  bool in_order = true;
  for (const auto [layer, first, end] : order_.layers()) {
    int texture = -1;
    for (std::size_t index = first; index < end; ++index) {
      const PackedQuad& coming = held[items[std::min(index + lookahead, items.size() - 1)].quad];
      prefetch(&coming.at);
      prefetch(&coming.region_and_tint);
      const PackedQuad& quad = held[items[index].quad];
      in_order &= items[index].quad == index;
      if (quad.texture() != texture) [[unlikely]] {
        texture = quad.texture();
        runs_.push_back({layer, quad.texture(), index});
      }
      quad.send(sent + index);
    }
  }
  in_order_ = in_order;
}

void QuadQueue::draw_through(int layer, const Lens& lens) {
  while (runs_drawn_ < runs_.size() && runs_[runs_drawn_].layer <= layer) {
    const Run& run = runs_[runs_drawn_];
    const auto joins = [&](const Run& next) { return next.layer <= layer && next.texture == run.texture; };
    while (runs_drawn_ < runs_.size() && joins(runs_[runs_drawn_])) ++runs_drawn_;
    const std::size_t end = runs_drawn_ < runs_.size() ? runs_[runs_drawn_].first : count_;
    painter_.set_lens(lens);
    painter_.flush();
    stream_.point_at(run.first);
    painter_.draw_streamed(end - run.first, run.texture);
  }
}

}  // namespace orrery::detail
