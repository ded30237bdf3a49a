#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

enum class TypeKind : std::uint8_t {
  boolean,
  signed_integer,
  unsigned_integer,
  real,
  enumeration,
  name,
  text,
  list,
  array,
  structure,
  any,
};

/// Who may see a field when a server replicates it.
enum class Audience : std::uint8_t { server, owner, everyone };

/// What a description says about a field or an enum's value besides its name.
struct Attributes {
  std::vector<std::string_view> old_names;
  bool has_range = false;
  double low = 0, high = 0;
  /// Without one, a field of a component or a cue is the server's alone, and one further in is seen with what holds it.
  std::optional<Audience> audience;
  double precision = 0;  ///< The step to which a server rounds its floats; 0 to send them whole.
};

struct TypeInfo;

/// A struct's field, or one of an enum's values.
struct MemberInfo {
  std::string_view name;
  const TypeInfo* type = nullptr;  ///< Of a field.
  std::size_t offset = 0;          ///< Of a field, in bytes.
  std::int64_t value = 0;          ///< Of an enum's value.
  Attributes attributes;
};

/// A described type, for code that handles every type alike. `type_of<T>()` gives one object per type, so addresses can
/// be compared. Any described value can be moved to another address by copying its bytes.
struct TypeInfo {
  std::string name;
  std::vector<std::string> old_names;
  /// That of each field with none of its own, and of the component itself if it has no fields.
  std::optional<Audience> audience;
  /// From 1, for use as an array index. It differs between runs, so it must never decide an order or reach the state.
  std::uint32_t index = 0;
  TypeKind kind = TypeKind::structure;
  std::size_t size = 0;
  /// Whether a value is exactly its bytes: no padding, no memory of its own, and fields laid out as described.
  bool is_plain = true;
  bool is_signed = false;
  std::vector<MemberInfo> members;
  const TypeInfo& (*item)() = nullptr;  ///< Of a list or an array. A function, since a type may hold a list of itself.
  std::size_t item_count = 0;           ///< Of an array.
  /// Components that an entity gets along with this one.
  std::vector<const TypeInfo*> needs;

  /// Builds the default value in raw memory.
  void (*construct)(void* at) = nullptr;
  /// Both null when bytes can simply be copied and dropped. `copy` builds in raw memory.
  void (*copy)(void* to, const void* from, std::size_t count) = nullptr;
  void (*destroy)(void* at, std::size_t count) = nullptr;

  /// The member with this name, now or formerly; null if there is none.
  const MemberInfo* member(std::string_view wanted) const;
  std::vector<std::string_view> member_names() const;
};

/// Every type of the program that has that name, or had it before. Namespaces are no part of a name, so there may be
/// several, in an order that must not decide anything.
std::vector<const TypeInfo*> types_called(std::string_view name);

}  // namespace orrery
