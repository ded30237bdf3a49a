#include <algorithm>
#include <cmath>
#include <filesystem>

#include "orrery/content/detail/tiled/property_values.hpp"
#include "orrery/edit/detail/tiled/document.hpp"

namespace orrery::edit::tiled {
namespace {

using content::tiled::CustomTypes;
using Kind = Value::Kind;
using Targets = std::unordered_map<std::uint32_t, std::uint32_t>;

/// A value as Tiled holds it.
struct Typed {
  std::string_view type;
  Value value;
};

Typed typed_text(const Document& map, const std::string& text, std::string_view old_type) {
  if (old_type == "file") return {"file", map.checked_text(path_to(map, text))};
  if (old_type == "color" && text.empty()) return {"color", Value::of_text({})};
  if (const std::optional<Color> color = Color::from_hex(text); color && old_type == "color") {
    const std::string hex = color->to_hex();
    return {"color", Value::of_text(concat('#', hex.size() > 7 ? hex.substr(7) : "ff", hex.substr(1, 6)))};
  }
  return {"string", map.checked_text(text)};
}

Typed typed(const Document& map, std::string_view name, const Value& value, std::string_view old_type) {
  if (name.empty()) map.refuse("a property needs a name");
  if (value.kind == Kind::text) return typed_text(map, value.text, old_type);
  if (value.kind == Kind::boolean) return {"bool", value};
  if (value.kind == Kind::reference && value.integer >= 0 && value.integer <= INT32_MAX) return {"object", value};
  if (value.kind != Kind::integer && (value.kind != Kind::real || !std::isfinite(value.real))) {
    map.refuse(
        concat("property ", content::in_quotes(name), ": expected a boolean, a finite number, text or an object"));
  }
  const double number = value.kind == Kind::real ? value.real : static_cast<double>(value.integer);
  const bool fits_int = std::floor(number) == number && number >= INT32_MIN && number <= INT32_MAX;
  if (fits_int && (old_type == "int" || (old_type != "float" && value.kind == Kind::integer))) {
    return {"int", Value::of_integer(static_cast<std::int64_t>(number))};
  }
  return {"float", value};
}

Record record_of(const Document& map, std::string_view name, const Typed& value, std::string_view custom_type = {}) {
  Record record{"property", {{"name", map.checked_text(name)}}};
  if (value.type != "string") record.fields.push_back({"type", Value::of_text(std::string{value.type})});
  if (!custom_type.empty()) record.fields.push_back({"propertytype", Value::of_text(std::string{custom_type})});
  record.fields.push_back({"value", value.value});
  return record;
}

/// Whether two properties may set the same field, as "Health.points" and "Health" or "points" do.
bool may_clash(std::string_view path, std::string_view other) {
  const std::size_t dot = path.find('.');
  if (dot == path.npos) return false;
  const auto leads = [](std::string_view a, std::string_view b) { return concat(b, '.').starts_with(concat(a, '.')); };
  const std::string_view field = path.substr(dot + 1);
  return leads(other, path) || leads(path, other) || leads(other, field) || leads(field, other);
}

struct Redirector {
  Splices& out;
  const Document& map;
  const Targets& targets;
  const Syntax& syntax = *map.syntax;

  void member(const Element& element, std::string_view key) const {
    const double id = content::parse_number(syntax.get(element, key).value_or("")).value_or(0);
    const auto target = id > 0 && id <= INT32_MAX ? targets.find(static_cast<std::uint32_t>(id)) : targets.end();
    if (target != targets.end()) syntax.set(out, element, {{key, Value::of_integer(target->second)}});
  }

  /// A property, an item of a list, or what holds those.
  void typed(const Element& element) const {
    const std::optional<std::string> type = syntax.get(element, "type");
    if (type == "object") return member(element, "value");
    if (const Element* members = type == "class" ? element.child("value") : nullptr) {
      return untyped(*members, syntax.get(element, "propertytype").value_or(""));
    }
    for (const Element& child : element.children) typed(child);
  }

