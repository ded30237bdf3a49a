#include <sstream>

#include "orrery/archive/detail/cell.hpp"
#include "orrery/archive/detail/json_lines.hpp"
#include "orrery/archive/detail/recording.hpp"
#include "orrery/archive/serialize.hpp"

namespace orrery {
namespace {

using namespace archive;

std::string json_hash(std::uint64_t hash) { return concat('"', hex_of(hash), '"'); }

void write_info(std::ostream& out, const Replay& replay) {
  const auto entry = [&out](std::string_view key, const auto& value) {
    out << concat("  \"", key, "\": ", value, ",\n");
  };
  entry("format", "\"replay\"");
  entry("game", json_string(replay.identity().game));
  entry("game_version", json_string(replay.identity().game_version));
  entry("engine", replay.identity().engine);
  entry("identity", json_hash(replay.identity().hash()));
  entry("closed", replay.closed());
  entry("tick_rate", replay.tick_rate());
  entry("first_tick", replay.first_tick());
  entry("last_tick", replay.last_tick());

  JsonLines parts{out, "parts"};
  for (const Fingerprint& part : replay.identity().parts) {
    parts.add(concat(R"({"kind": )", json_string(part.kind), R"(, "name": )", json_string(part.name), R"(, "hash": )",
                     json_hash(part.hash), '}'));
  }
  parts.end();
}

void write_marks(std::ostream& out, const Recording& recording) {
  JsonLines keyframes{out, "keyframes"};
  for (const Keyframe& keyframe : recording.keyframes) {
    keyframes.add(concat(R"({"tick": )", keyframe.tick, R"(, "bytes": )", keyframe.save.stored.size(), '}'));
  }
  keyframes.end();
  JsonLines checksums{out, "checksums"};
  for (const TickChecksum& noted : recording.checksums) {
    checksums.add(concat(R"({"tick": )", noted.tick, R"(, "checksum": )", json_hash(noted.checksum), '}'));
  }
  checksums.end();
}

std::string json_input(std::uint64_t tick, std::size_t player, const HeldInput& held) {
  std::string axes;
  for (const std::int16_t tilt : held.frame.axes) axes += concat(axes.empty() ? "" : ", ", tilt);
  return concat(R"({"tick": )", tick, R"(, "player": )", player, R"(, "buttons": )", held.frame.buttons,
                R"(, "axes": [)", axes, R"(], "pointer": [)", json_real(held.frame.pointer.x), ", ",
                json_real(held.frame.pointer.y), R"(], "join": )", held.join, R"(, "leave": )", held.leave, '}');
}

void write_inputs(std::ostream& out, const Recording& recording) {
  JsonLines lines{out, "inputs"};
  for (InputLog::Cursor cursor; cursor.ticks < recording.inputs.size();) {
    const std::uint64_t tick = recording.first_tick + cursor.ticks;
    recording.inputs.move(cursor, cursor.ticks + 1);
    for (std::size_t player = 0; player < cursor.players.size(); ++player) {
      if (cursor.players[player].changed_at == cursor.ticks)
        lines.add(json_input(tick, player, cursor.players[player]));
    }
  }
  lines.end();
}

Errors write_messages(std::ostream& out, const Recording& recording) {
  JsonLines lines{out, "messages"};
  for (const MessageBatch& batch : recording.batches) {
    const Result<Serialized> data = Serialized::view(batch.data, recording.options);
    const Result<std::size_t> count = data ? data->size_of() : data.errors();
    if (!count) return count.errors();
    for (std::size_t index = 0; index < *count; ++index) {
      std::ostringstream message;
      if (Errors errors = data->write_json(message, concat('[', index, ']')); !errors.empty()) return errors;
      lines.add(message.view());
    }
  }
  lines.end(true);
  return {};
}

}  // namespace

Errors Replay::write_json(std::ostream& out) const {
  out << "{\n";
  write_info(out, *this);
  write_marks(out, *recording_);
  write_inputs(out, *recording_);
  Errors errors = write_messages(out, *recording_);
  if (errors.empty()) out << "}\n";
  return errors;
}

}  // namespace orrery
