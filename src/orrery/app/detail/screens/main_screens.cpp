// The title, pause, save and load screens.

#include <algorithm>

#include "orrery/app/detail/online/match_run.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::app {
namespace {

void link(Shell& shell, Ui& ui, std::string_view text, const char* screen) {
  if (ui.button(text)) shell.menus.open(screen);
}

void common_links(Shell& shell, Ui& ui) {
  const ScoreRules& rules = shell.station.scores.rules();
  if (!rules.boards.empty()) link(shell, ui, "Scores", "scores");
  if (!rules.achievements.empty()) link(shell, ui, "Achievements", "achievements");
  link(shell, ui, "Settings", "settings");
}

void show_logo(Ui& ui, const Content& content, Name logo) {
  const Box room = ui.box(9);
  const std::shared_ptr<const SpriteSheet> sheet = content.fetch<SpriteSheet>(logo).value;
  if (!sheet || sheet->frames.empty()) return;
  const Vec2 size = to_vec2(sheet->frames[0].area.size()), scales = room.size() / size;
  ui.paint({.image = logo}, Box::around(room.center(), size * math::min(scales.x, scales.y) / 2));
}

std::string free_name(const std::vector<SaveSlot>& slots) {
  for (int number = 1;; ++number) {
    std::string name = concat("save ", number);
    if (std::ranges::count(slots, name, &SaveSlot::name) == 0) return name;
  }
}

bool slot_row(Ui& ui, const SaveSlot& slot) {
  return ui.item(slot.name, 6, [&](Canvas& canvas, Box row) {
    const float unit = ui.unit();
    const Box frame = Box::at(row.min + Vec2{0.5F, 0.5F} * unit, Vec2{8.9F, 5} * unit);
    ui.paint(ui.theme.track, frame);
    if (!slot.thumbnail.pixels.empty()) {
      const Vec2 size = to_vec2(slot.thumbnail.size), room = frame.size() / size;
      canvas.image(slot.thumbnail, Box::around(frame.center(), size * math::min(room.x, room.y) / 2));
    }
    const Box words{{frame.max.x + 1.2F * unit, row.min.y}, row.max - Vec2{unit, 0}};
    ui.write(one_line(slot.info.label.empty() ? slot.name : concat(slot.name, "  ·  ", slot.info.label)),
             band_of(words, 0.15F, 0.55F));
    const std::string date = slot.info.saved_at == 0 ? "" : local_time(slot.info.saved_at, "  ·  %d %b %Y, %H:%M");
    ui.write(slot.errors.empty() ? concat(clock_text(slot.info.seconds_played()), " played", date)
                                 : "Unreadable: " + slot.errors.front().message,
             band_of(words, 0.5F, 0.85F), {0.8F, slot.errors.empty() ? ui.theme.dim : ui.theme.bad});
  });
}

void slots_screen(Shell& shell, Ui& ui, bool saves) {
  UserData& data = shell.station.launch.data;
  const auto save = [&shell, &data](const std::string& name) {
    data.save(name);
    shell.menus.close();
  };
  const auto choose = [&](const SaveSlot& slot, bool deletes) {
    const std::string name = slot.name, quoted = concat("“", one_line(name), "”");
    if (deletes)
      return shell.ask(
          {"Delete this save?", quoted + " will be gone for good.", "Delete", [&data, name] { data.remove(name); }});
    if (!saves) return data.load(name);
    shell.ask({"Save over it?", quoted + " will be replaced by the game as it is now.", "Replace",
               [save, name] { save(name); }});
  };

  shell.is_deleting = shell.is_deleting && !data.slots().empty();
  ui.window(saves ? "Save" : "Load", {.width = 44}, [&] {
    // Until the list is up to date, a name that looks free may be taken.
    if (saves && !shell.is_deleting && ui.button("New save") && !data.busy()) save(free_name(data.slots()));
    if (shell.is_deleting) ui.label("Choose a save to delete", {.color = ui.theme.bad, .align = Align::center});
    if (data.slots().empty() && !saves) note(ui, "Nothing has been saved yet");
    ui.scroll("slots", 25.5F, [&] {
      for (const SaveSlot& slot : data.slots()) {
        const bool is_chosen = slot_row(ui, slot), is_erased = ui.has_focus() && ui.input().erase;
        if (is_chosen || is_erased) choose(slot, is_erased || shell.is_deleting);
      }
    });
    ui.grid(2, [&] {
      back_button(shell, ui);
      if (ui.button(shell.is_deleting ? "Stop deleting" : "Delete a save", !data.slots().empty()))
        shell.is_deleting = !shell.is_deleting;
    });
  });
}

}  // namespace

