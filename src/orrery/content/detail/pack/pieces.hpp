#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"

// What a pack holds in place of the files that editors write.

namespace orrery::trees {
struct Document;
}

namespace orrery::content {

/// What the project's folder was like.
struct PackIndex {
  struct File {
    std::string path;
    FileKind kind = FileKind::unknown;
    bool is_walked = true;  ///< As `Folder::walk` has it.
  };

  std::string folder_name;
  Name start;
  bool is_for_players = false;  ///< Whether it had files in `server` folders, which were left out.
  std::vector<File> files;      ///< By path.
};

/// What the names of a type's entries start with.
template <class T>
inline constexpr std::string_view entry_prefix;
template <>
inline constexpr std::string_view entry_prefix<PackIndex> = "index";
template <>
inline constexpr std::string_view entry_prefix<TomlFile> = "data/";
template <>
inline constexpr std::string_view entry_prefix<TileMap> = "map/";
template <>
inline constexpr std::string_view entry_prefix<Atlas> = "world/";
template <>
inline constexpr std::string_view entry_prefix<Tileset> = "tileset/";
template <>
inline constexpr std::string_view entry_prefix<SpriteSheet> = "sheet/";
template <>
inline constexpr std::string_view entry_prefix<Image> = "image/";
template <>
inline constexpr std::string_view entry_prefix<ImageSize> = "size/";
template <>
inline constexpr std::string_view entry_prefix<trees::Document> = "tree/";
/// Of the files that are kept as they are.
inline constexpr std::string_view file_prefix = "file/";

/// The entry for a piece or a file. A name may climb out of the game's folder, but an entry's may not, so there "^/"
/// stands for "../".
std::string entry_name(std::string_view prefix, Name name);
/// Undoes that for what follows the prefix.
Name name_in_entry(std::string_view rest);

// For each of those types. What cannot be written or read is a Fault.

template <class T>
Bytes encode_piece(const T& piece);
/// `game` says which component is meant where several share a name. It may be null.
template <class T>
T decode_piece(ByteView bytes, const Game* game);

}  // namespace orrery::content
