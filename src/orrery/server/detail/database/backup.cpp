#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "orrery/server/detail/database/migrations.hpp"
#include "orrery/server/operator.hpp"

namespace orrery {
namespace {

using namespace serving;
namespace fs = std::filesystem;

/// Each comes after those that it refers to. The rest only say what is running, as does a column called `server`, so a
/// copy is as if every server had just crashed.
constexpr std::array lasting_tables{"settings", "accounts", "characters", "things", "parcels",
                                    "lots",     "counters", "runs",       "scores"};

void copy_table(Connection& from, Connection& to, const std::string& table) {
  std::vector<std::string> columns = from.columns_of(table);
  if (columns.empty()) return;  // It came with a later version.
  std::erase(columns, "server");
  const std::vector<std::string> known = to.columns_of(table);
  std::string names, places;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (std::ranges::count(known, columns[at]) == 0)
      throw SqlError{concat("its table ", table, " has an unknown column")};
    names += concat(at == 0 ? "" : ", ", columns[at]);
    places += concat(at == 0 ? "$" : ", $", at + 1);
  }
  const std::string select = concat("SELECT ", names, " FROM ", table),
                    page = concat(" ORDER BY ", columns[0], " LIMIT 64");
  const std::string next = concat(select, " WHERE ", columns[0], " > $1", page);
  const std::string insert = concat("INSERT INTO ", table, " (", names, ") VALUES (", places, ')');
  to.change(concat("DELETE FROM ", table).c_str());
  for (std::vector<SqlRow> rows = from.rows((select + page).c_str()); !rows.empty();
       rows = from.rows(next.c_str(), {rows.back().values[0]})) {
    for (const SqlRow& row : rows) to.change(insert.c_str(), row.values);
  }
}

/// The copy has the version of the original, which is only read. `blamed` names the database that an error is about.
void copy(const std::string& source, const std::string& game, const std::string& target, std::string& blamed) {
  const std::string target_name = std::exchange(blamed, name_of_database(source));
  const std::unique_ptr<Connection> from = connection_to(source, IfMissing::refuse);
  const std::int64_t version = version_of(*from, game, std::ssize(migrations()), IfMissing::refuse);
  blamed = target_name;
  const std::unique_ptr<Connection> to = connection_to(target, IfMissing::make);
  to->overhaul([&] {
    if (!to->tables().empty()) throw SqlError{"it is not empty; restore to a new file, or to a new database"};
    blamed = concat("copying ", name_of_database(source), " to ", target_name);
    apply_steps(*to, game, 0, migrations().first(version));
    from->snapshot([&] {
      version_of(*from, game, version, IfMissing::refuse);  // It may have been updated meanwhile.
      for (const char* table : lasting_tables) copy_table(*from, *to, table);
    });
  });
}

/// Makes a rename in it last.
void flush_folder(const fs::path& folder) {
  const int opened = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) return;
  fsync(opened);
  close(opened);
}

}  // namespace

Errors back_up_database(const std::string& database, const std::string& game, const std::string& file) {
  std::string blamed = name_of_database(file);
  if (blamed != file) return {{.message = "a backup goes to a file; give its path"}};
  std::error_code error;
  // Its journal would be taken for the new file's.
  for (const char* ending : {"", "-wal", "-journal"}) {
    if (!fs::exists(fs::symlink_status(file + ending, error))) continue;
    return {{.file = file + ending, .message = "it exists, and a backup replaces nothing; give a new name"}};
  }
  const std::string unfinished = concat(file, ".unfinished-", new_id());
  try {
    copy(database, game, unfinished, blamed);
    fs::rename(unfinished, file);
  } catch (const std::runtime_error& failure) {
    fs::remove(unfinished, error);
    return {{.file = blamed, .message = failure.what()}};
  }
  flush_folder(fs::absolute(file, error).parent_path());
  return {};
}

Errors restore_database(const std::string& file, const std::string& game, const std::string& database) {
  std::string blamed = name_of_database(database);
  try {
    copy(file, game, database, blamed);
    return {};
  } catch (const SqlError& failure) {
    return {{.file = blamed, .message = failure.what()}};
  }
}

}  // namespace orrery
