#pragma once

#include <span>
#include <vector>

#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/pictures.hpp"
#include "orrery/render/detail/quad_queue.hpp"

namespace orrery::detail {

class SpriteStyles;

/// Queues a level's Sprites and TileSprites that may be visible.
class SpriteFinder {
 public:
  struct Options {
    Box visible;
    std::span<const std::int16_t> sorted_layers;
    Vec2 parallax_away;  ///< As `parallax_shift` takes it.
    double seconds = 0;  ///< For animated tiles.
    SpriteStyles* styles = nullptr;
  };

  SpriteFinder(Pictures& pictures, QuadQueue& queue) : pictures_(pictures), queue_(queue) {}

  void add_sprites(const Moment& moment, const Options& options);
  void add_tile_sprites(const Moment& moment, const Options& options);

 private:
  struct Rows {
    std::span<const Entity> entities;
    const Transform* transforms = nullptr;
    const Sprite* sprites = nullptr;

    bool has(Entity entity, std::size_t row) const { return row < entities.size() && entities[row] == entity; }
  };

  struct Row {
    Entity entity;
    const Transform* transform;
    const Sprite* sprite;
  };

  static void list_rows(const World& world, Level level, std::vector<Rows>& all);
  /// Where most of those entities were a tick ago, if it is known.
  Rows find_before(const World& previous, const Rows& now);

  /// Adds the rows from `row` on for as long as they need no lookups, and returns the first that does, or their count.
  template <bool corrects>
  std::size_t add_ordinary(const Moment& moment, const Options& options, Rows now, Rows before, std::size_t row);
  void add_unusual(const Moment& moment, const Options& options, const Row& row);
  /// Where layers are sorted, a Pinned sprite comes just over its parent's, wherever its own foot is.
  std::uint32_t depth_among(const Moment& moment, const Options& options, const Row& row, std::uint32_t own);
  void add_strays(const Moment& moment, const Options& options);
  /// Adds it if it is visible, and likewise its copies across the edges of a Wrap.
  void add_all_over(const Moment& moment, const Options& options, Entity entity, Quad quad, std::int16_t layer,
                    std::uint32_t depth);

  Pictures& pictures_;
  QuadQueue& queue_;
  std::vector<Rows> rows_;
  std::vector<Rows> previous_rows_;  ///< By address.
  std::size_t latest_found_ = 0;     ///< Among those.
  std::vector<Row> strays_;          ///< Entities that are new, or were in another row a tick ago.
};

}  // namespace orrery::detail
