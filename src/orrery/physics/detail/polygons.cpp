#include "orrery/physics/detail/polygons.hpp"

#include <algorithm>

#include "orrery/core/text.hpp"

namespace orrery::detail {
namespace {

using Polygon = std::vector<Vec2>;
using Corner = std::array<Vec2, 3>;

/// A corner with its two neighbours.
Corner corner_at(std::span<const Vec2> points, std::size_t index) {
  return {points[(index + points.size() - 1) % points.size()], points[index], points[(index + 1) % points.size()]};
}

/// Positive if the way from `a` through `b` to `c` bends clockwise.
float bend(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }
float bend(const Corner& corner) { return bend(corner[0], corner[1], corner[2]); }

/// Repeated corners count as flat, and so do spikes with no width.
void drop_flat_corners(Polygon& points) {
  for (std::size_t index = 0, kept = 0; points.size() >= 3 && kept < points.size();) {
    index %= points.size();
    const Corner corner = corner_at(points, index);
    if (math::abs(bend(corner)) > 1e-6F * distance(corner[0], corner[1]) * distance(corner[1], corner[2])) {
      ++index, ++kept;
    } else {
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
      kept = 0;
    }
  }
}

/// Edges that only touch do not cross, so a ring may be drawn with a cut that leads to its hole.
bool edges_cross(const Polygon& points) {
  const auto parts = [](Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
    return math::sign(bend(from, to, a)) * math::sign(bend(from, to, b)) < 0;
  };
  for (std::size_t i = 2; i < points.size(); ++i) {
    const Vec2 a = points[i], b = points[(i + 1) % points.size()];
    for (std::size_t j = i + 1 == points.size() ? 1 : 0; j + 1 < i; ++j) {
      if (parts(a, b, points[j], points[j + 1]) && parts(points[j], points[j + 1], a, b)) return true;
    }
  }
  return false;
}

/// For a clockwise polygon whose edges do not cross.
bool is_convex(const Polygon& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (bend(corner_at(points, i)) < 0) return false;
  }
  return true;
}

/// Whether the corner can be cut off a clockwise polygon.
bool is_ear(const Polygon& points, const Corner& ear) {
  return bend(ear) > 0 && std::ranges::none_of(points, [&](Vec2 point) {
           return std::ranges::find(ear, point) == ear.end() && bend(ear[0], ear[1], point) >= 0 &&
                  bend(ear[1], ear[2], point) >= 0 && bend(ear[2], ear[0], point) >= 0;
         });
}

/// Joins `other` to `piece` if they share an edge, and the two make one convex piece.
bool absorb(Convex& piece, const Convex& other) {
  thread_local Polygon both;
  for (std::uint32_t i = 0; i < piece.count; ++i) {
    for (std::uint32_t j = 0; j < other.count; ++j) {
      if (piece.corners[i] != other.corners[j] ||
          piece.corners[(i + 1) % piece.count] != other.corners[(j + other.count - 1) % other.count]) {
        continue;
      }
      both.clear();
      for (std::uint32_t k = 1; k < piece.count; ++k) both.push_back(piece.corners[(i + k) % piece.count]);
      for (std::uint32_t k = 0; k + 1 < other.count; ++k) both.push_back(other.corners[(j + k) % other.count]);
      if (both.size() > Convex::most_corners || !is_convex(both)) return false;
      piece = Convex::of(both);
      return true;
    }
  }
  return false;
}

/// Cuts off ears, and joins each to as many of the earlier pieces as it can. False if it runs out of ears.
bool cut_up(Polygon& points, std::vector<Convex>& pieces) {
  const std::size_t first = pieces.size();
  for (std::size_t index = 0, misses = 0; points.size() >= 3;) {
    if (misses++ == points.size()) return false;
    index = (index + 1) % points.size();
    const Corner corner = corner_at(points, index);
    const bool is_flat = bend(corner) == 0;
    if (!is_flat && !is_ear(points, corner)) continue;
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    misses = 0;
    if (is_flat) continue;
    Convex piece = Convex::of(corner);
    for (std::size_t i = pieces.size(); i-- > first;) {
      if (absorb(piece, pieces[i])) pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
    }
    pieces.push_back(piece);
  }
  for (Convex& piece : std::span{pieces}.subspan(first)) {
    points.assign(piece.points().begin(), piece.points().end());
    drop_flat_corners(points);
    if (points.size() >= 3) piece = Convex::of(points);
  }
  return true;
}

}  // namespace

std::string split_polygon(std::span<const Vec2> corners, std::vector<Convex>& pieces) {
  // Cutting one up can take the cube of its corners.
  constexpr std::size_t most_corners = 1024;
  if (corners.size() > most_corners) {
    return concat("has ", corners.size(), " corners, and the limit is ", most_corners,
                  "; split it, or draw it as a polyline");
  }
  constexpr const char* crosses = "crosses itself; move a corner, or draw two shapes";
  thread_local Polygon points;
  points.assign(corners.begin(), corners.end());
  drop_flat_corners(points);
  if (points.size() < 3) return "has no area; widen it, or draw it as a polyline";
  float area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) area += bend(points[0], points[i - 1], points[i]);
  if (area == 0 || edges_cross(points)) return crosses;
  if (area < 0) std::ranges::reverse(points);

  if (points.size() > Convex::most_corners || !is_convex(points)) return cut_up(points, pieces) ? "" : crosses;
  pieces.push_back(Convex::of(points));
  return {};
}

}  // namespace orrery::detail
