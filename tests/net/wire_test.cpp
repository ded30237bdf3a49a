#include "wire.hpp"

#include <gtest/gtest.h>

#include "orrery/core/random.hpp"

namespace orrery::test {
namespace {

TEST(Wire, NoSpoiltSeedOfTheFuzzerGetsInOrDisturbsAnyone) {
  Random random = Random::seeded(5);
  for (const Bytes& seed : fuzz::wire_seeds()) {
    for (int turn = 0; turn < 150; ++turn) {
      Bytes spoilt = seed;
      for (int change = 0; change < turn % 4; ++change) {
        const auto replacement = static_cast<std::byte>(random.bits());
        random.pick(spoilt) = replacement;
      }
      EXPECT_NO_THROW(fuzz::try_wire(spoilt));
    }
  }
}

}  // namespace
}  // namespace orrery::test
