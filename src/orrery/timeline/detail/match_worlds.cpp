#include "orrery/timeline/detail/match_worlds.hpp"

#include <algorithm>
#include <bit>

#include "orrery/archive/save.hpp"

namespace orrery::online {
namespace {

constexpr std::size_t checksums_kept = 1 << 14;
/// A desync is found within a second and a round trip or two.
constexpr float recall_seconds = 3;
constexpr std::size_t recall_bytes = std::size_t{256} << 20;

std::uint32_t widest_gap(const World& world) { return std::max(256U, world.ticks(2)); }

/// A guess holds no commands, and a known input never changes, so counting them is enough.
bool is_same(const PlayerInput& a, const PlayerInput& b) {
  using Bits = std::array<std::byte, sizeof(InputFrame)>;
  return std::bit_cast<Bits>(a.frame) == std::bit_cast<Bits>(b.frame) && a.join == b.join && a.leave == b.leave &&
         a.brings.empty() == b.brings.empty() && a.commands.size() == b.commands.size();
}

bool is_same(const TickInput& a, const TickInput& b) {
  static const PlayerInput idle;
  for (std::size_t i = 0; i < std::max(a.players.size(), b.players.size()); ++i) {
    if (!is_same(i < a.players.size() ? a.players[i] : idle, i < b.players.size() ? b.players[i] : idle)) return false;
  }
  return true;
}

}  // namespace

MatchWorlds::MatchWorlds(World start, MatchRecording& recording, const CorrectionWatcher& watcher)
    : recording_(recording), watcher_(watcher), checksums_(checksums_kept), first_checksum_tick_(start.tick()) {
  Recorder* recorder = recording_.begin(start);
  confirm_from(std::move(start), recorder);
  note_checksum();
  cues_.assign(confirmed_->cues().begin(), confirmed_->cues().end());
  confirmed_->clear_cues();
}

void MatchWorlds::confirm_from(World world, Recorder* recorder) {
  const TimelineOptions options{.rewind_ticks = world.ticks(recall_seconds), .rewind_bytes = recall_bytes};
  confirmed_ = std::make_unique<Timeline>(std::move(world), options);
  confirmed_->record_to(recorder_ = recorder);
}

void MatchWorlds::note_checksum() {
  checksums_[confirmed().tick() % checksums_kept] = static_cast<std::uint32_t>(confirmed().checksum());
}

std::optional<std::uint32_t> MatchWorlds::checksum_at(std::uint64_t tick) const {
  const std::uint64_t now = confirmed().tick();
  if (tick < first_checksum_tick_ || tick > now || now - tick >= checksums_kept) return std::nullopt;
  return checksums_[tick % checksums_kept];
}

void MatchWorlds::gather_cues(Timeline& from) {
  for (const Cue& cue : from.cues()) {
    if (!cue.waits_for_confirmation && &from == &shown()) cues_.push_back(cue);
    if (cue.waits_for_confirmation && &from == confirmed_.get()) waiting_cues_.push_back(cue);
  }
  from.clear_cues();
}

void MatchWorlds::release_cues(std::uint64_t tick) {
  const auto end = std::ranges::lower_bound(waiting_cues_, tick, {}, &Cue::tick);
  constexpr std::size_t most_remembered = 1024;
  released_cues_.insert(released_cues_.end(), waiting_cues_.begin(), end);
  while (released_cues_.size() > most_remembered) released_cues_.pop_front();
  std::move(waiting_cues_.begin(), end, std::back_inserter(cues_));
  waiting_cues_.erase(waiting_cues_.begin(), end);
}

void MatchWorlds::start_guessing() {
  guessed_ = std::make_unique<Timeline>(
      confirmed(), TimelineOptions{.correctable_ticks = widest_gap(confirmed()), .checksum_ticks = 16});
}

bool MatchWorlds::has_room_to_guess() const {
  return guessed_->world().tick() - confirmed().tick() < widest_gap(confirmed());
}

void MatchWorlds::guess_next(const InputBook& book) {
  book.guess(guessed_->world().tick(), guess_);
  guessed_->advance(guess_);
  gather_cues(*guessed_);
}

std::uint32_t MatchWorlds::correct(InputBook& book) {
  const std::uint64_t earliest = std::max(book.take_earliest_news(), confirmed().tick());
  bool was_wrong = false;
  for (std::uint64_t tick = earliest; guessed_ && tick < guessed_->world().tick(); ++tick) {
    book.guess(tick, guess_);
    if (is_same(guess_, guessed_->input_at(tick))) continue;
    guessed_->correct(tick, guess_);
    was_wrong = true;
  }
  if (!was_wrong) return 0;
  if (watcher_.before) watcher_.before(guessed_->world());
  const std::uint32_t ticks = guessed_->apply_corrections();
  if (watcher_.after) watcher_.after(guessed_->world());
  gather_cues(*guessed_);
  return ticks;
}

void MatchWorlds::rebase_guesses() {
  if (watcher_.before) watcher_.before(guessed_->world());
  guessed_->correct_world(confirmed());
  if (watcher_.after) watcher_.after(guessed_->world());
  gather_cues(*guessed_);
}

bool MatchWorlds::confirm_next(const InputBook& book) {
  const std::uint64_t tick = confirmed().tick();
  const std::optional<std::uint64_t> guessed = guessed_ ? guessed_->checksum_at(tick) : std::nullopt;
  const bool agrees = !guessed || static_cast<std::uint32_t>(*guessed) == checksum_at(tick);
  if (!agrees) rebase_guesses();

  confirmed_->advance(book.known(tick));
  note_checksum();
  gather_cues(*confirmed_);
  if (guessed_) guessed_->confirm_before(tick + 1);
  return agrees;
}

void MatchWorlds::catch_up(const InputBook& book) {
  confirmed_->advance(book.known(confirmed().tick()));
  note_checksum();
  confirmed_->clear_cues();
}

void MatchWorlds::withdraw_to(std::uint64_t tick) {
  stop_guessing();
  if (tick < confirmed().tick()) confirmed_->rewind(static_cast<std::uint32_t>(confirmed().tick() - tick));
  release_cues(tick);
  waiting_cues_.clear();
}

void MatchWorlds::adopt(World world, const InputBook& book, bool keeps_recording) {
  const std::uint64_t now = confirmed().tick();
  if (!guessed_ && watcher_.before) watcher_.before(confirmed());
  recording_.finish(confirmed(), keeps_recording);
  first_checksum_tick_ = world.tick();
  Recorder* recorder = recording_.begin(world);
  confirm_from(std::move(world), recorder);
  for (note_checksum(); confirmed().tick() < now;) catch_up(book);
  if (guessed_) return rebase_guesses();
  if (watcher_.after) watcher_.after(confirmed());
}

Bytes MatchWorlds::recall(std::uint64_t tick) {
  // When it is the host that has gone astray, every guest asks for the same tick.
  if (std::exchange(recalled_tick_, tick) == tick) return recalled_;
  const std::unique_ptr<Timeline> past = std::move(confirmed_);
  confirm_from(past->world(), recorder_);
  past->record_to(nullptr);
  if (tick < past->world().tick()) past->rewind(static_cast<std::uint32_t>(past->world().tick() - tick));
  Result<Bytes> save = save_world(past->world());
  return recalled_ = save ? *std::move(save) : Bytes{};
}

}  // namespace orrery::online
