#include "orrery/content/detail/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "orrery/content/detail/tree_limits.hpp"

namespace orrery::content {
namespace {

using Json = nlohmann::json;

/// Lets the parser read a text while `*reached` shows how far it has got, which it does not tell.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char& operator*() const { return *at; }
  Cursor& operator++() {
    *reached = at++;
    return *this;
  }
  bool operator==(const Cursor&) const = default;

  const char* at;
  const char** reached;
};

class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, Name file, const JsonForm& form)
      : text_(text), file_(file), form_(form), lines_(text), limits_(file) {}

  Value build() {
    Json::sax_parse(Cursor{reached_, &reached_}, Cursor{reached_ + text_.size(), &reached_}, this);
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(Value::of_boolean(value)); }
  bool number_integer(std::int64_t value) { return is_packing_ ? pack(value) : add(Value::of_integer(value)); }
  bool number_unsigned(std::uint64_t value) {
    return value <= INT64_MAX ? number_integer(static_cast<std::int64_t>(value))
                              : add(Value::of_real(static_cast<double>(value)));
  }
  bool number_float(double value, const std::string& /*spelling*/) {
    return is_packing_ && value >= 0 && value <= UINT32_MAX && value == static_cast<std::uint32_t>(value)
               ? pack(static_cast<std::int64_t>(value))
               : add(Value::of_real(value));
  }
  bool string(std::string& value) { return add(Value::of_text(value)); }
  bool binary(Json::binary_t& /*value*/) { return add({}); }
  bool key(std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return skipped_depth_ > 0 ? open_skipped() : open(Value::of_table()); }
  bool end_object() { return close(); }
  bool start_array(std::size_t /*size*/) {
    if (skipped_depth_ > 0 || std::ranges::count(form_.skipped, key_) > 0) return open_skipped();
    const bool is_packed = std::ranges::count(form_.packed, key_) > 0 && !open_.empty() &&
                           std::ranges::none_of(open_, [](const Value* outer) { return outer->key == "value"; });
    open(is_packed ? Value::of_text({}) : Value::of_list());
    is_packing_ = is_packed;
    return true;
  }
  bool end_array() { return close(); }

  bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& error) {
    if (offset >= text_.size() + 1) refuse(file_, line(), "the JSON ends too early; the file is probably cut short");
    std::string_view why = error.what();
    why.remove_prefix(why.find(" - ") != why.npos ? why.find(" - ") + 3 : why.find("] ") + 2);
    refuse(file_, line(), concat("this is not valid JSON: ", why.substr(0, why.find("; last read")).substr(0, 120)));
  }

 private:
  int line() { return lines_.line_at(static_cast<std::size_t>(reached_ - text_.data())); }

  bool add(Value value) {
    if (skipped_depth_ > 0) return true;
    value.line = line();
    if (is_packing_) refuse(file_, value.line, concat(open_.back()->key, ": expected a list of ", form_.packed_are));
    limits_.add_values(1, open_.size(), value.line);
    value.key = std::exchange(key_, {});
    (open_.empty() ? root_ : open_.back()->items.emplace_back()) = std::move(value);
    return true;
  }

  bool pack(std::int64_t id) {
    detail::append_number(open_.back()->text, id);
    open_.back()->text += ',';
    return true;
  }

  bool open(Value value) {
    add(std::move(value));
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  bool open_skipped() {
    limits_.add_values(0, ++skipped_depth_, line());
    return true;
  }

  bool close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else {
      open_.pop_back();
    }
    key_.clear();
    is_packing_ = false;
    return true;
  }

  std::string_view text_;
  const char* reached_ = text_.data();
  Name file_;
  JsonForm form_;
  LineCounter lines_;
  TreeLimits limits_;
  Value root_;
  std::vector<Value*> open_;
  std::string key_;
  bool is_packing_ = false;
  /// How many lists and tables are open within one that is left out, with that one.
  std::size_t skipped_depth_ = 0;
};

}  // namespace

Value parse_json(std::string_view text, Name file, const JsonForm& form) {
  return TreeBuilder{text, file, form}.build();
}

}  // namespace orrery::content
