#pragma once

#include "orrery/render/detail/pictures.hpp"
#include "orrery/scene/tile.hpp"

namespace orrery::detail {

/// The tile that an animation shows at that time, or `info` itself if it has none.
inline const TileInfo* shown_at(const Tileset& tileset, const TileInfo& info, double seconds) {
  if (info.animation.empty()) return &info;
  std::uint64_t length = 0;
  for (const TileInfo::Frame& frame : info.animation) length += frame.milliseconds;
  std::uint64_t time = length == 0 ? 0 : static_cast<std::uint64_t>(seconds * 1000) % length;
  const TileInfo::Frame* frame = info.animation.data();
  for (; length != 0 && time >= frame->milliseconds; ++frame) time -= frame->milliseconds;
  return frame->tile < tileset.tiles.size() ? &tileset.tiles[frame->tile] : &info;
}

/// It has no size if the tile has no picture.
inline Quad quad_of(Pictures& pictures, const TileInfo& info, const Affine& placement) {
  if (info.picture.image.empty()) return {};
  const Rotation turn = Rotation::facing(placement.x_axis);
  const Vec2 scale{dot(turn.forward(), placement.x_axis), cross(turn.forward(), placement.y_axis)};
  return {.at = {placement.origin, turn}, .scale = scale, .region = pictures.region_of(info.picture)};
}

/// How far something with that parallax factor is moved, when the camera is `away` from the map's parallax origin.
inline Vec2 parallax_shift(Vec2 factor, Vec2 away) { return (Vec2{1, 1} - factor) * away; }

}  // namespace orrery::detail
