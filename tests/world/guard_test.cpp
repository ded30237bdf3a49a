#include <gmock/gmock.h>
#include <sys/time.h>

#include <chrono>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <ctime>
#include <random>
#include <thread>

#include "orrery/archive/save.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// Through these no compiler can work a call out, or drop it.
volatile float given = 0.5F;
volatile long double kept = 0;

void take_sine() { kept = std::sin(given); }

enum class GuardedMode { first };
ORRERY_DESCRIBE(GuardedMode, first);

struct GuardedNote {};
ORRERY_DESCRIBE(GuardedNote);

std::string fault_of_two_ticks(const Game& game) {
  return fault_of([&] {
    World world = game.start();
    TickInput input = joining();
    input.players[0].commands.push_back(Any{GuardedNote{}});
    game.step(world, input);
    input.players[0].leave = true;
    game.step(world, input);
  });
}

std::string fault_of_system(void (*system)()) {
  Game game{"guarded"};
  game.system(Phase::control, system).named("wobble");
  return fault_of_two_ticks(game);
}

TEST(Guard, NamesTheTickTheSystemTheFunctionAndItsReplacement) {
  Game game{"guarded"};
  game.system(Phase::control, [] {});
  game.system(Phase::react, take_sine).named("wobble").when([](const World& world) { return world.tick() == 1; });
  EXPECT_EQ(fault_of_two_ticks(game),
            "tick 1, in wobble: it calls sin (as sinf), which rounds differently on other platforms; use math::sin");
  EXPECT_EQ(fault_of_system([] { kept = std::rand(); }),
            "tick 0, in wobble: it calls rand, which draws numbers from outside the world; use world.random()");
  EXPECT_EQ(fault_of_system([] { kept = std::time(nullptr); }),
            "tick 0, in wobble: it calls time, which reads a clock; use world.tick() or a Timer");
}

template <class T>
struct GuardedMaths : testing::Test {};
using RealTypes = testing::Types<float, double, long double>;
TYPED_TEST_SUITE(GuardedMaths, RealTypes, );

#define EXPECT_CAUGHT(name, call) EXPECT_THAT(fault_of_system([] { kept = (call); }), HasSubstr("it calls " name))

TYPED_TEST(GuardedMaths, CatchesEveryInexactFunction) {
#define X static_cast<TypeParam>(given)
#define EXPECT_CAUGHT_MATH(name, ...) EXPECT_CAUGHT(#name, std::name(__VA_ARGS__))
  EXPECT_CAUGHT_MATH(sin, X);
  EXPECT_CAUGHT_MATH(cos, X);
  EXPECT_CAUGHT_MATH(tan, X);
  EXPECT_CAUGHT_MATH(asin, X);
  EXPECT_CAUGHT_MATH(acos, X);
  EXPECT_CAUGHT_MATH(atan, X);
  EXPECT_CAUGHT_MATH(atan2, X, X);
  EXPECT_CAUGHT_MATH(exp, X);
  EXPECT_CAUGHT_MATH(exp2, X);
  EXPECT_CAUGHT_MATH(expm1, X);
  EXPECT_CAUGHT_MATH(log, X);
  EXPECT_CAUGHT_MATH(log2, X);
  EXPECT_CAUGHT_MATH(log10, X);
  EXPECT_CAUGHT_MATH(log1p, X);
  EXPECT_CAUGHT_MATH(pow, X, X);
  EXPECT_CAUGHT_MATH(cbrt, X);
  EXPECT_CAUGHT_MATH(hypot, X, X);
  EXPECT_CAUGHT_MATH(sinh, X);
  EXPECT_CAUGHT_MATH(cosh, X);
  EXPECT_CAUGHT_MATH(tanh, X);
  EXPECT_CAUGHT_MATH(asinh, X);
  EXPECT_CAUGHT_MATH(acosh, X + 1);
  EXPECT_CAUGHT_MATH(atanh, X);
  EXPECT_CAUGHT_MATH(erf, X);
  EXPECT_CAUGHT_MATH(erfc, X);
  EXPECT_CAUGHT_MATH(tgamma, X);
  EXPECT_CAUGHT_MATH(lgamma, X);
  EXPECT_CAUGHT("", std::abs(std::complex<TypeParam>{X, X}));
  EXPECT_CAUGHT("", std::exp(std::complex<TypeParam>{X, X}).real());
}

TYPED_TEST(GuardedMaths, CatchesWhatOptimisersMakeOfThem) {
  const auto turn = [] {
    const TypeParam angle = X;
    kept = std::sin(angle) + std::cos(angle);
  };
  EXPECT_THAT(fault_of_system(turn), testing::ContainsRegex("use math::(sin|cos)"));
  EXPECT_THAT(fault_of_system([] { kept = std::pow(TypeParam{2}, X); }), HasSubstr("use math::pow"));
  EXPECT_THAT(fault_of_system([] { kept = std::pow(TypeParam{10}, X); }), HasSubstr("use math::pow"));
}

