#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "orrery/content/detail/report.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/value.hpp"

namespace orrery::content {

/// A number that text spells in full, in any locale.
std::optional<double> parse_number(std::string_view text);
/// About how much memory a copy takes.
std::int64_t bytes_of(const Value& value);

/// A value of a parsed file, or the lack of one, with enough about where it is to refuse it well. Reading it as what it
/// is not is a Refusal. Numbers and booleans may be spelt as text, as XML has them.
class Node {
 public:
  Node(const Value& value, Name file) : value_(&value), file_(file), line_(value.line), key_(value.key) {}

  explicit operator bool() const { return value_ != nullptr; }
  const Value& value() const;
  Name file() const { return file_; }
  int line() const { return line_; }
  std::string_view place() const { return place_; }
  bool is(Value::Kind kind) const { return value_ && value_->kind == kind; }

  /// The same value, under a name for messages such as `layer "ground"`. The name must outlive it.
  Node called(const std::string& place) const;
  Node called(std::string&&) const = delete;
  /// The same value, as if it had another key. The key must outlive it.
  Node keyed(std::string_view key) const;
  /// An entry of a table. If this is missing, so is the entry.
  Node operator[](std::string_view key) const;
  /// For one of `items` or `entries`.
  Node child(const Value& item) const;
  /// Of a list; none if it is missing.
  std::span<const Value> items() const;
  /// Of a table; none if it is missing.
  std::span<const Value> entries() const;
  void allow_only(std::initializer_list<std::string_view> keys) const;

  // With no fallback, a missing value is refused.
  std::int64_t integer(std::int64_t least, std::int64_t most, std::optional<std::int64_t> fallback = {}) const;
  /// The same, for bounds that fit.
  std::int32_t int32(std::int64_t least, std::int64_t most, std::optional<std::int64_t> fallback = {}) const {
    return static_cast<std::int32_t>(integer(least, most, fallback));
  }
  double number(double least, double most, std::optional<double> fallback = {}) const;
  /// A position or a length.
  float pixels(float fallback = 0) const;
  bool boolean(bool fallback = false) const;
  /// Empty if it is missing.
  std::string_view text() const;
  /// The index of the choice that it spells; 0 if it is missing or empty.
  std::size_t choice(std::initializer_list<std::string_view> choices) const;

  Error error(std::string message) const;
  [[noreturn]] void refuse(std::string message) const;
  [[noreturn]] void expected(std::string_view what, std::string_view hint = {}) const;

 private:
  const Value* value_;
  Name file_;
  int line_;
  std::string_view key_;
  std::string_view place_;
};

}  // namespace orrery::content
