// How a guest keeps up with its host's world: snapshots, the clock, checksums and desyncs.

#include <algorithm>
#include <filesystem>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/timeline/detail/guest.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {
namespace {

Result<World> world_in(ByteView snapshot, const Game& game) {
  const Result<Save> save = Save::view(snapshot, {.name = "the host's world"});
  if (!save) return save.errors();
  Result<LoadedWorld> loaded = save->load(game);
  if (!loaded) return loaded.errors();
  const SaveInfo& info = save->info();
  // A save has no cues, and those of a new world's set-up should play here too.
  if (info.tick == 0) {
    World fresh = game.start({info.seed, info.tick_rate});
    if (fresh.checksum() == info.checksum) return fresh;
  }
  if (loaded->world.checksum() == info.checksum) return std::move(loaded->world);
  // It has passed the game's checks, but they changed it, and the host's goes on unchanged.
  Result<World> exact = save->unpack(game);
  if (!exact || exact->checksum() == info.checksum) return exact;
  return Error{.message = "the host's world holds things that this program does not know"};
}

}  // namespace

void Guest::take_up_snapshot() {
  Visit& visit = *visit_;
  if (visit.snapshot && visit.welcome) {
    Result<World> world = world_in(view_of(*std::exchange(visit.snapshot, std::nullopt)), game_);
    if (!world) {
      visit.faults = {{.message = archive::printable(to_string(world.errors()))}};
    } else if (visit.has_world ? world->tick_rate() != worlds_->confirmed().tick_rate()
                               : world->tick() != visit.welcome->tick) {
      visit.faults = {{.message = "the host sent the wrong world"}};
    } else {
      visit.hosts_world.emplace(*std::move(world));
    }
  }
  if (!visit.hosts_world || (visit.has_world && visit.hosts_world->tick() > confirmed_tick())) return;
  if (visit.hosts_world->tick() < book_.first_tick()) {
    is_connection_lost_ = true;  // Coming back brings a newer one.
    return;
  }

  World world = *std::exchange(visit.hosts_world, std::nullopt);
  visit.unsent_checksum_tick = world.tick() + 1;
  visit.is_astray = false;
  ++visit.snapshots;
  if (std::exchange(visit.has_world, true))
    return worlds_->adopt(std::move(world), book_, stats_.desyncs <= most_desync_reports);
  if (worlds_) recording_.finish(worlds_->confirmed());
  worlds_.emplace(std::move(world), recording_, watcher_);
  for (Cue& cue : std::exchange(visit.missed_cues, {})) worlds_->add_cue(std::move(cue));
  if (!std::exchange(is_reconnecting_, false)) return;
  tell(MatchEvent::Kind::reconnected, "the host is back");
  // The match goes on, so there is no more need of it.
  if (std::error_code gone; visit.welcome->is_return && !kept_save_.empty()) std::filesystem::remove(kept_save_, gone);
  kept_save_.clear();
}

void Guest::catch_up() {
  constexpr int most_ticks = 32;
  Visit& visit = *visit_;
  const std::uint64_t until = std::min(book_.complete_ticks(), limit_tick());
  for (int ticks = 0; ticks < most_ticks && confirmed_tick() < until && !visit.has_caught_up; ++ticks)
    worlds_->catch_up(book_);
  const bool is_level = confirmed_tick() >= until && book_.complete_ticks() >= visit.welcome->complete_ticks;
  if (is_level && !leaving_since_ && !std::exchange(visit.has_caught_up, true)) visit.link.send_bulk(CaughtUp{});
  if (visit.has_caught_up && lobby_.has_started) go_live(0);
}

void Guest::follow_clock(float seconds) {
  Visit& visit = *visit_;
  ClockFollower& host = visit.host_clock;
  const bool is_set = std::exchange(visit.is_clock_set, true);
  const double step = ticks_in(seconds), far = is_set ? ticks_in(0.25) : 0;
  // While the host's clock stands at a pause, its readings would pass for a slow one.
  if (is_set && shown_tick() >= limit_tick()) return;
  host.pass(step);
  if (const Link::ClockReading& reading = visit.link.clock(); visit.link.has_new_clock() || !is_set) {
    host.read(reading.ticks + ticks_in(now_ - reading.came_at + visit.link.path().round_trip() / 2), far);
  }

  stats_.ticks_ahead = static_cast<float>(clock_ + step * host.rate() - host.ticks());
  // A spectator stays back far enough to have every input in time.
  double behind = -stats_.ticks_ahead - (players_.empty() ? ticks_in(reach_seconds_) + 1 : 0);
  if (!is_set || behind > far) clock_ += std::exchange(behind, 0);
  constexpr double seconds_to_close = 0.5;
  clock_speed_ = host.rate() + std::clamp(behind / ticks_in(seconds_to_close), -0.2, 0.2);
}

void Guest::send_checksums(bool is_last) {
  Visit& visit = *visit_;
  const std::uint64_t batch = worlds_->confirmed().tick_rate();
  while (!visit.is_astray && confirmed_tick() + 1 >= visit.unsent_checksum_tick + (is_last ? 1 : batch)) {
    const std::uint64_t first = visit.unsent_checksum_tick;
    Bytes halves;
    for (std::uint64_t& tick = visit.unsent_checksum_tick; tick < first + batch && tick <= confirmed_tick(); ++tick) {
      archive::put_fixed(halves, worlds_->checksum_at(tick).value_or(0));
    }
    visit.link.send_bulk(Checksums{visit.snapshots, first, blob_of(halves)});
  }
}

void Guest::take(const MissedCue& missed) try {
  archive::ByteReader in{view_of(missed.value)};
  constexpr std::size_t most_names = 64, most_cues = 1024;
  if (visit_->missed_cues.size() < most_cues)
    visit_->missed_cues.push_back({ValueReader{most_names}.take<Any>(in), missed.key, missed.tick, true});
} catch (const Fault&) {  // NOLINT(bugprone-empty-catch): a cue may hold any numbers, and is not worth the connection.
}

void Guest::take(const Evidence& evidence) {
  visit_->evidence.assign(view_of(evidence.save).begin(), view_of(evidence.save).end());
}

void Guest::answer_mismatch() {
  Visit& visit = *visit_;
  if (const std::optional<Mismatch> mismatch = std::exchange(visit.mismatch, std::nullopt);
      mismatch && visit.has_world) {
    conclude_desync();
    ++stats_.desyncs;
    visit.is_astray = true;
    DesyncReport& report = visit.desync.emplace(DesyncReport{std::max<std::uint64_t>(mismatch->tick, 1), "this guest"});
    if (mismatch->evidence_tick == no_tick) return conclude_desync();
    report.replay = recording_.bytes(worlds_->confirmed());
    report.guest_save = worlds_->recall(mismatch->evidence_tick);
    visit.link.send_bulk(Evidence{blob_of(report.guest_save)});
  }
  if (visit.evidence.empty() || !visit.desync) return;
  visit.desync->host_save = std::exchange(visit.evidence, {});
  conclude_desync();
}

void Guest::conclude_desync() {
  const std::optional<DesyncReport> report = std::exchange(visit_->desync, std::nullopt);
  if (!report) return;
  const bool writes = !report->guest_save.empty() && ++desync_reports_ <= most_desync_reports;
  tell(report_desync(*report, writes ? options_.folder : std::string{}));
}

}  // namespace orrery::online
