#pragma once

#include <optional>
#include <string_view>

#include "orrery/archive/detail/source.hpp"
#include "orrery/archive/file_format.hpp"
#include "orrery/archive/key.hpp"

// How packs and patches store their parts. The same bytes and key always come out the same.

namespace orrery::archive {

/// Appends it as it is, or with a key, encrypted so that it opens only under that name.
void put_sealed(Bytes& out, ByteView part, const std::optional<Key>& key, std::string_view name);
std::size_t sealed_size(std::size_t part_size, const std::optional<Key>& key);
Bytes unsealed(ByteView stored, const std::optional<Key>& key, std::string_view name);

/// To be asked before room is made for a size that a file claims.
bool could_expand_to(ByteView compressed, std::uint64_t size);
/// Decompresses a part, and refuses it as damaged unless it has that size and hash. `what` is such as "its directory".
Bytes unpacked(ByteView compressed, std::uint64_t size, std::uint64_t hash, std::string_view what);

/// The signature; whether it is encrypted; the first part's size as stored, its own size and its hash; and a check.
inline constexpr std::size_t heading_size = signature_size + 1 + 2 * sizeof(std::uint32_t) + 2 * sizeof(std::uint64_t);

/// A file's signature and first part, which is a pack's directory or the whole of a patch.
Bytes head_of(FileFormat format, ByteView contents, const std::optional<Key>& key);

struct Head {
  Bytes contents;
  std::uint64_t end = 0;  ///< Where it ends in the file.
  bool is_encrypted = false;
};
Head read_head(Source& source, FileFormat format, const std::optional<Key>& key, std::size_t most_bytes);

}  // namespace orrery::archive
