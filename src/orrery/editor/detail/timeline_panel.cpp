#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/field_history.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/logic/expression.hpp"

namespace orrery::editor {
namespace {

constexpr std::array line_colors{ink::info, ink::good};

std::string clock_of(double ticks, std::uint32_t rate, int decimals) {
  const double seconds = ticks / rate;
  return fmt::format("{}:{:0{}.{}f}", static_cast<int>(seconds / 60), std::fmod(seconds, 60),
                     decimals > 0 ? decimals + 3 : 2, decimals);
}

/// The ticks that a strip of the window spans.
struct Axis {
  Box area;
  double from = 0, span = 1;

  float x_of(std::uint64_t tick) const {
    return area.min.x + static_cast<float>((static_cast<double>(tick) - from) / span) * area.size().x;
  }
  std::uint64_t tick_at(float x) const {
    return static_cast<std::uint64_t>(math::max(0.0, from + (x - area.min.x) / area.size().x * span + 0.5));
  }
};

void draw_ruler(ImDrawList& list, const Axis& axis, std::uint32_t rate) {
  std::uint64_t step = rate;
  for (const int seconds : {2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600}) {
    if (axis.x_of(step) - axis.x_of(0) < 4 * em()) step = std::uint64_t{rate} * seconds;
  }
  for (std::uint64_t tick = axis.tick_at(axis.area.min.x) / step * step; axis.x_of(tick) < axis.area.max.x;
       tick += step) {
    const float x = std::round(axis.x_of(tick));
    list.AddLine({x, axis.area.min.y}, {x, axis.area.max.y}, im(ink::line.faded(0.5F)));
    write(list, clock_of(static_cast<double>(tick), rate, 0), {x + 4, axis.area.min.y + 1}, ink::dim, {}, 0.87F);
  }
}

/// A line where the players steer, and a taller one where they press or command.
void draw_inputs(ImDrawList& list, const Axis& axis, Tape& tape, Box lane) {
  const float start = math::max(lane.min.x, axis.x_of(tape.first_tick())),
              end = math::min(lane.max.x, axis.x_of(tape.last_tick()));
  list.AddRectFilled({start, lane.min.y}, {math::max(start, end), lane.max.y}, im(ink::raised), 3);
  // A long replay's inputs would be decoded again in every frame.
  if (axis.span > 20'000) return;
  for (int column = 0; start + static_cast<float>(column) < end; column += 2) {
    const float x = start + static_cast<float>(column);
    const std::uint64_t tick = axis.tick_at(x);
    if (tick < tape.first_tick() || tick >= tape.last_tick()) continue;
    bool steers = false, presses = false;
    for (const PlayerInput& input : tape.input_at(tick).players) {
      steers = steers || input.frame.axes != InputFrame{}.axes;
      presses = presses || input.frame.buttons != 0 || !input.commands.empty();
    }
    const float half = presses ? 0.36F * lane.size().y : 1.5F;
    if (steers || presses)
      list.AddRectFilled({x, lane.center().y - half}, {x + 2, lane.center().y + half},
                         im(presses ? ink::violet : ink::dim));
  }
}

/// Each column of pixels spans the least and the greatest value of its ticks.
void draw_graph(ImDrawList& list, const Axis& axis, const FieldHistory& history, Box area) {
  using Change = FieldHistory::Change;
  const std::vector<Change>& all = history.changes();
  auto first = std::ranges::upper_bound(all, axis.tick_at(area.min.x), {}, &Change::tick);
  if (first != all.begin()) --first;
  const std::span shown{first, std::ranges::upper_bound(first, all.end(), axis.tick_at(area.max.x), {}, &Change::tick)};
  float low = FLT_MAX, high = -FLT_MAX;
  for (const Change& change : shown) {
    for (const float number : std::span{change.numbers}.first(change.exists ? history.number_count() : 0)) {
      if (std::isfinite(number)) low = math::min(low, number), high = math::max(high, number);
    }
    if (history.number_count() == 0)
      list.AddNgonFilled({axis.x_of(change.tick), area.center().y}, 4, im(line_colors[0]), 4);
  }
  if (low > high) return;
  const auto y_of = [&](float number) {
    return high > low ? area.max.y - (number - low) / (high - low) * area.size().y : area.center().y;
  };
  for (std::size_t line = 0; line < history.number_count(); ++line) {
    const ImU32 color = im(line_colors.at(line));
    Box column;
    bool has_column = false;
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const float x = math::floor(math::max(axis.x_of(shown[i].tick), area.min.x)), y = y_of(shown[i].numbers.at(line));
      const float next =
          math::floor(math::min(axis.x_of(i + 1 < shown.size() ? shown[i + 1].tick : history.last_tick()), area.max.x));
      if (!shown[i].exists || !std::isfinite(y)) {
        has_column = false;
        continue;
      }
      column = std::exchange(has_column, true) ? column.merged({{x, y}, {x, y}}) : Box{{x, y}, {x, y}};
      if (next <= x && i + 1 < shown.size()) continue;
      list.AddRectFilled(im(column.min - Vec2{0.75F, 0.75F}), im(column.max + Vec2{0.75F, 0.75F}), color);
      list.AddRectFilled({x, y - 0.75F}, {next, y + 0.75F}, color);
      column = {{next, y}, {next, y}};
    }
  }
  write(list, fmt::format("{:.5g}", high), {area.max.x - 4, area.min.y}, ink::dim, {1, 0}, 0.87F);
  if (high > low) write(list, fmt::format("{:.5g}", low), area.max - Vec2{4, 0}, ink::dim, {1, 1}, 0.87F);
}

class TimelinePanel final : public Panel {
 public:
  explicit TimelinePanel(Desk& desk) : Panel("Timeline", Dock::bottom) {
    desk.showing.pauses_when = [this, &desk](const World& world) {
      const bool was_true = std::exchange(is_true_, !condition_.empty() && condition_.test({world, desk.selected()}));
      if (is_true_ && !was_true) desk.say(concat("Paused at tick ", world.tick(), ": ", source_));
      return is_true_ && !was_true;
    };
  }

