#pragma once

#include <unordered_map>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/render/detail/gl.hpp"

namespace orrery::editor {

/// The content's images as textures for the panels. Those that go unused for a while are dropped.
class Textures {
 public:
  void begin_frame();
  Desk::Texture of(const Content& content, Name image);

 private:
  struct Held {
    std::shared_ptr<const Image> image;
    detail::GlObject texture;
    int idle_frames = 0;
  };

  std::unordered_map<Name, Held> held_;
};

}  // namespace orrery::editor
