#include "orrery/archive/detail/schema.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/refusal.hpp"

namespace orrery::archive {
namespace {

/// A kind is stored as its position here, which never changes.
constexpr std::array kinds{TypeKind::boolean,
                           TypeKind::signed_integer,
                           TypeKind::unsigned_integer,
                           TypeKind::real,
                           TypeKind::enumeration,
                           TypeKind::name,
                           TypeKind::text,
                           TypeKind::list,
                           TypeKind::array,
                           TypeKind::structure,
                           TypeKind::any};

/// It is added to the kind.
constexpr std::size_t reused_name_flag = 16;

bool has_reused_name(const TypeInfo& type) {
  return std::ranges::any_of(types_called(type.name), [&](const TypeInfo* other) { return other->name != type.name; });
}

/// Messages quote these, so they must be short and hold nothing that a terminal would obey.
std::string_view read_name(ByteReader& reader) {
  const std::string_view name = reader.text();
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7f; };
  if (name.empty() || name.size() > 1024 || std::ranges::any_of(name, is_control)) {
    impossible("a type or a member has a name that no program could give it");
  }
  return name;
}

void read_members(ByteReader& reader, StoredType& type, const std::vector<StoredType>& types, std::size_t& total) {
  const std::size_t count = reader.up_to(reader.left(), "the number of a type's members");
  keep_within(total += count, limits::members, "fields and enum values");
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < count; ++i) {
    StoredMember& member = type.members.emplace_back(StoredMember{names.emplace_back(read_name(reader))});
    if (type.kind == TypeKind::structure) {
      member.type = &read_type(reader, types);
    } else {
      member.value = static_cast<std::int64_t>(reader.varint());
    }
  }
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    impossible(type.name, " has two members called ", *twice);
  }
  if (type.kind == TypeKind::enumeration) {
    std::ranges::sort(type.members, {}, [](const StoredMember& each) { return std::pair{each.value, each.name}; });
  }
}

void read_size(ByteReader& reader, StoredType& type) {
  type.size = reader.up_to(8, "a number's size");
  const bool fits_kind =
      type.kind == TypeKind::boolean ? type.size == 1 : type.kind != TypeKind::real || type.size >= 4;
  if (!std::has_single_bit(type.size) || !fits_kind) impossible(type.name, " has ", type.size, " bytes");
  type.is_signed =
      type.kind == TypeKind::enumeration ? reader.up_to(1, "a flag") != 0 : type.kind == TypeKind::signed_integer;
}

}  // namespace

std::int64_t StoredType::integer(std::uint64_t bits) const {
  const std::size_t unused = is_signed ? 64 - 8 * size : 0;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

double StoredType::real(std::uint64_t bits) const {
  return size == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

const StoredMember* StoredType::member_with(std::int64_t value) const {
  const auto found = std::ranges::lower_bound(members, value, {}, &StoredMember::value);
  return found != members.end() && found->value == value ? &*found : nullptr;
}

std::uint32_t SchemaWriter::number_of(const TypeInfo& type) {
  const auto [entry, is_new] = numbers_.try_emplace(&type, static_cast<std::uint32_t>(types_.size()));
  if (is_new) types_.push_back(&type);
  return entry->second;
}

void SchemaWriter::write(Bytes& out) {
  Bytes all;
  std::size_t members = 0;
  for (std::size_t i = 0; i < types_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    const TypeInfo& type = *types_[i];
    const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, type.kind) - kinds.begin());
    put_varint(all, kind + (has_reused_name(type) ? reused_name_flag : 0));
    put_text(all, type.name);
    if (is_scalar(type.kind)) put_varint(all, type.size);
    if (type.kind == TypeKind::enumeration) put_varint(all, type.is_signed ? 1 : 0);
    if (type.item) put_varint(all, number_of(type.item()));
    if (type.kind == TypeKind::array) put_varint(all, type.item_count);
    if (type.kind == TypeKind::enumeration || type.kind == TypeKind::structure) put_varint(all, type.members.size());
    for (const MemberInfo& member : type.members) {
      put_text(all, member.name);
      put_varint(all, member.type ? number_of(*member.type) : static_cast<std::uint64_t>(member.value));
    }
    members += type.members.size();
  }
  keep_within(types_.size(), limits::types, "types");
  keep_within(members, limits::members, "fields and enum values");
  put_varint(out, types_.size());
  put_bytes(out, all);
}

const StoredType& read_type(ByteReader& reader, const std::vector<StoredType>& types) {
  const std::uint64_t number = reader.varint();
  if (number >= types.size()) impossible("it names type ", number, " of ", types.size());
  return types[static_cast<std::size_t>(number)];
}

std::vector<StoredType> read_schema(ByteReader& reader) {
  const std::size_t count = reader.up_to(reader.left(), "the number of types");
  keep_within(count, limits::types, "types");
  std::vector<StoredType> types(count);
  std::size_t members = 0;
  for (StoredType& type : types) {
    const std::size_t kind = reader.up_to(2 * reused_name_flag - 1, "a type's kind");
    if (kind % reused_name_flag >= kinds.size()) impossible("a type is of kind ", kind);
    type.kind = kinds[kind % reused_name_flag];
    type.has_reused_name = kind >= reused_name_flag;
    type.name = read_name(reader);
    if (is_scalar(type.kind)) read_size(reader, type);
    if (type.kind == TypeKind::list || type.kind == TypeKind::array) type.item = &read_type(reader, types);
    if (type.kind == TypeKind::array) type.item_count = reader.up_to(limits::rows, "an array's length");
    if (type.kind == TypeKind::enumeration || type.kind == TypeKind::structure)
      read_members(reader, type, types, members);
  }
  return types;
}

}  // namespace orrery::archive