  void update(Desk& desk) override {
    if (!desk.showing.play || !desk.showing.traced) history_.clear();
    if (std::exchange(reloads_, desk.showing.reloads()) != desk.showing.reloads()) compile(desk);
    // What is true already, where play goes on from, has not turned true.
    const Play* play = desk.showing.play.get();
    if (play && play->is_paused) is_true_ = !condition_.empty() && condition_.test({desk.world(), desk.selected()});
  }

  void draw(Desk& desk) override {
    if (desk.showing.watched)
      return hint(
          "A match runs on for everyone, so it cannot be paused or wound back here. Open its recording with edit "
          "--replay.");
    draw_controls(desk);
    Play* play = desk.showing.play.get();
    if (!play)
      return hint(
          "Press Play, and then drag here to go back and forth. Click a field's name in the Inspector to see it over "
          "time.");
    if (!play->fault.empty()) hint(play->fault, ink::bad);
    if (desk.showing.traced) draw_trace_line(desk, *play);
    draw_strip(desk, *play);
  }

 private:
  void compile(Desk& desk) {
    condition_ = {};
    errors_.clear();
    if (source_.empty()) return;
    const Result<script::Syntax> syntax = script::parse(source_);
    const script::Compiling compiling{desk.game, desk.game.content, {.place = "pause when"}};
    const Result<script::Expression> compiled =
        syntax ? script::Expression::compile_condition(*syntax, compiling) : syntax.errors();
    compiled ? void(condition_ = *compiled) : void(errors_ = compiled.errors());
  }

  void draw_controls(Desk& desk) {
    Play* play = desk.showing.play.get();
    const auto jump = [&](const char* label, const char* about) {
      const bool is_pressed = button(label, about, play != nullptr);
      ImGui::SameLine(0, 2);
      return is_pressed;
    };
    if (jump("|◀◀", "To the start")) play->seek(0);
    ImGui::PushButtonRepeat(true);
    if (jump("|◀", "A tick back (,)")) step_play(desk, -1);
    if (jump("▶|", "A tick on (.)")) step_play(desk, 1);
    ImGui::PopButtonRepeat();
    if (jump("▶▶|", "To the end")) play->seek(play->tape.last_tick());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(4.6F * em());
    const auto speeds = [] { return std::vector<std::string>{"0.1×", "0.25×", "0.5×", "1×", "2×", "4×", "16×"}; };
    if (const auto speed = choose("speed", fmt::format("{}×", speed_), speeds)) speed_ = std::stof(*speed);
    ImGui::SameLine();
    const float after_clock = ImGui::GetCursorPosX() + 11.5F * em();
    if (play) {
      play->speed = speed_;
      text(concat(clock_of(static_cast<double>(play->tape.tick()), desk.world().tick_rate(), 2), "   tick ",
                  play->tape.tick()));
    }
    ImGui::SameLine(after_clock);
    if (button("Take over", "Forget what comes after this tick, and play on from here", play && !play->tape.at_end())) {
      play->take_over();
      desk.showing.game_has_input = true;
    }
    ImGui::SameLine(0, em());
    text("Pause when", errors_.empty() ? ink::dim : ink::bad);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (field("Pause when", source_, "$keys > 0, or self.Transform.position.x > 200")) compile(desk);
    if (!errors_.empty()) hint(errors_[0].message, ink::bad);
  }

