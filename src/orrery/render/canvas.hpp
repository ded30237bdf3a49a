#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>

#include "orrery/scene/image.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/scene/text_look.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
namespace detail {
struct Stage;
}

enum class Blend : std::uint8_t { normal, add };

struct TextStyle {
  float size = 16;  ///< The height of the font's em.
  Color color{};
  /// Which part of the text lies at the point given: its left or top, its middle, or its right or bottom.
  Align horizontal = Align::start;
  Align vertical = Align::start;
  float wrap_width = 0;  ///< Longer lines are broken, at a space where there is one. 0 breaks only at "\n".
  TextLook look{};
};

/// The corners of a shape: a List, a vector, an array, or `{a, b, c}`.
struct Points : std::span<const Vec2> {
  using std::span<const Vec2>::span;
  Points(std::span<const Vec2> points) : std::span<const Vec2>{points} {}
  Points(std::initializer_list<Vec2> points) : std::span<const Vec2>{points.begin(), points.size()} {}
};

struct TargetOptions {
  /// With a name the picture is kept, and drawn again only when `version`, its passes, its size on the screen or the
  /// content change, or after 600 frames without it.
  Name keep_as{};
  std::uint64_t version = 0;
  Name chain{};               ///< A PassChain to rework it,
  List<RenderPass> passes{};  ///< and then these.
  Color tint{};
};

/// What a View's functions draw on. Later calls cover earlier ones. Shapes are antialiased, and a stroke straddles its
/// outline. Each function starts with normal blending, no transform and nothing emissive.
class Canvas {
 public:
  explicit Canvas(detail::Stage& stage) : stage_(&stage) {}

  /// Its layer is ignored.
  void sprite(const Sprite& sprite, const Transform& at);
  /// Stretches a picture that is no part of the game's content, such as a save's thumbnail, over the box. It goes to
  /// the GPU once, for as long as it is drawn in every frame. One with no pixels draws nothing.
  void image(const Image& image, Box box, Color tint = {});

  /// Fills the box with the sprite's frame. Its corners, `border` of its pixels a side, keep their size under the
  /// sprite's scale, and the rest is stretched.
  void nine_slice(const Sprite& sprite, Box box, int border);
  /// What `drawing` draws shows only within the box, which the transform must not turn.
  void clip(Box box, const std::function<void()>& drawing);

  void fill_rect(Box box, Color color);
  void fill_rounded(Box box, float radius, Color color);
  void stroke_rect(Box box, Color color, float width = 1);
  void fill_circle(Vec2 center, float radius, Color color);
  void stroke_circle(Vec2 center, float radius, Color color, float width = 1);
  /// It may be concave, and wind either way, but its edges must not cross.
  void fill_polygon(Points points, Color color);
  void stroke_polygon(Points points, Color color, float width = 1);
  void line(Vec2 from, Vec2 to, Color color, float width = 1);
  void polyline(Points points, Color color, float width = 1);
  /// A disc that fades from the colour at its centre to nothing at its rim.
  void glow(Vec2 center, float radius, Color color);

  /// Bytes that are not UTF-8 are shown as U+FFFD.
  void text(std::string_view utf8, Vec2 at, const TextStyle& style = {});
  Vec2 measure(std::string_view utf8, const TextStyle& style = {}) const;

  /// Lets `drawing` fill a transparent picture, from (0, 0) to the box's size, and shows that over the box.
  void target(Box box, const TargetOptions& options, const std::function<void(Canvas&)>& drawing);
  /// Shines for this frame. Lights of one `seed` flicker alike. It does nothing in an overlay.
  void light(const Light& light, const Transform& at, std::uint64_t seed = 0);

  /// Whether later calls keep their colours in the dark.
  void set_emissive(bool is_emissive);
  void set_blend(Blend blend) { blend_ = blend; }
  /// Later calls are in the coordinates of something that stands there.
  void set_transform(const Transform& transform) { transform_ = transform; }

  /// Where the entity is between the last two ticks, as its Sprite is drawn. A Fault if it has no Transform.
  Transform transform_of(Entity entity) const;
  /// The places where something of that radius shows: its own, and those across the edges of the level's Wrap.
  List<Vec2> wrapped(Vec2 position, float radius) const;
  /// The game's time between the last two ticks, in seconds. It runs backwards in a rewind.
  float time() const;
  /// The real time since the last frame, for particles and the like that belong to the view.
  float frame_seconds() const;
  /// What can be seen: a part of the level, or in an overlay the whole screen.
  Box area() const;
  /// The level that is shown.
  Level level() const;
  std::span<const Player> local_players() const;
  /// The Hoverable that a local player's pointer is over, or `Entity{}`.
  Entity pointed() const;
  /// From the level's coordinates to the overlays'.
  Vec2 to_screen(Vec2 point) const;

 private:
  Vec2 to_pixel(Vec2 point) const;
  float to_pixels(float length) const;

  detail::Stage* stage_;
  Transform transform_;
  Blend blend_ = Blend::normal;
};

}  // namespace orrery
