#include "orrery/core/type_info.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "orrery/core/describe.hpp"
#include "orrery/core/detail/type_index.hpp"
#include "orrery/core/message.hpp"

namespace orrery {
namespace {

/// Made on first use, which may come before `main`.
std::mutex& types_mutex() {
  static std::mutex mutex;
  return mutex;
}

using TypesByName = std::unordered_map<std::string_view, std::vector<const TypeInfo*>>;

/// Under their old names too.
TypesByName& all_types() {
  static auto* const types = new TypesByName;
  return *types;
}

void file_under(std::string_view name, const TypeInfo& type) {
  std::vector<const TypeInfo*>& types = all_types()[name];
  if (types.empty() || types.back() != &type) types.push_back(&type);
}

}  // namespace

std::vector<const TypeInfo*> types_called(std::string_view name) {
  const std::scoped_lock lock{types_mutex()};
  const auto found = all_types().find(name);
  return found != all_types().end() ? found->second : std::vector<const TypeInfo*>{};
}

const MemberInfo* TypeInfo::member(std::string_view wanted) const {
  for (const MemberInfo& candidate : members) {
    if (candidate.name == wanted) return &candidate;
  }
  for (const MemberInfo& candidate : members) {
    if (std::ranges::count(candidate.attributes.old_names, wanted) > 0) return &candidate;
  }
  return nullptr;
}

std::vector<std::string_view> TypeInfo::member_names() const {
  std::vector<std::string_view> names;
  names.reserve(members.size());
  for (const MemberInfo& each : members) names.push_back(each.name);
  return names;
}

namespace detail {

TypeBuilder::TypeBuilder(const Basics& basics) : type_(new TypeInfo) {
  type_->name = basics.name;
  type_->index = next_index<TypeInfo>();
  type_->kind = basics.kind;
  type_->size = basics.size;
  type_->is_signed = basics.is_signed;
  type_->item = basics.item;
  type_->construct = basics.construct;
  type_->copy = basics.copy;
  type_->destroy = basics.destroy;
}

void TypeBuilder::type(std::initializer_list<Attribute> attributes) {
  for (const Attribute& attribute : attributes) {
    if (attribute.old_name) type_->old_names.emplace_back(attribute.old_name);
    if (attribute.audience) type_->audience = attribute.audience;
  }
}

void TypeBuilder::add_member(const char* name, const TypeInfo* type, std::size_t offset, std::int64_t value,
                             std::initializer_list<Attribute> attributes) {
  Attributes all{.audience = type_->audience};
  for (const Attribute& attribute : attributes) {
    if (attribute.old_name) all.old_names.emplace_back(attribute.old_name);
    if (attribute.audience) all.audience = attribute.audience;
    if (attribute.precision > 0) all.precision = attribute.precision;
    if (attribute.has_range) {
      all.has_range = true;
      all.low = attribute.low;
      all.high = attribute.high;
    }
  }
  type_->members.push_back({name, type, offset, value, all});
}

void TypeBuilder::add_need(const TypeInfo& needed) {
  for (const TypeInfo* indirect : needed.needs) add_need(*indirect);
  if (std::ranges::count(type_->needs, &needed) == 0) type_->needs.push_back(&needed);
}

void TypeBuilder::set_argument(const TypeInfo& argument) {
  for (const std::string& old : argument.old_names) type_->old_names.push_back(concat(type_->name, "<", old, ">"));
  type_->name += concat("<", argument.name, ">");
}

const TypeInfo& TypeBuilder::finish() {
  TypeInfo& type = *type_;
  type.is_plain = type.copy == nullptr;
  if (type.kind == TypeKind::signed_integer) type.name = concat("i", type.size * 8);
  if (type.kind == TypeKind::unsigned_integer) type.name = concat("u", type.size * 8);
  if (type.kind == TypeKind::real) type.name = concat("f", type.size * 8);
  if (type.kind == TypeKind::array) {
    type.item_count = type.size / type.item().size;
    type.is_plain = type.item().is_plain;
  }
  if (type.kind == TypeKind::structure) {
    std::size_t end = 0;
    for (const MemberInfo& field : type.members) {
      type.is_plain = type.is_plain && field.type->is_plain && field.offset == end;
      end += field.type->size;
    }
    type.is_plain = type.is_plain && end == type.size;
  }
  const std::scoped_lock lock{types_mutex()};
  file_under(type.name, type);
  for (const std::string& old : type.old_names) file_under(old, type);
  return type;
}

}  // namespace detail
}  // namespace orrery
