#include "orrery/core/random.hpp"

namespace orrery {

std::uint32_t Random::below(std::uint32_t count) {
  require(count > 0, "Random: there is nothing to pick from");
  // Draws that would make some results likelier than others are thrown away.
  for (;;) {
    const std::uint64_t scaled = (bits() >> 32) * count;
    const auto fraction = static_cast<std::uint32_t>(scaled);
    if (fraction >= count || fraction >= (0 - count) % count) return static_cast<std::uint32_t>(scaled >> 32);
  }
}

std::int32_t Random::between(std::int32_t low, std::int32_t high) {
  require(low <= high, "Random::between: low is above high");
  const std::uint32_t span = static_cast<std::uint32_t>(high) - static_cast<std::uint32_t>(low);
  const std::uint32_t offset = span == UINT32_MAX ? static_cast<std::uint32_t>(bits()) : below(span + 1);
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(low) + offset);
}

float Random::range(float low, float high) {
  const float value = math::lerp(low, high, unit());
  return value == high ? low : value;  // Rounding can reach the excluded end.
}

float Random::centered(float low, float high) {
  const float first = unit();
  return math::lerp(low, high, (first + unit()) / 2);
}

float Random::gaussian(float mean, float deviation) {
  const float radius = math::sqrt(-2 * math::log(1 - unit()));
  return mean + deviation * radius * math::cos(angle());
}

std::size_t Random::weighted(std::span<const float> weights) {
  double total = 0;
  for (const float weight : weights) {
    require(weight >= 0 && math::is_finite(weight), "Random::weighted: a weight is negative or not finite");
    total += weight;
  }
  require(total > 0, "Random::weighted: no weight is positive");

  double left = static_cast<double>(bits() >> 11) * 0x1p-53 * total;
  std::size_t chosen = 0;
  for (std::size_t i = 0; i < weights.size() && left >= 0; ++i) {
    if (weights[i] > 0) chosen = i;
    left -= weights[i];
  }
  return chosen;
}

}  // namespace orrery
