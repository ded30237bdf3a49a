#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/field_history.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/timeline_strip.hpp"
#include "orrery/editor/detail/transport.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/logic/expression.hpp"

namespace orrery::editor {
namespace {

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
    if (matches(source_, "self") && !desk.selected())
      hint("self is the selection, and nothing is selected.", ink::accent);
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
         ink::info);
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
