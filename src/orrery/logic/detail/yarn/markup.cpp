#include "orrery/logic/detail/yarn/markup.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::yarn {
namespace {

class MarkupReader {
 public:
  MarkupReader(std::string_view wording, std::span<const Datum> values, std::string_view language)
      : rest_(wording), values_(values), language_(language) {}

  Wording read() {
    while (!rest_.empty()) {
      if (!rest_.starts_with('[') || wording_.markup.size() + slips_ >= most_markers) {
        plain();
        continue;
      }
      const std::string_view start = rest_;
      try {
        marker();
      } catch (const Slip& slip) {
        note(concat(slip.message, " in ", excerpt(start), "; write \\[ to show a bracket"));
        ++slips_;
        rest_ = start;
        plain();
      }
    }
    if (!open_.empty())
      note(concat('[', wording_.markup[open_[0]].name, "] is never closed; write \\[ to show a bracket"));
    close_all();
    find_speaker();
    return std::move(wording_);
  }

  std::string fault;

 private:
  static constexpr std::size_t most_markers = 256;

  /// A property's text as it was written, since a value may go into it.
  struct Written {
    std::string_view name, text;
    bool is_quoted = false;
  };

  void note(std::string message) {
    if (fault.empty()) fault = std::move(message);
  }

  /// Takes a `{0}` off the text.
  const Datum* take_value(std::string_view& text) {
    std::string_view rest = text;
    if (!take(rest, "{")) return nullptr;
    const std::optional<double> index = parse_number(take_while(rest, is_digit));
    if (!index || !take(rest, "}")) return nullptr;
    if (*index >= static_cast<double>(values_.size())) {
      note(concat("the line has no value ", text.substr(0, text.size() - rest.size()), "; they count from {0}"));
      return nullptr;
    }
    text = rest;
    return &values_[static_cast<std::size_t>(*index)];
  }

  static std::string shown(const Datum& value) {
    return value.kind != DatumKind::boolean ? to_string(value) : value.is_true() ? "True" : "False";
  }

  /// Moves one value, escape or byte.
  void copy(std::string_view& text, std::string& into) {
    if (const Datum* value = take_value(text)) {
      into += shown(*value);
      return;
    }
    if (text.starts_with('\\') && starts_with_any(text.substr(1), escaped_in_markup)) text.remove_prefix(1);
    into += text.front();
    text.remove_prefix(1);
  }

  void plain() {
    constexpr std::string_view wide_colon = "：";
    std::string& text = wording_.text;
    const bool is_time = !text.empty() && is_digit(text.back()) && rest_.size() > 1 && is_digit(rest_[1]);
    const std::size_t colon = rest_.starts_with(wide_colon)        ? wide_colon.size()
                              : rest_.starts_with(':') && !is_time ? 1
                                                                   : 0;
    if (colon > 0 && !colon_) colon_ = {text.size(), text.size() + colon};
    copy(rest_, text);
  }

  void expect(std::string_view sign) {
    skip_blanks(rest_);
    if (!take(rest_, sign)) throw Slip{concat("expected ", sign)};
  }

  std::string_view name() {
    skip_blanks(rest_);
    const std::string_view taken = take_while(rest_, is_name_character);
    if (taken.empty()) throw Slip{"expected a name or ]"};
    skip_blanks(rest_);
    return taken;
  }

  Written property(std::string_view called) {
    expect("=");
    skip_blanks(rest_);
    if (!take(rest_, "\"")) {
      const std::string_view word = take_while(rest_, [](char c) { return !is_blank(c) && c != ']' && c != '/'; });
      if (word.empty()) throw Slip{concat("expected a value for ", called)};
      return {called, word};
    }
    bool is_escaped = false;
    const std::string_view text =
        take_while(rest_, [&](char c) { return std::exchange(is_escaped, c == '\\' && !is_escaped) || c != '"'; });
    expect("\"");
    return {called, text, true};
  }

  /// `percent` goes in place of each `%`, if it is given.
  std::string text_of(std::string_view written, const Datum* percent = nullptr) {
    std::string text;
    while (!written.empty()) percent&& take(written, "%") ? void(text += shown(*percent)) : copy(written, text);
    return text;
  }

  Datum datum_of(const Written& written) {
    std::string_view rest = written.text;
    if (const Datum* value = take_value(rest); value && rest.empty() && !written.is_quoted) return *value;
    const std::string text = text_of(written.text);
    return written.is_quoted ? Datum::of(text) : datum_of_word(text);
  }

