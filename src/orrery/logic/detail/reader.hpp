#pragma once

#include <string>
#include <string_view>

#include "orrery/logic/syntax.hpp"

namespace orrery::script {

/// Thrown within the parsers and the compiler, for what is wrong with a user's text.
struct Slip {
  std::string message;
};

/// What `work` returns, or else its Slip as an error at `where`.
template <class Work>
auto without_slips(Work work, Error where = {}) -> Result<decltype(work())> {
  try {
    return work();
  } catch (Slip& slip) {
    where.message = std::move(slip.message);
    return where;
  }
}

void limit_source(std::string_view text);
/// The start of the text, in quotes.
std::string excerpt(std::string_view text);

/// Takes words, numbers and signs off the front of a text, each with the blanks after it. It throws a Slip.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) { skip(0); }

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  /// A word counts only if it is whole.
  bool sees(std::string_view wanted) const;
  bool sees_number() const;
  bool take(std::string_view wanted);
  void expect(std::string_view wanted);
  void skip(std::size_t bytes);

  std::string name(std::string_view what);
  /// With `has_unit`, letters may follow it at once.
  double number(bool has_unit = false);
  std::string quoted();

  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  std::string_view rest_;
};

Syntax read_expression(Reader& reader, Dialect dialect = Dialect::plain);

}  // namespace orrery::script
