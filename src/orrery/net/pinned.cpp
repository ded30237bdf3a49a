#include "orrery/net/pinned.hpp"

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/sealed_transport.hpp"
#include "orrery/net/detail/sodium.hpp"

// As in Noise's NX pattern, a session's keys come from two exchanges. That of the connection's own key pairs gives
// forward secrecy. That of the guest's with the host's lasting one can be made only by who holds the secret.

namespace orrery {
namespace {

using namespace net;

using PublicKey = std::array<std::byte, Session::public_key_bytes>;

constexpr std::string_view key_prefix = "server_";
constexpr int base64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::string to_text(const PublicKey& key) {
  std::array<char, sodium_base64_ENCODED_LEN(sizeof key, base64)> text{};
  return concat(key_prefix, sodium_bin2base64(text.data(), text.size(), raw(key.data()), key.size(), base64));
}

struct KeyPair {
  explicit KeyPair(const Key& seed) {
    start_sodium();
    crypto_kx_seed_keypair(raw(known.data()), secret.bytes.data(), seed.bytes.data());
  }
  KeyPair(const KeyPair&) = delete;
  ~KeyPair() { sodium_memzero(&secret, sizeof secret); }

  PublicKey known{};
  Key secret;
};

/// It wipes `shared`.
bool agree_on(Session& session, ByteView other_key, bool is_guest, Key& shared, const PublicKey& host_key) {
  Bytes context{server_protocol.greeting.begin(), server_protocol.greeting.end()};
  archive::put_bytes(context, host_key);
  const bool is_sound = session.agree(other_key, is_guest, shared, context);
  sodium_memzero(&shared, sizeof shared);
  return is_sound;
}

class KnownHost : public SealedTransport {
 public:
  KnownHost(std::unique_ptr<Transport> inner, const Key& secret)
      : SealedTransport(std::move(inner), server_protocol), pair_(secret) {}

 private:
  ByteView credentials() const override { return pair_.known; }

  bool agree(Link& link, ByteView keys) override {
    Key shared;
    if (keys.size() != sizeof(PublicKey) ||
        crypto_scalarmult(shared.bytes.data(), pair_.secret.bytes.data(), raw(keys.data())) != 0 ||
        !agree_on(*link.session, keys, false, shared, pair_.known)) {
      return false;
    }
    prove(link);
    return true;
  }

  /// The guest's shows that it is no recording, and that it trusts this host.
  void take_proof(Link& link, bool is_proved) override {
    if (!is_proved) return end(link, Kind::refused, "a client sent a bad handshake");
    open(link);
  }

  KeyPair pair_;
};

class GuestOfKnownHost : public SealedTransport {
 public:
  GuestOfKnownHost(std::unique_ptr<Transport> inner, std::function<std::string(const std::string&)> doubts)
      : SealedTransport(std::move(inner), server_protocol), doubts_(std::move(doubts)) {}

 private:
  bool agree(Link& link, ByteView keys) override {
    if (keys.size() != 2 * sizeof(PublicKey)) return false;
    std::ranges::copy(keys.last(sizeof(PublicKey)), link.claimed_key.begin());
    Key shared;
    return link.session->share_with(link.claimed_key, shared) &&
           agree_on(*link.session, keys.first(sizeof(PublicKey)), true, shared, link.claimed_key);
  }

  void take_proof(Link& link, bool is_proved) override {
    std::string why = "the server could not prove that its key is its own; someone may be posing as it";
    if (is_proved) why = doubts_ ? doubts_(to_text(link.claimed_key)) : "";
    if (!why.empty()) return end(link, Kind::refused, std::move(why));
    prove(link);
    open(link);
  }

  std::function<std::string(const std::string&)> doubts_;
};

}  // namespace

std::string public_key_of(const Key& secret) { return to_text(KeyPair{secret}.known); }

bool looks_like_public_key(std::string_view text) {
  if (!text.starts_with(key_prefix)) return false;
  text.remove_prefix(key_prefix.size());
  PublicKey key;
  std::size_t size = 0;
  return sodium_base642bin(raw(key.data()), key.size(), text.data(), text.size(), nullptr, &size, nullptr, base64) ==
             0 &&
         size == key.size();
}

std::unique_ptr<Transport> as_known_host(std::unique_ptr<Transport> transport, const Key& secret) {
  return std::make_unique<KnownHost>(std::move(transport), secret);
}

std::unique_ptr<Transport> to_known_host(std::unique_ptr<Transport> transport,
                                         std::function<std::string(const std::string& public_key)> doubts) {
  return std::make_unique<GuestOfKnownHost>(std::move(transport), std::move(doubts));
}

bool tells_of_a_server(std::string_view reason) { return reason.find(server_protocol.mistaken) != reason.npos; }
bool tells_of_a_match(std::string_view reason) { return reason.find(match_protocol.mistaken) != reason.npos; }

}  // namespace orrery
