#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace orrery::archive {

/// Values that lie at even steps in memory.
struct Run {
  std::byte* first;
  std::size_t count;

  /// Only reading a file writes through a Run.
  Run(const void* start, std::size_t values)
      : first(static_cast<std::byte*>(const_cast<void*>(start))), count(values) {}
};

/// Where the values of one column are in memory: one field of every component of a kind, say, or of all the items of
/// many lists.
struct Values {
  std::span<const Run> runs;
  std::size_t stride = 0;
  std::size_t count = 0;   ///< In all the runs.
  std::size_t offset = 0;  ///< From each step.

  Values(std::span<const Run> all_runs, std::size_t step) : runs(all_runs), stride(step) {
    for (const Run& run : runs) count += run.count;
  }

  /// One run, which must outlive it.
  Values(const Run& run, std::size_t step) : Values(std::span{&run, 1}, step) {}

  Values field_at(std::size_t field_offset) const {
    Values fields = *this;
    fields.offset += field_offset;
    return fields;
  }

  /// `visit(std::byte* value, std::size_t index)`
  template <class Visit>
  void each(Visit visit) const {
    // Copies, which no write through a std::byte* can change.
    const std::size_t step = stride, start = offset;
    std::size_t index = 0;
    for (const Run run : runs) {
      for (std::size_t i = 0; i < run.count; ++i) visit(run.first + start + i * step, index++);
    }
  }
};

/// Calls `work` with an unsigned integer of 1, 2, 4 or 8 bytes.
template <class Work>
auto with_number_of(std::size_t width, Work work) {
  if (width == 1) return work(std::uint8_t{});
  if (width == 2) return work(std::uint16_t{});
  return width == 4 ? work(std::uint32_t{}) : work(std::uint64_t{});
}

}  // namespace orrery::archive
