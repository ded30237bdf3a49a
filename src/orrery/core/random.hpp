#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "orrery/core/error.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/hash.hpp"

namespace orrery {

/// A stream of random numbers (SplitMix64) that is the same on every platform. Keep it in the world.
/// Draw once per statement or inside braces: compilers evaluate a call's arguments and operands in different orders.
struct Random {
  std::uint64_t state = 0;

  /// Different seeds, and different stream names under one seed, give unrelated numbers.
  static constexpr Random seeded(std::uint64_t seed, std::string_view stream = {}) {
    return {mix(seed, hash_text(stream))};
  }
  /// A new stream, for an entity to keep.
  constexpr Random split() { return {mix(bits())}; }

  constexpr std::uint64_t bits() { return mix(state += 0x9e3779b97f4a7c15); }
  /// In [0, 1).
  constexpr float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  constexpr bool chance(float probability) { return unit() < probability; }

  /// In [0, count), without bias. `count` must not be 0.
  std::uint32_t below(std::uint32_t count);
  /// A whole number from `low` to `high`, both included.
  std::int32_t between(std::int32_t low, std::int32_t high);
  /// In [low, high).
  float range(float low, float high);
  /// In [-extent, extent).
  float symmetric(float extent) { return range(-extent, extent); }
  /// In [low, high], likeliest in the middle and falling off in straight lines.
  float centered(float low, float high);
  float gaussian(float mean = 0, float deviation = 1);

  /// In [0, tau).
  float angle() { return range(0, math::tau); }
  /// Of length 1.
  Vec2 direction() { return Rotation::from_radians(angle()).forward(); }
  Vec2 point_in(Box box) { return {range(box.min.x, box.max.x), range(box.min.y, box.max.y)}; }

  /// An index, as likely as its share of the weights. No weight may be negative, and one must be positive.
  std::size_t weighted(std::span<const float> weights);
  std::size_t weighted(std::initializer_list<float> weights) {
    return weighted(std::span{weights.begin(), weights.end()});
  }

  template <class Items>
  auto& pick(Items& items) {
    return items[below(static_cast<std::uint32_t>(std::size(items)))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (auto left = static_cast<std::uint32_t>(std::size(items)); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  bool operator==(const Random&) const = default;
};
ORRERY_DESCRIBE(Random, state);

}  // namespace orrery
