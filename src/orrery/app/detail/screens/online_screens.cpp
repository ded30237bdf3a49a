// The screens that lead to a match.

#include <algorithm>
#include <array>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"
#include "orrery/app/online_play.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/net/detail/address.hpp"

namespace orrery::app {
namespace {

constexpr std::size_t most_address_bytes = 400;

void flag_choice(Shell& shell, Ui& ui, std::string_view text, bool MenuPreferences::* flag,
                 std::array<std::string_view, 2> options) {
  std::size_t chosen = shell.profile.get<MenuPreferences>().*flag ? 1 : 0;
  if (ui.choice(text, chosen, options)) shell.profile.edit<MenuPreferences>().*flag = chosen == 1;
}

std::uint32_t players_choice(Shell& shell, Ui& ui) {
  const std::uint32_t most = math::clamp(shell.station.launch.game.settings.max_players, 1U, max_match_players);
  const std::uint32_t least = math::min(most, 2U);
  std::vector<std::string> counts;
  for (std::uint32_t count = least; count <= most; ++count) counts.push_back(concat(count));
  std::size_t chosen = math::clamp(shell.profile.get<MenuPreferences>().players, least, most) - least;
  const bool is_changed = ui.choice("Players", chosen, std::vector<std::string_view>{counts.begin(), counts.end()});
  const std::uint32_t players = least + static_cast<std::uint32_t>(chosen);
  if (is_changed) shell.profile.edit<MenuPreferences>().players = players;
  return players;
}

HostRequest request_of(const MenuPreferences& chosen, std::uint32_t players) {
  HostRequest request{.match = {.players = players,
                                .mode = chosen.is_lockstep ? MatchMode::lockstep : MatchMode::rollback,
                                .name = std::string{chosen.name.view()}}};
  const std::string port{ascii::trimmed(chosen.port)};
  if (chosen.uses_relay) {
    request.network.relay = ascii::trimmed(chosen.relay);
  } else {
    request.network.listen = port.find(':') == std::string::npos ? "0.0.0.0:" + port : port;
  }
  return request;
}

}  // namespace

void online_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  ui.window("Online", {.width = 28}, [&] {
    if (ui.button("Host a match")) shell.menus.open("host");
    if (ui.button("Join a match or a world")) shell.menus.open("join");
    back_button(shell, ui);
  });
}

void host_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  ui.window("Host a match", {.width = 40}, [&] {
    const auto& chosen = shell.profile.get<MenuPreferences>();
    name_field(shell, ui);
    const std::uint32_t players = players_choice(shell, ui);
    flag_choice(shell, ui, "Mode", &MenuPreferences::is_lockstep, {"Rollback", "Lockstep"});
    flag_choice(shell, ui, "Reached by", &MenuPreferences::uses_relay, {"An open port", "A relay"});
    const auto place = chosen.uses_relay ? &MenuPreferences::relay : &MenuPreferences::port;
    preference_field(shell, ui, chosen.uses_relay ? "Relay" : "Port", place, most_address_bytes);
    note(ui, chosen.uses_relay ? "The relay's ADDRESS:PORT" : "The others must be able to reach this UDP port");
    ui.grid(2, [&] {
      if (ui.button("Host", !ascii::trimmed(chosen.*place).empty()))
        shell.station.launch.online.host(request_of(chosen, players));
      ui.prefer_focus();
      back_button(shell, ui);
    });
  });
}

void join_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  ui.window("Join", {.width = 44}, [&] {
    name_field(shell, ui);
    ui.text_field("Invite or address", shell.invite, most_address_bytes);
    ui.prefer_focus();
    ui.text_field("Key", shell.key, most_address_bytes);
    note(ui, "An invite needs no key, and nor does a world. Ctrl+V pastes");
    const std::string address{ascii::trimmed(shell.invite)};
    ui.grid(3, [&] {
      for (const std::uint32_t players : {1U, 0U}) {
        if (!ui.button(players > 0 ? "Join" : "Watch", !address.empty())) continue;
        shell.station.launch.online.join(
            {.network = {address, shell.key},
             .match = {.name = std::string{shell.profile.get<MenuPreferences>().name.view()},
                       .local_players = players}});
      }
      back_button(shell, ui);
    });
  });
}

}  // namespace orrery::app
