#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "orrery/world/content.hpp"

namespace orrery::detail {

/// A piece's shelf, and its name there.
struct PieceKey {
  std::uint32_t shelf = 0;
  Name name;

  auto operator<=>(const PieceKey&) const = default;
};

/// What a ContentLoader does for a Content.
class Supplier {
 public:
  /// Starts to load a piece that is not on its shelf. If `is_urgent` it may wait a moment for it.
  virtual void order(PieceKey key, bool is_urgent) = 0;
  /// If the piece is being loaded, waits until it is on its shelf.
  virtual void await(PieceKey key) = 0;

 protected:
  ~Supplier() = default;
};

/// All that a Content holds. One thread at a time may use it.
struct Shelves {
  using Loaded = Content::Loaded;

  /// What a piece was made from.
  struct Origin {
    std::vector<PieceKey> pieces;
    /// Their values, since the piece may point into them.
    std::vector<std::shared_ptr<const void>> values;
    std::vector<Name> files;  ///< Those that were read or looked for.
  };

  struct Piece {
    Loaded loaded;
    std::shared_ptr<const Origin> origin{};  ///< Null if it was added.
    bool is_read = false, is_pinned = false;
    std::uint64_t used_at = 0;  ///< As `now`.
  };

  struct Shelf {
    Content::Loader loader;
    std::unordered_map<Name, Piece> pieces;
    const TypeInfo* described = nullptr;
    std::string kind;
    Content::Hasher hasher;
    bool is_releasable = false;

    /// Empty if its pieces have no fingerprints.
    std::string_view kind_name() const { return hasher || !described ? kind : described->name; }
    std::uint64_t hash_of(const Loaded& loaded) const;
  };

  template <class T>
  std::uint32_t shelf_of() {
    of(Content::key<T>());
    return Content::key<T>().index;
  }

  Shelf& of(Content::TypeKey type);
  /// Null if it is not on its shelf.
  Piece* find(PieceKey key);
  /// Loads it here and now, unless it is on its shelf or on its way.
  Piece& obtain(const Content& content, PieceKey key);
  /// For a type that no code has asked for yet, and so has no shelf. Nothing is kept.
  std::uint64_t hash_of_table(const Content& content, const TypeInfo& type, Name name);
  /// For the code that reads files: the piece that this thread is loading, if any, depends on that one.
  static void note_file(Name file);

  std::deque<Shelf> by_type;
  Content::TableLoader table_loader = nullptr;
  /// What is being loaded, outermost first.
  std::vector<PieceKey> loading;
  /// Errors that depend on who asked, and so are not remembered with the piece.
  std::deque<Piece> refusals;
  std::vector<PieceKey> reads;

  Supplier* supplier = nullptr;
  std::uint64_t now = 0, revision = 0;
  Errors reported;
  std::size_t reports_taken = 0;

 private:
  Piece& load(const Content& content, PieceKey key);
};

}  // namespace orrery::detail
