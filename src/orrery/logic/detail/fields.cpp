// Between described fields and the values of expressions.

#include "orrery/core/color.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/names.hpp"

namespace orrery::script {
namespace {

template <class T>
bool is_type(const TypeInfo& type) {
  return &type == &type_of<T>();
}

template <class T>
T& field_as(void* field) {
  return *static_cast<T*>(field);
}
template <class T>
const T& field_as(const void* field) {
  return *static_cast<const T*>(field);
}

/// Such as a Formula: it is read and written as its only field.
bool is_wrapper(const TypeInfo& type) { return type.kind == TypeKind::structure && type.members.size() == 1; }

void write_number(const MemberInfo& member, void* field, double number) {
  const TypeInfo& type = *member.type;
  if (member.attributes.has_range) number = math::clamp(number, member.attributes.low, member.attributes.high);
  if (type.kind == TypeKind::real) return set_real(type, field, math::clamp(number, -0x1p127, 0x1p127));
  const std::size_t bits = math::min<std::size_t>(53, 8 * type.size - (type.is_signed ? 1 : 0));
  const auto span = static_cast<double>(std::uint64_t{1} << bits);
  set_integer(type, field,
              static_cast<std::int64_t>(math::clamp(__builtin_round(number), type.is_signed ? -span : 0, span - 1)));
}

std::string write_place(const MemberInfo& member, void* field, const Datum& value, const Scope& scope) {
  const Place place{value.kind == DatumKind::text ? entity_called(scope, value.text.view()) : value.entity,
                    value.point};
  if (is_type<Entity>(*member.type)) {
    field_as<Entity>(field) = place.entity;
  } else if (is_type<Place>(*member.type)) {
    field_as<Place>(field) = value.kind == DatumKind::point || place.entity ? place : Place::nowhere();
  } else {
    const bool is_given = value.kind == DatumKind::point || place.entity;
    const std::optional<Vec2> position = is_given ? position_of(scope.world, place) : std::nullopt;
    if (!position) return concat(member.name, " needs a point, but was given something that is nowhere");
    field_as<Vec2>(field) = *position;
  }
  return {};
}

}  // namespace

bool takes_entities(const TypeInfo& type) {
  return is_type<Entity>(type) || is_type<Place>(type) || is_type<Vec2>(type);
}

std::optional<DatumKind> kind_of_field(const TypeInfo& type) {
  switch (type.kind) {
    case TypeKind::boolean: return DatumKind::boolean;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
    case TypeKind::real: return DatumKind::number;
    case TypeKind::enumeration:
    case TypeKind::name:
    case TypeKind::text: return DatumKind::text;
    default: break;
  }
  if (is_type<Entity>(type)) return DatumKind::entity;
  if (is_type<Vec2>(type)) return DatumKind::point;
  if (is_type<Rotation>(type)) return DatumKind::number;
  if (is_type<Color>(type)) return DatumKind::text;
  if (is_type<Datum>(type) || is_type<Place>(type)) return DatumKind::none;
  return std::nullopt;
}

Datum read_field(const TypeInfo& type, const void* field) {
  switch (type.kind) {
    case TypeKind::boolean: return Datum::of(field_as<bool>(field));
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: return Datum::of(get_integer(type, field));
    case TypeKind::real: {
      const double number = get_real(type, field);
      return math::abs(number) <= 0x1.fffffffffffffp1023 ? Datum::of(number) : Datum{};
    }
    case TypeKind::name: return Datum::of(field_as<Name>(field));
    case TypeKind::text: return Datum::of(field_as<Text>(field));
    case TypeKind::enumeration:
      for (const MemberInfo& member : type.members) {
        if (member.value == get_integer(type, field)) return Datum::of(member.name);
      }
      return {};
    default: break;
  }
  if (is_type<Entity>(type)) return Datum::of(field_as<Entity>(field));
  if (is_type<Vec2>(type)) return Datum::of(field_as<Vec2>(field));
  if (is_type<Rotation>(type)) return Datum::of(math::degrees(field_as<Rotation>(field).radians()));
  if (is_type<Datum>(type)) return field_as<Datum>(field);
  if (is_type<Color>(type)) return Datum::of(field_as<Color>(field).to_hex());
  if (is_wrapper(type)) return read_field(*type.members[0].type, field_of(field, type.members[0]));
  if (!is_type<Place>(type)) return {};
  const auto& place = field_as<Place>(field);
  if (place.entity == Place::nowhere().entity) return {};
  return place.entity ? Datum::of(place.entity) : Datum::of(place.point);
}

std::string why_unwritable(const MemberInfo& member, DatumKind given) {
  const TypeInfo& type = *member.type;
  const std::optional<DatumKind> kind = kind_of_field(type);
  if (!kind && is_wrapper(type) && !is_type<Formula>(type)) return why_unwritable(type.members[0], given);
  if (!kind) return concat(member.name, " cannot be computed; write its value out");

  const bool is_spelt = type.kind == TypeKind::name || type.kind == TypeKind::text;
  const bool fits = takes_entities(type) ? given == DatumKind::text || given == DatumKind::entity ||
                                               (given == DatumKind::point && !is_type<Entity>(type))
                                         : given == *kind || is_spelt || is_type<Datum>(type) ||
                                               (given == DatumKind::boolean && kind == DatumKind::number) ||
                                               (given == DatumKind::number && kind == DatumKind::boolean);
  if (fits || given == DatumKind::none) return {};
  return concat(member.name, " must be ", is_type<Place>(type) ? "an entity or a point" : kind_name(*kind), ", not ",
                kind_name(given));
}

std::string write_field(const MemberInfo& member, void* field, const Datum& value, const Scope& scope) {
  const TypeInfo& type = *member.type;
  if (std::string why = why_unwritable(member, value.kind); !why.empty()) return why;
  if (takes_entities(type)) return write_place(member, field, value, scope);
  const std::optional<DatumKind> kind = kind_of_field(type);
  if (!kind) return write_field(type.members[0], field_of(field, type.members[0]), value, scope);

  if (is_type<Datum>(type)) {
    field_as<Datum>(field) = value;
  } else if (value.kind == DatumKind::none) {
    return concat(member.name, " must be ", kind_name(*kind), ", but was given nothing");
  } else if (kind == DatumKind::boolean) {
    field_as<bool>(field) = value.is_true();
  } else if (is_type<Rotation>(type)) {
    field_as<Rotation>(field) = Rotation::from_degrees(static_cast<float>(__builtin_fmod(value.number, 360)));
  } else if (kind == DatumKind::number) {
    write_number(member, field, value.number);
  } else {
    const Errors errors = read_value(type, field, Value::of_text(to_string(value)), {.path = std::string{member.name}});
    if (!errors.empty()) return errors.front().message;
  }
  return {};
}

bool read_datum(const TypeInfo& type, void* into, const Value& value) {
  if (!is_type<Datum>(type)) return false;
  auto& datum = field_as<Datum>(into);
  if (value.kind == Value::Kind::boolean) {
    datum = Datum::of(value.integer != 0);
  } else if (value.kind == Value::Kind::text) {
    datum = Datum::of(value.text);
  } else if (const Result<double> number = read_value<double>(value)) {
    datum = Datum::of(*number);
  } else if (const Result<Vec2> point = read_value<Vec2>(value); point && value.kind == Value::Kind::list) {
    datum = Datum::of(*point);
  } else {
    return false;
  }
  return true;
}

}  // namespace orrery::script
