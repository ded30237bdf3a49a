#include "orrery/render/detail/quad_queue.hpp"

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
  last_rank_ = UINT64_MAX;
}

void QuadQueue::make_room(std::size_t more) {
  if (count_ + more <= room_) return;
  if (direct_) in_order_ = false;  // Those in the stream cannot be read back.
  room_ = std::max(count_ + more, held_.size());
  held_.resize(room_);
  entries_.resize(room_);
  quads_ = held_.data();
}

void QuadQueue::follow_change(Entry entry, std::uint16_t texture, std::size_t index) {
  const int layer = static_cast<int>(entry.rank >> 32) + INT16_MIN;
  if (index > 0 && std::pair{entry.rank, entry.entity} < std::pair{last_rank_, last_entity_}) in_order_ = false;
  if (index == 0 || layer != runs_.back().layer || texture != last_texture_) runs_.push_back({layer, texture, index});
  last_rank_ = entry.rank;
  last_texture_ = texture;
}

bool QuadQueue::finish() {
  if (!direct_) send_sorted();
  finish_stores();
  stream_.close();
  return !direct_ || in_order_;
}

void QuadQueue::send_sorted() {
  if (count_ == 0) return;
  sort_(entries_, count_, [](const Entry& entry) { return entry.entity; });
  sort_(entries_, count_, [](const Entry& entry) { return entry.rank; });

  constexpr std::size_t lookahead = 16;
  auto* sent = static_cast<PackedQuad*>(stream_.open(count_));
  bool in_order = true;
  for (std::size_t index = 0; index < count_; ++index) {
    const PackedQuad& coming = held_[entries_[std::min(index + lookahead, count_ - 1)].quad];
    __builtin_prefetch(&coming.at);
    __builtin_prefetch(&coming.region_and_tint);
    const Entry& entry = entries_[index];
    const PackedQuad& quad = held_[entry.quad];
    in_order &= entry.quad == index;
    follow(entry, quad.texture(), index);
    quad.send(sent + index);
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
