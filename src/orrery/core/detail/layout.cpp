#include "orrery/core/detail/layout.hpp"

#include <cstring>

#include "orrery/core/any.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/text.hpp"

namespace orrery::detail {
namespace {

void flatten(Layout& layout, const TypeInfo& type, std::size_t offset) {
  if (type.is_plain) {
    if (layout.runs.empty() || layout.runs.back().offset + layout.runs.back().size != offset ||
        layout.runs.back().packed + layout.runs.back().size != layout.packed_size) {
      layout.runs.push_back({offset, layout.packed_size, 0});
    }
    layout.runs.back().size += type.size;
    layout.packed_size += type.size;
  } else if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) flatten(layout, *field.type, offset + field.offset);
  } else if (type.kind == TypeKind::array) {
    for (std::size_t i = 0; i < type.item_count; ++i) flatten(layout, type.item(), offset + i * type.item().size);
  } else {
    layout.owners.push_back({offset, layout.packed_size, type.kind, type.item ? &type.item() : nullptr});
    layout.packed_size += sizeof(std::uint64_t);
  }
}

/// For the few bytes that are usual, this is far quicker than a library call.
bool are_same_bytes(const std::byte* a, const std::byte* b, std::size_t size) {
  if (size > 64) return std::memcmp(a, b, size) == 0;
  std::size_t at = 0;
  for (; at + 8 <= size; at += 8) {
    if (std::memcmp(a + at, b + at, 8) != 0) return false;
  }
  while (at < size && a[at] == b[at]) ++at;
  return at == size;
}

bool are_all_same(Layouts& layouts, const TypeInfo& type, const void* these, const void* those, std::size_t count) {
  const auto *a = static_cast<const std::byte*>(these), *b = static_cast<const std::byte*>(those);
  if (type.is_plain) return are_same_bytes(a, b, count * type.size);
  const Layout& layout = layouts.of(type);
  const auto has_same = [&](const Layout::Owner& owner) {
    const void *left = a + owner.offset, *right = b + owner.offset;
    if (owner.kind == TypeKind::text)
      return static_cast<const Text*>(left)->view() == static_cast<const Text*>(right)->view();
    if (owner.kind == TypeKind::list) {
      const RawList &x = *static_cast<const RawList*>(left), &y = *static_cast<const RawList*>(right);
      return x.size == y.size && (x.size == 0 || are_all_same(layouts, *owner.item, x.items, y.items, x.size));
    }
    const Any &x = *static_cast<const Any*>(left), &y = *static_cast<const Any*>(right);
    return x.type() == y.type() && (x.empty() || are_all_same(layouts, *x.type(), x.data(), y.data(), 1));
  };
  for (; count > 0; --count, a += type.size, b += type.size) {
    for (const Layout::Run& run : layout.runs) {
      if (!are_same_bytes(a + run.offset, b + run.offset, run.size)) return false;
    }
    for (const Layout::Owner& owner : layout.owners) {
      if (!has_same(owner)) return false;
    }
  }
  return true;
}

}  // namespace

bool are_same(const TypeInfo& type, const void* a, const void* b) {
  thread_local Layouts layouts;
  return are_all_same(layouts, type, a, b, 1);
}

const Layout& Layouts::add(const TypeInfo& type) {
  auto layout = std::make_unique<Layout>();
  flatten(*layout, type, 0);
  layout->name_hash = hash_text(type.name);
  if (type.index >= known_.size()) known_.resize(type.index + 1);
  return *(known_[type.index] = std::move(layout));
}

}  // namespace orrery::detail
