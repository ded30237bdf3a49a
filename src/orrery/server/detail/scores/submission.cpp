#include "orrery/server/detail/scores/submission.hpp"

#include <algorithm>
#include <chrono>

#include "orrery/archive/detail/document.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/timeline/detail/wire.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

using namespace archive;

constexpr std::size_t unpacked_ratio = 8, least_unpacked_bytes = std::size_t{16} << 20;
/// A batch is read in one piece on the tick's thread.
constexpr std::size_t most_batch_bytes = std::size_t{1} << 20;
constexpr std::size_t most_commands_a_tick = 64, most_identity_parts = 20'000;
constexpr std::size_t most_new_name_bytes = 32'768, name_overhead_bytes = 96;
constexpr std::chrono::seconds most_reading{2};

using Types = std::vector<const TypeInfo*>;

/// Whether reading it converts nothing. A conversion could make Names of texts, past the count of new ones.
bool is_stored_as(const archive::Column& column, const TypeInfo& type, const Types& declared) {
  if (column.count == 0) return true;
  if (column.type->kind != type.kind) return false;
  if (type.kind == TypeKind::any) {
    return std::ranges::all_of(column.parts, [&](const archive::Column& part) {
      Types meant = types_called(part.type->name);
      const auto is_undeclared = [&](const TypeInfo* one) { return std::ranges::count(declared, one) == 0; };
      if (!std::ranges::all_of(meant, is_undeclared)) std::erase_if(meant, is_undeclared);
      return std::ranges::all_of(meant, [&](const TypeInfo* one) { return is_stored_as(part, *one, declared); });
    });
  }
  if (type.kind == TypeKind::structure) {
    return std::ranges::equal(column.type->members, type.members, {}, &StoredMember::name, &MemberInfo::name) &&
           std::ranges::equal(column.parts, type.members, [&](const archive::Column& part, const MemberInfo& field) {
             return is_stored_as(part, *field.type, declared);
           });
  }
  return type.kind == TypeKind::text || column.parts.empty() || is_stored_as(column.parts[0], type.item(), declared);
}

/// Rules may trust what they are given as far as if a client had sent it: within its ranges, and finite.
void require_fit_to_send(const ReplayMessage& message) {
  Bytes bytes;
  online::put_value(bytes, message);
  ByteReader in{bytes};
  online::ValueReader{0}.take<ReplayMessage>(in);
}

void check_messages(Recording& recording, const Game& game, std::size_t& name_bytes_left) {
  const Types declared = game.declared_types();
  const auto deadline = std::chrono::steady_clock::now() + most_reading;
  recording.options.most_bytes = most_batch_bytes;
  std::size_t name_bytes = 0;
  for (const MessageBatch& batch : recording.batches) {
    require(std::chrono::steady_clock::now() < deadline, "its commands take too long to read");
    Document document{Source{ByteView{batch.data}}, FileFormat::data, recording.options};
    require(document.roots().size() == 1 && is_stored_as(document.roots()[0], type_of<List<ReplayMessage>>(), declared),
            "it is from another version: its commands are not this game's");
    std::size_t cost = 0;
    for (const std::string_view name : document.names()) {
      if (!Name::is_known(name)) cost += name.size() + name_overhead_bytes;
    }
    name_bytes += cost;
    require(name_bytes <= most_new_name_bytes && cost <= name_bytes_left, "its commands hold too many unknown names");
    name_bytes_left -= cost;
    for (const ReplayMessage& message : *recording.messages_of(batch, &game)) {
      if (message.commands.size() > most_commands_a_tick)
        fail(concat("it has more than ", most_commands_a_tick, " commands in one tick"));
      require_fit_to_send(message);
    }
  }
}

}  // namespace

Result<Submission> open_submission(ByteView bytes, const Game& game, const ReplayBudget& budget,
                                   std::size_t& name_bytes_left) {
  const ReadOptions options{.most_bytes = std::max(unpacked_ratio * budget.most_bytes, least_unpacked_bytes)};
  return guarded<Result<Submission>>("", [&] {
    Recording recording = read_replay(bytes, options);
    require(recording.identity.parts.size() <= most_identity_parts, "its identity has too many parts");
    if (static_cast<double>(recording.inputs.size()) > budget.most_seconds_played * recording.tick_rate) {
      fail(concat("it is longer than the limit of ", budget.most_seconds_played, " seconds"));
    }
    const Bytes start = recording.unpack_keyframe(0);
    SaveInfo info = Save::view(start, options)->info();
    check_messages(recording, game, name_bytes_left);
    return Submission{*Replay::read(bytes, options), std::move(info)};
  });
}

}  // namespace orrery::serving
