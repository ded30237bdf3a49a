#include "orrery/content/detail/property_reader.hpp"

#include <algorithm>

#include "orrery/content/detail/folder.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/logic/call.hpp"

namespace orrery::content {
namespace {

using Kind = Value::Kind;

bool is_integer(const TypeInfo& type) {
  return type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer;
}

bool takes_names(const TypeInfo& type) {
  return type.kind == TypeKind::enumeration || type.kind == TypeKind::name || type.kind == TypeKind::text;
}

std::string letters_of(std::string_view name) {
  std::string letters = ascii::lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return letters;
}

std::optional<Value> flags_as(const TypeInfo& type, const Value& table) {
  const auto is_flag = [](const Value& entry) { return entry.kind == Kind::boolean; };
  if (table.items.empty() || table.items.size() > 62 || !std::ranges::all_of(table.items, is_flag)) return std::nullopt;
  Value bits = Value::of_integer(0), names = Value::of_list(), joined = Value::of_text({});
  for (std::size_t i = 0; i < table.items.size(); ++i) {
    if (table.items[i].integer == 0) continue;
    bits.integer |= std::int64_t{1} << i;
    names.items.push_back(Value::of_text(table.items[i].key));
    joined.text += concat(joined.text.empty() ? "" : ",", table.items[i].key);
  }
  if (is_integer(type)) return bits;
  if (type.kind == TypeKind::list) return names;
  return takes_names(type) ? std::optional{joined} : std::nullopt;
}

/// The value in the form that `read_value` needs for this type, unless it is already.
std::optional<Value> restated(const TypeInfo& type, const Value& value) {
  if (value.kind == Kind::table) return flags_as(type, value);
  if (value.kind == Kind::reference && is_integer(type)) return Value::of_integer(value.integer);
  const bool is_number = value.kind == Kind::integer || value.kind == Kind::reference;
  if (is_number && !value.text.empty() && takes_names(type)) return Value::of_text(value.text);
  if (value.kind == Kind::text && type.kind == TypeKind::enumeration && !type.member(value.text)) {
    for (const MemberInfo& member : type.members) {
      if (letters_of(member.name) == letters_of(value.text)) return Value::of_text(std::string{member.name});
    }
  }
  return std::nullopt;
}

}  // namespace

Errors PropertyReader::read(const TypeInfo& type, void* into, const Value& value, const std::string& path) const {
  Errors errors;
  const auto special = [this, &errors, &path](const TypeInfo& field, void* at, const Value& from) {
    if (from.kind == Kind::none || script::read_datum(field, at, from)) return true;
    const auto inner_path = [&] {
      return from.key.empty() || path.ends_with(from.key) ? path : concat(path, '.', from.key);
    };
    if (&field == &type_of<Entity>()) {
      if (from.kind == Kind::reference && !from.text.empty()) {
        errors.push_back({file, line, place,
                          concat(inner_path(), ": the entity is in ", from.text,
                                 ", and an Entity field holds only one of "
                                 "its own level; a Name field takes that level, and a number the entity's id")});
        return true;
      }
      const bool is_id = from.kind == Kind::reference || from.kind == Kind::integer;
      const std::optional<Entity> entity = !is_id              ? std::nullopt
                                           : from.integer == 0 ? Entity{}
                                                               : entity_of(from.integer);
      if (entity) {
        *static_cast<Entity*>(at) = *entity;
      } else {
        const std::string why = is_id ? concat("the map has no object ", from.integer, "; choose another, or clear it")
                                      : "expected an object; give the property the type \"object\"";
        errors.push_back({file, line, place, concat(inner_path(), ": ", why)});
      }
      return true;
    }
    const std::optional<Value> other = restated(field, from);
    if (!other) return false;
    for (Error& error : read(field, at, *other, inner_path())) errors.push_back(std::move(error));
    return true;
  };
  for (Error& error : read_value(type, into, value, {file, place, path, special})) {
    error.line = line;
    errors.push_back(std::move(error));
  }
  return errors;
}

}  // namespace orrery::content
