#include "orrery/render/detail/shadow_lists.hpp"

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

constexpr float least_source_radius = 0.02F;

const Casters::Near& nearest_of(std::span<const Casters::Near> edges) {
  return *std::ranges::min_element(edges, {}, [](const Casters::Near& near) { return length_squared(near.nearest); });
}

/// How far the light is on the inner side of the edge's line.
float depth_behind(Edge edge) { return cross(normalized(edge.to - edge.from), -edge.from); }

/// A torch is often placed on its wall. Returns the way from there to just outside.
Vec2 way_out_of_tiles(std::span<const Casters::Near> edges) {
  const auto& [edge, nearest, is_tiles] = nearest_of(edges);
  const bool is_beside = dot(edge.from, edge.to - edge.from) <= 0 && dot(edge.to, edge.to - edge.from) >= 0;
  if (!is_tiles || !is_beside || depth_behind(edge) < 0) return {};
  return nearest - perpendicular(normalized(edge.to - edge.from));
}

/// The angle of a point, to within 0.005.
float angle_of(Vec2 point) {
  const float x = math::abs(point.x), y = math::abs(point.y), ratio = math::min(x, y) / (math::max(x, y) + 1e-20F);
  float angle = ratio * (math::pi / 4 + 0.273F * (1 - ratio));
  angle = y > x ? math::pi / 2 - angle : angle;
  angle = point.x < 0 ? math::pi - angle : angle;
  return point.y < 0 ? -angle : angle;
}

/// At least how far the penumbra of a corner turns from it, as seen from the light.
float spread_of(Vec2 corner, float source_radius) {
  const float sine = source_radius / math::max(length(corner), source_radius);
  return sine + 0.571F * sine * sine * sine + 0.01F;
}

}  // namespace

ShadowLists::Source ShadowLists::add(Casters& casters, Vec2 center, float reach, float source_radius) {
  std::span<const Casters::Near> edges = casters.around(center, reach);
  if (const Vec2 way = edges.empty() ? Vec2{} : way_out_of_tiles(edges); way != Vec2{}) {
    center += way;
    edges = casters.around(center, reach);
  }
  const float room = edges.empty() ? source_radius : length(nearest_of(edges).nearest);
  const float radius =
      source_radius > least_source_radius ? math::clamp(room, least_source_radius, source_radius) : least_source_radius;
  shadows_.clear();
  for (const auto& [edge, nearest, is_tiles] : edges) {
    // An edge hides only the part of the source that is on its inner side.
    if (depth_behind(edge) < -radius) continue;
    const float from = angle_of(edge.from);
    const float to = from + angle_of({dot(edge.from, edge.to), cross(edge.from, edge.to)});
    const float from_spread = spread_of(edge.from, radius), to_spread = spread_of(edge.to, radius) + 0.005F;
    const auto wedge_at = [](float angle) { return math::floor_to_int(angle * (wedges / (2 * math::pi))); };
    const int first = wedge_at(math::min(from - from_spread, to - to_spread));
    const int last = wedge_at(math::max(from + from_spread, to + to_spread));
    shadows_.push_back({length_squared(nearest), first, math::min(last, first + wedges - 1), edge});
  }
  std::ranges::sort(shadows_, {}, &Shadow::distance);
  return Source{center, radius, write_lists()};
}

std::size_t ShadowLists::write_lists() {
  std::array<std::size_t, wedges> places{};
  for (const Shadow& shadow : shadows_) {
    for (int wedge = shadow.first; wedge <= shadow.last; ++wedge) ++places[wedge & (wedges - 1)];
  }
  std::vector<DataTexture::Texel>& texels = texture_.texels;
  const std::size_t header = texels.size();
  std::size_t end = header + wedges;
  for (std::size_t& place : places) {
    const std::size_t count = std::exchange(place, end);
    texels.push_back({static_cast<float>(end), static_cast<float>(end + count)});
    end += count;
  }
  constexpr std::size_t most_texels = 1 << 24;  // Past this, a float cannot count them.
  require(end < most_texels,
          "too many edges are within reach of lights with shadows; make the lights smaller or fewer");
  texels.resize(end);
  for (const auto& [distance, first, last, edge] : shadows_) {
    for (int wedge = first; wedge <= last; ++wedge) {
      texels[places[wedge & (wedges - 1)]++] = {edge.from.x, edge.from.y, edge.to.x, edge.to.y};
    }
  }
  return header;
}

}  // namespace orrery::detail
