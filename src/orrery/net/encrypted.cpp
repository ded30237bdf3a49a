#include "orrery/net/encrypted.hpp"

#include "orrery/net/detail/sealed_transport.hpp"
#include "orrery/net/detail/sodium.hpp"

// The guest proves itself first, so a stranger who connects to a host gets nothing to test guesses at the key against.

namespace orrery {
namespace {

using namespace net;

/// A host's answer to a proof that fails. It has no key to seal it with.
constexpr std::array wrong_key_answer{std::byte{0}};

class Encrypted : public SealedTransport {
 public:
  Encrypted(std::unique_ptr<Transport> inner, const Key& key)
      : SealedTransport(std::move(inner), match_protocol), key_(key) {}
  Encrypted(const Encrypted&) = delete;
  ~Encrypted() override { sodium_memzero(&key_, sizeof key_); }

 private:
  bool agree(Link& link, ByteView keys) override {
    if (!link.session->agree(keys, link.is_guest, key_, match_protocol.greeting)) return false;
    if (link.is_guest) prove(link);
    return true;
  }

  void take_proof(Link& link, bool is_proved) override {
    if (!is_proved) {
      if (link.is_guest) return end(link, Kind::refused, "wrong key: the host's is another");
      inner_->send(link.connection, wrong_key_answer, Delivery::reliable);
      return end(link, Kind::refused, "a guest gave the wrong key");
    }
    if (!link.is_guest) prove(link);
    open(link);
  }

  Key key_;
};

}  // namespace

std::unique_ptr<Transport> encrypted(std::unique_ptr<Transport> transport, const Key& key) {
  return std::make_unique<Encrypted>(std::move(transport), key);
}

}  // namespace orrery
