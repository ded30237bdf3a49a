#include "orrery/archive/detail/conversion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "orrery/archive/detail/matching.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery::archive {
namespace {

/// Any 64-bit integer, signed or not.
struct Whole {
  bool is_negative = false;
  std::uint64_t magnitude = 0;

  double real() const { return is_negative ? -static_cast<double>(magnitude) : static_cast<double>(magnitude); }
  bool operator==(const Whole&) const = default;
};

Whole whole_of(const StoredType& stored, std::uint64_t bits) {
  const auto extended = static_cast<std::uint64_t>(stored.integer(bits));
  const bool is_negative = stored.is_signed && stored.integer(bits) < 0;
  return {is_negative, is_negative ? 0 - extended : extended};
}

Whole nearest_whole(double real) {
  const double size = std::isnan(real) ? 0 : std::round(std::abs(real));
  return {real < 0 && size > 0, size >= 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(size)};
}

bool set_whole(Whole whole, const TypeInfo& type, void* value) {
  const std::uint64_t most =
      type.kind == TypeKind::boolean ? 1 : UINT64_MAX >> (64 - 8 * type.size + (type.is_signed ? 1 : 0));
  const std::uint64_t kept = std::min(whole.magnitude, !whole.is_negative ? most : type.is_signed ? most + 1 : 0);
  set_integer(type, value, static_cast<std::int64_t>(whole.is_negative ? 0 - kept : kept));
  return kept == whole.magnitude;
}

}  // namespace

bool convert_number(const StoredType& stored, std::uint64_t bits, const TypeInfo& type, void* value) {
  const bool was_real = stored.kind == TypeKind::real;
  const Whole whole = was_real ? nearest_whole(stored.real(bits)) : whole_of(stored, bits);
  const double real = was_real ? stored.real(bits) : whole.real();
  if (type.kind != TypeKind::real) return set_whole(whole, type, value) && whole.real() == real;

  constexpr double largest = std::numeric_limits<float>::max();
  set_real(type, value, type.size == sizeof(float) && std::isfinite(real) ? std::clamp(real, -largest, largest) : real);
  const double now = get_real(type, value);
  return was_real ? now == real || std::isnan(real) : nearest_whole(now) == whole;
}

EnumMap::EnumMap(const StoredType& stored, const TypeInfo& type)
    : stored_(stored), type_(type), matches_(match_members(stored, type)) {
  // Code may use an enum that counts 0, 1, 2... as an index, so a file must not give one a value that it does not list.
  const auto count = static_cast<std::int64_t>(type.members.size());
  const bool counts_up = count >= 2 && std::ranges::all_of(type.members, [count](const MemberInfo& member) {
                           return member.value >= 0 && member.value < count;
                         });
  may_be_flags_ = !counts_up || count == 3;
  keeps_any_number_ = !counts_up;
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    if (!matches_[i] || matches_[i]->value != stored.members[i].value) keeps_any_number_ = false;
  }
}

bool EnumMap::convert(std::uint64_t bits, void* value) const {
  const auto match_of = [this](const StoredMember* was) {
    return matches_[static_cast<std::size_t>(was - stored_.members.data())];
  };
  if (const StoredMember* was = stored_.member_with(stored_.integer(bits))) {
    if (match_of(was)) set_integer(type_, value, match_of(was)->value);
    return match_of(was) != nullptr;
  }
  if (keeps_any_number_) return set_whole(whole_of(stored_, bits), type_, value);
  if (!may_be_flags_ && bits != 0) return false;

  std::int64_t flags = 0;
  bool is_whole = true;
  for (std::uint64_t left = bits; left != 0; left &= left - 1) {
    const StoredMember* was = stored_.member_with(stored_.integer(std::uint64_t{1} << std::countr_zero(left)));
    if (!was) return false;
    flags |= match_of(was) ? match_of(was)->value : 0;
    is_whole = is_whole && match_of(was);
  }
  set_integer(type_, value, flags);
  return is_whole;
}

}  // namespace orrery::archive
