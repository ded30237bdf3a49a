#include "orrery/editor/detail/cutscene/step_look.hpp"

namespace orrery::editor::cutscene {
namespace {

using Kind = YarnStep::Kind;

constexpr Color teal = Color::rgb(0x5fd0c5), pink = Color::rgb(0xf08cc0), orange = Color::rgb(0xf29766);

/// By kind.
constexpr auto looks = std::to_array<KindLook>({
    {"Message", ink::info, "Shows a line, and waits for the player."},
    {"Choice", ink::accent, "Lets the player pick one of some options."},
    {"Any of", ink::accent, "The game picks one of these lines."},
    {"Option", ink::accent, "Its steps run if it is picked."},
    {"Condition", ink::violet, "Runs some steps only if something holds."},
    {"Branch", ink::violet, "Its steps run if it is the first that holds."},
    {"Switch", pink, "Turns a variable on or off, for a condition to ask about."},
    {"Variable", orange, "Sets a number or some text, or adds to it."},
    {"Declare", ink::dim, "The value that a variable has when the game starts."},
    {"Move", ink::good, "Walks someone to a place, and waits for them."},
    {"Wait", ink::good, "Pauses for some seconds."},
    {"Sound", teal, "Plays a sound."},
    {"Jump", ink::violet, "Goes on at another node."},
    {"Command", teal, "Any action of the game, or any input of an object."},
    {"Text", ink::dim, "A line that no form fits. It is kept as it is."},
});
static_assert(looks.size() == static_cast<std::size_t>(Kind::other) + 1);

struct Phrase {
  std::string words;
  Color color = ink::text;
};

std::string joined(const char* before, const std::string& words) { return words.empty() ? "" : before + words; }

std::vector<Phrase> phrases_of(const YarnStep& step) {
  const Color own = look_of(step.kind).color;
  switch (step.kind) {
    case Kind::message:
    case Kind::option:
      return {{step.speaker, own},
              {step.text},
              {concat(step.is_once ? "once" : "", joined(step.is_once ? ", if " : "if ", step.condition)), ink::violet},
              {step.tags, ink::dim}};
    case Kind::branch: return {{step.condition}};
    case Kind::flag: return {{'$' + step.name}, {step.is_on ? "on" : "off", own}};
    case Kind::variable:
    case Kind::declaration: return {{'$' + step.name}, {step.sign, own}, {step.value}};
    case Kind::move:
      return {{step.name.empty() ? "self" : step.name},
              {"to", own},
              {step.value},
              {joined("at speed ", step.amount), ink::dim},
              {step.more, ink::dim}};
    case Kind::wait: return {{step.value}, {step.value == "1" ? "second" : "seconds", ink::dim}};
    case Kind::sound: return {{step.value}, {joined("at volume ", step.amount), ink::dim}, {step.more, ink::dim}};
    case Kind::jump: return {{step.value}, {step.comes_back ? "and come back" : "", ink::dim}};
    default: return {{step.text}};
  }
}

const char* name_of(const YarnStep& step, bool is_first) {
  if (step.kind != Kind::branch) return look_of(step.kind).name;
  if (step.is_once) return step.condition.empty() ? "Once" : "Once if";
  return is_first ? "If" : step.condition.empty() ? "Else" : "Else if";
}

float chip_width(const YarnStep& step) { return (step.is_clause() ? 3.7F : 4.7F) * em(); }

/// Calls `put(word, place, color)` for each of a row's words, and returns the height that they need.
template <class Put>
float flow(const YarnFile::Row& row, float width, Put put) {
  std::vector<Phrase> phrases = phrases_of(row.step);
  phrases.push_back({joined("// ", row.comment), lerp(ink::dim, ink::panel, 0.25F)});
  const float left = chip_width(row.step) + 0.6F * em();
  Vec2 at{left, row_height() / 2};
  for (const auto& [words, color] : phrases) {
    for (std::string_view rest = words; !rest.empty();) {
      const std::string_view word = rest.substr(0, math::min(rest.find(' '), rest.size() - 1) + 1);
      rest.remove_prefix(word.size());
      const float length = ImGui::GetFont()->CalcTextSizeA(em(), FLT_MAX, 0, word.data(), word.data() + word.size()).x;
      if (at.x > left && at.x + length > width) at = {left, at.y + math::round(1.15F * em())};
      put(word, at, color);
      at.x += length + (rest.empty() ? math::round(0.5F * em()) : 0);
    }
  }
  return at.y + row_height() / 2;
}

}  // namespace

const KindLook& look_of(YarnStep::Kind kind) { return looks[static_cast<std::size_t>(kind)]; }

float row_height() { return math::round(1.65F * em()); }

float height_of(const YarnFile::Row& row, float width) {
  return flow(row, width, [](std::string_view, Vec2, Color) {});
}

void draw_step(Box area, const YarnFile::Row& row) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const YarnStep& step = row.step;
  const Color color = look_of(step.kind).color;
  const float middle = area.min.y + row_height() / 2;
  const Box chip{{area.min.x, middle - 0.62F * em()}, {area.min.x + chip_width(step), middle + 0.62F * em()}};
  list.AddRectFilled(im(chip.min), im(chip.max), im(lerp(ink::panel, color, step.is_group() ? 0.85F : 0.2F)),
                     0.25F * em());
  write(list, name_of(step, row.slot.index == 0), chip.center(), step.is_group() ? ink::ground : color, {0.5F, 0.5F},
        0.88F);
  flow(row, area.size().x,
       [&](std::string_view word, Vec2 at, Color shade) { write(list, word, area.min + at, shade, {0, 0.5F}); });
}

}  // namespace orrery::editor::cutscene
