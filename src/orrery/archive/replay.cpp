#include "orrery/archive/replay.hpp"

#include <algorithm>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"

namespace orrery {

using archive::MessageBatch;
using archive::Recording;
using archive::ReplayMessage;

Result<Replay> Replay::open(const std::string& path, const ReadOptions& options) {
  const Result<Bytes> bytes = read_file(path, options.most_bytes);
  if (!bytes) return bytes.errors();
  ReadOptions named = options;
  if (named.name.empty()) named.name = path;
  return read(*bytes, named);
}

Result<Replay> Replay::read(ByteView bytes, const ReadOptions& options) {
  return archive::guarded<Result<Replay>>(
      options.name, [&] { return Replay{std::make_shared<const Recording>(archive::read_replay(bytes, options))}; });
}

const std::string& Replay::name() const { return recording_->options.name; }
const Identity& Replay::identity() const { return recording_->identity; }
bool Replay::closed() const { return recording_->closed; }
std::uint64_t Replay::first_tick() const { return recording_->first_tick; }
std::uint64_t Replay::last_tick() const { return recording_->last_tick(); }
std::uint32_t Replay::tick_rate() const { return recording_->tick_rate; }
std::span<const TickChecksum> Replay::checksums() const { return recording_->checksums; }

std::string Replay::note() const {
  if (closed()) return {};
  const std::size_t unread = recording_->unread_bytes;
  return concat("the recording was not closed, as after a crash or a kill; it reaches tick ", last_tick(),
                unread > 0 ? concat(", and its last ", unread, " bytes cannot be read") : "");
}

std::vector<std::uint64_t> Replay::keyframe_ticks() const {
  std::vector<std::uint64_t> ticks(recording_->keyframes.size());
  std::ranges::transform(recording_->keyframes, ticks.begin(), &archive::Keyframe::tick);
  return ticks;
}

Result<Bytes> Replay::keyframe(std::uint64_t tick) const {
  return archive::guarded<Result<Bytes>>(
      name(), [&] { return recording_->unpack_keyframe(recording_->keyframe_before(tick)); });
}

Errors Replay::verify() const {
  for (const MessageBatch& batch : recording_->batches) {
    if (const auto messages = recording_->messages_of(batch, nullptr); !messages) return messages.errors();
  }
  for (const std::uint64_t tick : keyframe_ticks()) {
    const Result<Bytes> bytes = keyframe(tick);
    const Result<Save> save = bytes ? Save::view(*bytes, recording_->options) : bytes.errors();
    Errors errors = save ? save->verify() : save.errors();
    if (errors.empty() && save->info().tick != tick) {
      errors.push_back({.file = name(), .message = concat("it holds the world of tick ", save->info().tick)});
    }
    for (Error& error : errors) error.place = concat("the keyframe of tick ", tick);
    if (!errors.empty()) return errors;
  }
  return {};
}

struct ReplayInputs::State {
  std::shared_ptr<const Recording> recording;
  const Game* game;
  archive::InputLog::Cursor cursor;
  TickInput input;
  const MessageBatch* batch = nullptr;
  List<ReplayMessage> messages;
};

ReplayInputs::ReplayInputs(const Replay& replay, const Game* game) : state_(new State{replay.recording_, game}) {}
ReplayInputs::ReplayInputs(ReplayInputs&&) noexcept = default;
ReplayInputs::~ReplayInputs() = default;

Result<const TickInput*> ReplayInputs::at(std::uint64_t tick) {
  auto& [recording, game, cursor, input, open_batch, messages] = *state_;
  if (tick < recording->first_tick || tick >= recording->last_tick()) {
    return Error{.file = recording->options.name, .message = concat("it has no input for tick ", tick)};
  }
  recording->inputs.move(cursor, tick - recording->first_tick + 1);
  input.players.clear();
  for (const archive::HeldInput& held : cursor.players) input.players.push_back({held.frame, held.join, held.leave});

  const auto batch = std::ranges::lower_bound(recording->batches, tick, {}, &MessageBatch::last_tick);
  if (batch == recording->batches.end() || batch->first_tick > tick) return &input;
  if (open_batch != &*batch) {
    Result<List<ReplayMessage>> read = recording->messages_of(*batch, game);
    if (!read) return read.errors();
    messages = *std::move(read);
    open_batch = &*batch;
  }
  for (const ReplayMessage& message : std::ranges::equal_range(messages, tick, {}, &ReplayMessage::tick)) {
    PlayerInput& sender = input.of({message.player});
    sender.brings = message.brings;
    sender.commands = message.commands;
  }
  return &input;
}

}  // namespace orrery
