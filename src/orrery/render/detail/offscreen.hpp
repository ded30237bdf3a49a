#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/pass_runner.hpp"
#include "orrery/render/detail/pictures.hpp"

namespace orrery::detail {

/// Draws elsewhere than straight into the frame: pictures that quads can show, layers, and the screen's passes.
class Offscreen {
 public:
  Offscreen(Pictures& pictures, Painter& painter)
      : pictures_(pictures), painter_(painter), runner_(pictures.content(), painter, pool_) {}

  void begin_frame();

  /// Where the picture of that key is. One that is not `lasting` is dropped soon after a frame that does without it.
  /// If it is too large, or there are too many, that is reported and there is none.
  std::optional<Region> reserve(std::uint64_t key, Int2 size, bool lasting);
  /// A key that nothing else has in this frame.
  std::uint64_t passing_key() { return mix(++passing_); }
  /// Unless a reserved picture holds that version already, fills it with what `draw` gives the Painter, reworked by the
  /// chain. The lens's viewport is ignored.
  void paint(std::uint64_t key, std::optional<std::uint64_t> version, const Chain& chain, Lens lens, double seconds,
             Delegate<void()> draw);
  /// Has the next `paint` of a reserved picture draw it anew.
  void spoil(std::uint64_t key) { kept_.at(key).version.reset(); }

  /// What is drawn between these two is reworked before it is laid over the frame.
  void open_layer(const Target& frame, const Lens& lens);
  void close_layer(Target& frame, const Chain& chain, const Lens& lens, double seconds);
  /// Reworks all that the frame shows through the lens.
  void rework(const Target& frame, const Chain& chain, const Lens& lens, double seconds);

 private:
  struct Kept {
    Region region;
    std::optional<std::uint64_t> version{};
    int frames_left = 0;
  };

  Pictures& pictures_;
  Painter& painter_;
  TargetPool pool_;
  PassRunner runner_;
  std::unordered_map<std::uint64_t, Kept> kept_;
  std::vector<std::uint16_t> spare_textures_;
  std::uint64_t passing_ = 0;
  int longest_side_ = std::min(gl_limit(GL_MAX_TEXTURE_SIZE), 8192);
  PassRunner::Lent layer_;
};

}  // namespace orrery::detail
