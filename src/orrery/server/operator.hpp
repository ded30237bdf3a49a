#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"

// What runs a persistent world's servers from outside. It works on their database alone, so it reaches all of them and
// needs no port. Every call blocks. `database` is a SQLite file or a postgresql:// URL, and `game` the game's name.

namespace orrery {

namespace serving {
class Sql;
}

struct LoginListing {
  std::string account, origin;
  std::string character, level;  ///< Empty until it has entered. The level is that of the latest save.
};

struct ServerListing {
  std::string address;
  std::vector<std::string> levels;  ///< Empty if it runs them all.
  double seconds_silent = 0;
  std::vector<LoginListing> logins;

  /// Whether it has probably died.
  bool is_silent() const { return seconds_silent > 15; }
};

/// A running server acts within a fifth of a second.
///
/// `who` is the name of an account or of a character. Where it could mean two accounts, it must begin with `account:`
/// or `character:`.
class Operator {
 public:
  /// It makes no database that is missing.
  static Result<Operator> open(const std::string& database, const std::string& game);

  Result<std::vector<ServerListing>> list() const;

  /// These three return the account's name. A kick fails if it is not logged in.
  Result<std::string> kick(const std::string& who, const std::string& reason = {}) const;
  /// It kicks too. With no `seconds` it lasts until `unban`.
  Result<std::string> ban(const std::string& who, const std::string& reason = {},
                          std::optional<double> seconds = {}) const;
  Result<std::string> unban(const std::string& who) const;

  /// To all who are playing. Returns how many servers were told.
  Result<std::size_t> announce(const std::string& text) const;
  /// Gives an account back the character of that name that it deleted last. If another has the name now, it needs a
  /// `new_name`.
  Errors undelete(const std::string& account, const std::string& character, const std::string& new_name = {}) const;

  /// Has the server at that address, or else every one, save and stop, and waits until it has. Returns how many did.
  Result<std::size_t> shut_down(const std::string& address = {}, double most_seconds = 60) const;

 private:
  explicit Operator(std::shared_ptr<serving::Sql> sql) : sql_(std::move(sql)) {}

  std::shared_ptr<serving::Sql> sql_;
};

/// Copies the database as it is at one moment, while servers run, to a new SQLite file that a server can open. The file
/// appears only once it is whole.
Errors back_up_database(const std::string& database, const std::string& game, const std::string& file);
/// Copies such a file to a database of either kind, which must be empty or a missing file: all of it, or nothing.
Errors restore_database(const std::string& file, const std::string& game, const std::string& database);

}  // namespace orrery
