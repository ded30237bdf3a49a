#include "orrery/net/detail/session.hpp"

#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/sodium.hpp"

namespace orrery::net {
namespace {

static_assert(Session::public_key_bytes == crypto_kx_PUBLICKEYBYTES);
static_assert(Session::tag_bytes == crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(crypto_kx_SECRETKEYBYTES == 32 && crypto_kx_SESSIONKEYBYTES == 32);
static_assert(crypto_aead_chacha20poly1305_ietf_KEYBYTES == 32);

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(Delivery delivery, std::uint64_t counter) {
  Nonce nonce{};
  nonce[0] = delivery == Delivery::reliable ? 1 : 0;
  for (std::size_t at = 4; at < nonce.size(); ++at, counter >>= 8) nonce[at] = static_cast<unsigned char>(counter);
  return nonce;
}

/// Replaces a key of the exchange with one that takes the shared key to know.
void tie_to_shared(std::span<unsigned char> key, const Key& shared, ByteView context) {
  crypto_generichash_state state;
  crypto_generichash_init(&state, shared.bytes.data(), shared.bytes.size(), key.size());
  crypto_generichash_update(&state, raw(context.data()), context.size());
  crypto_generichash_update(&state, key.data(), key.size());
  crypto_generichash_final(&state, key.data(), key.size());
  sodium_memzero(&state, sizeof state);
}

}  // namespace

void ReplayWindow::mark(std::uint64_t counter) {
  if (counter >= end_ + size) {
    seen_.reset();
  } else {
    for (std::uint64_t skipped = end_; skipped < counter; ++skipped) seen_[skipped % size] = false;
  }
  seen_[counter % size] = true;
  end_ = std::max(end_, counter + 1);
}

Session::Session() {
  start_sodium();
  crypto_kx_keypair(raw(public_key_.data()), secrets_.own.data());
}

Session::~Session() { sodium_memzero(&secrets_, sizeof secrets_); }

bool Session::share_with(ByteView lasting_public_key, Key& shared) const {
  return lasting_public_key.size() == public_key_bytes &&
         crypto_scalarmult(shared.bytes.data(), secrets_.own.data(), raw(lasting_public_key.data())) == 0;
}

bool Session::agree(ByteView other_public_key, bool is_guest, const Key& shared, ByteView context) {
  if (other_public_key.size() != public_key_bytes) return false;
  const auto exchange = is_guest ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
  const int status = exchange(secrets_.receiving.data(), secrets_.sending.data(), raw(public_key_.data()),
                              secrets_.own.data(), raw(other_public_key.data()));
  sodium_memzero(secrets_.own.data(), secrets_.own.size());
  tie_to_shared(secrets_.receiving, shared, context);
  tie_to_shared(secrets_.sending, shared, context);
  return status == 0;
}

void Session::seal(Bytes& message, Delivery delivery) {
  const std::uint64_t counter = (delivery == Delivery::reliable ? reliable_sent_ : unreliable_sent_)++;
  const std::size_t size = message.size();
  message.resize(size + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(raw(message.data()), nullptr, raw(message.data()), size, nullptr, 0,
                                            nullptr, nonce_of(delivery, counter).data(), secrets_.sending.data());
  if (delivery == Delivery::unreliable) archive::put_fixed(message, static_cast<std::uint16_t>(counter));
}

bool Session::unseal(ByteView sealed, Delivery delivery, Bytes& message) {
  std::uint64_t counter = reliable_received_;
  if (delivery == Delivery::unreliable) {
    if (sealed.size() < counter_bytes) return false;
    const auto low_bits = archive::ByteReader{sealed.last(counter_bytes)}.fixed<std::uint16_t>();
    const std::uint64_t lowest = std::max<std::uint64_t>({window_.end(), milestone_, 0x8000}) - 0x8000;
    counter = lowest + static_cast<std::uint16_t>(low_bits - lowest);
    sealed = sealed.first(sealed.size() - counter_bytes);
    if (!window_.is_fresh(counter)) return false;
  }
  if (sealed.size() < tag_bytes) return false;
  message.resize(sealed.size());
  if (crypto_aead_chacha20poly1305_ietf_decrypt(raw(message.data()), nullptr, nullptr, raw(sealed.data()),
                                                sealed.size(), nullptr, 0, nonce_of(delivery, counter).data(),
                                                secrets_.receiving.data()) != 0) {
    return false;
  }
  message.resize(sealed.size() - tag_bytes);
  if (delivery == Delivery::reliable) {
    ++reliable_received_;
  } else {
    window_.mark(counter);
  }
  return true;
}

}  // namespace orrery::net
