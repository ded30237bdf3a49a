#include "orrery/timeline/recorder.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <future>

#include "orrery/archive/detail/identity_watch.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/timeline/detail/keyframe_maker.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using archive::Keyframe;
using archive::MessageBatch;
using archive::ReplayMessage;
using archive::ReplayWriter;
using Clock = std::chrono::steady_clock;

Result<MessageBatch> batch_of(std::span<const ReplayMessage> messages) {
  List<ReplayMessage> list;
  list.append(messages);
  Result<Bytes> data = serialize(list, {.compress = false});
  if (!data) return data.errors();
  return MessageBatch{messages.front().tick, messages.back().tick, *std::move(data)};
}

/// A batch is read whole, so one is kept small enough for a seek to read.
Result<std::vector<MessageBatch>> batches_of(std::span<const ReplayMessage> messages) {
  constexpr std::size_t enough = 2048;
  std::vector<MessageBatch> batches;
  while (!messages.empty()) {
    std::size_t count = std::min(enough, messages.size());
    while (count < messages.size() && messages[count].tick == messages[count - 1].tick) ++count;
    Result<MessageBatch> batch = batch_of(messages.first(count));
    if (!batch) return batch.errors();
    batches.push_back(*std::move(batch));
    messages = messages.subspan(count);
  }
  return batches;
}

}  // namespace

/// The whole recording is kept in memory. The file is a *journal*, which is only ever added to until it is replaced.
class Recorder::State {
 public:
  State(const World& world, RecorderOptions options)
      : options_(std::move(options)), watch_(world.game()), keyframes_(options_.compress) {
    if (options_.checksum_ticks == 0) options_.checksum_ticks = world.tick_rate();
    recording_.identity = {.game = world.game().name, .game_version = world.game().version};
    recording_.first_tick = world.tick();
    recording_.tick_rate = world.tick_rate();
  }
  State(const State&) = delete;

  /// After a Fault, this notes the content that the last tick read.
  ~State() {
    try {
      note_identity();
      wait();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the file is a sound replay without it.
    }
  }

  Errors inherit(const archive::Recording& earlier, const World& world) {
    require(world.tick() >= earlier.first_tick && world.tick() <= earlier.last_tick(),
            "a recording can be carried on only from one of its own ticks");
    for (const MessageBatch& batch : earlier.batches) {
      if (batch.first_tick >= world.tick()) break;
      const Result<List<ReplayMessage>> messages = earlier.messages_of(batch, &world.game());
      if (!messages) return messages.errors();
      messages_.insert(messages_.end(), messages->begin(), messages->end());
    }
    recording_ = earlier;
    for (const Fingerprint& part : earlier.identity.parts) inherited_.insert(hash_value(part));
    forget_from(world.tick());
    return {};
  }

  Errors begin(const World& world) {
    watch_.see(world);
    note_identity();
    note_checksum(world);
    if (!recording_.keyframes.empty()) {
      start_journal();
    } else {
      keyframes_.begin(world, {}, !options_.starts_in_background);
      if (!options_.starts_in_background) collect_keyframe();
    }
    return take_errors();
  }

  void before_tick(const World& world, const TickInput& input) {
    require(!is_finished_, "the recording has been finished");
    cut(world.tick());
    watch_.see(world);
    if (world.tick() % options_.checksum_ticks == 0) note_checksum(world);
    tend_keyframes(world);
    note_messages(world, input);
    note_identity();
    const ByteView row = recording_.inputs.append(input);
    if (journal_) journal_->add_tick(row);
    flush();
    tick_began_ = Clock::now();
  }

  void after_tick() { work_ += std::chrono::duration<double>(Clock::now() - tick_began_).count(); }

  void cut(std::uint64_t tick) {
    require(tick >= recording_.first_tick && tick <= recording_.last_tick(), "the recording does not have that tick");
    if (tick == recording_.last_tick() || is_finished_) return;
    await_first_keyframe();
    if (keyframes_.is_busy() && keyframe_tick_ > tick) is_keyframe_stale_ = true;
    forget_from(tick);
    if (!journal_) return;
    // What the journal began with is in batches that cannot be cut.
    if (tick < journal_start_) return start_journal();
    journal_->add_cut(tick);
    flush();
  }

  Errors take_errors() { return std::exchange(errors_, {}); }

  Errors wait() {
    await_first_keyframe();
    end_writing();
    flush();
    return take_errors();
  }

