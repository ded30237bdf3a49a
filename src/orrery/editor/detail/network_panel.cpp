#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/timeline/online_match.hpp"

namespace orrery::editor {
namespace {

struct Figure {
  const char *title, *unit;
  float (*of)(const MatchStats&);
};

constexpr auto figures = std::to_array<Figure>({
    {"Ping", "ms", [](const MatchStats& stats) { return stats.ping_seconds * 1000; }},
    {"Jitter", "ms", [](const MatchStats& stats) { return stats.jitter_seconds * 1000; }},
    {"Loss", "%", [](const MatchStats& stats) { return stats.loss * 100; }},
    {"Rollback", "ticks", [](const MatchStats& stats) { return static_cast<float>(stats.rollback_ticks); }},
    {"Sent", "KB/s", [](const MatchStats& stats) { return stats.bytes_sent_per_second / 1000; }},
    {"Received", "KB/s", [](const MatchStats& stats) { return stats.bytes_received_per_second / 1000; }},
});

class NetworkPanel final : public Panel {
 public:
  NetworkPanel() : Panel("Network", Dock::bottom) {}

  void update(Desk& desk) override {
    if (!desk.showing.watched) return samples_.clear();
    seconds_to_sample_ -= desk.seconds;
    if (seconds_to_sample_ > 0) return;
    seconds_to_sample_ = 0.1F;
    if (samples_.size() == most_samples) samples_.erase(samples_.begin());
    samples_.push_back(desk.showing.watched->stats);
  }

  void draw(Desk& desk) override {
    if (!desk.showing.watched) return hint("Host or join a match, and press F1 there, to see its figures.");
    const MatchStats& now = desk.showing.watched->stats;
    text(fmt::format("Input delay {} ticks    {} rollbacks, of {} ticks in all    {:.1f} s waited    {} desyncs",
                     now.delay_ticks, now.rollbacks, now.ticks_rerun, now.seconds_waited, now.desyncs),
         now.desyncs > 0 ? ink::bad : ink::text);
    const float width = ImGui::GetContentRegionAvail().x / figures.size() - 6;
    for (const Figure& figure : figures) {
      std::vector<float> values(most_samples - samples_.size());
      for (const MatchStats& sample : samples_) values.push_back(figure.of(sample));
      ImGui::BeginGroup();
      text(fmt::format("{} {:.3g} {}", figure.title, figure.of(now), figure.unit), ink::dim);
      mark(figure.title);
      ImGui::PushID(figure.title);
      ImGui::PlotLines("", values.data(), static_cast<int>(values.size()), 0, nullptr, 0,
                       1.2F * std::ranges::max(values) + 0.1F,
                       {width, math::max(ImGui::GetContentRegionAvail().y, em())});
      ImGui::PopID();
      ImGui::EndGroup();
      ImGui::SameLine();
    }
  }

 private:
  static constexpr std::size_t most_samples = 150;

  std::vector<MatchStats> samples_;
  float seconds_to_sample_ = 0;
};

}  // namespace

std::unique_ptr<Panel> network_panel(Desk& /*desk*/) { return std::make_unique<NetworkPanel>(); }

}  // namespace orrery::editor
