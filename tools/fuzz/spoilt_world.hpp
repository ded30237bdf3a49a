#pragma once

#include <array>
#include <span>
#include <vector>

#include "orrery/world/world.hpp"

namespace orrery::fuzz {

/// As integers and as floats: 0, the least, the greatest and other large ones, infinity and NaN.
inline constexpr std::array<std::uint32_t, 8> extreme_bits{0,          1,          0x00ffffff, 0x7f7fffff,
                                                           0x7f800000, 0x80000000, 0xc7800000, 0x7fffffff};

/// Steps a world of the sample game and rewinds it. Returns false if that ends in a Fault.
bool play_on(World world);

/// A world of the sample game, in which any number can be replaced.
class SpoiltWorld {
 public:
  SpoiltWorld();
  SpoiltWorld(const SpoiltWorld&) = delete;

  std::size_t number_count() const { return numbers_.size(); }
  void set(std::size_t number, std::uint32_t bits);
  /// A save may hold any numbers, so only the checks on loading stand between them and a tick. Returns false if those
  /// or the ticks end in a Fault. Call it once.
  bool check_and_play();

 private:
  void list_numbers(const TypeInfo& type, void* value);

  World world_;
  std::vector<std::span<std::byte>> numbers_;
};

}  // namespace orrery::fuzz
