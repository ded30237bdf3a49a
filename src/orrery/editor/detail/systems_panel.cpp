#include <fmt/core.h>

#include <algorithm>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

class SystemsPanel final : public Panel {
 public:
  SystemsPanel() : Panel("Systems", Dock::bottom) {}

  void draw(Desk& desk) override {
    if (!desk.is_playing()) return hint("Press Play to see how long each system takes.");
    if (desk.showing.watched) sample(desk);
    std::vector<SystemTimes::Part> parts = (desk.showing.play ? desk.showing.play->times : sampled_).parts();
    double total = 0, most = 1e-9;
    for (const SystemTimes::Part& part : parts) {
      total += part.mean_seconds;
      most = math::max(most, part.mean_seconds);
    }
    ImGui::AlignTextToFramePadding();
    text(fmt::format("A tick takes {:.3f} ms of its {:.1f}", total * 1e3, desk.world().dt() * 1e3));
    ImGui::SameLine(18 * em());
    checkbox("Slowest first", sorts_);
    if (sorts_) std::ranges::sort(parts, std::greater{}, &SystemTimes::Part::mean_seconds);

    ImGui::BeginChild("parts");
    each_visible(parts.size(), [&](std::size_t index) {
      const SystemTimes::Part& part = parts[index];
      row(part.name);
      const Box line = last_item();
      const float column = line.min.x + 18 * em();
      ImDrawList& list = *ImGui::GetWindowDrawList();
      list.AddRectFilled({column - em() / 2, line.min.y}, im(line.max), im(ink::panel));
      write(list, fmt::format("{:.1f} µs", part.mean_seconds * 1e6), {column + 5 * em(), line.center().y}, ink::text,
            {1, 0.5F});
      write(list, fmt::format("at worst {:.0f}", part.worst_seconds * 1e6), {column + 6 * em(), line.center().y},
            ink::dim, {0, 0.5F});
      const float start = column + 14 * em(),
                  width = static_cast<float>(part.mean_seconds / most) * (line.max.x - start - em());
      list.AddRectFilled({start, line.min.y + 4}, {start + math::max(width, 1.0F), line.max.y - 4}, im(ink::info), 2);
    });
    ImGui::EndChild();
  }

 private:
  /// A match runs its own ticks, so a copy of its world is timed now and then.
  void sample(const Desk& desk) {
    seconds_to_sample_ -= desk.seconds;
    if (seconds_to_sample_ > 0) return;
    seconds_to_sample_ = 0.25F;
    World copy = desk.world();
    desk.game.step(copy);  // It fills the caches.
    desk.game.step(copy, {}, sampled_.begin_tick());
  }

  bool sorts_ = true;
  SystemTimes sampled_;
  float seconds_to_sample_ = 0;
};

}  // namespace

std::unique_ptr<Panel> systems_panel(Desk& /*desk*/) { return std::make_unique<SystemsPanel>(); }

}  // namespace orrery::editor