  void marker() {
    expect("[");
    skip_blanks(rest_);
    if (take(rest_, "/")) return closing();

    Markup made{std::string{name()}, wording_.text.size(), wording_.text.size()};
    std::vector<Written> written;
    if (rest_.starts_with('=')) written.push_back(property(made.name));
    for (skip_blanks(rest_); !rest_.starts_with('/') && !rest_.starts_with(']'); skip_blanks(rest_))
      written.push_back(property(name()));
    const bool closes_itself = take(rest_, "/");
    expect("]");
    for (const Written& each : written) made.properties.emplace_back(each.name, datum_of(each));

    if (made.name == "select" || made.name == "plural" || made.name == "ordinal") return replace(made, written);
    if (made.name == "nomarkup" && !closes_itself) return verbatim();
    const Datum* trims = made.find("trimwhitespace");
    const bool follows_blank = wording_.text.empty() || is_blank(wording_.text.back());
    if (follows_blank && (trims ? trims->is_true() : closes_itself)) take(rest_, " ");
    if (!closes_itself) open_.push_back(wording_.markup.size());
    wording_.markup.push_back(std::move(made));
  }

  void closing() {
    skip_blanks(rest_);
    if (take(rest_, "]")) return close_all();
    const std::string_view closed = name();
    expect("]");
    const auto is_it = [&](std::size_t index) { return wording_.markup[index].name == closed; };
    const auto found = std::find_if(open_.rbegin(), open_.rend(), is_it);
    if (found == open_.rend()) throw Slip{concat("nothing has opened ", closed)};
    wording_.markup[*found].end = wording_.text.size();
    open_.erase(std::next(found).base());
  }

  void close_all() {
    for (const std::size_t index : std::exchange(open_, {})) wording_.markup[index].end = wording_.text.size();
  }

  void verbatim() {
    constexpr std::string_view end = "[/nomarkup]";
    if (rest_.find(end) == rest_.npos) throw Slip{concat("expected ", end)};
    while (!rest_.empty() && !take(rest_, end)) copy(rest_, wording_.text);
  }

  void replace(const Markup& marker, const std::vector<Written>& written) {
    const Datum* value = marker.find("value");
    if (!value) throw Slip{"expected value={...}"};
    const bool is_select = marker.name == "select";
    const double number = value->kind == DatumKind::text ? datum_of_word(value->text).number : value->number;
    const std::string wanted =
        is_select ? to_string(*value) : std::string{plural_class(language_, number, marker.name == "ordinal")};
    const auto is_wanted = [&](const Written& each) {
      return each.name != "value" &&
             (value->kind == DatumKind::boolean ? ascii::lower_case(each.name) == wanted : each.name == wanted);
    };
    auto chosen = std::ranges::find_if(written, is_wanted);
    if (chosen == written.end()) chosen = std::ranges::find(written, "other", &Written::name);
    wording_.text += chosen != written.end() ? text_of(chosen->text, value) : shown(*value);
  }

  void find_speaker() {
    const std::string_view text = wording_.text;
    const auto marked = std::ranges::find(wording_.markup, "character", &Markup::name);
    if (marked != wording_.markup.end()) {
      if (const Datum* called = marked->find("name")) wording_.speaker = to_string(*called);
      wording_.speech_begin = marked->begin == 0 ? marked->end : 0;
    } else if (colon_ && colon_->first > 0) {
      wording_.speaker = trimmed(text.substr(0, colon_->first));
      wording_.speech_begin = std::min(text.find_first_not_of(" \t", colon_->second), text.size());
    }
  }

  std::string_view rest_;
  std::span<const Datum> values_;
  std::string_view language_;
  Wording wording_;
  std::vector<std::size_t> open_;
  std::size_t slips_ = 0;
  std::optional<std::pair<std::size_t, std::size_t>> colon_;  ///< Where the first begins and ends.
};

}  // namespace

Wording read_markup(std::string_view wording, std::span<const Datum> values, std::string_view language) {
  return MarkupReader{wording, values, language}.read();
}

std::string why_bad_markup(std::string_view wording, std::size_t value_count) {
  if (wording.find_first_of("[{") == wording.npos) return {};
  const std::vector<Datum> values(value_count, Datum::of(1));
  MarkupReader reader{wording, values, {}};
  reader.read();
  return std::move(reader.fault);
}

}  // namespace orrery::yarn
