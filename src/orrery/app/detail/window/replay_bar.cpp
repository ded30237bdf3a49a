#include "orrery/app/detail/window/replay_bar.hpp"

#include <array>
#include <vector>

#include "orrery/app/detail/screens/panel.hpp"

namespace orrery::app {
namespace {

constexpr std::array<KeyHint, 7> hints{{{"Space", "pause"},
                                        {"← →", "seek"},
                                        {"<  >", "step"},
                                        {"↑ ↓", "speed"},
                                        {"Home  End", "jump"},
                                        {"Enter", "take over"},
                                        {"Esc", "quit"}}};

float fraction_of(const Replay& replay, std::uint64_t tick) {
  const auto length = static_cast<double>(math::max<std::uint64_t>(replay.last_tick() - replay.first_tick(), 1));
  return static_cast<float>(static_cast<double>(tick - replay.first_tick()) / length);
}

/// What it is doing, as a media player shows that.
void draw_state(Canvas& canvas, const Playback& playback, Vec2 middle, float unit) {
  if (playback.at_end() && playback.speed > 0) {
    canvas.fill_rect(Box::around(middle, Vec2{0.6F, 0.6F} * unit), palette::ink);
  } else if (playback.paused || !playback.errors().empty()) {
    for (const float x : {-0.38F, 0.38F}) {
      canvas.fill_rect(Box::around(middle + Vec2{x * unit, 0}, Vec2{0.22F, 0.7F} * unit), palette::ink);
    }
  } else {
    const auto arrow = [&](float from, float to) {
      const Vec2 way{math::sign(playback.speed) * unit, 0}, half{0, 0.7F * unit};
      canvas.fill_polygon({middle + way * from - half, middle + way * to, middle + way * from + half}, palette::ink);
    };
    if (math::abs(playback.speed) <= 1) return arrow(-0.5F, 0.7F);
    arrow(-0.8F, 0.05F);
    arrow(0.05F, 0.9F);
  }
}

}  // namespace

void ReplayBar::draw(Canvas& canvas, const Playback& playback, float lowered) {
  const Replay& replay = playback.replay();
  const Box screen = canvas.area();
  const float unit = unit_of(canvas), played = fraction_of(replay, playback.tick());
  canvas.fill_rect({{screen.min.x, screen.max.y - unit / 4}, {screen.min.x + screen.size().x * played, screen.max.y}},
                   palette::accent.faded(lowered));

  const float top = screen.max.y - height_units * unit * (1 - lowered) + unit * lowered;
  const Box panel = Box::at({screen.center().x - 36 * unit, top}, Vec2{72, height_units + 1} * unit);
  canvas.fill_rounded(panel.grown(unit / 16), 0.96F * unit, palette::raised);
  canvas.fill_rounded(panel, 0.9F * unit, palette::ground);

  const float line = top + 2.2F * unit;
  const auto time_of = [&](std::uint64_t tick) { return clock_text(static_cast<double>(tick) / replay.tick_rate()); };
  const std::string end = time_of(replay.last_tick());
  const float time_width = canvas.measure(end, {1.15F * unit}).x + 1.2F * unit;
  track_ = {{panel.min.x + 8 * unit + time_width, line - unit / 5},
            {panel.max.x - 9.5F * unit - time_width, line + unit / 5}};
  grip_ = track_.grown(1.3F * unit);

  pause_ = Box::around({panel.min.x + 2.3F * unit, line}, Vec2{2.2F, 2.2F} * unit);
  draw_state(canvas, playback, pause_.center(), unit);
  write_line(canvas, concat(math::abs(playback.speed), "×"), {panel.min.x + 3.8F * unit, line}, 1.15F * unit,
             playback.speed == 1 ? palette::dim : palette::accent);
  write_line(canvas, time_of(playback.tick()), {track_.min.x - 1.2F * unit, line}, 1.15F * unit, palette::ink,
             Align::end);
  write_line(canvas, end, {track_.max.x + 1.2F * unit, line}, 1.15F * unit, palette::dim);
  write_line(canvas, concat("tick ", playback.tick()), {panel.max.x - 1.6F * unit, line}, unit, palette::dim,
             Align::end);

  const Vec2 knob{track_.min.x + track_.size().x * played, line};
  canvas.fill_rounded(track_, unit / 6, palette::raised);
  canvas.fill_rect({track_.min, {knob.x, track_.max.y}}, palette::accent);
  canvas.fill_circle(knob, 0.55F * unit, playback.errors().empty() ? palette::ink : palette::bad);

  std::vector<KeyHint> shown{hints.begin(), hints.end()};
  if (!offers_take_over_) shown.erase(shown.end() - 2);
  if (playback.paused || playback.at_end()) shown[0].does = "play";
  draw_key_hints(canvas, shown, {panel.center().x, top + 5 * unit});
  draw_close(canvas, lowered);
}

void ReplayBar::draw_close(Canvas& canvas, float lowered) {
  const float unit = unit_of(canvas), side = 4.5F * unit, arm = 0.6F * unit;
  close_ = Box::at({canvas.area().max.x - side, canvas.area().min.y - lowered * (side + unit)}, {side, side});
  canvas.fill_rounded(close_.grown(unit / 16 - 0.7F * unit), 0.96F * unit, palette::raised);
  canvas.fill_rounded(close_.grown(-0.7F * unit), 0.9F * unit, palette::ground);
  for (const Vec2 half : {Vec2{arm, arm}, Vec2{arm, -arm}})
    canvas.line(close_.center() - half, close_.center() + half, palette::ink, unit / 4);
}

std::uint64_t ReplayBar::tick_at(Vec2 pointer, const Replay& replay) const {
  const double fraction = math::clamp((pointer.x - track_.min.x) / track_.size().x, 0.0F, 1.0F);
  return replay.first_tick() +
         static_cast<std::uint64_t>(fraction * static_cast<double>(replay.last_tick() - replay.first_tick()));
}

}  // namespace orrery::app
