#include "orrery/server/detail/replication/block_copy.hpp"

#include <cstring>

#include "orrery/core/hash.hpp"

namespace orrery::replication {
namespace {

bool differ(const std::byte* a, const std::byte* b, std::size_t size) {
  if (size < sizeof(std::uint64_t)) return std::memcmp(a, b, size) != 0;
  // Values are short, so a call would cost more than the comparing.
  const auto word = [](const std::byte* at) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, at, sizeof bits);
    return bits;
  };
  const std::size_t last = size - sizeof(std::uint64_t);
  std::uint64_t unlike = word(a + last) ^ word(b + last);
  for (std::size_t at = 0; at < last; at += sizeof(std::uint64_t)) unlike |= word(a + at) ^ word(b + at);
  return unlike != 0;
}

}  // namespace

std::uint64_t BlockCopy::hash_of(const Layout& layout, const void* value) {
  references_.clear();
  std::uint64_t hash = Digest{references_}.of_all(layout, value);
  for (const Reference& reference : references_) hash = mix(mix(hash, reference.position), reference.id);
  return hash;
}

void BlockCopy::compare(const detail::Block& block, std::span<const Watched> watched, std::uint64_t stamp,
                        Changes& changes) {
  const std::uint32_t rows = block.rows_of(block.table->count);
  bool has_newcomers = false;
  entities_.resize(rows);
  for (std::uint32_t row = 0; row < rows; ++row) {
    const bool is_new = std::exchange(entities_[row], block.entities()[row]) != block.entities()[row];
    changes[row] = is_new ? every_column : 0;
    has_newcomers = has_newcomers || is_new;
  }

  copies_.resize(block.spans.size());
  for (const auto [column, bulky] : watched) {
    const detail::Span& span = block.spans[column];
    if (span.stamp <= stamp && !has_newcomers) continue;
    Copy& copy = copies_[column];
    copy.stride = bulky ? 0 : span.stride;
    copy.bytes.resize(rows * (bulky ? sizeof(std::uint64_t) : span.stride));
    if (bulky) {
      for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint64_t hash = hash_of(*bulky, span.at(row));
        std::byte* const kept = &copy.bytes[row * sizeof hash];
        if (std::memcmp(kept, &hash, sizeof hash) != 0) changes[row] |= bit_of(column);
        std::memcpy(kept, &hash, sizeof hash);
      }
    } else if (span.stride != 0 && std::memcmp(copy.bytes.data(), span.values, copy.bytes.size()) != 0) {
      copy.is_behind = true;
      for (std::uint32_t row = 0; row < rows; ++row)
        changes[row] |= differ(&copy.bytes[row * span.stride], span.at(row), span.stride) ? bit_of(column) : 0;
    }
  }
}

void BlockCopy::catch_up(const detail::Block& block, std::span<const Watched> watched) {
  for (const Watched& each : watched) {
    Copy& copy = copies_[each.column];
    if (std::exchange(copy.is_behind, false))
      std::memcpy(copy.bytes.data(), block.spans[each.column].values, copy.bytes.size());
  }
}

}  // namespace orrery::replication
