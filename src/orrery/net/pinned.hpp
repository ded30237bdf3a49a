#pragma once

#include <functional>
#include <memory>
#include <string>

#include "orrery/archive/key.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

/// What clients know the holder of a secret by: one word that is safe to publish.
std::string public_key_of(const Key& secret);
bool looks_like_public_key(std::string_view text);

/// Lets in anyone, and proves to them that this end holds the secret. All that is said is then encrypted and
/// authenticated, as by `encrypted`.
std::unique_ptr<Transport> as_known_host(std::unique_ptr<Transport> transport, const Key& secret);

/// The other end of that. Once the host has proved a key, `doubts` returns why that is not the right one, which refuses
/// the connection, or nothing, which opens it.
std::unique_ptr<Transport> to_known_host(std::unique_ptr<Transport> transport,
                                         std::function<std::string(const std::string& public_key)> doubts);

/// Whether a refusal's reason, or a message that holds it, says that a match's guest has reached a server.
bool tells_of_a_server(std::string_view reason);
/// The same, for a server's client that has reached the host of a match.
bool tells_of_a_match(std::string_view reason);

}  // namespace orrery
