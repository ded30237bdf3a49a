#include "orrery/render/detail/corrections.hpp"

#include <algorithm>
#include <cmath>

#include "orrery/scene/motion.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::detail {
namespace {

/// In this time an offset shrinks to about a third, so that little is left after a tenth of a second.
constexpr float fade_seconds = 0.05F;
constexpr float faintest = 1 / 256.0F;
/// These are too small to see.
constexpr float least_way = 0.01F, least_turn = 0.0005F;

/// As an Offset has it. One of more than 120 degrees is a flip, and gives none.
float turn_between(Rotation from, Rotation to) {
  const Vec2 turn = from.inverse() * to.forward();
  return turn.x > -0.5F ? turn.y / (1 + turn.x) : 0;
}

}  // namespace

bool Corrections::Looks::could_become(const Looks& later) const {
  // The corrected ticks may have added or removed something, such as a stun.
  const std::uint64_t shared = components & later.components;
  return (shared == components || shared == later.components) && sheet == later.sheet && owner == later.owner;
}

template <class Function>
void Corrections::for_each_placed(const World& world, Function visit) {
  if (!world.exists(level_)) return;
  world.query<Entity, const Transform, const Sprite*, const Player*>().in(level_).each_span(
      [&](auto entities, auto transforms, auto sprites, auto owners) {
        Looks looks;
        for (const TypeInfo* type : world.components_of(entities[0])) {
          const auto bit = static_cast<std::size_t>(std::ranges::find(types_, type) - types_.begin());
          if (bit == types_.size()) types_.push_back(type);
          looks.components |= std::uint64_t{1} << bit % 64;
        }
        for (std::size_t row = 0; row < entities.size(); ++row) {
          if (!sprites.empty()) looks.sheet = sprites[row].sheet;
          if (!owners.empty()) looks.owner = owners[row];
          visit(entities[row], transforms[row], looks);
        }
      });
}

void Corrections::note_before(const World& world, Level level) {
  if (std::exchange(level_, level) != level) clear();
  for_each_placed(world, [this](Entity entity, const Transform& at, const Looks& looks) {
    if (entity.index >= sightings_.size()) sightings_.resize(entity.index + 1);
    sightings_[entity.index] = {entity.generation, round_, are_showing() ? shown(entity, at) : at, looks};
  });
}

void Corrections::note_after(const World& world, float longest) {
  const std::uint32_t sighted = round_++;
  const Wrap wrap = world.get<Wrap>(level_);
  clear();
  for_each_placed(world, [&](Entity entity, const Transform& at, const Looks& looks) {
    if (entity.index >= sightings_.size()) return;
    const Sighting& before = sightings_[entity.index];
    if (before.round != sighted || before.generation != entity.generation) return;
    if (before.shown == at || !before.looks.could_become(looks)) return;
    const Vec2 way = wrap.shortest(at.position, before.shown.position);
    if (!(length_squared(way) <= longest * longest)) return;
    const float turn = turn_between(at.rotation, before.shown.rotation);
    const bool turns = math::abs(turn) > least_turn;
    if (!turns && length_squared(way) < least_way * least_way) return;
    set_offset(entity, way, turns ? turn : 0);
    strength_ = 1;
  });
}

void Corrections::set_offset(Entity entity, Vec2 way, float turn) {
  if (entity.index >= offsets_.size()) offsets_.resize(entity.index + 1);
  offsets_[entity.index] = {entity.generation, round_, way, turn};
}

void Corrections::advance(const World& world, Level level, float seconds) {
  if (!are_showing()) return;
  strength_ *= std::exp(-math::max(seconds, 0.0F) / fade_seconds);
  if (level != level_ || strength_ < faintest) return clear();
  carry_new_children(world);
}

/// A flame that is lit while its ship is drawn elsewhere has no error of its own.
void Corrections::carry_new_children(const World& world) {
  for (const auto [child, at] : world.query<Entity, const Transform, With<Attached>>().in(level_)) {
    const bool was_sighted = child.index < sightings_.size() && sightings_[child.index].round + 1 == round_ &&
                             sightings_[child.index].generation == child.generation;
    if (offset_of(child) || (was_sighted && sightings_[child.index].shown == at)) continue;
    Entity parent = world.parent_of(child);
    while (!offset_of(parent) && world.has<Attached>(parent)) parent = world.parent_of(parent);
    const Offset* offset = offset_of(parent);
    const Transform* from = offset ? world.find<Transform>(parent) : nullptr;
    if (!from) continue;
    const Vec2 place = shown(parent, *from) * (from->rotation.inverse() * (at.position - from->position));
    set_offset(child, (place - at.position) / strength_, offset->turn);
  }
}

}  // namespace orrery::detail
