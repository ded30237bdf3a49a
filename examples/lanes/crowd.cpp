#include "crowd.hpp"

#include <numeric>

namespace lanes {
namespace {

/// The lighter gives way more, and a tower not at all.
void part(Mark& large, Mark& small) {
  Vec2 way = small.at - large.at;
  if (way == Vec2{}) way = {0, 0.01F};
  const float apart = length(way);
  const Vec2 overlap = way * ((large.radius + small.radius - apart) / apart);
  const float large_mass = large.radius * large.radius, small_mass = small.radius * small.radius;
  const float share = large.is_tower ? 1 : large_mass / (large_mass + small_mass);
  small.push += overlap * share;
  large.push -= overlap * (1 - share);
  // Otherwise one that walks straight at the back of its own tower would stand there for good.
  if (large.is_tower && large.side == small.side) small.push.y += math::abs(overlap.x) * (way.y < 0 ? -1 : 1);
}

}  // namespace

void Crowd::muster(const World& world) {
  const List<Stats>& kinds = kinds_of(world);
  const Box area = world.get<Field>().area();
  const auto units = world.query<Entity, const Unit, const Transform>();
  corner_ = area.min;
  cells_ = floor_to_int2(area.size() / cell_side) + Int2{1, 1};
  last_cell_ = to_vec2(cells_ - Int2{1, 1});

  // A counting sort. The counts go two places on, so that filling the cells leaves each one's start in its own place.
  starts_.assign(4 * cells_.x * cells_.y + 2, 0);
  std::uint32_t last_index = 0;
  units.each([&](Entity entity, const Unit& unit, const Transform& transform) {
    ++starts_[key_of(unit.side, kinds[unit.kind].flies, cell_at(transform.position)) + 2];
    last_index = math::max(last_index, entity.index);
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  marks_.resize(starts_.back());
  places_.resize(last_index + 1);
  units.each([&](Entity entity, const Unit& unit, const Transform& transform) {
    const Stats& stats = kinds[unit.kind];
    const std::uint32_t place = starts_[key_of(unit.side, stats.flies, cell_at(transform.position)) + 1]++;
    places_[entity.index] = place;
    marks_[place] = {transform.position, stats.radius, unit.serial,     {}, entity, 0, unit.kind,
                     unit.side,          stats.flies,  stats.is_tower()};
  });
}

Mark* Crowd::nearest(Side side, bool flyers_too, Vec2 at, float reach) {
  Mark* best = nullptr;
  float least = 0;
  const auto consider = [&](Mark& mark) {
    const float squared = length_squared(mark.at - at);
    if (squared > least || (squared == least && best && best->serial <= mark.serial)) return;
    best = &mark;
    least = squared;
  };
  // In the thick of a fight, a look close by spares the long one.
  for (const float within : {math::min(reach, cell_side), reach}) {
    least = within * within;
    around(side, false, at, within, consider);
    if (flyers_too) around(side, true, at, within, consider);
    if (best) break;
  }
  return best;
}

void Crowd::jostle() {
  touched_.resize(marks_.size() + 1);
  // The larger of each pair looks for the other, so nobody has to look further than twice their own radius.
  for (Mark& large : marks_) {
    // Whether two touch is a toss-up, so they are listed without a branch for the processor to guess at.
    Mark** end = touched_.data();
    const auto list = [&end, &large, at = large.at, radius = large.radius](Mark& other) {
      const float touching = radius + other.radius;
      const int is_smaller = int{other.radius < radius} | (int{other.radius == radius} & int{&other < &large});
      *end = &other;
      end += is_smaller & int{length_squared(other.at - at) < touching * touching};
    };
    for (const Side side : sides) around(side, large.flies, large.at, 2 * large.radius, list);
    for (Mark* small : std::span{touched_.data(), end}) part(large, *small);
  }
}

}  // namespace lanes
