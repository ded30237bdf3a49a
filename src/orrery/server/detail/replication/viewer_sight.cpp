// What a client sees in this round, and what it has yet to be told of that.

#include "orrery/physics/body.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/server/detail/replication/viewer.hpp"

namespace orrery::replication {
namespace {

/// What has come into sight stays there until it is this many times as far.
constexpr float hysteresis = 1.125F;
/// An entity that has come into sight counts as having waited so many rounds.
constexpr float newcomer_wait = 4;

/// From 0 to 63, the most urgent first, with four to each doubling.
std::uint32_t rank_of(float urgency) {
  constexpr std::int32_t least = std::bit_cast<std::int32_t>(0.25F) >> 21;
  return static_cast<std::uint32_t>(63 - std::clamp((std::bit_cast<std::int32_t>(urgency) >> 21) - least, 0, 62));
}

}  // namespace

bool Viewer::Areas::meet(const Box& box) const {
  return std::ranges::any_of(all(), [&box](const Box& area) { return replication::meet(area, box); });
}

void Viewer::aim() {
  const World& world = survey_.world();
  const auto* at = world.find<Transform>(outlook_->body);
  if (at && math::is_finite(at->position.x + at->position.y)) centre_ = at->position;
  const Box wrap = world.get<Wrap>(level_).area;
  const Vec2 far = survey_.sight() * hysteresis, size = upper_of(wrap.size(), {});
  const auto across = [&](float Vec2::* axis) {
    const float before = centre_.*axis - wrap.min.*axis, after = wrap.max.*axis - centre_.*axis;
    return math::min(before, after) > far.*axis ? 0 : before < after ? size.*axis : -(size.*axis);
  };
  seen_.count = kept_.count = 0;
  const auto add = [&](Vec2 shift) {
    seen_.boxes[seen_.count++] = Box::around(centre_ + shift, survey_.sight());
    kept_.boxes[kept_.count++] = Box::around(centre_ + shift, far);
  };
  const Vec2 shift{across(&Vec2::x), across(&Vec2::y)};
  add({});
  if (shift.x != 0) add({shift.x, 0});
  if (shift.y != 0) add({0, shift.y});
  if (shift.x != 0 && shift.y != 0) add(shift);
}

float Viewer::nearness(const Box& box) const {
  float least = 2;
  for (const Box& area : seen_.all()) {
    const Vec2 way = box.nearest_to(area.center()) - area.center();
    least = math::min(least, math::max(math::abs(way.x) / survey_.sight().x, math::abs(way.y) / survey_.sight().y));
  }
  return 1 / (1 + 2 * least);
}

float Viewer::urgency(Known& known) {
  if (known.waiting_since == 0) known.waiting_since = survey_.round();
  if (known.standing.is_own) return own_urgency;
  const auto wait = static_cast<float>(survey_.round() - known.waiting_since + 1);
  if (!known.entity) return known.base == 0 ? scene_urgency : wait;
  if (known.standing.is_private) return wait;
  return wait * nearness(survey_.spot(known.entity.index).box) * (known.is_player ? 2.0F : 1.0F);
}

void Viewer::gather_wishes() {
  bench_.wishes.clear();
  const auto add = [this](const Workbench::Wish& wish) {
    Spot& spot = survey_.spot(wish.entity.index);
    if (spot.wish != 0) return;
    bench_.wishes.push_back(wish);
    spot.wish = static_cast<std::uint32_t>(bench_.wishes.size());
  };
  for (const Entity entity : outlook_->own) add({entity, true});
  for (std::span rest = outlook_->revealed; !rest.empty();) {
    const Entity entity = rest[0].entity;
    std::size_t count = 1;
    while (count < rest.size() && rest[count].entity == entity) ++count;
    if (survey_.world().alive(entity)) add({entity, false, rest.first(count)});
    rest = rest.subspan(count);
  }
}

const Workbench::Wish* Viewer::wish_for(const Spot& spot, Entity entity) const {
  return spot.wish != 0 && bench_.wishes[spot.wish - 1].entity == entity ? &bench_.wishes[spot.wish - 1] : nullptr;
}

void Viewer::use(Known& known, Packed& packed) {
  if (std::exchange(known.packed, &packed) == &packed) return;
  known.base = known.sent = known.filled = 0;
  known.in_flight = 0;
}

bool Viewer::follow(Slot slot, const Areas& areas) {
  Known& known = known_[slot];
  const Entity entity = known.entity;
  Spot& spot = survey_.spot(entity.index);
  const bool is_current = survey_.is_current(spot, entity);
  const bool is_near = is_current && spot.level == level_.index && areas.meet(spot.box);
  Standing standing;
  if (const Workbench::Wish* wish = wish_for(spot, entity)) {
    const World& world = survey_.world();
    std::unique_ptr<Packed>& own = told_[slot].own;
    if (!own) own = std::make_unique<Packed>();
    survey_.refresh(*own, entity, {is_near, wish->is_own, is_near && spot.is_carried, wish->revealed});
    use(known, *own);
    const bool is_body = entity == outlook_->body;
    const bool is_predicted = wish->is_own && (is_body || world.has<Displacement>(entity)) && !world.has<Body>(entity);
    standing = {world.level_of(entity) == level_, true, wish->is_own, is_predicted, is_body};
  } else if (is_near) {
    use(known, survey_.shared(spot, entity));
  } else {
    return false;
  }
  if (std::exchange(known.standing, standing) != standing) known.needs_telling = true;
  spot.turn = turn_;
  spot.slot = slot;
  return true;
}

void Viewer::settle(Known& known) {
  for (std::uint64_t bits = known.in_flight & received_; bits != 0; bits &= bits - 1)
    known.base = std::max(known.base, flights_[static_cast<std::size_t>(std::countr_zero(bits))].round);
  known.in_flight &= ~(received_ | lost_);
  if (known.in_flight == 0) known.sent = known.base;
}

void Viewer::classify(Slot slot) {
  Known& known = known_[slot];
  const Packed& packed = *known.packed;
  const bool refers = packed.has_references || known.has_referred;
  if (packed.restructured > known.base || (refers && flat_signature(packed) != known.signature))
    known.needs_telling = true;

  bool needs_filling = false;
  if (!known.needs_telling && (packed.filled > known.filled || refers)) {
    bool is_filled = true;
    for (std::size_t part = packed.shape->flat_parts; part < packed.shape->parts.size(); ++part) {
      if (!is_fill_due(slot, part)) continue;
      is_filled = false;
      const Layout* layout = packed.shape->parts[part];
      if (bulk_.slot == slot && bulk_.part == layout) continue;
      if (is_large(packed, part)) {
        queue_large(slot, part);
      } else {
        needs_filling = true;
      }
    }
    if (is_filled) {
      known.filled = survey_.round();
      known.has_referred = packed.has_references;
    }
  }
  if (known.needs_telling || needs_filling) bench_.tasks.push_back({urgency(known), slot, slot});
  // A record of the body, even an empty one, tells the client which frames it has been through.
  if (!known.needs_telling && (packed.moved > known.sent || known.standing.is_body)) {
    packed.prefetch();
    const std::uint32_t rank = rank_of(urgency(known));
    bench_.movers.push_back({slot, known.standing.is_body ? 0 : rank});
  }
}

void Viewer::find_newcomers() {
  const auto is_new = [this](Spot& spot) {
    if (std::exchange(spot.turn, turn_) == turn_) return false;
    spot.slot = no_slot;
    return true;
  };
  // A dialogue or a chest must not wait for a crowd, but nor must what is near wait for a whole bazaar.
  std::uint32_t revealed = 0;
  for (std::uint32_t index = 0; index < bench_.wishes.size(); ++index) {
    const Workbench::Wish& wish = bench_.wishes[index];
    if (!is_new(survey_.spot(wish.entity.index))) continue;
    const float urgency = wish.is_own ? own_urgency : ++revealed <= 2 ? scene_urgency / 2 : 0.5F;
    bench_.tasks.push_back({urgency, index, no_slot, wish.entity});
  }
  for (const Box& area : seen_.all()) {
    survey_.grid().each_meeting(level_.index, area, [&](std::uint32_t index) {
      Spot& spot = survey_.spot(index);
      if (!is_new(spot)) return;
      const float urgency = spot.box.min.x == -math::infinity ? 2 * scene_urgency : newcomer_wait * nearness(spot.box);
      bench_.tasks.push_back({spot.is_carried ? 0.999F * urgency : urgency, index, no_slot, {index, spot.generation}});
    });
  }
}

void Viewer::look() {
  turn_ = survey_.next_turn();
  bench_.tasks.clear();
  bench_.movers.clear();
  bench_.large.clear();
  bench_.referrers.clear();
  for (const Known& known : known_) {
    if (!known.entity) continue;
    __builtin_prefetch(&survey_.spot(known.entity.index));
    for (std::size_t at = 0; at < sizeof(Packed); at += 64)
      __builtin_prefetch(reinterpret_cast<const std::byte*>(known.packed) + at);
  }
  enter_level();
  aim();
  gather_wishes();
  use(known_[world_slot], survey_.singletons({}));
  use(known_[level_slot], survey_.singletons(level_));
  for (Slot slot = 0; slot < known_.size(); ++slot) {
    Known& known = known_[slot];
    if (!known.packed) continue;
    if (slot >= first_entity_slot && !follow(slot, kept_)) {
      forget(slot);
      continue;
    }
    settle(known);
    // What a reference comes to is known only once all have been gone through.
    known.packed->has_references || known.has_referred ? bench_.referrers.push_back(slot) : classify(slot);
  }
  received_ = lost_ = 0;
  for (const Slot slot : bench_.referrers) classify(slot);
  find_newcomers();
}

}  // namespace orrery::replication
