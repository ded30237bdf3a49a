// How units arrive, march, pick targets, fight and die.

#include "crowd.hpp"

namespace lanes {
namespace {

constexpr float least_sight = 150, wind_up_seconds = 0.3F;
/// A unit that is not fighting looks for a nearer target once in so many ticks.
constexpr std::uint32_t look_ticks = 8;
/// Overlaps are the dearest thing to find, so that is done once in so many ticks, and the shove is spread over them.
constexpr std::uint32_t jostle_ticks = 2;

std::uint64_t cue_key(Side side, std::uint32_t serial) { return std::uint64_t{serial} * 2 + index_of(side); }

/// Where to head on foot: by the lane's bridge, unless the goal is on the same deck.
Vec2 waypoint(const Field& field, Vec2 from, Vec2 goal) {
  const bool is_on_deck = math::abs(from.x) >= Field::half_gap;
  if (is_on_deck && goal.x * math::sign(from.x) >= Field::half_gap) return goal;
  const float middle = field.middle_of(field.lane_at(from.y));
  const auto on_bridge = [middle](float y) {
    return math::clamp(y, middle - Field::half_bridge + 12, middle + Field::half_bridge - 12);
  };
  const bool is_lined_up = math::abs(from.y - middle) < Field::half_bridge - 4;
  if (is_on_deck && !is_lined_up) return {Field::half_gap * math::sign(from.x), on_bridge(from.y)};
  return {goal.x, on_bridge(goal.y)};
}

/// The nearest place where a unit can be.
Vec2 footing(const Field& field, bool flies, Vec2 at) {
  at = field.area().nearest_to(at);
  const float from_deck = Field::half_gap - math::abs(at.x);
  if (flies || from_deck <= 0) return at;
  const float middle = field.middle_of(field.lane_at(at.y));
  const float from_bridge = math::abs(at.y - middle) - Field::half_bridge;
  if (from_bridge <= 0) return at;
  if (from_bridge < from_deck) return {at.x, middle + math::sign(at.y - middle) * Field::half_bridge};
  return {at.x < 0 ? -Field::half_gap : Field::half_gap, at.y};
}

void turn_toward(Rotation& rotation, Vec2 direction, float dt) {
  const float alignment = dot(rotation.forward(), direction);
  if (alignment > 0.9995F) return;
  if (alignment < -0.9F) direction = perpendicular(direction);
  rotation = Rotation::facing(rotation.forward() + direction * (12 * dt));
}

/// One tick of fighting.
class Fight {
 public:
  explicit Fight(World& world) : world_(world) {}

  void run() {
    crowd_.muster(world_);
    if (jostles_) crowd_.jostle();
    for (auto [entity, shell] : world_.query<Entity, Shell>()) {
      shell.flight.advance();
      if (shell.flight.running()) continue;
      splash(kinds_[shell.kind], shell.side, shell.to);
      world_.cue(Impact{{shell.kind, shell.side, shell.from, shell.to, world_.tick()}},
                 cue_key(shell.side, shell.serial));
      world_.destroy(entity);
    }
    world_.query<Entity, Unit, Transform>().each(
        [this](Entity entity, Unit& unit, Transform& transform) { act(*crowd_.find(entity), unit, transform); });
    for (const Mark& mark : crowd_.marks()) {
      if (mark.damage > 0) take_damage(mark);
    }
  }

 private:
  static bool is_in_reach(const Mark& self, const Stats& stats, const Mark& target) {
    const float reach = stats.reach + self.radius + target.radius;
    return length_squared(target.at - self.at) <= reach * reach;
  }

  /// The nearest foe in sight. With none, a troop makes for its lane's turret, and then for the core.
  Mark* pick_target(const Mark& self, const Stats& stats) {
    const Side foe = foe_of(self.side);
    if (stats.prey != Prey::towers) {
      const float sight = self.is_tower ? stats.reach + self.radius : math::max(stats.reach + 50, least_sight);
      Mark* nearest = crowd_.nearest(foe, stats.prey == Prey::all, self.at, sight);
      if (nearest || self.is_tower) return nearest;
    }
    Mark* turret = crowd_.find(battle_.of(foe).turrets[field_.lane_at(self.at.y)]);
    return turret ? turret : crowd_.find(battle_.of(foe).core);
  }