  Result<Bytes> bytes(const World& world) {
    cut(world.tick());
    watch_.see(world);
    note_identity();
    note_checksum(world);
    if (keyframes_.is_busy()) collect_keyframe();
    if (recording_.keyframes.empty()) return Error{.file = options_.path, .message = "its start could not be saved"};
    flush();
    Result<ReplayWriter> writer = write_all(true);
    if (!writer) return writer.errors();
    return std::move(writer->bytes());
  }

  Errors begin_finishing(const World& world, bool in_background) {
    Result<Bytes> whole = bytes(world);
    is_finished_ = true;
    end_journal();
    if (!whole) return whole.errors();
    if (!options_.path.empty()) begin_writing(*std::move(whole), in_background);
    return {};
  }

  Errors finish(const World& world) {
    const Errors errors = begin_finishing(world, false);
    return writing_.valid() ? writing_.get() : errors;
  }

  void finish_in_background(const World& world) { report(begin_finishing(world, true)); }

 private:
  /// Replaces the file. In the foreground it is written only when the result is asked for.
  void begin_writing(Bytes bytes, bool in_background) {
    const auto policy = in_background ? std::launch::async | std::launch::deferred : std::launch::deferred;
    writing_ = std::async(policy, [path = options_.path, whole = std::move(bytes)] { return write_file(path, whole); });
  }

  void end_writing() {
    if (!writing_.valid()) return;
    const Errors errors = writing_.get();
    report(errors);
    if (!errors.empty()) journal_.reset();
    if (journal_) file_.open(std::filesystem::path{options_.path}, std::ios::binary | std::ios::app);
  }

  void await_first_keyframe() {
    if (recording_.keyframes.empty() && keyframes_.is_busy()) collect_keyframe();
  }

  void forget_from(std::uint64_t tick) {
    if (recording_.keyframes.empty()) return recording_.cut(tick);
    const std::uint64_t keyframe = recording_.keyframes.back().tick, ticks = recording_.last_tick() - keyframe;
    recording_.cut(tick);
    while (!messages_.empty() && messages_.back().tick >= tick) messages_.pop_back();
    if (ticks > 0) work_ *= static_cast<double>(tick - recording_.keyframes.back().tick) / static_cast<double>(ticks);
    count_keyframe_bytes();
  }

  void count_keyframe_bytes() {
    keyframe_bytes_ = 0;
    for (const Keyframe& keyframe : recording_.keyframes) keyframe_bytes_ += keyframe.save.stored.size();
  }

  void note_identity() {
    List<Fingerprint> parts = watch_.take();
    parts.erase_if([this](const Fingerprint& part) { return inherited_.contains(hash_value(part)); });
    recording_.identity.parts.append(parts);
    if (journal_ && !parts.empty()) journal_->add_parts(parts);
  }

  void note_checksum(const World& world) {
    if (!recording_.checksums.empty() && recording_.checksums.back().tick == world.tick()) return;
    recording_.checksums.push_back({world.tick(), world.checksum()});
    if (journal_) journal_->add_checksums({&recording_.checksums.back(), 1});
  }

  void note_messages(const World& world, const TickInput& input) {
    const std::size_t earlier = messages_.size();
    for (std::uint32_t player = 0; player < input.players.size() && player < max_players; ++player) {
      // A source of input may offer to join on every tick, but only the offer that is taken counts.
      const PlayerInput& given = input.players[player];
      const bool brings = !given.brings.empty() && given.join && !PlayerControls{world, {player}}.present();
      if (!brings && given.commands.empty()) continue;
      messages_.push_back({world.tick(), player, brings ? given.brings : Any{}, given.commands});
      if (brings) watch_.see(*given.brings.type());
    }
    if (!journal_ || messages_.size() == earlier) return;
    if (const Result<MessageBatch> batch = batch_of(std::span{messages_}.subspan(earlier))) {
      journal_->add_messages(*batch);
    } else {
      report(batch.errors());
      end_journal();
    }
  }

  bool is_keyframe_due(std::uint64_t tick) const {
    if (recording_.keyframes.empty()) return false;
    const Keyframe& last = recording_.keyframes.back();
    if (!makes_keyframes_ || tick == last.tick) return false;
    if (options_.keyframe_ticks != 0) return (tick - recording_.first_tick) % options_.keyframe_ticks == 0;
    // Playing back has costs of its own, and may be on a slower machine.
    constexpr double least_work_a_tick = 2e-6;
    const auto ticks = static_cast<double>(tick - last.tick);
    return !keyframes_.is_busy() &&
           detail::is_keyframe_due(std::max(work_, ticks * least_work_a_tick), ticks / recording_.tick_rate,
                                   last.save.stored.size(), keyframe_bytes_);
  }

