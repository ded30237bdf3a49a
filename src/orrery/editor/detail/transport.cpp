#include "orrery/editor/detail/transport.hpp"

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {

bool ensure_play(Desk& desk) {
  if (!desk.is_playing()) desk.complain(desk.showing.start_play());
  return desk.showing.play != nullptr;
}

void play_or_pause(Desk& desk) {
  if (!ensure_play(desk)) return;
  // These have nothing to show in play.
  if (desk.tabs.is_in_front("Tiles") || desk.tabs.is_in_front("Place")) desk.tabs.show("Inspector");
  Play& play = *desk.showing.play;
  play.is_paused = !play.is_paused;
  desk.showing.game_has_input = !play.is_paused;
}

void step_play(Desk& desk, int ticks) {
  if (!ensure_play(desk)) return;
  Play& play = *desk.showing.play;
  if (ticks == 1) return play.step();
  play.seek(static_cast<std::uint64_t>(math::max<std::int64_t>(static_cast<std::int64_t>(play.goal()) + ticks, 0)));
}

void draw_transport(Desk& desk) {
  const Play* play = desk.showing.play.get();
  if (desk.showing.watched) return text("Watching a match", ink::accent);
  const bool is_running = play && !play->is_paused;
  if (toggle(is_running ? "❚❚ Pause" : "▶ Play", is_running, "F5")) play_or_pause(desk);
  ImGui::SameLine();
  if (button("■ Stop", "Back to editing (Shift+F5)", desk.is_playing())) desk.showing.stop_play();
}

}  // namespace orrery::editor
