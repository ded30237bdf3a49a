#include "orrery/archive/detail/cipher.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/core/error.hpp"

#ifndef ORRERY_NO_SODIUM
#include <sodium.h>
#endif

namespace orrery {

using archive::Cipher;

Cipher::Cipher(const Key& key) : Cipher(key, std::as_bytes(std::span<const std::uint8_t>{Key::random().bytes})) {}

#ifdef ORRERY_NO_SODIUM

namespace {
[[noreturn]] void no_sodium() { fail("encryption needs libsodium, and this program was built without it"); }
}  // namespace

Key Key::random() { no_sodium(); }
Key Key::from_password(std::string_view /*password*/, std::string_view /*salt*/) { no_sodium(); }
Cipher::Cipher(const Key& key, ByteView /*salt*/) : key_(key) { no_sodium(); }
Cipher Cipher::for_contents(const Key& /*key*/, ByteView /*part*/, ByteView /*context*/) { no_sodium(); }
void Cipher::seal(std::uint64_t /*part*/, Bytes& /*bytes*/, std::size_t /*start*/, ByteView /*context*/) const {}
void Cipher::open(std::uint64_t /*part*/, Bytes& /*bytes*/, ByteView /*context*/) const {}

#else

namespace {

using Nonce = std::array<unsigned char, crypto_aead_xchacha20poly1305_ietf_NPUBBYTES>;
static_assert(sizeof(Nonce) == Cipher::salt_size + sizeof(std::uint64_t));
static_assert(Cipher::tag_size == crypto_aead_xchacha20poly1305_ietf_ABYTES);
static_assert(sizeof(Key) == crypto_aead_xchacha20poly1305_ietf_KEYBYTES);

void start_sodium() { require(sodium_init() >= 0, "libsodium could not start"); }

const unsigned char* unsigned_bytes(const void* bytes) { return static_cast<const unsigned char*>(bytes); }

Nonce nonce_of(ByteView salt, std::uint64_t part) {
  Nonce nonce;
  std::memcpy(nonce.data(), salt.data(), Cipher::salt_size);
  std::memcpy(nonce.data() + Cipher::salt_size, &part, sizeof part);
  return nonce;
}

}  // namespace

Key Key::random() {
  start_sodium();
  Key key;
  randombytes_buf(key.bytes.data(), key.bytes.size());
  return key;
}

Key Key::from_password(std::string_view password, std::string_view salt) {
  start_sodium();
  std::array<unsigned char, crypto_pwhash_SALTBYTES> sized_salt;
  crypto_generichash(sized_salt.data(), sized_salt.size(), unsigned_bytes(salt.data()), salt.size(), nullptr, 0);
  // Spelled out, since stored data needs the same key whatever libsodium comes to recommend.
  constexpr std::size_t passes = 2, memory = std::size_t{64} << 20;
  Key key;
  const int status = crypto_pwhash(key.bytes.data(), key.bytes.size(), password.empty() ? "" : password.data(),
                                   password.size(), sized_salt.data(), passes, memory, crypto_pwhash_ALG_ARGON2ID13);
  require(status == 0, "there is not enough memory to make a key from a password");
  return key;
}

Cipher::Cipher(const Key& key, ByteView salt) : key_(key) {
  start_sodium();
  std::ranges::copy(salt.first(salt_size), salt_.begin());
}

Cipher Cipher::for_contents(const Key& key, ByteView part, ByteView context) {
  start_sodium();
  // The hash has a key of its own for each context, which keeps it apart from the cipher's too.
  Key own;
  crypto_generichash(own.bytes.data(), own.bytes.size(), unsigned_bytes(context.data()), context.size(),
                     key.bytes.data(), key.bytes.size());
  std::array<unsigned char, salt_size> salt;
  crypto_generichash(salt.data(), salt.size(), unsigned_bytes(part.data()), part.size(), own.bytes.data(),
                     own.bytes.size());
  return {key, std::as_bytes(std::span{salt})};
}

void Cipher::seal(std::uint64_t part, Bytes& bytes, std::size_t start, ByteView context) const {
  const std::size_t size = bytes.size() - start;
  bytes.resize(bytes.size() + tag_size);
  auto* const text = reinterpret_cast<unsigned char*>(&bytes[start]);
  crypto_aead_xchacha20poly1305_ietf_encrypt(text, nullptr, text, size, unsigned_bytes(context.data()), context.size(),
                                             nullptr, nonce_of(salt_, part).data(), key_.bytes.data());
}

void Cipher::open(std::uint64_t part, Bytes& bytes, ByteView context) const {
  auto* const text = reinterpret_cast<unsigned char*>(bytes.data());
  const bool is_genuine =
      bytes.size() >= tag_size && crypto_aead_xchacha20poly1305_ietf_decrypt(
                                      text, nullptr, nullptr, text, bytes.size(), unsigned_bytes(context.data()),
                                      context.size(), nonce_of(salt_, part).data(), key_.bytes.data()) == 0;
  require(is_genuine, "the key is not the one that it was written with, or it has been tampered with");
  bytes.resize(bytes.size() - tag_size);
}

#endif

}  // namespace orrery
