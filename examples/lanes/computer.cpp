// The computer plays whichever side has no player. It sees what a person would, knows the cards only by their stats,
// and keeps nothing but a timer, so it can take over or hand back on any tick.

#include "lanes.hpp"

namespace lanes {
namespace {

/// How far from a unit others count as being with it.
constexpr float group_radius = 170;

struct Troop {
  const Stats* stats;
  Vec2 at, velocity;
  float health;

  /// The energy that so much of its health cost.
  float worth(float part) const {
    return static_cast<float>(stats->cost) * math::min(part, health) / static_cast<float>(stats->health * stats->count);
  }
};

/// The health that one attacker takes each second from a crowd of such victims.
float harm(const Stats& attacker, const Stats& victim) {
  if (!attacker.can_hit(victim)) return 0;
  const int victims = attacker.splash > 0 ? (victim.count + 1) / 2 : 1;
  return static_cast<float>(math::min(attacker.damage, victim.health) * victims) / attacker.reload_seconds;
}

class Thought {
 public:
  Thought(World& world, Side side) : world_(world), side_(side) {
    for (auto [unit, transform] : world.query<const Unit, const Transform>()) {
      const Stats& stats = kinds_[unit.kind];
      if (stats.is_tower()) continue;
      const Vec2 velocity = transform.rotation.forward() * (unit.is_marching ? stats.speed : 0);
      (unit.side == side ? friends_ : foes_)
          .push_back({&stats, transform.position, velocity, static_cast<float>(unit.health)});
    }
  }

  void act() {
    if (!strike() && !defend()) attack();
  }

 private:
  const Stats& card(std::uint32_t slot) const { return kinds_[own_.cards[slot]]; }
  /// How far into its own half a place is.
  float depth(Vec2 at) const { return at.x * home_of(side_); }

  void play(std::uint32_t slot, Vec2 at) {
    play_card(world_, side_, {slot, room_for(world_, side_, card(slot)).nearest_to(at)});
  }

  /// The slot of the troops that score most.
  template <class Score>
  std::uint32_t best_slot(Score score) const {
    std::uint32_t best = 0;
    float most = -math::infinity;
    for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
      const float points = card(slot).is_strike() ? -math::infinity : score(card(slot));
      if (points > most) best = slot;
      most = math::max(most, points);
    }
    return best;
  }

  static float worth_near(const List<Troop>& troops, Vec2 at) {
    float worth = 0;
    for (const Troop& troop : troops) worth += distance(troop.at, at) < group_radius ? troop.worth(troop.health) : 0;
    return worth;
  }

  /// Strikes where that finishes a tower, or destroys more than it costs.
  bool strike() {
    std::uint32_t slot = 0;
    while (slot < hand_size && !card(slot).is_strike()) ++slot;
    if (slot == hand_size || own_.energy < static_cast<float>(card(slot).cost)) return false;
    const Stats& stats = card(slot);
    for (auto [unit, transform] : world_.query<const Unit, const Transform>()) {
      const Stats& victim = kinds_[unit.kind];
      if (unit.side == side_ || !victim.is_tower() || unit.health > stats.damage_to(victim)) continue;
      play(slot, transform.position);
      return true;
    }

    const auto ahead = [&](const Troop& troop) { return troop.at + troop.velocity * stats.flight_seconds; };
    for (int tries = 0; tries < 6 && !foes_.empty(); ++tries) {
      const Vec2 at = ahead(world_.random().pick(foes_));
      float gain = 0;
      for (const Troop& foe : foes_) {
        if (distance(ahead(foe), at) < stats.splash) gain += foe.worth(static_cast<float>(stats.damage));
      }
      if (gain < static_cast<float>(stats.cost) * 1.1F) continue;
      play(slot, at);
      return true;
    }
    return false;
  }

