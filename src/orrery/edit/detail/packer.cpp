#include "orrery/edit/detail/packer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery::edit {
namespace {

constexpr std::size_t most_bytes_made = 16 << 20;
constexpr int deepest = 32;
/// These take 6 bits, and any other byte 14.
constexpr std::string_view usual_letters = " abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

const Attributes* range_of(const MemberInfo* field) {
  return field && field->attributes.has_range ? &field->attributes : nullptr;
}

[[noreturn]] void refuse_number(const MemberInfo* field) {
  throw Packer::Refused{concat(field ? field->name : "a number", " is out of range")};
}

std::uint64_t hash_within(const TypeInfo& type, std::vector<const TypeInfo*>& outer) {
  if (std::ranges::count(outer, &type) > 0) return 0;
  outer.push_back(&type);
  std::uint64_t hash = mix(static_cast<std::uint64_t>(type.kind), type.item_count);
  if (type.kind <= TypeKind::real) hash = mix(hash, type.size);
  if (type.kind == TypeKind::list || type.kind == TypeKind::array) hash = mix(hash, hash_within(type.item(), outer));
  for (const MemberInfo& member : type.members) {
    hash = mix(hash, hash_text(member.name));
    if (type.kind == TypeKind::structure) hash = mix(hash, hash_within(*member.type, outer));
    if (const Attributes* range = range_of(&member))
      hash = mix(hash, mix(std::bit_cast<std::uint64_t>(range->low), std::bit_cast<std::uint64_t>(range->high)));
  }
  outer.pop_back();
  return hash;
}

}  // namespace

std::uint64_t Packer::fixed(std::uint64_t number, int bit_count) {
  if (is_reading_ && bits_left() < static_cast<std::size_t>(bit_count)) throw Refused{"it ends too soon"};
  std::uint64_t packed = 0;
  for (int bit = bit_count; bit-- > 0;) {
    if (!is_reading_) bits_.push_back((number >> bit & 1) != 0);
    packed = packed << 1 | (bits_[at_++] ? 1 : 0);
  }
  return packed;
}

std::uint64_t Packer::bounded(std::uint64_t number, std::uint64_t most) {
  const std::uint64_t packed = fixed(number, static_cast<int>(std::bit_width(most)));
  if ((is_reading_ ? packed : number) > most) refuse_number(nullptr);
  return packed;
}

std::uint64_t Packer::open(std::uint64_t number, int free_bits) {
  int width = free_bits;
  while (width < 64 && flag(number >> width != 0)) ++width;
  return width == free_bits ? fixed(number, width) : std::uint64_t{1} << (width - 1) | fixed(number, width - 1);
}

std::size_t Packer::count(std::size_t items, std::size_t item_size) {
  const std::uint64_t packed = open(items, 2);
  if (packed > (most_bytes_made - bytes_made_) / item_size) throw Refused{"it is too large"};
  bytes_made_ += static_cast<std::size_t>(packed) * item_size;
  return static_cast<std::size_t>(packed);
}

void Packer::integer(const TypeInfo& type, void* value, const MemberInfo* field) {
  const bool is_signed = type.kind == TypeKind::signed_integer;
  const auto widened = [is_signed](std::uint64_t bits) {
    return is_signed ? static_cast<double>(static_cast<std::int64_t>(bits)) : static_cast<double>(bits);
  };
  const Attributes* range = range_of(field);
  const auto given = static_cast<std::uint64_t>(get_integer(type, value));
  std::uint64_t packed = 0;
  if (range && std::abs(range->low) < 1e15 && std::abs(range->high) < 1e15) {
    const auto low = static_cast<std::uint64_t>(static_cast<std::int64_t>(range->low));
    const auto span = static_cast<std::uint64_t>(static_cast<std::int64_t>(range->high)) - low;
    packed = low + fixed(given - low, static_cast<int>(std::bit_width(span)));
  } else if (is_signed) {
    packed = static_cast<std::uint64_t>(archive::unzigzag(open(archive::zigzag(static_cast<std::int64_t>(given)), 3)));
  } else {
    packed = open(given, 3);
  }
  if (is_reading_) set_integer(type, value, static_cast<std::int64_t>(packed));
  const bool fits = static_cast<std::uint64_t>(get_integer(type, value)) == packed;
  if (!fits || (range && (widened(packed) < range->low || widened(packed) > range->high))) refuse_number(field);
}

void Packer::real(const TypeInfo& type, void* value, const MemberInfo* field) {
  if (type.size == sizeof(float)) {
    float& number = *static_cast<float*>(value);
    number = std::bit_cast<float>(static_cast<std::uint32_t>(fixed(std::bit_cast<std::uint32_t>(number), 32)));
  } else {
    double& number = *static_cast<double*>(value);
    number = std::bit_cast<double>(fixed(std::bit_cast<std::uint64_t>(number), 64));
  }
  const double number = get_real(type, value);
  const auto as_stored = [&type](double end) { return type.size == sizeof(float) ? static_cast<float>(end) : end; };
  const Attributes* range = range_of(field);
  if (!std::isfinite(number) || (range && (number < as_stored(range->low) || number > as_stored(range->high))))
    refuse_number(field);
}

void Packer::enumeration(const TypeInfo& type, void* value) {
  const auto found = std::ranges::find(type.members, get_integer(type, value), &MemberInfo::value);
  const std::uint64_t index =
      bounded(static_cast<std::uint64_t>(found - type.members.begin()), type.members.size() - 1);
  set_integer(type, value, type.members[static_cast<std::size_t>(index)].value);
}

std::string Packer::text(std::string value) {
  value.resize(count(value.size(), 1));
  for (char& letter : value) {
    const auto usual = static_cast<std::size_t>(fixed(std::min(usual_letters.find(letter), usual_letters.size()), 6));
    letter = usual < usual_letters.size() ? usual_letters[usual]
                                          : static_cast<char>(fixed(static_cast<unsigned char>(letter), 8));
  }
  return value;
}

void Packer::value(const TypeInfo& type, void* value, const MemberInfo* field) {
  if (++depth_ > deepest) throw Refused{"it is nested too deeply"};
  switch (type.kind) {
    case TypeKind::boolean: *static_cast<bool*>(value) = flag(*static_cast<bool*>(value)); break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer: integer(type, value, field); break;
    case TypeKind::real: real(type, value, field); break;
    case TypeKind::enumeration: enumeration(type, value); break;
    case TypeKind::name: *static_cast<Name*>(value) = text(std::string{static_cast<Name*>(value)->view()}); break;
    case TypeKind::text: *static_cast<Text*>(value) = text(std::string{static_cast<Text*>(value)->view()}); break;
    case TypeKind::list:
      if (const std::size_t items = count(item_count(type, value), type.item().size); is_reading_)
        reset_list(type, value, items);
      [[fallthrough]];
    case TypeKind::array:
      for (std::size_t i = 0; i < item_count(type, value); ++i)
        this->value(type.item(), item_of(type, value, i), field);
      break;
    case TypeKind::structure:
      for (const MemberInfo& member : type.members) this->value(*member.type, field_of(value, member), &member);
      break;
    case TypeKind::any: fail("a level code cannot hold an Any");
  }
  --depth_;
}

std::uint64_t hash_of_packing(const TypeInfo& type) {
  std::vector<const TypeInfo*> outer;
  return hash_within(type, outer);
}

}  // namespace orrery::edit
