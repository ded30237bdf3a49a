// How the host compares its guests' checksums with its own, and what it does when they differ.

#include "orrery/archive/save.hpp"
#include "orrery/timeline/detail/host.hpp"

namespace orrery::online {

void Host::send_snapshot(Visitor& visitor) {
  const Result<Bytes> save = save_world(worlds_->confirmed());
  if (!save) return expel(visitor, "the world cannot be sent: " + to_string(save.errors()));
  visitor.link.send_bulk(Snapshot{blob_of(*save)});
  ++visitor.snapshots;
}

void Host::take_checksums(Visitor& from, Checksums checksums) {
  // Those from before its latest snapshot are known to differ.
  if (checksums.snapshots != from.snapshots) return;
  const std::size_t count = checksums.halves.size() / sizeof(std::uint32_t);
  require(checksums.first_tick <= next_tick() && checksums.first_tick + count <= next_tick() + 1,
          "a checksum is for the future");
  constexpr std::size_t most_waiting = 1024;
  require(from.unchecked.size() < most_waiting && checksums.halves.size() <= 4096, "there are too many checksums");
  from.unchecked.push_back(std::move(checksums));
}

void Host::compare_checksums(Visitor& visitor) {
  if (visitor.desync && now_ - visitor.checks_resume_at > 6 * options_.timeout_seconds) conclude_desync(visitor);
  if (visitor.stage == Stage::gone || visitor.desync || now_ < visitor.checks_resume_at ||
      visitor.link.bulk_bytes_waiting() > 0)
    return;
  for (; !visitor.unchecked.empty(); visitor.unchecked.pop_front()) {
    const Checksums& checksums = visitor.unchecked.front();
    archive::ByteReader halves{view_of(checksums.halves)};
    if (checksums.first_tick + halves.left() / sizeof(std::uint32_t) > confirmed_tick() + 1) return;
    for (std::uint64_t tick = checksums.first_tick; halves.left() >= sizeof(std::uint32_t); ++tick) {
      const auto theirs = halves.fixed<std::uint32_t>();
      if (worlds_->checksum_at(tick).value_or(theirs) != theirs) return mend(visitor, std::max<std::uint64_t>(tick, 1));
    }
  }
}

void Host::mend(Visitor& visitor, std::uint64_t tick) {
  ++stats_.desyncs;
  visitor.unchecked.clear();
  visitor.checks_resume_at = now_ + 1;
  DesyncReport& report = visitor.desync.emplace(DesyncReport{tick, title_of(visitor.peer)});
  Mismatch mismatch{tick};
  if (visitor.snapshots <= most_desync_reports && desync_reports_ < max_match_players) {
    ++desync_reports_;
    report.replay = recording_.bytes(worlds_->confirmed());
    report.host_save = worlds_->recall(tick);
    if (const Result<Save> save = Save::view(report.host_save)) mismatch.evidence_tick = save->info().tick;
  }

  visitor.link.send_bulk(mismatch);
  if (mismatch.evidence_tick != no_tick) {
    visitor.link.send_bulk(Evidence{blob_of(report.host_save)});
    visitor.link.most_bulk_bytes = 4 * report.host_save.size() + (1 << 20);
  } else {
    conclude_desync(visitor);
  }
  send_snapshot(visitor);
}

void Host::conclude_desync(Visitor& visitor) {
  if (const std::optional<DesyncReport> report = std::exchange(visitor.desync, std::nullopt)) {
    tell(report_desync(*report, options_.folder));
  }
}

}  // namespace orrery::online
