#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "orrery/world/detail/storage.hpp"

namespace orrery::detail {

/// The part of a Storage that no inline code needs.
struct Storage::Catalog {
  std::unordered_map<std::uint64_t, Table*> tables_by_key;
  /// By the level and the types as a caller listed them.
  std::unordered_map<std::uint64_t, Table*> tables_by_spawn;
  std::unordered_map<std::string_view, const TypeInfo*> types_by_name;

  /// What the Detours are for, so that a query of other components need not look through them.
  std::vector<const TypeInfo*> detoured_types;
  bool has_detoured_levels = false;

  void note_detour(const TypeInfo& type) {
    if (std::ranges::count(detoured_types, &type) == 0) detoured_types.push_back(&type);
  }
};

}  // namespace orrery::detail
