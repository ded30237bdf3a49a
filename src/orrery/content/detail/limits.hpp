#pragma once

#include <cstdint>

/// What a file may ask for. docs/limits.md lists them all.
namespace orrery::content::limits {

inline constexpr std::int64_t mebibyte = 1 << 20;

inline constexpr std::int64_t file_bytes = 256 * mebibyte;
inline constexpr std::int64_t toml_bytes = 16 * mebibyte;
inline constexpr std::int64_t nesting = 64;
inline constexpr std::int64_t values = 4'000'000;
inline constexpr std::int64_t xml_parts = 10'000'000;
inline constexpr std::int64_t errors = 100;
inline constexpr std::int64_t folder_entries = 100'000;
inline constexpr std::int64_t folders_above = 4;
/// What one file may grow to through templates, classes and prefabs.
inline constexpr std::int64_t expanded_bytes = 256 * mebibyte;

inline constexpr std::int64_t image_side = 16'384;
inline constexpr std::int64_t image_pixels = 1 << 26;
inline constexpr std::int64_t sheet_frames = 65'536;
inline constexpr std::int64_t sheet_pixels = 1 << 28;
inline constexpr std::int64_t sprite_parts = 1'000'000;
inline constexpr std::int64_t painted_pixels = 1 << 30;

inline constexpr std::int64_t prefab_entities = 4096;
inline constexpr std::int64_t prefab_bases = 64;

inline constexpr std::int64_t cell_coordinate = 1'000'000;
inline constexpr std::int64_t pixel_coordinate = 1 << 28;
inline constexpr std::int64_t map_cells = 1 << 26;
inline constexpr std::int64_t map_chunks = 300'000;
inline constexpr std::int64_t map_layers = 4096;
inline constexpr std::int64_t map_entities = 500'000;
inline constexpr std::int64_t map_tiles = 1 << 20;
inline constexpr std::int64_t tileset_tiles = 1 << 18;

inline constexpr std::int64_t world_maps = 16'384;
inline constexpr std::int64_t project_grids = 16;
inline constexpr std::int64_t world_patterns = 64;
inline constexpr std::int64_t pattern_length = 256;
inline constexpr std::int64_t pattern_steps = 10'000'000;

}  // namespace orrery::content::limits
