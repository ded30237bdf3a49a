#include <gtest/gtest.h>

#include "spoilt_world.hpp"

namespace orrery::fuzz {
namespace {

/// What it looks for is a hang, a crash, or a report from a sanitizer.
TEST(AnyNumbers, EachExtremeInEachFieldPlaysOnOrIsAFault) {
  ASSERT_TRUE(SpoiltWorld{}.check_and_play());
  int played = 0, refused = 0;
  for (std::size_t number = 0, count = SpoiltWorld{}.number_count(); number < count; ++number) {
    for (const std::uint32_t bits : extreme_bits) {
      SpoiltWorld spoilt;
      spoilt.set(number, bits);
      ++(spoilt.check_and_play() ? played : refused);
    }
  }
  EXPECT_GT(played, 2 * refused);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace orrery::fuzz