  void draw_trace_line(Desk& desk, Play& play) {
    const TracedField traced = *desk.showing.traced;
    const bool is_whole = history_.follow(play.tape, traced, Tape::Clock::now() + std::chrono::milliseconds{4});
    const std::vector<FieldHistory::Change>& changes = history_.changes();
    const auto next = std::ranges::upper_bound(changes, play.tape.tick(), {}, &FieldHistory::Change::tick);
    const auto earlier = std::ranges::lower_bound(changes, play.tape.tick(), {}, &FieldHistory::Change::tick);

    if (button("×", "Stop following this field")) desk.showing.traced.reset();
    ImGui::SameLine(0, 2);
    if (button("‹", "To the change before", earlier - changes.begin() > 1)) play.seek(std::prev(earlier)->tick);
    ImGui::SameLine(0, 2);
    if (button("›", "To the next change", next != changes.end())) play.seek(next->tick);
    ImGui::SameLine();
    const edit::Field now = find_field(desk.world(), traced);
    text(concat(traced.entity ? title_of(desk.world(), traced.entity) + "." : "", traced.component->name, '.',
                edit::to_string(traced.path), " = ",
                now.type ? to_string(*now.type, now.value).substr(0, 60) : "nothing"),
         line_colors[0]);
    ImGui::SameLine(0, em());
    const FieldHistory::Change& last = *std::prev(math::max(next, changes.begin() + 1));
    const std::string words = !is_whole && history_.last_tick() + 10 < play.tape.tick() ? "Running the ticks again…"
                              : last.by.empty() ? concat("unchanged since tick ", last.tick)
                                                : concat("last changed at tick ", last.tick, " by ", last.by);
    text(words);
    mark(words);
  }

  void draw_strip(Desk& desk, Play& play) {
    Tape& tape = play.tape;
    const std::uint32_t rate = tape.world().tick_rate();
    const Vec2 size = upper_of(vec(ImGui::GetContentRegionAvail()), {40, 2.4F * em()});
    ImGui::InvisibleButton("timeline", im(size));
    const Box area = last_item();
    const Axis axis = axis_for(tape, {area.min + Vec2{6, 0}, area.max - Vec2{6, 0}});
    mark("timeline", {{axis.x_of(tape.first_tick()), area.min.y}, {axis.x_of(tape.last_tick()), area.max.y}});
    if (ImGui::IsItemActive()) play.seek(axis.tick_at(ImGui::GetIO().MousePos.x));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(area.min), im(area.max), true);
    list.AddRectFilled(im(area.min), im(area.max), im(ink::ground), 4);
    draw_ruler(list, axis, rate);
    const Box lane = Box::at(axis.area.min + Vec2{0, 1.15F * em()}, {axis.area.size().x, em()});
    draw_inputs(list, axis, tape, lane);
    if (const auto until = play.again_until())
      list.AddRectFilled({axis.x_of(tape.first_tick()), area.min.y}, {axis.x_of(*until), area.max.y},
                         im(ink::good.faded(0.1F)));
    for (const std::uint64_t tick : tape.replaced_ticks())
      list.AddNgonFilled({axis.x_of(tick), lane.center().y}, 6, im(ink::bad), 4);
    if (const Box graph{{lane.min.x, lane.max.y + 5}, axis.area.max - Vec2{0, 4}};
        desk.showing.traced && !graph.empty())
      draw_graph(list, axis, history_, graph);
    const float x = std::round(axis.x_of(play.goal()));
    list.AddLine({x, area.min.y}, {x, area.max.y}, im(ink::accent), 2);
    list.AddTriangleFilled({x - 5.5F, area.min.y}, {x + 6.5F, area.min.y}, {x + 0.5F, area.min.y + 9}, im(ink::accent));
    list.PopClipRect();
  }

  /// It shows the whole tape, until the wheel zooms in; and then it follows the present tick.
  Axis axis_for(const Tape& tape, Box area) {
    const auto first = static_cast<double>(tape.first_tick()), now = static_cast<double>(tape.tick());
    const double whole = math::max(static_cast<double>(tape.last_tick()) - first, 5.0 * tape.world().tick_rate());
    if (const float wheel = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && wheel != 0) {
      const double before = span_.value_or(whole), share = (now - from_) / before;
      span_ = math::max(before * std::exp2(-wheel / 2), 20.0);
      from_ = now - share * *span_;
    }
    if (span_ && *span_ >= whole) span_.reset();
    const double span = span_.value_or(whole);
    from_ = math::clamp(math::clamp(from_, now - span, now), first, first + whole - span);
    return {area, from_, span};
  }

  FieldHistory history_;
  float speed_ = 1;
  double from_ = 0;
  std::optional<double> span_;
  std::string source_;
  script::Expression condition_;
  Errors errors_;
  bool is_true_ = false;
  std::uint64_t reloads_ = 0;
};

}  // namespace

std::unique_ptr<Panel> timeline_panel(Desk& desk) { return std::make_unique<TimelinePanel>(desk); }

}  // namespace orrery::editor
