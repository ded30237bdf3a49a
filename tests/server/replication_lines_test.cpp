// Replication over bad lines, and within a budget.

#include <algorithm>
#include <numeric>

#include "orrery/core/reflect.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/persistence.hpp"
#include "replication_rig.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Gauges {
  std::int64_t level = 0;
  float exact = 0;
  std::array<std::uint8_t, 3> dials{};
  Name label;
  Entity target;
  std::uint32_t own = 0, unseen = 0;
};
ORRERY_DESCRIBE((Gauges, seen_by(Audience::everyone)), level, exact, dials, label, target,
                (own, seen_by(Audience::owner)), (unseen, seen_by(Audience::server)));

struct Ledgers {
  Text title;
  List<std::uint32_t> sums;
  List<Entity> debtors;
};
ORRERY_DESCRIBE((Ledgers, seen_by(Audience::everyone)), title, sums, debtors);

struct Locket {
  List<std::uint32_t> numbers;
};
ORRERY_DESCRIBE((Locket, seen_by(Audience::owner)), numbers);

struct Sermon {
  Player listener;
  Text words;
};
ORRERY_DESCRIBE((Sermon, seen_by(Audience::owner)), listener, words);

struct Flutter {
  std::array<std::array<float, 16>, 16> waves{};
};
ORRERY_DESCRIBE((Flutter, seen_by(Audience::everyone)), waves);

/// Changes a world at random. Each entity is either well within player 0's sight or well outside it.
class Churn {
 public:
  Churn(Replicated& rig, Entity body, std::uint64_t seed)
      : rig_(rig), world_(rig.world()), random_(Random::seeded(seed)), all_{body}, attic_(world_.add_level("attic")) {}

  void change() {
    all_.erase_if([this](Entity entity) { return !world_.alive(entity); });
    const Entity entity = random_.pick(all_), other = random_.pick(all_);
    const bool is_body = entity == all_[0];
    switch (random_.below(14)) {
      case 0:
        if (all_.size() < 40) all_.push_back(rig_.place(++badges_, place(), world_.level_of(other)));
        return;
      case 1: return void(!is_body && random_.chance(0.4F) && world_.destroy(entity));
      case 2: return is_body ? void() : void(world_.edit<Transform>(entity).position = place());
      case 3: return void(world_.remove<Gauges>(entity));
      case 4: return void(world_.remove<Ledgers>(entity));
      case 5: return void(world_.add(entity, Locket{numbers()}));
      case 6: return void(world_.add(entity, Ledgers{concat(random_.below(3)), numbers(), {other, {}}}));
      case 7:
        if (!is_body && !world_.family_of(entity).contains(other))
          world_.set_parent(entity, random_.chance(0.7F) ? other : Entity{});
        return;
      case 8:
        if (random_.chance(0.1F)) world_.move_to(entity, random_.chance(0.3F) ? attic_ : main_level);
        return;
      case 9: return void(revealed_ = entity);
      case 10: return void(world_.edit<Transform>(entity).position.y = static_cast<float>(random_.below(800)) / 8);
      default:
        return change_gauges(world_.has<Gauges>(entity) ? world_.edit<Gauges>(entity) : world_.add<Gauges>(entity),
                             other);
    }
  }

  void renew() { reveal<Gauges>(world_, {0}, revealed_); }

  /// All that the player should have, from the rules as the docs give them, by badge.
  std::map<std::int32_t, std::string> expected() const {
    std::map<std::int32_t, std::string> lines;
    for (const Entity entity : all_) {
      if (is_near(entity) || is_own(entity)) lines[badge_of(entity)] = describe(world_, entity, true);
    }
    return lines;
  }

  std::map<std::int32_t, std::string> seen() const {
    std::map<std::int32_t, std::string> lines;
    for (const auto [entity, badge] : rig_.seen_by().query<Entity, const Badge>().everywhere())
      lines[badge.number] += describe(rig_.seen_by(), entity, false);
    return lines;
  }

 private:
  Vec2 place() { return {random_.chance(0.3F) ? 2000 : static_cast<float>(random_.below(2400)) / 8, 0}; }

  List<std::uint32_t> numbers() {
    List<std::uint32_t> some;
    for (std::uint32_t count = random_.below(random_.chance(0.1F) ? 600 : 5); count > 0; --count)
      some.push_back(random_.below(300));
    return some;
  }

