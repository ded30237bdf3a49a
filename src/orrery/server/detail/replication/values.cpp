#include "orrery/server/detail/replication/values.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery::replication {
namespace {

using Kind = Leaf::Kind;

/// Lists and Anys that are nested further in are sent empty.
constexpr unsigned deepest = 64;

std::size_t items_shown(const Leaf& leaf, const void* holder, unsigned depth) {
  return depth < deepest ? item_count(*leaf.type, leaf.in(holder)) : 0;
}

/// Null if it is to be sent empty.
const Layout* layout_shown(const Leaf& leaf, const Any& any, unsigned depth) {
  const Layout* layout = any.empty() || depth >= deepest ? nullptr : &layout_of(*any.type(), leaf.viewer);
  return layout && layout->is_seen ? layout : nullptr;
}

template <class T>
const T& field(const Leaf& leaf, const void* holder) {
  return *static_cast<const T*>(leaf.in(holder));
}

bool is_comparable(const Leaf& leaf) { return !leaf.is_bulky() && !leaf.is_reference(); }

}  // namespace

std::uint64_t Digest::of_all(const Layout& layout, const void* value, unsigned depth) {
  std::uint64_t hash = 0;
  for (const Leaf& leaf : layout.leaves) hash = (std::rotl(hash, 23) ^ of(leaf, value, depth)) * 0x9e3779b97f4a7c15;
  return hash;
}

std::uint64_t Digest::of(const Leaf& leaf, const void* holder, unsigned depth) {
  ++weight_;
  switch (leaf.kind) {
    case Kind::entity:
    case Kind::level:
      if (const std::uint64_t id = leaf.get(holder); id != 0) references_.push_back({&leaf, id, position_});
      ++position_;
      return 0;
    case Kind::text:
      weight_ += static_cast<std::uint32_t>(field<Text>(leaf, holder).size());
      return hash_text(field<Text>(leaf, holder));
    case Kind::list: {
      const std::size_t count = items_shown(leaf, holder, depth);
      std::uint64_t hash = count;
      for (std::size_t i = 0; i < count; ++i)
        hash = mix(hash + 1) ^ of_all(*leaf.item, item_of(*leaf.type, leaf.in(holder), i), depth + 1);
      return hash;
    }
    case Kind::any: {
      const Any& any = field<Any>(leaf, holder);
      const Layout* layout = layout_shown(leaf, any, depth);
      return layout ? mix(layout->type->index, of_all(*layout, any.data(), depth + 1)) : 0;
    }
    default: return leaf.get(holder);
  }
}

void ValueWriter::put_value(BitWriter& out, const Layout& layout, const void* value, const void* before,
                            unsigned depth) {
  for (const Leaf& leaf : layout.leaves) {
    if (!is_comparable(leaf) || out.put_flag(leaf.get(value) != leaf.get(before))) put_leaf(out, leaf, value, depth);
  }
}

void ValueWriter::put_leaf(BitWriter& out, const Leaf& leaf, const void* holder, unsigned depth) {
  if (leaf.is_number()) return out.put_number(leaf.get(holder));
  if (!leaf.is_bulky()) return out.put_number(to_wire(leaf, leaf.get(holder)));
  if (leaf.kind == Kind::text) {
    const std::string_view text = field<Text>(leaf, holder);
    out.put_number(text.size());
    return out.put_bytes(std::as_bytes(std::span{text}));
  }
  if (leaf.kind == Kind::any) {
    const Any& any = field<Any>(leaf, holder);
    const Layout* layout = layout_shown(leaf, any, depth);
    if (!out.put_flag(layout != nullptr)) return;
    out.put_number(id_of(*layout));
    return put_value(out, *layout, any.data(), layout->sample.data(), depth + 1);
  }
  const std::size_t count = items_shown(leaf, holder, depth);
  out.put_number(count);
  const void* before = leaf.item->sample.data();
  for (std::size_t i = 0; i < count; ++i) {
    const void* item = item_of(*leaf.type, leaf.in(holder), i);
    put_value(out, *leaf.item, item, std::exchange(before, item), depth + 1);
  }
}

void ValueReader::spend(std::size_t count, std::size_t size) {
  if (count > bytes_left_ / size) refuse("more than a client has room for");
  bytes_left_ -= count * size;
}

void ValueReader::take_value(BitReader& in, const Layout& layout, void* value, const void* before, unsigned depth) {
  for (const Leaf& leaf : layout.leaves) {
    if (!is_comparable(leaf) || in.flag()) {
      take_leaf(in, leaf, value, depth);
    } else {
      leaf.set(value, leaf.get(before));
    }
  }
}

void ValueReader::take_leaf(BitReader& in, const Leaf& leaf, void* holder, unsigned depth) {
  if (leaf.is_number()) return leaf.set(holder, in.number());
  if (!leaf.is_bulky()) return leaf.set(holder, from_wire(leaf, in.number()));
  if (depth > deepest) refuse("values that are nested too deeply");
  void* into = leaf.in(holder);
  if (leaf.kind == Kind::text) {
    Bytes bytes;
    in.take_bytes(in.below(in.left() + 1, "too long a text"), bytes);
    *static_cast<Text*>(into) = std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    return;
  }
  if (leaf.kind == Kind::any) {
    Any& any = *static_cast<Any*>(into) = {};
    if (!in.flag()) return;
    const Layout& layout = take_layout(in);
    spend(1, layout.type->size);
    any = layout.sample;
    return take_value(in, layout, any.data(), layout.sample.data(), depth + 1);
  }
  const bool is_list = leaf.type->kind == TypeKind::list;
  const std::size_t count = in.below(is_list ? UINT32_MAX : leaf.type->item_count + 1, "too long a list");
  spend(count, leaf.item->type->size);
  if (is_list) reset_list(*leaf.type, into, count);
  const void* before = leaf.item->sample.data();
  for (std::size_t i = 0; i < count && !leaf.item->leaves.empty(); ++i) {
    void* item = item_of(*leaf.type, into, i);
    take_value(in, *leaf.item, item, std::exchange(before, item), depth + 1);
  }
}

}  // namespace orrery::replication
