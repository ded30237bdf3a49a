// Creatures flee, attack, chase or wander as hunters go by: by a tree of 20 nodes, and by the same decisions in a plain
// loop over an array. Both sides call the same functions.

#include "harness.hpp"
#include "orrery/content/project.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"
#include "scratch_project.hpp"

namespace orrery::bench {
namespace {

constexpr const char* tree_text = R"(<root BTCPP_format="4"><BehaviorTree ID="Creature">
<ReactiveFallback>
  <ReactiveSequence>
    <is_hurt/><hunter_within range="120"/><run_off/>
  </ReactiveSequence>
  <Sequence>
    <hunter_within range="12"/><Inverter><is_hurt/></Inverter><strike/><Sleep msec="250"/>
  </Sequence>
  <ReactiveSequence>
    <hunter_within range="90"/><Inverter><is_hurt/></Inverter><close_in/>
  </ReactiveSequence>
  <Sequence>
    <pick_spot spot="{spot}"/><stroll to="{spot}"/><Sleep msec="500"/>
  </Sequence>
</ReactiveFallback>
</BehaviorTree></root>)";
constexpr std::uint32_t strike_ticks = 15, rest_ticks = 30;

struct Creature {
  Vec2 position;
  float health = 100;
  std::uint32_t hunter = 0, blows = 0, random = 1;
};
ORRERY_DESCRIBE(Creature, position, health, hunter, blows, random);

struct Hunters {
  std::array<Vec2, 16> positions;
};
ORRERY_DESCRIBE(Hunters, positions);

void move_hunters(Hunters& hunters, std::uint64_t tick) {
  for (std::size_t i = 0; i < hunters.positions.size(); ++i) {
    const float angle = static_cast<float>(tick) * 0.01F + static_cast<float>(i);
    hunters.positions[i] = Rotation::from_radians(angle).forward() * 150;
  }
}

Vec2 hunter_of(const Creature& creature, const Hunters& hunters) { return hunters.positions[creature.hunter]; }
bool is_hurt(const Creature& creature) { return creature.health < 40; }
bool hunter_within(const Creature& creature, const Hunters& hunters, float range) {
  return length_squared(hunter_of(creature, hunters) - creature.position) < range * range;
}
void step_to(Creature& creature, Vec2 point, float speed) {
  creature.position += normalized(point - creature.position) * speed;
}
void strike(Creature& creature) {
  ++creature.blows;
  creature.health -= 25;
}
Vec2 pick_spot(Creature& creature) {
  creature.random = creature.random * 1664525 + 1013904223;
  creature.health = math::min(creature.health + 30, 100.0F);
  return {static_cast<float>(creature.random >> 23) - 256, static_cast<float>(creature.random >> 14 & 511) - 256};
}
/// Returns whether it is there.
bool stroll(Creature& creature, Vec2 spot) {
  step_to(creature, spot, 1);
  return length_squared(spot - creature.position) < 4;
}

struct PlainCreature {
  enum class Doing : std::uint8_t { nothing, recovering, strolling, resting };

  Creature creature;
  Doing doing = Doing::nothing;
  std::uint32_t ticks_left = 0;
  Vec2 spot;

