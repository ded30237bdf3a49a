#include "orrery/editor/detail/editor.hpp"

#include <fmt/core.h>

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/window/station.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/editor/detail/key_list.hpp"
#include "orrery/editor/detail/opening.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/scene/scene_frame.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {

std::unique_ptr<app::Tools> open_tools(app::Station& station) { return std::make_unique<Editor>(station); }

Editor::Editor(app::Station& station)
    : gui(station.screen.window), desk(station), station_(station), silence_(desk.game) {
  if (!desk.files.recovered().empty()) desk.say("Recovered unsaved work in " + listed(desk.files.recovered()));
}

Editor::~Editor() {
  if (!desk.files.unsaved().empty())
    fmt::print(stderr, "the editor will recover the unsaved work in {}\n", listed(desk.files.unsaved()));
}

void Editor::edit(const World* world, const Replay* replay) {
  const app::Request& request = station_.launch.request;
  if (world) desk.showing.play_on_from(*world, replay);
  open_first_file(desk);
  if (request.command == app::Command::edit) obey_request(desk);
  if (request.headless) {
    settle();
    desk.problems.check(desk.game);
    settle();
  } else {
    run();
  }
  if (!request.screenshot.empty()) app::fail_on(write_png(gui.screenshot(), request.screenshot));
  app::print_checksum(desk.world().tick(), desk.world().checksum());
}

app::Tools::Visit Editor::visit(const World* world, const Replay* so_far) {
  Showing& showing = desk.showing;
  const std::uint64_t reloads = showing.reloads();
  // A save outlasts any edit of the content, as the world itself does not.
  const Result<Bytes> as_found = world ? save_world(*world, {.compress = false}) : Errors{};
  is_visit_ = true;
  gui.listen(true);
  if (world) showing.play_on_from(*world, so_far);
  open_first_file(desk);
  run();
  gui.listen(false);
  desk.put_away();

  // A game that was started here stays here, or it would take the place of the player's own in their autosave.
  Visit outcome{.quits = std::exchange(ending_, Ending::none) == Ending::quits};
  const bool is_reloaded = showing.reloads() != reloads;
  if (world && showing.play && !showing.is_own_play() && !outcome.quits) {
    if (is_reloaded || desk.world().checksum() != world->checksum()) outcome.world.emplace(desk.world());
  } else if (world && is_reloaded) {
    Result<LoadedWorld> loaded =
        as_found ? load_world(desk.game, *as_found, {.name = "the running game"}) : as_found.errors();
    loaded ? void(outcome.world.emplace(std::move(loaded->world))) : app::warn_of(loaded.errors());
    outcome.restarts = !loaded;
  }
  showing.stop_play();
  return outcome;
}

void Editor::watch(const app::Watched* match) {
  gui.listen(match != nullptr);
  const bool is_new = match && !desk.showing.watched;
  desk.showing.watch(match);
  if (is_new) open_first_file(desk);
  match ? frame(match->frame.seconds) : desk.put_away();
}

void Editor::run() {
  while (!is_done()) {
    frame(station_.screen.begin_frame());
    station_.screen.end_frame();
  }
}

void Editor::settle() {
  // Dear ImGui takes two frames to size what is new.
  for (int quiet = 0; quiet < 3 && !is_done();) {
    station_.screen.begin_frame();
    frame(1.0F / 60);
    station_.screen.content.loader.finish();
    const Play* play = desk.showing.play.get();
    const bool is_busy = gui.has_waiting_input() || desk.showing.is_behind() || frames_to_save_ > 0 ||
                         (play && play->goal() != play->tape.tick());
    quiet = is_busy ? 0 : quiet + 1;
  }
}

