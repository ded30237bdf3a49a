#include "orrery/app/detail/online/server_link.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "orrery/app/detail/online/match_requests.hpp"
#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/invite.hpp"
#include "orrery/net/pinned.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/server/known_servers.hpp"
#include "orrery/server/options.hpp"

namespace orrery::app {
namespace {

std::string typed_secret(const std::string& prompt) {
  const char* typed = getpass(prompt.c_str());
  require(typed != nullptr, "the password cannot be read; set ORRERY_PASSWORD");
  return typed;
}

}  // namespace

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string database_of(const Launch& launch) {
  if (!launch.request.server.database.empty()) return launch.request.server.database;
  if (launch.server && !launch.server->database.empty()) return launch.server->database;
  const DataFolder folder{launch};
  fail_on(folder.make());
  return folder.path() + "/world.sqlite";
}

bool leads_to_server(std::string_view address, std::string_view key) {
  return !net::looks_like_invite(address) &&
         (ascii::trimmed(key).empty() || looks_like_public_key(ascii::trimmed(key)));
}

ClientOptions client_options(const Launch& launch, const std::string& address, const std::string& key,
                             const UdpOptions& udp_options) {
  const auto dial = [udp_options, conditions = conditions_of(launch.request.online)](
                        const std::string& to) -> Result<std::unique_ptr<Transport>> {
    Result<std::unique_ptr<UdpTransport>> udp = UdpTransport::dial(to, udp_options);
    if (!udp) return udp.errors();
    return worsened(std::move(*udp), conditions);
  };
  const DataFolder folder{launch};
  const KnownServers known{folder.path() + "/known_servers.txt"};
  const std::string wanted{ascii::trimmed(key)};
  const auto doubts = [known, address, wanted](const std::string& shown) {
    if (wanted.empty()) return known.doubts(address, shown);
    return shown == wanted ? std::string{} : concat("the server's key is ", shown, ", and not the one given");
  };
  const auto pin = [folder, known, address, wanted](const std::string& shown) {
    const Errors unmade = folder.make();
    if (wanted.empty()) return unmade.empty() ? known.pin(address, shown) : to_string(unmade);
    warn_of(known.trust(address, shown));
    return std::string{};
  };
  return {.address = address, .dial = dial, .doubts = doubts, .pin = pin};
}

std::string password_for(const std::string& account, bool is_new) {
  if (const char* given = std::getenv("ORRERY_PASSWORD"); given && *given != 0) return given;
  require(isatty(STDIN_FILENO) != 0, "there is no terminal to ask for the password at; set ORRERY_PASSWORD");
  std::string password = typed_secret(concat("Password for ", account, ": "));
  require(!is_new || typed_secret("Again: ") == password, "the two passwords differ");
  return password;
}

std::vector<ClientEvent> await_answer(Client& client) {
  std::vector<ClientEvent> events;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds{3})) {
    require(!StopSignals::have_come(), "interrupted");
    client.update(steady_seconds());
    for (ClientEvent& event : client.take_events()) {
      if (event.kind == ClientEvent::Kind::refused || event.kind == ClientEvent::Kind::ended) fail(event.text);
      events.push_back(std::move(event));
    }
    require(client.stage() != ClientStage::ended, "the connection has ended");
    if (!client.is_waiting() && client.stage() != ClientStage::connecting && client.stage() != ClientStage::entering)
      return events;
  }
}

void sign_in(Client& client, const Request& request) {
  const ServerRequest& asked = request.server;
  // Before connecting, since a client that stands still while someone types would be dropped.
  const std::string password = asked.account.empty() ? "" : password_for(asked.account, asked.registers);
  await_answer(client);
  if (asked.account.empty())
    throw WrongUsage{"that is a persistent world; add --account NAME, and --register for a new one"};
  asked.registers ? client.sign_up(asked.account, password) : client.log_in(asked.account, password);
  await_answer(client);
}

}  // namespace orrery::app
