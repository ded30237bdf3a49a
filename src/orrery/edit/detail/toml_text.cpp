#include "orrery/edit/detail/toml_text.hpp"

#include <algorithm>
#include <map>

#include "orrery/content/detail/toml.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/core/message.hpp"
#include "orrery/edit/detail/literals.hpp"

namespace orrery::edit::toml {
namespace {

using Kind = Value::Kind;

bool is_bare(char c) { return ascii::is_letter_or_digit(c) || c == '_' || c == '-'; }

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  Places scan() {
    places_.holders.push_back({Holder::Kind::section, {}, at_, at_});
    for (std::size_t section = 0; peek() != '\0'; places_.holders[section].end = at_) {
      if (peek() == '[') {
        section = places_.holders.size();
        header();
      } else {
        pair(section);
      }
    }
    return std::move(places_);
  }

 private:
  char peek() {
    at_ = skip_blanks(text_, at_);
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool is_at_string() const { return text_[at_] == '"' || text_[at_] == '\''; }
  void skip_string() { at_ = std::min(content::end_of_toml_string(text_, at_), text_.size()); }

  /// Stops at the `=` or `]` after them.
  FieldPath keys() {
    FieldPath path;
    for (;; ++at_) {
      const std::size_t start = (peek(), at_);
      if (is_at_string()) {
        skip_string();
        path.emplace_back(content::parse_toml(concat(text_.substr(start, at_ - start), "=0"), {}).items[0].key);
      } else {
        at_ = std::min(text_.find_first_of(" \t.=]", at_), text_.size());
        path.emplace_back(std::string{text_.substr(start, at_ - start)});
      }
      if (peek() != '.') return path;
    }
  }

  void header() {
    Holder section{Holder::Kind::section, {}, at_};
    const bool is_item = text_[at_ + 1] == '[';
    at_ += is_item ? 2 : 1;
    const FieldPath names = keys();
    at_ += is_item ? 2 : 1;
    for (const Step& name : names) {
      section.path.push_back(name);
      if (is_item && &name == &names.back()) ++item_counts_[section.path];
      if (const auto list = item_counts_.find(section.path); list != item_counts_.end()) {
        section.path.emplace_back(list->second - 1);
      }
    }
    places_.holders.push_back(std::move(section));
  }

  void pair(std::size_t holder) {
    const std::size_t begin = at_;
    const FieldPath names = keys();
    ++at_;
    value(holder, names, begin);
  }

  void value(std::size_t holder, const FieldPath& steps, std::size_t begin) {
    FieldPath path = places_.holders[holder].path;
    path.insert(path.end(), steps.begin(), steps.end());
    const char first = peek();
    const std::size_t entry = places_.entries.size();
    places_.entries.push_back({path, holder, begin, at_});
    if (first == '[' || first == '{') {
      brackets(std::move(path), first == '[');
    } else if (is_at_string()) {
      skip_string();
    } else {
      // A date may hold a space.
      at_ = text_.substr(0, text_.find_first_of(",]}#\r\n", at_ + 1)).find_last_not_of(" \t") + 1;
    }
    places_.entries[entry].end = at_;
  }

  void brackets(FieldPath path, bool is_list) {
    const std::size_t holder = places_.holders.size();
    places_.holders.push_back({is_list ? Holder::Kind::list : Holder::Kind::table, std::move(path), at_++});
    for (std::size_t index = 0; peek() != (is_list ? ']' : '}'); ++index) {
      is_list ? value(holder, {index}, at_) : pair(holder);
      if (peek() == ',') ++at_;
    }
    places_.holders[holder].end = ++at_;
  }

  std::string_view text_;
  std::size_t at_;
  Places places_;
  std::map<FieldPath, std::size_t> item_counts_;
};

std::string real_literal(double number, std::string_view old) {
  const std::string digits = number_literal(number);
  const bool wants_point = old.find('.') != old.npos && old.find_first_of("\"'[{") != 0;
  return wants_point && digits.find_first_of(".en") == digits.npos ? digits + ".0" : digits;
}

std::string text_literal(const std::string& text, std::string_view old) {
  const auto needs_escape = [](unsigned char c) { return c == '\'' || c < ' ' || c == 0x7F; };
  return old.starts_with('\'') && std::ranges::none_of(text, needs_escape) ? concat('\'', text, '\'')
                                                                           : string_literal(text);
}

}  // namespace

Places find_places(std::string_view text) { return Scanner{text}.scan(); }

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  for (at = text.find_first_not_of(" \t\r\n", at); at != text.npos && text[at] == '#';) {
    at = text.find_first_not_of(" \t\r\n", text.find('\n', at));
  }
  return std::min(at, text.size());
}

std::string key_literal(Steps path) {
  std::string dotted;
  for (const Step& step : path) {
    const auto* name = std::get_if<std::string>(&step);
    if (!name) continue;
    if (!dotted.empty()) dotted += '.';
    dotted += !name->empty() && std::ranges::all_of(*name, is_bare) ? *name : string_literal(*name);
  }
  return dotted;
}

std::string literal(const Value& value, std::string_view old) {
  switch (value.kind) {
    case Kind::boolean: return concat(value.integer != 0);
    case Kind::real: return real_literal(value.real, old);
    case Kind::text: return text_literal(value.text, old);
    case Kind::list:
    case Kind::table: break;
    default: return concat(value.integer);
  }
  std::string items;
  for (const Value& item : value.items) {
    if (!items.empty()) items += ", ";
    if (value.kind == Kind::table) items += key_literal(FieldPath{item.key}) + " = ";
    items += literal(item);
  }
  return value.kind == Kind::list ? concat('[', items, ']') : items.empty() ? "{}" : concat("{ ", items, " }");
}

}  // namespace orrery::edit::toml