  void change_gauges(Gauges& gauges, Entity other) {
    switch (random_.below(7)) {
      case 0: gauges.level += (std::int64_t{random_.below(21)} - 10) * (std::int64_t{1} << random_.below(20)); break;
      case 1: gauges.exact = random_.range(-1.0F, 1.0F); break;
      case 2: ++gauges.dials[random_.below(3)]; break;
      case 3: gauges.label = concat("label ", random_.below(30)); break;
      case 4: gauges.target = other; break;
      case 5: ++gauges.own; break;
      default: ++gauges.unseen;
    }
  }

  std::int32_t badge_of(Entity entity) const { return world_.get<Badge>(entity).number; }
  bool is_own(Entity entity) const { return world_.family_of(all_[0]).contains(entity); }
  bool is_near(Entity entity) const {
    return world_.alive(entity) && world_.level_of(entity) == world_.level_of(all_[0]) &&
           world_.get<Transform>(entity).position.x < 1000;
  }

  std::string describe(const World& world, Entity entity, bool is_truth) const {
    const auto name = [&](Entity other) {
      const bool shows = is_truth ? is_near(other) || is_own(other) : world.has<Badge>(other);
      return shows ? world.get<Badge>(other).number : 0;
    };
    const bool is_private = !is_truth || is_own(entity);
    std::string line = concat(to_string(world.get<Transform>(entity)), " under ", name(world.parent_of(entity)));
    if (const auto* found = world.find<Gauges>(entity)) {
      Gauges gauges = *found;
      line += concat(" at ", name(std::exchange(gauges.target, {})));
      if (is_truth) gauges.unseen = 0;
      if (!is_private && entity != revealed_) gauges.own = 0;
      line += to_string(gauges);
    }
    if (const auto* ledgers = world.find<Ledgers>(entity))
      line += concat(ledgers->title.view(), ' ', hash_value(ledgers->sums), " owed by ", name(ledgers->debtors[0]));
    if (const auto* locket = world.find<Locket>(entity); locket && is_private)
      line += concat(" locket ", hash_value(*locket));
    return line;
  }

  Replicated& rig_;
  World& world_;
  Random random_;
  List<Entity> all_;
  Level attic_;
  Entity revealed_;
  std::int32_t badges_ = 0;
};

TEST(BadLines, AReplicaComesToExactlyWhatItMaySee) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Replicated rig{seed % 4 == 0 ? 60U : 20U, seed % 3 == 0 ? 4000U : seed % 3 == 1 ? 8000U : 60'000U};
    rig.random = Random::seeded(seed);
    if (seed % 2 == 1) rig.most_at_full_rate = 1;
    Churn churn{rig, rig.join(), seed};
    rig.join({100, 0}, {.keeps_world = false});
    for (std::uint64_t more = seed / 4; more > 0; --more) rig.join({9000, 0}, {.keeps_world = false});
    for (int spell = 0; spell < 3; ++spell) {
      for (const float loss : {0.2F, spell == 1 ? 1.0F : 0.0F, 0.4F}) {
        rig.line = {0.02, 0.05 * static_cast<double>(seed % 5), loss, 0.1F};
        rig.run(loss < 1 ? 25 : 110, [&] {
          for (int change = 0; change < 8; ++change) churn.change();
          churn.renew();
        });
      }
      rig.line.loss = 0.1F;
      const auto has_converged = [&] {
        std::map<std::int32_t, std::string> seen = churn.seen();
        seen.erase(1001);
        return seen == churn.expected();
      };
      for (int second = 0; second < 20 && !has_converged(); ++second) rig.run_seconds(1, [&] { churn.renew(); });
      rig.run_seconds(1.5F, [&] { churn.renew(); });
      std::map<std::int32_t, std::string> seen = churn.seen();
      seen.erase(1001);
      ASSERT_EQ(seen, churn.expected()) << "seed " << seed << ", spell " << spell;
      ASSERT_LE(rig.seen_by().entity_count(), seen.size() + 2);
    }
  }
}

