#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/type_info.hpp"

// A file's description of its own types.

namespace orrery::archive {

struct StoredType;

struct StoredMember {
  std::string_view name;
  const StoredType* type = nullptr;  ///< Of a field.
  std::int64_t value = 0;            ///< Of an enum's value.
};

/// A TypeInfo as it was when the file was written.
struct StoredType {
  std::string_view name;
  TypeKind kind = TypeKind::structure;
  std::size_t size = 0;  ///< Of a number or an enum.
  bool is_signed = false;
  /// Whether another type had this name before. If not, the file is from before any such renaming.
  bool has_reused_name = false;
  std::vector<StoredMember> members;  ///< An enum's are by rising value.
  const StoredType* item = nullptr;
  std::size_t item_count = 0;

  /// The value of an integer or enum with these bits.
  std::int64_t integer(std::uint64_t bits) const;
  double real(std::uint64_t bits) const;
  /// Of an enum; null if it lists no such value.
  const StoredMember* member_with(std::int64_t value) const;
};

/// Whether a type of this kind is stored as its own bytes.
constexpr bool is_scalar(TypeKind kind) {
  return kind == TypeKind::boolean || kind == TypeKind::signed_integer || kind == TypeKind::unsigned_integer ||
         kind == TypeKind::real || kind == TypeKind::enumeration;
}

class SchemaWriter {
 public:
  /// Adds the type if it is new.
  std::uint32_t number_of(const TypeInfo& type);
  /// Writes the types that were added, and all that they are made of.
  void write(Bytes& out);

 private:
  std::vector<const TypeInfo*> types_;
  std::unordered_map<const TypeInfo*, std::uint32_t> numbers_;
};

/// The names are views of what `reader` reads.
std::vector<StoredType> read_schema(ByteReader& reader);

/// Reads the number of a type.
const StoredType& read_type(ByteReader& reader, const std::vector<StoredType>& types);

}  // namespace orrery::archive
