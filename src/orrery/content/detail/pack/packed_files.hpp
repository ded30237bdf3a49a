#pragma once

#include <memory>
#include <optional>

#include "orrery/archive/pack.hpp"
#include "orrery/content/detail/pack/pieces.hpp"

namespace orrery::content {

/// A pack, as the folder that it was made from. What cannot be read is a Refusal.
class PackedFiles {
 public:
  explicit PackedFiles(const Pack& pack);
  /// With the key that `set_pack_key` was given.
  explicit PackedFiles(const std::string& path);

  /// Null if that is no pack. While one is open, opening it again gives the same, unless the file has been replaced.
  static std::shared_ptr<const PackedFiles> shared(const std::string& path);

  const Pack& pack() const { return pack_; }
  const PackIndex& index() const { return index_; }
  /// Null if the project had no such file.
  const PackIndex::File* find(Name file) const;
  /// All that lie at any depth under a folder such as "maps/".
  std::span<const PackIndex::File> files_in(std::string_view folder) const;

  /// A file that the project had.
  std::string read(Name file) const;

  /// None if it was not compiled.
  template <class T>
  std::optional<T> piece(Name name, const Game* game = nullptr) const {
    const Pack::Entry* entry = pack_.find(entry_name(entry_prefix<T>, name));
    if (!entry) return std::nullopt;
    const Bytes bytes = contents_of(*entry);
    try {
      return decode_piece<T>(bytes, game);
    } catch (const Fault& fault) {
      refuse(pack_.name(), 0, concat(in_quotes(entry->name), ": ", fault.what()));
    }
  }

  /// The names of those that are compiled and start so.
  template <class T>
  std::vector<Name> pieces(std::string_view start = {}) const {
    return names_under(entry_prefix<T>, start);
  }

 private:
  Bytes contents_of(const Pack::Entry& entry) const;
  std::vector<Name> names_under(std::string_view prefix, std::string_view start) const;

  Pack pack_;
  PackIndex index_;
};

/// None if the game's files are no pack, or it has no such piece.
template <class T>
std::optional<T> packed_piece(const Content& content, Name name) {
  const Library& library = Library::of(content);
  return library.folder.packed() ? library.folder.packed()->piece<T>(name, library.game) : std::nullopt;
}

/// A loader that imports a piece only if no pack has it.
template <class T, T (*import_it)(const Content&, Name)>
T packed_or(const Content& content, Name name) {
  std::optional<T> packed = packed_piece<T>(content, name);
  return packed ? *std::move(packed) : import_it(content, name);
}

}  // namespace orrery::content
