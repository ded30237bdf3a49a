#include "orrery/logic/syntax.hpp"

#include <algorithm>
#include <array>

#include "orrery/logic/detail/reader.hpp"

namespace orrery::script {
namespace {

/// How tightly an operator binds in each dialect; 0 where the dialect lacks it.
struct Infix {
  std::string_view text;
  Operator op;
  int plain, yarn;
};

constexpr int comparing = 4;

/// A longer spelling comes before one that it starts with, and an operator's usual spelling before its others.
constexpr auto infixes = std::to_array<Infix>({
    {"||", Operator::logical_or, 1, 1},
    {"or", Operator::logical_or, 1, 1},
    {"xor", Operator::logical_xor, 2, 1},
    {"^", Operator::logical_xor, 0, 1},
    {"&&", Operator::logical_and, 3, 1},
    {"and", Operator::logical_and, 3, 1},
    {"==", Operator::equal, comparing, 2},
    {"is", Operator::equal, 0, 2},
    {"eq", Operator::equal, 0, 2},
    {"!=", Operator::unequal, comparing, 2},
    {"neq", Operator::unequal, 0, 2},
    {"<=", Operator::less_or_equal, comparing, 3},
    {"lte", Operator::less_or_equal, 0, 3},
    {">=", Operator::greater_or_equal, comparing, 3},
    {"gte", Operator::greater_or_equal, 0, 3},
    {"<", Operator::less, comparing, 3},
    {"lt", Operator::less, 0, 3},
    {">", Operator::greater, comparing, 3},
    {"gt", Operator::greater, 0, 3},
    {"|", Operator::bit_or, 5, 0},
    {"^", Operator::bit_xor, 5, 0},
    {"&", Operator::bit_and, 6, 0},
    {"..", Operator::join, 7, 0},
    {"+", Operator::add, 8, 8},
    {"-", Operator::subtract, 8, 8},
    {"*", Operator::multiply, 9, 9},
    {"/", Operator::divide, 9, 9},
    {"%", Operator::remainder, 9, 9},
});

constexpr auto assignments = std::to_array<std::pair<std::string_view, Operator>>({
    {":=", Operator::none},
    {"+=", Operator::add},
    {"-=", Operator::subtract},
    {"*=", Operator::multiply},
    {"/=", Operator::divide},
    {"%=", Operator::remainder},
    {"=", Operator::none},
});

/// A Syntax, with what the limits need to know of it.
struct Parsed {
  Syntax syntax;
  int height = 1;
  std::size_t size = 1;
};

/// Throws a Slip.
class Parser {
 public:
  Parser(Reader& reader, Dialect dialect) : in_(reader), is_yarn_(dialect == Dialect::yarn) {}

  Parsed statements() {
    Parsed first = expression();
    if (is_yarn_ || !in_.sees(";")) return first;
    Parsed all{{.kind = Syntax::Kind::sequence}};
    adopt(all, std::move(first));
    while (in_.take(";")) {
      if (!in_.done() && !in_.sees(";")) adopt(all, expression());
    }
    return all;
  }

  Parsed expression() {
    const Nesting nesting{*this};
    Parsed left = operation(1);
    if (is_yarn_) return left;
    if (in_.take("?")) {
      Parsed yes = expression();
      in_.expect(":");
      return join({.kind = Syntax::Kind::choice}, std::move(left), std::move(yes), expression());
    }
    for (const auto& [text, op] : assignments) {
      if (in_.take(text)) return join({.kind = Syntax::Kind::assign, .op = op}, std::move(left), expression());
    }
    return left;
  }

 private:
  struct Nesting {
    explicit Nesting(Parser& owner) : parser(owner) { parser.limit_depth(++parser.depth_); }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --parser.depth_; }
    Parser& parser;
  };

  static void limit_depth(int depth) {
    if (depth > most_depth) throw Slip{concat("the expression is more than ", most_depth, " deep; split it")};
  }

  static void adopt(Parsed& parent, Parsed part) {
    parent.height = std::max(parent.height, part.height + 1);
    parent.size += part.size;
    limit_depth(parent.height);
    if (parent.size > most_source_bytes) throw Slip{"the expression is too long; split it"};
    parent.syntax.parts.push_back(std::move(part.syntax));
  }

  template <class... Parts>
  static Parsed join(Syntax syntax, Parts... parts) {
    Parsed parent{std::move(syntax)};
    (adopt(parent, std::move(parts)), ...);
    return parent;
  }

  static Parsed binary(Operator op, Parsed left, Parsed right) {
    return join({.kind = Syntax::Kind::binary, .op = op}, std::move(left), std::move(right));
  }

  int strength(const Infix& infix) const { return is_yarn_ ? infix.yarn : infix.plain; }

