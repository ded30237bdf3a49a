#include "orrery/app/detail/dialogue/stock_box.hpp"

#include <algorithm>
#include <cmath>

#include "orrery/app/menus.hpp"
#include "orrery/world/content.hpp"

namespace orrery::app {
namespace {

// In units. The first two are a Ui's own.
constexpr float padding = 1.6F, gap = 0.5F, widest_box = 66, portrait_side = 8.4F;

Vec2 room_in(Ui& ui) { return ui.canvas().area().size() / ui.unit() - Vec2{2, 2}; }
float box_width(Ui& ui) { return math::min(widest_box, room_in(ui).x); }

const Speaker* speaker_of(const Wording& line, const DialogueLook& look) {
  const Speaker* found = nullptr;
  for (const Speaker& each : look.speakers) {
    if (each.name.view() != line.character) continue;
    if (std::ranges::count(line.tags, each.tag.view()) > 0) return &each;
    if (each.tag.empty() && !found) found = &each;
  }
  return found;
}

void draw_portrait(Ui& ui, const Content& content, const Speaker& speaker, Box box) {
  ui.paint(ui.theme.button, box);
  const auto sheet = content.fetch<SpriteSheet>(speaker.portrait).value;
  if (!sheet || speaker.frame >= sheet->frames.size()) return;
  const Vec2 size = to_vec2(sheet->frames[speaker.frame].area.size());
  const float scale = (box.size().x - 0.6F * ui.unit()) / math::max(size.x, size.y);
  ui.canvas().sprite({.sheet = speaker.portrait, .frame = speaker.frame, .scale = {scale, scale}}, {box.center()});
}

/// It bobs, to say that the line waits.
void draw_arrow(Ui& ui, Vec2 corner, float seconds) {
  const float unit = ui.unit();
  const Vec2 tip = corner + Vec2{-0.5F, 0.3F + 0.2F * std::sin(6 * seconds)} * unit;
  ui.canvas().fill_polygon({tip, tip + Vec2{-0.6F, -0.8F} * unit, tip + Vec2{0.6F, -0.8F} * unit}, ui.theme.accent);
}

}  // namespace

void StockBox::take_up(const ShownDialogue& shown) {
  const Wording line = shown.line.value_or(Wording{});
  const bool is_new = shown.dialogue != dialogue_ || shown.prompt != prompt_;
  const bool is_reworded = line.text != line_.wording().text;
  // A line stays as it is when its options come.
  if (is_new && (shown.dialogue != dialogue_ || shown.options.empty() || is_reworded)) seconds_ = 0;
  if (is_new || is_reworded) line_ = TypedText{line};
  if (is_new) {
    typed_seconds_ = 0;
    has_answered_ = false;
    options_.clear();
  }
  dialogue_ = shown.dialogue;
  prompt_ = shown.prompt;
  options_.resize(shown.options.size());
  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (options_[i].wording().text != shown.options[i].wording.text) options_[i] = TypedText{shown.options[i].wording};
  }
}

void StockBox::show(Ui& ui, const Content& content, const ShownDialogue& shown, const DialogueLook& look,
                    Menus* unless_still) {
  take_up(shown);
  const float typing = line_.seconds(look.letters_per_second);
  seconds_ = unless_still ? seconds_ + ui.canvas().frame_seconds() : typing;
  const bool is_typed = seconds_ >= typing;
  typed_seconds_ += is_typed ? ui.canvas().frame_seconds() : 0;

  const Showing frame{ui, content, shown, look, unless_still};
  const Color shade = std::exchange(ui.theme.shade, Color{0, 0, 0, 0});
  const float line_height = shown.line ? show_line(frame, is_typed) : 0;
  if (is_typed && !shown.options.empty()) show_options(frame, line_height);
  ui.theme.shade = shade;
}