TYPED_TEST(GuardedMaths, LetsExactFunctionsAndTheEnginesOwnPass) {
  const auto exact = [] {
    int exponent = 0;
    kept = std::sqrt(X) + std::floor(X) + std::ceil(X) + std::round(X) + std::trunc(X) + std::nearbyint(X) +
           std::fmod(X, X) + std::remainder(X, X) + std::abs(X) + std::frexp(X, &exponent) + std::ldexp(X, 3) +
           std::copysign(X, X) + std::fmin(X, X) + std::nextafter(X, X);
    kept = math::sin(given) + math::tan(given) + math::asin(given) + math::pow(given, given) + math::log(given);
  };
  EXPECT_EQ(fault_of_system(exact), "no fault");
}

TEST(Guard, CatchesOtherSourcesOfChanceAndOtherClocks) {
  static timeval day;
  static timespec now;
  EXPECT_CAUGHT("random,", random());
  EXPECT_CAUGHT("drand48", drand48());
  EXPECT_CAUGHT("srand", (std::srand(1), 0));  // NOLINT(bugprone-random-generator-seed)
  EXPECT_CAUGHT("std::random_device", std::random_device{}());
  EXPECT_CAUGHT("clock,", std::clock());
  EXPECT_CAUGHT("gettimeofday", gettimeofday(&day, nullptr));
  EXPECT_CAUGHT("clock_gettime", clock_gettime(CLOCK_MONOTONIC, &now));
  EXPECT_CAUGHT("std::chrono::steady_clock::now", std::chrono::steady_clock::now().time_since_epoch().count());
  EXPECT_CAUGHT("std::chrono::system_clock::now", std::chrono::system_clock::now().time_since_epoch().count());
  EXPECT_CAUGHT("std::chrono::", std::chrono::high_resolution_clock::now().time_since_epoch().count());
}

TEST(Guard, CoversEveryKindOfSimulationCode) {
  const std::pair<const char*, Game::Feature> places[] = {
      {"tick 0, in on_start", [](Game& game) { game.on_start(take_sine); }},
      {"tick 0, in on_join", [](Game& game) { game.on_join([](World&, Player) { take_sine(); }); }},
      {"tick 1, in on_join and on_leave", [](Game& game) { game.on_leave([](World&, Player) { take_sine(); }); }},
      {"tick 0, in on_enter", [](Game& game) { game.on_enter(GuardedMode::first, take_sine); }},
      {"tick 0, in on_command",
       [](Game& game) { game.on_command<GuardedNote>([](World&, Player, const GuardedNote&) { take_sine(); }); }},
      {"tick 0, in the listeners of GuardedNote",
       [](Game& game) {
         game.on<GuardedNote>([](World&, const GuardedNote&) { take_sine(); });
         game.on_start([](World& world) { world.queue(GuardedNote{}); });
       }},
      {"tick 1, in the running actions",
       [](Game& game) {
         game.actions.add("sway", [](const ActionCall& call) {
           if (!call.first) take_sine();
           return Status::running;
         });
         game.on_join([](World& world, Player player) { start_action(world, {"sway"}, world.spawn(player)); });
       }},
      {"tick 0, in picky",
       [](Game& game) {
         game.system(Phase::late, [] {}).named("picky").when([](const World&) { return take_sine(), false; });
       }},
  };
  for (const auto& [place, feature] : places) {
    Game game{"guarded"};
    game.add(feature);
    EXPECT_THAT(fault_of_two_ticks(game), AllOf(StartsWith(place), HasSubstr("it calls sin")));
  }
}

TEST(Guard, CoversMigrationsAndLoadHooks) {
  const Game old{"guarded"};
  const Bytes save = *save_world(old.start());
  Game migrating{"guarded"}, mending{"guarded"};
  migrating.saves.migrate(1, [](World&, OldSave&) { take_sine(); });
  mending.saves.on_load([](World&, OldSave&) { take_sine(); });
  EXPECT_THAT(to_string(load_world(migrating, save).errors()), HasSubstr("in migration 1: it calls sin"));
  EXPECT_THAT(to_string(load_world(mending, save).errors()), HasSubstr("in on_load: it calls sin"));
}

TEST(Guard, LeavesTheViewLoadersOtherThreadsAndUnguardedCodeFree) {
  Game game{"guarded"};
  game.content.set_loader<int>([](const Content&, Name) -> Result<int> { return take_sine(), 7; });
  game.system(Phase::control, [](World& world) {
    EXPECT_EQ(world.content().get<int>("seven"), 7);
    std::thread{take_sine}.join();
    unguarded([] { kept = std::sin(given) + static_cast<float>(std::clock()); });
  });
  World world = game.start();
  take_sine();
  EXPECT_EQ(fault_of([&] { game.step(world, {}, [](std::string_view) { take_sine(); }); }), "no fault");
  take_sine();
  EXPECT_NEAR(static_cast<double>(kept), 0.4794255, 1e-6);
}

TEST(Guard, HoldsAgainAfterWhatLiftedItAndForgetsATickThatFailed) {
  EXPECT_CAUGHT("cos", (unguarded(take_sine), std::cos(given)));
  EXPECT_CAUGHT("cos", (kept = std::cos(given), unguarded(take_sine), 0));
  EXPECT_CAUGHT("cos", (kept = std::cos(given), fault_of_system([] {}).size()));
  EXPECT_EQ(fault_of_system([] { take_sine(), fail("broken"); }), "tick 0, in wobble: broken");
  take_sine();
  EXPECT_EQ(fault_of_system([] {}), "no fault");
}

}  // namespace
}  // namespace orrery::test
