#include "orrery/app/detail/window/station.hpp"

#include <algorithm>

#include "orrery/app/detail/start.hpp"

namespace orrery::app {

Station::Station(const Launch& launched, Screen& opened)
    : launch(launched), screen(opened), folder(launch), keeper(launch, folder, notices), scores(*this), shell(*this) {
  warn_of(folder.make());
}

InputFrame Station::take_controls(std::uint32_t seat) {
  return screen.devices.take(seat, [this](Vec2 pixel) { return screen.renderer.to_world(pixel); });
}

void Station::read_input(std::uint32_t seat, Player player, const World& world, PlayerInput& input) {
  input.frame = take_controls(seat);
  shell.dialogue.take_controls(seat, player, world, input.frame);
  shell.take_commands(seat, player, input);
  if (shell.has_input() || shell.is_covered) return;
  if (seat == 0) screen.stage.send_choice(input);
  for (const View::InputHook& hook : launch.view.input_hooks()) hook(world, player, input);
}

TickInput Station::next_input(const LocalPlayers& players, const World& world) {
  TickInput input = players.input(world, screen.devices.seats_taken());
  for (std::uint32_t seat = launch.request.bot ? players.seats() : 0; seat < input.players.size(); ++seat) {
    PlayerInput& own = input.players[seat];
    if (own.join && !Inputs{world}.of({seat}).present()) own.brings = keeper.brought();
    read_input(seat, {seat}, world, own);
  }
  shell.drop_commands();
  return input;
}

void Station::seat(const LocalPlayers& players) {
  screen.devices.reseat({.taken = players.seats(), .most = launch.game.settings.max_players});
  screen.devices.forget_presses();
}

Tools& Station::tools() {
  if (!tools_) tools_ = launch.open_tools(*this);
  return *tools_;
}

void Station::draw(const Frame& frame, std::span<const Player> seated) {
  screen.draw(frame);
  for (const Rumble& rumble : screen.renderer.rumbles()) {
    const auto place = static_cast<std::uint32_t>(std::ranges::find(seated, rumble.player) - seated.begin());
    screen.devices.rumble(seated.empty() ? rumble.player.index : place, rumble.strength, rumble.seconds);
  }
}

std::unique_ptr<World> Station::draw_and_keep(const World& world, float seconds,
                                              Delegate<void(Image* thumbnail)> draw_frame) {
  Image thumbnail;
  // A driver may compile shaders for its first thumbnail, and that pause is better spent before play than in it.
  const bool warms_up = !std::exchange(has_drawn_, true);
  draw_frame(warms_up || keeper.wants_thumbnail() ? &thumbnail : nullptr);
  scores.finish_replays(false);
  return keeper.update(world, thumbnail, seconds);
}

}  // namespace orrery::app
