// A Ui's frame, its layout, and how it draws.

#include "orrery/ui/ui.hpp"

#include <cmath>

#include "orrery/ui/detail/context.hpp"

namespace orrery {

using namespace ui;

namespace {

constexpr float gap_units = 0.5F, padding_units = 1.6F, scroll_bar_units = 0.9F;

/// Lays `body` out in a layout of its own, and returns its height.
float lay_out(Context& context, Layout layout, Id scope, const Ui::Body& body) {
  Layout* const outer = std::exchange(context.layout, &layout);
  const Id outer_scope = std::exchange(context.scope, scope);
  body();
  context.layout = outer;
  context.scope = outer_scope;
  return layout.height();
}

/// A height decides where things lie, and that how it is rounded, so without some slack they could tremble for ever.
void note_height(Memory& memory, float units) {
  if (math::abs(units - memory.height) > 0.01F) memory.height = units;
}

Layout& layout_of(Context& context) {
  require(context.layout != nullptr, "a Ui's controls go inside a window");
  return *context.layout;
}

}  // namespace

Ui::Ui() : context_(std::make_unique<Context>()) {}
Ui::Ui(Ui&&) noexcept = default;
Ui::~Ui() = default;

void Ui::frame(Canvas& canvas, const MenuInput& input, const Body& body) {
  Context& context = *context_;
  context.begin(canvas, input);
  context.unit = math::min(canvas.area().size().x / 80, canvas.area().size().y / 45) * scale;
  body();
  for (const Body& later : std::exchange(context.on_top, {})) later();
  context.end();
  context.canvas = nullptr;

  const unsigned sounds = context.sounds;
  const Name sound = (sounds & Context::went_back) != 0  ? theme.cancel_sound
                     : (sounds & Context::accepted) != 0 ? theme.accept_sound
                     : (sounds & Context::moved) != 0    ? theme.move_sound
                                                         : Name{};
  context.sound_names.assign(sound.empty() ? 0 : 1, sound);
}

std::span<const Name> Ui::sounds() const { return context_->sound_names; }
const std::string& Ui::focused() const { return context_->focused_key; }
std::optional<Box> Ui::place_of(std::string_view control) const { return context_->place_of(control); }
bool Ui::is_typing() const { return context_->typed_in != 0; }
float Ui::unit() const { return context_->unit; }
bool Ui::has_focus() const { return context_->latest.has_focus; }
const MenuInput& Ui::input() const { return context_->input(); }

Canvas& Ui::canvas() {
  require(context_->canvas != nullptr, "a Ui can be used only inside its frame");
  return *context_->canvas;
}

void Ui::prefer_focus() {
  if (context_->is_live()) context_->preferred = context_->latest.id;
}

void Ui::take_focus() {
  if (context_->is_live()) context_->memory_of(context_->window).focus = context_->latest.id;
}

MenuInput Ui::take_input() {
  MenuInput& input = context_->input();
  return std::exchange(input, {.device = input.device, .pointer = input.pointer, .released = input.released});
}

bool Ui::cancelled() {
  const bool is_asked = context_->typed_in == 0 && context_->take_cancel();
  context_->sounds |= is_asked ? Context::went_back : 0;
  return is_asked;
}

void Ui::window(std::string_view title, const WindowStyle& style, const Body& body) {
  Context& context = *context_;
  require(context.window == 0, "a window cannot be inside another; put it after");
  const Box screen = canvas().area();
  const Id id = context.window = context.id_of(title);
  Memory& memory = context.memory_of(id);
  if (style.is_modal && !context.only_displays) {
    context.note_modal(id);
    canvas().fill_rect(screen.grown(1), theme.shade);
  }

  // Its height is the last frame's, so the first frame only measures it. One too large for the screen shrinks to fit.
  const float outer_unit = context.unit, padding = style.has_panel ? padding_units : 0;
  const Vec2 units{style.width, memory.height + 2 * padding}, room = screen.size() / (units + Vec2{2, 2});
  const float unit = context.unit = math::min(outer_unit, math::min(room.x, room.y));
  context.scope = id;
  context.opacity = memory.is_new ? 0 : tween("#opening", 1, 0.12F, Ease::quad, 0);
  const Vec2 size = units * unit;
  const Box inside = screen.grown(-unit),
            panel = Box::at(inside.min + (inside.size() - size) * style.anchor + Vec2{0, (1 - context.opacity) * unit},
                            size);
  if (style.has_panel) paint(theme.panel, panel);

  const Layout layout{{panel.min + Vec2{padding, padding} * unit, panel.max - Vec2{padding, padding} * unit},
                      gap_units * unit};
  const auto fill = [&] {
    if (!title.empty() && !title.starts_with('#')) {
      write(title, box(2.4F * theme.text_size / 1.3F), {.scale = 1.45F, .align = Align::center});
      space(0.2F);
    }
    body();
  };
  float height = 0;
  const auto measure = [&] { height = lay_out(context, layout, id, fill); };
  memory.is_new ? canvas().clip({}, measure) : measure();
  note_height(memory, height / unit);
  context.unit = outer_unit;
  context.opacity = 1;
  context.window = context.scope = 0;
}

void Ui::display(const Body& body) {
  const bool outer = std::exchange(context_->only_displays, true);
  body();
  context_->only_displays = outer;
}

Box Ui::box(float height) { return layout_of(*context_).next(height * unit()); }
void Ui::space(float units) { layout_of(*context_).bottom += units * unit(); }

void Ui::grid(int columns, const Body& body) {
  require(columns > 0, "a grid needs a column");
  Layout& outer = layout_of(*context_);
  const float height = lay_out(*context_, {Layout{outer}.next(0), outer.gap, columns}, context_->scope, body);
  outer.next(height);
}

void Ui::column(float width, const Body& body) {
  Layout& outer = layout_of(*context_);
  const Box whole = Layout{outer}.next(0);
  const Vec2 margin{math::max(whole.size().x - width * unit(), 0.0F) / 2, 0};
  outer.next(lay_out(*context_, {{whole.min + margin, whole.max - margin}, outer.gap}, context_->scope, body));
}

void Ui::scroll(std::string_view key, float most_height, const Body& body) {
  Context& context = *context_;
  const Id id = context.id_of(key);
  Memory& memory = context.memory_of(id);
  const float unit = context.unit, seconds = canvas().frame_seconds();
  const Box view = Layout{layout_of(context)}.next(math::min(memory.height, most_height) * unit);
  const float furthest = math::max(memory.height - most_height, 0.0F);

  const MenuInput& input = context.input();
  if (context.is_live() && context.is_pointer_down() && view.contains(context.pressed_at())) {
    // The bar is too thin for a finger to mean it.
    const bool is_on_bar = furthest > 0 && input.device == DeviceKind::mouse &&
                           context.pressed_at().x > view.max.x - scroll_bar_units * unit;
    if (is_on_bar || (furthest > 0 && context.is_dragged_along({0, 1}))) context.held = id;
    const float moved = context.held == id ? context.pointer_step().y / unit : 0;
    memory.offset += is_on_bar ? moved * memory.height / most_height : -moved;
    if (seconds > 0)
      memory.speed = is_on_bar || context.held != id ? 0 : math::lerp(memory.speed, -moved / seconds, 0.5F);
  } else {
    memory.offset += memory.speed * seconds + (view.contains(input.pointer) ? 3 * input.wheel : 0);
    memory.speed *= std::exp(-5 * seconds);
  }
  memory.offset = math::clamp(memory.offset, 0.0F, furthest);

  const Box content{{view.min.x, view.min.y - memory.offset * unit},
                    {view.max.x - (furthest > 0 ? scroll_bar_units * unit : 0), view.max.y}};
  const std::optional<Box> outer_clip = std::exchange(context.clip, view),
                           outer_focus = std::exchange(context.focus_box, std::nullopt);
  const Id outer_list = std::exchange(context.list, id);
  const std::size_t stops_before = context.stop_count();
  canvas().clip(view.grown(unit / 6),
                [&] { note_height(memory, lay_out(context, {content, gap_units * unit}, id, body) / unit); });
  context.clip = outer_clip;
  context.list = outer_list;
  layout_of(context).next(math::min(memory.height, most_height) * unit);

  if (const std::optional<Box> focus = context.focus_box; focus && context.focus_has_moved) {
    memory.offset += (math::min(focus->min.y - view.min.y, 0.0F) + math::max(focus->max.y - view.max.y, 0.0F)) / unit;
    memory.speed = 0;
  }
  if (!context.focus_box) context.focus_box = outer_focus;
  // With nothing in it to step through, up and down move the list itself, as far as it goes.
  const float step = 3 * static_cast<float>(input.move.y);
  if (context.stop_count() == stops_before && (step < 0 ? memory.offset > 0 : step > 0 && memory.offset < furthest)) {
    memory.offset += step;
    context.input().move.y = 0;
  }
  if (furthest == 0 || !(view.size().y > 0)) return;
  const float length = view.size().y * math::max(most_height / memory.height, 0.1F);
  const float top = view.min.y + (view.size().y - length) * math::clamp(memory.offset / furthest, 0.0F, 1.0F);
  canvas().fill_rounded(Box::at({view.max.x - 0.35F * unit, top}, {0.35F * unit, length}), unit,
                        theme.dim.faded(0.6F * context.opacity));
}

float Ui::tween(std::string_view key, float target, float seconds, Ease shape, std::optional<float> first) {
  Memory& memory = context_->memory_of(context_->id_of(key));
  const auto now = [&] {
    return math::lerp(memory.from, memory.to, ease_out(shape, seconds > 0 && animates ? memory.age / seconds : 1));
  };
  if (memory.is_new || memory.to != target) {
    memory.from = memory.is_new ? first.value_or(target) : now();
    memory.to = target;
    memory.age = 0;
  }
  memory.age += canvas().frame_seconds();
  return now();
}

void Ui::paint(const Skin& skin, Box box) {
  const float unit = context_->unit, opacity = context_->opacity;
  if (!skin.image.empty()) {
    const float pixel = skin.pixel_units * unit;
    return canvas().nine_slice({skin.image, skin.frame, 0, skin.color.faded(opacity), {pixel, pixel}}, box,
                               skin.border);
  }
  if (skin.outline.a > 0)
    canvas().fill_rounded(box.grown(unit / 10), (skin.radius + 0.1F) * unit, skin.outline.faded(opacity));
  canvas().fill_rounded(box, skin.radius * unit, skin.color.faded(opacity));
}

TextStyle Ui::text_style(const LabelStyle& style, Align vertical) const {
  return {.size = theme.text_size * style.scale * unit(),
          .color = style.color.value_or(theme.text).faded(context_->opacity),
          .horizontal = style.align,
          .vertical = vertical,
          .look = {.font = theme.font}};
}

void Ui::write(std::string_view text, Box box, const LabelStyle& style) {
  if (!box.overlaps(context_->clip.value_or(canvas().area()))) return;
  const TextStyle look = text_style(style, Align::center);
  // The longest start that fits is found by halving, in whole characters.
  constexpr std::size_t longest = 400;
  const std::string_view line = text.substr(0, math::min(text.find('\n'), longest));
  const auto cut = [&line](std::size_t bytes) {
    while (bytes > 0 && bytes < line.size() && (line[bytes] & 0xC0) == 0x80) --bytes;
    return concat(line.substr(0, bytes), "…");
  };
  std::string shown{line};
  if (line.size() < text.size() || canvas().measure(line, look).x > box.size().x) {
    std::size_t fits = 0;
    for (std::size_t too_many = line.size(); too_many - fits > 1;) {
      const std::size_t middle = (fits + too_many) / 2;
      (canvas().measure(cut(middle), look).x <= box.size().x ? fits : too_many) = middle;
    }
    shown = cut(fits);
  }
  canvas().text(shown, {math::lerp(box.min.x, box.max.x, static_cast<float>(style.align) / 2), box.center().y}, look);
}

void Ui::label(std::string_view text, const LabelStyle& style) {
  TextStyle look = text_style(style, Align::start);
  look.wrap_width = layout_of(*context_).cell_width();
  const Box area = layout_of(*context_).next(canvas().measure(text, look).y);
  canvas().text(text, {math::lerp(area.min.x, area.max.x, static_cast<float>(style.align) / 2), area.min.y}, look);
}

}  // namespace orrery
