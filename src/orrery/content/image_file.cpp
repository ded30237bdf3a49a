#include "orrery/content/image_file.hpp"

#include <SDL_image.h>

#include <cstring>

#include "orrery/archive/files.hpp"
#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/image_header.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/tiled/tileset.hpp"

namespace orrery {
namespace content {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

void clear_color(Image& image, std::optional<Color> key) {
  if (!key) return;
  for (Color& pixel : image.pixels) {
    if (pixel == *key) pixel = {0, 0, 0, 0};
  }
}

Image decode(std::string_view whole, Name file) {
  const auto [bytes, transparent] = strip_image(whole, file);
  Image image{.size = size_in_header(bytes, file)};
  // It would start itself when needed, but not safely on two threads.
  [[maybe_unused]] static const int started = IMG_Init(IMG_INIT_JPG | IMG_INIT_PNG | IMG_INIT_WEBP);
  const Surface stored{IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1),
                       SDL_FreeSurface};
  const Surface rgba{stored ? SDL_ConvertSurfaceFormat(stored.get(), SDL_PIXELFORMAT_RGBA32, 0) : nullptr,
                     SDL_FreeSurface};
  if (!rgba) refuse(file, 0, concat("the image is damaged or cut short (", SDL_GetError(), "); export it again"));
  if (Int2{rgba->w, rgba->h} != image.size) refuse(file, 0, "the image is not of the size it claims; export it again");

  const auto width = static_cast<std::size_t>(image.size.x);
  image.pixels.resize(width * static_cast<std::size_t>(image.size.y));
  for (std::size_t y = 0; y * width < image.pixels.size(); ++y) {
    std::memcpy(static_cast<void*>(&image.pixels[y * width]),
                static_cast<const std::byte*>(rgba->pixels) + y * static_cast<std::size_t>(rgba->pitch),
                width * sizeof(Color));
  }
  clear_color(image, transparent);
  return image;
}

std::string image_bytes(const Content& content, Name name) {
  const auto [file, index] = split_suffix(name, "image");
  return index.empty() ? Library::of(content).folder.read(file) : tiled::embedded_image(content, file, index);
}

Image import_image(const Content& content, Name name) {
  return aseprite::owns(name) ? aseprite::load_image(content, name)
         : ldtk::owns(name)   ? ldtk::load_image(content, name)
                              : decode(image_bytes(content, name), name);
}

/// Appends what SDL writes to the Bytes that the stream carries.
std::size_t append_to_bytes(SDL_RWops* stream, const void* data, std::size_t size, std::size_t count) {
  Bytes& bytes = *static_cast<Bytes*>(stream->hidden.unknown.data1);
  bytes.insert(bytes.end(), static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size * count);
  return count;
}

}  // namespace

ImageSize load_image_size(const Content& content, Name name) {
  const Name file = split_suffix(name, "trans").file;
  if (const auto* known = content.find<Image>(file)) return {known->size};
  if (const std::optional<ImageSize> packed = packed_piece<ImageSize>(content, file)) return *packed;
  if (aseprite::owns(file)) return {aseprite::image_size(content, file)};
  return {size_in_header(image_bytes(content, file), file)};
}

Image load_image(const Content& content, Name name) {
  const auto [file, transparent] = split_suffix(name, "trans");
  Image image = packed_or<Image, import_image>(content, file);
  clear_color(image, Color::from_hex(transparent));
  return image;
}

}  // namespace content

Result<Image> read_image(const std::string& path) {
  return content::guarded(path, [&] { return content::decode(content::Folder{}.read(path), path); });
}

Errors write_png(const Image& image, const std::string& path) {
  const auto failure = [&](std::string_view why) {
    return Errors{{.file = path, .message = concat("cannot be written: ", why)}};
  };
  if (image.size.x <= 0 || image.size.y <= 0) return failure("the image has no pixels");
  require(std::ssize(image.pixels) == std::int64_t{image.size.x} * image.size.y,
          "write_png: the image's size does not match its pixels");
  const content::Surface surface{
      SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Color*>(image.pixels.data()), image.size.x, image.size.y, 32,
                                         image.size.x * 4, SDL_PIXELFORMAT_RGBA32),
      SDL_FreeSurface};
  Bytes png;
  SDL_RWops stream{.write = content::append_to_bytes};
  stream.hidden.unknown.data1 = &png;
  if (!surface || IMG_SavePNG_RW(surface.get(), &stream, 0) != 0) return failure(SDL_GetError());
  return write_file(path, png);
}

}  // namespace orrery
