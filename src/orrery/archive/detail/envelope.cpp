#include "orrery/archive/detail/envelope.hpp"

#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/cipher.hpp"
#include "orrery/archive/detail/compression.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/signature.hpp"
#include "orrery/core/hash.hpp"

namespace orrery::archive {
namespace {

bool has_hash(ByteView bytes, std::uint64_t hash) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return (void)bytes, (void)hash, true;
#else
  return hash_bytes(bytes.data(), bytes.size()) == hash;
#endif
}

}  // namespace

void put_sealed(Bytes& out, ByteView part, const std::optional<Key>& key, std::string_view name) {
  if (!key) return put_bytes(out, part);
  const ByteView context = std::as_bytes(std::span{name});
  const Cipher cipher = Cipher::for_contents(*key, part, context);
  put_bytes(out, cipher.salt());
  const std::size_t start = out.size();
  put_bytes(out, part);
  cipher.seal(0, out, start, context);
}

std::size_t sealed_size(std::size_t part_size, const std::optional<Key>& key) {
  return part_size + (key ? Cipher::salt_size + Cipher::tag_size : 0);
}

Bytes unsealed(ByteView stored, const std::optional<Key>& key, std::string_view name) {
  if (!key) return {stored.begin(), stored.end()};
  const Cipher cipher{*key, ByteReader{stored}.bytes(Cipher::salt_size)};
  Bytes part{stored.begin() + Cipher::salt_size, stored.end()};
  cipher.open(0, part, std::as_bytes(std::span{name}));
  return part;
}

bool could_expand_to(ByteView compressed, std::uint64_t size) {
  // zstd takes four bytes for a block of 128 KiB at the least.
  return size <= std::uint64_t{32'768} * compressed.size();
}

Bytes unpacked(ByteView compressed, std::uint64_t size, std::uint64_t hash, std::string_view what) {
  const auto damaged = [what] { fail(concat("it is damaged: ", what, " is not as it was written")); };
  if (!could_expand_to(compressed, size)) damaged();
  Bytes contents(static_cast<std::size_t>(size));
  try {
    decompress(compressed, contents);
  } catch (const Fault&) {
    damaged();
  }
  if (!has_hash(contents, hash)) damaged();
  return contents;
}

Bytes head_of(FileFormat format, ByteView contents, const std::optional<Key>& key) {
  Bytes compressed, stored, head;
  compress(contents, compressed, Effort::thorough);
  put_sealed(stored, compressed, key, {});
  write_signature(head, format);
  put_fixed(head, static_cast<std::uint8_t>(key.has_value()));
  put_fixed(head, static_cast<std::uint32_t>(stored.size()));
  put_fixed(head, static_cast<std::uint32_t>(contents.size()));
  put_fixed(head, hash_bytes(contents.data(), contents.size()));
  put_fixed(head, hash_bytes(head.data(), head.size()));
  put_bytes(head, stored);
  return head;
}

Head read_head(Source& source, FileFormat format, const std::optional<Key>& key, std::size_t most_bytes) {
  const auto cut_short = [&source] { fail(concat("it is cut short, after ", source.size(), " bytes")); };
  const ByteView heading = source.read(0, std::min<std::uint64_t>(source.size(), heading_size));
  check_signature(heading.first(std::min(heading.size(), signature_size)), format);
  if (heading.size() < heading_size) cut_short();

  ByteReader reader{heading.subspan(signature_size)};
  const bool is_encrypted = reader.fixed<std::uint8_t>() != 0;
  const auto stored_size = reader.fixed<std::uint32_t>();
  const auto size = reader.fixed<std::uint32_t>();
  const auto hash = reader.fixed<std::uint64_t>();
  require(has_hash(heading.first(heading_size - sizeof hash), reader.fixed<std::uint64_t>()),
          "it is damaged: its heading is not as it was written");
  keep_within(std::max(size, stored_size), most_bytes, "bytes in its first part");
  if (stored_size > source.size() - heading_size) cut_short();
  require(key || !is_encrypted, "it is encrypted, and there is no key to open it with");

  const Bytes compressed = unsealed(source.read(heading_size, stored_size), is_encrypted ? key : std::nullopt, {});
  return {unpacked(compressed, size, hash, "its first part"), heading_size + stored_size, is_encrypted};
}

}  // namespace orrery::archive
