#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Property tests are seeded. Set RC_PARAMS="seed=N max_success=N" to search further.
  setenv("RC_PARAMS", "seed=1", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
