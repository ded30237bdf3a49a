#include "arena.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::test {
namespace {

/// Lines that are apt to pull the ground from under whatever runs them.
constexpr std::array lines{"hurt(30)",
                           "hurt(500)",
                           "activator.hurt(20)",
                           "destroy",
                           "activator.destroy if chance(0.3)",
                           "caller.destroy",
                           "kill",
                           "resurrect",
                           "activator.kill",
                           "afflict(a)",
                           "afflict(b)",
                           "activator.afflict(a)",
                           "dispel(a)",
                           "dispel(b)",
                           "shoot(s) if chance(0.3)",
                           "area(z) if chance(0.2)",
                           "dash(point(9, 9), status = a)",
                           "knock(20)",
                           "blink(activator)",
                           "recall",
                           "summon(imp)",
                           "steer(activator)",
                           "accompany(activator)",
                           "strike",
                           "cast(spell, activator)",
                           "invoke(spell) if chance(0.3)",
                           "gain_experience(150)",
                           "teleport(point(30, 30))",
                           "set_mark",
                           "heal"};

class Mayhem : public Arena, public testing::WithParamInterface<int> {
 public:
  std::string script() { return concat("[\"", random.pick(lines), "\"]"); }

  std::string rules() {
    std::string text = "[race.any]\nweapon = 'w'\nspells = 'spell'\nstats = { bounty = 90 }\n";
    const auto add = [&](std::string_view start, std::initializer_list<const char*> keys) {
      text += start;
      for (const char* key : keys) text += concat(key, " = ", script(), '\n');
    };
    add("", {"on_hit", "on_hurt", "on_kill", "on_death"});
    add("[weapon.w]\ndamage = 9\nknock = 5\nstyles = 'y'\npasses = 'b'\n", {"on_hit"});
    add(random.chance(0.5F) ? "[style.y]\nshot = 's'\n" : "[style.y]\n", {"on_attack"});
    add("[status.a]\nseconds = 0.2\npulse_seconds = 0.1\ngroup = 'g'\nlikeness = true\ncan = "
        "'pass_walls'\nends_when_hurt = true\n",
        {"on_start", "on_pulse", "on_end"});
    add("[status.b]\nkind = 'buff'\nseconds = 0.3\npulse_seconds = 0.1\ngroup = 'g'\nspread_radius = 9\nlook = { wears "
        "= ['tiles.png'] }\n",
        {"on_start", "on_pulse", "on_end"});
    const std::array flights{"straight", "homing", "orbiting", "jumping"};
    add(concat("[shot.s]\nhits = 2\nseconds = 0.3\nreach = 20\ndamage = 9\nflight = '", random.pick(flights), "'\n"),
        {"on_hit", "on_end"});
    add(concat("[area.z]\nradius = 12\nseconds = 0.2\ndamage = 9\nfollows = ", random.chance(0.5F), '\n'),
        {"on_hit", "on_end"});
    add("[ability.spell]\naim = 'other'\ncast_seconds = 0.05\n", {"on_cast"});
    add("[ground.pit]\nfall_seconds = 0.1\n", {"on_enter", "on_fall"});
    return text;
  }

  Random random = Random::seeded(static_cast<std::uint64_t>(GetParam()));
};

TEST_P(Mayhem, NoScriptsBreakTheWorld) {
  write("prefabs/imp.toml", "Actor = { race = 'any' }\nCollider = { radius = 3 }\nDisplacement = true");
  start(rules(), 2);
  world().spawn(Zone{{{20, 20}, {40, 40}}}, rpg::GroundPatch{{"pit"}});
  List<Entity> all;
  for (std::uint32_t round = 0; round < 12; ++round) {
    all.erase_if([this](Entity entity) { return !world().alive(entity); });
    while (all.size() < 6) {
      const Vec2 place = random.point_in({{0, 0}, {40, 30}});
      world().add(all.push_back(all.size() % 3 == 0 ? hero(place, "any", round % 2) : monster(place, "any")),
                  Sprite{"tiles.png"});
    }
    for (int i = 0; i < 4; ++i) {
      const Entity self = random.pick(all), other = random.pick(all);
      if (const std::string_view line = random.pick(lines); line.find(" if ") == line.npos) order(self, line, other);
    }
    const Script input = holding(random.chance(0.5F) ? "attack" : "ability_1", {0.6F, 0.8F});
    run(6, input);
    ASSERT_TRUE(resumes_exactly(game, world(), round % 4 == 3 ? 4 : 0, input));
    for (const auto [entity, own] : world().query<Entity, const rpg::Health>()) {
      ASSERT_TRUE(own.points >= 0 && own.points <= own.most && math::is_finite(length(at(entity))));
      ASSERT_TRUE(own.points == 0 || !world().has<rpg::Dead>(entity));
    }
  }
  take_errors();  // Scripts that never end, and orders that do not suit, are expected.
}

INSTANTIATE_TEST_SUITE_P(Seeds, Mayhem, testing::Range(0, 12));

}  // namespace
}  // namespace orrery::test
