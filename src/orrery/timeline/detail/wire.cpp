#include "orrery/timeline/detail/wire.hpp"

#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/math.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery::online {

using namespace archive;

namespace {

/// Tells apart types of one name from different namespaces.
std::uint32_t shape_of(const TypeInfo& type) {
  std::uint64_t hash = 0;
  for (const MemberInfo& member : type.members) {
    hash = mix(mix(hash, hash_text(member.name)), member.type ? hash_text(member.type->name) : 0);
  }
  return static_cast<std::uint32_t>(hash);
}

bool is_byte(const TypeInfo& type) { return type.kind == TypeKind::unsigned_integer && type.size == 1; }

/// Whether an enum is signed may be up to the compiler.
bool is_zigzag(const TypeInfo& type) { return type.kind != TypeKind::unsigned_integer; }

/// The largest 64-bit number often stands for none, and so gets the shortest form.
std::uint64_t shift_of(const TypeInfo& type) { return !is_zigzag(type) && type.size == sizeof(std::uint64_t) ? 1 : 0; }

void put_integer(Bytes& out, const TypeInfo& type, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  if (is_byte(type)) return put_fixed(out, static_cast<std::uint8_t>(bits));
  put_varint(out, is_zigzag(type) ? archive::zigzag(number) : bits + shift_of(type));
}

}  // namespace

void put_value(Bytes& out, const TypeInfo& type, const void* value) {
  switch (type.kind) {
    case TypeKind::boolean: return put_varint(out, *static_cast<const bool*>(value) ? 1 : 0);
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
    case TypeKind::enumeration: return put_integer(out, type, get_integer(type, value));
    case TypeKind::real: return put_bytes(out, {static_cast<const std::byte*>(value), type.size});
    case TypeKind::name: return put_text(out, static_cast<const Name*>(value)->view());
    case TypeKind::text: return put_text(out, static_cast<const Text*>(value)->view());
    case TypeKind::list: put_varint(out, item_count(type, value)); [[fallthrough]];
    case TypeKind::array: {
      const std::size_t count = item_count(type, value);
      if (count > 0 && is_byte(type.item())) {
        return put_bytes(out, {static_cast<const std::byte*>(item_of(type, value, 0)), count});
      }
      for (std::size_t i = 0; i < count; ++i) put_value(out, type.item(), item_of(type, value, i));
      return;
    }
    case TypeKind::structure:
      // Every value takes a byte, so that a long list cannot be sent for nothing.
      if (type.members.empty()) put_varint(out, 0);
      for (const MemberInfo& field : type.members) put_value(out, *field.type, field_of(value, field));
      return;
    case TypeKind::any: {
      const Any& any = *static_cast<const Any*>(value);
      put_text(out, any.empty() ? std::string_view{} : any.type()->name);
      if (any.empty()) return;
      put_fixed(out, shape_of(*any.type()));
      return put_value(out, *any.type(), any.data());
    }
  }
}

class ValueReader::Reading {
 public:
  Reading(ValueReader& reader, ByteReader& in) : reader_(reader), in_(in), budget_(32 * in.left() + 1024) {}

  /// `field` is the innermost that has a range, or else the innermost.
  void take(const TypeInfo& type, void* into, const MemberInfo* field, std::size_t depth) {
    keep_within(depth, 32, "levels of nesting");
    switch (type.kind) {
      case TypeKind::boolean: *static_cast<bool*>(into) = in_.up_to(1, "a bool") != 0; return;
      case TypeKind::signed_integer:
      case TypeKind::unsigned_integer:
      case TypeKind::enumeration: return take_integer(type, into, field);
      case TypeKind::real: return take_real(type, into, field);
      case TypeKind::name: *static_cast<Name*>(into) = take_name(); return;
      case TypeKind::text: *static_cast<Text*>(into) = in_.text(); return;
      case TypeKind::list: {
        const std::size_t count = in_.up_to(in_.left(), "the length of a list");
        budget_.spend(count, type.item().size);
        reset_list(type, into, count);
      }
        [[fallthrough]];
      case TypeKind::array: return take_items(type, into, field, depth);
      case TypeKind::structure:
        if (type.members.empty()) in_.up_to(0, "an empty struct");
        for (const MemberInfo& inner : type.members) {
          take(*inner.type, field_of(into, inner), has_range(field) && !has_range(&inner) ? field : &inner, depth + 1);
        }
        return;
      case TypeKind::any: return take_any(*static_cast<Any*>(into), depth);
    }
  }

