#include "orrery/content/animated_png.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace orrery {
namespace {

template <class... Whole>
std::string big_endian(Whole... numbers) {
  std::string bytes;
  const auto put = [&bytes](auto number) {
    for (std::size_t i = sizeof number; i-- > 0;) bytes += static_cast<char>(number >> 8 * i);
  };
  (put(numbers), ...);
  return bytes;
}

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  const auto sum = static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  return big_endian(static_cast<std::uint32_t>(data.size())) + body + big_endian(sum);
}

/// Opaque rows, with no filter, which suits flat art.
std::string deflated(const Image& image) {
  std::vector<Bytef> rows;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i % static_cast<std::size_t>(image.size.x) == 0) rows.push_back(0);
    rows.insert(rows.end(), {image.pixels[i].r, image.pixels[i].g, image.pixels[i].b});
  }
  uLongf size = compressBound(rows.size());
  std::string bytes(size, '\0');
  require(compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, rows.data(), rows.size(), 3) == Z_OK,
          "AnimatedPng: out of memory");
  bytes.resize(size);
  return bytes;
}

}  // namespace

void AnimatedPng::add(const Image& frame, std::uint16_t ticks, std::uint16_t ticks_per_second) {
  const std::string size = big_endian(frame.size.x, frame.size.y);
  constexpr std::uint8_t bits = 8, rgb = 2, usual = 0;
  if (frames_ == 0) header_ = size + big_endian(bits, rgb, usual, usual, usual);
  require(header_.starts_with(size), "AnimatedPng: the frames differ in size");
  chunks_ += chunk("fcTL", big_endian(sequence_++) + size + big_endian(0, 0, ticks, ticks_per_second, usual, usual));
  chunks_ += frames_++ == 0 ? chunk("IDAT", deflated(frame)) : chunk("fdAT", big_endian(sequence_++) + deflated(frame));
}

Errors AnimatedPng::write(const std::string& path) const {
  if (frames_ == 0) return {{.file = path, .message = "cannot be written: there are no frames"}};
  const std::string file = "\x89PNG\r\n\x1a\n" + chunk("IHDR", header_) + chunk("acTL", big_endian(frames_, 0)) +
                           chunks_ + chunk("IEND", "");
  return write_file(path, std::as_bytes(std::span{file}));
}

}  // namespace orrery
