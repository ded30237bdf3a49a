#include "orrery/server/server.hpp"

#include <algorithm>
#include <chrono>

#include "orrery/net/pinned.hpp"
#include "orrery/server/detail/chat.hpp"
#include "orrery/server/detail/things.hpp"
#include "orrery/world/belonging.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/open_levels.hpp"

namespace orrery {

using namespace serving;

namespace {

using Clock = std::chrono::steady_clock;

/// Past this, the ticks that are owed are left out rather than caught up with.
constexpr double most_seconds_behind = 1;

/// The value that the database has for a setting. `first` becomes it if there is none.
template <class T>
T setting(Sql& sql, const char* name, T first) {
  const ByteView bytes = std::as_bytes(std::span{&first, 1});
  sql.change("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING",
             {name, Bytes{bytes.begin(), bytes.end()}});
  const Bytes stored = sql.rows("SELECT value FROM settings WHERE name = $1", {name}).at(0).bytes(0);
  if (stored.size() != sizeof first) fail(concat("the database's setting \"", name, "\" is damaged"));
  std::ranges::copy(stored, std::as_writable_bytes(std::span{&first, 1}).begin());
  return first;
}

World served_world(const Game& game, std::uint64_t seed) {
  World world = game.start({.seed = seed});
  world.edit<Served>();
  return world;
}

}  // namespace

struct Server::Parts {
  enum class Stage : std::uint8_t { running, saving, leaving, stopped };

  Parts(const Game& game, std::unique_ptr<Transport> transport, ServerOptions options, std::unique_ptr<Sql> sql)
      : hub(game, std::move(options)), world(served_world(game, hub.options.seed)) {
    if (!hub.options.metrics.empty()) page = *MetricsPage::open(hub.options.metrics);
    const Key secret = setting(*sql, "secret", Key::random());
    key = public_key_of(secret);
    hub.open(as_known_host(std::move(transport), secret));
    residents.emplace(hub, world, ledger, territory);
    open_chat(hub, *residents);

    hub.server = territory.claim(*sql, hub.options);
    things.restore(*sql, hub.log);
    // Ticks that characters have noted then mean the same at every server, and after a restart.
    const std::int64_t age = std::max<std::int64_t>(sql->now() - setting(*sql, "born", sql->now()), 0);
    world.edit<detail::WorldClock>().tick = static_cast<std::uint64_t>(age) * world.tick_rate() / 1000;

    hub.database = std::make_unique<Database>(std::move(sql));
    for (const auto open : {open_accounts, open_leaderboards, open_orders}) desks.push_back(open(hub));
    hub.log.info("started", {{"game", game.name}, {"address", hub.options.address}, {"key", key}});
  }
  Parts(const Parts&) = delete;
  /// The other threads' jobs use the rest.
  ~Parts() {
    desks.clear();
    hub.database.reset();
  }

  void tick() {
    hub.check_timers();
    for (const auto& desk : desks) desk->update();
    watch_database();
    if (stage == Stage::running) play();
    if (hub.is_stopping) wind_down();
  }

  void list_open_levels() {
    if (territory.levels().empty()) return;
    List<Name> open = hub.metrics.is_database_away ? List<Name>{} : ledger.levels_elsewhere();
    open.append(territory.levels());
    if (open != world.get<OpenLevels>().names) world.edit<OpenLevels>().names = std::move(open);
  }

  void play() {
    list_open_levels();
    residents->gather(input);
    hub.game.step(world, input, [this](std::string_view part) {
      if (part == "on_join and on_leave") residents->settle_in();
    });

    const detail::Outbox outbox = std::exchange(world.edit<detail::Outbox>(), {});
    for (const detail::PlayerFault& fault : outbox.faults) residents->blame(fault.player, fault.what);
    ledger.write(outbox);
    for (const Entity keeper : outbox.stored) {
      if (world.has<Stored>(keeper)) things.save(keeper);
      if (world.has<Persona>(keeper)) residents->save(keeper);
      if (world.has<Belonging>(keeper)) residents->save(world.parent_of(keeper));
    }
    // A third of the time is left for the commit.
    const std::uint64_t turns = world.ticks(hub.options.save_seconds * 2 / 3);
    residents->review(++ticks_run, turns);
    things.save_some(ticks_run, turns);

    residents->show_world();
    world.edit<detail::Revelations>().all.clear();
    hub.metrics.entities = world.entity_count();
  }

  void watch_database() {
    const bool is_away = hub.database->is_away();
    hub.metrics.database_jobs = hub.database->jobs_waiting();
    if (std::exchange(hub.metrics.is_database_away, is_away) == is_away) return;
    world.edit<Served>().is_database_away = is_away;
    is_away ? hub.log.warn("database_away", {{"why", hub.database->last_error()}}) : hub.log.info("database_back");
  }

