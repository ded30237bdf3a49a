#include "orrery/edit/detail/yarn/wording.hpp"

#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit::yarn_text {
namespace {

using namespace yarn;

/// Yarn has no escape for a wide colon, or for a line's first `===`, so those go between these.
constexpr std::string_view verbatim = "[nomarkup]", end_verbatim = "[/nomarkup]";
constexpr std::string_view wide_colon = "：";

/// Takes a whole `{expression}` off the text, if it starts with one.
std::string_view take_value(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, "{") || !script::parse_front(rest, script::Dialect::yarn) || !take(rest, "}")) return {};
  const std::string_view value = text.substr(0, text.size() - rest.size());
  text = rest;
  return value;
}

bool is_time(std::string_view before, std::string_view from_colon) {
  return !before.empty() && is_digit(before.back()) && from_colon.size() > 1 && is_digit(from_colon[1]);
}

std::string unescaped(std::string_view spelt, bool has_markup) {
  std::string text;
  while (!spelt.empty()) {
    if (const std::string_view value = take_value(spelt); !value.empty()) {
      text += value;
      continue;
    }
    if (!has_markup && (take(spelt, verbatim) || take(spelt, end_verbatim))) continue;
    if (spelt.size() > 1 && take(spelt, "\\") && has_markup && starts_with_any(spelt, "[]{}\\\"%")) text += '\\';
    text += spelt.front();
    spelt.remove_prefix(1);
  }
  return text;
}

std::string on_one_line(std::string_view typed) {
  std::string line;
  for (const char c : typed) line += static_cast<unsigned char>(c) < ' ' && c != '\t' ? ' ' : c;
  std::string_view rest = trimmed(line);
  while (take(rest, no_break_space)) skip_blanks(rest);
  return std::string{rest};
}

/// With `starts_line`, nothing in it may be taken for a speaker's end or for another kind of line.
std::string escaped(std::string_view typed, bool has_markup, bool starts_line) {
  const std::string line = on_one_line(typed);
  std::string_view rest = line;
  std::string spelt;
  if (starts_line && (rest.starts_with("===") || rest == "---")) {
    spelt = concat(verbatim, rest.substr(0, 3), end_verbatim);
    rest.remove_prefix(3);
  }
  for (bool is_in_marker = false, is_verbatim = false; !rest.empty();) {
    if (const std::string_view value = has_markup ? take_value(rest) : ""; !value.empty()) {
      spelt += value;
      continue;
    }
    if (has_markup && rest.starts_with('\\') && starts_with_any(rest.substr(1), escaped_in_markup)) {
      spelt += rest.substr(0, 2);
      rest.remove_prefix(2);
      continue;
    }
    const char c = rest.front();
    if (has_markup && (c == '[' || c == ']')) is_in_marker = c == '[';
    if (has_markup && c == '[')
      is_verbatim = rest.starts_with(verbatim) || (is_verbatim && !rest.starts_with(end_verbatim));
    const bool guards_colons = starts_line && !is_in_marker && !is_verbatim;
    if (guards_colons && take(rest, wide_colon)) {
      spelt += concat(verbatim, wide_colon, end_verbatim);
      continue;
    }
    const bool is_sign = starts_with_any(rest, has_markup ? "\\#{}" : "\\#{}[]") || rest.starts_with("<<") ||
                         rest.starts_with("//") || (guards_colons && c == ':' && !is_time(spelt, rest)) ||
                         (starts_line && c == '>' && (spelt == "-" || spelt == "="));
    if (is_sign) spelt += '\\';
    spelt += c;
    rest.remove_prefix(1);
  }
  return spelt;
}

}  // namespace

WordingPlaces read_wording(std::string_view spelt, YarnStep& into) {
  std::string_view rest = spelt;
  const auto read = [&] { return spelt.substr(0, spelt.size() - rest.size()); };
  std::optional<std::string_view> speaker;
  WordingPlaces places;
  for (bool is_in_marker = false, is_verbatim = false;
       !rest.empty() && !rest.starts_with('#') && !rest.starts_with("<<") && !rest.starts_with("//");) {
    const std::string_view before = read();
    if (!take_value(rest).empty()) {
      into.has_markup = true;
    } else if (take(rest, is_verbatim ? end_verbatim : verbatim)) {
      is_verbatim = !is_verbatim;
    } else if (!speaker && !is_in_marker && !is_verbatim &&
               (take(rest, wide_colon) || (!is_time(before, rest) && take(rest, ":")))) {
      speaker = trimmed(before);
      skip_blanks(rest);
      if (!speaker->empty()) places.speech = read().size();
    } else {
      if (!is_verbatim && starts_with_any(rest, "[]")) is_in_marker = rest.front() == '[';
      into.has_markup = into.has_markup || is_in_marker;
      rest.remove_prefix(rest.starts_with('\\') && rest.size() > 1 ? 2 : 1);
    }
  }
  places.end = trimmed(read()).size();
  places.speech = std::min(places.speech, places.end);
  into.speaker = unescaped(speaker.value_or(""), into.has_markup);
  into.text = unescaped(spelt.substr(places.speech, places.end - places.speech), into.has_markup);
  return places;
}

std::string spell_speech(const YarnStep& step) {
  return escaped(step.text, step.has_markup, on_one_line(step.speaker).empty());
}

std::string spell_wording(const YarnStep& step) {
  const std::string speaker = escaped(step.speaker, step.has_markup, true), speech = spell_speech(step);
  return speaker.empty() ? speech : concat(speaker, speech.empty() ? ":" : ": ", speech);
}

}  // namespace orrery::edit::yarn_text
