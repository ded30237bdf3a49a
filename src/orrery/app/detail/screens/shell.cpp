#include "orrery/app/detail/screens/shell.hpp"

#include <algorithm>
#include <array>

#include "orrery/app/detail/online/match_run.hpp"
#include "orrery/app/detail/online/windowed_client.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"

namespace orrery::app {
namespace {

struct ReadyScreen {
  std::string_view name;
  void (*show)(Shell&, Ui&, const World&);
};

constexpr auto ready_screens = std::to_array<ReadyScreen>({
    {"title", title_screen},
    {"pause", pause_screen},
    {"save", save_screen},
    {"load", load_screen},
    {"settings", settings_screen},
    {"controls", controls_screen},
    {"online", online_screen},
    {"host", host_screen},
    {"join", join_screen},
    {"match", match_screen},
    {"connecting", connecting_screen},
    {"log_in", log_in_screen},
    {"characters", characters_screen},
    {"new_character", new_character_screen},
    {"chat", chat_screen},
    {"dismissed", dismissed_screen},
    {"scores", scores_screen},
    {"achievements", achievements_screen},
});

bool is_ready_screen(std::string_view name) { return std::ranges::count(ready_screens, name, &ReadyScreen::name) > 0; }

}  // namespace

Shell::Shell(Station& owner)
    : station(owner),
      menus(owner.launch.menus),
      profile(owner.launch.data.profile),
      dialogue(owner.launch),
      theme_(owner.launch, theme_file) {
  menus.ui_ = &ui_;
  menus.window_ = &station.screen.window;
  invite = profile.get<MenuPreferences>().server.view();
  apply_rebindings();
  const bool is_placed = station.launch.request.placement != Placement::middle;
  if (profile.get<MenuPreferences>().fullscreen && !is_placed && !station.screen.window.is_fullscreen())
    station.screen.window.toggle_fullscreen();
}

Shell::~Shell() {
  menus.ui_ = nullptr;
  menus.window_ = nullptr;
  menus.close_all();
  menus.commands_.clear();
  menus.seats_.clear();
  menus.wish_ = Wish::none;
}

void Shell::apply_rebindings() {
  const Controls controls = rebound(station.launch.game.controls, profile.get<Rebindings>());
  fail_on(station.screen.devices.rebind(controls));
  menus.shown.controls = controls;
  bindables = bindables_of(controls);
}

std::string Shell::title() const { return menus.title.empty() ? title_of(station.launch.game.name) : menus.title; }

bool Shell::shows_match() const {
  return match && station.launch.online.engine_screens && !match->is_leaving() &&
         match->match.status() != MatchStatus::playing;
}

std::string_view Shell::top() const {
  if (!menus.open_.empty()) return menus.current();
  return visit ? visit->screen() : shows_match() ? "match" : "";
}

bool Shell::has_input() const { return !top().empty(); }

bool Shell::holds_play() const {
  return std::ranges::any_of(menus.open_, [this](const std::string& name) {
    const auto own = menus.screens_.find(name);
    return own == menus.screens_.end() || own->second.options.pauses;
  });
}

bool Shell::wants_to_quit() const {
  return menus.wish_ == Wish::quit || station.screen.devices.pressed(EngineKey::close);
}

bool Shell::has_pause_button() const {
  const bool is_under_mouse = hovers_ && input_.device == DeviceKind::mouse && pause_button_.contains(input_.pointer);
  return menus.has_pause_button && !has_input() && (input_.device == DeviceKind::touch || is_under_mouse);
}

bool Shell::can_pause() const {
  if (visit) return visit->is_in_play();
  // Before a match has begun, and after it, Escape is the lobby's own.
  return match ? !shows_match() || (match->has_scene() && !match->has_ended()) : !is_at_title;
}

void Shell::begin_frame(float seconds) {
  Screen& screen = station.screen;
  input_ = screen.devices.menu_input(seconds);
  if (is_covered) {
    input_ = {.device = input_.device};
    return screen.devices.set_in_menu(true);
  }
  input_.pointer = screen.renderer.to_overlay(input_.pointer);
  hovers_ = hovers_ || input_.pointer_moved;
  if (screen.devices.pressed(EngineKey::fullscreen))
    profile.edit<MenuPreferences>().fullscreen = screen.window.is_fullscreen();
  if (match && menus.wish_ != Wish::quit) menus.wish_ = Wish::none;

  const bool is_asked = screen.devices.pressed(EngineKey::menu) ||
                        (has_pause_button() && input_.pressed && pause_button_.contains(input_.pointer));
  if (is_asked && menus.open_.empty() && can_pause() && !question_) {
    menus.open("pause");
  } else if (is_asked && !input_.cancel && !takes_any_key() && !menus.open_.empty() && menus.open_[0] == "pause") {
    menus.close_all();
  }
  screen.devices.set_in_menu(has_input());
  // Before the frame's ticks, or a click on a verb would reach them as the first verb's button.
  if (!has_input()) screen.stage.point(input_);
}

void Shell::open(std::string name) {
  menus.open(std::move(name));
  station.screen.devices.set_in_menu(true);
}

void Shell::take_commands(std::uint32_t seat, Player player, PlayerInput& input) {
  menus.seats_[player] = seat;
  for (const auto& [sender, command] : menus.commands_) {
    if (sender == seat) input.commands.push_back(command);
  }
  std::erase_if(menus.commands_, [seat](const auto& sent) { return sent.first == seat; });
}

void Shell::drop_commands() {
  std::erase_if(menus.commands_,
                [this](const auto& sent) { return sent.first >= station.screen.devices.seats_taken(); });
}

void Shell::leave_title() {
  if (std::exchange(is_at_title, false)) std::erase(menus.open_, "title");
}

void Shell::begin_match(MatchRun& run) {
  match = &run;
  match_save.clear();
  menus.seats_.clear();
  before_match_ = menus.open_;
  std::erase_if(menus.open_, [this](const std::string& name) {
    return station.launch.online.engine_screens || is_ready_screen(name);
  });
}

void Shell::end_match() {
  menus.open_ = match->has_scene() ? std::vector<std::string>{} : before_match_;
  forget_seats();
  match = nullptr;
}

void Shell::begin_visit(WindowedClient& client) {
  visit = &client;
  menus.client_ = &client.client;
  menus.shown.refusal.clear();
  before_match_ = std::exchange(menus.open_, {});
  forget_seats();
}

void Shell::end_visit(bool has_connected) {
  menus.open_ = has_connected ? std::vector<std::string>{} : before_match_;
  menus.client_ = nullptr;
  visit = nullptr;
  forget_seats();
}

void Shell::forget_seats() {
  menus.commands_.clear();
  menus.seats_.clear();
}

void Shell::add_extensions(std::string_view screen, Ui& ui, const World& world) const {
  for (const auto& [name, controls] : menus.extensions_) {
    if (name == screen) controls(ui, world);
  }
}

void Shell::draw(Canvas& canvas, const World& world, bool is_in_play) {
  Screen& screen = station.screen;
  if (is_at_title && !match && !visit && menus.open_.empty()) menus.open("title");
  const std::string name{top()};
  if (std::exchange(shown_, name) != name) {
    // What opened a screen is not for that screen too.
    input_ = {.device = input_.device, .pointer = input_.pointer, .released = input_.released};
    question_.reset();
    rebinding.reset();
    is_deleting = false;
  }
  const Theme* theme = theme_.get([&screen] { screen.content.loader.finish(); });
  menus.shown.theme = ui_.theme = theme ? *theme : menus.theme;
  menus.shown.input = input_;
  menus.shown.is_in_play = is_in_play;
  ui_.scale = profile.get<MenuPreferences>().scale;

  if (name.empty()) dialogue.steer(input_, screen.devices.seats_taken());
  ui_.frame(canvas, input_, [&] {
    ui_.display([&] {
      for (std::size_t i = 0; is_in_play && i < menus.huds_.size(); ++i) menus.huds_[i](ui_, world);
      if (visit) visit->draw_hud(ui_, world);
    });
    if (is_in_play) dialogue.show(ui_, world, !name.empty());
    draw_pause_button(canvas);
    if (!name.empty()) draw_screen(name, world);
    ui_.display([&] {
      if (match && station.launch.online.engine_screens) match_banner(*match, ui_);
      show_toasts(station, ui_);
    });
  });
  input_ = {.device = input_.device, .pointer = input_.pointer};  // A frame may be drawn again, as for a last save.
  for (const Name sound : ui_.sounds()) screen.menu_sounds.push_back({sound});
  menus.focused_ = ui_.focused();
  if (!is_covered) screen.devices.set_typing(ui_.is_typing());
}

void Shell::draw_screen(std::string_view name, const World& world) {
  bool can_cancel = name != "match" && !(name == "title" && is_at_title);
  if (const auto own = menus.screens_.find(name); own != menus.screens_.end()) {
    const Menus::Own screen = own->second;  // It may replace itself.
    can_cancel = can_cancel && screen.options.can_cancel;
    screen.page(ui_, world);
  } else if (const auto* ready = std::ranges::find(ready_screens, name, &ReadyScreen::name);
             ready != ready_screens.end()) {
    ready->show(*this, ui_, world);
  } else {
    std::vector<std::string_view> names;
    names.reserve(ready_screens.size() + menus.screens_.size());
    for (const ReadyScreen& screen : ready_screens) names.push_back(screen.name);
    for (const auto& [known, screen] : menus.screens_) names.emplace_back(known);
    fail(concat("there is no screen called \"", name, '"', did_you_mean(name, names)));
  }
  if (question_) return draw_question();
  if (can_cancel && menus.current() == name && ui_.cancelled()) menus.close();
}

void Shell::draw_question() {
  const Question question = *question_;
  ui_.window(question.title, {.width = 32}, [&] {
    ui_.label(question.text, {.color = ui_.theme.dim, .align = Align::center});
    ui_.space(0.5F);
    ui_.grid(2, [&] {
      if (ui_.button("Cancel") || ui_.cancelled()) question_.reset();
      if (!ui_.button(question.yes)) return;
      question_.reset();
      question.action();
    });
  });
}

void Shell::draw_pause_button(Canvas& canvas) {
  const float unit = ui_.unit();
  pause_button_ = Box::at({canvas.area().max.x - 4.5F * unit, canvas.area().min.y}, Vec2{4.5F, 4.5F} * unit);
  if (!has_pause_button()) return;
  ui_.paint(ui_.theme.panel, pause_button_.grown(-0.7F * unit));
  for (const float side : {-0.45F, 0.45F})
    canvas.fill_rect(Box::around(pause_button_.center() + Vec2{side * unit, 0}, Vec2{0.22F, 0.75F} * unit),
                     ui_.theme.text);
}

}  // namespace orrery::app