  void dismiss_all(std::string_view why) {
    for (const Caller* caller : hub.callers()) hub.dismiss(caller->connection, why);
    hub.flush();
  }

  void wind_down() {
    if (stage == Stage::running) {
      stage = Stage::saving;
      hub.log.info("stopping");
      dismiss_all("the server is shutting down");
      things.save_some(0, 1);
      residents->empty();
    } else if (stage == Stage::saving && residents->is_empty() && ledger.is_idle()) {
      stage = Stage::leaving;
      hub.database->insist([this, server = hub.server](Sql& sql) {
        sql.change("DELETE FROM servers WHERE id = $1", {server});
        return [this] {
          stage = Stage::stopped;
          hub.log.info("stopped");
        };
      });
    }
  }

  /// Nothing more is written, since the world may be half way through a change.
  void give_up(const std::string& why) {
    stage = Stage::stopped;
    errors.push_back({.message = why});
    hub.log.warn("failed", {{"why", why}});
    dismiss_all("the server has failed");
  }

  /// Whether a tick is due, which it then counts as run.
  bool takes_turn(double now) {
    if (!next_tick_at) next_tick_at = now;
    if (now + 1e-6 < *next_tick_at) return false;
    if (now - *next_tick_at > most_seconds_behind) {
      hub.log.warn("behind", {{"seconds", now - *next_tick_at}});
      world.edit<detail::WorldClock>().tick += static_cast<std::uint64_t>((now - *next_tick_at) * world.tick_rate());
      next_tick_at = now;
    }
    *next_tick_at += 1.0 / world.tick_rate();
    return true;
  }

  Reception hub;
  World world;
  Territory territory{world, hub.options.levels};
  Ledger ledger{hub, world};
  Things things{world, ledger, territory};
  std::optional<Residents> residents;
  std::vector<std::unique_ptr<Desk>> desks;
  std::unique_ptr<MetricsPage> page;
  std::string key;

  Stage stage = Stage::running;
  Errors errors;
  TickInput input;
  std::optional<double> next_tick_at;
  std::uint64_t ticks_run = 0;
  Clock::duration work{};  ///< Since the last tick.
};

Result<std::unique_ptr<Server>> Server::open(Game& game, std::unique_ptr<Transport> transport, ServerOptions options) {
  if (options.most_players < 1 || options.most_players > max_players) {
    return Error{.message = concat("a server takes from 1 to ", max_players, " players")};
  }
  Result<std::unique_ptr<Sql>> sql = open_sql(options.database, game.name);
  if (!sql) return sql.errors();
  game.settings.max_players = std::max(game.settings.max_players, options.most_players);
  try {
    auto parts = std::make_unique<Parts>(game, std::move(transport), std::move(options), *std::move(sql));
    return std::unique_ptr<Server>{new Server{std::move(parts)}};
  } catch (const Fault& fault) {
    return Error{.message = fault.what()};
  } catch (const SqlError& error) {
    return Error{.message = concat("the database: ", error.what())};
  }
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Server::~Server() = default;

void Server::update(double now) {
  if (has_stopped()) return;
  Parts& own = *parts_;
  const Clock::time_point began_at = Clock::now();
  own.hub.now = now;
  const bool ticks = own.takes_turn(now);
  try {
    own.hub.receive();
    own.hub.database->poll();
    if (!own.ledger.failure().empty()) fail(own.ledger.failure());
    if (ticks) own.tick();
  } catch (const Fault& fault) {
    own.give_up(fault.what());
  }
  own.hub.flush();
  if (own.page) own.page->update(own.hub.metrics, now);
  own.work += Clock::now() - began_at;
  if (!ticks) return;
  own.hub.metrics.tick_seconds.add(std::chrono::duration<double>(std::exchange(own.work, {})).count());
  // Last, since on one core the database's thread would hold the tick's packets up.
  if (own.stage <= Parts::Stage::saving) own.ledger.commit_if_due();
}

double Server::next_tick_at() const { return parts_->next_tick_at.value_or(0); }

void Server::settle() {
  for (const auto& desk : parts_->desks) desk->settle();
  parts_->hub.database->settle();
}

void Server::stop() { parts_->hub.is_stopping = true; }
bool Server::has_stopped() const { return parts_->stage == Parts::Stage::stopped; }
const Errors& Server::errors() const { return parts_->errors; }
std::string Server::key() const { return parts_->key; }
std::string Server::metrics_address() const { return parts_->page ? parts_->page->address() : ""; }
World& Server::world() { return parts_->world; }

}  // namespace orrery
