// What goes in a client's stream: entities as they come, change shape and go, their bulky parts, and cues.

#include "orrery/scene/placed_map.hpp"
#include "orrery/server/detail/replication/viewer.hpp"

namespace orrery::replication {
namespace {

/// A bulky part with more weight than this goes in pieces, between other messages.
constexpr std::uint32_t heaviest_whole = 200;
constexpr std::size_t least_piece = 32;

bool is_less_urgent(const Workbench::Task& a, const Workbench::Task& b) {
  return std::tuple{a.urgency, b.order, b.slot} < std::tuple{b.urgency, a.order, a.slot};
}

}  // namespace

void Viewer::start(Message kind) {
  if (kind != Message::round) stamp();
  bench_.message.clear();
  bench_.message.put(static_cast<std::uint64_t>(kind), message_bits);
}

void Viewer::finish() { stream_.add(bench_.message); }

void Viewer::stamp() {
  if (stamped_round_ == client_round()) return;
  const World& world = survey_.world();
  const std::uint64_t offset = world.tick() - std::uint64_t{client_round()} * ticks_a_round(world.tick_rate());
  start(Message::round);
  bench_.message.put_number(client_round() - std::exchange(stamped_round_, client_round()));
  bench_.message.put(static_cast<std::uint64_t>(outlook_->consumed.frame), number_bits);
  if (bench_.message.put_flag(std::exchange(tick_offset_, offset) != offset)) bench_.message.put_number(offset);
  finish();
}

void Viewer::enter_level() {
  const World& world = survey_.world();
  if (world.tick() - std::uint64_t{client_round()} * ticks_a_round(world.tick_rate()) != tick_offset_) stamp();
  const Name name = world.name_of(outlook_->level);
  if (outlook_->level == level_ && name == level_name_) return;
  level_ = outlook_->level;
  level_name_ = name;
  has_scene_ = false;
  start(Message::level);
  bench_.message.put_number(glossary_.id_of(public_name(name)));
  finish();
}

Slot Viewer::slot_of(Entity entity) {
  const Spot* spot = survey_.find_spot(entity);
  return spot && spot->turn == turn_ && spot->slot != no_slot && known_[spot->slot].entity == entity ? spot->slot : 0;
}

std::uint64_t Viewer::to_wire(const Leaf& leaf, std::uint64_t value) {
  if (leaf.kind == Leaf::Kind::name) return glossary_.id_of(std::bit_cast<Name>(value));
  if (leaf.kind == Leaf::Kind::level) return std::bit_cast<Level>(value) == level_ ? 1 : 0;
  return slot_of(std::bit_cast<Entity>(value));
}

std::uint64_t Viewer::signature_of(const Packed& packed, std::size_t first_part, std::size_t end_part) {
  std::uint64_t sum = 0;
  for (std::size_t part = first_part; packed.has_references && part < end_part; ++part) {
    for (const Reference& reference : packed.part(part).references) {
      const std::uint64_t id = to_wire(*reference.leaf, reference.id);
      if (id == 0) continue;
      // The entity itself counts too, since a slot is used again.
      sum += mix(mix(std::uint64_t{packed.shape->parts[part]->type->index} << 32 | reference.position, reference.id),
                 std::uint64_t{told_[id].generation} << 32 | id);
    }
  }
  return sum;
}

std::uint64_t Viewer::flat_signature(const Packed& packed) {
  const Slot parent = slot_of(packed.parent);
  return signature_of(packed, 0, packed.shape->flat_parts) + (parent != 0 ? mix(parent, told_[parent].generation) : 0);
}

bool Viewer::is_large(const Packed& packed, std::size_t part) {
  // A map cannot be read without its layout.
  return packed.part(part).weight > heaviest_whole && packed.shape->parts[part]->type != &type_of<MapLayout>();
}

bool Viewer::is_fill_due(Slot slot, std::size_t part) {
  const Packed& packed = *known_[slot].packed;
  const Fill& fill = told_[slot].fills[part - packed.shape->flat_parts];
  return packed.part(part).changed > fill.round || signature_of(packed, part, part + 1) != fill.signature;
}

void Viewer::queue_large(Slot slot, std::size_t part) {
  const Shape& shape = *known_[slot].packed->shape;
  bench_.large.push_back({told_[slot].fills[part - shape.flat_parts].round, slot, shape.parts[part]});
}

void Viewer::put_fill(Slot slot, std::size_t part) {
  BitWriter& out = bench_.message;
  const Packed& packed = *known_[slot].packed;
  const Layout& layout = *packed.shape->parts[part];
  Fill& fill = told_[slot].fills[part - packed.shape->flat_parts];
  const std::uint64_t signature = signature_of(packed, part, part + 1);
  out.put_flag(true);
  out.put_number(id_of(layout));
  const bool is_whole = out.put_flag(fill.round == 0 || signature != fill.signature);
  if (is_whole) put_value(out, layout, packed.part(part).value, layout.sample.data());
  for (std::size_t i = 0; !is_whole && i < layout.leaves.size(); ++i) {
    if (out.put_flag(packed.changed(packed.shape->firsts[part] + i) > fill.round))
      put_leaf(out, layout.leaves[i], packed.part(part).value);
  }
  fill = {survey_.round(), signature};
  known_[slot].has_referred = known_[slot].has_referred || packed.has_references;
}

void Viewer::reshape_fills(Slot slot) {
  const Known& known = known_[slot];
  const Shape& shape = *known.packed->shape;
  Told& told = told_[slot];
  const std::size_t old_count = told.fills.size();
  bool keeps_bulk = bulk_.slot != slot;
  for (std::size_t part = shape.flat_parts; part < shape.parts.size(); ++part) {
    const bool stays = known.packed->part(part).added <= known.base;
    told.fills.push_back(stays ? told.fills[told.shape->index_of(shape.parts[part]) - told.shape->flat_parts] : Fill{});
    keeps_bulk = keeps_bulk || (stays && bulk_.part == shape.parts[part]);
  }
  told.fills.erase(told.fills.begin(), told.fills.begin() + static_cast<std::ptrdiff_t>(old_count));
  if (!keeps_bulk) bulk_.part = nullptr;
}

void Viewer::put_flat_parts(Slot slot) {
  BitWriter& out = bench_.message;
  Known& known = known_[slot];
  Told& told = told_[slot];
  const Packed& packed = *known.packed;
  reshape_fills(slot);
  if (out.put_flag(std::exchange(told.shape, packed.shape) != packed.shape)) {
    out.put_number(glossary_.id_of(*packed.shape));
    known.is_player = packed.shape->has(type_of<Player>());
  }
  known.standing.put(out);
  if (const Slot parent = slot_of(packed.parent); out.put_flag(parent != 0)) out.put_number(parent);
  for (std::size_t part = 0; part < packed.shape->flat_parts; ++part)
    out.put_flag(packed.part(part).added > known.base);
  const std::uint64_t signature = flat_signature(packed);
  packed.put_changes(out, known.base, this, std::exchange(known.signature, signature) != signature);
  known.has_referred = known.has_referred || packed.has_references;
  known.base = known.sent = survey_.round();
  known.in_flight = known.waiting_since = 0;
}

void Viewer::tell(Slot slot) {
  Known& known = known_[slot];
  const Packed& packed = *known.packed;
  start(Message::entity);
  bench_.message.put_number(slot);
  const bool has_numbers = bench_.message.put_flag(std::exchange(known.needs_telling, false));
  if (has_numbers) put_flat_parts(slot);
  for (std::size_t part = packed.shape->flat_parts; part < packed.shape->parts.size(); ++part) {
    const bool is_on_its_way = bulk_.slot == slot && bulk_.part == packed.shape->parts[part];
    if (is_on_its_way || !is_fill_due(slot, part)) continue;
    if (!is_large(packed, part)) {
      put_fill(slot, part);
    } else if (has_numbers) {
      queue_large(slot, part);
    }
  }
  bench_.message.put_flag(false);
  finish();
  if (has_numbers) known.told_at = stream_.end();
  if (packed.moved <= known.sent && !known.standing.is_body) known.waiting_since = 0;
}

void Viewer::introduce(Entity entity) {
  Spot& spot = survey_.spot(entity.index);
  const bool is_carried = survey_.is_current(spot, entity) && spot.is_carried && !wish_for(spot, entity);
  if (is_carried && slot_of(survey_.world().parent_of(entity)) == 0) return;
  if (free_slots_.empty()) {
    if (known_.size() == most_slots) return;
    free_slots_.push_back(static_cast<Slot>(known_.size()));
    known_.emplace_back();
    told_.emplace_back();
  }
  const Slot slot = free_slots_.back();
  free_slots_.pop_back();
  known_[slot] = {.entity = entity, .needs_telling = true};
  ++told_[slot].generation;
  follow(slot, seen_);
  tell(slot);
}

void Viewer::forget(Slot slot) {
  start(Message::forget);
  bench_.message.put_number(slot);
  finish();
  known_[slot] = {};
  told_[slot].shape = nullptr;
  free_slots_.push_back(slot);
  if (bulk_.slot == slot) bulk_.part = nullptr;
}

void Viewer::write_pieces(std::size_t until) {
  while (stream_.waiting() < until && (bulk_.part || !bench_.large.empty())) {
    if (!bulk_.part) {
      // The one that has gone longest without.
      const auto next = std::ranges::min_element(bench_.large, {}, &Workbench::Large::filled);
      const auto [filled, slot, layout] = *next;
      bench_.large.erase(next);
      start(Message::entity);
      bench_.message.put_number(slot);
      bench_.message.put_flag(false);
      put_fill(slot, known_[slot].packed->shape->index_of(layout));
      bench_.message.put_flag(false);
      if (bench_.message.bytes().size() > longest_message) continue;
      bulk_.bytes.assign(bench_.message.bytes().begin(), bench_.message.bytes().end());
      bulk_ = {slot, layout, std::move(bulk_.bytes)};
    }
    const std::size_t room = std::max(until - std::min(until, stream_.waiting()), least_piece);
    const std::size_t count = std::min(bulk_.bytes.size() - bulk_.sent, room);
    start(Message::piece);
    bench_.message.put_flag(bulk_.sent == 0);
    if (bench_.message.put_flag(bulk_.sent + count == bulk_.bytes.size())) bulk_.part = nullptr;
    bench_.message.put_bytes(ByteView{bulk_.bytes}.subspan(std::exchange(bulk_.sent, bulk_.sent + count), count));
    finish();
  }
}

void Viewer::write_cue(const Layout& layout, const Any& value, bool is_certain) {
  start(Message::cue);
  bench_.message.put_flag(is_certain);
  bench_.message.put_number(id_of(layout));
  put_value(bench_.message, layout, value.data(), layout.sample.data());
  finish();
}

void Viewer::write_cues(std::size_t room) {
  for (const Any& cue : own_cues_) write_cue(layout_of(*cue.type(), Audience::owner), cue, true);
  own_cues_.clear();
  if (stream_.waiting() >= room) return;

  bench_.notices.clear();
  const auto consider = [this](std::uint32_t index) {
    CueBoard::Notice& notice = shared_.cues.notice(index);
    if (notice.round <= served_round_ || std::exchange(notice.turn, turn_) == turn_ || notice.told == player_) return;
    if (!notice.needs_entity || slot_of(notice.entity) != 0) bench_.notices.push_back(index);
  };
  for (const std::uint32_t index : shared_.cues.unplaced()) {
    const CueBoard::Notice& notice = shared_.cues.notice(index);
    if (notice.needs_entity || !notice.level || notice.level == Level{} || notice.level == level_) consider(index);
  }
  for (const Box& area : kept_.all()) shared_.cues.grid().each_meeting(level_.index, area, consider);

  const std::uint64_t end = stream_.end() + room / 4;
  std::ranges::make_heap(bench_.notices, std::greater{});
  for (; !bench_.notices.empty() && stream_.end() < end; bench_.notices.pop_back()) {
    std::ranges::pop_heap(bench_.notices, std::greater{});
    const CueBoard::Notice& notice = shared_.cues.notice(bench_.notices.back());
    write_cue(*notice.layout, notice.value, false);
  }
}

void Viewer::write_messages(std::size_t share, std::size_t room) {
  std::vector<Workbench::Task>& tasks = bench_.tasks;
  std::ranges::make_heap(tasks, is_less_urgent);
  const auto work = [&](std::size_t until) {
    while (!tasks.empty() && stream_.waiting() < until) {
      std::ranges::pop_heap(tasks, is_less_urgent);
      const Workbench::Task task = tasks.back();
      tasks.pop_back();
      task.newcomer ? introduce(task.newcomer) : tell(task.slot);
    }
  };
  // Large parts and the rest each get half, and what the other leaves.
  const std::size_t before = std::min(stream_.waiting(), share);
  work(before + (share - before) / 2);
  write_pieces(std::min(share, stream_.waiting() + (share - before) / 2 + 1));
  work(share);
  write_pieces(share);

  longest_wait_ = 0;
  for (const Workbench::Task& task : tasks) {
    if (!task.newcomer && known_[task.slot].needs_telling)
      longest_wait_ = std::max(longest_wait_, survey_.round() - known_[task.slot].waiting_since + 1);
  }
  if (!has_scene_ && (outlook_->body || outlook_->is_seated) && (tasks.empty() || tasks[0].urgency < scene_urgency)) {
    has_scene_ = true;
    start(Message::scene);
    finish();
  }
  write_cues(room);
}

}  // namespace orrery::replication
