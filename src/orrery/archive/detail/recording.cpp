#include "orrery/archive/detail/recording.hpp"

#include <algorithm>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/serialize.hpp"

namespace orrery::archive {

Packed Packed::of(ByteView raw, Effort effort, ByteView like) {
  Packed packed{raw.size()};
  compress(raw, packed.stored, effort, like);
  return packed;
}

Bytes Packed::unpack(ByteView like) const {
  Bytes raw(raw_size);
  decompress(stored, raw, like);
  return raw;
}

void Recording::cut(std::uint64_t tick) {
  inputs.cut(tick - first_tick);
  while (!batches.empty() && batches.back().first_tick >= tick) batches.pop_back();
  while (!checksums.empty() && checksums.back().tick > tick) checksums.pop_back();
  while (!keyframes.empty() && keyframes.back().tick > tick) keyframes.pop_back();
}

std::size_t Recording::keyframe_before(std::uint64_t tick) const {
  const auto after = std::ranges::upper_bound(keyframes.begin() + 1, keyframes.end(), tick, {}, &Keyframe::tick);
  return static_cast<std::size_t>(after - keyframes.begin()) - 1;
}

Bytes Recording::unpack_keyframe(std::size_t index) const {
  std::size_t base = index;
  while (!keyframes[base].is_base) --base;
  return keyframes[index].save.unpack(base == index ? Bytes{} : keyframes[base].save.unpack());
}

Result<List<ReplayMessage>> Recording::messages_of(const MessageBatch& batch, const Game* game) const {
  const Result<Serialized> data = Serialized::view(batch.data, options);
  if (!data) return data.errors();
  List<ReplayMessage> messages;
  if (Errors errors = data->read(type_of<List<ReplayMessage>>(), &messages, {}, nullptr, game); !errors.empty()) {
    return errors;
  }
  return guarded<Result<List<ReplayMessage>>>(options.name, [&] {
    std::uint64_t earliest = batch.first_tick;
    for (ReplayMessage& message : messages) {
      if (message.tick < std::exchange(earliest, message.tick) || message.tick > batch.last_tick) {
        impossible("a command of tick ", message.tick, " is out of place");
      }
      if (message.player >= max_players) impossible("a command is from player ", message.player);
      message.commands.erase_if([](const Any& command) { return command.empty(); });
    }
    return std::move(messages);
  });
}

}  // namespace orrery::archive
