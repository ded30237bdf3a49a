#include "orrery/render/detail/pictures.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t most_pages = 256;

Image chequers() {
  constexpr int side = 256, square = 4;
  Image image{{side, side}};
  for (int i = 0; i < side * side; ++i) {
    image.pixels.push_back(Color::rgb((i % side / square + i / side / square) % 2 == 0 ? 0xff00ff : 0x201020));
  }
  return image;
}

}  // namespace

Result<std::vector<Picture>> frames_in(const Content& content, Name sheet) {
  const Result<const SpriteSheet*> loaded = content.load<SpriteSheet>(sheet);
  if (loaded) return (*loaded)->frames;
  if (const auto* image = content.find<Image>(sheet)) return std::vector<Picture>{{sheet, {{}, image->size}}};
  return loaded.errors();
}

Pictures::Pictures(const Content& content, Painter& painter)
    : content_(content),
      painter_(painter),
      shared_texture_(painter.add_texture(Painter::Format::color)),
      revision_(content.revision()) {}

void Pictures::begin_frame(std::uint64_t scene) {
  // Nothing notes which images a frame draws. All are let go now and then, and those in use come straight back.
  constexpr std::size_t few_pixels = 1 << 21, many_pixels = 1 << 24;
  constexpr std::uint32_t settling_frames = 60;
  if (++frames_since_letting_go_ <= settling_frames) pixels_in_use_ = pixels_;
  const bool is_new_scene = std::exchange(scene_, scene) != scene;
  if (std::exchange(revision_, content_.revision()) != content_.revision() || (is_new_scene && pixels_ > few_pixels) ||
      pixels_ > 2 * pixels_in_use_ + many_pixels) {
    return let_go();
  }
  const auto has_come = [this](Name name) {
    return !content_.fetch<Image>(name).is_loading && images_.erase(name) > 0;
  };
  const auto has_sheet_come = [this](Name name) { return !content_.fetch<SpriteSheet>(name).is_loading; };
  if (std::erase_if(loading_, has_come) + std::erase_if(loading_sheets_, has_sheet_come) > 0) forget_regions();
}

void Pictures::forget_regions() {
  sheets_.clear();
  loading_sheets_.clear();
  std::ranges::fill(recent_, Recent{});
  ++edition_;
}

void Pictures::let_go() {
  forget_regions();
  images_.clear();
  loading_.clear();
  pages_.clear();
  pixels_ = pages_allocated_ = frames_since_letting_go_ = 0;
  painter_.shape_texture(shared_texture_, {1, 1}, 1);
  while (own_textures_used_ > 0) painter_.shape_texture(own_textures_[--own_textures_used_], {1, 1}, 1);
}

Region Pictures::region_of(const Picture& picture) {
  const auto& [image, region, is_loading] = placed(picture.image);
  if (is_loading) return {.texture = shared_texture_};
  const auto [min, max] = picture.area;
  if (!image) return placeholder(picture.area.size());
  if (min.x >= 0 && min.y >= 0 && max.x >= min.x && max.y >= min.y && max.x <= image->size.x &&
      max.y <= image->size.y) {
    return region.part(picture.area);
  }
  content_.report({{.file = std::string{picture.image.view()},
                    .message = concat("the picture from (", min.x, ", ", min.y, ") to (", max.x, ", ", max.y,
                                      ") is not within the image, which is ", image->size.x, "x", image->size.y)}});
  return placeholder(picture.area.size());
}

std::span<const Region> Pictures::load_frames(Name sheet) {
  if (const auto found = sheets_.find(sheet); found != sheets_.end()) return found->second;
  if (!content_.find<Image>(sheet) && content_.fetch<SpriteSheet>(sheet).is_loading) {
    loading_sheets_.push_back(sheet);
    return sheets_[sheet];
  }
  std::vector<Region> frames;
  const Result<std::vector<Picture>> pictures = frames_in(content_, sheet);
  content_.report(pictures.errors());
  for (std::size_t i = 0; pictures && i < pictures->size(); ++i) frames.push_back(region_of((*pictures)[i]));
  return sheets_[sheet] = std::move(frames);
}

bool Pictures::is_loading(Name sheet) const { return std::ranges::count(loading_sheets_, sheet) > 0; }

Region Pictures::missing_frame(const Sprite& sprite, std::size_t frame_count) {
  if (is_loading(sprite.sheet)) return {.texture = shared_texture_};
  if (frame_count > 0) {
    content_.report({{.file = std::string{sprite.sheet.view()},
                      .message = concat("a Sprite shows frame ", sprite.frame, ", but the sheet has only ", frame_count,
                                        ", counted from 0")}});
  }
  return placeholder({32, 32});
}

Region Pictures::built_in(Name name, Image (*make)()) {
  if (const auto found = images_.find(name); found != images_.end()) return found->second.region;
  Placed fresh = place(name, std::make_shared<const Image>(make()));
  return (images_[name] = std::move(fresh)).region;
}

Region Pictures::placeholder(Int2 size) {
  const Region whole = built_in("#placeholder", chequers);
  return whole.part({{}, {std::clamp<int>(size.x, 0, whole.width), std::clamp<int>(size.y, 0, whole.height)}});
}

void Pictures::copy_frames(Name sheet, std::vector<Region>& into) {
  const std::span<const Region> frames = load_frames(sheet);
  into.assign(frames.begin(), frames.end());
  if (into.empty()) into.push_back(missing_frame({.sheet = sheet}, 0));
}

const Pictures::Placed& Pictures::placed(Name name) {
  if (const auto found = images_.find(name); found != images_.end()) return found->second;
  Fetched<Image> fetched = content_.fetch<Image>(name);
  if (fetched.is_loading) loading_.push_back(name);
  Placed fresh{.is_loading = fetched.is_loading};
  try {
    if (fetched.value) fresh = place(name, std::move(fetched.value));
  } catch (const Fault& fault) {
    content_.report({{.message = fault.what()}});
  }
  return images_[name] = std::move(fresh);
}

Pictures::Placed Pictures::place(Name name, std::shared_ptr<const Image> image) {
  require_drawable(name.view(), *image);
  const Region region = find_room(name, image->size);
  upload(painter_, *image, region);
  pixels_ += image->pixels.size();
  return {std::move(image), region};
}

Region Pictures::find_room(Name name, Int2 size) {
  if (size.x > PageSpace::page_side || size.y > PageSpace::page_side) {
    if (own_textures_used_ == own_textures_.size())
      own_textures_.push_back(painter_.add_texture(Painter::Format::color));
    const std::uint16_t texture = own_textures_[own_textures_used_++];
    painter_.shape_texture(texture, size, 1);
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
    for (const auto& [name, held] : images_) {
      if (held.image && held.region.texture == shared_texture_) upload(painter_, *held.image, held.region);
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

}  // namespace orrery::detail
