#include "orrery/platform/coarsen.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace orrery::test {
namespace {

TEST(Coarsen, AnAxisKeepsItsRestItsFullTiltAndItsSymmetry) {
  InputFrame frame{.axes = {0, 32767, -32767, 127, 128, -128, 1000, -32768}};
  coarsen_axes(frame);
  EXPECT_EQ(frame.axes, (std::array<std::int16_t, 8>{0, 32767, -32767, 0, 256, -256, 1024, -32767}));
}

TEST(Coarsen, APointerStaysInItsPixel) {
  EXPECT_EQ(coarse_pointer({10.3F, -0.1F}, 0.3F), (Vec2{10.25F, -0.25F}));
  EXPECT_EQ(coarse_pointer({10.3F, -0.1F}, 8), (Vec2{10, -1}));
  EXPECT_TRUE(rc::check([](std::int16_t x, std::uint8_t zoom) {
    const float pixel = 4 / (1 + static_cast<float>(zoom)), exact = static_cast<float>(x) / 37;
    const float coarse = coarse_pointer({exact, 0}, pixel).x;
    RC_ASSERT(math::floor(coarse) == math::floor(exact));
    RC_ASSERT(exact - coarse <= pixel * 1.01F);
  }));
}

}  // namespace
}  // namespace orrery::test
