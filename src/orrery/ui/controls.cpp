// The controls of a Ui.

#include <algorithm>
#include <array>

#include "orrery/ui/detail/context.hpp"
#include "orrery/ui/ui.hpp"

namespace orrery {

using namespace ui;

namespace {

/// A control with a name on the left and something to set on the right.
struct Row {
  Touch touch;
  Box whole, right;
};

float row_units(const Ui& ui) { return ui.theme.text_size + 1.5F; }
Box inset(Box box, float sides, float ends = 0) { return {box.min + Vec2{sides, ends}, box.max - Vec2{sides, ends}}; }

Touch face(Ui& ui, Context& context, std::string_view key, Box box, bool takes_steps = false) {
  const Touch touch = context.touch(key, box, takes_steps);
  ui.paint(touch.has_focus ? ui.theme.focused : ui.theme.button, touch.is_held ? box.grown(-ui.unit() / 12) : box);
  return touch;
}

Row row(Ui& ui, Context& context, std::string_view text, float right_share, bool takes_steps) {
  const Box whole = ui.box(row_units(ui)), inner = inset(whole, ui.unit());
  const Touch touch = face(ui, context, text, whole, takes_steps);
  const float middle = text.empty() ? inner.min.x : math::lerp(inner.max.x, inner.min.x, right_share);
  ui.write(text, {inner.min, {middle - ui.unit() / 2, inner.max.y}});
  return {touch, whole, {{middle, inner.min.y}, inner.max}};
}

Box start_of(Box box, float share) {
  return Box::at(box.min, {box.size().x * math::clamp(share, 0.0F, 1.0F), box.size().y});
}

void erase_character(std::string& text) {
  while (!text.empty() && (text.back() & 0xC0) == 0x80) text.pop_back();
  if (!text.empty()) text.pop_back();
}

void append_typed(std::string& text, std::string_view typed, std::size_t most_bytes) {
  for (const char byte : typed) {
    if (text.size() > most_bytes) break;
    if (static_cast<unsigned char>(byte) >= ' ' && byte != 0x7f) text += byte;
  }
  while (text.size() > most_bytes) erase_character(text);
}

std::string shown_text(const std::string& value, const FieldStyle& style) {
  if (!style.is_secret) return value;
  std::string dots;
  for (const char byte : value) dots += (byte & 0xC0) == 0x80 ? "" : "•";
  return dots;
}

}  // namespace

bool Ui::button(std::string_view text, bool is_enabled) {
  const Box area = box(row_units(*this));
  const Touch touch = is_enabled ? face(*this, *context_, text, area) : context_->latest = {};
  if (!is_enabled) {
    Skin faint = theme.button;
    faint.color = faint.color.faded(0.45F);
    paint(faint, area);
  }
  write(text, inset(area, unit() / 4),
        {.color = is_enabled ? theme.text : theme.dim.faded(0.6F), .align = Align::center});
  return touch.is_pressed;
}

bool Ui::entry(std::string_view text, std::string_view value) {
  const Row parts = row(*this, *context_, text, 0.55F, false);
  write(value, parts.right, {.color = theme.dim, .align = Align::end});
  return parts.touch.is_pressed;
}

bool Ui::item(std::string_view key, float height, const std::function<void(Canvas&, Box)>& draw) {
  const Box area = box(height);
  const Touch touch = face(*this, *context_, key, area);
  if (area.overlaps(context_->clip.value_or(area))) draw(canvas(), area);
  return touch.is_pressed;
}

bool Ui::toggle(std::string_view text, bool& value) {
  const Row parts = row(*this, *context_, text, 0.2F, true);
  const bool before =
      std::exchange(value, parts.touch.step != 0 ? parts.touch.step > 0 : value != parts.touch.is_pressed);
  const Box track = Box::around({parts.right.max.x - 1.6F * unit(), parts.right.center().y}, Vec2{1.6F, 0.8F} * unit());
  const float on = tween(text, value ? 1 : 0, 0.12F);
  paint(value ? theme.fill : theme.track, track);
  canvas().fill_circle({track.center().x + (2 * on - 1) * 0.8F * unit(), track.center().y}, 0.58F * unit(),
                       (value ? theme.text : theme.dim).faded(context_->opacity));
  return value != before;
}

bool Ui::slider(std::string_view text, float& value, float least, float most, float step) {
  require(most > least && step > 0, "a slider needs a range and a step");
  const Row parts = row(*this, *context_, text, 0.55F, true);
  const Box track = inset(parts.right, 0.6F * unit(), parts.right.size().y / 2 - 0.25F * unit());
  // A finger may have come down on it only to scroll its list.
  bool& is_dragged = context_->memory_of(parts.touch.id).is_dragged;
  is_dragged =
      parts.touch.is_held && context_->pressed_at().x >= parts.right.min.x - unit() &&
      (is_dragged || input().device != DeviceKind::touch || input().released || context_->is_dragged_along({1, 0}));
  const float before = value;
  if (is_dragged || parts.touch.step != 0) {
    const float wanted = is_dragged ? math::lerp(least, most, (input().pointer.x - track.min.x) / track.size().x)
                                    : value + step * static_cast<float>(parts.touch.step);
    value = math::clamp(least + math::round((wanted - least) / step) * step, least, most);
  }
  const Box filled = start_of(track, (value - least) / (most - least));
  paint(theme.track, track);
  paint(theme.fill, filled);
  canvas().fill_circle({filled.max.x, track.center().y}, 0.6F * unit(), theme.text.faded(context_->opacity));
  return value != before;
}

bool Ui::choice(std::string_view text, std::size_t& chosen, std::span<const std::string_view> options) {
  require(!options.empty(), "a choice needs an option");
  const Row parts = row(*this, *context_, text, 0.55F, true);
  const bool is_back = parts.touch.step < 0 || (parts.touch.is_pressed && parts.touch.is_held &&
                                                start_of(parts.right, 0.3F).contains(input().pointer));
  const std::size_t step = is_back ? options.size() - 1 : parts.touch.step > 0 || parts.touch.is_pressed ? 1 : 0;
  const std::size_t before = std::exchange(chosen, (std::min(chosen, options.size() - 1) + step) % options.size());
  write("◀", parts.right, {0.8F, theme.accent});
  write("▶", parts.right, {0.8F, theme.accent, Align::end});
  write(options[chosen], inset(parts.right, 1.5F * unit()), {.align = Align::center});
  return chosen != before;
}

std::size_t Ui::tabs(std::span<const std::string_view> names) {
  require(!names.empty(), "tabs need a name");
  Context& context = *context_;
  std::size_t& chosen = context.memory_of(context.id_of("#tabs")).chosen;
  const Box strip = box(row_units(*this));
  const Touch touch = context.touch("#tabs strip", strip, true);
  const int step = math::sign(touch.step + std::exchange(context.input().tab, 0));
  const auto count = static_cast<float>(names.size());
  const float width = strip.size().x / count;
  chosen = (std::min(chosen, names.size() - 1) + names.size() + static_cast<std::size_t>(step)) % names.size();
  if (touch.is_pressed && touch.is_held)
    chosen = static_cast<std::size_t>(math::clamp((input().pointer.x - strip.min.x) / width, 0.0F, count - 1));
  context.sounds |= step != 0 ? Context::moved : 0;

  const auto cell = [&](float place) { return Box::at(strip.min + Vec2{place * width, 0}, {width, strip.size().y}); };
  const Box marked = cell(tween("#mark", static_cast<float>(chosen), 0.15F));
  paint(theme.track, strip);
  paint(touch.has_focus ? theme.focused : theme.button, marked);
  for (std::size_t i = 0; i < names.size(); ++i) {
    write(names[i], cell(static_cast<float>(i)),
          {.color = i == chosen ? theme.text : theme.dim, .align = Align::center});
  }
  return chosen;
}

void Ui::bar(std::string_view text, float value, float most, std::optional<Color> color) {
  const Box area = box(theme.text_size + 0.3F);
  const float share = most > 0 && value > 0 ? math::min(value / most, 1.0F) : 0;
  Skin fill = theme.fill;
  fill.color = color.value_or(fill.color);
  paint(theme.track, area);
  paint(fill, start_of(area, tween(text, share, 0.3F)));
  const Box words = inset(area, unit() / 2);
  write(text, words.moved(Vec2{1, 1} * unit() / 14), {0.8F, Color::rgb(0).faded(0.7F)});
  write(text, words, {0.8F});
}

bool Ui::text_field(std::string_view text, std::string& value, std::size_t most_bytes) {
  const std::string before = value;
  field(text, value, {most_bytes}, false);
  return value != before;
}

bool Ui::form_field(std::string_view text, std::string& value, const FieldStyle& style) {
  return field(text, value, style, true);
}

bool Ui::field(std::string_view text, std::string& value, const FieldStyle& style, bool is_in_form) {
  Context& context = *context_;
  const Row parts = row(*this, context, text, 0.62F, false);
  const Id id = parts.touch.id;
  Memory& memory = context.memory_of(id);
  MenuInput& input = context.input();
  const bool needs_keys = input.device == DeviceKind::pad || input.device == DeviceKind::touch;
  const bool is_eager = is_in_form && !needs_keys, is_returned = parts.touch.is_pressed && !parts.touch.is_held;
  if (is_in_form && needs_keys && context.typed_in == id && !context.shows_keys) context.typed_in = 0;
  if (is_eager && parts.touch.has_focus && context.is_live()) {
    context.typed_in = id;
    context.shows_keys = false;
  }
  const bool is_typed_in = context.typed_in == id && context.is_live();
  if (is_typed_in) {
    for (int count = std::exchange(input.backspaces, 0); count > 0; --count) erase_character(value);
    append_typed(value, std::exchange(input.typed, {}), style.most_bytes);
    if (input.erase) value.clear();
    if (!parts.touch.has_focus || input.cancel || (is_returned && !is_eager)) context.typed_in = 0;
    input.cancel = input.cancel && is_eager;
  } else if (parts.touch.is_pressed) {
    context.typed_in = id;
    context.shows_keys = needs_keys;
    context.keyed = value;
  }
  if (context.keyed_for == id) value = context.keyed;
  context.keyed_for = context.keyed_for == id ? 0 : context.keyed_for;
  if (context.typed_in == id && context.shows_keys)
    context.on_top.emplace_back([this, style] { screen_keys(context_->keyed, style); });

  const Box well = inset(parts.right, 0, 0.4F * unit()), inner = inset(well, unit() / 2);
  const std::string shown = shown_text(value, style);
  const TextStyle look = text_style({}, Align::center);
  paint(theme.track, well);
  if (context.typed_in != id) return write(shown, inner), is_typed_in && is_returned;
  // The end, where the typing goes, stays in sight.
  const float width = canvas().measure(shown + "|", look).x - canvas().measure("|", look).x,
              end = math::min(inner.min.x + width, inner.max.x);
  memory.age += canvas().frame_seconds();
  canvas().clip(well, [&] { canvas().text(shown, {end - width, well.center().y}, look); });
  if (math::to_int(memory.age * 2) % 2 == 0)
    canvas().fill_rect(Box::around({end, well.center().y}, {unit() / 16, look.size * 0.55F}), theme.accent);
  return is_typed_in && is_returned;
}

/// It works on a copy, which the field takes in the next frame: the caller's string may not outlive its window.
void Ui::screen_keys(std::string& value, const FieldStyle& style) {
  const std::size_t most_bytes = style.most_bytes;
  constexpr std::array<std::string_view, 2> layers{"1234567890qwertyuiopasdfghjkl:zxcvbnm.-_",
                                                   "!?@#$%&*()QWERTYUIOPASDFGHJKL/ZXCVBNM,'+"};
  Context& context = *context_;
  context.keyed_for = context.typed_in;
  window("#keys", {.width = 44, .anchor = {0.5F, 1}}, [&] {
    std::size_t& layer = context.memory_of(context.window).chosen;
    MenuInput& input = context.input();
    constexpr std::size_t most_shown = 36;
    const std::string shown = shown_text(value, style);
    std::string_view tail = std::string_view{shown}.substr(shown.size() - std::min(shown.size(), most_shown));
    while (!tail.empty() && (tail.front() & 0xC0) == 0x80) tail.remove_prefix(1);
    write(concat(tail, '|'), box(2), {.align = Align::center});
    append_typed(value, input.typed, most_bytes);
    grid(10, [&] {
      for (std::size_t i = 0; i < layers[layer].size(); ++i) {
        const std::string_view key = layers[layer].substr(i, 1);
        if (button(key)) append_typed(value, key, most_bytes);
      }
    });
    grid(4, [&] {
      if (button("Shift") || input.tab != 0) layer = 1 - layer;
      if (button("Space")) append_typed(value, " ", most_bytes);
      if (button("Erase") || input.erase || input.backspaces > 0) erase_character(value);
      if (button("Done") || std::exchange(input.cancel, false)) context.typed_in = 0;
    });
  });
}

}  // namespace orrery
