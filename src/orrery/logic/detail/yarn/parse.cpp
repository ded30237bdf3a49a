// From a file to its nodes, and from a node's statements to their blocks.

#include <algorithm>

#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::yarn {
namespace {

class Nester {
 public:
  Nester(std::vector<Statement> flat, Name file, Findings& findings)
      : flat_(std::move(flat)), file_(file), findings_(findings) {}

  std::vector<Statement> nest() {
    std::vector<Statement> all;
    for (block(all, 0, 0); at_ < flat_.size(); block(all, 0, 0)) {
      const Statement& stray = flat_[at_++];
      findings_.error(file_, stray.line,
                      concat("<<", stray.source, ">> belongs to no open block; look at the indentation too"));
    }
    return all;
  }

 private:
  using Kind = Statement::Kind;

  /// Null if the next statement is indented by less.
  const Statement* peek(std::size_t least_indent) const {
    return at_ < flat_.size() && flat_[at_].indent >= least_indent ? &flat_[at_] : nullptr;
  }

  bool is_next(Kind kind, std::size_t least_indent) const {
    return peek(least_indent) && peek(least_indent)->kind == kind;
  }

  Statement& move_next(Statement& parent) { return parent.body.emplace_back(std::move(flat_[at_++])); }

  /// Indentation matters only to say what belongs to an option or a variant.
  void block(std::vector<Statement>& into, std::size_t least_indent, int depth) {
    if (depth > most_nesting && peek(least_indent)) {
      findings_.error(file_, flat_[at_].line, concat("blocks lie more than ", most_nesting, " deep; use a jump"));
      at_ = flat_.size();
      is_abandoned_ = true;
    }
    while (const Statement* next = peek(least_indent)) {
      switch (next->kind) {
        case Kind::option:
        case Kind::variant: into.push_back(group(least_indent, depth)); break;
        case Kind::if_clause:
        case Kind::once_clause: into.push_back(clauses(least_indent, depth)); break;
        case Kind::enumeration: into.push_back(enumeration(least_indent)); break;
        case Kind::enum_case:
        case Kind::elseif_clause:
        case Kind::else_clause:
        case Kind::end_if:
        case Kind::end_once:
        case Kind::end_enum: return;
        default: into.push_back(std::move(flat_[at_++]));
      }
    }
  }

  /// A blank line ends a group.
  Statement group(std::size_t least_indent, int depth) {
    const Kind item_kind = flat_[at_].kind;
    Statement whole{.kind = item_kind == Kind::option ? Kind::options : Kind::variants, .line = flat_[at_].line};
    do {
      Statement& item = move_next(whole);
      block(item.body, item.indent + 1, depth + 1);
    } while (is_next(item_kind, least_indent) && !flat_[at_].follows_blank);
    return whole;
  }

  Statement clauses(std::size_t least_indent, int depth) {
    const bool is_if = flat_[at_].kind == Kind::if_clause;
    Statement whole{.kind = Kind::clauses, .line = flat_[at_].line};
    const auto clause = [&] { block(move_next(whole).body, least_indent, depth + 1); };
    clause();
    while (is_if && is_next(Kind::elseif_clause, least_indent)) clause();
    if (is_next(Kind::else_clause, least_indent)) clause();
    close(whole, is_if ? Kind::end_if : Kind::end_once, is_if ? "if" : "once", least_indent);
    return whole;
  }

  Statement enumeration(std::size_t least_indent) {
    Statement whole = std::move(flat_[at_++]);
    while (is_next(Kind::enum_case, least_indent)) move_next(whole);
    close(whole, Kind::end_enum, "enum", least_indent);
    return whole;
  }

  void close(const Statement& whole, Kind end, std::string_view word, std::size_t least_indent) {
    if (is_next(end, least_indent)) {
      ++at_;
    } else if (!is_abandoned_) {
      findings_.error(file_, whole.line,
                      concat("this <<", word, ">> needs its <<end", word, ">> before ",
                             at_ < flat_.size() ? concat("line ", flat_[at_].line) : "the end of the node"));
    }
  }

  std::vector<Statement> flat_;
  Name file_;
  Findings& findings_;
  std::size_t at_ = 0;
  bool is_abandoned_ = false;
};

class FileParser {
 public:
  FileParser(const Source& source, Findings& findings) : rest_(source.text), file_(source.file), findings_(findings) {}

