#include "orrery/app/detail/online/network_overlay.hpp"

#include <fmt/core.h>

#include <vector>

#include "orrery/app/detail/screens/panel.hpp"

namespace orrery::app {
namespace {

constexpr float sample_seconds = 0.1F;
constexpr std::size_t samples_shown = 60;

Color color_for(float value, float poor, float bad) {
  return value >= bad ? palette::bad : value >= poor ? palette::warning : palette::ink;
}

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
  // It is small and in a corner, so that the game can be played with it on.
  const float unit = unit_of(canvas), size = 0.85F * unit;
  const Box panel = Box::at(canvas.area().min + Vec2{0.3F, 0.3F} * unit, Vec2{19.2F, 6.7F} * unit);
  canvas.fill_rounded(panel, 0.5F * unit, palette::ground.faded(0.88F));

  int cells = 0;
  const auto cell = [&](std::string_view name, const std::string& value, Color color, Color key = palette::dim) {
    const int row = cells / 2;
    const bool is_left = cells++ % 2 == 0;
    const Vec2 start = panel.min + Vec2{is_left ? 0.6F : 11.7F, 0.95F + 1.2F * static_cast<float>(row)} * unit;
    write_line(canvas, name, start, size, key);
    write_line(canvas, value, start + Vec2{(is_left ? 10 : 6.9F) * unit, 0}, size, color, Align::end);
  };
  const float ping_ms = stats_.ping_seconds * 1000;
  cell("Ping", fmt::format("{:.0f} ± {:.0f} ms", ping_ms, stats_.jitter_seconds * 1000), color_for(ping_ms, 120, 250),
       palette::good);
  cell("Loss", fmt::format("{:.1f}%", stats_.loss * 100), color_for(stats_.loss, 0.02F, 0.1F));
  cell("Rollback",
       mode_ == MatchMode::lockstep ? "lockstep" : concat(stats_.rollback_ticks, " of ", stats_.rollback_limit_ticks),
       palette::ink, palette::accent);
  cell("Delay", concat(stats_.delay_ticks, stats_.delay_ticks == 1 ? " tick" : " ticks"), palette::ink);
  cell("KB/s",
       fmt::format("↑ {:.1f}  ↓ {:.1f}", stats_.bytes_sent_per_second / 1000, stats_.bytes_received_per_second / 1000),
       palette::ink);
  cell("Desyncs", concat(stats_.desyncs), stats_.desyncs > 0 ? palette::bad : palette::ink);
  draw_graph(canvas, {panel.min + Vec2{0.6F, 4.2F} * unit, panel.max - Vec2{0.6F, 0.5F} * unit});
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
