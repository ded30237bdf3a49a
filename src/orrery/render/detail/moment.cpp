#include "orrery/render/detail/moment.hpp"

namespace orrery::detail {

Moment::Moment(const World& world, Level level, const World* previous, float blend, float longest_step,
               const Corrections* corrections)
    : world_(&world),
      previous_(previous && blend < 1 && previous->exists(level) ? previous : nullptr),
      corrections_(corrections && corrections->are_showing() ? corrections : nullptr),
      level_(level),
      wrap_(world.get<Wrap>(level)) {
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (!(wrap_.area.size().*axis > 0)) continue;
    inland_.min.*axis = wrap_.area.min.*axis;
    inland_.max.*axis = wrap_.area.max.*axis;
    longest_step = math::min(longest_step, wrap_.area.size().*axis / 2);
  }
  blender_ = {previous_ ? 1 - math::max(blend, 0.0F) : 0, Float4{longest_step, longest_step, 1, 1}};
  const auto now = static_cast<double>(world.tick());
  const double before = previous_ ? static_cast<double>(previous_->tick()) : now;
  seconds_ = (now - (now - before) * blender_.lag) / world.tick_rate();
}

Transform Moment::blended(Entity entity, const Transform& now) const {
  const Transform* before = previous_ ? previous_->find<Transform>(entity) : nullptr;
  if (!before || *before == now || previous_->level_of(entity) != world_->level_of(entity)) return now;
  const Vec2 turn = now.rotation.forward() - before->rotation.forward();
  const Float4 step =
      join(explain(entity, now.position - before->position), blender_.is_ordinary(join({}, turn)) ? turn : Vec2{});
  const auto at = std::bit_cast<Transform>(blender_.back_from(std::bit_cast<Float4>(now), step));
  return {at.position, turn == Vec2{} ? now.rotation : Rotation::facing(at.rotation.forward())};
}

Vec2 Moment::explain(Entity entity, Vec2 step) const {
  const auto is_short = [this](Vec2 way) { return blender_.is_ordinary(join(way, {})); };
  if (is_short(step)) return step;
  step = wrap_.shortest({}, step);
  if (is_short(step)) return step;
  const Velocity* velocity = world_->find<Velocity>(entity);
  return velocity && is_short(step - velocity->linear * world_->dt(entity)) ? step : Vec2{};
}

}  // namespace orrery::detail
