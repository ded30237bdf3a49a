#include "orrery/physics/detail/tile_clearance.hpp"

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

constexpr float square_pixels = 8, patch_pixels = 8 * square_pixels;
/// Within this, floats are far finer than `slop`. Counting squares from here spares rounding down.
constexpr float clearance_range = 1 << 16;

/// The bits of a patch's squares from `first` to `last`, which may lie outside it.
std::uint64_t squares_between(Int2 first, Int2 last) {
  const auto run = [](std::int32_t from, std::int32_t to, std::int32_t width) {
    return UINT64_MAX << width * math::max(from, 0) & UINT64_MAX >> (64 - width * (math::min(to, 7) + 1));
  };
  return run(first.x, last.x, 1) * 0x0101010101010101U & run(first.y, last.y, 8);
}

}  // namespace

std::uint64_t TileClearance::find_taken(const Source& source, Int2 place) {
  const Vec2 corner = to_vec2(place) * patch_pixels - Vec2{clearance_range, clearance_range};
  std::uint64_t taken = 0;
  const auto mark = [&taken](const SolidTiles::Part& part) {
    // A part that ends on the edge of a square leaves the next one clear.
    const Box bounds = part.shape.bounds();
    const Int2 first = floor_to_int2(bounds.min / square_pixels);
    const Int2 before_end = Int2{-1, -1} - floor_to_int2(-bounds.max / square_pixels);
    const Int2 last{math::max(first.x, before_end.x), math::max(first.y, before_end.y)};
    if (first.x < 8 && first.y < 8 && last.x >= 0 && last.y >= 0) taken |= squares_between(first, last);
  };
  for (SolidTiles& tiles : source.maps) {
    tiles.each_part(source.world, {{}, {patch_pixels, patch_pixels}},
                    source.world.get<Transform>(tiles.map()).position - corner, mark);
  }
  return taken;
}

inline std::uint64_t TileClearance::taken_in(const Source& source, Int2 place) {
  const std::int32_t index = (place.y & (side_ - 1)) * side_ + (place.x & (side_ - 1));
  const auto packed = static_cast<std::uint32_t>(place.y << 16 | place.x);
  Patch& patch = patches_[static_cast<std::size_t>(index)];
  if (patch.place != packed || patch.era != era_) [[unlikely]] {
    if (patch.era == era_) ++displaced_;
    patch = {packed, era_, find_taken(source, place)};
  }
  return patch.taken;
}

bool TileClearance::prepare(const Source& source) {
  constexpr std::int32_t least_side = 16, most_side = 512;
  if (source.version != version_) {
    if (++era_ == 0) *this = {};
    version_ = source.version;
    changed_tick_ = source.world.tick();
  }
  // Where tiles change or maps move on every tick, a patch would never repay its making.
  if (changed_tick_ == source.world.tick()) return false;
  if (patches_.empty() || (displaced_ > patches_.size() / 16 && side_ < most_side)) [[unlikely]] {
    side_ = math::max(least_side, 2 * side_);
    patches_.assign(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_), {});
    displaced_ = 0;
  }
  return true;
}

bool TileClearance::is_clear(const Source& source, const Box& area) {
  constexpr Vec2 range{clearance_range, clearance_range};
  // Rounding must not shrink it.
  const Box counted = area.grown(slop).moved(range);
  const bool is_within =
      counted.min.x > 0 && counted.min.y > 0 && counted.max.x < 2 * range.x && counted.max.y < 2 * range.y;
  if (!is_within || counted.size().x > 2 * patch_pixels || counted.size().y > 2 * patch_pixels) return false;
  const auto square_at = [](Vec2 point) {
    return Int2{static_cast<std::int32_t>(point.x / square_pixels), static_cast<std::int32_t>(point.y / square_pixels)};
  };
  const Int2 first = square_at(counted.min), last = square_at(counted.max);
  if (!prepare(source)) return false;
  std::uint64_t met = 0;
  for (std::int32_t y = first.y >> 3; y <= last.y >> 3; ++y) {
    for (std::int32_t x = first.x >> 3; x <= last.x >> 3; ++x) {
      const Int2 corner{8 * x, 8 * y};
      met |= taken_in(source, {x, y}) & squares_between(first - corner, last - corner);
    }
  }
  return met == 0;
}

}  // namespace orrery::detail
