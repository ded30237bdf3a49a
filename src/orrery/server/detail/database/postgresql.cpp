#include <libpq-fe.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "orrery/server/detail/database/connection.hpp"
#include "orrery/server/detail/unicode.hpp"

namespace orrery::serving {
namespace {

/// PostgreSQL's numbers for its types, which never change.
namespace type {
constexpr Oid unknown = 0, boolean = 16, bytea = 17, int8 = 20, int2 = 21, int4 = 23, text = 25, float4 = 700,
              float8 = 701, numeric = 1700;
}  // namespace type

/// A server that freezes in a transaction must lose its locks, or no other could take its place.
constexpr const char* session_settings =
    "SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '10s'; SET extra_float_digits = 1;"
    "SET default_transaction_isolation = 'read committed';"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

using Answer = std::unique_ptr<PGresult, void (*)(PGresult*)>;

/// libpq's messages quote a URL that it cannot read, and the pieces of a password that it takes for a host or a port.
void check_url(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options{PQconninfoParse(url.c_str(), nullptr),
                                                                               PQconninfoFree};
  bool is_sound = options != nullptr;
  for (const PQconninfoOption* option = options.get(); is_sound && option->keyword != nullptr; ++option) {
    const std::string_view keyword = option->keyword, value = option->val != nullptr ? option->val : "";
    if (keyword == "host" || keyword == "dbname") is_sound = value.find('@') == value.npos;
    if (keyword == "port") is_sound = value.find_first_not_of("0123456789,") == value.npos;
  }
  if (is_sound) return;
  throw SqlError{
      "its URL cannot be read; write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @ in the password, "
      "%2F for a / and %25 for a %"};
}

std::string first_line(std::string_view message) { return std::string{message.substr(0, message.find('\n'))}; }

SqlValue cell_value(const PGresult* answer, int row, int column) {
  if (PQgetisnull(answer, row, column) != 0) return {};
  const std::string_view text = PQgetvalue(answer, row, column);
  const char* const end = text.data() + text.size();
  switch (PQftype(answer, column)) {
    case type::boolean: return std::int64_t{text == "t"};
    case type::int2:
    case type::int4:
    case type::int8:
    case type::numeric:
      if (std::int64_t whole = 0; std::from_chars(text.data(), end, whole).ptr == end) return whole;
      [[fallthrough]];
    case type::float4:
    case type::float8: {
      double real = 0;
      std::from_chars(text.data(), end, real);
      return real;
    }
    case type::bytea: {
      std::size_t size = 0;
      const std::unique_ptr<void, void (*)(void*)> data{
          PQunescapeBytea(reinterpret_cast<const unsigned char*>(text.data()), &size), PQfreemem};
      if (!data) throw std::bad_alloc{};
      return Bytes(static_cast<const std::byte*>(data.get()), static_cast<const std::byte*>(data.get()) + size);
    }
    default: return std::string{text};
  }
}

/// Values as libpq takes them: bytes as they are, and the rest as text.
struct Parameters {
  explicit Parameters(const SqlValues& values)
      : texts(values.size()), types(values.size()), data(values.size()), sizes(values.size()), formats(values.size()) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      const SqlValue& value = values[at];
      types[at] = std::array{type::unknown, type::int8, type::float8, type::text, type::bytea}[value.index()];
      if (const auto* whole = std::get_if<std::int64_t>(&value)) texts[at] = concat(*whole);
      if (const auto* real = std::get_if<double>(&value)) texts[at] = concat(*real);
      if (const auto* text = std::get_if<std::string>(&value)) texts[at] = mended(*text);
      if (types[at] != type::unknown) data[at] = texts[at].c_str();
      if (const auto* bytes = std::get_if<Bytes>(&value)) {
        if (!bytes->empty()) data[at] = reinterpret_cast<const char*>(bytes->data());
        sizes[at] = static_cast<int>(bytes->size());
        formats[at] = 1;
      }
    }
  }

