#include "orrery/app/detail/online/chat_box.hpp"

#include <algorithm>
#include <ranges>

#include "orrery/app/detail/window/stage_view.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/persistence.hpp"
#include "orrery/world/world.hpp"

namespace orrery::app {
namespace {

constexpr std::size_t most_lines = 200, most_line_bytes = 240, most_bubble_bytes = 60, most_bubbles = 8;
constexpr float line_seconds = 14, bubble_seconds = 5, corner_units = 26;

std::string_view unindented(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

/// Takes it off the text.
std::string_view first_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text = unindented(text.substr(word.size()));
  return word;
}

Color color_of(ChatKind kind, const Theme& theme) {
  switch (kind) {
    case ChatKind::area: return theme.text;
    case ChatKind::announcement: return theme.accent;
    case ChatKind::notice: return theme.dim;
    default: return Color::rgb(0xf5a8e0);
  }
}

}  // namespace

std::string words_of(const ChatLine& line) {
  const std::string name = archive::printable(line.name, 96);
  std::string text = archive::printable(line.text);
  switch (line.kind) {
    case ChatKind::area: return concat(name, ": ", text);
    case ChatKind::whisper: return concat(name, " whispers: ", text);
    case ChatKind::whispered: return concat("To ", name, ": ", text);
    case ChatKind::announcement: return "[Server] " + text;
    default: return text;
  }
}

void ChatBox::hear(ChatLine line) {
  if (line.kind == ChatKind::whisper) last_whisperer_ = line.name.view();
  if (heard_.size() == most_lines) heard_.pop_front();
  heard_.push_back({std::move(line), seconds_});
  if (scrolled_ > 0) ++scrolled_;
}

void ChatBox::send_draft(Client& client) {
  const std::string typed = std::exchange(draft_, {});
  std::string_view text = unindented(typed);
  if (text.empty()) return;
  if (!text.starts_with('/')) return client.say(text);
  const std::string_view command = first_word(text);
  const std::string_view to = command == "/w"   ? first_word(text)
                              : command == "/r" ? last_whisperer_
                                                : std::string_view{};
  if (!to.empty() && !text.empty()) return client.whisper(to, text);
  hear({ChatKind::notice,
        {},
        command == "/r" && to.empty() ? "No one has whispered to you."
                                      : "Whisper with /w NAME TEXT, and answer with /r TEXT."});
}

void ChatBox::draw_lines(Ui& ui, Box box, std::size_t skipped, bool fades) const {
  Canvas& canvas = ui.canvas();
  const float margin = 0.3F * ui.unit();
  TextStyle style{.size = 0.85F * ui.theme.text_size * ui.unit(),
                  .wrap_width = box.size().x - 2 * margin,
                  .look = {.font = ui.theme.font}};
  canvas.clip(box, [&] {
    float bottom = box.max.y;
    for (auto each = heard_.rbegin() + static_cast<std::ptrdiff_t>(skipped); each != heard_.rend(); ++each) {
      const float opacity = fades ? math::min(line_seconds - static_cast<float>(seconds_ - each->at), 1.0F) : 1;
      if (opacity <= 0 || bottom - style.size < box.min.y) break;
      const std::string words = words_of(each->line);
      const Vec2 size = canvas.measure(words, style);
      bottom -= size.y;
      if (fades)
        canvas.fill_rect(Box::at({box.min.x, bottom}, size + Vec2{2 * margin, 0}), Color::rgb(0).faded(0.6F * opacity));
      style.color = color_of(each->line.kind, ui.theme).faded(opacity);
      canvas.text(words, {box.min.x + margin, bottom}, style);
    }
  });
}

void ChatBox::draw_bubbles(Ui& ui, const World& world) const {
  std::vector<const ChatLine*> recent;
  for (auto each = heard_.rbegin(); each != heard_.rend() && seconds_ - each->at < bubble_seconds; ++each) {
    if (each->line.kind == ChatKind::area && recent.size() < most_bubbles) recent.push_back(&each->line);
  }
  if (recent.empty()) return;
  Canvas& canvas = ui.canvas();
  const float unit = ui.unit();
  const TextStyle style{0.85F * ui.theme.text_size * unit,
                        Color::rgb(0x181420),
                        Align::center,
                        Align::center,
                        18 * unit,
                        {ui.theme.font}};
  for (const auto [entity, tag] :
       world.query<Entity, const NameTag, With<Player>, With<Transform>>().in(canvas.level())) {
    const auto said = std::ranges::find(recent, tag.text, &ChatLine::name);
    if (said == recent.end()) continue;
    const Text& whole = (*said)->text;
    const std::string words =
        archive::printable(whole, most_bubble_bytes) + (whole.size() > most_bubble_bytes ? "…" : "");
    const Vec2 half = canvas.measure(words, style) / 2 + Vec2{0.6F, 0.25F} * unit;
    const Box box = Box::around(canvas.to_screen(top_of(canvas, world, entity)) - Vec2{0, 1.8F * unit + half.y}, half);
    canvas.fill_rounded(box, 0.6F * unit, Color::rgb(0xfff8ec).faded(0.92F));
    canvas.clip(box, [&] { canvas.text(words, box.center(), style); });
  }
}

void ChatBox::show_latest(Ui& ui, const World& world) const {
  draw_bubbles(ui, world);
  const Box screen = ui.canvas().area().grown(-ui.unit());
  draw_lines(ui,
             {{screen.min.x, screen.max.y - 11 * ui.unit()}, {screen.min.x + corner_units * ui.unit(), screen.max.y}},
             0, true);
}

bool ChatBox::show_open(Ui& ui, Client& client) {
  bool is_sent = false, is_closed = false;
  // The game goes on, so it is left in plain sight.
  const Color shade = std::exchange(ui.theme.shade, Color{}.faded(0));
  ui.window("#chat", {.width = 34, .anchor = {0, 1}}, [&] {
    const MenuInput& input = ui.input();
    const auto back = static_cast<std::ptrdiff_t>(scrolled_) - 3 * input.tab - math::to_int(math::round(input.wheel));
    scrolled_ = static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(back, 0, std::max<std::ptrdiff_t>(std::ssize(heard_) - 1, 0)));
    const Box lines = ui.box(11);
    draw_lines(ui, lines, scrolled_, false);
    if (heard_.empty()) ui.write("/w NAME whispers, and /r answers", lines, {0.85F, ui.theme.dim, Align::center});
    is_sent = ui.form_field("", draft_, {most_line_bytes});
    ui.grid(2, [&] {
      is_sent = ui.button("Send") || is_sent;
      is_closed = ui.button("Close") || ui.cancelled();
    });
  });
  ui.theme.shade = shade;
  if (is_sent || is_closed) scrolled_ = 0;
  if (is_sent) send_draft(client);
  return is_sent || is_closed;
}

}  // namespace orrery::app