  std::vector<NodeSource> nodes() {
    std::vector<NodeSource> all;
    for (NodeSource node{file_}; headers(node); node = {file_}) {
      body(node);
      if (!node.title.empty()) all.push_back(std::move(node));
    }
    return all;
  }

 private:
  void complain(std::string message) { findings_.error(file_, line_, std::move(message)); }

  bool next_line() {
    if (rest_.empty() || findings_.is_full()) return false;
    ++line_;
    text_ = take_while(rest_, [](char c) { return c != '\n' && c != '\r'; });
    take(rest_, "\r");
    take(rest_, "\n");
    constexpr std::size_t tab = 8;  // As Yarn Spinner counts one.
    for (indent_ = 0;;) {
      const std::size_t width = take(text_, "\t") ? tab : take(text_, " ") || take(text_, no_break_space) ? 1 : 0;
      if (width == 0) return true;
      indent_ += width;
    }
  }

  /// Returns whether a body follows.
  bool headers(NodeSource& node) {
    bool has_title = false, is_lost = false;
    while (next_line()) {
      std::string_view text = trimmed(text_);
      if (text.empty() || text.starts_with("//") || text.starts_with('#')) continue;
      if (node.line == 0) node.line = line_;
      if (text.starts_with("---")) {
        if (!has_title && !is_lost) complain("this node has no title; put a line such as title: Start above the ---");
        return true;
      }
      const std::string_view key = take_name(text);
      skip_blanks(text);
      if (key.empty() || !take(text, ":")) {
        if (!std::exchange(is_lost, true))
          complain(
              concat("expected a header such as title: Start, or the --- that ends them, but found ", excerpt(text_)));
        continue;
      }
      if (key == "title" && std::exchange(has_title, true))
        complain("this node already has a title; is a --- missing?");
      header(node, key, text);
    }
    if (node.line != 0 && !is_lost)
      findings_.error(file_, node.line, "this node needs a line of --- after its headers");
    return false;
  }

  void header(NodeSource& node, std::string_view key, std::string_view text) {
    if (key == "when") {
      const Result<Condition> condition = scan_when(text);
      if (!condition) complain(condition.errors().front().message);
      node.conditions.push_back(condition ? *condition : Condition{});
      node.conditions.back().line = line_;
      return;
    }
    const std::string_view value = trimmed(text.substr(0, text.find("//")));
    node.headers.push_back({std::string{key}, std::string{value}, line_});
    if (key == "title") node.title = value;
    if ((key == "title" || key == "subtitle") && !is_name(key == "title" ? value : concat('_', value))) {
      complain(concat("a ", key, " is one word of letters, digits and _, ",
                      key == "title" ? "with no digit first, " : "", "but this is ", excerpt(value)));
    }
  }

  void body(NodeSource& node) {
    std::vector<Statement> flat;
    bool is_closed = false, follows_blank = false;
    while (!is_closed && next_line()) {
      is_closed = text_.starts_with("===");
      if (is_closed) continue;
      if (trimmed(text_) == "---") complain("a node begins here, but the one above has no === to end it");
      follows_blank = follows_blank || trimmed(text_).empty();
      const std::size_t first = flat.size();
      if (std::string why = scan_line(text_, flat); !why.empty()) complain(std::move(why));
      for (Statement& each : std::span{flat}.subspan(first)) {
        each.line = each.condition.line = line_;
        each.indent = indent_;
        each.follows_blank = std::exchange(follows_blank, false);
      }
    }
    if (!is_closed) findings_.error(file_, node.line, "this node needs a line of === to end it");
    node.body = Nester{std::move(flat), file_, findings_}.nest();
  }

  std::string_view rest_, text_;
  Name file_;
  Findings& findings_;
  int line_ = 0;
  std::size_t indent_ = 0;
};

}  // namespace

const Header* NodeSource::find(std::string_view key) const {
  const auto found = std::ranges::find(headers, key, &Header::key);
  return found != headers.end() ? &*found : nullptr;
}

std::vector<NodeSource> parse_file(const Source& source, Findings& findings) {
  const std::optional<Error> error = encoding_error(source.text, source.file.view());
  if (!error) return FileParser{source, findings}.nodes();
  findings.add({*error});
  return {};
}

}  // namespace orrery::yarn
