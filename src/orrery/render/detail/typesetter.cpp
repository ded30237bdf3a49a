#include "orrery/render/detail/typesetter.hpp"

#include <algorithm>
#include <bit>

#include "orrery/core/error.hpp"
#include "orrery/core/hash.hpp"

namespace orrery::detail {
namespace {

constexpr std::size_t layouts_remembered = 8192;

/// Common for spaces, digits, punctuation and marks, which belong to no script of their own.
hb_script_t script_of(hb_codepoint_t character) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

bool is_digit(hb_codepoint_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character) ==
         HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
}

/// Chinese and Japanese have no spaces, and a line may break before any of their letters.
bool stands_alone(hb_codepoint_t character) {
  const hb_script_t script = script_of(character);
  return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

bool is_leftward(hb_script_t script) { return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL; }

}  // namespace

Typesetter::Typesetter() : buffer_(hb_buffer_create(), hb_buffer_destroy), remembered_(layouts_remembered) {}

const Layout& Typesetter::lay_out(std::string_view utf8, float wrap_width, FontChain fonts) {
  std::uint64_t form = std::bit_cast<std::uint32_t>(wrap_width);
  for (const Font* font : fonts) form = mix(form, reinterpret_cast<std::uintptr_t>(font));
  Remembered& slot = remembered_[mix(hash_text(utf8), form) % remembered_.size()];
  Layout& layout = slot.layout;
  if (slot.text == utf8 && slot.form == form && !layout.line_widths.empty()) return layout;
  slot.text = utf8;
  slot.form = form;
  fonts_ = fonts;
  layout.glyphs.clear();
  layout.line_widths.clear();

  decode(utf8);
  for (std::size_t first = 0; first <= characters_.size();) {
    const std::size_t end = std::find(characters_.begin() + first, characters_.end(), '\n') - characters_.begin();
    add_paragraph(first, end, wrap_width, layout);
    first = end + 1;
  }
  layout.size = {std::ranges::max(layout.line_widths),
                 static_cast<float>(layout.line_widths.size()) * fonts[0]->line_height};
  return layout;
}

void Typesetter::decode(std::string_view utf8) {
  hb_buffer_clear_contents(buffer_.get());
  hb_buffer_add_utf8(buffer_.get(), utf8.data(), static_cast<int>(utf8.size()), 0, static_cast<int>(utf8.size()));
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer_.get(), &count);
  characters_.clear();
  for (const hb_glyph_info_t& info : std::span{infos, count}) {
    if (info.codepoint != '\r') characters_.push_back(info.codepoint == '\t' ? ' ' : info.codepoint);
  }
  advances_.assign(characters_.size(), 0);
}

template <class Function>
void Typesetter::shape(const Run& run, Function take) {
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  const auto length = static_cast<int>(run.end - run.first);
  hb_buffer_add_codepoints(buffer, characters_.data() + run.first, length, 0, length);
  hb_buffer_set_script(buffer, run.script);
  hb_buffer_set_direction(buffer, run.leftward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_shape(run.font->shaper.get(), buffer, nullptr, 0);
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned glyph = 0; glyph < count; ++glyph) {
    take(infos[glyph].codepoint, run.first + infos[glyph].cluster,
         to_vec2({places[glyph].x_offset, -places[glyph].y_offset}) / run.font->units_per_em,
         static_cast<float>(places[glyph].x_advance) / run.font->units_per_em);
  }
}

void Typesetter::add_paragraph(std::size_t first, std::size_t end, float wrap_width, Layout& layout) {
  // The first letter sets the direction.
  hb_script_t script = HB_SCRIPT_COMMON;
  for (std::size_t at = first; at < end && script == HB_SCRIPT_COMMON; ++at) script = script_of(characters_[at]);
  const bool leftward = is_leftward(script);
  if (!(wrap_width > 0)) return add_line(first, end, leftward, layout);

  find_runs(first, end, leftward);
  for (const Run& run : runs_) {
    shape(run, [this](std::uint32_t, std::size_t character, Vec2, float advance) { advances_[character] += advance; });
  }
  do {
    const std::size_t next = find_break(first, end, wrap_width);
    std::size_t last = next;
    while (last > first && characters_[last - 1] == ' ') --last;
    add_line(first, last, leftward, layout);
    first = next;
  } while (first < end);
}

