#include "orrery/render/detail/moment.hpp"

namespace orrery::detail {

Moment::Moment(const World& world, Level level, const World* previous, float blend, float longest_step)
    : world_(&world),
      previous_(previous && blend < 1 && previous->exists(level) ? previous : nullptr),
      level_(level),
      wrap_(world.get<Wrap>(level)),
      lag_(previous_ ? 1 - math::max(blend, 0.0F) : 0) {
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (!(wrap_.area.size().*axis > 0)) continue;
    inland_.min.*axis = wrap_.area.min.*axis;
    inland_.max.*axis = wrap_.area.max.*axis;
    longest_step = math::min(longest_step, wrap_.area.size().*axis / 2);
  }
  longest_step_squared_ = longest_step * longest_step;
  const auto now = static_cast<double>(world.tick());
  const double before = previous_ ? static_cast<double>(previous_->tick()) : now;
  seconds_ = (now - (now - before) * lag_) / world.tick_rate();
}

Transform Moment::transform_of(Entity entity, const Transform& now) const {
  const Transform* before = previous_ ? previous_->find<Transform>(entity) : nullptr;
  if (!before || *before == now || previous_->level_of(entity) != world_->level_of(entity)) return now;
  return between(entity, *before, now);
}

std::optional<Vec2> Moment::explain(Entity entity, Vec2 step) const {
  step = wrap_.shortest({}, step);
  if (length_squared(step) <= longest_step_squared_) return step;
  const Velocity* velocity = world_->find<Velocity>(entity);
  if (!velocity) return std::nullopt;
  const float unexplained = length_squared(step - velocity->linear * world_->dt(entity));
  return unexplained <= longest_step_squared_ ? std::optional{step} : std::nullopt;
}

}  // namespace orrery::detail
