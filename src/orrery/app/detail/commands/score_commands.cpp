#include "orrery/app/detail/commands/score_commands.hpp"

#include <fmt/core.h>

#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/app/records.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/replay.hpp"

namespace orrery::app {
namespace {

using archive::printable;

/// As the project's scores.toml formats that board.
std::string shown(const Launch& launch, std::string_view board, double score) {
  if (!has_asset(launch, ScoreRules::file)) return concat(score);
  if (const auto rules = launch.game.content.fetch<ScoreRules>(ScoreRules::file).value) {
    for (const ScoreBoard& each : rules->boards) {
      if (each.name.view() == board) return score_text(score, each.format);
    }
  }
  return concat(score);
}

Client client_for(const Launch& launch) {
  return {launch.game, client_options(launch, launch.request.online.address, launch.request.online.key)};
}

}  // namespace

void submit_replay(const Launch& launch) {
  const std::string& file = launch.request.file;
  const Bytes bytes = *read_file(file);
  // So that nothing but a replay leaves this machine.
  fail_on(Replay::read(bytes, {.name = file}).errors());
  Client client = client_for(launch);
  sign_in(client, launch.request);
  client.submit(bytes);
  for (const ClientEvent& event : await_answer(client)) {
    for (const VerifiedScore& each : event.scores) {
      fmt::print("{}: {}; your best is in place {}\n", printable(each.board), shown(launch, each.board, each.score),
                 each.place);
    }
  }
}

void print_scores(const Launch& launch) {
  Client client = client_for(launch);
  await_answer(client);
  client.ask_for_board(launch.request.server.board);
  for (const ClientEvent& event : await_answer(client)) {
    if (event.kind != ClientEvent::Kind::board) continue;
    fmt::print("{}{}\n", printable(event.board.name), event.board.standings.empty() ? ": no scores yet" : "");
    int place = 0;
    for (const Standing& each : event.board.standings) {
      fmt::print("{:4}  {:24} {:>12}\n", ++place, printable(each.account), shown(launch, event.board.name, each.score));
    }
  }
}

}  // namespace orrery::app
