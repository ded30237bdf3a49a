#include "orrery/render/detail/pictures.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t most_pages = 256;

}  // namespace

Result<std::vector<Picture>> frames_in(const Content& content, Name sheet) {
  const Result<const SpriteSheet*> loaded = content.load<SpriteSheet>(sheet);
  if (loaded) return (*loaded)->frames;
  if (const auto* image = content.find<Image>(sheet)) return std::vector<Picture>{{sheet, {{}, image->size}}};
  return loaded.errors();
}

Pictures::Pictures(const Content& content, Painter& painter)
    : content_(content), painter_(painter), shared_texture_(painter.add_texture(Painter::Format::color)) {}

Region Pictures::region_of(const Picture& picture) {
  const auto& [image, region] = placed(picture.image);
  const auto [min, max] = picture.area;
  if (min.x < 0 || min.y < 0 || max.x < min.x || max.y < min.y || max.x > image->size.x || max.y > image->size.y) {
    fail(concat(picture.image, ": the picture from (", min.x, ", ", min.y, ") to (", max.x, ", ", max.y,
                ") is not within the image, which is ", image->size.x, "x", image->size.y));
  }
  return region.part(picture.area);
}

std::span<const Region> Pictures::load_frames(Name sheet) {
  if (const auto found = sheets_.find(sheet); found != sheets_.end()) return found->second;
  std::vector<Region> frames;
  const Result<std::vector<Picture>> pictures = frames_in(content_, sheet);
  for (const Picture& frame : *pictures) frames.push_back(region_of(frame));
  return sheets_[sheet] = std::move(frames);
}

const Pictures::Placed& Pictures::placed(Name name) {
  if (const auto found = images_.find(name); found != images_.end()) return found->second;
  const auto& image = content_.get<Image>(name);
  require_drawable(name.view(), image);
  const Placed fresh{&image, find_room(name, image.size)};
  upload(painter_, image, fresh.region);
  return images_[name] = fresh;
}

Region Pictures::find_room(Name name, Int2 size) {
  if (size.x > PageSpace::page_side || size.y > PageSpace::page_side) {
    const std::uint16_t texture = painter_.add_texture(Painter::Format::color);
    painter_.shape_texture(texture, size, 1);
    mixed_ = true;
    return Region{.texture = texture}.part({{}, size});
  }
  for (std::size_t page = 0;; ++page) {
    if (page == most_pages) fail(concat(name, ": the game's images fill all ", most_pages, " pages of the texture"));
    if (page == pages_.size()) add_page();
    if (const std::optional<Int2> corner = pages_[page].place(size)) {
      return Region{.page = static_cast<std::uint8_t>(page), .texture = shared_texture_}.part(
          {*corner, *corner + size});
    }
  }
}

void Pictures::add_page() {
  if (pages_.size() == pages_allocated_) {
    pages_allocated_ = std::min(pages_allocated_ + pages_allocated_ / 2 + 1, most_pages);
    painter_.shape_texture(shared_texture_, {PageSpace::page_side, PageSpace::page_side},
                           static_cast<int>(pages_allocated_));
    for (const auto& [name, image] : images_) {
      if (image.region.texture == shared_texture_) upload(painter_, *image.image, image.region);
    }
  }
  pages_.emplace_back();
}

void require_drawable(std::string_view name, const Image& image) {
  const auto [width, height] = image.size;
  if (width <= 0 || height <= 0 || std::ssize(image.pixels) != std::int64_t{width} * height) {
    fail(concat(name, ": an image of ", width, "x", height, " cannot have ", image.pixels.size(), " pixels"));
  }
  const int limit = std::min(gl_limit(GL_MAX_TEXTURE_SIZE), int{UINT16_MAX});
  if (width > limit || height > limit) {
    fail(concat(name, ": the image is ", width, "x", height, ", and this GPU takes at most ", limit,
                " pixels a side; split it up"));
  }
}

void upload(Painter& painter, const Image& image, const Region& region) {
  std::vector<Color> texels = image.pixels;
  for (Color& texel : texels) texel = texel.a == 255 ? texel : premultiplied(texel);
  painter.write(region, texels.data());
}

void fail_on_frame(const Sprite& sprite, std::size_t frame_count) {
  fail(concat(sprite.sheet, ": a Sprite shows frame ", sprite.frame, ", but the sheet has only ", frame_count,
              ", counted from 0"));
}

}  // namespace orrery::detail
