// From one line of a node to its statements.

#include <algorithm>
#include <array>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::yarn {
namespace {

using Keyword = std::pair<std::string_view, Statement::Kind>;
constexpr auto keywords = std::to_array<Keyword>({{"if", Statement::Kind::if_clause},
                                                  {"elseif", Statement::Kind::elseif_clause},
                                                  {"else", Statement::Kind::else_clause},
                                                  {"endif", Statement::Kind::end_if},
                                                  {"once", Statement::Kind::once_clause},
                                                  {"endonce", Statement::Kind::end_once},
                                                  {"set", Statement::Kind::set},
                                                  {"call", Statement::Kind::call},
                                                  {"declare", Statement::Kind::declare},
                                                  {"jump", Statement::Kind::jump},
                                                  {"detour", Statement::Kind::detour},
                                                  {"return", Statement::Kind::leave},
                                                  {"stop", Statement::Kind::stop},
                                                  {"enum", Statement::Kind::enumeration},
                                                  {"case", Statement::Kind::enum_case},
                                                  {"endenum", Statement::Kind::end_enum},
                                                  {"set_saliency", Statement::Kind::saliency}});

/// Throws a Slip.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool is_done() {
    skip_blanks(rest_);
    return rest_.empty() || rest_.starts_with("//");
  }

  void statement(Statement& read) {
    if (take(rest_, "<<")) return command(read);
    read.kind = take(rest_, "->") ? Kind::option : take(rest_, "=>") ? Kind::variant : Kind::line;
    skip_blanks(rest_);
    wording(read);
    ending(read);
    if (read.wording.empty()) throw Slip{"this line has no text; write \\# or \\< to start one with that sign"};
  }

  Condition when() {
    Condition read;
    if (is_done()) throw Slip{"when needs a condition, or the word always or once"};
    if (take_keyword("once")) {
      once(read);
    } else if (!take_keyword("always")) {
      test(read);
    }
    if (!is_done()) unexpected("the end of the condition");
    return read;
  }

 private:
  using Kind = Statement::Kind;

  [[noreturn]] void unexpected(std::string_view wanted) const {
    throw Slip{concat("expected ", wanted, " but found ", rest_.empty() ? "the end of the line" : excerpt(rest_))};
  }

  void expect(std::string_view sign) {
    skip_blanks(rest_);
    if (take(rest_, sign)) return;
    unexpected(rest_.starts_with('=') ? concat(sign, ", or == to compare,") : std::string{sign});
  }

  bool take_keyword(std::string_view word) {
    skip_blanks(rest_);
    if (!rest_.starts_with(word) || (rest_.size() > word.size() && is_name_character(rest_[word.size()]))) return false;
    return take(rest_, word);
  }

  std::string name(std::string_view what) {
    skip_blanks(rest_);
    const std::string_view taken = take_name(rest_);
    if (taken.empty()) unexpected(what);
    return std::string{taken};
  }

  std::string_view since(std::string_view earlier) const {
    return trimmed(earlier.substr(0, earlier.size() - rest_.size()));
  }

  Syntax expression() {
    Result<Syntax> read = script::parse_front(rest_, script::Dialect::yarn);
    if (!read) throw Slip{read.errors().front().message};
    return *std::move(read);
  }

  /// After its opening brace.
  void value(Statement& read) {
    if (read.values.size() == most_values) throw Slip{concat("a line may have ", most_values, " {values}")};
    const std::string_view start = rest_;
    read.values.push_back(expression());
    read.source += concat('{', since(start), '}');
    expect("}");
  }

  void test(Condition& read) {
    const std::string_view start = rest_;
    read.test = expression();
    read.source += since(start);
  }

  void once(Condition& read) {
    read.is_once = true;
    read.source = "once ";
    if (take_keyword("if")) test(read);
  }

  void wording(Statement& read) {
    std::string& text = read.wording;
    while (!rest_.empty() && !rest_.starts_with('#') && !rest_.starts_with("<<") && !rest_.starts_with("//")) {
      if (take(rest_, "{")) {
        text += concat('{', read.values.size(), '}');
        value(read);
        continue;
      }
      if (take(rest_, "\\")) {
        // Markup is read later, and needs to see these escapes too.
        if (starts_with_any(rest_, escaped_in_markup)) {
          text += '\\';
        } else if (!starts_with_any(rest_, "<>#/")) {
          throw Slip{"a backslash goes only before one of \\ < > { } [ ] # / :; write \\\\ for a backslash"};
        }
      }
      text += rest_.front();
      rest_.remove_prefix(1);
    }
    text.resize(trimmed(text).size());
  }

  void tags(Statement& read) {
    while (!is_done() && take(rest_, "#")) {
      skip_blanks(rest_);
      const std::size_t end = std::min(rest_.find_first_of(" \t#<"), rest_.size());
      const std::string_view tag = rest_.substr(0, std::min(end, rest_.substr(0, end).find("//")));
      if (tag.empty()) throw Slip{"a # starts a tag; write \\# to show one"};
      read.tags.emplace_back(tag);
      rest_.remove_prefix(tag.size());
    }
  }

  void ending(Statement& read) {
    tags(read);
    if (take(rest_, "<<")) {
      if (take_keyword("once")) {
        once(read.condition);
      } else if (take_keyword("if")) {
        test(read.condition);
      } else {
        throw Slip{"only <<if ...>> or <<once>> may follow text; put the command on a line of its own"};
      }
      expect(">>");
      tags(read);
    }
    if (is_done()) return;
    unexpected(read.tags.empty() ? "the end of the line" : "only tags after a #, which is shown by writing \\#,");
  }

  void command(Statement& read) {
    skip_blanks(rest_);
    const std::string_view start = rest_;
    const auto keyword = std::ranges::find(keywords, take_name(rest_), &Keyword::first);
    const bool is_keyword = keyword != keywords.end() && !rest_.starts_with('.') &&
                            (keyword->second != Kind::stop || trimmed(rest_).starts_with(">>"));
    read.kind = is_keyword ? keyword->second : Kind::command;
    if (is_keyword) {
      arguments(read);
    } else {
      rest_ = start;
      free_text(read);
    }
    read.source = since(start);
    if (read.source.empty()) throw Slip{"this command is empty"};
    expect(">>");
    tags(read);
  }

  void free_text(Statement& read) {
    read.around.emplace_back();
    while (!rest_.empty() && !rest_.starts_with(">>")) {
      if (take(rest_, "{")) {
        value(read);
        read.around.emplace_back();
      } else {
        read.around.back() += rest_.front();
        rest_.remove_prefix(1);
      }
    }
  }

  void arguments(Statement& read) {
    switch (read.kind) {
      case Kind::if_clause:
      case Kind::elseif_clause: return test(read.condition);
      case Kind::once_clause: return once(read.condition);
      case Kind::else_clause:
        if (take_keyword("if")) throw Slip{"write elseif as one word"};
        return;
      case Kind::set: return assignment(read);
      case Kind::call:
        if (read.values.emplace_back(expression()).kind == Syntax::Kind::call) return;
        throw Slip{"call needs a function and its brackets, as in <<call roll()>>"};
      case Kind::declare: return declaration(read);
      case Kind::jump:
      case Kind::detour: return destination(read);
      case Kind::enumeration: read.name = name("the enum's name"); return;
      case Kind::saliency: read.name = name("a strategy"); return;
      case Kind::enum_case:
        read.name = name("the case's name");
        if (take_equals()) read.values.push_back(expression());
        return;
      default: return;
    }
  }

  bool take_equals() { return take_keyword("to") || take(rest_, "="); }

  void destination(Statement& read) {
    skip_blanks(rest_);
    if (take(rest_, "{")) return value(read);
    read.name = take_while(rest_, [](char c) { return is_name_character(c) || c == '.'; });
    if (read.name.empty()) unexpected("a node's title, or an {expression}");
  }

  void declaration(Statement& read) {
    expect("$");
    read.name = name("the variable's name");
    if (!take_equals()) unexpected(concat("a value, as in <<declare $", read.name, " = 0>>,"));
    read.values.push_back(expression());
    if (take_keyword("as")) read.type_name = name("a type");
  }

  void assignment(Statement& read) {
    using script::Operator;
    skip_blanks(rest_);
    const std::string_view target =
        take_while(rest_, [](char c) { return is_name_character(c) || c == '$' || c == '.'; });
    Result<Syntax> place = script::parse(target, script::Dialect::yarn);
    if (!place || (place->kind != Syntax::Kind::global && place->kind != Syntax::Kind::member))
      throw Slip{"set needs a variable with its $, as in <<set $gold to 5>>"};

    Syntax assign{.kind = Syntax::Kind::assign};
    skip_blanks(rest_);
    for (const Operator op :
         {Operator::add, Operator::subtract, Operator::multiply, Operator::divide, Operator::remainder}) {
      if (assign.op == Operator::none && take(rest_, concat(spelling(op), '='))) assign.op = op;
    }
    if (assign.op == Operator::none && !take_equals()) unexpected("to, =, +=, -=, *=, /= or %=");
    assign.parts.push_back(*std::move(place));
    assign.parts.push_back(expression());
    read.values.push_back(std::move(assign));
  }

  std::string_view rest_;
};

}  // namespace

std::string scan_line(std::string_view text, std::vector<Statement>& into) {
  if (text.size() > script::most_source_bytes)
    return concat("a line may have ", script::most_source_bytes, " bytes; split it");
  const std::string plain = with_plain_blanks(text);
  Scanner scanner{plain};
  try {
    while (!scanner.is_done()) scanner.statement(into.emplace_back());
    return {};
  } catch (const Slip& slip) {
    const Statement::Kind kind = into.back().kind;
    into.pop_back();
    if (kind >= Statement::Kind::if_clause || kind == Statement::Kind::enumeration) into.push_back({.kind = kind});
    return slip.message;
  }
}

std::string keyword_like(std::string_view word) {
  std::string lower = ascii::lower_case(word);
  if (lower == "elif" || lower == "elsif" || lower == "else_if") return "elseif";
  if (lower == "end" || lower == "end_if") return "endif";
  if (lower == "goto") return "jump, or go_to";
  return lower != word && std::ranges::count(keywords, lower, &Keyword::first) > 0 ? lower : "";
}

Result<Condition> scan_when(std::string_view text) {
  return script::without_slips([&] { return Scanner{text}.when(); });
}

}  // namespace orrery::yarn