/// The game has the devices from a press of Play, or a click in the scene, until a click elsewhere or Escape.
void Editor::share_input(float seconds) {
  Showing& showing = desk.showing;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !hides_panels_) showing.game_has_input = false;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && showing.was_hovered && showing.follows_players)
    showing.game_has_input = true;
  if (showing.game_has_input && shortcut("escape") && !station_.shell.has_input()) {
    showing.game_has_input = hides_panels_ = false;
    if (showing.play) showing.play->is_paused = true;
  }
  const bool is_live = showing.watched || (showing.play && !showing.play->is_paused);
  station_.shell.is_covered = !showing.game_has_input || !is_live || ImGui::GetIO().WantTextInput;
  if (showing.watched) return;
  station_.shell.begin_frame(seconds);
  // Play in the editor leaves the player's saves alone.
  station_.keeper.forget_requests();
  if (station_.shell.take_wish() != app::Shell::Wish::none) showing.stop_play();
}

void Editor::obey_keys() {
  const Devices& devices = station_.screen.devices;
  if (shortcut("ctrl+s", true)) {
    // What is being typed is first given to its file.
    Gui::let_go();
    frames_to_save_ = 2;
  }
  if (std::exchange(frames_to_save_, std::max(frames_to_save_ - 1, 0)) == 1) save();
  if (Gui::active_widget() == 0 && shortcut("ctrl+z")) desk.undo();
  if (Gui::active_widget() == 0 && (shortcut("ctrl+y") || shortcut("ctrl+shift+z"))) desk.redo();
  if (desk.showing.watched) return;

  if (shortcut("f5", true)) play_or_pause(desk);
  if (shortcut("shift+f5", true)) desk.showing.stop_play();
  if (desk.is_playing() && station_.shell.is_covered) {
    if (shortcut(",")) step_play(desk, -1);
    if (shortcut(".")) step_play(desk, 1);
  }
  if (devices.pressed(EngineKey::close) || shortcut("ctrl+q", true)) close();
  if (devices.pressed(EngineKey::editor) && is_visit_) ending_ = Ending::leaves;
  if (devices.pressed(EngineKey::editor) && !is_visit_) {
    hides_panels_ = !hides_panels_ && ensure_play(desk);
    if (desk.showing.play && desk.showing.play->is_paused == hides_panels_) play_or_pause(desk);
    desk.showing.follows_players = true;
  }
  hides_panels_ = hides_panels_ && desk.is_playing() && !wants_to_close_ && !desk.showing.play->is_paused;
}

void Editor::save() {
  for (const auto& panel : desk.tabs.panels()) panel->finish(desk);
  const std::vector<Name> files = desk.files.unsaved();
  const Errors errors = desk.files.save();
  desk.say(files.empty() ? "There is nothing to save" : "Saved " + listed(files));
  desk.complain(errors);
}

void Editor::close() {
  for (const auto& panel : desk.tabs.panels()) panel->finish(desk);
  Gui::let_go();
  wants_to_close_ = true;
}

void Editor::frame(float seconds) {
  gui.begin_frame(seconds);
  share_input(seconds);
  obey_keys();
  desk.begin_frame(seconds);
  desk.tabs.update(desk);
  desk.showing.was_heard = desk.showing.was_hovered = false;
  draw_window();
  if (!desk.showing.watched && !desk.showing.was_heard) station_.screen.audio.update({silence_});
  if (desk.showing.play) desk.showing.play->tape.timeline().clear_cues();
  if (station_.shell.is_covered)
    station_.screen.devices.set_typing(ImGui::GetIO().WantTextInput || Gui::active_widget() != 0);
  gui.end_frame();
}

void Editor::draw_window() {
  const Box all{{}, vec(ImGui::GetIO().DisplaySize)};
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(im(all.max));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
  ImGui::Begin("Orrery", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  if (hides_panels_) {
    const std::string failure = Gui::guarded([this] { draw_game_alone(desk); });
    hides_panels_ = failure.empty();
  } else {
    const float top = ImGui::GetFrameHeight() + 11, foot = all.max.y - ImGui::GetFrameHeight() - 2;
    desk.tabs.draw(desk, {{5, top}, {all.max.x - 5, foot}});
    draw_menus();
    ImGui::SetCursorScreenPos({10, foot + 5});
    draw_status();
  }
  wants_to_close_&& desk.files.conflicts().empty() ? ask_about_closing() : ask_about_conflict();
  ImGui::End();
  if (shows_keys_) draw_key_list(shows_keys_);
}

}  // namespace orrery::editor
