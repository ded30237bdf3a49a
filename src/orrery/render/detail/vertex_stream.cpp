#include "orrery/render/detail/vertex_stream.hpp"

#include "orrery/core/error.hpp"

namespace orrery::detail {

VertexStream::VertexStream(std::size_t item_size, bool instanced, std::vector<Field> fields)
    : item_size_(item_size), fields_(std::move(fields)) {
  glBindVertexArray(layout_);
  for (GLuint location = 0; location < fields_.size(); ++location) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, instanced ? 1 : 0);
  }
}

void VertexStream::begin_frame() {
  close();  // A Fault may have cut the last frame short.
  turn_ = (turn_ + 1) % buffers_.size();
  end_ = 0;
}

void* VertexStream::open(std::size_t count) {
  const std::size_t size = count * item_size_;
  Buffer& buffer = buffers_[turn_];
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name);
  if (end_ + size > buffer.size) {
    // The driver keeps the old storage for the calls that use it.
    buffer.size = (end_ + size) * 3 / 2;
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(buffer.size), nullptr, GL_STREAM_DRAW);
    end_ = 0;
  }
  start_ = std::exchange(end_, end_ + size);
  // Only the first use in a frame can find the GPU still reading what an earlier frame left.
  const GLbitfield access =
      GL_MAP_WRITE_BIT | (start_ == 0 ? 0 : GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
  void* items = glMapBufferRange(GL_ARRAY_BUFFER, static_cast<GLintptr>(start_), static_cast<GLsizeiptr>(size), access);
  require(items != nullptr, "the GPU has no memory left for what the frame draws");
  open_ = true;
  return items;
}

void VertexStream::close() {
  if (!std::exchange(open_, false)) return;
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[turn_].name);
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

void VertexStream::point_at(std::size_t item) const {
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[turn_].name);
  glBindVertexArray(layout_);
  const auto stride = static_cast<GLsizei>(item_size_);
  for (GLuint location = 0; location < fields_.size(); ++location) {
    const auto& [count, type, offset, kind] = fields_[location];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* first = reinterpret_cast<const void*>(start_ + item * item_size_ + offset);
    if (kind == Field::Kind::integer) {
      glVertexAttribIPointer(location, count, type, stride, first);
    } else {
      glVertexAttribPointer(location, count, type, kind == Field::Kind::fraction, stride, first);
    }
  }
}

}  // namespace orrery::detail
