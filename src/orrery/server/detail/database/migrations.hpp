#pragma once

#include <span>

#include "orrery/server/detail/database/connection.hpp"

namespace orrery::serving {

/// The statements that take the tables from one version to the next.
using Migration = std::vector<const char*>;

/// The first makes version 1. One that has been released never changes: add another.
std::span<const Migration> migrations();

/// 0 for an empty database. It throws SqlError for one that is not this game's, or is past `latest`.
std::int64_t version_of(Connection& sql, const std::string& game, std::int64_t latest, IfMissing if_missing);
/// Runs those after `version`, within the caller's transaction.
void apply_steps(Connection& sql, const std::string& game, std::int64_t version, std::span<const Migration> steps);

/// Runs those that the database has not had, all or none. It throws SqlError, with nothing changed, if the database is
/// not this game's or has had more.
void migrate(Connection& sql, const std::string& game, std::span<const Migration> steps, IfMissing if_missing);

}  // namespace orrery::serving
