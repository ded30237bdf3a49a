#include "orrery/render/detail/target.hpp"

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

Color straightened(Color color) {
  if (color.a == 0 || color.a == 255) return color;
  const auto scale = [color](int channel) {
    return static_cast<std::uint8_t>(std::min((channel * 255 + color.a / 2) / color.a, 255));
  };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

void attach(GLenum place, GLuint texture) { glFramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, texture, 0); }

}  // namespace

void Target::begin(Int2 size) {
  require_gl_thread();
  if (size != size_) {
    const int limit = gl_limit(GL_MAX_TEXTURE_SIZE);
    if (size.x > limit || size.y > limit) {
      fail(concat("a frame of ", size.x, "x", size.y, " pixels is past this GPU's limit of ", limit, " a side"));
    }
    pixels_ = flat_texture(size, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    attach(GL_COLOR_ATTACHMENT0, pixels_);
    emission_.reset();
    size_ = size;
  }
  area_ = {{}, size};
  takes_emission_ = is_emitting_ = false;
  resume();
}

void Target::begin(Int2 size, Color color) {
  begin(size);
  fill(premultiplied(color));
}

void Target::confine(IntBox area, Color color) {
  area_ = area;
  resume();
  fill(premultiplied(color));
}

void Target::fill(Color stored) { glClearBufferfv(GL_COLOR, 0, fractions_of(stored).data()); }

void Target::resume(bool fits_area) const {
  const IntBox area = flipped(area_), whole = fits_area ? area : IntBox{{}, size_};
  glBindFramebuffer(GL_FRAMEBUFFER, is_emitting_ ? emission_->framebuffer : framebuffer_);
  glViewport(whole.min.x, whole.min.y, whole.size().x, whole.size().y);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.min.x, area.min.y, area.size().x, area.size().y);
}

void Target::start_emitting() {
  if (!takes_emission_ || is_emitting_) return;
  if (!emission_) {
    emission_.emplace(flat_texture(size_, nullptr), GlObject::framebuffer());
    glBindFramebuffer(GL_FRAMEBUFFER, emission_->framebuffer);
    constexpr std::array<GLenum, 2> both{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    attach(both[0], pixels_);
    attach(both[1], emission_->pixels);
    glDrawBuffers(both.size(), both.data());
  }
  is_emitting_ = true;
  resume();
  glClearBufferfv(GL_COLOR, 1, std::array<float, 4>{}.data());
}

GLuint Target::end_emission() {
  takes_emission_ = false;
  return std::exchange(is_emitting_, false) ? GLuint{emission_->pixels} : 0;
}

void Target::copy_from(const Target& source) const { blit(source, framebuffer_, flipped(area_)); }

void Target::blit(const Target& source, GLuint framebuffer, IntBox to) {
  const IntBox from = source.flipped(source.area_);
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glBlitFramebuffer(from.min.x, from.min.y, from.max.x, from.max.y, to.min.x, to.min.y, to.max.x, to.max.y,
                    GL_COLOR_BUFFER_BIT, from.size() == to.size() ? GL_NEAREST : GL_LINEAR);
}

void Target::copy_to_page(GLuint texture) const {
  const GlObject page = GlObject::framebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, page);
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 0);
  blit(*this, page, {{0, size_.y}, {size_.x, 0}});
}

void Target::copy_to_window() const {
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Target::read() const {
  require_gl_thread();
  const std::ptrdiff_t width = size_.x;
  Image image{size_, std::vector<Color>(width * size_.y)};
  if (image.pixels.empty()) return image;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  // OpenGL gives the bottom row first.
  for (auto top = image.pixels.begin(), bottom = image.pixels.end() - width; top < bottom;
       top += width, bottom -= width) {
    std::swap_ranges(top, top + width, bottom);
  }
  for (Color& pixel : image.pixels) pixel = straightened(pixel);
  return image;
}

Image Target::read_shrunk(int longest_side) const {
  const int longest = std::max({area_.size().x, area_.size().y, longest_side});
  const Int2 wanted{std::max(area_.size().x * longest_side / longest, 1),
                    std::max(area_.size().y * longest_side / longest, 1)};
  // A blit blends two pixels each way, so it goes by halves, and passes over few.
  int factor = 1;
  while (longest_side * factor * 3 <= longest) factor *= 2;
  std::array<Target, 2> steps;
  const Target* from = this;
  for (; factor > 0; factor /= 2) {
    Target& to = steps[from == steps.data() ? 1 : 0];
    to.begin({wanted.x * factor, wanted.y * factor});
    to.copy_from(*from);
    from = &to;
  }
  Image image = from->read();
  resume();
  return image;
}

std::shared_ptr<Target> TargetPool::take(Int2 size) {
  const auto fits = [size](const Held& held) { return held.target.use_count() == 1 && held.target->size() == size; };
  auto found = std::ranges::find_if(held_, fits);
  if (found == held_.end()) found = held_.insert(found, {std::make_shared<Target>()});
  found->idle_frames = 0;
  found->target->begin(size);
  return found->target;
}

void TargetPool::begin_frame() {
  constexpr int most_idle_frames = 8;
  for (Held& held : held_) ++held.idle_frames;
  std::erase_if(held_, [](const Held& held) { return held.idle_frames > most_idle_frames; });
}

}  // namespace orrery::detail
