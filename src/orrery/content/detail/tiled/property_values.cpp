#include "orrery/content/detail/tiled/property_values.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace orrery::content::tiled {
namespace {

using Kind = Value::Kind;

constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

std::optional<Color> color_from(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() == 8) return Color::from_hex(concat(text.substr(2), text.substr(0, 2)));
  return text.size() == 4 ? std::nullopt : Color::from_hex(text);
}

/// Finds or adds a table's entries, in constant time however many it has.
class Entries {
 public:
  explicit Entries(Value& table) : items_(table.items) {}

  Value& operator[](std::string_view key) {
    constexpr std::size_t few = 16;
    std::size_t index = items_.size();
    if (items_.size() < few) {
      index = static_cast<std::size_t>(std::ranges::find(items_, key, &Value::key) - items_.begin());
    } else {
      for (; indexed_ < items_.size(); ++indexed_) places_.emplace(items_[indexed_].key, indexed_);
      if (const auto found = places_.find(std::string{key}); found != places_.end()) index = found->second;
    }
    if (index == items_.size()) items_.emplace_back().key = key;
    return items_[index];
  }

 private:
  std::vector<Value>& items_;
  std::unordered_map<std::string, std::size_t> places_;
  std::size_t indexed_ = 0;
};

void replace(Value& slot, Value value) {
  value.key = std::move(slot.key);
  value.line = 0;
  slot = std::move(value);
}

Value file_value(const Node& value) {
  const std::string_view path = value.text();
  if (path.empty()) return {};
  const bool is_address = path.find("://") != path.npos;
  return Value::of_text(std::string{is_address ? path : resolve(value.file(), path).view()});
}

}  // namespace

std::optional<Color> read_color(const Node& node) {
  if (node.text().empty()) return std::nullopt;
  const std::optional<Color> color = color_from(node.text());
  if (!color) node.expected("a colour such as \"#ff8800\"");
  return color;
}

std::string_view custom_type_of(const Node& property) {
  const Node in_maps = property["propertytype"];
  return in_maps ? in_maps.text() : property["propertyType"].text();
}

Value PropertyValues::of(const Node& owner, std::string_view class_name) const {
  Value table = defaults_of(class_name);
  apply(table, owner["properties"]);
  return table;
}

Value PropertyValues::defaults_of(std::string_view class_name) const {
  const auto found = types.classes.find(class_name);
  if (found == types.classes.end() || found->second.defaults.kind == Kind::none) return Value::of_table();
  budget.spend(found->second.bytes);
  return found->second.defaults;
}

void PropertyValues::apply(Value& table, const Node& properties) const {
  if (properties.is(Kind::table)) return apply_untyped(table, properties, {});  // JSON from before 1.2.
  Entries entries{table};
  for (const Value& item : properties.items()) {
    const Node property = properties.child(item);
    const std::string_view name = property["name"].text();
    const Node value = property["value"];
    set(entries[name], property, (value ? value : property["default"]).keyed(name));
  }
}

/// JSON gives a class's members without their types, which only the project knows.
void PropertyValues::apply_untyped(Value& table, const Node& members, std::string_view class_name) const {
  const auto type = types.classes.find(class_name);
  Entries entries{table};
  for (const Value& member : members.entries()) {
    if (type != types.classes.end() && type->second.member_by_name.contains(member.key)) {
      set(entries[member.key], type->second.member_by_name.at(member.key), members.child(member));
    } else {
      set_untyped(entries[member.key], members.child(member));
    }
  }
}

void PropertyValues::set(Value& slot, const Node& declaration, const Node& value) const {
  const std::string_view type = declaration["type"].text(), custom = custom_type_of(declaration);
  if (type == "class") {
    if (slot.kind != Kind::table) replace(slot, defaults_of(custom));
    if (const Node typed = declaration["properties"]) return apply(slot, typed);
    if (value.is(Kind::text) && value.text().find_first_not_of(" \t\r\n") == std::string_view::npos) return;
    return apply_untyped(slot, value, custom);
  }
  if (const auto found = types.enums.find(custom); found != types.enums.end()) {
    return replace(slot, enum_of(found->second, value, type == "int"));
  }
  constexpr double largest = std::numeric_limits<double>::max();
  if (type == "bool") return replace(slot, Value::of_boolean(value.boolean()));
  if (type == "int") return replace(slot, Value::of_integer(value.integer(-largest_exact, largest_exact, 0)));
  if (type == "float") return replace(slot, Value::of_real(value.number(-largest, largest, 0)));
  if (type == "object") return replace(slot, Value::of_reference(value.integer(0, INT32_MAX, 0)));
  if (type == "file") return replace(slot, file_value(value));
  if (type == "list") return replace(slot, value.is(Kind::text) ? Value::of_list() : list_of(value));
  if (type == "color") {
    const std::optional<Color> color = read_color(value);
    return replace(slot, color ? Value::of_text(color->to_hex()) : Value{});
  }
  if (value && !value.is(Kind::text)) return set_untyped(slot, value);
  replace(slot, Value::of_text(std::string{value.text()}));
}

void PropertyValues::set_untyped(Value& slot, const Node& value) const {
  if (value.is(Kind::list)) return replace(slot, list_of(value));
  if (value.is(Kind::table)) {
    if (slot.kind != Kind::table) replace(slot, Value::of_table());
    return apply_untyped(slot, value, {});
  }
  replace(slot, value.value());
  if (slot.text.size() == 9 && slot.text.starts_with('#')) {
    if (const std::optional<Color> color = color_from(slot.text)) slot.text = color->to_hex();
  }
}

Value PropertyValues::list_of(const Node& items) const {
  Value list = Value::of_list();
  for (const Value& entry : items.items()) {
    const Node item = items.child(entry);
    if (item.is(Kind::table)) {
      set(list.items.emplace_back(), item, item["value"]);
    } else {
      set_untyped(list.items.emplace_back(), item);
    }
  }
  return list;
}

Value PropertyValues::enum_of(const CustomTypes::Enum& type, const Node& value, bool is_number) const {
  const std::int64_t number = is_number ? value.integer(INT32_MIN, UINT32_MAX, 0) : 0;
  Value result = is_number ? Value::of_integer(number) : Value::of_text(std::string{value.text()});
  if (type.is_flags) {
    const std::string named = concat(',', result.text, ',');
    result = Value::of_table();
    for (std::size_t bit = 0; bit < type.values.size(); ++bit) {
      const bool is_set = (number >> bit & 1) != 0 || named.find(concat(',', type.values[bit], ',')) != named.npos;
      result.items.emplace_back(Value::of_boolean(is_set)).key = type.values[bit];
    }
  } else if (is_number && number >= 0 && number < std::ssize(type.values)) {
    result.text = type.values[static_cast<std::size_t>(number)];
  }
  budget.spend(bytes_of(result));
  return result;
}

}  // namespace orrery::content::tiled
