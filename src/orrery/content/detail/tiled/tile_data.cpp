#include "orrery/content/detail/tiled/tile_data.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <charconv>
#include <cstring>

namespace orrery::content::tiled {
namespace {

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

[[noreturn]] void refuse_damaged(const Node& data, std::string_view why) {
  data.refuse(concat("the tile data is damaged or cut short (", why, "); save the map again from Tiled"));
}

// Each of these fills `ids` as far as it can, and returns how many bytes the data holds: any number past the size of
// `ids` if it holds more, which is never unpacked.

std::size_t read_csv(const Node& data, std::span<std::uint32_t> ids) {
  const std::string_view text = data.text();
  const char* const end = text.data() + text.size();
  std::size_t count = 0;
  for (const char* at = text.data();; ++count) {
    while (at != end && is_space(*at)) ++at;
    if (at == end) return count * 4;
    if (count == ids.size()) return count * 4 + 1;
    const auto [next, failure] = std::from_chars(at, end, ids[count]);
    if (failure != std::errc{} || (next != end && *next != ',' && !is_space(*next))) {
      const std::string_view rest{at, end};
      data.refuse(concat("tile ", count + 1, " of the data: expected a tile id from 0 to ", UINT32_MAX, " but found ",
                         in_quotes(rest.substr(0, rest.find_first_of(",\n")))));
    }
    for (at = next; at != end && is_space(*at);) ++at;
    if (at != end && *at == ',') ++at;
  }
}

std::size_t read_plain(std::string_view bytes, std::span<std::uint32_t> ids) {
  std::memcpy(ids.data(), bytes.data(), math::min(bytes.size(), ids.size_bytes()));
  return bytes.size();
}

std::size_t read_deflated(const Node& data, std::string_view bytes, std::span<std::uint32_t> ids) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(ids.data());
  stream.avail_out = static_cast<uInt>(ids.size_bytes());
  const int status = inflate(&stream, Z_FINISH);
  const char* why = stream.msg ? stream.msg : "it ends too early";
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return stream.total_out;
  if (status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0) return ids.size_bytes() + 1;
  refuse_damaged(data, why);
}

std::size_t read_zstd(const Node& data, std::string_view bytes, std::span<std::uint32_t> ids) {
  const std::size_t result = ZSTD_decompress(ids.data(), ids.size_bytes(), bytes.data(), bytes.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) return ids.size_bytes() + 1;
  if (ZSTD_isError(result) != 0) refuse_damaged(data, ZSTD_getErrorName(result));
  return result;
}

std::size_t read_ids(const Node& layer, const Node& data, std::span<std::uint32_t> ids) {
  if (layer["encoding"].choice({"csv", "base64"}) == 0) return read_csv(data, ids);
  const std::string bytes = decode_base64(data);
  switch (layer["compression"].choice({"none", "zlib", "gzip", "zstd"})) {
    case 0: return read_plain(bytes, ids);
    case 3: return read_zstd(data, bytes, ids);
    default: return read_deflated(data, bytes, ids);
  }
}

}  // namespace

std::string decode_base64(const Node& text) {
  static constexpr auto digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::int8_t, 256> table{};
    table.fill(-1);
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
      table[static_cast<unsigned char>(alphabet[i])] = static_cast<std::int8_t>(i);
    }
    return table;
  }();
  std::string bytes;
  bytes.reserve(text.text().size() / 4 * 3 + 2);
  std::uint32_t bits = 0, held = 0;
  for (const char c : text.text()) {
    const std::int8_t digit = digits[static_cast<unsigned char>(c)];
    if (digit < 0) {
      if (c == '=' || is_space(c)) continue;
      text.refuse("the data is not Base64, as it claims to be; save the file again from Tiled");
    }
    bits = bits << 6 | static_cast<std::uint32_t>(digit);
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes += static_cast<char>(bits >> held);
    }
  }
  return bytes;
}

std::unique_ptr<std::uint32_t[]> decode_tiles(const Node& layer, const Node& data, Int2 size) {
  const auto count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
  // Left unset, so that a size that the data does not bear out touches no memory.
  auto ids = std::make_unique_for_overwrite<std::uint32_t[]>(count);
  const std::size_t bytes = read_ids(layer, data, {ids.get(), count});
  if (bytes != count * 4) {
    data.refuse(concat("the data holds ", bytes > count * 4 ? "more tiles than" : concat("only ", bytes / 4, " of"),
                       " the ", count, " that ", size.x, " by ", size.y,
                       " cells need; correct the size, or save the map again from Tiled"));
  }
  return ids;
}

}  // namespace orrery::content::tiled
