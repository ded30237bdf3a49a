#include "orrery/core/reflect.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "orrery/core/any.hpp"
#include "orrery/core/detail/layout.hpp"
#include "orrery/core/text.hpp"

namespace orrery {

static_assert(std::endian::native == std::endian::little, "integers and checksums are read as little-endian");

void construct_defaults(const TypeInfo& type, void* at, std::size_t count) {
  auto* const values = static_cast<std::byte*>(at);
  if (type.kind == TypeKind::any) return void(std::uninitialized_default_construct_n(static_cast<Any*>(at), count));
  if (count > 0) type.construct(values);
  for (std::size_t done = 1; done < count; done *= 2) {
    copy_construct(type, values + done * type.size, values, std::min(done, count - done));
  }
}

void assign(const TypeInfo& type, void* to, const void* from) {
  if (type.destroy) type.destroy(to, 1);
  copy_construct(type, to, from);
}

std::int64_t get_integer(const TypeInfo& type, const void* value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, value, type.size);
  const std::size_t unused = type.is_signed ? 64 - 8 * type.size : 0;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

void set_integer(const TypeInfo& type, void* value, std::int64_t number) { std::memcpy(value, &number, type.size); }

double get_real(const TypeInfo& type, const void* value) {
  return type.size == sizeof(float) ? *static_cast<const float*>(value) : *static_cast<const double*>(value);
}

void set_real(const TypeInfo& type, void* value, double number) {
  if (type.size == sizeof(float)) {
    *static_cast<float*>(value) = static_cast<float>(number);
  } else {
    *static_cast<double*>(value) = number;
  }
}

std::size_t item_count(const TypeInfo& type, const void* value) {
  return type.kind == TypeKind::list ? static_cast<const detail::RawList*>(value)->size : type.item_count;
}

void* item_of(const TypeInfo& type, void* value, std::size_t index) {
  void* items = type.kind == TypeKind::list ? static_cast<detail::RawList*>(value)->items : value;
  return static_cast<std::byte*>(items) + index * type.item().size;
}

const void* item_of(const TypeInfo& type, const void* value, std::size_t index) {
  return item_of(type, const_cast<void*>(value), index);
}

void reset_list(const TypeInfo& type, void* value, std::size_t count) {
  auto& list = *static_cast<detail::RawList*>(value);
  if (list.items) {
    type.destroy(value, 1);
    type.construct(value);
  }
  if (count == 0) return;
  const TypeInfo& item = type.item();
  list.reserve(count, item.size);
  construct_defaults(item, list.items, count);
  list.size = static_cast<std::uint32_t>(count);
}

std::size_t owned_bytes(const TypeInfo& type, const void* values, std::size_t count) {
  if (!type.destroy) return 0;
  thread_local detail::Layouts layouts;
  std::size_t bytes = 0;
  for (const detail::Layout::Owner& owner : layouts.of(type).owners) {
    for (std::size_t i = 0; i < count; ++i) {
      const void* value = static_cast<const std::byte*>(values) + i * type.size + owner.offset;
      if (owner.kind == TypeKind::list) {
        const auto& list = *static_cast<const detail::RawList*>(value);
        bytes +=
            list.size * owner.item->size + (owner.item->destroy ? owned_bytes(*owner.item, list.items, list.size) : 0);
      } else if (owner.kind == TypeKind::text) {
        bytes += static_cast<const Text*>(value)->size();
      } else if (const Any& any = *static_cast<const Any*>(value); !any.empty()) {
        bytes += any.type()->size + (any.type()->destroy ? owned_bytes(*any.type(), any.data()) : 0);
      }
    }
  }
  return bytes;
}

void visit_each(const TypeInfo& type, void* value, const TypeInfo& wanted, Delegate<void(void*)> visit) {
  if (&type == &wanted) {
    visit(value);
  } else if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) visit_each(*field.type, field_of(value, field), wanted, visit);
  } else if (type.item) {
    for (std::size_t i = 0; i < item_count(type, value); ++i) {
      visit_each(type.item(), item_of(type, value, i), wanted, visit);
    }
  } else if (type.kind == TypeKind::any) {
    Any& any = *static_cast<Any*>(value);
    if (!any.empty()) visit_each(*any.type(), any.data(), wanted, visit);
  }
}

}  // namespace orrery
