#include "orrery/core/read_value.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

#include "orrery/core/any.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

using Kind = Value::Kind;

std::string summary(const Value& value) {
  switch (value.kind) {
    case Kind::none: return "nothing";
    case Kind::boolean: return concat(value.integer != 0);
    case Kind::integer: return concat(value.integer);
    case Kind::real: return concat(value.real);
    case Kind::text: return concat('"', value.text.substr(0, 60), value.text.size() > 60 ? "...\"" : "\"");
    case Kind::reference: return "a reference to an object";
    case Kind::list: return concat("a list of ", value.items.size());
    case Kind::table: break;
  }
  return "a table";
}

std::optional<double> as_real(const Value& value) {
  if (value.kind == Kind::integer) return static_cast<double>(value.integer);
  if (value.kind == Kind::real) return value.real;
  if (value.kind != Kind::text) return std::nullopt;
  std::istringstream stream{value.text};
  stream.imbue(std::locale::classic());
  double number = 0;
  char more = 0;
  return stream >> number && !(stream >> more) ? std::optional{number} : std::nullopt;
}

std::optional<std::int64_t> as_integer(const Value& value) {
  if (value.kind == Kind::integer) return value.integer;
  const std::optional<double> real = as_real(value);
  constexpr double largest_exact = 0x1p53;
  if (!real || !(std::abs(*real) < largest_exact) || std::floor(*real) != *real) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

/// Whether it is text, or a struct of nothing else.
bool is_text(const TypeInfo& type) {
  return type.kind == TypeKind::name || type.kind == TypeKind::text ||
         (type.kind == TypeKind::structure && type.members.size() == 1 && is_text(*type.members[0].type));
}

bool starts_with_text(const TypeInfo& type) {
  return type.kind == TypeKind::structure && type.members.size() > 1 && is_text(*type.members[0].type);
}

std::string_view first_text(const TypeInfo& type, const void* value) {
  if (type.kind == TypeKind::structure) return first_text(*type.members[0].type, field_of(value, type.members[0]));
  return type.kind == TypeKind::name ? static_cast<const Name*>(value)->view()
                                     : static_cast<const Text*>(value)->view();
}

/// One value being read into its place.
struct Reader {
  const ReadContext& context;
  Errors& errors;
  const TypeInfo& type;
  void* into;
  const Value& value;
  std::string path;
  const Attributes* attributes = nullptr;

  void report(int line, const std::string& message) const {
    errors.push_back({context.file, line, context.place, path.empty() ? message : concat(path, ": ", message)});
  }

  void expected(std::string_view what, std::string_view hint = {}) const {
    report(value.line, concat("expected ", what, " but found ", summary(value), hint));
  }

  bool within_range(double number) const {
    if (!attributes || !attributes->has_range || (number >= attributes->low && number <= attributes->high)) return true;
    expected(concat("a number from ", attributes->low, " to ", attributes->high));
    return false;
  }

  void read() const {
    if (context.custom && context.custom(type, into, value)) return;
    switch (type.kind) {
      case TypeKind::boolean: return read_boolean();
      case TypeKind::signed_integer:
      case TypeKind::unsigned_integer: return read_integer();
      case TypeKind::real: return read_real();
      case TypeKind::enumeration: return read_enum();
      case TypeKind::name:
      case TypeKind::text: return read_text();
      case TypeKind::list:
      case TypeKind::array: return read_items();
      case TypeKind::structure: return read_struct();
      case TypeKind::any: return report(value.line, "an Any cannot be set from a file");
    }
  }

  void read_boolean() const {
    if (value.kind != Kind::boolean && value.text != "true" && value.text != "false") return expected("true or false");
    *static_cast<bool*>(into) = value.integer != 0 || value.text == "true";
  }

  void read_integer() const {
    const std::size_t bits = std::min<std::size_t>(63, 8 * type.size - (type.is_signed ? 1 : 0));
    const auto most = static_cast<std::int64_t>((std::uint64_t{1} << bits) - 1);
    const std::int64_t least = type.is_signed ? -most - 1 : 0;
    const std::optional<std::int64_t> number = as_integer(value);
    if (!number) return expected("a whole number");
    if (!within_range(static_cast<double>(*number))) return;
    if (*number < least || *number > most) return expected(concat("a whole number from ", least, " to ", most));
    set_integer(type, into, *number);
  }

  void read_real() const {
    const double most =
        type.size == sizeof(float) ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    const std::optional<double> number = as_real(value);
    if (!number) return expected("a number");
    if (!(std::abs(*number) <= most)) return expected("a finite number");
    if (within_range(*number)) set_real(type, into, *number);
  }

  void read_enum() const {
    for (const MemberInfo& member : type.members) {
      if (value.kind == Kind::integer && value.integer == member.value) return set_integer(type, into, member.value);
    }
    if (const MemberInfo* member = type.member(value.text)) return set_integer(type, into, member->value);
    expected(concat("one of ", member_list()), did_you_mean(value.text, type.member_names()));
  }

  void read_text() const {
    if (value.kind != Kind::text && value.kind != Kind::integer && value.kind != Kind::real) return expected("text");
    const std::string text = value.kind == Kind::text ? value.text : summary(value);
    if (type.kind == TypeKind::name) {
      *static_cast<Name*>(into) = text;
    } else {
      *static_cast<Text*>(into) = text;
    }
  }

  /// Makes room for an item a key, after those that the list has under other keys. Returns how many those are.
  std::size_t keep_unnamed_items() const {
    Any before{type};
    assign(type, before.data(), into);
    std::vector<const void*> kept;
    for (std::size_t i = 0; i < item_count(type, into); ++i) {
      const void* old = item_of(type, before.data(), i);
      if (!value.find(first_text(type.item(), old))) kept.push_back(old);
    }
    reset_list(type, into, kept.size() + value.items.size());
    for (std::size_t i = 0; i < kept.size(); ++i) assign(type.item(), item_of(type, into, i), kept[i]);
    return kept.size();
  }

  /// Each key is an item's first field, and its value is the second, or a table of the others. As with any table, what
  /// it does not name stays.
  void read_keyed_items() const {
    const TypeInfo& item = type.item();
    const std::size_t first = keep_unnamed_items();
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      const Value& entry = value.items[i];
      Value whole = entry.kind == Kind::table ? entry : Value{.line = entry.line};
      if (entry.kind != Kind::table) whole.set(std::string{item.members[1].name}, entry);
      whole.set(std::string{item.members[0].name}, Value::of_text(entry.key));
      Reader{context, errors, item, item_of(type, into, first + i), whole, concat(path, '.', entry.key), attributes}
          .read();
    }
  }

  void read_items() const {
    if (type.kind == TypeKind::list && value.kind == Kind::table && starts_with_text(type.item()))
      return read_keyed_items();
    if (type.kind == TypeKind::list && value.kind == Kind::text && !value.text.empty() &&
        (is_text(type.item()) || starts_with_text(type.item()) || type.item().kind == TypeKind::enumeration)) {
      reset_list(type, into, 1);
      return Reader{context, errors, type.item(), item_of(type, into, 0), value, path, attributes}.read();
    }
    if (value.kind != Kind::list) return expected("a list");
    if (type.kind == TypeKind::list) reset_list(type, into, value.items.size());
    if (value.items.size() != item_count(type, into)) return expected(concat("a list of ", type.item_count));
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      Reader{context,   errors, type.item(), item_of(type, into, i), value.items[i], concat(path, "[", i, "]"),
             attributes}
          .read();
    }
  }

  void read_field(const MemberInfo& field, const Value& from) const {
    Reader{context,
           errors,
           *field.type,
           field_of(into, field),
           from,
           concat(path, path.empty() ? "" : ".", field.name),
           field.attributes.has_range ? &field.attributes : attributes}
        .read();
  }

  void read_struct() const {
    if (value.kind == Kind::table) return read_table();
    if (&type == &type_of<Rotation>()) return read_rotation();
    if (&type == &type_of<Color>() && value.kind != Kind::list) return read_color();

    const std::size_t count = type.members.size();
    if (value.kind == Kind::list && value.items.size() == count && !(count == 1 && type.members[0].type->item)) {
      for (std::size_t i = 0; i < count; ++i) read_field(type.members[i], value.items[i]);
      return;
    }
    if (count == 1 || (value.kind == Kind::text && starts_with_text(type))) {
      return read_field(type.members[0], value);
    }
    expected(count == 0 ? "an empty table" : concat("a table or list with ", member_list()));
  }

  void read_table() const {
    for (const Value& entry : value.items) {
      if (const MemberInfo* field = type.member(entry.key)) {
        read_field(*field, entry);
        continue;
      }
      std::string hint = did_you_mean(entry.key, type.member_names());
      if (hint.empty() && !type.members.empty()) hint = concat("; it has ", member_list());
      report(entry.line, concat(type.name, " has no field \"", entry.key, '"', hint));
    }
  }

  void read_rotation() const {
    const std::optional<double> degrees = as_real(value);
    if (!degrees || !std::isfinite(*degrees)) return expected("an angle in degrees");
    *static_cast<Rotation*>(into) = Rotation::from_degrees(static_cast<float>(std::fmod(*degrees, 360)));
  }

  void read_color() const {
    const std::optional<Color> color = Color::from_hex(value.text);
    if (!color) return expected("a colour such as \"#ff8800\"");
    *static_cast<Color*>(into) = *color;
  }

  std::string member_list() const {
    std::string names;
    for (const MemberInfo& member : type.members) names += concat(names.empty() ? "" : ", ", member.name);
    return names;
  }
};

}  // namespace

Errors read_value(const TypeInfo& type, void* into, const Value& value, const ReadContext& context) {
  Errors errors;
  Reader{context, errors, type, into, value, context.path}.read();
  return errors;
}

}  // namespace orrery
