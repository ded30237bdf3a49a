#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace orrery {

/// Scrambles 64 bits, one to one (the SplitMix64 finaliser).
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// A hash of two values, in which their order matters.
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  return mix(mix(first + 0x9e3779b97f4a7c15) ^ second);
}

/// A hash for short strings (FNV-1a) that the compiler can work out. The empty string gives 0.
constexpr std::uint64_t hash_text(std::string_view text) {
  constexpr std::uint64_t basis = 0xcbf29ce484222325;
  std::uint64_t hash = basis;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash ^ basis;
}

/// XXH3 of the bytes, the same on every machine. It is no defence against someone who looks for collisions.
std::uint64_t hash_bytes(const void* bytes, std::size_t size);

}  // namespace orrery
