#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

/// Lays values out with no padding or pointers, and hashes the result. A list, text or Any stands as the hash of its
/// content. Packing goes field by field across all the values, so that the inner loops are simple.
class Packer {
 public:
  std::uint64_t hash(const TypeInfo& type, const void* values, std::size_t count) {
    if (count == 0) return 0;
    if (type.is_plain) return hash_bytes(values, count * type.size);
    const std::size_t start = used_, stride = packed_size(type);
    used_ += count * stride;
    if (used_ >= bytes_.size()) bytes_.resize(2 * used_ + 1);
    pack(type, {static_cast<const std::byte*>(values), type.size, start, stride, count});
    used_ = start;
    return hash_bytes(&bytes_[start], count * stride);
  }

 private:
  /// `count` values, and where in `bytes_` they go.
  struct Route {
    const std::byte* from;
    std::size_t from_stride;
    std::size_t to, to_stride;
    std::size_t count;

    void skip(std::size_t read, std::size_t written) {
      from += read;
      to += written;
    }
  };

  static std::size_t packed_size(const TypeInfo& type) {
    if (type.is_plain) return type.size;
    if (type.kind == TypeKind::array) return type.item_count * packed_size(type.item());
    if (type.kind != TypeKind::structure) return sizeof(std::uint64_t);
    std::size_t size = 0;
    for (const MemberInfo& field : type.members) size += packed_size(*field.type);
    return size;
  }

  void copy(Route route, std::size_t size) {
    for (const std::size_t piece : {8U, 4U, 1U}) {
      for (; size >= piece; size -= piece, route.skip(piece, piece)) {
        piece == 8 ? copy_piece<8>(route) : piece == 4 ? copy_piece<4>(route) : copy_piece<1>(route);
      }
    }
  }

  template <std::size_t size>
  void copy_piece(Route route) {
    std::byte* to = &bytes_[route.to];
    for (std::size_t i = 0; i < route.count; ++i) {
      std::memcpy(to + i * route.to_stride, route.from + i * route.from_stride, size);
    }
  }

  void pack(const TypeInfo& type, Route route) {
    if (type.is_plain) {
      copy(route, type.size);
    } else if (type.kind == TypeKind::structure) {
      for (const MemberInfo& field : type.members) {
        Route field_route = route;
        field_route.skip(field.offset, 0);
        pack(*field.type, field_route);
        route.skip(0, packed_size(*field.type));
      }
    } else if (type.kind == TypeKind::array) {
      const TypeInfo& item = type.item();
      for (std::size_t i = 0; i < type.item_count; ++i, route.skip(item.size, packed_size(item))) pack(item, route);
    } else {
      for (std::size_t i = 0; i < route.count; ++i, route.skip(route.from_stride, route.to_stride)) {
        const std::uint64_t content = hash_content(type, route.from);
        std::memcpy(&bytes_[route.to], &content, sizeof content);
      }
    }
  }

  std::uint64_t hash_content(const TypeInfo& type, const void* value) {
    if (type.kind == TypeKind::text) {
      const std::string_view text = static_cast<const Text*>(value)->view();
      return text.empty() ? 0 : hash_bytes(text.data(), text.size());
    }
    if (type.kind == TypeKind::list) {
      const auto& list = *static_cast<const detail::RawList*>(value);
      return mix(list.size, hash(type.item(), list.items, list.size));
    }
    const Any& any = *static_cast<const Any*>(value);
    return any.empty() ? 0 : mix(hash_text(any.type()->name), hash(*any.type(), any.data(), 1));
  }

  std::vector<std::byte> bytes_;
  std::size_t used_ = 0;
};

}  // namespace

std::uint64_t hash_values(const TypeInfo& type, const void* values, std::size_t count) {
  thread_local Packer packer;
  return packer.hash(type, values, count);
}

}  // namespace orrery
