#include "orrery/content/detail/components.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/family.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {

const TypeInfo* settable_component(const Game& game, std::string_view name) {
  const TypeInfo* type = game.find_component(name);
  return type == &type_of<Family>() ? nullptr : type;  // Links that the world did not make would corrupt it.
}

void* find(BundledEntity& entity, const TypeInfo& type) {
  for (Any& component : entity.components) {
    if (component.type() == &type) return component.data();
  }
  return nullptr;
}

void* ensure(BundledEntity& entity, const TypeInfo& type) {
  if (void* found = find(entity, type)) return found;
  void* added = entity.components.push_back(Any{type}).data();
  for (const TypeInfo* needed : type.needs) ensure(entity, *needed);
  return added;
}

std::int64_t bytes_of(const TypeInfo& type, const void* value) {
  auto bytes = static_cast<std::int64_t>(type.size);
  if (!type.copy) return bytes;
  if (type.kind == TypeKind::text) return bytes + std::ssize(*static_cast<const Text*>(value));
  if (type.kind == TypeKind::any) {
    const Any& any = *static_cast<const Any*>(value);
    return any.empty() ? bytes : bytes + bytes_of(*any.type(), any.data());
  }
  for (const MemberInfo& field : type.members) bytes += bytes_of(*field.type, field_of(value, field));
  for (std::size_t i = 0; type.item && i < item_count(type, value); ++i) {
    bytes += bytes_of(type.item(), item_of(type, value, i));
  }
  return bytes;
}

}  // namespace orrery::content