 private:
  static bool has_range(const MemberInfo* field) { return field && field->attributes.has_range; }

  template <class Number>
  [[noreturn]] static void refuse(const MemberInfo* field, Number number, std::string_view why) {
    fail(concat(field ? field->name : "a number", " is ", number, ", which is ", why));
  }

  /// A float is held to its range as floats have it, so that 0.1F is within range(0, 0.1).
  template <class Real>
  static void require_range(const MemberInfo* field, Real number) {
    if (!has_range(field)) return;
    const Attributes& range = field->attributes;
    if (number >= static_cast<Real>(range.low) && number <= static_cast<Real>(range.high)) return;
    refuse(field, number, concat("outside its range of ", range.low, " to ", range.high));
  }

  void take_integer(const TypeInfo& type, void* into, const MemberInfo* field) {
    const std::uint64_t bits = is_byte(type) ? in_.fixed<std::uint8_t>() : in_.varint() - shift_of(type);
    const auto number = is_zigzag(type) ? archive::unzigzag(bits) : static_cast<std::int64_t>(bits);
    set_integer(type, into, number);
    if (get_integer(type, into) != number) refuse(field, number, "too large for its type");
    if (type.kind != TypeKind::enumeration) {
      require_range(field, type.is_signed ? static_cast<double>(number) : static_cast<double>(bits));
    } else if (std::ranges::count(type.members, number, &MemberInfo::value) == 0) {
      refuse(field, number, concat("no ", type.name));
    }
  }

  void take_real(const TypeInfo& type, void* into, const MemberInfo* field) {
    const double number = type.size == sizeof(float) ? in_.fixed<float>() : in_.fixed<double>();
    if (!(math::abs(number) < static_cast<double>(math::infinity))) refuse(field, number, "not finite");
    type.size == sizeof(float) ? require_range(field, static_cast<float>(number)) : require_range(field, number);
    set_real(type, into, number);
  }

  Name take_name() {
    const std::string_view text = in_.text();
    keep_within(text.size(), 256, "bytes in a Name");
    if (reader_.most_names_ == 0) return Name::is_known(text) ? Name{text} : Name{"?"};
    reader_.names_.insert(hash_text(text));
    keep_within(reader_.names_.size(), reader_.most_names_, "different Names");
    return text;
  }

  void take_items(const TypeInfo& type, void* into, const MemberInfo* field, std::size_t depth) {
    const std::size_t count = item_count(type, into);
    if (count > 0 && is_byte(type.item()) && !has_range(field)) {
      std::copy_n(in_.bytes(count).data(), count, static_cast<std::byte*>(item_of(type, into, 0)));
      return;
    }
    for (std::size_t i = 0; i < count; ++i) take(type.item(), item_of(type, into, i), field, depth + 1);
  }

  void take_any(Any& into, std::size_t depth) {
    into = {};
    const std::string_view name = in_.text();
    if (name.empty()) return;
    const auto shape = in_.fixed<std::uint32_t>();
    std::vector<const TypeInfo*> types = types_called(name);
    std::erase_if(types, [&](const TypeInfo* type) { return type->name != name || shape_of(*type) != shape; });
    if (types.size() != 1) fail(concat("the program has ", types.size(), " types like ", name.substr(0, 64)));
    budget_.spend(1, types[0]->size);
    into = Any{*types[0]};
    take(*types[0], into.data(), nullptr, depth + 1);
  }

  ValueReader& reader_;
  ByteReader& in_;
  Budget budget_;
};

void ValueReader::take(ByteReader& in, const TypeInfo& type, void* into) {
  Reading{*this, in}.take(type, into, nullptr, 0);
}

}  // namespace orrery::online
