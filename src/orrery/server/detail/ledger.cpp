#include "orrery/server/detail/ledger.hpp"

#include "orrery/world/world.hpp"

namespace orrery::serving {
namespace {

constexpr double heartbeat_seconds = 0.25;

}  // namespace

void Ledger::write_character(std::int64_t id, std::optional<Keepsake> keepsake,
                             const std::vector<std::int64_t>& delivered) {
  open_.characters[id] = std::move(keepsake);
  open_.delivered.insert(open_.delivered.end(), delivered.begin(), delivered.end());
  has_any_ = true;
}

void Ledger::write_thing(std::int64_t id, std::optional<Keepsake> keepsake) {
  open_.things[id] = std::move(keepsake);
  has_any_ = true;
}

void Ledger::write(const detail::Outbox& outbox) {
  if (outbox.stored.empty() && outbox.parcels.empty() && outbox.lots.empty() && outbox.claims.empty()) return;
  open_.outbox.parcels.append(outbox.parcels);
  open_.outbox.lots.append(outbox.lots);
  open_.outbox.claims.append(outbox.claims);
  has_any_ = is_urgent_ = true;
}

void Ledger::release(Batch::Release release, std::function<void()> then) {
  open_.releases.push_back(std::move(release));
  if (then) open_thens_.push_back(std::move(then));
  has_any_ = is_urgent_ = true;
}

void Ledger::commit_if_due() {
  if (is_committing_ || !failure_.empty() || (!is_urgent_ && hub_.now < due_at_)) return;
  open_.number = ++batches_;
  const auto batch = std::make_shared<const Batch>(std::exchange(open_, {}));
  committing_thens_ = std::exchange(open_thens_, {});
  has_any_ = is_urgent_ = false;
  is_committing_ = true;
  due_at_ = hub_.now + heartbeat_seconds;
  began_at_ = std::chrono::steady_clock::now();

  hub_.database->insist([this, batch, seen = seen_, &game = hub_.game, server = hub_.server,
                         lease = hub_.options.lease_seconds](Sql& sql) -> Database::Sequel {
    try {
      require(write_batch(sql, game, server, *batch), "another server has taken this one's place in the database");
      return [this, batch, news = read_news(sql, game, server, lease, *seen)] { take(*batch, news); };
    } catch (const Fault& fault) {
      return [this, why = std::string{fault.what()}] { failure_ = why; };
    }
  });
}

void Ledger::take(const Batch& written, const News& news) {
  is_committing_ = false;
  ++hub_.metrics.transactions;
  hub_.metrics.commit_seconds.add(std::chrono::duration<double>(std::chrono::steady_clock::now() - began_at_).count());
  addresses_ = news.addresses;

  for (const std::int64_t id : written.delivered) seen_->parcels.erase(id);
  for (const News::Row& row : news.parcels) {
    // One that cannot be read stays in the database, for a version of the game that can.
    const std::optional<Keepsake> parcel = read(row.state, concat("parcel ", row.id));
    if (!parcel || deliver(row.recipient, row.id, *parcel)) seen_->parcels.insert(row.id);
  }

  seen_->lots_version = news.lots_version;
  for (const std::int64_t id : news.lots_gone) {
    seen_->lots.erase(id);
    if (const auto copy = lots_.extract(id)) world_.destroy(copy.mapped());
  }
  for (const News::Row& row : news.lots) {
    seen_->lots.insert(row.id);
    if (const std::optional<Keepsake> lot = read(row.state, concat("lot ", row.id))) {
      world_.add(lots_[row.id] = put_into(world_, *lot, Level{}), Lot{static_cast<std::uint64_t>(row.id)});
    }
  }
  for (const auto& then : std::exchange(committing_thens_, {})) then();
}

std::string Ledger::address_for(Name level) const {
  const auto found = addresses_.find(level.view());
  return found != addresses_.end() ? found->second : "";
}

List<Name> Ledger::levels_elsewhere() const {
  List<Name> levels;
  for (const auto& [level, address] : addresses_) {
    if (!address.empty()) levels.push_back(level);
  }
  return levels;
}

std::optional<Keepsake> Ledger::read(const Unpacked& row, std::string_view what) const {
  std::vector<Dropped> dropped;
  Result<Keepsake> keepsake = row.finish(dropped);
  for (const Dropped& each : dropped) hub_.log.warn("dropped", {{"row", what}, {"what", to_string(each)}});
  if (keepsake) return *std::move(keepsake);
  hub_.log.warn("unreadable", {{"row", what}, {"why", to_string(keepsake.errors())}});
  return std::nullopt;
}

}  // namespace orrery::serving