  const Infix* next_infix() const {
    const auto is_seen = [this](const auto& assignment) {
      return assignment.first != "=" && in_.sees(assignment.first);
    };
    if (in_.sees(">>") || in_.sees("<<") || in_.sees("//") || std::ranges::any_of(assignments, is_seen)) return nullptr;
    const auto* found =
        std::ranges::find_if(infixes, [&](const Infix& infix) { return strength(infix) > 0 && in_.sees(infix.text); });
    return found != infixes.end() ? found : nullptr;
  }

  Parsed operation(int weakest) {
    Parsed left = operand();
    std::optional<Parsed> compared;  // In `a < b < c`, the b.
    while (const Infix* infix = next_infix()) {
      if (strength(*infix) < weakest) break;
      in_.take(infix->text);
      Parsed right = operation(strength(*infix) + 1);
      const bool chains = !is_yarn_ && infix->plain == comparing;
      std::optional<Parsed> middle = std::exchange(compared, std::nullopt);
      if (const Infix* next = next_infix(); chains && next && next->plain == comparing) compared = right;
      const Operator op = middle ? Operator::logical_and : infix->op;
      if (middle) right = binary(infix->op, *std::move(middle), std::move(right));
      left = binary(op, std::move(left), std::move(right));
    }
    return left;
  }

  Parsed operand() {
    const Operator op = in_.take("-")                      ? Operator::negate
                        : in_.take("!") || in_.take("not") ? Operator::logical_not
                        : !is_yarn_ && in_.take("~")       ? Operator::bit_not
                                                           : Operator::none;
    if (op == Operator::none) return members(primary());
    const Nesting nesting{*this};
    Parsed inner = operand();
    Syntax& literal = inner.syntax;
    if (op == Operator::negate && literal.kind == Syntax::Kind::constant &&
        literal.constant.kind == DatumKind::number) {
      literal.constant.number = 0 - literal.constant.number;
      return inner;
    }
    return join({.kind = Syntax::Kind::unary, .op = op}, std::move(inner));
  }

  Parsed members(Parsed owner) {
    while (!in_.sees("..") && in_.take(".")) {
      owner = join({.kind = Syntax::Kind::member, .name = in_.name("a name after the dot")}, std::move(owner));
    }
    return owner;
  }

  Parsed primary() {
    if (in_.take("(")) {
      Parsed inner = expression();
      in_.expect(")");
      return inner;
    }
    if (in_.sees("\"") || (!is_yarn_ && in_.sees("'"))) return {Syntax::of_constant(Datum::of(in_.quoted()))};
    if (in_.sees_number()) return {Syntax::of_constant(Datum::of(in_.number()))};
    if (const bool is_at = !is_yarn_ && in_.take("@"); is_at || in_.take("$")) {
      return {{.kind = Syntax::Kind::global,
               .constant = is_at ? Datum::of(true) : Datum{},
               .name = in_.name("a variable's name")}};
    }
    if (is_yarn_ && in_.take(".")) return {{.kind = Syntax::Kind::member, .name = in_.name("a name after the dot")}};

    const std::string name = in_.name("a value");
    if (name == "true" || name == "false") return {Syntax::of_constant(Datum::of(name == "true"))};
    if (name == "none" && !is_yarn_) return {};
    if (!in_.take("(")) return {{.kind = Syntax::Kind::name, .name = name}};
    Parsed call{{.kind = Syntax::Kind::call, .name = name}};
    if (in_.take(")")) return call;
    do adopt(call, expression());
    while (in_.take(","));
    in_.expect(")");
    return call;
  }

  Reader& in_;
  bool is_yarn_;
  int depth_ = 0;
};

}  // namespace

std::string_view spelling(Operator op) {
  if (op == Operator::negate) return "-";
  if (op == Operator::logical_not) return "!";
  if (op == Operator::bit_not) return "~";
  const auto* found = std::ranges::find(infixes, op, &Infix::op);
  return found != infixes.end() ? found->text : "=";
}

Syntax read_expression(Reader& reader, Dialect dialect) { return Parser{reader, dialect}.expression().syntax; }

Result<Syntax> parse(std::string_view text, Dialect dialect) {
  return without_slips([&] {
    limit_source(text);
    Reader reader{text};
    Syntax syntax = Parser{reader, dialect}.statements().syntax;
    if (!reader.done()) reader.refuse("an operator or the end");
    return syntax;
  });
}

Result<Syntax> parse_front(std::string_view& text, Dialect dialect) {
  return without_slips([&] {
    Reader reader{text};
    Syntax syntax = read_expression(reader, dialect);
    text = reader.rest();
    return syntax;
  });
}

}  // namespace orrery::script
