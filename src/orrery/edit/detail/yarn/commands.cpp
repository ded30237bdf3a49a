#include "orrery/edit/detail/yarn/commands.hpp"

#include <algorithm>
#include <span>

#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit::yarn_text {
namespace {

using namespace yarn;
using Kind = YarnStep::Kind;

/// As they are spelt.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
    bool is_quoted = false, is_value = false, is_escaped = false;
    words.push_back(take_while(text, [&](char c) {
      if (std::exchange(is_escaped, is_quoted && c == '\\' && !is_escaped)) return true;
      if (c == '"') is_quoted = !is_quoted;
      if (!is_quoted && (c == '{' || c == '}')) is_value = c == '{';
      return is_quoted || is_value || !is_blank(c);
    }));
  }
  return words;
}

bool is_named(std::string_view word) { return !take_name(word).empty() && word.starts_with('='); }
bool is_value(std::string_view word) { return word.starts_with('{') && word.ends_with('}'); }

std::string spell_word(std::string_view plain) {
  plain = trimmed(plain);
  if (is_value(plain) || plain.find_first_of(" \t\"={>") == plain.npos) return std::string{plain};
  std::string quoted = "\"";
  for (const char c : plain) quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  quoted += '"';
  // Quotes alone do not hide these from Yarn.
  return plain.find('{') != plain.npos || plain.find(">>") != plain.npos ? concat('{', quoted, '}') : quoted;
}

/// Nothing for a word that is pieced together, which a form cannot show.
std::optional<std::string> read_word(std::string_view word) {
  if (is_value(word) || word.find_first_of("\"{") == word.npos) return std::string{word};
  if (!take(word, "\"") || word.find('{') != word.npos) return std::nullopt;
  std::string plain;
  for (; !word.empty() && word.front() != '"'; word.remove_prefix(1)) {
    if (word.starts_with("\\\\") || word.starts_with("\\\"")) word.remove_prefix(1);
    plain += word.front();
  }
  return word == "\"" && !plain.empty() ? std::optional{plain} : std::nullopt;
}

/// A first argument, and then only named ones.
bool read_arguments(std::span<const std::string_view> words, std::string_view amount, YarnStep& step) {
  const std::optional<std::string> first = words.empty() || is_named(words[0]) ? std::nullopt : read_word(words[0]);
  if (!first) return false;
  step.value = *first;
  for (std::string_view word : words.subspan(1)) {
    if (!is_named(word)) return false;
    if (take(word, concat(amount, '='))) {
      step.amount = word;
    } else {
      step.more += concat(step.more.empty() ? "" : " ", word);
    }
  }
  return true;
}

std::optional<YarnStep> read_action(std::string_view source) {
  const std::vector<std::string_view> words = words_of(source);
  if (words.size() < 2) return std::nullopt;
  const std::string_view head = words[0];
  std::span rest = std::span{words}.subspan(1);
  if (head == "wait" && rest.size() == 1 && !is_named(rest[0]))
    return YarnStep{.kind = Kind::wait, .value = std::string{rest[0]}};
  if (head == "play_sound") {
    YarnStep step{.kind = Kind::sound};
    std::vector<std::string_view> others{rest.begin(), rest.end()};
    if (rest.size() > 1 && !is_named(rest[1])) {
      step.amount = rest[1];
      others.erase(others.begin() + 1);
    }
    return read_arguments(others, "volume", step) ? std::optional{step} : std::nullopt;
  }
  constexpr std::string_view ending = ".move";
  std::optional<std::string> who;
  if (head.ends_with(ending)) {
    who = read_word(head.substr(0, head.size() - ending.size()));
  } else if (head == "move" && rest.size() > 1 && !is_named(rest[1])) {
    who = is_name(rest[0]) ? read_word(rest[0]) : std::nullopt;
    rest = rest.subspan(1);
  } else if (head == "move") {
    who = "";
  }
  YarnStep step{.kind = Kind::move, .name = who.value_or("")};
  return who && read_arguments(rest, "speed", step) ? std::optional{step} : std::nullopt;
}

