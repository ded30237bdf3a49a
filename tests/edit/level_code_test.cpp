#include "orrery/edit/level_code.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/edit/detail/code_text.hpp"
#include "orrery/edit/detail/packer.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::edit {
namespace {

using testing::HasSubstr;

enum class Turf : std::int8_t { sand = -3, grass, pond = 40 };
ORRERY_DESCRIBE(Turf, sand, grass, pond);

struct Course {
  Text title;
  std::int16_t hole = 0;
  List<Turf> turf;
  float wind = 0;
  std::int64_t seed = 0;
};
ORRERY_DESCRIBE(Course, title, (hole, range(-500, 500)), turf, wind, seed);

struct Putt {
  std::int8_t length = 0;
};
ORRERY_DESCRIBE(Putt, length);

struct Green {
  int hole = 1000, ball = 0;
};
ORRERY_DESCRIBE(Green, hole, ball);

/// The ball goes by putts, and one a tick while `action` is held.
Game golf(std::string name = "Mini Golf", std::string version = "1", int slope = 1) {
  Game game{std::move(name), std::move(version)};
  game.on_command<Course>([](World& world, Player, const Course& course) { world.edit<Green>() = {course.hole}; });
  game.on_command<Putt>([slope](World& world, Player, const Putt& putt) {
    require(putt.length != 13, "unlucky");
    world.edit<Green>().ball += slope * putt.length;
  });
  game.system(Phase::control, [](Green& green, const Inputs& inputs) { green.ball += inputs.of({0}).held("action"); });
  return game;
}

LevelRules golf_rules() {
  return {.level = &type_of<Course>(),
          .commands = {&type_of<Putt>()},
          .has_controls = true,
          .most_seconds = 10,
          .fault_of = [](const Any& level) { return level.as<Course>()->hole == 0 ? "its hole is at the tee" : ""; },
          .is_solved = [](const World& world) { return world.get<Green>().ball == world.get<Green>().hole; }};
}

SharedLevel sample() {
  return {Any{Course{"Dune", 25, {Turf::sand, Turf::pond}}}, {{3, {}, {Any{Putt{20}}}}, {10, {1}}, {15, {0}}}, 16};
}

struct LevelCode : testing::Test {
  std::string why_unread(std::string_view text) const { return to_string(read_level_code(game, rules, text).errors()); }
  std::string why_unproved(const SharedLevel& shared) const {
    Proof proof{game, rules, shared};
    EXPECT_TRUE(proof.run());
    EXPECT_EQ(proof.is_solved(), proof.errors().empty());
    return to_string(proof.errors());
  }

