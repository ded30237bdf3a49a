#pragma once

#include <cstdint>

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
  std::size_t count() const;
  std::uint64_t version() const;

 private:
  bool covers(const Table& table) const;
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
