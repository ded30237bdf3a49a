#include "orrery/logic/detail/navigation/crowd.hpp"

#include <numeric>

#include "orrery/scene/grid.hpp"

namespace orrery::nav {
namespace {

/// Two notice each other within this many times the distance at which they touch.
constexpr float notice = 2;
/// However dense the crowd, a member looks at no more than this many.
constexpr std::uint32_t most_neighbours = 64;
/// The share of its wish that one keeps while it squeezes past strangers.
constexpr float least_headway = 0.35F;

/// Away from where it would pass the other. Both see the same miss, so they turn to opposite sides.
Vec2 sidestep(const Crowd::Member& self, const Crowd::Member& other, float touch, float apart) {
  const Vec2 to_other = other.middle - self.middle, closing = self.wish * self.stride - other.wish * other.stride;
  if (dot(to_other, self.wish) <= 0 || dot(to_other, closing) <= 0) return {};
  const float pace = length(closing), room = 1.1F * touch;
  if (!(pace > 0.25F * self.stride)) return {};
  const float miss = cross(closing, to_other) / pace;
  if (math::abs(miss) >= room) return {};
  const float urgency = math::min(2 * (notice * touch - apart) / touch, 1.0F) * math::sqrt(1 - math::abs(miss) / room);
  return perpendicular(closing) * ((miss > 0 ? -1.5F : 1.5F) * urgency / pace);
}

}  // namespace

Int2 Crowd::cell_at(Vec2 point) const {
  // Counting from far off spares rounding down.
  constexpr float far = 1 << 16;
  const Vec2 cells = point * cells_per_pixel_ + Vec2{far, far};
  return {math::min(math::to_int(cells.x), 1 << 30), math::min(math::to_int(cells.y), 1 << 30)};
}

std::size_t Crowd::bucket_of(Int2 cell) const {
  const std::int32_t bucket = (cell.y & (side_ - 1)) * side_ + (cell.x & (side_ - 1));
  return static_cast<std::size_t>(bucket);
}

void Crowd::index() {
  if (members.empty()) return;
  float mean = 0;
  for (const Member& member : members) mean += member.radius / static_cast<float>(members.size());
  cells_per_pixel_ = 1 / (3 * notice * mean);
  const auto buckets = [this] { return static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_); };
  for (side_ = 8; buckets() < 2 * members.size();) side_ *= 2;

  starts_.assign(buckets() + 1, 0);
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < members.size(); ++index) {
    const Member& member = members[index];
    const Box area = Box{member.middle, member.middle}.grown(notice * (member.radius + mean));
    const Int2 first = cell_at(area.min), span = cell_at(area.max) - first + Int2{1, 1};
    const Int2 size{math::min(span.x, side_), math::min(span.y, side_)};
    // Most cover two or three cells each way. Going over three regardless spares branches that cannot be foreseen.
    const Int2 tried{math::max(size.x, 3), math::max(size.y, 3)};
    const std::size_t most = count + static_cast<std::size_t>(tried.x) * static_cast<std::size_t>(tried.y);
    if (most > filings_.size()) filings_.resize(2 * most);
    each_cell({{}, tried}, [&](Int2 cell) {
      filings_[count] = {static_cast<std::uint32_t>(bucket_of(first + cell)), index};
      count += static_cast<std::size_t>((cell.x < size.x) & (cell.y < size.y));
    });
  }
  const std::span filings{filings_.data(), count};
  for (const Filing filing : filings) ++starts_[filing.bucket];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(count);
  for (const auto [bucket, index] : filings)
    entries_[--starts_[bucket]] = {members[index].middle, members[index].radius, index};
}

Crowd::Advice Crowd::advise(std::size_t member) const {
  const Member& self = members[member];
  const bool is_moving = self.wish != Vec2{};
  const float to_goal = distance(self.middle, self.goal);
  Advice advice;
  Vec2 swerve, pressure;

  const std::size_t bucket = bucket_of(cell_at(self.middle));
  const std::uint32_t count = starts_[bucket + 1] - starts_[bucket], seen = math::min(count, most_neighbours);
  const std::uint32_t skipped = count == seen ? 0 : static_cast<std::uint32_t>(member % (count - seen + 1));
  std::array<const Entry*, most_neighbours> near;
  std::size_t near_count = 0;
  for (const Entry& entry : std::span{entries_}.subspan(starts_[bucket] + skipped, seen)) {
    const float range = (is_moving ? notice : 1) * (self.radius + entry.radius);
    near[near_count] = &entry;
    near_count += static_cast<std::size_t>((length_squared(entry.middle - self.middle) < range * range) &
                                           (entry.member != member));
  }
  for (const Entry* found : std::span{near}.first(near_count)) {
    const Entry& entry = *found;
    const Vec2 to_other = entry.middle - self.middle;
    const float touch = self.radius + entry.radius;
    const Member& other = members[entry.member];
    if (other.flies != self.flies || other.entity == self.target) continue;
    const bool is_mate = other.errand == self.errand, stands = other.wish == Vec2{};
    const bool is_on_goal = stands && length_squared(other.middle - self.goal) < touch * touch;
    const float apart = length(to_other);
    if (is_moving && !is_on_goal && apart < to_goal) swerve += sidestep(self, other, touch, apart);
    if (apart >= touch) continue;

    advice.meets_mates = advice.meets_mates || is_mate;
    advice.meets_arrivals = advice.meets_arrivals || (is_mate && other.has_arrived);
    advice.is_goal_taken = advice.is_goal_taken || (is_on_goal && !is_mate);
    // Two on one spot part along a line that their numbers choose.
    const float angle = static_cast<float>((member + entry.member) % 1024) * 2.4F;
    const Vec2 away = apart > 0 ? to_other / -apart
                                : Rotation::from_radians(angle).forward() * (member < entry.member ? 1.0F : -1.0F);
    // A fast one must push more softly, or it would overshoot and shake.
    const float depth = 1 - apart / touch, push = depth * (7.5F * self.stride > touch ? 0.4F * touch / self.stride : 3);
    if (is_mate) {
      // A little overlap is let be, so that a crowd comes to rest.
      if (depth > 0.05F) pressure += away * push;
    } else if (is_moving) {
      swerve += away * push;
    }
  }

  advice.steering = self.wish;
  if (swerve != Vec2{}) {
    const Vec2 forward = normalized(self.wish);
    const float pace = length(self.wish), back = math::clamp(dot(swerve, forward), least_headway - 1, 0.0F);
    const float aside = math::clamp(cross(forward, swerve), -1.5F, 1.5F);
    advice.steering += (forward * back + perpendicular(forward) * aside) * (pace * self.patience);
  }
  if (advice.steering != self.wish || pressure != Vec2{}) {
    advice.steering = clamp_length(lerp(self.latest, clamp_length(advice.steering + pressure, 1), 0.5F), 1);
  }
  return advice;
}

}  // namespace orrery::nav