void title_screen(Shell& shell, Ui& ui, const World& world) {
  const Launch& launch = shell.station.launch;
  const std::vector<SaveSlot>& slots = launch.data.slots();
  const auto newest = std::ranges::find_if(slots, [](const SaveSlot& slot) { return slot.errors.empty(); });
  ui.window("#title", {.width = 60, .anchor = {0.5F, 0.42F}, .has_panel = false}, [&] {
    if (shell.menus.logo.empty()) {
      ui.label(shell.title(), {.scale = 4, .align = Align::center});
    } else {
      show_logo(ui, world.content(), shell.menus.logo);
    }
    if (!shell.menus.subtitle.empty())
      ui.label(shell.menus.subtitle, {.color = ui.theme.accent, .align = Align::center});
    ui.space(1.2F);
    ui.column(22, [&] {
      if (is_players_copy(launch.game.content)) {
        link(shell, ui, "Play", "join");
      } else {
        if (newest != slots.end() && ui.button("Continue")) launch.data.load(newest->name);
        if (ui.button("Play")) shell.menus.new_game();
        if (!slots.empty()) link(shell, ui, "Load", "load");
        if (launch.game.settings.max_players > 1) link(shell, ui, "Online", "online");
      }
      shell.add_extensions("title", ui, world);
      common_links(shell, ui);
      if (ui.button("Quit")) shell.menus.quit();
    });
  });
}

void pause_screen(Shell& shell, Ui& ui, const World& world) {
  if (shell.visit) return visit_menu(shell, ui, world);
  const Launch& launch = shell.station.launch;
  Menus& menus = shell.menus;
  const auto end_game = [&](const char* text, void (Menus::*action)()) {
    if (!ui.button(text)) return;
    if (launch.game.settings.autosave_seconds > 0) return (menus.*action)();
    shell.ask(
        {concat(text, '?'), "What you have not saved will be lost.", text, [&menus, action] { (menus.*action)(); }});
  };
  ui.window(shell.match ? "Menu" : "Paused", {.width = 25}, [&] {
    const bool is_paused = launch.online.status() == MatchStatus::paused;
    if (shell.match && !is_paused) note(ui, "The match goes on meanwhile");
    if (ui.button("Resume")) menus.close();
    if (shell.match && !shell.match->match.local_players().empty() && shell.match->has_scene() &&
        ui.button(is_paused ? "Play on" : "Pause for all")) {
      launch.online.set_paused(!is_paused);
      menus.close();
    }
    shell.add_extensions("pause", ui, world);
    if (!shell.match || shell.match->has_scene()) link(shell, ui, "Save", "save");
    if (!shell.match) link(shell, ui, "Load", "load");
    if (!shell.match && !menus.shows_title && launch.game.settings.max_players > 1) link(shell, ui, "Online", "online");
    common_links(shell, ui);
    if (shell.match) {
      if (ui.button("Leave")) ask_to_leave_match(shell);
      return;
    }
    end_game("New game", &Menus::new_game);
    if (menus.shows_title) end_game("Quit to title", &Menus::go_to_title);
    end_game("Quit", &Menus::quit);
  });
}

void save_screen(Shell& shell, Ui& ui, const World& /*world*/) { slots_screen(shell, ui, true); }
void load_screen(Shell& shell, Ui& ui, const World& /*world*/) { slots_screen(shell, ui, false); }

}  // namespace orrery::app
