#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "orrery/archive/detail/schema.hpp"

// Stored numbers and enum values, for fields whose type has changed.

namespace orrery::archive {

constexpr bool is_number(TypeKind kind) { return is_scalar(kind) && kind != TypeKind::enumeration; }

/// Sets a bool, integer or float to the nearest that it can hold, and returns whether that is the same number.
bool convert_number(const StoredType& stored, std::uint64_t bits, const TypeInfo& type, void* value);

/// Takes an enum's stored values to today's, by name.
class EnumMap {
 public:
  EnumMap(const StoredType& stored, const TypeInfo& type);

  /// Returns whether all of it came through. Otherwise it sets what is left of a set of flags, or else nothing.
  bool convert(std::uint64_t bits, void* value) const;

 private:
  const StoredType& stored_;
  const TypeInfo& type_;
  std::vector<const MemberInfo*> matches_;
  bool may_be_flags_ = false;
  bool keeps_any_number_ = false;
};

}  // namespace orrery::archive