/// So many entities go round and round within player 0's sight, the first ones nearest.
std::function<void()> whirl(Replicated& rig, std::int32_t count) {
  for (std::int32_t badge = 0; badge < count; ++badge)
    rig.world().add(rig.place(2000 + badge, {}), Sprite{"whirler.png"});
  return [&world = rig.world(), count] {
    for (auto [badge, at] : world.query<const Badge, Transform, With<Sprite>>()) {
      const float radius = 20 + 230 * static_cast<float>(badge.number - 2000) / static_cast<float>(count);
      const float way = 80 * static_cast<float>(world.tick()) * world.dt();
      at.position = Rotation::from_radians(way / radius + static_cast<float>(badge.number)) * Vec2{radius, 0};
    }
  };
}

std::size_t most_in_a_second(const Replicated& rig) {
  const std::vector<std::size_t>& bytes = rig.guests[0].bytes_by_tick;
  std::size_t most = 0;
  for (auto end = bytes.begin() + rig.game.settings.tick_rate; end < bytes.end(); ++end)
    most = std::max(most, std::accumulate(end - rig.game.settings.tick_rate, end, std::size_t{0}));
  return most;
}

/// The oldest that each has been, by the client's ids.
void note_ages(const Replicated& rig, std::map<Entity, double>& ages) {
  rig.guests[0].replica->each_sighting(
      [&ages](const Sighting& each) { ages[each.entity] = std::max(ages[each.entity], each.age_seconds); });
}

TEST(Budget, HoldsInACrowdWhereTheNearestAreFreshestAndNoneStarves) {
  for (const std::uint32_t tick_rate : {20, 60}) {
    Replicated rig{tick_rate};
    rig.join();
    const auto move = whirl(rig, 400);
    rig.run_seconds(4, move);
    std::map<Entity, double> ages;
    rig.run_seconds(2, [&] {
      move();
      note_ages(rig, ages);
    });
    EXPECT_LE(most_in_a_second(rig), 8000U);
    EXPECT_GE(most_in_a_second(rig), 7500U);
    EXPECT_NEAR(rig.guests[0].traffic.size(), 6 * 20, 2);
    ASSERT_EQ(ages.size(), 401U);
    EXPECT_LT(ages[rig.seen(1000)], 0.1);
    EXPECT_LT(ages[rig.seen(2000)], 0.7 * ages[rig.seen(2399)]);
    for (const auto& [entity, age] : ages) EXPECT_LT(age, 1);
  }
}

TEST(Budget, HasRoomForSixtyMoversInEachPacket) {
  Replicated rig;
  rig.line.lag = 0.03;
  rig.join();
  const auto move = whirl(rig, 60);
  rig.run_seconds(2, move);
  std::map<Entity, double> ages;
  rig.run_seconds(2, [&] {
    move();
    note_ages(rig, ages);
  });
  for (const auto& [entity, age] : ages) EXPECT_LT(age, 0.12);
  rig.run_seconds(1);
  EXPECT_LE(rig.guests[0].traffic.back().size(), 12U) << "what is at rest costs nothing";
}

TEST(Budget, HoldsWhenPlayersTakeTurns) {
  for (const std::size_t players : {2, 3, 4, 7}) {
    Replicated rig;
    rig.most_at_full_rate = 1;
    while (rig.guests.size() < players) rig.join({5000.0F * static_cast<float>(rig.guests.size()), 0});
    rig.run_seconds(6, whirl(rig, 400));
    const std::size_t turns = std::min<std::size_t>(players, 4);
    const std::vector<std::size_t>& bytes = rig.guests[0].bytes_by_tick;
    EXPECT_EQ(bytes.size() - static_cast<std::size_t>(std::ranges::count(bytes, 0U)), 120 / turns);
    const std::size_t in_three_seconds = std::accumulate(bytes.end() - 60, bytes.end(), std::size_t{0});
    EXPECT_LE(in_three_seconds, 3 * 8000U);
    EXPECT_GE(in_three_seconds, 3 * 7000U);
  }
}

TEST(Budget, CountsOtherTraffic) {
  Replicated rig;
  rig.join();
  const auto move = whirl(rig, 400);
  rig.run_seconds(3, [&] {
    move();
    rig.replicator->charge({0}, 150);
  });
  EXPECT_LE(most_in_a_second(rig), 8000U - 19 * 150);
}

