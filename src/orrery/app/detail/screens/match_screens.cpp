// The lobby, and what says why a match is not running.

#include <algorithm>

#include "orrery/app/detail/online/match_run.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"

namespace orrery::app {
namespace {

/// A shorter wait is a hitch, which a notice would only make worse.
constexpr float noticeable_wait_seconds = 0.5F;
constexpr float row_units = 2.6F;

std::string role_of(const MatchPeer& peer) {
  if (peer.players.empty()) return "Watching";
  if (peer.players.size() > 3) return concat(peer.players.size(), " players");
  std::string role = peer.players.size() == 1 ? "Player" : "Players";
  for (std::size_t i = 0; i < peer.players.size(); ++i) role += concat(i > 0 ? ", " : " ", peer.players[i].index + 1);
  return role;
}

std::string what_is_awaited(const MatchLobby& lobby) {
  if (lobby.players_wanted == 0) return "Waiting for the host to start";
  if (lobby.player_count() >= lobby.players_wanted) return "Waiting for everyone to be ready";
  const std::uint32_t missing = lobby.players_wanted - lobby.player_count();
  return concat("Waiting for ", missing, missing == 1 ? " more player" : " more players");
}

void peer_row(Ui& ui, const MatchPeer& peer, bool is_own) {
  const float unit = ui.unit();
  const Box row = ui.box(row_units);
  const auto cell = [&](float from, float to) {
    return Box{{row.min.x + from * unit, row.min.y}, {math::min(row.min.x + to * unit, row.max.x - unit), row.max.y}};
  };
  ui.paint(ui.theme.track, row);
  ui.canvas().fill_circle({row.min.x + 1.4F * unit, row.center().y}, 0.38F * unit,
                          peer.is_ready && peer.has_world ? palette::good : palette::warning);
  const std::string unnamed = peer.id == 0 ? "The host" : concat("Guest ", peer.id);
  const std::string name = peer.name.empty() ? unnamed : std::string{peer.name.view()};
  ui.write(is_own ? name + " (you)" : name, cell(2.6F, 22));
  ui.write(peer.is_ready ? role_of(peer) : "Not ready", cell(23, 35),
           {0.8F, peer.is_ready ? ui.theme.dim : palette::warning});
  ui.write(peer.id == 0 ? "host" : concat(peer.ping_ms, " ms"), cell(35, 50), {0.8F, ui.theme.dim, Align::end});
}

void directions(Ui& ui, const MatchRun& run) {
  const Invitation& invitation = run.invitation();
  const bool has_plain_key = run.shows_key() && !invitation.address.empty();
  note(ui, has_plain_key     ? concat("Others join by address with the key ", invitation.key, ", or with")
           : run.shows_key() ? "Others join with"
                             : "Others need your key. You are listening at");
  ui.label(run.shows_key() ? invitation.invite : invitation.address, {0.8F, ui.theme.accent, Align::center});
}

void lobby_window(Shell& shell, Ui& ui) {
  OnlinePlay& online = shell.station.launch.online;
  const OnlineMatch& match = shell.match->match;
  const MatchLobby& lobby = match.lobby();
  const MatchPeer* own = std::ranges::find(lobby.peers, match.own_id(), &MatchPeer::id);
  const bool plays = own != lobby.peers.end() && !own->players.empty();
  ui.window("Lobby", {.width = 46}, [&] {
    note(ui, concat(what_is_awaited(lobby), "  ·  ", lobby.mode == MatchMode::rollback ? "Rollback" : "Lockstep"));
    ui.scroll("peers", 21, [&] {
      for (const MatchPeer& peer : lobby.peers) peer_row(ui, peer, peer.id == match.own_id());
      for (std::uint32_t seat = lobby.player_count(); seat < lobby.players_wanted; ++seat)
        ui.write("Open seat", ui.box(row_units).moved({2.6F * ui.unit(), 0}), {.color = ui.theme.dim});
    });
    if (match.is_host()) directions(ui, *shell.match);
    ui.space(0.3F);
    ui.grid(match.is_host() ? 3
            : plays         ? 2
                            : 1,
            [&] {
              if (match.is_host()) {
                if (ui.button("Start now")) online.start();
                if (ui.button("Copy the invite") &&
                    shell.station.screen.window.copy_to_clipboard(online.invitation().invite))
                  shell.station.notices.show("The invite is copied");
              } else if (plays && ui.button(own->is_ready ? "Not ready" : "Ready")) {
                online.set_ready(!own->is_ready);
              }
              if (ui.button("Leave") || ui.cancelled()) online.leave();
            });
  });
}

void dialog(Ui& ui, std::string_view title, const std::string& detail, const Ui::Body& buttons) {
  ui.window(title, {.width = detail.empty() ? 25.0F : 38.0F}, [&] {
    if (!detail.empty()) note(ui, detail);
    buttons();
  });
}

}  // namespace

void ask_to_leave_match(Shell& shell) {
  shell.ask({"Leave the match?", shell.match->match.is_host() ? "It ends for everyone." : "The others play on.",
             "Leave", [&shell] {
               shell.station.launch.online.leave();
               shell.menus.close_all();
             }});
}

void match_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  if (!shell.match) return shell.menus.close();
  OnlinePlay& online = shell.station.launch.online;
  const MatchRun& run = *shell.match;
  const std::string saved =
      shell.match_save.empty() ? "" : "\n\nThe match is among your saves, as\n" + shell.match_save;
  // A button that was meant for the game as a dialog came up must not end a match that has begun.
  const auto leave = [&] {
    const bool is_pressed = ui.button("Leave");
    if (run.has_scene() && is_pressed) ask_to_leave_match(shell);
    if (!run.has_scene() && (is_pressed || ui.cancelled())) online.leave();
  };
  switch (run.match.status()) {
    case MatchStatus::connecting: return dialog(ui, "Connecting…", {}, leave);
    case MatchStatus::lobby: return lobby_window(shell, ui);
    case MatchStatus::catching_up: return dialog(ui, "Catching up…", "The host is sending the world", leave);
    case MatchStatus::reconnecting: return dialog(ui, "Reconnecting…", "The host does not answer" + saved, leave);
    case MatchStatus::paused:
      return dialog(ui, "Paused for all", {}, [&] {
        if (ui.button("Menu")) shell.menus.open("pause");
        if (!run.match.local_players().empty() && ui.button("Play on")) online.set_paused(false);
        leave();
      });
    case MatchStatus::ended: {
      const Errors& errors = run.match.errors();
      return dialog(ui, "The match is over",
                    sentence(errors.empty() ? run.last_words() : errors.front().message) + saved, [&] {
                      if (ui.button("Quit") || ui.cancelled()) online.leave();
                    });
    }
    case MatchStatus::playing: return shell.menus.close();
  }
}

void match_banner(const MatchRun& run, Ui& ui) {
  if (!run.is_leaving() && run.seconds_held_up() <= noticeable_wait_seconds) return;
  ui.window("#banner", {.width = 26, .anchor = {0.5F, 0.15F}}, [&] {
    ui.label(run.is_leaving() ? "Leaving…" : "Waiting for another player…", {0.9F, palette::warning, Align::center});
  });
}

}  // namespace orrery::app
