#include <algorithm>

#include "orrery/core/any.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

void compare(const TypeInfo& type, const void* before, const void* after, const std::string& path,
             std::vector<FieldChange>& changes) {
  if (hash_values(type, before, 1) == hash_values(type, after, 1)) return;

  if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) {
      compare(*field.type, field_of(before, field), field_of(after, field),
              concat(path, path.empty() ? "" : ".", field.name), changes);
    }
    return;
  }
  if (type.item) {
    const std::size_t had = item_count(type, before), has = item_count(type, after);
    if (had != has) changes.push_back({path, concat(had, " items"), concat(has, " items")});
    for (std::size_t i = 0; i < std::min(had, has); ++i) {
      compare(type.item(), item_of(type, before, i), item_of(type, after, i), concat(path, "[", i, "]"), changes);
    }
    return;
  }
  if (type.kind == TypeKind::any) {
    const Any &was = *static_cast<const Any*>(before), &is = *static_cast<const Any*>(after);
    if (was.type() == is.type()) return compare(*is.type(), was.data(), is.data(), path, changes);
  }
  changes.push_back({path, to_string(type, before), to_string(type, after)});
}

}  // namespace

std::vector<FieldChange> changed_fields(const TypeInfo& type, const void* before, const void* after) {
  std::vector<FieldChange> changes;
  compare(type, before, after, "", changes);
  return changes;
}

std::string to_string(const TypeInfo& type, const void* value) {
  std::string parts;
  const auto add = [&parts](const std::string& part) { parts += (parts.empty() ? "" : ", ") + part; };
  switch (type.kind) {
    case TypeKind::boolean: return concat(*static_cast<const bool*>(value));
    case TypeKind::signed_integer: return concat(get_integer(type, value));
    case TypeKind::unsigned_integer: return concat(static_cast<std::uint64_t>(get_integer(type, value)));
    case TypeKind::real:
      return type.size == sizeof(float) ? concat(*static_cast<const float*>(value)) : concat(get_real(type, value));
    case TypeKind::enumeration: {
      const auto found = std::ranges::find(type.members, get_integer(type, value), &MemberInfo::value);
      return found != type.members.end() ? std::string{found->name} : concat(get_integer(type, value));
    }
    case TypeKind::name: return concat('"', *static_cast<const Name*>(value), '"');
    case TypeKind::text: return concat('"', *static_cast<const Text*>(value), '"');
    case TypeKind::list:
    case TypeKind::array:
      for (std::size_t i = 0; i < item_count(type, value); ++i) add(to_string(type.item(), item_of(type, value, i)));
      return concat('[', parts, ']');
    case TypeKind::structure:
      for (const MemberInfo& field : type.members) {
        add(concat(field.name, " = ", to_string(*field.type, field_of(value, field))));
      }
      return concat('{', parts, '}');
    case TypeKind::any: break;
  }
  const Any& any = *static_cast<const Any*>(value);
  return any.empty() ? "nothing" : any.type()->name + to_string(*any.type(), any.data());
}

}  // namespace orrery