TEST(Budget, WhatIsLargerThanAPacketArrivesWithoutStarvingTheRest) {
  Replicated rig;
  rig.line = {.lag = 0.03, .loss = 0.05F};
  const Entity body = rig.join();
  const auto move = whirl(rig, 20);
  rig.run_seconds(1, move);
  Locket& locket = rig.world().add<Locket>(body);
  for (std::uint32_t number = 0; number < 5000; ++number) locket.numbers.push_back(number * 7919);
  const std::uint64_t hash = hash_value(locket);
  List<Entity> listings;
  for (std::uint32_t number = 0; number < 2000; ++number)
    listings.push_back(rig.world().spawn_in(Level{}, Locket{{number}}));
  std::map<Entity, double> ages;
  const auto go_on = [&] {
    move();
    for (const Entity listing : listings) reveal<Locket>(rig.world(), {0}, listing);
    note_ages(rig, ages);
  };
  rig.run_seconds(1, go_on);
  rig.place(1, {});
  rig.run_seconds(0.6F, go_on);
  EXPECT_TRUE(rig.seen(1));
  EXPECT_FALSE(rig.seen_by().has<Locket>(rig.seen(1000)));
  rig.run_seconds(10, go_on);
  EXPECT_EQ(hash_value(rig.seen_by().get<Locket>(rig.seen(1000))), hash);
  EXPECT_EQ(rig.seen_by().query<const Locket>().in(Level{}).size(), 2000U);
  EXPECT_LT(ages[rig.seen(2019)], 0.25);
  EXPECT_LE(most_in_a_second(rig), 8000U);
}

TEST(Budget, AnEntityWithMoreChangesThanAPacketHoldsStillKeepsUp) {
  Replicated rig;
  rig.join();
  const Entity flag = rig.place(1, {});
  rig.world().add<Flutter>(flag);
  rig.run(40, [&] {
    for (auto& row : rig.world().edit<Flutter>(flag).waves) {
      for (float& wave : row) wave = rig.random.range(0.0F, 1.0F);
    }
  });
  rig.run_seconds(1);
  EXPECT_EQ(hash_value(rig.seen_by().get<Flutter>(rig.seen(1))), hash_value(rig.world().get<Flutter>(flag)));
  EXPECT_LE(most_in_a_second(rig), 8000U);
}

TEST(BadLines, AnEarlierClientsPacketsDoNoHarm) {
  Replicated rig;
  rig.line = {.lag = 0.1, .jitter = 0.4};
  rig.join();
  const auto move = whirl(rig, 10);
  for (const int ticks : {30, 2, 30}) {
    rig.run(ticks, move);
    rig.replicator->add({0});
    rig.guests[0].replica = std::make_unique<Replica>(rig.game, Player{0});
  }
  rig.run_seconds(4);
  EXPECT_EQ(rig.seen_by().entity_count(), 11U);
}

TEST(BadLines, AClientThatNeverAcknowledgesIsRefusedInTheEnd) {
  Replicated rig;
  rig.join();
  rig.run(5);
  rig.line.loss = 1;
  rig.run(50, [&] { rig.world().cue(Sermon{{0}, std::string(100'000, 'a')}); });
  rig.line.loss = 0;
  EXPECT_EQ(fault_of([&] { rig.run(2); }), "the client does not keep up with what is sent to it");
}

TEST(BadLines, SpoiltPacketsAreAFaultAtWorst) {
  Replicated rig;
  Churn churn{rig, rig.join({}, {.visit = 1}), 1};
  rig.run(40, [&] {
    for (int change = 0; change < 8; ++change) churn.change();
  });
  int faults = 0;
  for (int attempt = 0; attempt < 150; ++attempt) {
    Replica replica{rig.game, {0}, {.visit = 1}};
    double now = 0;
    const std::string fault = fault_of([&] {
      for (Bytes packet : rig.guests[0].traffic) {
        if (rig.random.chance(0.1F))
          packet[rig.random.below(static_cast<std::uint32_t>(packet.size()))] ^= std::byte{1} << rig.random.below(8);
        replica.receive(packet, Delivery::unreliable, now += 0.05);
        replica.update(now, {}, [](ByteView, Delivery) {});
      }
    });
    faults += fault != "no fault" ? 1 : 0;
  }
  EXPECT_GT(faults, 20);
}

}  // namespace
}  // namespace orrery::test