  void decide(const Hunters& hunters) {
    const Doing before = std::exchange(doing, Doing::nothing);
    const auto wait = [&](Doing kind, std::uint32_t ticks) {
      ticks_left = before == kind ? ticks_left - 1 : ticks;
      if (ticks_left > 0) doing = kind;
    };
    if (is_hurt(creature) && hunter_within(creature, hunters, 120))
      return step_to(creature, hunter_of(creature, hunters), -2);
    if (before == Doing::recovering) return wait(before, 0);
    if (hunter_within(creature, hunters, 12) && !is_hurt(creature))
      return strike(creature), wait(Doing::recovering, strike_ticks);
    if (hunter_within(creature, hunters, 90) && !is_hurt(creature))
      return step_to(creature, hunter_of(creature, hunters), 2);
    if (before == Doing::resting) return wait(before, 0);
    if (before != Doing::strolling) spot = pick_spot(creature);
    doing = stroll(creature, spot) ? Doing::nothing : Doing::strolling;
    if (doing == Doing::nothing) wait(Doing::resting, rest_ticks);
  }
};

struct Range {
  float range = 0;
};
ORRERY_DESCRIBE(Range, range);

struct PickedSpot {
  Out<Vec2> spot;
};
ORRERY_DESCRIBE(PickedSpot, spot);

struct Strolling {
  Vec2 to;
};
ORRERY_DESCRIBE(Strolling, to);

void add_leaves(Game& game) {
  const auto stepping = [](float speed) {
    return [speed](const ActionCall& call) {
      auto& creature = call.world.edit<Creature>(call.self);
      step_to(creature, hunter_of(creature, call.world.get<Hunters>()), speed);
      return Status::running;
    };
  };
  game.actions.add("run_off", stepping(-2));
  game.actions.add("close_in", stepping(2));
  game.actions.add("is_hurt", [](const ActionCall& call) { return is_hurt(call.world.get<Creature>(call.self)); });
  game.actions.add("hunter_within", [](const ActionCall& call, const Range& given) {
    return hunter_within(call.world.get<Creature>(call.self), call.world.get<Hunters>(), given.range);
  });
  game.actions.add("strike", [](const ActionCall& call) { strike(call.world.edit<Creature>(call.self)); });
  game.actions.add("pick_spot", [](const ActionCall& call, PickedSpot& picked) {
    picked.spot = {pick_spot(call.world.edit<Creature>(call.self))};
  });
  game.actions.add("stroll", [](const ActionCall& call, const Strolling& given) {
    return stroll(call.world.edit<Creature>(call.self), given.to) ? Status::success : Status::running;
  });
}

class Field {
 public:
  explicit Field(std::size_t size) {
    project_.write("creature.xml", tree_text);
    game.system(Phase::control, [](World& own) { move_hunters(own.edit<Hunters>(), own.tick()); });
    game.add(behaviour_trees);
    add_leaves(game);
    use_folder(game, project_.folder());

    Random random;
    for (std::size_t i = 0; i < size; ++i) {
      const Creature creature{random.point_in({{-256, -256}, {256, 256}}), random.range(10, 100), random.below(16), 0,
                              static_cast<std::uint32_t>(random.bits())};
      entities_.push_back(world.spawn(creature, parts::Brain{"creature.xml"}));
      plain_.push_back({creature});
    }
    for (int tick = 0; tick < 300; ++tick) {
      game.step(world);
      step_plain();
    }
  }

  void step_plain() {
    move_hunters(hunters_, plain_ticks_++);
    for (PlainCreature& each : plain_) each.decide(hunters_);
  }

  void expect_same_decisions() const {
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      expect_same(hash_value(world.get<Creature>(entities_[i])) == hash_value(plain_[i].creature), "the creatures");
    }
  }

  Game game{"creatures"};
  World world{game};

 private:
  ScratchProject project_;
  std::vector<Entity> entities_;
  std::vector<PlainCreature> plain_;
  Hunters hunters_;
  std::uint64_t plain_ticks_ = 0;
};

Timing decisions(std::size_t size) {
  Field field{size};
  const History history{field.world};
  constexpr int ticks = 10;
  const Timing timing = race(
      static_cast<double>(ticks * size),
      [&](Stopwatch& watch) {
        for (int i = 0; i < ticks; ++i) watch.time([&] { field.game.step(field.world); });
      },
      [&](Stopwatch& watch) {
        for (int i = 0; i < ticks; ++i) watch.time([&] { field.step_plain(); });
      });
  field.expect_same_decisions();
  return timing;
}

/// The most that any Brain holds, beside the 128 bytes that it may.
Timing memory(std::size_t size) {
  const Field field{size};
  std::size_t most = 0;
  for (const auto [brain] : field.world.query<const parts::Brain>()) {
    most = std::max(most, sizeof(brain) + owned_bytes(type_of<parts::Brain>(), &brain));
  }
  return {static_cast<double>(most), 128};
}

const bool added = add({"logic.trees", 0.2, "ns/agent", {10'000}, decisions}) &&
                   add({"logic.trees.size", 1, "bytes/agent", {10'000}, memory});

}  // namespace
}  // namespace orrery::bench
