#pragma once

#include <cstdint>

#include "orrery/archive/detail/limits.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/detail/table.hpp"

// What a save's Document holds. These names are part of the format.

namespace orrery::archive {

/// The roots, in order. After these comes a column for each component, by name, with its values from every table.
enum SaveRoot : std::uint8_t { info_root, thumbnail_root, layout_root, ids_root, first_component_root };

struct SavedThumbnail {
  Int2 size;
  List<Color> pixels;
};
ORRERY_DESCRIBE(SavedThumbnail, size, pixels);

constexpr bool has_its_pixels(Int2 size, std::size_t pixels) {
  return size.x >= 0 && size.y >= 0 &&
         std::uint64_t{pixels} == static_cast<std::uint64_t>(std::int64_t{size.x} * size.y);
}

/// As `detail::Role`.
enum class SavedRole : std::uint8_t { entities, single, free_ids };
ORRERY_DESCRIBE(SavedRole, entities, single, free_ids);
static_assert(static_cast<int>(detail::Role::single) == 1 && static_cast<int>(detail::Role::free_ids) == 2);

/// Its rows take the next ids, unless it is a single, and the next values of each of its components.
struct SavedTable {
  SavedRole role = SavedRole::entities;
  std::uint32_t level = 0;
  std::uint32_t rows = 0;
  List<std::uint32_t> components;  ///< Rising.
};
ORRERY_DESCRIBE(SavedTable, role, level, rows, components);

struct SavedLayout {
  List<SavedTable> tables;  ///< By role, then level, then components.
  List<List<Text>> needs;   ///< Of each component.
};
ORRERY_DESCRIBE(SavedLayout, tables, needs);

/// What a world takes besides its values: each table's records and unfilled block, and each singleton's list of levels.
inline void spend_on_table(Budget& budget, const detail::Table& table) {
  budget.spend(table.columns.size(), 256);
  if (table.role == detail::Role::single) return;
  for (const TypeInfo* type : table.columns) budget.spend(detail::block_rows, type->size);
}
inline void spend_on_levels(Budget& budget, const SavedLayout& layout) {
  std::uint32_t highest = 0;
  for (const SavedTable& table : layout.tables) highest = table.level > highest ? table.level : highest;
  budget.spend(highest, layout.needs.size() * sizeof(std::uint64_t));
}

}  // namespace orrery::archive
