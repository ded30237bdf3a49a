#include "orrery/app/detail/online/windowed_client.hpp"

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app {

WindowedClient::WindowedClient(Station& station, const std::string& dialled, const std::string& key)
    : address(dialled),
      client(station.launch.game, client_options(station.launch, dialled, key)),
      station_(station),
      backdrop_(backdrop_of(launch_.game)) {
  forms.account = station.shell.profile.get<MenuPreferences>().account.view();
  station.screen.devices.reseat({.taken = 1, .most = 1});
  station.keeper.set_online(true);
  station.shell.begin_visit(*this);
}

WindowedClient::~WindowedClient() {
  station_.shell.end_visit(has_connected_);
  station_.keeper.set_online(false);
}

bool WindowedClient::is_over() const {
  // A window that vanished in the middle of play would leave the player guessing.
  const bool explains = has_connected_ && !launch_.request.ticks;
  return !launch_.data.busy() && (is_leaving_ || (stage_ == ClientStage::ended && !explains));
}

Errors WindowedClient::errors() const {
  return stage_ == ClientStage::ended ? Errors{{.message = menus_.shown.refusal}} : Errors{};
}

std::string_view WindowedClient::screen() const {
  switch (stage_) {
    case ClientStage::signed_out: return "log_in";
    case ClientStage::choosing: return "characters";
    case ClientStage::ended: return "dismissed";
    default: return has_scene_ ? "" : "connecting";
  }
}

const World& WindowedClient::world() const {
  return !has_scene_ ? backdrop_ : passing_ ? *passing_ : client.replica()->world();
}

void WindowedClient::play_frame(float seconds) {
  station_.shell.begin_frame(seconds);
  obey_keys();
  if (client.is_waiting()) menus_.shown.refusal.clear();
  client.update(steady_seconds(), [this](PlayerInput& input) { read_input(input); });
  for (ClientEvent& event : client.take_events()) {
    if (event.kind == ClientEvent::Kind::chat) chat.hear(std::move(event.line));
    if (event.kind == ClientEvent::Kind::refused || event.kind == ClientEvent::Kind::ended)
      menus_.shown.refusal = event.text;
  }
  follow_stage();
  chat.pass_time(seconds);
  if (has_scene_ && !passing_) station_.keeper.earn(client.replica()->cues());
  station_.screen.content.update(backdrop_, seconds, false, station_.notices);
  draw_and_keep(seconds);
}

void WindowedClient::obey_keys() {
  Shell& shell = station_.shell;
  const Request& request = launch_.request;
  const bool is_time_up = request.command == Command::join && request.ticks && has_scene_ && ticks_ >= *request.ticks;
  is_closing_ = is_closing_ || shell.wants_to_quit() || StopSignals::have_come() || is_time_up;
  is_leaving_ = is_leaving_ || is_closing_ || shell.take_wish() == Shell::Wish::title;
  const Devices& devices = station_.screen.devices;
  // A pad's A is the same engine key.
  if (devices.pressed(EngineKey::accept) && shell.input().key == "return" && !shell.has_input() &&
      !is_in_dialogue(world(), player_))
    shell.open("chat");
}

void WindowedClient::read_input(PlayerInput& input) {
  if (!has_scene_ || passing_) return;
  if (launch_.request.bot) {
    input = bot_input(launch_.game, hash_text(forms.account), {}, ticks_);
  } else {
    station_.read_input(0, player_, client.replica()->world(), input);
  }
  ++ticks_;
}

void WindowedClient::follow_stage() {
  const ClientStage before = std::exchange(stage_, client.stage());
  const Replica* replica = client.replica();
  has_connected_ = has_connected_ || (stage_ != ClientStage::connecting && stage_ != ClientStage::ended);
  if (before == ClientStage::signed_out && stage_ == ClientStage::choosing) {
    auto& preferences = station_.shell.profile.edit<MenuPreferences>();
    preferences.server = address;
    preferences.account = forms.account;
    forms = {.account = forms.account, .password = {}, .password_again = {}, .character = {}, .choices = {}};
    if (client.characters().empty()) menus_.open("new_character");
  }
  if (std::exchange(characters_, client.characters().size()) < characters_ && menus_.current() == "new_character")
    menus_.close();

  const bool was_shown = has_scene_ && !passing_;
  const bool is_shown = stage_ == ClientStage::playing && replica->has_scene();
  const bool is_between = stage_ == ClientStage::entering || stage_ == ClientStage::playing;
  if (was_shown && !is_shown && is_between && replica && replica->has_scene()) passing_.emplace(replica->world());
  if (is_shown || !is_between) passing_.reset();
  if (is_shown && (!was_shown || replica->player() != player_)) {
    player_ = replica->player();
    station_.shell.forget_seats();
    station_.screen.devices.forget_presses();
    jumps_ = true;
  }
  const bool had_scene = std::exchange(has_scene_, is_shown || passing_);
  if (had_scene != has_scene_ || (stage_ == ClientStage::ended && before != stage_)) {
    menus_.close_all();
    jumps_ = true;
  }
}

void WindowedClient::draw_hud(Ui& ui, const World& shown) {
  if (!has_scene_) return;
  if (menus_.current() != "chat" && !is_in_dialogue(shown, player_)) chat.show_latest(ui, shown);
  const float seconds = client.seconds_to_log_off();
  if (seconds <= 0 && !shown.get<Served>().is_database_away) return;
  ui.window("#banner", {.width = 30, .anchor = {0.5F, 0.15F}}, [&] {
    ui.label(
        seconds > 0 ? concat("Logging off in ", math::to_int(math::ceil(seconds))) : "The server cannot save just now",
        {1.1F, ui.theme.accent, Align::center});
    ui.label(seconds > 0 ? "Move to stay" : "Trades will have to wait", {0.85F, ui.theme.dim, Align::center});
  });
}

void WindowedClient::draw(float seconds, Image* thumbnail, bool is_last) {
  const auto overlay = [this, is_last](Canvas& canvas) {
    if (is_last) return;
    station_.shell.draw(canvas, world(), has_scene_);
    station_.notices.draw(canvas, 1.5F);
  };
  const Replica* replica = has_scene_ && !passing_ ? client.replica() : nullptr;
  const Player player = has_scene_ ? player_ : Player{};
  station_.draw({.world = world(),
                 .previous = replica ? &replica->previous() : nullptr,
                 .blend = replica ? replica->blend() : 1,
                 .seconds = seconds,
                 .players = {&player, 1},
                 .cues = replica ? replica->cues() : std::span<const Cue>{},
                 .overlay = overlay,
                 .jumps = std::exchange(jumps_, false),
                 .thumbnail = thumbnail,
                 .is_backdrop = !has_scene_},
                {&player, 1});
}

void WindowedClient::draw_and_keep(float seconds) {
  station_.draw_and_keep(backdrop_, seconds, [this, seconds](Image* thumbnail) { draw(seconds, thumbnail); });
  if (Replica* replica = client.replica()) replica->clear_cues();
}

void WindowedClient::end() {
  Errors all = errors();
  station_.keeper.begin_closing();
  while (launch_.data.busy()) draw_and_keep(0);
  append(all, station_.keeper.finish());
  end_in_window(launch_, station_.screen, world(), std::move(all),
                [this](Image* thumbnail) { draw(0, thumbnail, true); });
}

}  // namespace orrery::app