float StockBox::show_line(const Showing& frame, bool is_typed) {
  Ui& ui = frame.ui;
  const Wording& line = line_.wording();
  const Speaker* speaker = speaker_of(line, frame.look);
  const bool has_portrait = speaker && !speaker->portrait.empty();
  const float width = box_width(ui), indent = has_portrait ? portrait_side + padding : 0;
  const float name_height = line.speaker.empty() ? 0 : 1.6F * ui.theme.text_size;
  const float height = math::max(name_height + line_.fit(ui, width - 2 * padding - indent), portrait_side);

  const bool takes_input = !is_typed || frame.shown.options.empty();
  ui.window("#dialogue",
            {.width = width, .anchor = {0.5F, frame.look.is_at_top ? 0.0F : 1.0F}, .is_modal = takes_input}, [&] {
              const float unit = ui.unit();
              const Box whole = ui.box(height), words{whole.min + Vec2{indent * unit, 0}, whole.max};
              if (has_portrait)
                draw_portrait(ui, frame.content, *speaker,
                              Box::at(whole.min, Vec2{portrait_side, portrait_side} * unit));
              ui.write(line.speaker, Box::at(words.min - Vec2{0, 0.2F * unit}, {words.size().x, name_height * unit}),
                       {.scale = 1.1F, .color = speaker && speaker->color.a > 0 ? speaker->color : ui.theme.accent});
              line_.draw(ui, {words.min + Vec2{0, name_height * unit}, words.max}, ui.theme.text,
                         frame.look.letters_per_second, seconds_);
              if (is_typed && takes_input && !line.leads_to_options) draw_arrow(ui, whole.max, seconds_);
              if (takes_input && frame.menus) answer_line(frame, is_typed);
            });
  return height + 2 * padding;
}

void StockBox::answer_line(const Showing& frame, bool is_typed) {
  const MenuInput input = frame.ui.take_input();
  const bool is_pressed = input.accept || input.pressed;
  if (!is_typed) {
    if (is_pressed) seconds_ = line_.seconds(frame.look.letters_per_second);
  } else if (is_pressed || (line_.wording().leads_to_options && !has_answered_)) {
    frame.menus->send(ContinueDialogue{prompt_}, frame.shown.seat);
    has_answered_ = true;
  }
}

void StockBox::show_options(const Showing& frame, float line_height) {
  // A press that was meant for the line must choose nothing.
  constexpr float least_seconds = 0.3F, side = 1.2F, end = 0.45F, least_width = 20;
  Ui& ui = frame.ui;
  const Vec2 room = room_in(ui);
  const float most_width = 0.7F * box_width(ui);
  std::vector<std::pair<std::uint32_t, float>> rows;
  float width = least_width, height = -gap;
  for (std::uint32_t index = 0; index < options_.size(); ++index) {
    if (!frame.shown.options[index].is_available && !frame.look.shows_unavailable) continue;
    rows.emplace_back(index, options_[index].fit(ui, most_width - 2 * side - 1) + 2 * end);
    width = math::max(width, options_[index].width() + 2 * side + 1);
    height += rows.back().second + gap;
  }
  const float beside = line_height + 2 * gap;
  height = math::min(height + 0.01F, math::max(room.y - beside - 1, 6.0F));
  // Next to the line and flush with its right edge, or else in its place.
  const float along = math::min(beside / math::max(room.y - height, 1.0F), 1.0F);
  const float across = frame.shown.line ? 0.5F + (box_width(ui) - width) / 2 / math::max(room.x - width, 1.0F) : 0.5F;

  const WindowStyle style{
      .width = width, .anchor = {across, frame.look.is_at_top ? along : 1 - along}, .has_panel = false};
  ui.window(concat("#options ", prompt_), style, [&] {
    ui.scroll("options", height, [&] {
      for (const auto& [index, row_height] : rows) {
        const TypedText& option = options_[index];
        const auto write = [&](Box box, Color color) {
          const Vec2 margin = Vec2{side, end} * ui.unit();
          option.draw(ui, {box.min + margin, box.max - margin}, color);
        };
        if (!frame.shown.options[index].is_available) {
          const Box box = ui.box(row_height);
          ui.paint(ui.theme.track, box);
          write(box, ui.theme.dim.faded(0.7F));
        } else if (ui.item(option.wording().text, row_height, [&](Canvas&, Box box) { write(box, ui.theme.text); }) &&
                   typed_seconds_ >= least_seconds && frame.menus) {
          frame.menus->send(ChooseOption{prompt_, index}, frame.shown.seat);
        }
      }
    });
  });
}

}  // namespace orrery::app
