#include "orrery/logic/connection.hpp"

#include <algorithm>

#include "orrery/logic/detail/reader.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wire_tools.hpp"

namespace orrery::script {
namespace {

constexpr double longest_delay_seconds = 1e6;

/// How long the target and the input are at the start of a line.
std::size_t length_of_head(std::string_view line) {
  std::size_t start = 0;
  if (line.starts_with('"') || line.starts_with('\'')) {
    start = line.find(line[0], 1);
    if (start == line.npos) Reader{line}.quoted();
  }
  return std::min({line.find_first_of(" \t(,=", start), line.find("\xC2\xA0", start), line.size()});
}

bool is_statement(std::string_view line) {
  Reader rest{line.substr(length_of_head(line))};
  for (const char* sign : {"+", "-", "*", "/", "%", ":"}) {
    if (rest.take(sign)) break;
  }
  return line.starts_with('$') || rest.sees("=");
}

std::vector<Argument> read_arguments(Reader& in) {
  std::vector<Argument> arguments;
  while (!in.take(")")) {
    if (!arguments.empty() && !in.take(",")) in.refuse("a comma or )");
    Syntax value = read_expression(in);
    const bool is_named =
        value.kind == Syntax::Kind::assign && value.op == Operator::none && value.parts[0].kind == Syntax::Kind::name;
    arguments.push_back(is_named ? Argument{value.parts[0].name, std::move(value.parts[1])}
                                 : Argument{{}, std::move(value)});
  }
  return arguments;
}

/// A line, before any name in it is looked up.
struct Written {
  std::string_view head;
  std::optional<std::vector<Argument>> arguments;
  std::optional<Syntax> statement, condition;
  std::optional<double> delay_seconds, times;
  std::string_view arguments_text, statement_text, delay_text, condition_text;
};

/// What has been read since `start` was the rest.
std::string_view read_since(std::string_view start, const Reader& in) {
  const std::string_view text = start.substr(0, start.size() - in.rest().size());
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

template <class T>
void set_once(std::optional<T>& part, T value, std::string_view what) {
  if (part) throw Slip{concat("it says ", what, " twice")};
  part = std::move(value);
}

void read_clause(Reader& in, Written& written) {
  if (in.take("after")) {
    const std::string_view start = in.rest();
    double seconds = in.number(true);
    if (in.take("ms"))
      seconds /= 1000;
    else if (!in.take("s") && !in.take("seconds"))
      in.take("second");
    if (in.sees(",") && Reader{in.rest().substr(1)}.sees_number() && !in.rest().starts_with(", ")) {
      throw Slip{"write the delay with a dot, as in after 1.5"};
    }
    if (seconds > longest_delay_seconds) throw Slip{concat("a delay is at most ", 1'000'000, " seconds")};
    set_once(written.delay_seconds, seconds, "when");
    written.delay_text = read_since(start, in);
  } else if (in.take("once")) {
    set_once(written.times, 1.0, "how often");
  } else if (in.sees_number()) {
    const double times = in.number();
    if (!in.take("times") && !in.take("time")) in.refuse("\"times\" after the number (an argument goes in brackets)");
    if (times < 1 || times > 1e9 || times != __builtin_floor(times)) throw Slip{"times must be a whole number from 1"};
    set_once(written.times, times, "how often");
  } else if (in.take("if")) {
    const std::string_view start = in.rest();
    set_once(written.condition, read_expression(in), "if");
    written.condition_text = read_since(start, in);
  } else {
    in.refuse("after, once, N times or if (arguments go in brackets, and a name with spaces in quotes)");
  }
}

Written read_line(std::string_view line) {
  limit_source(line);
  Reader in{line};
  Written written;
  if (is_statement(in.rest())) {
    const std::string_view start = in.rest();
    written.statement = read_expression(in);
    written.statement_text = read_since(start, in);
    if (written.statement->kind != Syntax::Kind::assign) throw Slip{"it sets nothing; write, say, $name = 1"};
  } else {
    written.head = in.rest().substr(0, length_of_head(in.rest()));
    if (written.head.empty() || written.head.ends_with('.')) in.refuse("a target and an input, such as door.open");
    in.skip(written.head.size());
    if (in.take("(")) {
      const std::string_view start = in.rest();
      written.arguments = read_arguments(in);
      written.arguments_text = start.substr(0, read_since(start, in).rfind(')'));
    }
  }
  while (!in.done()) {
    in.take(",");
    read_clause(in, written);
  }
  return written;
}

bool concerns_activator(const Order& order, const Content& content) {
  const Target& target = order.target();
  if (target.kind == Target::Kind::activator || (target.kind == Target::Kind::name && target.name == "player"))
    return true;
  const std::vector<ActionNote>& notes = Vocabulary::of(content).action_notes;
  const auto note = std::ranges::find(notes, order.input(), &ActionNote::action);
  return target.kind == Target::Kind::self && note != notes.end() && !note->is_for_entity;
}

}  // namespace

Result<Connection> Connection::compile(std::string_view line, const Compiling& compiling) {
  const Result<Written> written = without_slips([line] { return read_line(line); }, compiling.where);
  if (!written) return written.errors();

  Connection connection{.delay_seconds = static_cast<float>(written->delay_seconds.value_or(0)),
                        .times = static_cast<std::uint32_t>(written->times.value_or(0))};
  Errors errors;
  const auto keep = [&errors](auto result, auto& into) {
    errors.insert(errors.end(), result.errors().begin(), result.errors().end());
    if (result) into = *std::move(result);
  };
  if (written->statement) {
    keep(Expression::compile(*written->statement, compiling), connection.statement);
  } else {
    keep(Order::compile(written->head, written->arguments.value_or(std::vector<Argument>{}), compiling),
         connection.order);
    if (connection.order && !written->arguments) connection.order->pass_value();
    connection.is_for_activator = connection.order && concerns_activator(*connection.order, compiling.content);
  }
  if (written->condition) keep(Expression::compile_condition(*written->condition, compiling), connection.condition);
  if (!errors.empty()) return errors;
  return connection;
}

Result<WireText> WireText::parse(std::string_view line, const Compiling& compiling) {
  const Result<Connection> connection = Connection::compile(line, compiling);
  if (!connection) return connection.errors();
  const Written written = read_line(line);
  WireText wire{.statement = std::string{written.statement_text},
                .delay = std::string{written.delay_text},
                .times = connection->times,
                .condition = std::string{written.condition_text}};
  if (written.arguments) wire.arguments = written.arguments_text;
  if (!connection->order) return wire;
  wire.input = connection->order->input().view();
  wire.target = written.head.substr(0, written.head.size() - std::min(written.head.size(), wire.input.size() + 1));
  return wire;
}

std::string to_string(const WireText& wire) {
  std::string line = wire.statement;
  if (line.empty()) {
    line = concat(wire.target, wire.target.empty() ? "" : ".", wire.input,
                  wire.arguments ? concat('(', *wire.arguments, ')') : "");
  }
  if (!wire.delay.empty()) line += " after " + wire.delay;
  if (wire.times > 0) line += wire.times == 1 ? " once" : concat(' ', wire.times, " times");
  return wire.condition.empty() ? line : concat(line, " if ", wire.condition);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!(text = Reader{text}.rest()).empty()) {
    const bool is_comment = text.starts_with('#') || text.starts_with("//");
    std::size_t end = 0;
    for (char quote = 0; end < text.size() && text[end] != '\n' && text[end] != '\r'; ++end) {
      const char letter = text[end];
      if (quote == 0 && letter == ';' && !is_comment) break;
      if (quote != 0 && letter == '\\') {
        ++end;
      } else if (letter == '"' || letter == '\'') {
        quote = quote == 0 ? letter : quote == letter ? '\0' : quote;
      }
    }
    const std::string_view line = text.substr(0, end);
    if (!is_comment && !line.empty()) lines.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::vector<std::string_view> outputs_of(std::span<const Any> components, const Content& content) {
  std::vector<std::string_view> names;
  for (const Any& component : components) {
    const Part* part = Vocabulary::of(content).find_part(*component.type());
    if (!part) continue;
    for (const Output& output : part->outputs) {
      if (!output.is_pattern) names.push_back(output.name.view());
    }
    for (const Name name : part->own_outputs ? part->own_outputs(component.data()) : List<Name>{}) {
      names.push_back(name.view());
    }
  }
  return names;
}

}  // namespace orrery::script
