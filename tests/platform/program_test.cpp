#include "orrery/platform/program.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>

namespace orrery::test {
namespace {

TEST(ProgramDeathTest, ACrashSaysItsLatestWordsAndStaysACrash) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto crash_after = [](const char* words) {
    say_on_crash("first");
    say_on_crash(words);
    std::abort();
  };
  EXPECT_EXIT(crash_after("second"), testing::KilledBySignal(SIGABRT), testing::Eq("second"));
  EXPECT_EXIT(crash_after(""), testing::KilledBySignal(SIGABRT), testing::Eq(""));
}

}  // namespace
}  // namespace orrery::test
