#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>
#include <map>

#include "orrery/server/detail/database/connection.hpp"
#include "orrery/server/detail/unicode.hpp"

namespace orrery::serving {
namespace {

namespace fs = std::filesystem;

constexpr int busy_milliseconds = 1000;
constexpr const char* no_database = "it is not a database; name another file";

template <auto Release>
struct Releaser {
  void operator()(auto* held) const { Release(held); }
};

/// It holds password hashes and the server's secret. SQLite gives its other files the same permissions.
void make_private_file(const fs::path& path) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file >= 0) {
    close(file);
  } else if (errno != EEXIST) {
    throw SqlError{concat("it cannot be made: ", std::generic_category().message(errno))};
  }
}

SqlValue column_value(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return static_cast<std::int64_t>(sqlite3_column_int64(statement, column));
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, column);
  const void* data = sqlite3_column_blob(statement, column);
  const int size = sqlite3_column_bytes(statement, column);
  if (type == SQLITE_TEXT) return std::string(static_cast<const char*>(data), static_cast<const char*>(data) + size);
  return Bytes(static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size);
}

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return sqlite3_bind_int64(statement, index, *whole);
  if (const auto* real = std::get_if<double>(&value)) return sqlite3_bind_double(statement, index, *real);
  if (const auto* text = std::get_if<std::string>(&value)) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return sqlite3_bind_text(statement, index, mended(*text).c_str(), -1, SQLITE_TRANSIENT);
  }
  const auto* bytes = std::get_if<Bytes>(&value);
  if (bytes == nullptr) return sqlite3_bind_null(statement, index);
  if (bytes->empty()) return sqlite3_bind_zeroblob(statement, index, 0);  // A null pointer would mean NULL.
  return sqlite3_bind_blob64(statement, index, bytes->data(), bytes->size(), SQLITE_STATIC);
}

class Sqlite : public Connection {
 public:
  explicit Sqlite(fs::path path) : Connection(dialect), path_(std::move(path)) {}

  void adopt() override {
    // Two who change the mode at once would wait for each other, so SQLite fails one without waiting.
    for (int tries = 1;; ++tries) {
      try {
        change("PRAGMA journal_mode = WAL");
        return;
      } catch (const SqlError&) {
        if (tries == 5) throw;
        sqlite3_sleep(20 * tries);
      }
    }
  }

 private:
  static constexpr Dialect dialect{
      .begin = "BEGIN IMMEDIATE",
      .begin_snapshot = "BEGIN",
      .begin_overhaul = nullptr,
      .now = "SELECT CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)",
      .tables = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND substr(name, 1, 7) <> 'sqlite_'",
      .columns = "SELECT name FROM pragma_table_info($1) ORDER BY cid",
      .blob = "BLOB"};

  bool connect() override {
    if (database_) return false;
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(path_.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    database_.reset(opened);
    try {
      check(status);
      sqlite3_busy_timeout(opened, busy_milliseconds);
      check(sqlite3_exec(opened, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON", nullptr,
                         nullptr, nullptr));
    } catch (const SqlError&) {
      database_.reset();
      throw;
    }
    return true;
  }

  Outcome execute(const char* text, const SqlValues& values) override {
    const std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_reset>> in_use{prepared(text)};
    sqlite3_stmt* const statement = in_use.get();
    // $1 is a name to SQLite, which numbers its parameters in the order of their first use.
    require(std::ssize(values) == sqlite3_bind_parameter_count(statement), "a statement has the wrong count of values");
    for (std::size_t at = 0; at < values.size(); ++at) {
      check(bind_value(statement, sqlite3_bind_parameter_index(statement, concat('$', at + 1).c_str()), values[at]));
    }
    Outcome outcome;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
      SqlValues& row = outcome.rows.emplace_back().values;
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        row.push_back(column_value(statement, column));
      }
    }
    if (status != SQLITE_DONE) check(status);
    outcome.changed = sqlite3_changes(database_.get());
    return outcome;
  }

  void roll_back() noexcept override {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    if (sqlite3_get_autocommit(database_.get()) != 0) return;
    statements_.clear();
    database_.reset();
  }

  sqlite3_stmt* prepared(const char* text) {
    if (const auto found = statements_.find(std::string_view{text}); found != statements_.end())
      return found->second.get();
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v3(database_.get(), text, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr));
    statements_[text].reset(made);
    return made;
  }

  void check(int status) const {
    if (status != SQLITE_OK) throw SqlError{status == SQLITE_NOTADB ? no_database : sqlite3_errmsg(database_.get())};
  }

  fs::path path_;
  std::unique_ptr<sqlite3, Releaser<sqlite3_close>> database_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_finalize>>, std::less<>> statements_;
};

}  // namespace

std::unique_ptr<Connection> sqlite_connection(const std::string& path, IfMissing if_missing) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);  // So that SQLite reads nothing into a name such as :memory:.
  if (if_missing == IfMissing::make) make_private_file(whole);
  if (!fs::exists(whole, error)) throw SqlError{"there is no such file"};
  if (!fs::is_regular_file(whole, error)) throw SqlError{"it is a folder, a device or a pipe; name an ordinary file"};
  // SQLite would take a file of one byte for an empty one.
  if (fs::file_size(whole, error) == 1) throw SqlError{no_database};
  return std::make_unique<Sqlite>(whole);
}

}  // namespace orrery::serving