  void act(const Mark& self, Unit& unit, Transform& transform) {
    const Stats& stats = kinds_[unit.kind];
    if (jostles_) unit.shove = clamp_length(self.push * (0.8F / jostle_ticks), 150 * dt_);
    Vec2 step = unit.shove;
    unit.is_marching = false;
    unit.arriving.advance();
    unit.reload.advance();

    Mark* target = crowd_.find(unit.target);
    const bool looks =
        !target || ((world_.tick() + unit.serial) % look_ticks == 0 && !is_in_reach(self, stats, *target));
    if (looks && !unit.arriving.running()) {
      target = pick_target(self, stats);
      unit.target = target ? target->entity : Entity{};
    }

    if (target && is_in_reach(self, stats, *target)) {
      turn_toward(transform.rotation, normalized(target->at - self.at), dt_);
      if (!unit.reload.running()) attack(self, unit, *target);
    } else {
      unit.reload.ticks_left = math::max(unit.reload.ticks_left, wind_up_.ticks_left);
      if (target && !self.is_tower) {
        const Vec2 way = normalized((stats.flies ? target->at : waypoint(field_, self.at, target->at)) - self.at);
        turn_toward(transform.rotation, way, dt_);
        step += way * (stats.speed * dt_);
        unit.is_marching = true;
      }
    }
    if (!self.is_tower) transform.position = footing(field_, stats.flies, self.at + step);
  }

  void attack(const Mark& self, Unit& unit, Mark& target) {
    const Stats& stats = kinds_[unit.kind];
    unit.reload = world_.timer(stats.reload_seconds);
    world_.cue(Fired{{unit.kind, unit.side, self.at, target.at, world_.tick()}}, cue_key(unit.side, unit.serial));
    if (stats.flight_seconds > 0) {
      world_.spawn(Shell{unit.kind, unit.side, unit.serial, self.at, target.at, world_.timer(stats.flight_seconds)});
    } else if (stats.splash > 0) {
      splash(stats, unit.side, target.at);
    } else {
      target.damage += stats.damage_to(kinds_[target.kind]);
    }
  }

  void splash(const Stats& stats, Side side, Vec2 at) {
    for (const bool flyers : {false, true}) {
      crowd_.around(foe_of(side), flyers, at, stats.splash, [&](Mark& mark) {
        if (length_squared(mark.at - at) > stats.splash * stats.splash) return;
        if (stats.can_hit(kinds_[mark.kind])) mark.damage += stats.damage_to(kinds_[mark.kind]);
      });
    }
  }

  void take_damage(const Mark& mark) {
    int& health = world_.edit<Unit>(mark.entity).health;
    health -= math::min(mark.damage, health);
    if (health > 0) return;
    world_.cue(Wrecked{{mark.kind, mark.side, mark.at, mark.at, world_.tick()}}, cue_key(mark.side, mark.serial));
    if (mark.is_tower) world_.fire(TowerFell{mark.kind, mark.side});
    world_.destroy(mark.entity);
  }

  World& world_;
  Crowd& crowd_ = world_.cache<Crowd>();
  const Battle& battle_ = world_.get<Battle>();
  const List<Stats>& kinds_ = kinds_of(world_);
  const Field field_ = world_.get<Field>();
  const bool jostles_ = world_.tick() % jostle_ticks == 0;
  const float dt_ = world_.dt();
  const Timer wind_up_ = world_.timer(wind_up_seconds);
};

}  // namespace

Entity spawn_unit(World& world, Side side, Kind kind, Vec2 at) {
  const Stats& stats = kinds_of(world)[kind];
  Unit unit;
  unit.kind = kind;
  unit.side = side;
  unit.serial = world.edit<Battle>().of(side).sent++;
  unit.health = stats.health;
  // The wait also hides that a card played online reaches the other player some ticks late.
  if (!stats.is_tower()) unit.arriving = world.timer(arrival_seconds);
  return world.spawn(unit, Transform{at, Rotation{-home_of(side), 0}});
}

Vec2 place_in_squad(const Field& field, Side side, const Stats& card, int member, Vec2 at) {
  if (card.count <= 1) return at;
  const auto count = static_cast<float>(card.count);
  const Vec2 way = Rotation::from_degrees(360 * static_cast<float>(member) / count).forward();
  const Vec2 offset = Vec2{way.y * home_of(side), way.x} * (card.radius * (0.6F + 0.42F * count));
  return field.deck_of(side).nearest_to(at + offset);
}

void deploy(World& world, Side side, Kind kind, Vec2 at) {
  const Stats& card = kinds_of(world)[kind];
  if (card.is_strike()) {
    world.spawn(Shell{kind, side, world.edit<Battle>().of(side).sent++, at, at, world.timer(card.flight_seconds)});
  }
  for (int member = 0; member < card.count; ++member) {
    spawn_unit(world, side, kind, place_in_squad(world.get<Field>(), side, card, member, at));
  }
}

void units(Game& game) {
  game.system(Phase::move, [](World& world) { Fight{world}.run(); }).named("fight").during(Act::battle);
}

}  // namespace lanes
