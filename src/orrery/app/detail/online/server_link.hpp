#pragma once

#include <string>
#include <vector>

#include "orrery/app/detail/launch.hpp"
#include "orrery/net/udp.hpp"
#include "orrery/server/client.hpp"

// What the commands that run or reach a server share. They report failure by throwing.

namespace orrery::app {

/// For `Server::update` and `Client::update`.
double steady_seconds();

/// What `--database` names, or else a file in the game's data folder, which is made if need be.
std::string database_of(const Launch& launch);

/// Whether those are a server's, rather than a match's invite, or its address and secret.
bool leads_to_server(std::string_view address, std::string_view key);

/// Over UDP, worsened as the command line says. The server must have `key`; with none, the key that it had when it was
/// first met, which the game's data folder keeps.
ClientOptions client_options(const Launch& launch, const std::string& address, const std::string& key,
                             const UdpOptions& udp_options = {});

/// ORRERY_PASSWORD, or else what is typed at the terminal; twice, for a new account.
std::string password_for(const std::string& account, bool is_new);

/// Updates a client until it has connected, or its request has been answered, and returns its events. A refusal, the
/// end of the connection and a signal to stop are Faults.
std::vector<ClientEvent> await_answer(Client& client);
/// Connects, and then logs in or signs up as `--account` and `--register` say.
void sign_in(Client& client, const Request& request);

}  // namespace orrery::app