  std::vector<std::string> texts;
  std::vector<Oid> types;
  std::vector<const char*> data;
  std::vector<int> sizes, formats;
};

class Postgresql : public Connection {
 public:
  explicit Postgresql(std::string url) : Connection(dialect), url_(std::move(url)) {}

 private:
  static constexpr Dialect dialect{
      .begin = "BEGIN",
      .begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
      .begin_overhaul = "SELECT set_config('lock_timeout', '60s', true), pg_advisory_xact_lock(1869771365)",
      .now = "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
      .tables = "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()",
      .columns =
          "SELECT column_name FROM information_schema.columns WHERE table_schema = current_schema() AND "
          "table_name = $1 ORDER BY ordinal_position",
      .blob = "BYTEA"};

  bool connect() override {
    // A server that has closed an idle connection has left a farewell, and then the end, to be read.
    if (link_ && PQconsumeInput(link_.get()) != 0 && PQconsumeInput(link_.get()) != 0 &&
        PQstatus(link_.get()) == CONNECTION_OK)
      return false;
    statements_.clear();
    // The URL overrides what comes before it.
    const std::array<const char*, 9> keywords{
        "connect_timeout",  "tcp_user_timeout",          "keepalives_idle", "keepalives_interval",
        "keepalives_count", "fallback_application_name", "dbname",          "client_encoding"};
    const std::array<const char*, 9> values{"5", "10000", "5", "2", "3", "orrery", url_.c_str(), "UTF8"};
    link_.reset(PQconnectdbParams(keywords.data(), values.data(), 1));
    try {
      if (PQstatus(link_.get()) != CONNECTION_OK) throw SqlError{first_line(PQerrorMessage(link_.get()))};
      PQsetNoticeProcessor(link_.get(), [](void*, const char*) {}, nullptr);
      checked(PQexec(link_.get(), session_settings));
    } catch (const SqlError&) {
      link_.reset();
      throw;
    }
    return true;
  }

  Outcome execute(const char* statement, const SqlValues& values) override {
    const Parameters parameters{values};
    const Answer answer =
        checked(PQexecPrepared(link_.get(), prepared(statement, parameters.types).c_str(), std::ssize(values),
                               parameters.data.data(), parameters.sizes.data(), parameters.formats.data(), 0));
    Outcome outcome;
    for (int row = 0; row < PQntuples(answer.get()); ++row) {
      SqlValues& cells = outcome.rows.emplace_back().values;
      for (int column = 0; column < PQnfields(answer.get()); ++column) {
        cells.push_back(cell_value(answer.get(), row, column));
      }
    }
    const std::string_view changed = PQcmdTuples(answer.get());
    std::from_chars(changed.data(), changed.data() + changed.size(), outcome.changed);
    return outcome;
  }

  void roll_back() noexcept override {
    PQclear(PQexec(link_.get(), "ROLLBACK"));
    if (PQtransactionStatus(link_.get()) != PQTRANS_IDLE) link_.reset();
  }

  /// Returns its name.
  const std::string& prepared(const char* statement, const std::vector<Oid>& types) {
    std::pair key{std::string{statement}, types};
    if (const auto found = statements_.find(key); found != statements_.end()) return found->second;
    std::string name = concat('s', statements_.size());
    checked(PQprepare(link_.get(), name.c_str(), statement, std::ssize(types), types.data()));
    return statements_[std::move(key)] = std::move(name);
  }

  Answer checked(PGresult* result) const {
    Answer answer{result, PQclear};
    if (PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK) return answer;
    const std::string message = first_line(PQerrorMessage(link_.get()));
    const char* const state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (state != nullptr && std::string_view{state} == "40P01") throw Deadlock{message};
    throw SqlError{message};
  }

  std::string url_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> link_{nullptr, PQfinish};
  std::map<std::pair<std::string, std::vector<Oid>>, std::string> statements_;
};

}  // namespace

std::unique_ptr<Connection> postgresql_connection(const std::string& url) {
  check_url(url);
  return std::make_unique<Postgresql>(url);
}

}  // namespace orrery::serving
