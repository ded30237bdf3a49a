#pragma once

#include <memory>
#include <vector>

#include "orrery/core/type_info.hpp"

namespace orrery::detail {

/// A type with its nested structs and arrays flattened, for loops that would otherwise walk its description for each
/// value. `packed` is where a part would lie if there were no padding, and each list, text or Any took 8 bytes.
struct Layout {
  struct Run {
    std::size_t offset, packed, size;
  };
  /// A list, a text or an Any.
  struct Owner {
    std::size_t offset, packed;
    TypeKind kind;
    const TypeInfo* item;  ///< Of a list.
  };

  std::vector<Run> runs;  ///< Of plain bytes.
  std::vector<Owner> owners;
  std::size_t packed_size = 0;
  std::uint64_t name_hash = 0;
};

/// Whether two values have the same bits, apart from padding and where their lists lie.
bool are_same(const TypeInfo& type, const void* a, const void* b);

/// One thread's layouts. Each is made when it is first asked for, and keeps its address.
class Layouts {
 public:
  const Layout& of(const TypeInfo& type) {
    return type.index < known_.size() && known_[type.index] ? *known_[type.index] : add(type);
  }

 private:
  const Layout& add(const TypeInfo& type);

  std::vector<std::unique_ptr<Layout>> known_;
};

}  // namespace orrery::detail
