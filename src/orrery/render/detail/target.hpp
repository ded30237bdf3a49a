#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "orrery/render/detail/gl.hpp"

namespace orrery::detail {

/// A picture that is drawn into, with premultiplied alpha. Its coordinates have y down; its texture has the bottom row
/// first.
class Target {
 public:
  /// Directs drawing here. What it holds is unknown, unless it is filled with a colour.
  void begin(Int2 size);
  void begin(Int2 size, Color color);
  /// Confines drawing to an area, and fills that.
  void confine(IntBox area, Color color);
  /// Confines drawing to an area without filling it.
  void set_area(IntBox area) {
    area_ = area;
    resume();
  }
  IntBox area() const { return area_; }
  /// Fills whichever Target is being drawn into with these very channels.
  static void fill(Color stored);
  /// Directs drawing here again. With `fits_area`, clip space spans the area that it is confined to.
  void resume(bool fits_area = false) const;

  Int2 size() const { return size_; }
  GLuint texture() const { return pixels_; }

  /// From now on, what is emissive may be kept in a second picture as well. That costs nothing until `start_emitting`,
  /// which does nothing without this.
  void take_emission() { takes_emission_ = true; }
  bool takes_emission() const { return takes_emission_; }
  void start_emitting();
  /// Returns that picture's texture, or 0 if nothing was emitted.
  GLuint end_emission();

  // After these, drawing must be directed anew.

  /// Stretches the area that `source` is confined to over this one's.
  void copy_from(const Target& source) const;
  /// To the first page of an array texture, with the top row first.
  void copy_to_page(GLuint texture) const;
  void copy_to_window() const;

  /// With straight alpha.
  Image read() const;
  /// The area that it is confined to, scaled down on the GPU until neither side is longer than that.
  Image read_shrunk(int longest_side) const;

 private:
  struct Emission {
    Emission(GlObject texture, GlObject both) : pixels(std::move(texture)), framebuffer(std::move(both)) {}
    GlObject pixels, framebuffer;
  };

  IntBox flipped(IntBox area) const { return {{area.min.x, size_.y - area.max.y}, {area.max.x, size_.y - area.min.y}}; }
  static void blit(const Target& source, GLuint framebuffer, IntBox to);

  GlObject framebuffer_ = GlObject::framebuffer();
  GlObject pixels_ = GlObject::texture();
  std::optional<Emission> emission_;
  Int2 size_;
  IntBox area_;
  bool takes_emission_ = false, is_emitting_ = false;
};

/// Lends Targets for the steps of a frame, and drops those that have not been needed lately.
class TargetPool {
 public:
  void begin_frame();
  /// It has begun. It is free again once nobody holds it.
  std::shared_ptr<Target> take(Int2 size);

 private:
  struct Held {
    std::shared_ptr<Target> target;
    int idle_frames = 0;
  };

  std::vector<Held> held_;
};

}  // namespace orrery::detail
