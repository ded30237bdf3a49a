#include "../../examples/hopper/hopper.hpp"

#include "cued.hpp"
#include "orrery/timeline/synctest.hpp"
#include "support/worlds.hpp"

namespace hopper {
namespace {

/// Plays as a person would: it looks at the world, and changes it only through the controls. Places are in tiles.
struct Hopper : testing::Test {
  Hopper() {
    game.add(rules);
    use_folder(game, HOPPER_ASSETS);
    world = game.start();
    game.step(world, test::joining());
  }

  void tick() {
    TickInput input;
    InputFrame& frame = input.of({0}).frame;
    frame.set_axis(game.controls.axis_slot("move"), stick);
    frame.set_button(game.controls.button_slot("action"), jumps);
    frame.set_button(game.controls.button_slot("rewind"), rewinds && has_watch);
    frame.set_button(game.controls.button_slot("retry"), retries);
    game.step(world, input);
    for (const Scored& scored : test::cued<Scored>(world)) scores.push_back(scored.value);
  }
  void wait(float seconds) {
    for (std::uint32_t ticks = world.ticks(seconds); ticks > 0; --ticks) tick();
  }
  /// It gives up when the stage is over, or after ten seconds.
  void until(const std::function<bool()>& is_done) {
    for (int ticks = 0; ticks < 600 && is_playing() && !is_done(); ++ticks) tick();
  }

  bool is_playing() const { return world.state<Act>() == Act::play && !world.query<With<Character>>().empty(); }
  template <class T>
  Vec2 place_of() const {
    return std::get<0>(*world.query<const Transform, With<T>>().begin()).position / 16;
  }
  Vec2 frog() const { return place_of<Character>(); }
  const Character& body() const { return std::get<0>(*world.query<const Character>().begin()); }
  const Journey& journey() const { return world.get<Journey>(); }

  /// Tilts the stick towards a place, and returns whether the frog is there.
  bool head_for(float x) {
    stick.x = math::clamp(x - frog().x, -1.0F, 1.0F);
    return math::abs(stick.x) < 0.15F;
  }
  void walk_to(float x) {
    until([&] { return head_for(x) && body().grounded(); });
    stick = {};
  }
  void hop_to(const std::function<float()>& x) {
    jumps = true;
    tick();
    until([&] {
      head_for(x());
      return body().grounded();
    });
    jumps = false;
    stick = {};
    tick();
  }
  void hop_to(float x) {
    hop_to([x] { return x; });
  }
  void drop_to(float y) {
    stick = {0, 1};
    until([&] { return frog().y > y - 0.1F; });
    stick = {};
  }
  bool is_platform_within(Box area) const {
    for (auto [at] : world.query<const Transform, With<Track>>()) {
      if (area.contains(at.position / 16)) return true;
    }
    return false;
  }

  void solve_stroll() {
    walk_to(9.5F);
    for (int i = 0; i < 3; ++i) hop_to(9.5F);
    drop_to(10);
    walk_to(13.3F);
    until([&] { return place_of<Track>().x < 15.6F; });
    hop_to([&] { return place_of<Track>().x; });
    until([&] { return frog().y < 8.1F; });
    hop_to(22.5F);
    walk_to(23.5F);
    drop_to(12);
    walk_to(25.5F);
  }

  void solve_well() {
    walk_to(12.5F);
    until([&] { return frog().y > 12.4F; });
    walk_to(7.4F);
    hop_to(3);
    walk_to(3);
    walk_to(4.6F);
    hop_to(9);
    walk_to(10);
    hop_to(12.5F);
    walk_to(16.4F);
    hop_to(20);
    walk_to(20.5F);
    walk_to(18.6F);
    hop_to(15);
    hop_to(12.5F);
    rewinds = true;
    until([&] { return frog().y < 6.01F; });
    walk_to(16.7F);
    hop_to(20.5F);
    walk_to(21.8F);
    hop_to(24.5F);
    walk_to(27);
  }

  void solve_gatehouse() {
    walk_to(8);
    wait(2);
    walk_to(10.5F);
    hop_to(14);
    walk_to(20);
    hop_to(20);
    rewinds = true;
    walk_to(26);
  }

  void solve_river() {
    const auto log = [&] { return place_of<Track>().x; };
    walk_to(3.5F);
    until([&] { return log() < 5.6F; });
    hop_to(5.5F);
    rewinds = true;
    until([&] { return frog().x > 7.7F; });
    hop_to(log);
    until([&] { return frog().x > 10.5F; });
    hop_to(13);
    rewinds = false;
    for (int i = 0; i < 3; ++i) hop_to(14);
    drop_to(11);
    walk_to(15.5F);
    rewinds = true;
    until([&] { return log() > 15.5F; });
    hop_to(log);
    until([&] { return frog().x > 19.2F; });
    hop_to(log);
    until([&] { return log() > 22.4F; });
    hop_to(25);
    walk_to(25.6F);
  }

