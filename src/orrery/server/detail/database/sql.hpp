#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/core/error.hpp"

namespace orrery::serving {

/// `std::monostate` is NULL.
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string, Bytes>;
using SqlValues = std::vector<SqlValue>;

/// NULL reads as 0, or as empty.
struct SqlRow {
  SqlValues values;

  bool is_null(std::size_t column) const;
  std::int64_t integer(std::size_t column) const;
  double real(std::size_t column) const;
  const std::string& text(std::size_t column) const;
  const Bytes& bytes(std::size_t column) const;
};

/// The database could not be reached, is locked or full, or refused a statement. If it came from a commit, that may
/// still have happened.
class SqlError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One connection to SQLite or PostgreSQL. Statements are literals in what the two have in common, with $1, $2 and so
/// on for their values. Every call blocks, and may throw SqlError; the next one connects again.
class Sql {
 public:
  virtual ~Sql() = default;

  /// Also for a change with RETURNING.
  virtual std::vector<SqlRow> rows(const char* statement, const SqlValues& values = {}) = 0;
  /// Returns how many rows it changed.
  virtual std::size_t change(const char* statement, const SqlValues& values = {}) = 0;
  /// Commits durably if `work` returns, and rolls back if it throws. After a deadlock it runs `work` again.
  virtual void transaction(const std::function<void()>& work) = 0;
  /// Milliseconds since 1970, by the database's clock.
  virtual std::int64_t now() = 0;
  /// Since this connection was last made.
  virtual double seconds_connected() const = 0;
};

/// Connects, and brings the tables up to date. A database of another game, or of a later engine, is refused.
Result<std::unique_ptr<Sql>> open_sql(const std::string& file_or_url, const std::string& game);

/// A new id for a row: random, and from 1 to 2^63 - 1.
std::int64_t new_id();

}  // namespace orrery::serving
