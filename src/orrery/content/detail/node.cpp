#include "orrery/content/detail/node.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace orrery::content {
namespace {

using Kind = Value::Kind;

std::optional<double> as_number(const Value& value) {
  if (value.kind == Kind::integer) return static_cast<double>(value.integer);
  if (value.kind == Kind::real) return value.real;
  return value.kind == Kind::text ? parse_number(value.text) : std::nullopt;
}

std::string summary(const Value& value) {
  switch (value.kind) {
    case Kind::boolean: return concat(value.integer != 0);
    case Kind::integer: return concat(value.integer);
    case Kind::real: return concat(value.real);
    case Kind::text: return in_quotes(value.text);
    case Kind::list: return concat("a list of ", value.items.size());
    case Kind::table: return "a table";
    default: return "nothing";
  }
}

std::string listed(std::initializer_list<std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) text += concat(text.empty() ? "" : ", ", word);
  return text;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

std::int64_t bytes_of(const Value& value) {
  auto bytes = static_cast<std::int64_t>(sizeof(Value) + value.text.size() + value.key.size());
  for (const Value& item : value.items) bytes += bytes_of(item);
  return bytes;
}

const Value& Node::value() const {
  if (!value_) expected("a value");
  return *value_;
}

Node Node::called(const std::string& place) const {
  Node named = *this;
  named.place_ = place;
  return named;
}

Node Node::keyed(std::string_view key) const {
  Node named = *this;
  named.key_ = key;
  return named;
}

Node Node::operator[](std::string_view key) const {
  const std::span<const Value> all = entries();
  const auto found = std::ranges::find(all, key, &Value::key);
  if (found != all.end() && found->kind != Kind::none) return child(*found);
  Node missing = *this;
  missing.value_ = nullptr;
  missing.key_ = key;
  return missing;
}

Node Node::child(const Value& item) const {
  Node node = *this;
  node.value_ = &item;
  if (item.line > 0) node.line_ = item.line;
  if (!item.key.empty()) node.key_ = item.key;
  return node;
}

std::span<const Value> Node::items() const {
  if (!value_) return {};
  if (value_->kind != Kind::list) expected("a list");
  return value_->items;
}

std::span<const Value> Node::entries() const {
  if (!value_) return {};
  if (value_->kind != Kind::table) expected("a table");
  return value_->items;
}

void Node::allow_only(std::initializer_list<std::string_view> keys) const {
  Report report;
  for (const Value& entry : entries()) {
    if (std::ranges::count(keys, entry.key) > 0) continue;
    const std::string hint = did_you_mean(entry.key, keys);
    report.add({child(entry).error(
        concat("there is no setting ", in_quotes(entry.key), hint.empty() ? "; there are " + listed(keys) : hint))});
  }
  report.finish();
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most, std::optional<std::int64_t> fallback) const {
  if (!value_ && fallback) return *fallback;
  const std::optional<double> real = value_ ? as_number(*value_) : std::nullopt;
  if (!real || !(*real >= static_cast<double>(least) && *real <= static_cast<double>(most)) ||
      std::floor(*real) != *real) {
    expected(concat("a whole number from ", least, " to ", most));
  }
  return static_cast<std::int64_t>(*real);
}

double Node::number(double least, double most, std::optional<double> fallback) const {
  if (!value_ && fallback) return *fallback;
  const std::optional<double> real = value_ ? as_number(*value_) : std::nullopt;
  if (!real || !(*real >= least && *real <= most)) expected(concat("a number from ", least, " to ", most));
  return *real;
}

float Node::pixels(float fallback) const {
  return static_cast<float>(number(-limits::pixel_coordinate, limits::pixel_coordinate, fallback));
}

bool Node::boolean(bool fallback) const {
  if (!value_) return fallback;
  if (value_->kind == Kind::boolean) return value_->integer != 0;
  if (value_->text == "true" || value_->text == "false") return value_->text == "true";
  const std::optional<double> real = as_number(*value_);
  if (real != 0 && real != 1) expected("true or false");
  return real == 1;
}

std::string_view Node::text() const {
  if (!value_) return {};
  if (value_->kind != Kind::text) expected("text");
  return value_->text;
}

std::size_t Node::choice(std::initializer_list<std::string_view> choices) const {
  if (text().empty()) return 0;
  const auto* found = std::ranges::find(choices, text());
  if (found == choices.end()) expected("one of " + listed(choices), did_you_mean(text(), choices));
  return static_cast<std::size_t>(found - choices.begin());
}

Error Node::error(std::string message) const {
  return {std::string{file_.view()}, line_, std::string{place_}, std::move(message)};
}

void Node::refuse(std::string message) const { throw Refusal{{error(std::move(message))}}; }

void Node::expected(std::string_view what, std::string_view hint) const {
  refuse(concat(key_, key_.empty() ? "" : ": ", "expected ", what, " but found ", value_ ? summary(*value_) : "nothing",
                hint));
}

}  // namespace orrery::content
