#pragma once

#include <deque>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "orrery/world/content.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::detail {

/// A piece's shelf, and its name there.
struct PieceKey {
  std::uint32_t shelf = 0;
  Name name;

  auto operator<=>(const PieceKey&) const = default;
};

/// A file that was read or looked for, and a number that changes when it does.
struct FileStamp {
  Name file;
  std::uint64_t stamp = 0;

  auto operator<=>(const FileStamp&) const = default;
};

/// What a ContentLoader does for a Content.
class Supplier {
 public:
  /// Starts to load a piece that is not on its shelf. If `is_urgent` it may wait a moment for it.
  virtual void order(PieceKey key, bool is_urgent) = 0;
  /// If the piece is being loaded, waits until it is on its shelf.
  virtual void await(PieceKey key) = 0;
  /// So that an edit of the prefab can reach the entity.
  virtual void note_spawn(Name prefab, Entity root) = 0;

 protected:
  ~Supplier() = default;
};

/// All that a Content holds. One thread at a time may use it; but other threads may each have a Content of their own
/// that *borrows* from it.
struct Shelves {
  using Loaded = Content::Loaded;

  /// What a piece was made from.
  struct Origin {
    /// The pieces that its loader asked for, since it may point into them.
    std::vector<std::shared_ptr<const void>> values;
    /// Those that its loader read itself. Thousands of pieces may need one that has thousands, so they are not copied.
    std::vector<FileStamp> files;
    std::vector<std::shared_ptr<const Origin>> parts{};  ///< Of all the pieces that it asked for.

    /// Adds its files and its parts', passing over the origins that are in `seen`, which it adds to.
    void gather_files(std::set<FileStamp>& all, std::set<const Origin*>& seen) const;
    std::set<FileStamp> all_files() const;
  };

  struct Piece {
    Loaded loaded;
    std::shared_ptr<const Origin> origin{};  ///< Null if it was added.
    bool is_read = false, is_pinned = false, is_borrowed = false;
    bool is_first = true;       ///< No edit led to it, so the game's set-up may have kept its address.
    Errors refusal{};           ///< Why its latest edit has not been taken up.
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
  /// One that is there already stays.
  Piece& put(PieceKey key, Piece piece);
  /// Loads it here and now, unless it is on its shelf or on its way.
  Piece& obtain(const Content& content, PieceKey key);
  /// For a type that no code has asked for yet, and so has no shelf. Nothing is kept.
  std::uint64_t hash_of_table(const Content& content, const TypeInfo& type, Name name);
  /// For the code that reads files: the piece that this thread is loading, if any, depends on that one.
  static void note_file(FileStamp file);
  /// Takes the lender's loaders, and from now on its pieces as they are asked for, apart from the stale ones.
  void borrow_from(const Shelves& from, std::set<PieceKey> stale);

  /// The owning thread holds it to change what a borrower reads: shelves, loaders, and pieces' values and origins.
  mutable std::mutex mutex;
  std::deque<Shelf> by_type;
  Content::TableLoader table_loader = nullptr;
  /// What is being loaded, outermost first.
  std::vector<PieceKey> loading;
  /// Errors that depend on who asked, and so are not remembered with the piece.
  std::deque<Piece> refusals;
  std::vector<PieceKey> reads;
  /// Those that an edit has replaced. Caches of the simulation go by addresses, which must not come again.
  std::vector<Piece> retired;

  Supplier* supplier = nullptr;
  std::uint64_t now = 0, revision = 0;
  std::uint64_t pieces_added = 0;
  Errors reported;
  std::size_t reports_taken = 0;

 private:
  Piece& load(const Content& content, PieceKey key);
  Piece* borrow(PieceKey key);

  const Shelves* lender_ = nullptr;
  std::set<PieceKey> stale_;
};

}  // namespace orrery::detail
