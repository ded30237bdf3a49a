#include "orrery/app/detail/network_overlay.hpp"

#include <fmt/core.h>

#include <vector>

#include "orrery/app/detail/panel.hpp"

namespace orrery::app {
namespace {

constexpr float sample_seconds = 0.1F;
constexpr std::size_t samples_shown = 60;

Color color_for(float value, float poor, float bad) {
  return value >= bad ? palette::bad : value >= poor ? palette::warning : palette::ink;
}

std::string ticks_text(std::uint32_t ticks) { return concat(ticks, ticks == 1 ? " tick" : " ticks"); }

}  // namespace

void NetworkOverlay::follow(const OnlineMatch& match, float seconds) {
  const MatchStats before = std::exchange(stats_, match.stats());
  mode_ = match.lobby().mode;
  latest_.ping_ms = stats_.ping_seconds * 1000;
  latest_.waited = latest_.waited || stats_.is_waiting;
  if (stats_.rollbacks > before.rollbacks) {
    const auto depth = (stats_.ticks_rerun - before.ticks_rerun) / (stats_.rollbacks - before.rollbacks);
    latest_.rollback_ticks = math::max(latest_.rollback_ticks, static_cast<float>(depth));
  }
  seconds_sampled_ += seconds;
  if (seconds_sampled_ < sample_seconds) return;
  seconds_sampled_ = math::min(seconds_sampled_ - sample_seconds, sample_seconds);
  if (samples_.size() == samples_shown) samples_.pop_front();
  samples_.push_back(std::exchange(latest_, {}));
}

void NetworkOverlay::draw(Canvas& canvas) const {
  const float unit = unit_of(canvas);
  const Box screen = canvas.area();
  // Games keep their scores along the top, and notices come at the bottom right.
  const Box panel = Box::at({screen.min.x + unit, screen.min.y + 6 * unit}, Vec2{18, 14.6F} * unit);
  fill_rounded(canvas, panel, 0.6F * unit, palette::ground.faded(0.88F));

  float y = panel.min.y + 1.3F * unit;
  const auto row = [&](std::string_view name, const std::string& value, Color color, Color key = palette::dim) {
    write_line(canvas, name, {panel.min.x + unit, y}, 0.95F * unit, key);
    write_line(canvas, value, {panel.max.x - unit, y}, 0.95F * unit, color, Align::end);
    y += 1.45F * unit;
  };
  const float ping_ms = stats_.ping_seconds * 1000;
  row("Ping", fmt::format("{:.0f} ± {:.0f} ms", ping_ms, stats_.jitter_seconds * 1000), color_for(ping_ms, 120, 250),
      palette::good);
  row("Loss", fmt::format("{:.1f}%", stats_.loss * 100), color_for(stats_.loss, 0.02F, 0.1F));
  row("Input delay", ticks_text(stats_.delay_ticks), palette::ink);
  row("Rollback",
      mode_ == MatchMode::lockstep ? "none: lockstep"
                                   : concat(stats_.rollback_ticks, " of ", ticks_text(stats_.rollback_limit_ticks)),
      palette::ink, palette::accent);
  row("KB/s",
      fmt::format("↑ {:.1f}   ↓ {:.1f}", stats_.bytes_sent_per_second / 1000, stats_.bytes_received_per_second / 1000),
      palette::ink);
  row("Desyncs", concat(stats_.desyncs), stats_.desyncs > 0 ? palette::bad : palette::ink);
  draw_graph(canvas, {{panel.min.x + unit, y - 0.2F * unit}, panel.max - Vec2{unit, 0.9F * unit}});
}

void NetworkOverlay::draw_graph(Canvas& canvas, Box area) const {
  canvas.fill_rect(area, palette::raised.faded(0.6F));
  float most_ms = 50, most_ticks = 8;
  for (const Sample& sample : samples_) {
    most_ms = math::max(most_ms, sample.ping_ms * 1.15F);
    most_ticks = math::max(most_ticks, sample.rollback_ticks * 1.5F);
  }
  const Vec2 size = area.size();
  const float step = size.x / samples_shown;
  float x = area.max.x - step * static_cast<float>(samples_.size());
  std::vector<Vec2> pings;
  for (const Sample& sample : samples_) {
    if (sample.waited) canvas.fill_rect({{x, area.min.y}, {x + step, area.max.y}}, palette::bad.faded(0.35F));
    const float top = area.max.y - size.y * sample.rollback_ticks / most_ticks;
    canvas.fill_rect({{x, top}, {x + 0.7F * step, area.max.y}}, palette::accent.faded(0.8F));
    pings.push_back({x + step / 2, area.max.y - size.y * sample.ping_ms / most_ms});
    x += step;
  }
  if (pings.size() > 1) canvas.polyline(pings, palette::good, unit_of(canvas) / 9);
}

}  // namespace orrery::app
