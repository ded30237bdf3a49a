#include "orrery/server/detail/territory.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "orrery/scene/placed_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery::serving {

Territory::Territory(World& world, const std::vector<std::string>& levels) : world_(world) {
  for (const std::string& given : levels) {
    const Level known = world.find_level(given);
    const Name name = world.name_of(known ? known : load_level(world, given));
    if (std::ranges::count(levels_, name) == 0) levels_.push_back(name);
  }
}

bool Territory::has(Name level) const { return levels_.empty() || std::ranges::count(levels_, level) > 0; }

bool Territory::has(Level level) const { return !level || has(world_.name_of(level)); }

std::vector<Territory::Rival> Territory::rivals(Sql& sql) const {
  std::vector<Rival> found;
  for (const SqlRow& row : sql.rows("SELECT id, seen_at, address, runs_all, name FROM servers "
                                    "LEFT JOIN levels ON server = id")) {
    const bool overlaps = row.integer(3) != 0 || has(Name{row.text(4)});
    if (overlaps && std::ranges::count(found, row.integer(0), &Rival::id) == 0) {
      found.push_back({row.integer(0), row.integer(1), row.text(2)});
    }
  }
  return found;
}

/// One that has been silent for long may only just have got the database back, so each is watched for a while.
void Territory::outlast(Sql& sql, const Rival& rival, double lease_seconds) const {
  const auto lease = static_cast<std::int64_t>(lease_seconds * 1000);
  const std::int64_t until = std::max(rival.seen_at + lease, sql.now() + lease / 3);
  for (; sql.now() < until; std::this_thread::sleep_for(std::chrono::milliseconds{50})) {
    const std::vector<SqlRow> rows = sql.rows("SELECT seen_at FROM servers WHERE id = $1", {rival.id});
    if (rows.empty()) return;
    if (rows[0].integer(0) == rival.seen_at) continue;
    fail(concat("the server at ", rival.address, " is running ",
                levels_.empty() ? "this world" : "some of these levels",
                "; stop it, or give each server levels of its own with --levels"));
  }
}

std::int64_t Territory::claim(Sql& sql, const ServerOptions& options) const {
  const std::vector<Rival> earlier = rivals(sql);
  if (!options.takes_over) {
    for (const Rival& rival : earlier) outlast(sql, rival, options.lease_seconds);
  }
  const std::int64_t id = new_id();
  sql.transaction([&] {
    for (const Rival& rival : earlier) sql.change("DELETE FROM servers WHERE id = $1", {rival.id});
    // Servers that start together take turns from here.
    sql.change("UPDATE counters SET value = value WHERE name = 'lots'");
    require(rivals(sql).empty(), "another server has just started with some of the same levels");
    sql.change("INSERT INTO servers (id, address, runs_all, written, seen_at) VALUES ($1, $2, $3, 0, $4)",
               {id, options.address, std::int64_t{levels_.empty() ? 1 : 0}, sql.now()});
    for (const Name level : levels_) {
      sql.change("INSERT INTO levels (name, server) VALUES ($1, $2)", {std::string{level.view()}, id});
    }
  });
  return id;
}

}  // namespace orrery::serving
