#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/pictures.hpp"

namespace orrery::detail {

/// A frame's visible Sprites and TileSprites, in the order of drawing: by layer, then by depth, then by entity index.
/// The last keeps overlapping sprites from changing places when the world's rows do.
class SpriteQueue {
 public:
  struct Options {
    Box visible;
    std::span<const std::int16_t> sorted_layers;
    Vec2 parallax_away;  ///< As `parallax_shift` takes it.
    double seconds = 0;  ///< For animated tiles.
  };

  void clear();
  void fill(const Moment& moment, Pictures& pictures, const Options& options);
  /// Those up to and including a layer that have not been taken yet.
  std::span<const Quad> take_through(int layer);

 private:
  struct Entry {
    std::uint64_t rank;  ///< The layer, then the depth.
    std::uint32_t entity;
    std::uint32_t quad;
  };

  struct Block {
    std::span<const Entity> entities;
    const Transform* transforms;
  };

  void add_sprites(const Moment& moment, Pictures& pictures, const Options& options);
  void add_tile_sprites(const Moment& moment, Pictures& pictures, const Options& options);
  void add(const Moment& moment, Box visible, Quad quad, Entity entity, std::uint64_t rank);
  void sort();

  std::vector<Quad> quads_, spare_quads_;
  std::vector<Entry> entries_, spare_entries_;
  std::vector<Block> previous_blocks_;
  std::size_t taken_ = 0;
};

}  // namespace orrery::detail
