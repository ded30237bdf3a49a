#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <thread>

#include "orrery/app/detail/commands/headless.hpp"
#include "orrery/app/detail/commands/last_moments.hpp"
#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/online/chat_box.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/timeline/bot.hpp"

namespace orrery::app {
namespace {

void enter_character(Client& client, const ServerRequest& asked) {
  const std::string name = asked.character.empty() ? asked.account : asked.character;
  const auto is_it = [&name](const CharacterListing& each) {
    return serving::name_key(each.name) == serving::name_key(name);
  };
  if (std::ranges::none_of(client.characters(), is_it)) {
    client.make_character(name);
    await_answer(client);
  }
  client.enter(name);
}

/// One round, and a short sleep. It prints the chat, and fails if the server has had enough.
void pass_time(Client& client, Replica::InputSource source) {
  client.update(steady_seconds(), source);
  for (const ClientEvent& event : client.take_events()) {
    if (event.kind == ClientEvent::Kind::refused || event.kind == ClientEvent::Kind::ended) fail(event.text);
    if (event.kind == ClientEvent::Kind::chat) fmt::print(stderr, "{}\n", words_of(event.line));
  }
  std::this_thread::sleep_for(std::chrono::milliseconds{3});
}

/// Otherwise the account could not log in again for the three seconds that it takes anyway.
void log_off(Client& client) {
  constexpr double most_seconds = 15;
  const double began_at = steady_seconds();
  for (bool has_asked = false; client.stage() != ClientStage::choosing && steady_seconds() - began_at < most_seconds;) {
    const bool is_playing = client.stage() == ClientStage::playing;
    if (is_playing && !has_asked) client.log_off();
    has_asked = is_playing;
    pass_time(client, [](PlayerInput& /*input*/) {});
    if (Replica* replica = client.replica()) replica->clear_cues();
  }
}

}  // namespace

void visit_headless(const Launch& launch) {
  const Request& request = launch.request;
  Client client{launch.game, client_options(launch, request.online.address, request.online.key)};
  sign_in(client, request);
  enter_character(client, request.server);

  const auto has_scene = [&client] { return client.stage() == ClientStage::playing && client.replica()->has_scene(); };
  LastMoments last_moments;
  std::uint64_t ticks = 0;
  const auto next_input = [&](PlayerInput& input) {
    if (request.bot) input = bot_input(launch.game, hash_text(request.server.account), {}, ticks);
    ticks += has_scene() ? 1 : 0;
  };
  while (ticks < request.ticks.value_or(default_ticks) || !has_scene()) {
    if (StopSignals::have_come()) break;
    pass_time(client, std::cref(next_input));
    if (!has_scene()) continue;
    if (!request.screenshot.empty()) last_moments.follow(client.replica()->world(), client.replica()->cues());
    client.replica()->clear_cues();
  }
  require(has_scene(), "interrupted");

  const World last = client.replica()->world();
  const Player player = client.replica()->player();
  if (!StopSignals::have_come()) log_off(client);
  if (!request.screenshot.empty()) fail_on(last_moments.write_picture(launch, last, {&player, 1}));
  fmt::print("entities {} received {} sent {}\n", last.entity_count(), client.bytes_received(), client.bytes_sent());
  print_checksum(last.tick(), last.checksum());
}

}  // namespace orrery::app