  void tend_keyframes(const World& world) {
    if (keyframes_.is_ready() || (keyframes_.is_busy() && is_keyframe_due(world.tick()))) collect_keyframe();
    if (!is_keyframe_due(world.tick())) return;
    note_checksum(world);
    keyframes_.begin(world, recording_.keyframes);
    keyframe_tick_ = world.tick();
    work_ = 0;
    if (keyframes_.is_ready()) collect_keyframe();
  }

  void collect_keyframe() {
    Result<Keyframe> keyframe = keyframes_.take();
    if (std::exchange(is_keyframe_stale_, false)) return;
    if (!keyframe) {
      makes_keyframes_ = false;
      return report(keyframe.errors());
    }
    recording_.keyframes.push_back(*std::move(keyframe));
    keyframe_bytes_ += recording_.keyframes.back().save.stored.size();
    if (journal_) journal_->add_keyframe(recording_.keyframes.back());
    if (recording_.keyframes.size() == 1) start_journal();
  }

  Result<ReplayWriter> write_all(bool closed) {
    Result<std::vector<MessageBatch>> batches = batches_of(messages_);
    if (!batches) return batches.errors();
    recording_.batches = *std::move(batches);
    return ReplayWriter{recording_, closed, options_.compress};
  }

  void start_journal() {
    end_journal();
    if (options_.path.empty()) return;
    Result<ReplayWriter> writer = write_all(false);
    if (!writer) return report(writer.errors());
    journal_ = *std::move(writer);
    journal_start_ = recording_.last_tick();
    begin_writing(std::exchange(journal_->bytes(), {}), options_.starts_in_background);
    flush();
  }

  void end_journal() {
    journal_.reset();
    end_writing();
    file_ = std::ofstream{};
  }

  /// Once the system has the bytes, they outlast the program. They wait while the journal's start is being written.
  void flush() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds{0}) == std::future_status::timeout) return;
    end_writing();
    if (!journal_) return;
    Bytes& fresh = journal_->bytes();
    file_.write(reinterpret_cast<const char*>(fresh.data()), std::ssize(fresh)).flush();
    fresh.clear();
    if (file_) return;
    report({{.message = concat("cannot be written: ", std::generic_category().message(errno),
                               "; the recording goes on in memory, and is tried again at its end")}});
    end_journal();
  }

  void report(const Errors& errors) {
    for (const Error& error : errors) errors_.emplace_back(error).file = options_.path;
  }

  RecorderOptions options_;
  /// Its batches are made from `messages_` when it is written.
  archive::Recording recording_;
  std::vector<ReplayMessage> messages_;
  archive::IdentityWatch watch_;
  std::unordered_set<std::uint64_t> inherited_;  ///< Hashes of the parts of an identity that was carried on.
  Errors errors_;
  bool is_finished_ = false;

  std::optional<ReplayWriter> journal_;
  std::uint64_t journal_start_ = 0;
  std::ofstream file_;
  std::future<Errors> writing_;

  detail::KeyframeMaker keyframes_;
  std::uint64_t keyframe_tick_ = 0;  ///< Of the one being made,
  bool is_keyframe_stale_ = false;   ///< and whether that tick has been cut since.
  bool makes_keyframes_ = true;
  std::size_t keyframe_bytes_ = 0;
  Clock::time_point tick_began_;
  double work_ = 0;  ///< The seconds that the ticks since the last keyframe took.
};

Result<Recorder> Recorder::start(const World& world, const RecorderOptions& options) {
  auto state = std::make_unique<State>(world, options);
  if (Errors errors = state->begin(world); !errors.empty()) return errors;
  return Recorder{std::move(state)};
}

Result<Recorder> Recorder::carry_on(const Replay& replay, const World& world, const RecorderOptions& options) {
  auto state = std::make_unique<State>(world, options);
  Errors errors = check_identity(replay.identity(), world.game(), replay.name());
  if (errors.empty()) errors = state->inherit(*replay.recording_, world);
  if (errors.empty()) errors = state->begin(world);
  if (!errors.empty()) return errors;
  return Recorder{std::move(state)};
}

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::before_tick(const World& world, const TickInput& input) { state_->before_tick(world, input); }
void Recorder::finish_in_background(const World& world) { state_->finish_in_background(world); }
Errors Recorder::wait() { return state_->wait(); }
void Recorder::after_tick() { state_->after_tick(); }
void Recorder::cut(std::uint64_t tick) { state_->cut(tick); }
Errors Recorder::take_errors() { return state_->take_errors(); }
Errors Recorder::finish(const World& world) { return state_->finish(world); }
Result<Bytes> Recorder::bytes(const World& world) { return state_->bytes(world); }

}  // namespace orrery