  Game game = golf();
  LevelRules rules = golf_rules();
  std::string code = *write_level_code(game, rules, sample());
};

TEST_F(LevelCode, StaysAsItWasFirstWritten) { EXPECT_EQ(code, "minigolf-101AB7E18GYAKGP1N2000000061GF40C811005RZTR"); }

TEST_F(LevelCode, CarriesASolutionThatIsProvedAFewTicksAtATime) {
  Proof proof{game, rules, *read_level_code(game, rules, code)};
  EXPECT_FALSE(proof.run(8));
  EXPECT_NEAR(proof.progress(), 0.5, 0.1);
  EXPECT_TRUE(proof.run(100));
  EXPECT_TRUE(proof.is_solved());
  EXPECT_EQ(proof.world().tick(), 16U);
}

TEST_F(LevelCode, IsFoundInChat) {
  std::string shouted = code, look_alike = code, wide;
  for (char& c : shouted) c = static_cast<char>(std::isupper(c) ? std::tolower(c) : std::toupper(c));
  std::ranges::replace(look_alike, '0', 'O');
  std::ranges::replace(look_alike, '1', 'l');
  for (const char c : code) wide += {c, '\0'};
  for (const std::string& text :
       {"Ann: minigolf is fun, try `" + code + "` and tell me", "\xEF\xBB\xBF" + code + "\r\n", shouted, look_alike,
        wide, code.substr(code.find('-') + 1), code + "\n> " + code}) {
    EXPECT_EQ(why_unread(text), "") << text;
  }
}

TEST_F(LevelCode, SurvivesABreakAtAnyPlace) {
  for (std::size_t at = 0; at <= code.size(); ++at) {
    for (const char* gap : {" ", "\r\n> ", "-\n", "\u200B", "\u00A0", "\u00AD"})
      EXPECT_EQ(why_unread(std::string{code}.insert(at, gap)), "") << at;
  }
}

TEST_F(LevelCode, CallsEachWrongCharacterATypo) {
  for (std::size_t at = code.find('-') + 1; at < code.size(); ++at) {
    for (const char wrong : std::string_view{"0123456789ABCDEFGHJKMNPQRSTUVWXYZ"}) {
      std::string text = code;
      if (std::exchange(text[at], wrong) != wrong) {
        EXPECT_THAT(why_unread(text), HasSubstr("typo")) << text;
      }
    }
  }
}

TEST_F(LevelCode, CallsEachCutACut) {
  for (std::size_t size = code.find('-') + 2; size < code.size(); ++size)
    EXPECT_THAT(why_unread(code.substr(0, size)), HasSubstr("cut short")) << size;
}

TEST_F(LevelCode, NamesOtherCauses) {
  SharedLevel other = sample();
  other.ticks = 99;
  EXPECT_THAT(why_unread(""), HasSubstr("starts with \"minigolf-\""));
  EXPECT_THAT(why_unread("minigolf is a good game, I think"), HasSubstr("no level code"));
  EXPECT_THAT(why_unread(*write_level_code(golf("Darts"), rules, other)), HasSubstr("another game, called \"darts\""));
  EXPECT_THAT(why_unread(code + ' ' + *write_level_code(game, rules, other)), HasSubstr("more than one"));
  EXPECT_THAT(why_unread(code + std::string(longest_pasted_text, ' ')), HasSubstr("too long"));
  // The head of a code of 32 characters in the format 2.
  EXPECT_THAT(why_unread("minigolf-2010M" + std::string(27, 'A')), HasSubstr("newer format"));
  rules.has_controls = false;
  EXPECT_THAT(why_unread(code), HasSubstr("another version"));
}

TEST_F(LevelCode, FromAnotherVersionIsGoodIfItsSolutionStillWorks) {
  const Game same = golf("Mini Golf", "2"), steeper = golf("Mini Golf", "2", 2);
  Proof good{same, rules, *read_level_code(same, rules, code)},
      bad{steeper, rules, *read_level_code(steeper, rules, code)};
  good.run();
  bad.run();
  EXPECT_TRUE(good.is_solved());
  EXPECT_THAT(to_string(bad.errors()), HasSubstr("another version"));
}

TEST_F(LevelCode, IsRefusedIfItsSolutionFailsOrStopsTheGame) {
  SharedLevel shared = sample();
  shared.moves[2].tick = 14;
  EXPECT_THAT(why_unproved(shared), HasSubstr("does not solve"));
  shared.moves[0].commands = {Any{Putt{13}}};
  EXPECT_THAT(why_unproved(shared), HasSubstr("unlucky"));
}

TEST_F(LevelCode, HoldsNothingThatTheRulesForbid) {
  const auto why_unwritten = [this](const auto& change) {
    SharedLevel shared = sample();
    change(shared);
    return to_string(write_level_code(game, rules, shared).errors());
  };
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.moves[0].commands = {s.level}; }), HasSubstr("what none may"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.moves[1].tick = 3; }), HasSubstr("out of order"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.ticks = 601; }), HasSubstr("more than 10 seconds"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.level.as<Course>()->hole = 0; }), HasSubstr("at the tee"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.level.as<Course>()->hole = 501; }),
              HasSubstr("hole is out of range"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.level.as<Course>()->wind = math::infinity; }), HasSubstr("wind"));
  EXPECT_THAT(why_unwritten([](SharedLevel& s) { s.level.as<Course>()->turf.resize(30'000, Turf::sand); }),
              HasSubstr("may have 8000"));

  SharedLevel cheat = sample();
  cheat.moves[0].commands = {Any{Course{.hole = 5}}};
  EXPECT_THAT(why_unproved(cheat), HasSubstr("what none may"));
  rules.most_seconds = 0.1F;
  EXPECT_THAT(why_unread(code), HasSubstr("takes more than"));
  rules.commands.push_back(rules.level);
  EXPECT_THROW(why_unread(code), Fault);
}

TEST_F(LevelCode, RefusesAHugeCountBeforeMakingRoom) {
  const std::vector<bool> sound = *from_code_text(game.name, code);
  Packer packer;
  for (std::size_t i = 0; i < 20; ++i) packer.flag(sound[i]);
  packer.open(std::uint64_t{1} << 40, 2);
  EXPECT_THAT(why_unread(*to_code_text(game.name, packer.bits())), HasSubstr("too large"));
}

RC_GTEST_FIXTURE_PROP(LevelCode, GivesBackWhatWasWritten,
                      (const std::string& title, std::int64_t seed, const std::vector<std::int8_t>& putts)) {
  const auto hole = *rc::gen::distinctFrom(rc::gen::inRange<std::int16_t>(-500, 501), std::int16_t{0});
  SharedLevel shared{Any{Course{title, hole, {Turf::grass}, 0.1F * hole, seed}}};
  for (const std::int8_t length : putts) {
    InputFrame frame{*rc::gen::arbitrary<std::uint32_t>(), {}, {1.5F * length, 2}};
    frame.axes[length & 7] = *rc::gen::arbitrary<std::int16_t>();
    shared.moves.push_back({shared.ticks, frame, {Any{Putt{length}}}});
    shared.ticks += *rc::gen::inRange(1U, 6U);
  }
  const SharedLevel read = *read_level_code(game, rules, *write_level_code(game, rules, shared));
  RC_ASSERT(hash_value(read.level) == hash_value(shared.level) && read.ticks == shared.ticks);
  RC_ASSERT(read.moves.size() == shared.moves.size());
  for (std::size_t i = 0; i < read.moves.size(); ++i) {
    const Move &a = read.moves[i], &b = shared.moves[i];
    RC_ASSERT(a.tick == b.tick && a.frame == b.frame && hash_value(a.commands) == hash_value(b.commands));
  }
}

RC_GTEST_FIXTURE_PROP(LevelCode, WithAnyBitsAndARightChecksumIsRefusedOrWithinTheRules, ()) {
  std::vector<bool> bits = *from_code_text(game.name, code);
  for (int flips = *rc::gen::inRange(1, 5); flips > 0; --flips)
    bits[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(20, bits.size()))].flip();
  const Result<SharedLevel> shared = read_level_code(game, rules, *to_code_text(game.name, bits));
  const bool is_sound = shared ? static_cast<bool>(write_level_code(game, rules, *shared))
                               : to_string(shared.errors()).find("not allowed") != std::string::npos;
  RC_ASSERT(is_sound);
}

}  // namespace
}  // namespace orrery::edit
