// The scores and achievements screens, and the toasts that announce what is earned.

#include <algorithm>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"

namespace orrery::app {
namespace {

constexpr const char* date_format = "%d %b %Y";

/// Draws an icon, or a star, in a square at the left of the box. Returns the rest.
Box with_icon(Ui& ui, Box box, Name icon, std::uint16_t frame, bool is_earned) {
  const Box square = Box::at(box.min, {box.size().y, box.size().y});
  ui.paint(ui.theme.track, square);
  if (icon.empty()) {
    ui.write("★", square, {2, is_earned ? palette::warning : ui.theme.dim.faded(0.4F), Align::center});
  } else {
    ui.paint({.color = is_earned ? Color{} : ui.theme.dim.faded(0.4F), .image = icon, .frame = frame},
             square.grown(-0.3F * ui.unit()));
  }
  return {{square.max.x + ui.unit(), box.min.y}, box.max};
}

void score_row(Shell& shell, Ui& ui, const ScoreBoard& board, const KeptScore& score, std::size_t place) {
  ScoreKeeper& keeper = shell.station.scores;
  const bool is_chosen = ui.item(concat("place ", place), 2.6F, [&](Canvas& /*canvas*/, Box row) {
    const auto cell = [&row](float from, float to) {
      return Box{{math::lerp(row.min.x, row.max.x, from), row.min.y},
                 {math::lerp(row.min.x, row.max.x, to), row.max.y}};
    };
    const Color color = keeper.is_latest(score) ? ui.theme.accent : ui.theme.text;
    ui.write(concat(place), cell(0, 0.07F), {1, ui.theme.dim, Align::end});
    ui.write(one_line(score.player), cell(0.11F, 0.46F), {1, color});
    ui.write(score_text(score.value, board.format), cell(0.47F, 0.73F), {1, color, Align::end});
    ui.write(local_time(score.earned_at, date_format), cell(0.75F, 0.975F), {0.8F, ui.theme.dim, Align::end});
  });
  if (keeper.is_latest(score)) ui.prefer_focus();
  if (!is_chosen || shell.match) return;
  keeper.finish_replays(true);
  shell.wanted_replay = keeper.replay_of(score);
  if (shell.wanted_replay.empty()) shell.station.notices.show("That score has no replay", {}, Tone::hint);
}

void achievement_row(Ui& ui, const Achievement& achievement, const KeptAchievement& progress) {
  const bool is_earned = progress.earned_at != 0, is_secret = achievement.hidden && !is_earned;
  const float unit = ui.unit();
  const std::string_view description = is_secret ? "Play on to find it" : achievement.description.view();
  const TextStyle look{.size = 0.8F * ui.theme.text_size * unit,
                       .color = ui.theme.dim,
                       .wrap_width = 37 * unit,
                       .look = {.font = ui.theme.font}};
  const float height = math::max(5.0F, 3.5F + ui.canvas().measure(description, look).y / unit);
  ui.item(achievement.name.view(), height, [&](Canvas& canvas, Box row) {
    row.max.y = row.min.y + 5 * unit;
    Box words =
        with_icon(ui, row.grown(-0.5F * unit), is_secret ? Name{} : achievement.icon, achievement.frame, is_earned);
    words.max.x -= unit / 2;
    const Box upper = band_of(words, 0, 0.55F), right{{upper.max.x - 10 * unit, upper.min.y}, upper.max};
    ui.write(is_secret ? "A secret" : shown_title(achievement), {upper.min, {right.min.x, upper.max.y}},
             {1, is_earned ? ui.theme.text : ui.theme.dim});
    canvas.text(description, band_of(words, 0.6F, 1).min, look);
    if (is_earned)
      return ui.write(local_time(progress.earned_at, date_format), right, {0.8F, ui.theme.accent, Align::end});
    if (achievement.goal > 1 && !is_secret) {
      ui.write(concat(score_text(progress.steps, ScoreFormat::number), " / ",
                      score_text(achievement.goal, ScoreFormat::number)),
               right, {0.8F, ui.theme.dim, Align::end});
    }
  });
}

}  // namespace

void scores_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  const List<ScoreBoard>& boards = shell.station.scores.rules().boards;
  std::vector<std::string> titles;
  for (const ScoreBoard& board : boards) titles.push_back(shown_title(board));
  ui.window(boards.size() == 1 ? titles[0] : "Scores", {.width = 44}, [&] {
    const std::size_t tab =
        boards.size() > 1 ? ui.tabs(std::vector<std::string_view>{titles.begin(), titles.end()}) : 0;
    const List<KeptScore> scores =
        boards.empty() ? List<KeptScore>{} : shell.profile.get<PlayerRecords>().on(boards[tab]);
    ui.scroll(concat("board ", tab), 27.4F, [&] {
      for (std::size_t i = 0; i < scores.size() && i < boards[tab].length; ++i)
        score_row(shell, ui, boards[tab], scores[i], i + 1);
    });
    if (scores.empty() || !shell.match) note(ui, scores.empty() ? "No scores yet" : "Choose a score to watch it");
    back_button(shell, ui);
  });
}

void achievements_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  const List<Achievement>& all = shell.station.scores.rules().achievements;
  const auto& records = shell.profile.get<PlayerRecords>();
  const auto earned =
      std::ranges::count_if(all, [&](const Achievement& one) { return records.progress(one.name).earned_at != 0; });
  ui.window("Achievements", {.width = 48}, [&] {
    note(ui, concat(earned, " of ", all.size(), " earned"));
    ui.scroll("achievements", 27, [&] {
      for (const Achievement& achievement : all) achievement_row(ui, achievement, records.progress(achievement.name));
    });
    back_button(shell, ui);
  });
}

void show_toasts(Station& station, Ui& ui) {
  std::deque<Toast>& toasts = station.scores.toasts;
  constexpr std::size_t most_waiting = 8;
  while (toasts.size() > most_waiting) toasts.pop_back();
  if (toasts.empty()) return;
  Toast& toast = toasts.front();
  if (toast.age_seconds == 0 && !ui.theme.toast_sound.empty())
    station.screen.menu_sounds.push_back({ui.theme.toast_sound});
  toast.age_seconds += math::max(ui.canvas().frame_seconds(), 1e-3F);
  ui.window("#toast " + toast.text, {.width = 25, .anchor = {1, 0}}, [&] {
    const Box words = with_icon(ui, ui.box(3.6F), toast.icon, toast.frame, true);
    ui.write(toast.heading, band_of(words, 0, 0.45F), {0.8F, ui.theme.accent});
    ui.write(toast.text, band_of(words, 0.4F, 1));
  });
  if (toast.age_seconds > (toasts.size() > 1 ? 2.5F : 4)) toasts.pop_front();
}

}  // namespace orrery::app
