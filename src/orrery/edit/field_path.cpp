#include "orrery/edit/field_path.hpp"

#include <cmath>

#include "orrery/core/any.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/message.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery::edit {
namespace {

Value value_of_struct(const TypeInfo& type, const void* value) {
  if (&type == &type_of<Color>()) return Value::of_text(static_cast<const Color*>(value)->to_hex());
  if (&type == &type_of<Rotation>()) return Value::of_real(degrees_of(*static_cast<const Rotation*>(value)));
  if (type.members.size() == 1 && type.members[0].type->kind == TypeKind::name)
    return to_value(*type.members[0].type, field_of(value, type.members[0]));

  const bool is_pair = &type == &type_of<Vec2>() || &type == &type_of<Int2>();
  const Any initial{type};
  Value whole = is_pair ? Value::of_list() : Value::of_table();
  for (const MemberInfo& member : type.members) {
    const void* field = field_of(value, member);
    if (is_pair) {
      whole.items.push_back(to_value(*member.type, field));
    } else if (!changed_fields(*member.type, field_of(initial.data(), member), field).empty()) {
      whole.set(std::string{member.name}, to_value(*member.type, field));
    }
  }
  return whole;
}

}  // namespace

std::string to_string(const FieldPath& path) {
  std::string text;
  for (const auto& step : path) {
    const auto* name = std::get_if<std::string>(&step);
    text += name ? concat(text.empty() ? "" : ".", *name) : concat('[', std::get<std::size_t>(step), ']');
  }
  return text;
}

Field field_at(const TypeInfo& type, const void* value, const FieldPath& path) {
  Field field{&type, value};
  for (const auto& step : path) {
    if (field.type->kind == TypeKind::any) {
      const auto* any = static_cast<const Any*>(field.value);
      if (any->empty()) return {};
      field = {any->type(), any->data()};
    }
    if (const auto* name = std::get_if<std::string>(&step)) {
      const MemberInfo* member = field.type->member(*name);
      if (!member || !member->type) return {};
      field = {member->type, field_of(field.value, *member)};
    } else {
      const std::size_t index = std::get<std::size_t>(step);
      if (!field.type->item || index >= item_count(*field.type, field.value)) return {};
      field = {&field.type->item(), item_of(*field.type, field.value, index)};
    }
  }
  return field;
}

float degrees_of(Rotation rotation) { return std::round(rotation.radians() * 180 / math::pi * 100) / 100 + 0.0F; }

Value to_value(const TypeInfo& type, const void* value) {
  switch (type.kind) {
    case TypeKind::boolean: return Value::of_boolean(*static_cast<const bool*>(value));
    case TypeKind::real: return Value::of_real(get_real(type, value));
    case TypeKind::name: return Value::of_text(std::string{static_cast<const Name*>(value)->view()});
    case TypeKind::text: return Value::of_text(std::string{static_cast<const Text*>(value)->view()});
    case TypeKind::structure: return value_of_struct(type, value);
    case TypeKind::any: return {};
    case TypeKind::list:
    case TypeKind::array: {
      Value list = Value::of_list();
      for (std::size_t i = 0; i < item_count(type, value); ++i)
        list.items.push_back(to_value(type.item(), item_of(type, value, i)));
      return list;
    }
    case TypeKind::enumeration:
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: break;
  }
  const std::int64_t number = get_integer(type, value);
  for (const MemberInfo& member : type.members) {
    if (member.value == number) return Value::of_text(std::string{member.name});
  }
  return Value::of_integer(number);
}

}  // namespace orrery::edit
