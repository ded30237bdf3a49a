#pragma once

#include <map>
#include <memory>

#include "orrery/render/detail/chain.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/user_shaders.hpp"

namespace orrery::detail {

/// The game's time, starting again each hour so that a float keeps it exact to a millisecond.
inline float shader_seconds(double seconds) {
  constexpr double hour = 3600;
  return static_cast<float>(seconds - hour * static_cast<double>(static_cast<std::int64_t>(seconds / hour)));
}

/// What is wrong with a pass's own fields. `table_size` is that of its table, if it has one.
Errors check_fields(const RenderPass& pass, Int2 table_size);

/// Runs chains of passes. Use it only within `Painter::aside`.
class PassRunner {
 public:
  using Lent = std::shared_ptr<Target>;

  PassRunner(const Content& content, Painter& painter, TargetPool& pool)
      : content_(content), painter_(painter), pool_(pool), named_(content) {}

  /// `lens` says what the picture shows. A pass that is broken, or still loading, is left out.
  Lent run(Lent picture, const Chain& chain, const Lens& lens, double seconds);
  /// Blends a reworked layer over the area that a Target is confined to. It is emissive where the layer was before.
  void lay_over(const Target& onto, const Target& picture, const Target& before, GLuint emission_before);
  std::uint64_t waits() const { return named_.waits(); }

 private:
  Lent apply(const Lent& picture, const RenderPass& pass, float strength);
  Lent grade(const Lent& picture, const RenderPass& pass, float strength);
  Lent swap_palette(const Lent& picture, const RenderPass& pass, float strength);
  Lent bloom(const Lent& picture, const RenderPass& pass, float strength);
  Lent run_shader(const Lent& picture, const RenderPass& pass, float strength);
  /// `sigma` is in the picture's pixels. The result may be smaller.
  Lent blurred(Lent picture, float sigma);
  Lent resized(const Lent& picture, Int2 size);
  bool is_sound(const Errors& errors) const;

  /// Puts a stock pass's program in use.
  GLuint use(const char* source, const char* defines = "");
  /// Runs the program in use. By default the result has the picture's size.
  Lent draw(GLuint program, const Target& picture, float strength, Int2 size = {});

  const Content& content_;
  Painter& painter_;
  TargetPool& pool_;
  PassContent named_;
  std::map<std::pair<const char*, std::string_view>, GlObject> programs_;
  Lens lens_;
  float seconds_ = 0;
};

}  // namespace orrery::detail