  void solve_falls() {
    walk_to(3.6F);
    wait(9);
    rewinds = true;
    until([&] { return is_platform_within({{6, 13.5F}, {7, 14}}); });
    hop_to(5.5F);
    until([&] { return frog().y < 6.5F; });
    hop_to(2);
    walk_to(1.5F);
    hop_to(2.6F);
    until([&] { return is_platform_within({{6, 7.5F}, {7, 8}}); });
    hop_to(6);
    walk_to(7.5F);
    until([&] { return frog().y < 4.5F; });
    hop_to(10);
    rewinds = false;
    hop_to(10.5F);
    walk_to(14.8F);
    wait(5);
    walk_to(17.5F);
    hop_to(21);
    walk_to(23.4F);
    hop_to(26.8F);
    walk_to(26.8F);
  }

  /// Returns whether the stage was cleared at the first go.
  bool solve() {
    constexpr std::array solutions{&Hopper::solve_stroll, &Hopper::solve_well, &Hopper::solve_gatehouse,
                                   &Hopper::solve_river, &Hopper::solve_falls};
    static_assert(solutions.size() == stages.size());
    const Journey before = journey();
    (this->*solutions.at(before.stage))();
    ended_at = is_playing() ? to_string(frog()) : "";
    rewinds = false;
    wait(1.2F);
    return journey().stage == before.stage + 1 && journey().tumbles == before.tumbles;
  }

  void start() {
    jumps = true;
    tick();
    jumps = false;
    wait(0.2F);
  }
  void start_at(std::uint32_t stage) {
    world.edit<Journey>().stage = stage;
    world.enter(Act::play);
    wait(0.2F);
  }

  Game game{"hopper"};
  World world;
  Vec2 stick;
  bool jumps = false, rewinds = false, retries = false, has_watch = true;
  std::string ended_at;
  std::vector<double> scores;
};

TEST_F(Hopper, EveryStageIsSolvedThroughInputsAlone) {
  wait(0.2F);
  for (const Stage& stage : stages) ASSERT_TRUE(solve()) << stage.map << " " << ended_at;
  EXPECT_EQ(world.state<Act>(), Act::ending);
  wait(2);
  EXPECT_EQ(scores, std::vector<double>{journey().seconds});
  start();
  EXPECT_TRUE(is_playing());
  EXPECT_EQ(journey().stage, 0U);
}

TEST_F(Hopper, TheFirstTickIsTheTitlesBackdropAndPlayFollowsUnasked) {
  EXPECT_EQ(world.state<Act>(), Act::title);
  tick();
  EXPECT_EQ(world.state<Act>(), Act::play);
}

TEST_F(Hopper, WithoutTheWatchOnlyTheFirstSolutionWorks) {
  has_watch = false;
  for (std::uint32_t stage = 0; stage < stages.size(); ++stage) {
    start_at(stage);
    EXPECT_EQ(solve(), stage == 0) << stage;
  }
}

TEST_F(Hopper, ATumbleOrAHeldKeyStartsTheStageAgain) {
  wait(0.2F);
  for (const bool drowns : {true, false}) {
    walk_to(9.5F);
    for (int i = 0; i < 3; ++i) hop_to(9.5F);
    EXPECT_EQ(world.query<With<Firefly>>().size(), 1U);
    if (drowns) {
      drop_to(10);
      stick = {1, 1};
      until([] { return false; });
      stick = {};
    }
    retries = !drowns;
    wait(1);
    EXPECT_EQ(world.query<With<Firefly>>().size(), 2U);
    EXPECT_EQ(frog().x, 1.5F);
    EXPECT_EQ(journey().tumbles, 1U);
  }
}

TEST_F(Hopper, AFrogThatTumblesComesBackWhileAnotherPlaysOn) {
  wait(0.2F);
  game.step(world, test::joining(2));
  for (auto [player, at] : world.query<const Player, Transform>()) at.position = {player.index == 0 ? 80.0F : 330, 170};
  wait(2);
  EXPECT_EQ(journey().tumbles, 1U);
  EXPECT_EQ(world.query<With<Character>>().size(), 2U);
  EXPECT_GT(world.seconds_in<Act>(), 2);
}

TEST_F(Hopper, EveryStagePassesSynctest) {
  for (std::uint32_t stage = 0; stage < stages.size(); ++stage) {
    start_at(stage);
    wait(1);
    World copy = world;
    const std::optional<Desync> desync =
        synctest(copy, {.ticks = 90, .players = 3, .rollback_ticks = 3, .reload_ticks = 10});
    EXPECT_FALSE(desync) << to_string(*desync);
  }
}

}  // namespace
}  // namespace hopper
