#include "orrery/timeline/detail/repeated_stream.hpp"

#include <algorithm>

#include "orrery/core/error.hpp"

namespace orrery::online {

void RepeatedStream::take(std::uint64_t offset, ByteView bytes, Bytes& out) {
  require(offset <= received_ + window_bytes && offset + bytes.size() <= received_ + window_bytes,
          "a packet is from too far ahead");
  if (offset + bytes.size() <= received_ || bytes.empty()) return;
  const std::size_t gap = offset > received_ ? offset - received_ : 0;
  bytes = bytes.subspan(offset < received_ ? received_ - offset : 0);
  if (early_.size() < gap + bytes.size()) early_.resize(gap + bytes.size(), -1);
  for (std::size_t i = 0; i < bytes.size(); ++i) early_[gap + i] = std::to_integer<std::int16_t>(bytes[i]);

  const auto missing = std::ranges::find(early_, -1);
  for (auto byte = early_.begin(); byte != missing; ++byte, ++received_) out.push_back(static_cast<std::byte>(*byte));
  early_.erase(early_.begin(), missing);
}

}  // namespace orrery::online
