#include "orrery/content/detail/image_header.hpp"

#include <cstdlib>

#include "orrery/content/detail/report.hpp"

namespace orrery::content {
namespace {

struct Size {
  std::int64_t width, height;
};

struct Header {
  std::string_view bytes;
  Name file;

  std::int64_t byte(std::size_t at) const {
    if (at >= bytes.size()) refuse(file, 0, "the image is cut short; export it again");
    return static_cast<unsigned char>(bytes[at]);
  }
  std::int64_t big(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : big(at, count - 1) << 8 | byte(at + count - 1);
  }
  std::int64_t little(std::size_t at, std::size_t count) const {
    return count == 0 ? 0 : little(at + 1, count - 1) << 8 | byte(at);
  }

  Size jpeg() const {
    for (std::size_t at = 2;;) {
      while (byte(at) != 0xFF) ++at;
      while (byte(at) == 0xFF) ++at;
      const std::int64_t marker = byte(at);
      const bool starts_frame = marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
      if (starts_frame) return {big(at + 6, 2), big(at + 4, 2)};
      const bool stands_alone = marker <= 1 || (marker >= 0xD0 && marker <= 0xD9);
      at += 1 + static_cast<std::size_t>(stands_alone ? 0 : big(at + 1, 2));
    }
  }

  Size bmp() const {
    if (little(14, 4) == 12) return {little(18, 2), little(20, 2)};
    const std::int64_t rows = static_cast<std::int32_t>(little(22, 4));  // Negative if they run from the top.
    return {little(18, 4), std::abs(rows)};
  }

  Size webp() const {
    constexpr std::int64_t fourteen_bits = 0x3FFF;
    if (byte(15) == 'X') return {little(24, 3) + 1, little(27, 3) + 1};
    if (byte(15) == 'L') return {(little(21, 4) & fourteen_bits) + 1, (little(21, 4) >> 14 & fourteen_bits) + 1};
    return {little(26, 2) & fourteen_bits, little(28, 2) & fourteen_bits};
  }

  Size size() const {
    if (bytes.starts_with("\x89PNG")) return {big(16, 4), big(20, 4)};
    if (bytes.starts_with("\xFF\xD8")) return jpeg();
    if (bytes.starts_with("GIF8")) return {little(6, 2), little(8, 2)};
    if (bytes.starts_with("BM")) return bmp();
    if (bytes.starts_with("RIFF") && bytes.find("WEBPVP8") == 8) return webp();
    if (bytes.starts_with("qoif")) return {big(4, 4), big(8, 4)};
    if (bytes.starts_with("version https://git-lfs")) {
      refuse(file, 0, "this is a Git LFS pointer in place of the image; run git lfs pull");
    }
    refuse(file, 0, "this is not a PNG, JPEG, GIF, BMP, WebP or QOI image; export it as a PNG");
  }
};

}  // namespace

Int2 size_in_header(std::string_view bytes, Name file) {
  const auto [width, height] = Header{bytes, file}.size();
  if (width == 0 || height == 0) refuse(file, 0, "the image has no pixels; export it again");
  if (width > limits::image_side || height > limits::image_side || width * height > limits::image_pixels) {
    refuse(file, 0,
           concat("the image is ", width, " by ", height, " pixels, and the most is ", limits::image_side,
                  " a side and ", limits::image_pixels, " in all; split it"));
  }
  return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
}

BareImage strip_image(std::string_view bytes, Name file) {
  if (!bytes.starts_with("\x89PNG")) return {std::string{bytes}};
  constexpr std::size_t signature = 8, length_type_and_sum = 12;
  const Header png{bytes, file};
  const std::int64_t depth = math::clamp<std::int64_t>(png.byte(24), 1, 16), color_type = png.byte(25);
  const bool is_grey = color_type == 0, is_rgb = color_type == 2, has_palette = color_type == 3;

  BareImage bare{std::string{bytes.substr(0, signature)}};
  for (std::size_t at = signature; at + length_type_and_sum <= bytes.size();) {
    const auto size = static_cast<std::size_t>(png.big(at, 4)) + length_type_and_sum;
    const std::string_view type = bytes.substr(at + 4, 4);
    if (size > bytes.size() - at) break;
    const bool is_needed = type[0] < 'a' || (type == "tRNS" && has_palette);
    if (is_needed) bare.bytes += bytes.substr(at, size);
    if (type == "tRNS" && (is_grey || is_rgb)) {
      const auto channel = [&](std::size_t index) {
        const std::int64_t sample = png.big(at + 8 + (is_rgb ? 2 * index : 0), 2);
        return static_cast<std::uint8_t>(depth == 16 ? sample >> 8 : sample * 255 / ((1 << depth) - 1));
      };
      bare.transparent = Color{channel(0), channel(1), channel(2)};
    }
    if (type == "IEND") return bare;
    at += size;
  }
  refuse(file, 0, "the image is cut short; export it again");
}

}  // namespace orrery::content