/// `source` starts with its keyword.
std::optional<YarnStep> read_assignment(std::string_view source, Kind kind) {
  take_name(source);
  skip_blanks(source);
  if (!take(source, "$")) return std::nullopt;
  YarnStep step{.kind = kind, .name = std::string{take_name(source)}};
  skip_blanks(source);
  if (source.starts_with('.')) return std::nullopt;
  if (!take(source, "to")) {
    step.sign = source.substr(0, source.find('=') + 1);
    source.remove_prefix(step.sign.size());
  }
  const std::string_view value = trimmed(source);
  if (kind == Kind::variable && step.sign == "=" && (value == "true" || value == "false")) {
    step.kind = Kind::flag;
    step.is_on = value == "true";
  } else {
    step.value = value;
  }
  return step;
}

std::string_view needed(std::string_view field, const char* complaint) {
  if (trimmed(field).empty()) throw Slip{complaint};
  return trimmed(field);
}

std::string_view variable_of(const YarnStep& step) {
  std::string_view name = needed(step.name, "name the variable");
  take(name, "$");
  if (!is_name(name)) throw Slip{"a variable's name is one word of letters, digits and _, with no digit first"};
  return name;
}

std::string number_in(std::string_view field, std::string_view what) {
  field = trimmed(field);
  if (!is_value(field) && !parse_number(field))
    throw Slip{concat(what, " is a number such as 1.5, or an {expression}, but this is ", excerpt(field))};
  return std::string{field};
}

std::string last_arguments(const YarnStep& step, std::string_view amount) {
  const bool has_amount = !trimmed(step.amount).empty();
  return concat(has_amount ? concat(' ', amount, '=', number_in(step.amount, concat("the ", amount))) : "",
                trimmed(step.more).empty() ? "" : " ", trimmed(step.more));
}

}  // namespace

YarnStep read_command(const Statement& statement) {
  std::optional<YarnStep> known;
  std::string_view source = statement.source;
  switch (statement.kind) {
    case Statement::Kind::set: known = read_assignment(source, Kind::variable); break;
    case Statement::Kind::declare: known = read_assignment(source, Kind::declaration); break;
    case Statement::Kind::command: known = read_action(source); break;
    case Statement::Kind::jump:
    case Statement::Kind::detour:
      known = {.kind = Kind::jump, .comes_back = take_name(source) == "detour"};
      known->value = trimmed(source);
      break;
    default: break;
  }
  return known.value_or(YarnStep{.kind = Kind::command, .text = statement.source});
}

std::string spell_command(const YarnStep& step) {
  switch (step.kind) {
    case Kind::flag: return concat("set $", variable_of(step), " = ", step.is_on ? "true" : "false");
    case Kind::variable:
    case Kind::declaration: {
      const std::string_view name = variable_of(step), value = needed(step.value, "give it a value");
      return concat(step.kind == Kind::variable ? "set $" : "declare $", name, ' ', step.sign, ' ', value);
    }
    case Kind::move: {
      const std::string who = spell_word(step.name), place = spell_word(needed(step.value, "say where to"));
      if (is_value(who)) throw Slip{"who goes is a name, and cannot be computed"};
      return concat(who, who.empty() ? "move " : ".move ", place, last_arguments(step, "speed"));
    }
    case Kind::wait: return concat("wait ", number_in(needed(step.value, "say how long"), "the time"));
    case Kind::sound: {
      const std::string file = spell_word(needed(step.value, "choose a sound"));
      return concat("play_sound ", file, last_arguments(step, "volume"));
    }
    case Kind::jump: return concat(step.comes_back ? "detour " : "jump ", needed(step.value, "choose a node"));
    default: return std::string{needed(step.text, "write the command")};
  }
}

}  // namespace orrery::edit::yarn_text
