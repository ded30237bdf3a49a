#pragma once

#include <array>
#include <cstdint>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/key.hpp"

namespace orrery::archive {

/// XChaCha20-Poly1305 for the parts of one file. A part's nonce is the file's random salt and the part's number, so no
/// part can be moved within the file or into another. A target without libsodium is built with ORRERY_NO_SODIUM.
class Cipher {
 public:
  static constexpr std::size_t salt_size = 16, tag_size = 16;

  /// For a new file.
  explicit Cipher(const Key& key);
  Cipher(const Key& key, ByteView salt);
  /// For one part alone, which then always comes out the same: the salt is a keyed hash of it.
  static Cipher for_contents(const Key& key, ByteView part, ByteView context);

  ByteView salt() const { return salt_; }
  /// Encrypts `bytes` from `start` on, and appends the tag, which vouches for `context` too.
  void seal(std::uint64_t part, Bytes& bytes, std::size_t start, ByteView context = {}) const;
  /// Decrypts in place and drops the tag. It refuses the data if anything was changed, or the key is another.
  void open(std::uint64_t part, Bytes& bytes, ByteView context = {}) const;

 private:
  Key key_;
  std::array<std::byte, salt_size> salt_{};
};

}  // namespace orrery::archive