/// Where the next line starts: after the last space or hyphen that lets this one fit, or else within a word.
std::size_t Typesetter::find_break(std::size_t first, std::size_t end, float wrap_width) const {
  constexpr float rounding = 1e-3F;  // Text fits the width that it was measured at.
  std::size_t word = first;
  float width = 0;
  for (std::size_t at = first; at < end; ++at) {
    if (stands_alone(characters_[at])) word = at;
    width += advances_[at];
    const bool overflows = width > wrap_width + rounding && advances_[at] > 0 && characters_[at] != ' ';
    if (overflows && at > first) return word > first ? word : at;
    if (characters_[at] == ' ' || characters_[at] == '-') word = at + 1;
  }
  return end;
}

void Typesetter::add_line(std::size_t first, std::size_t end, bool leftward, Layout& layout) {
  find_runs(first, end, leftward);
  // Runs that go against the line keep their own order among themselves.
  for (auto run = runs_.begin(); run != runs_.end();) {
    const auto with_line = std::find_if(run, runs_.end(), [&](const Run& next) { return next.leftward == leftward; });
    std::reverse(run, with_line);
    run = with_line == run ? run + 1 : with_line;
  }
  if (leftward) std::ranges::reverse(runs_);

  const auto line = static_cast<std::uint32_t>(layout.line_widths.size());
  Vec2 pen{0, fonts_[0]->ascent + static_cast<float>(line) * fonts_[0]->line_height};
  for (const Run& run : runs_) {
    shape(run, [&](std::uint32_t id, std::size_t, Vec2 offset, float advance) {
      layout.glyphs.push_back({run.font, id, line, pen + offset});
      pen.x += advance;
    });
  }
  layout.line_widths.push_back(pen.x);
}

/// The common cases of Unicode's bidirectional algorithm: letters go their script's way and digits go rightward, while
/// what lies between goes as its neighbours do if they agree, and otherwise with the line.
void Typesetter::find_runs(std::size_t first, std::size_t end, bool leftward) {
  runs_.clear();
  const auto extend = [&](std::size_t to, hb_script_t script, bool goes_left) {
    const std::size_t from = runs_.empty() ? first : runs_.back().end;
    if (from == to) return;
    Run* last = runs_.empty() || runs_.back().leftward != goes_left ? nullptr : &runs_.back();
    if (last && last->script == HB_SCRIPT_COMMON) last->script = script;
    if (last && (script == HB_SCRIPT_COMMON || script == last->script)) {
      last->end = to;
    } else {
      runs_.push_back({from, to, script, goes_left});
    }
  };
  bool went_left = leftward;
  for (std::size_t at = first; at < end; ++at) {
    const bool digit = is_digit(characters_[at]);
    const hb_script_t script = digit ? HB_SCRIPT_COMMON : script_of(characters_[at]);
    const bool is_mark = hb_unicode_combining_class(hb_unicode_funcs_get_default(), characters_[at]) != 0;
    if (script == HB_SCRIPT_COMMON && !digit && !is_mark) continue;
    const bool goes_left = is_mark ? went_left : is_leftward(script);
    extend(at, HB_SCRIPT_COMMON, goes_left == went_left ? goes_left : leftward);
    extend(at + 1, script, goes_left);
    went_left = goes_left;
  }
  extend(end, HB_SCRIPT_COMMON, leftward);
  split_runs_by_font();
}

/// A character goes in the first font that has it. But spaces, marks and the like stay with the letter before, if they
/// can, so that it is shaped with them.
void Typesetter::split_runs_by_font() {
  std::swap(runs_, unsplit_runs_);
  runs_.clear();
  for (const Run& run : unsplit_runs_) {
    for (std::size_t at = run.first; at < run.end; ++at) {
      const hb_codepoint_t character = characters_[at];
      const auto first = std::ranges::find_if(fonts_, [character](const Font* font) { return font->has(character); });
      Font* const before = at > run.first ? runs_.back().font : nullptr;
      const bool clings = before && (first == fonts_.end() || (script_of(character) == HB_SCRIPT_COMMON &&
                                                               before->has(character) && !is_digit(character)));
      Font* const font = clings ? before : first != fonts_.end() ? *first : fonts_.back();
      if (font != before) runs_.push_back({at, at, run.script, run.leftward, font});
      runs_.back().end = at + 1;
    }
  }
}

}  // namespace orrery::detail
