#include "orrery/edit/detail/tiled/tile_coding.hpp"

#include <sodium/utils.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

namespace orrery::edit::tiled {
namespace {

using Form = Encoding::Form;

std::string deflated(std::string_view bytes, bool is_gzip) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (is_gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc{};
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string compressed(std::string_view bytes, std::string_view method) {
  if (method == "zlib" || method == "gzip") return deflated(bytes, method == "gzip");
  if (method != "zstd") return std::string{bytes};
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc{};
  packed.resize(size);
  return packed;
}

std::string base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

}  // namespace

TileLines encode_tiles(std::span<const std::uint32_t> ids, std::size_t width, const Encoding& encoding) {
  TileLines tiles{encoding};
  if (encoding.form == Form::base64) {
    const std::string_view bytes{reinterpret_cast<const char*>(ids.data()), ids.size_bytes()};
    tiles.lines.push_back(base64(compressed(bytes, encoding.compression)));
    return tiles;
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (encoding.form == Form::elements) {
      tiles.lines.push_back(ids[i] == 0 ? "<tile/>" : concat("<tile gid=\"", ids[i], "\"/>"));
      continue;
    }
    if (i % width == 0) tiles.lines.emplace_back();
    tiles.lines.back() += concat(ids[i], i + 1 < ids.size() ? "," : "");
  }
  return tiles;
}

std::size_t Words::past_gap() const {
  const std::string_view rest = raw_.substr(at_);
  const std::string_view mark = rest.starts_with("<!--")           ? "-->"
                                : rest.starts_with("<![")          ? "A["
                                : rest[0] == '&'                   ? ";"
                                : rest[0] == '<' || rest[0] == ']' ? ">"
                                                                   : "";
  if (mark.empty()) return at_ + 1;
  const std::size_t found = raw_.find(mark, at_);
  return found == raw_.npos ? raw_.size() : found + mark.size();
}

}  // namespace orrery::edit::tiled
