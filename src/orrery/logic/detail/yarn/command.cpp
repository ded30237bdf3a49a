// From a command's text to an Order.

#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/world/game.hpp"

namespace orrery::yarn {
namespace {

/// Throws a Slip.
class Splitter {
 public:
  std::vector<script::Argument> split(const Statement& command) {
    for (std::size_t i = 0; i < command.around.size(); ++i) {
      read(command.around[i]);
      if (i == command.values.size()) continue;
      end_piece();
      pieces_.push_back(command.values[i]);
    }
    if (is_in_quotes_) throw Slip{"a quote in this command is never closed"};
    end_word();
    return std::move(words_);
  }

 private:
  void read(std::string_view text) {
    while (!text.empty()) {
      const char c = text.front();
      text.remove_prefix(1);
      if (c == '\\' && is_in_quotes_ && starts_with_any(text, "\\\"")) {
        text_ += text.front();
        text.remove_prefix(1);
      } else if (c == '"') {
        is_in_quotes_ = !is_in_quotes_;
        has_quotes_ = true;
      } else if (is_blank(c) && !is_in_quotes_) {
        end_word();
      } else if (c == '=' && !words_.empty() && name_.empty() && !has_quotes_ && pieces_.empty() && is_name(text_)) {
        name_ = std::exchange(text_, {});
      } else {
        text_ += c;
      }
    }
  }

  void end_piece() {
    if (!text_.empty()) pieces_.push_back(Syntax::of_constant(Datum::of(std::exchange(text_, {}))));
  }

  void end_word() {
    if (pieces_.empty() && text_.empty() && !has_quotes_ && name_.empty()) return;
    if (words_.size() > most_values) throw Slip{concat("a command may have ", most_values, " arguments")};
    Syntax value;
    if (pieces_.empty()) {
      value = has_quotes_ && !words_.empty() ? Syntax::of_constant(Datum::of(text_)) : Syntax::of_word(text_);
    } else if (pieces_.size() == 1 && text_.empty() && !has_quotes_) {
      value = std::move(pieces_[0]);
    } else {
      end_piece();
      value = Syntax::of_constant(Datum::of(""));
      for (Syntax& piece : pieces_) {
        Syntax joined{.kind = Syntax::Kind::binary, .op = script::Operator::join};
        joined.parts.push_back(std::move(value));
        joined.parts.push_back(std::move(piece));
        value = std::move(joined);
      }
    }
    words_.push_back({std::exchange(name_, {}), std::move(value)});
    pieces_.clear();
    text_.clear();
    has_quotes_ = false;
  }

  std::vector<script::Argument> words_;
  std::vector<Syntax> pieces_;
  std::string name_, text_;
  bool is_in_quotes_ = false, has_quotes_ = false;
};

}  // namespace

Result<script::Order> compile_command(const Statement& command, const script::Compiling& compiling) {
  const auto words = script::without_slips([&] { return Splitter{}.split(command); }, compiling.where);
  if (!words) return words.errors();
  if (words->empty() || words->front().value.kind != Syntax::Kind::word)
    return compiling.error("a command's first word cannot be computed; choose between commands with <<if>>");
  const std::string_view head = words->front().value.name;
  Result<script::Order> order = script::Order::compile(head, std::span{*words}.subspan(1), compiling);
  const std::string meant = order || compiling.game.actions.find(head) ? "" : keyword_like(head);
  if (meant.empty()) return order;
  return compiling.error(concat("there is no action ", head, "; did you mean ", meant, '?'));
}

}  // namespace orrery::yarn
