#include "orrery/server/detail/database/connection.hpp"

#include "orrery/net/detail/sodium.hpp"
#include "orrery/server/detail/database/migrations.hpp"

namespace orrery::serving {
namespace {

constexpr int most_deadlocks = 8;

template <class T>
const T& value_or_empty(const SqlValue& value) {
  static const T empty;
  const T* held = std::get_if<T>(&value);
  if (held == nullptr && !std::holds_alternative<std::monostate>(value)) throw SqlError{"a column has the wrong type"};
  return held != nullptr ? *held : empty;
}

std::vector<std::string> first_column(const std::vector<SqlRow>& rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const SqlRow& row : rows) texts.push_back(row.text(0));
  return texts;
}

/// Whether it is meant as a server's address, in whatever form, and so may hold a password.
bool is_no_path(std::string_view text) {
  return text.find("://") != text.npos || text.find("password=") != text.npos || text.starts_with("host=") ||
         text.starts_with("dbname=") || text.starts_with("postgresql:") || text.starts_with("postgres:");
}

}  // namespace

bool SqlRow::is_null(std::size_t column) const { return std::holds_alternative<std::monostate>(values.at(column)); }

std::int64_t SqlRow::integer(std::size_t column) const {
  if (const auto* whole = std::get_if<std::int64_t>(&values.at(column))) return *whole;
  if (!is_null(column)) throw SqlError{"a column has the wrong type"};
  return 0;
}

double SqlRow::real(std::size_t column) const {
  const auto* number = std::get_if<double>(&values.at(column));
  return number != nullptr ? *number : static_cast<double>(integer(column));
}

const std::string& SqlRow::text(std::size_t column) const { return value_or_empty<std::string>(values.at(column)); }
const Bytes& SqlRow::bytes(std::size_t column) const { return value_or_empty<Bytes>(values.at(column)); }

std::vector<SqlRow> Connection::rows(const char* statement, const SqlValues& values) {
  return run(statement, values).rows;
}

std::size_t Connection::change(const char* statement, const SqlValues& values) {
  return run(statement, values).changed;
}

void Connection::transaction(const std::function<void()>& work) {
  for (int deadlocks = 0;; ++deadlocks) {
    try {
      return within(dialect_.begin, nullptr, work);
    } catch (const Deadlock&) {
      if (is_in_transaction_ || deadlocks == most_deadlocks) throw;
    }
  }
}

void Connection::snapshot(const std::function<void()>& work) { within(dialect_.begin_snapshot, nullptr, work); }
void Connection::overhaul(const std::function<void()>& work) { within(dialect_.begin, dialect_.begin_overhaul, work); }

std::int64_t Connection::now() { return rows(dialect_.now).at(0).integer(0); }

double Connection::seconds_connected() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - connected_at_).count();
}

std::vector<std::string> Connection::tables() { return first_column(rows(dialect_.tables)); }

std::vector<std::string> Connection::columns_of(const std::string& table) {
  return first_column(rows(dialect_.columns, {table}));
}

void Connection::define(std::string statement) {
  constexpr std::string_view blob = "BLOB";
  for (std::size_t at = 0; (at = statement.find(blob, at)) != std::string::npos; at += blob.size()) {
    statement.replace(at, blob.size(), dialect_.blob);
  }
  change(statement.c_str());
}

Connection::Outcome Connection::run(const char* statement, const SqlValues& values) {
  // The database may have ended the transaction, and the rest of it would then be committed piece by piece.
  if (is_in_transaction_ && has_failed_) throw SqlError{"an earlier statement of this transaction failed"};
  try {
    if (!is_in_transaction_ && connect()) connected_at_ = std::chrono::steady_clock::now();
    return execute(statement, values);
  } catch (const Deadlock&) {
    has_failed_ = true;
    throw;
  } catch (const SqlError&) {
    has_failed_ = true;
    connected_at_ = std::chrono::steady_clock::now();  // A lock or a full disk silences servers as an outage does.
    throw;
  }
}

void Connection::within(const char* begin, const char* first, const std::function<void()>& work) {
  if (is_in_transaction_) return work();
  change(begin);
  is_in_transaction_ = true;
  has_failed_ = false;
  try {
    if (first != nullptr) change(first);
    work();
    change("COMMIT");
    is_in_transaction_ = false;
  } catch (...) {
    is_in_transaction_ = false;
    roll_back();
    throw;
  }
}

bool is_url(std::string_view file_or_url) {
  return file_or_url.starts_with("postgresql://") || file_or_url.starts_with("postgres://");
}

std::string name_of_database(const std::string& file_or_url) {
  if (is_url(file_or_url)) return "the PostgreSQL database";
  return is_no_path(file_or_url) || file_or_url.empty() ? "the database" : file_or_url;
}

std::unique_ptr<Connection> connection_to(const std::string& file_or_url, IfMissing if_missing) {
  if (is_url(file_or_url)) return postgresql_connection(file_or_url);
  if (file_or_url.empty() || is_no_path(file_or_url)) {
    throw SqlError{"give the path of a SQLite file, or a URL such as postgresql://USER@HOST/DATABASE"};
  }
  return sqlite_connection(file_or_url, if_missing);
}

Result<std::unique_ptr<Connection>> open_connection(const std::string& file_or_url, const std::string& game,
                                                    IfMissing if_missing) {
  try {
    std::unique_ptr<Connection> connection = connection_to(file_or_url, if_missing);
    migrate(*connection, game, migrations(), if_missing);
    return connection;
  } catch (const SqlError& error) {
    return Error{.file = name_of_database(file_or_url), .message = error.what()};
  }
}

Result<std::unique_ptr<Sql>> open_sql(const std::string& file_or_url, const std::string& game) {
  Result<std::unique_ptr<Connection>> connection = open_connection(file_or_url, game, IfMissing::make);
  if (!connection) return connection.errors();
  return std::unique_ptr<Sql>{std::move(*connection)};
}

std::int64_t new_id() {
  net::start_sodium();
  std::uint64_t bits = 0;
  while (bits >> 1 == 0) randombytes_buf(&bits, sizeof bits);
  return static_cast<std::int64_t>(bits >> 1);
}

}  // namespace orrery::serving
