#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "orrery/render/detail/gl.hpp"

namespace orrery::detail {

/// Carries vertices or instances of one type to the GPU. Frames take turns at three buffers, so that none waits for the
/// one before it, and none is made anew.
class VertexStream {
 public:
  /// A shader's input. Its location is its position in the list.
  struct Field {
    enum class Kind : std::uint8_t { number, fraction, integer };

    GLint count;
    GLenum type;
    std::size_t offset;
    Kind kind = Kind::number;
  };

  VertexStream(std::size_t item_size, bool instanced, std::vector<Field> fields);

  void begin_frame();
  /// Room for so many items, to be written and never read. `close` must follow before anything is drawn.
  void* open(std::size_t count);
  /// It does nothing if the stream is not open.
  void close();
  /// Makes the next draw call start at one of the latest items.
  void point_at(std::size_t item) const;

 private:
  struct Buffer {
    GlObject name = GlObject::buffer();
    std::size_t size = 0;
  };

  GlObject layout_ = GlObject::vertex_array();
  std::array<Buffer, 3> buffers_;
  std::size_t item_size_;
  std::vector<Field> fields_;
  std::size_t turn_ = 0;
  bool open_ = false;
  std::size_t start_ = 0, end_ = 0;  ///< Of the latest items, in bytes.
};

}  // namespace orrery::detail
