#pragma once

#include <cstdint>
#include <vector>

#include "orrery/world/detail/state.hpp"
#include "orrery/world/detail/storage.hpp"

namespace orrery::detail {

/// Which of a world's entities a query covers.
struct Scope {
  enum class Reach : std::uint8_t { awake, everywhere, one_level };

  Storage* storage;
  const WorldLevels* levels;
  Reach reach = Reach::awake;
  Level level;
};

/// Consecutive rows to visit: from `row` up to the block's limit, and always at least one.
struct Run {
  Block* block = nullptr;  ///< Null at the end.
  std::uint32_t match = 0;
  std::uint32_t row = 0;
};

/// Where all that matches a query now lies, whatever a running loop has done, for caches that follow changes row by
/// row. It lasts until the world changes.
struct Survey {
  struct Part {
    const Block* block;
    const TermList* list;
  };

  /// Empty ones too, in the query's order and with their stamps up to date. A row does not count if its entity is none,
  /// or `Storage::is_reshaped` for the list; only a disturbed block has those.
  std::vector<Part> blocks;
  /// Those that match, but whose rows do not count. Look them up by id.
  std::vector<Entity> reshaped;
};

/// The tables that one pass over a query goes through.
class Pass {
 public:
  /// Begins a loop, which `end` must end.
  static Pass begin(Scope scope, const TermList& list);
  void end() const { scope_.storage->end_loop(ticket_); }

  /// The first run from a row of one of the tables on.
  Run seek(std::uint32_t match, std::uint32_t table_row) const;
  /// For each table in turn, the column of each term; 0 where it has none.
  const std::uint32_t* columns() const { return columns_; }
  /// A term's value for the first entity of a run, as a lookup by id gives it.
  void* locate(Run run, std::size_t term) const;
  std::size_t count() const;
  std::uint64_t version() const;
  List<Entity> pending() const;
  void survey(Survey& into) const;

 private:
  bool covers(const Table& table) const;
  bool covers(std::uint32_t level) const;
  bool matches_now(Entity entity) const;
  bool visits(Block& block, std::uint32_t row) const;

  Scope scope_{};
  const TermList* list_ = nullptr;
  const Plan::Match* matches_ = nullptr;
  const std::uint32_t* columns_ = nullptr;
  std::uint32_t match_count_ = 0;
  std::uint32_t ticket_ = 0;
};

/// No row moves while one of these exists.
class Loop {
 public:
  Loop(const Scope& scope, const TermList& list) : pass_(Pass::begin(scope, list)) {}
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { pass_.end(); }

  /// A copy, so that no call ever sees the address of the iterator around this, which can then live in registers.
  Pass pass() const { return pass_; }

 private:
  Pass pass_;
};

}  // namespace orrery::detail
