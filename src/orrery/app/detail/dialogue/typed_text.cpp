#include "orrery/app/detail/dialogue/typed_text.hpp"

#include <algorithm>
#include <map>

namespace orrery::app {
namespace {

constexpr std::size_t most_letters = 2000;
constexpr float row_pitch = 1.4F, text_scale = 1.15F;

float typed_row_units(const Ui& ui) { return ui.theme.text_size * text_scale * row_pitch; }

TextStyle style_for(const Ui& ui) {
  return {
      .size = ui.theme.text_size * text_scale * ui.unit(), .vertical = Align::center, .look = {.font = ui.theme.font}};
}

/// Of `[name=2]`.
float amount_of(const Markup& markup, float usual, float most) {
  const Datum* given = markup.find(markup.name);
  return given && given->kind == DatumKind::number ? static_cast<float>(math::clamp<double>(given->number, 0, most))
                                                   : usual;
}

std::optional<Color> color_called(const std::string& name, const Theme& theme) {
  static const std::map<std::string, std::uint32_t> plain{
      {"red", 0xff7d7d},  {"orange", 0xffb060}, {"yellow", 0xffe27a}, {"green", 0x8be28b},
      {"cyan", 0x7fe6e6}, {"blue", 0x7db4ff},   {"purple", 0xc9a0ff}, {"pink", 0xffa6d2},
      {"grey", 0xa0a8b8}, {"gray", 0xa0a8b8},   {"white", 0xffffff},  {"black", 0x000000}};
  if (const auto found = plain.find(name); found != plain.end()) return Color::rgb(found->second);
  return name == "accent" ? theme.accent
         : name == "dim"  ? theme.dim
         : name == "bad"  ? theme.bad
                          : Color::from_hex(name);
}

}  // namespace

TypedText::TypedText(Wording wording) : wording_(std::move(wording)) {
  const std::string& text = wording_.text;
  Letter letter{.end = wording_.speech_begin};
  bool has_direction = false;
  while (letter.end < text.size() && letters_.size() < most_letters) {
    letter.begin = letter.end++;
    while (letter.end < text.size() && (text[letter.end] & 0xC0) == 0x80) ++letter.end;
    float speed = 1;
    for (const Markup& markup : wording_.markup) {
      if (markup.name == "pause" && markup.begin == letter.begin)
        letter.pauses += amount_of(markup, 500, 10'000) / 1000;
      if (markup.name == "speed" && markup.begin <= letter.begin && letter.begin < markup.end)
        speed = amount_of(markup, 1, 100);
    }
    letter.beats += 1 / math::max(speed, 0.05F);
    letters_.push_back(letter);
    // As in drawn text, the first letter sets the direction. These lead bytes are those of Hebrew and Arabic.
    const auto lead = static_cast<unsigned char>(text[letter.begin]);
    if (lead >= 'A' && lead != 0xC2 && lead != 0xE2 && !std::exchange(has_direction, true))
      is_leftward_ = lead >= 0xD6 && lead <= 0xDB;
  }
}

float TypedText::seconds(float letters_per_second) const {
  return letters_.empty() || letters_per_second <= 0
             ? 0
             : letters_.back().beats / letters_per_second + letters_.back().pauses;
}

std::string_view TypedText::text_of(std::size_t first, std::size_t end) const {
  if (first == end) return {};
  return std::string_view{wording_.text}.substr(letters_[first].begin, letters_[end - 1].end - letters_[first].begin);
}

/// After a space or a hyphen, and before a Chinese or Japanese character that is no punctuation.
bool TypedText::may_break_before(std::size_t letter) const {
  const std::string_view before = text_of(letter - 1, letter), own = text_of(letter, letter + 1);
  return before == " " || before == "-" || (own >= "\u3041" && own < "\uA000");
}

float TypedText::fit(Ui& ui, float width) {
  const TextStyle style = style_for(ui);
  if (const std::tuple wanted{width, style.size, style.look.font}; std::exchange(fitted_for_, wanted) != wanted) {
    const auto units_of = [&](Row row) {
      return ui.canvas().measure(text_of(row.first, row.end), style).x / ui.unit();
    };
    rows_.clear();
    widest_ = 0;
    for (Row row; row.end < letters_.size(); row.first = row.end) {
      std::size_t last_break = row.first;
      for (row.end = row.first + 1; row.end < letters_.size() && text_of(row.end - 1, row.end) != "\n"; ++row.end) {
        if (may_break_before(row.end)) last_break = row.end;
        if (text_of(row.end, row.end + 1) == " " || units_of({row.first, row.end + 1}) <= width) continue;
        if (last_break > row.first) row.end = last_break;
        break;
      }
      const std::string_view last = text_of(row.end - 1, row.end);
      rows_.push_back({row.first, row.end - (last == " " || last == "\n" ? 1 : 0)});
      widest_ = math::max(widest_, units_of(rows_.back()));
    }
  }
  return static_cast<float>(math::max<std::size_t>(rows_.size(), 1)) * typed_row_units(ui);
}

Color TypedText::color_of(const Letter& letter, const Theme& theme, Color plain) const {
  for (const Markup& markup : wording_.markup) {
    if (letter.begin < markup.begin || letter.begin >= markup.end) continue;
    const Datum* name = markup.name == "color" ? markup.find("color") : nullptr;
    if (name) plain = color_called(to_string(*name), theme).value_or(plain);
    if (markup.name == "b") plain = theme.accent;
  }
  return plain;
}

void TypedText::draw(Ui& ui, Box box, Color color, float letters_per_second, float elapsed_seconds) const {
  const auto has_come = [&](const Letter& letter) {
    return letters_per_second <= 0 || letter.beats / letters_per_second + letter.pauses <= elapsed_seconds;
  };
  const auto shown = static_cast<std::size_t>(std::ranges::partition_point(letters_, has_come) - letters_.begin());
  Canvas& canvas = ui.canvas();
  TextStyle style = style_for(ui);
  style.horizontal = is_leftward_ ? Align::end : Align::start;
  const float pitch = typed_row_units(ui) * ui.unit(), way = is_leftward_ ? -1 : 1;
  Vec2 at{is_leftward_ ? box.max.x : box.min.x, box.min.y + pitch / 2};
  // Each run of one colour is a window onto its whole row, so that letters keep their places and their joins.
  for (const Row& row : rows_) {
    const auto edge = [&](std::size_t letter) {
      const float beyond = letter == row.first ? -pitch : letter == row.end ? pitch : 0;
      return at.x + way * (canvas.measure(text_of(row.first, letter), style).x + beyond);
    };
    for (std::size_t first = row.first, end = first; first < math::min(row.end, shown); first = end) {
      style.color = color_of(letters_[first], ui.theme, color);
      while (end < math::min(row.end, shown) && color_of(letters_[end], ui.theme, color) == style.color) ++end;
      const float from = edge(first), to = edge(end);
      canvas.clip({{math::min(from, to), at.y - pitch}, {math::max(from, to), at.y + pitch}},
                  [&] { canvas.text(text_of(row.first, row.end), at, style); });
    }
    at.y += pitch;
  }
}

}  // namespace orrery::app
