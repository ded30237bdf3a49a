#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/core/detail/layout.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

using detail::Layout;

/// Lays values out with no padding or pointers, and hashes the result. A list, text or Any stands as the hash of its
/// content. Packing goes part by part across all the values, so that the inner loops are simple.
class Packer {
 public:
  std::uint64_t hash(const TypeInfo& type, const void* values, std::size_t count) {
    if (count == 0) return 0;
    return type.is_plain ? hash_bytes(values, count * type.size)
                         : hash_packed(type, static_cast<const std::byte*>(values), count);
  }

 private:
  /// `count` values, and where they go.
  struct Route {
    const std::byte* from;
    std::size_t from_stride;
    std::byte* to;
    std::size_t to_stride, count;
  };

  std::uint64_t hash_packed(const TypeInfo& type, const std::byte* values, std::size_t count) {
    const Layout& layout = layouts_.of(type);
    const std::size_t start = used_, stride = layout.packed_size;
    used_ += count * stride;
    if (used_ >= bytes_.size()) bytes_.resize(2 * used_ + 1);
    for (const Layout::Run& run : layout.runs)
      copy({values + run.offset, type.size, &bytes_[start + run.packed], stride, count}, run.size);
    for (const Layout::Owner& owner : layout.owners) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t content = hash_content(owner, values + i * type.size + owner.offset);
        std::memcpy(&bytes_[start + i * stride + owner.packed], &content, sizeof content);
      }
    }
    used_ = start;
    return hash_bytes(&bytes_[start], count * stride);
  }

  static void copy(const Route& route, std::size_t size) {
    if (size >= 16) return copy_by<16>(route, size);
    if (size >= 8) return copy_by<8>(route, size);
    if (size >= 4) return copy_by<4>(route, size);
    if (size > 0) copy_by<1>(route, size);
  }

  /// The last piece may overlap the one before.
  template <std::size_t piece>
  static void copy_by(Route route, std::size_t size) {
    for (std::size_t next = 0; next < size; next += piece) {
      const std::size_t offset = next + piece < size ? next : size - piece;
      for (std::size_t i = 0; i < route.count; ++i)
        std::memcpy(route.to + i * route.to_stride + offset, route.from + i * route.from_stride + offset, piece);
    }
  }

  std::uint64_t hash_content(const Layout::Owner& owner, const void* value) {
    if (owner.kind == TypeKind::list) {
      const auto& list = *static_cast<const detail::RawList*>(value);
      return mix(list.size, hash(*owner.item, list.items, list.size));
    }
    if (owner.kind == TypeKind::text) {
      const std::string_view text = static_cast<const Text*>(value)->view();
      return text.empty() ? 0 : hash_bytes(text.data(), text.size());
    }
    const Any& any = *static_cast<const Any*>(value);
    return any.empty() ? 0 : mix(layouts_.of(*any.type()).name_hash, hash(*any.type(), any.data(), 1));
  }

  detail::Layouts layouts_;
  std::vector<std::byte> bytes_;
  std::size_t used_ = 0;
};

}  // namespace

std::uint64_t hash_values(const TypeInfo& type, const void* values, std::size_t count) {
  thread_local Packer packer;
  return packer.hash(type, values, count);
}

}  // namespace orrery
