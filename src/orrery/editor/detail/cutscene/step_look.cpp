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

}  // namespace

const KindLook& look_of(YarnStep::Kind kind) { return looks[static_cast<std::size_t>(kind)]; }

void draw_step(Box area, const YarnStep& step, bool is_first, std::string_view comment) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Color color = look_of(step.kind).color;
  const float middle = area.center().y, width = (step.is_clause() ? 3.7F : 4.7F) * em();
  const Box chip{{area.min.x, middle - 0.62F * em()}, {area.min.x + width, middle + 0.62F * em()}};
  list.AddRectFilled(im(chip.min), im(chip.max), im(lerp(ink::panel, color, step.is_group() ? 0.85F : 0.2F)),
                     0.25F * em());
  write(list, name_of(step, is_first), chip.center(), step.is_group() ? ink::ground : color, {0.5F, 0.5F}, 0.88F);

  std::vector<Phrase> phrases = phrases_of(step);
  phrases.push_back({joined("// ", std::string{comment}), lerp(ink::dim, ink::panel, 0.25F)});
  float x = chip.max.x + 0.6F * em();
  for (const auto& [words, shade] : phrases) {
    if (words.empty() || x > area.max.x - 2 * em()) continue;
    write_within(list, words, {x, middle}, area.max.x - x, shade);
    x += ImGui::CalcTextSize(words.data(), words.data() + words.size()).x + 0.5F * em();
  }
}

}  // namespace orrery::editor::cutscene
