#pragma once

#include <chrono>

#include "orrery/server/detail/database/sql.hpp"

namespace orrery::serving {

/// What the two databases have in common, and the little in which they differ.
class Connection : public Sql {
 public:
  std::vector<SqlRow> rows(const char* statement, const SqlValues& values = {}) final;
  std::size_t change(const char* statement, const SqlValues& values = {}) final;
  void transaction(const std::function<void()>& work) final;
  std::int64_t now() final;
  double seconds_connected() const final;

  /// All that `work` reads is of one moment, and no writer waits for it.
  void snapshot(const std::function<void()>& work);
  /// A transaction that may be slow, and that no other of its kind runs beside.
  void overhaul(const std::function<void()>& work);
  std::vector<std::string> tables();
  std::vector<std::string> columns_of(const std::string& table);
  /// Runs a statement that makes or changes a table, whose types are named as SQLite names them.
  void define(std::string statement);
  /// Sets what lasts in the database itself, so it is for one that is known to be this game's.
  virtual void adopt() {}

 protected:
  struct Dialect {
    const char *begin, *begin_snapshot, *begin_overhaul, *now, *tables, *columns, *blob;
  };

  struct Outcome {
    std::vector<SqlRow> rows;
    std::size_t changed = 0;
  };

  /// The transaction was undone for another's sake, and may simply be run again.
  class Deadlock : public SqlError {
   public:
    using SqlError::SqlError;
  };

  explicit Connection(const Dialect& dialect) : dialect_(dialect) {}

  /// Connects, unless it is connected. Returns whether it had to.
  virtual bool connect() = 0;
  virtual Outcome execute(const char* statement, const SqlValues& values) = 0;
  /// Ends any transaction, if need be by ending the connection.
  virtual void roll_back() noexcept = 0;

 private:
  Outcome run(const char* statement, const SqlValues& values);
  void within(const char* begin, const char* first, const std::function<void()>& work);

  const Dialect& dialect_;
  std::chrono::steady_clock::time_point connected_at_ = std::chrono::steady_clock::now();
  bool is_in_transaction_ = false, has_failed_ = false;
};

enum class IfMissing : std::uint8_t { make, refuse };

bool is_url(std::string_view file_or_url);
/// For messages. It shows no part of a URL, which may hold a password.
std::string name_of_database(const std::string& file_or_url);

/// These connect on first use. They throw SqlError.
std::unique_ptr<Connection> sqlite_connection(const std::string& path, IfMissing if_missing);
std::unique_ptr<Connection> postgresql_connection(const std::string& url);
std::unique_ptr<Connection> connection_to(const std::string& file_or_url, IfMissing if_missing);

/// As `open_sql`.
Result<std::unique_ptr<Connection>> open_connection(const std::string& file_or_url, const std::string& game,
                                                    IfMissing if_missing);

}  // namespace orrery::serving