  /// JSON gives a class's members without their types, which only the project knows.
  void untyped(const Element& members, std::string_view class_name) const {
    static const CustomTypes none;
    const CustomTypes& types = map.content ? content::tiled::types_for(*map.content, syntax.file) : none;
    const auto found = types.classes.find(class_name);
    const auto declared = [&](std::string_view name) {
      const bool is_known = found != types.classes.end() && found->second.member_by_name.contains(name);
      return is_known ? &found->second.member_by_name.at(name) : nullptr;
    };
    for (const Element::Attribute& attribute : members.attributes) {
      const content::Node* as = declared(attribute.name);
      if (as && (*as)["type"].text() == "object" && members.find(attribute.name) == &attribute) {
        member(members, attribute.name);
      }
    }
    for (const Element& child : members.children) {
      const content::Node* as = declared(child.name);
      syntax.text[child.begin] == '[' ? typed(child) : untyped(child, as ? content::tiled::custom_type_of(*as) : "");
    }
  }
};

}  // namespace

std::string path_to(const Document& map, std::string_view name) {
  if (name.empty() || name.find("://") != name.npos) return std::string{name};
  const std::filesystem::path folder = std::filesystem::path{map.syntax->file.view()}.parent_path();
  const std::string path = std::filesystem::path{name}.lexically_proximate(folder).generic_string();
  if (content::resolve(map.syntax->file, path) == content::resolve({}, name)) return path;
  map.refuse(concat("the map is outside the game's folder, so the way to ", name, " is not known"));
}

Value properties_of(const Document& map, const Element& owner) {
  const Value parsed = map.syntax->read_properties(owner);
  const CustomTypes none;
  content::Budget budget = content::Budget::for_expansion(map.syntax->file);
  return content::tiled::PropertyValues{none, budget}.of({parsed, map.syntax->file}, {});
}

std::vector<Record> property_records(const Document& map, const Value& table) {
  std::vector<Record> records;
  records.reserve(table.items.size());
  for (const Value& entry : table.items) records.push_back(record_of(map, entry.key, typed(map, entry.key, entry, {})));
  return records;
}

Splices set_property(const Document& map, const Element& owner, std::string_view name, const Value& value) {
  const Syntax& syntax = *map.syntax;
  const Typed fresh = typed(map, name, value, {});
  const Record added = record_of(map, name, fresh);
  if (std::optional<Splices> done = syntax.set_in_old_table(owner, name, &fresh.value)) return *done;
  const Elements all = syntax.items(owner, Part::properties);
  // Of those that set one field, the last wins.
  std::size_t own = all.size(), last = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string other = syntax.get(*all[i], "name").value_or("");
    if (other == name) own = i;
    if (other == name || may_clash(name, other)) last = i;
  }
  if (own == all.size()) return {syntax.insert(owner, Part::properties, {&added, 1})};

  const Element& old = *all[own];
  const std::string old_type = syntax.get(old, "type").value_or("string");
  const Typed now = typed(map, name, value, old_type);
  const bool keeps_type = now.type == old_type;
  const std::optional<std::string> old_value = syntax.get(old, "value");
  std::string markup{syntax.text_of(old)};
  if (!keeps_type || old_value != spelling(now.value)) {
    if (keeps_type && old_value && now.value.text.find('\n') == std::string::npos) {
      Splices change;
      syntax.set(change, old, {{"value", now.value}});
      change[0].at -= old.begin;
      markup = spliced(markup, change);
    } else {
      const std::string custom_type = keeps_type ? syntax.get(old, "propertytype").value_or("") : "";
      markup = syntax.write(record_of(map, name, now, custom_type), syntax.line_start_of(old.begin));
    }
  }
  Splices out;
  for (std::size_t i = own; i <= last; ++i) {
    for (Splice& splice : difference(syntax.text_of(*all[i]), i == last ? markup : syntax.text_of(*all[i + 1]))) {
      splice.at += all[i]->begin;
      out.push_back(std::move(splice));
    }
  }
  return out;
}

Splices erase_property(const Document& map, const Element& owner, std::string_view name) {
  const Syntax& syntax = *map.syntax;
  if (std::optional<Splices> done = syntax.set_in_old_table(owner, name, nullptr)) return *done;
  Elements gone = syntax.items(owner, Part::properties);
  std::erase_if(gone, [&](const Element* property) { return syntax.get(*property, "name") != name; });
  Splices out;
  if (!gone.empty()) syntax.erase(out, owner, Part::properties, gone);
  return out;
}

void redirect(Splices& out, const Document& map, const Element& owner, const Targets& targets) {
  if (const Element* properties = owner.child("properties")) Redirector{out, map, targets}.typed(*properties);
}

}  // namespace orrery::edit::tiled