  /// Meets the foremost attackers with the card that counters them best, and saves up for it if need be.
  bool defend() {
    const Troop* first = nullptr;
    for (const Troop& foe : foes_) {
      if (depth(foe.at) > (first ? depth(first->at) : -60 - foe.stats->reach / 2)) first = &foe;
    }
    if (!first) return false;
    const Vec2 front = first->at + Vec2{home_of(side_) * 60, 0};
    if (worth_near(foes_, first->at) < worth_near(friends_, front) + 1.2F) return false;

    const std::uint32_t slot = best_slot([&](const Stats& stats) {
      float dealt = 0, taken = 40, group = 0;
      for (const Troop& foe : foes_) {
        if (distance(foe.at, first->at) >= group_radius) continue;
        dealt += harm(stats, *foe.stats) / foe.health * foe.worth(foe.health) * foe.worth(foe.health);
        group += foe.worth(foe.health);
        taken += harm(*foe.stats, stats) * (stats.reach > foe.stats->reach + 50 ? 0.5F : 1);
      }
      const float seconds_alive = math::min(static_cast<float>(stats.health * stats.count) / taken, 10.0F);
      const float gain = math::min(dealt / group * static_cast<float>(stats.count) * seconds_alive, 1.5F * group);
      const auto cost = static_cast<float>(stats.cost);
      return gain / (cost + 1 + math::max(cost - own_.energy, 0.0F));
    });
    // It fights under its turrets' guns, unless the attacker outranges them.
    const float nearest = first->stats->reach > kinds_[turret_kind].reach ? 0 : 200;
    const float stand_off = math::max(depth(first->at) + 50 + card(slot).reach, nearest);
    play(slot, {home_of(side_) * stand_off, first->at.y + world_.random().symmetric(30)});
    return true;
  }

  /// Backs up its strongest troop, or with energy to spare starts on the lane whose turret is weakest.
  void attack() {
    const Troop* leader = nullptr;
    for (const Troop& troop : friends_) {
      if (troop.health > (leader ? leader->health : 600) && depth(troop.at) > -150) leader = &troop;
    }
    Random& random = world_.random();
    if (leader && own_.energy >= 7) {
      const std::uint32_t slot = best_slot([&](const Stats& stats) { return stats.reach + random.range(0, 200); });
      play(slot, leader->at + Vec2{home_of(side_) * (30 + card(slot).speed), random.symmetric(30)});
    } else if (own_.energy >= most_energy - 1) {
      const std::uint32_t slot =
          best_slot([&](const Stats& stats) { return static_cast<float>(stats.health) + random.range(0, 1200); });
      const float y = world_.get<Field>().middle_of(weakest_lane()) + random.symmetric(60);
      play(slot, {home_of(side_) * random.range(80, 460), y});
    }
  }

  int weakest_lane() {
    int weakest = 0, least = INT32_MAX;
    for (int lane = 0; const Entity turret : world_.get<Battle>().of(foe_of(side_)).turrets) {
      const int health = (world_.alive(turret) ? world_.get<Unit>(turret).health : 0) + world_.random().between(0, 900);
      if (health < least) weakest = lane;
      least = math::min(least, health);
      ++lane;
    }
    return weakest;
  }

  World& world_;
  const Side side_;
  const Commander& own_ = world_.get<Battle>().of(side_);
  const List<Stats>& kinds_ = kinds_of(world_);
  List<Troop> friends_, foes_;
};

void think(World& world, const Inputs& inputs, Battle& battle) {
  for (const Side side : sides) {
    Timer& until_thought = battle.of(side).until_thought;
    if (inputs.of(player_of(side)).present()) continue;
    if (until_thought.advance()) Thought{world, side}.act();
    // It takes about as long to react as a person does.
    if (!until_thought.running()) until_thought = world.timer(world.random().range(0.6F, 1.4F));
  }
}

void take_the_result(World& world, const Inputs& inputs, const Battle& battle) {
  for (const Side side : sides) {
    if (inputs.of(player_of(side)).present()) continue;
    emote(world, side, battle.ending == Ending::draw ? Face::grin : battle.winner == side ? Face::laugh : Face::cry);
  }
}

/// It gloats over each tower that it takes, and fumes over each that it loses.
void take_a_fall(World& world, const TowerFell& fell) {
  for (const Side side : sides) {
    if (fell.kind != core_kind && !Inputs{world}.of(player_of(side)).present())
      emote(world, side, side == fell.side ? Face::rage : Face::grin);
  }
}

}  // namespace

void computer(Game& game) {
  game.system(Phase::control, think).during(Act::battle);
  game.on_enter(Act::result, take_the_result);
  game.on<TowerFell>(take_a_fall);
}

}  // namespace lanes
