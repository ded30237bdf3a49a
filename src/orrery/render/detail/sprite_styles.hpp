#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/data_texture.hpp"
#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/offscreen.hpp"
#include "orrery/render/detail/running_effects.hpp"

namespace orrery::detail {

/// Gives entities' quads their Emissive, SpriteEffect, Hoverable, Shading and hit flashes. All but Shading go in a
/// table that the quads point into, so these stay in one draw call with the sprites around them.
class SpriteStyles {
 public:
  /// Effects reach about this far outside a sprite.
  static constexpr float usual_reach = 24;

  SpriteStyles(Pictures& pictures, Painter& painter, Offscreen& offscreen)
      : pictures_(pictures), painter_(painter), offscreen_(offscreen) {}

  /// Forgets the quads so far. Returns whether anything in the level has a style; if not, call nothing else.
  bool begin(const Moment& moment, Box visible, std::span<const FlashingSprite> flashes);
  /// Whether any of these rows of one table needs `dress`.
  bool applies_to(std::span<const Entity> entities, const Sprite* sprites) const;
  /// `layer` and `depth` are those of its QuadKey.
  Quad dress(Entity entity, Quad quad, std::int16_t layer, std::uint32_t depth);
  /// Makes ready all that the quads refer to.
  void finish(std::span<const Player> players);

  /// The Hoverable under the first local pointer that is over one.
  Entity pointed() const { return pointed_; }

 private:
  /// The shaders know this layout.
  struct Style {
    DataTexture::Texel tint, flash, outline;
    float burning, poisoned, frozen, emissive;
    float outline_width;
    float seed;    ///< 0 if it has no effect but `emissive`.
    float margin;  ///< By which the quad grows, in the picture's pixels.
    float rise;    ///< By which it grows upwards besides.
    std::array<float, 12> unused;
  };

  struct Candidate {
    std::int16_t layer;
    std::uint32_t depth;
    Entity entity;
    Quad quad;
    std::size_t style;
  };

  /// A picture for a Shading to rework.
  struct Job {
    std::uint64_t key;
    Region source;
    float margin;
    Chain chain;
  };

  Quad shaded(Quad quad, const Shading& shading);
  static void outline(Style& style, Entity entity, Color color, float width);
  bool is_over(const Candidate& candidate, Vec2 pointer) const;
  void point(Vec2 pointer);

  Pictures& pictures_;
  Painter& painter_;
  Offscreen& offscreen_;
  const Moment* moment_ = nullptr;
  Box visible_;
  std::unordered_map<std::uint32_t, Color> flashes_;  ///< By entity index.
  std::vector<const Sprite*> flashing_;               ///< Sorted.
  std::vector<Style> styles_;
  std::vector<Candidate> candidates_;
  std::vector<Job> jobs_;
  DataTexture table_;
  Entity pointed_;
};

}  // namespace orrery::detail
