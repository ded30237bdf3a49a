#include "orrery/server/detail/replication/mirror.hpp"

#include "orrery/archive/detail/printable.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/server/detail/replication/scenery.hpp"

namespace orrery::replication {
namespace {

/// Of shapes, components and their lists, all together.
constexpr std::size_t most_bytes_held = std::size_t{256} << 20;
constexpr std::size_t most_layouts = 1 << 14;

std::string_view take_text(BitReader& in, Bytes& bytes) {
  bytes.clear();
  in.take_bytes(in.below(longest_name + 1, "too long a name"), bytes);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::size_t bytes_of(const Any& value) { return value.empty() ? 0 : owned_bytes(*value.type(), value.data()); }

std::size_t bytes_of(const Shape* shape) {
  std::size_t bytes = 0;
  for (std::size_t part = 0; shape && part < shape->parts.size(); ++part) bytes += 4 * shape->parts[part]->type->size;
  return bytes;
}

}  // namespace

Mirror::Mirror(std::uint8_t visit, std::uint32_t tick_rate, Scenery* scenery)
    : visit_(visit), ticks_a_round_(ticks_a_round(tick_rate)), scenery_(scenery), entries_(first_entity_slot) {}

std::uint64_t Mirror::tick_at(double round) const {
  return tick_offset_ + static_cast<std::uint64_t>(std::clamp(round, 0.0, 1e15) * ticks_a_round_);
}

void Mirror::translate(Any& command) const {
  if (command.empty()) return;
  visit_each(*command.type(), command.data(), type_of<Entity>(), [this](void* found) {
    Entity& id = *static_cast<Entity*>(found);
    const auto entry = id ? std::ranges::find(entries_, id, &Entry::entity) : entries_.end();
    id = entry != entries_.end() ? Entity{static_cast<Slot>(entry - entries_.begin()), entry->generation} : Entity{};
  });
}

std::uint64_t Mirror::from_wire(const Leaf& leaf, std::uint64_t number) const {
  if (leaf.kind == Leaf::Kind::level) return std::bit_cast<std::uint64_t>(number != 0 ? main_level : Level{});
  if (leaf.kind == Leaf::Kind::entity)
    return std::bit_cast<std::uint64_t>(number < entries_.size() ? entries_[number].entity : Entity{});
  if (number >= names_.size()) refuse("a name that it has not spelt out");
  return names_[number].hash();
}

const Layout& Mirror::take_layout(BitReader& in) const {
  return *layouts_[in.below(layouts_.size(), "an unknown type")];
}

void Mirror::fill_in(const Entry& entry, std::size_t part, void* value) {
  const std::uint64_t* number = entry.values.data() + entry.shape->firsts[part];
  for (const Leaf& leaf : entry.shape->parts[part]->leaves) leaf.set(value, *number++);
}

void Mirror::take_layout_definition(BitReader& in) {
  const std::string_view name = take_text(in, text_);
  const std::uint64_t fingerprint = in.take(32);
  std::vector<const TypeInfo*> types = types_called(name);
  std::erase_if(types,
                [&](const TypeInfo* type) { return type->name != name || fingerprint_of(*type) != fingerprint; });
  if (types.size() != 1)
    fail(concat("its type ", archive::printable(name, 64), " is not this program's; update the game"));
  const Layout& layout = layout_of(*types[0], in.flag() ? Audience::owner : Audience::everyone);
  if (!layout.is_seen || layouts_.size() == most_layouts) refuse("a type that clients do not see");
  layouts_.push_back(&layout);
}

void Mirror::take_shape_definition(BitReader& in) {
  std::vector<const Layout*> parts(in.below(most_parts + 1, "too many components"));
  for (const Layout*& part : parts) part = &take_layout(in);
  const bool is_sound =
      std::ranges::is_sorted(parts, {}, &Layout::is_bulky) && std::ranges::all_of(parts, [&parts](const Layout* part) {
        return part->type->kind == TypeKind::structure && std::ranges::count(parts, part->type, &Layout::type) == 1;
      });
  if (!is_sound || shapes_.size() == most_shapes) refuse("a set of components that cannot be");
  bytes_held_ += 16 * parts.size();
  shapes_.emplace_back(std::move(parts));
}

void Mirror::take_round(BitReader& in) {
  stream_round_ += static_cast<std::int64_t>(in.below(std::size_t{1} << 30, "a round far ahead"));
  stream_frame_ = widened(in.take(number_bits), number_bits, heading_.consumed.frame);
  if (in.flag()) tick_offset_ = in.number();
}

void Mirror::drop_bulky(Entry& entry, const Shape& staying) {
  std::erase_if(entry.bulky, [&](const std::pair<const Layout*, Any>& part) {
    if (staying.index_of(part.first) < staying.parts.size()) return false;
    bytes_held_ -= bytes_of(part.second);
    return true;
  });
}

void Mirror::reshape(Slot slot, const Shape& shape) {
  Entry& entry = entries_[slot];
  values_.clear();
  for (std::size_t part = 0; part < shape.flat_parts; ++part) {
    const std::size_t old = entry.shape ? entry.shape->index_of(shape.parts[part]) : 0;
    const bool stays = entry.shape && old < entry.shape->flat_parts;
    const std::uint64_t* first =
        stays ? entry.values.data() + entry.shape->firsts[old] : shape.parts[part]->defaults.data();
    values_.insert(values_.end(), first, first + shape.parts[part]->leaves.size());
  }
  entry.values.swap(values_);
  drop_bulky(entry, shape);
  bytes_held_ += bytes_of(&shape) - bytes_of(entry.shape);
  entry.shape = &shape;
}

void Mirror::take_changes(BitReader& in, Entry* entry, bool only_numbers) {
  std::size_t part = 0;
  for (std::size_t at = 0; in.flag(); ++at) {
    at += in.count();
    if (!entry) {
      in.number();
      continue;
    }
    const Shape& shape = *entry->shape;
    if (at >= shape.flat_leaves()) refuse("a field that the entity lacks");
    while (at >= shape.firsts[part + 1]) ++part;
    const Leaf& leaf = shape.parts[part]->leaves[at - shape.firsts[part]];
    if (only_numbers && !leaf.is_number()) refuse("a record with more than numbers");
    entry->values[at] = leaf.is_number() ? in.number(entry->values[at]) : from_wire(leaf, in.number());
    changed_[part] = 1;
  }
}

void Mirror::pass_on(Slot slot, std::int64_t round, std::int64_t frame) {
  Entry& entry = entries_[slot];
  entry.round = round;
  if (entry.standing.is_body) {
    body_ = slot;
    body_round_ = round;
    body_frame_ = frame;
  } else if (body_ == slot) {
    body_ = 0;
  }
  for (std::size_t part = 0; scenery_ && part < entry.shape->flat_parts; ++part) {
    if (changed_[part] == 0) continue;
    Any value = entry.shape->parts[part]->sample;
    fill_in(entry, part, value.data());
    scenery_->put(slot, round, std::move(value));
  }
}

void Mirror::take_flat_parts(BitReader& in, Slot slot) {
  Entry& entry = entries_[slot];
  if (!entry.shape && slot >= first_entity_slot) {
    ++entry.generation;
    entry.entity = scenery_ ? scenery_->add(slot) : Entity{slot, entry.generation};
  }
  if (in.flag()) reshape(slot, shapes_[in.below(shapes_.size(), "an unknown set of components")]);
  if (!entry.shape) refuse("an entity with no set of components");
  const Shape& shape = *entry.shape;
  entry.standing = Standing::take(in);
  if (slot < first_entity_slot) entry.standing = {};
  const Entity parent = in.flag() ? entries_[in.below(entries_.size(), "an unknown parent")].entity : Entity{};
  if (scenery_) scenery_->reshape(slot, stream_round_, shape, entry.standing, parent);

  changed_.assign(shape.flat_parts, 0);
  for (std::size_t part = 0; part < shape.flat_parts; ++part) {
    if (!in.flag()) continue;
    changed_[part] = 1;
    std::ranges::copy(shape.parts[part]->defaults, entry.values.begin() + shape.firsts[part]);
  }
  take_changes(in, &entry, false);
  pass_on(slot, stream_round_, stream_frame_);
}

void Mirror::take_fill(BitReader& in, Slot slot) {
  Entry& entry = entries_[slot];
  const Layout& layout = take_layout(in);
  if (!entry.shape || !layout.is_bulky || entry.shape->index_of(&layout) == entry.shape->parts.size())
    refuse("a component that the entity lacks");
  const auto found = std::ranges::find(entry.bulky, &layout, &std::pair<const Layout*, Any>::first);
  Any& value = (found != entry.bulky.end() ? *found : entry.bulky.emplace_back(&layout, Any{})).second;
  bytes_held_ -= bytes_of(value);
  if (value.empty()) value = layout.sample;
  if (in.flag()) {
    take_value(in, layout, value.data(), layout.sample.data());
  } else {
    for (const Leaf& leaf : layout.leaves) {
      if (in.flag()) take_leaf(in, leaf, value.data());
    }
  }
  bytes_held_ += bytes_of(value);
  if (scenery_) scenery_->put(slot, stream_round_, value);
}

void Mirror::take_entity(BitReader& in) {
  const auto slot = static_cast<Slot>(in.below(std::min<std::size_t>(entries_.size() + 1, most_slots), "a stray slot"));
  if (slot == entries_.size()) entries_.emplace_back();
  if (in.flag()) take_flat_parts(in, slot);
  while (in.flag()) take_fill(in, slot);
}

void Mirror::forget(Slot slot) {
  Entry& entry = entries_[slot];
  if (slot < first_entity_slot || !entry.shape) refuse("the end of an entity that never was");
  if (scenery_) scenery_->remove(slot, stream_round_);
  static const Shape nothing;
  reshape(slot, nothing);
  entry.shape = nullptr;
  entry.entity = {};
  if (body_ == slot) body_ = 0;
}

void Mirror::take_cue(BitReader& in) {
  const bool is_certain = in.flag();
  const Layout& layout = take_layout(in);
  if (!scenery_) return;
  Any value = layout.sample;
  take_value(in, layout, value.data(), layout.sample.data());
  scenery_->cue(stream_round_, {std::move(value), 0, tick_at(static_cast<double>(stream_round_))}, is_certain);
}

void Mirror::take_piece(BitReader& in) {
  if (in.flag()) pieces_.clear();
  const bool is_last = in.flag();
  in.take_bytes(in.left() / 8, pieces_);
  if (pieces_.size() > longest_message) refuse("too long a message");
  if (is_last) take_message(std::exchange(pieces_, {}), true);
}

void Mirror::take_message(ByteView bytes, bool is_pieced) {
  if (bytes_held_ > most_bytes_held) refuse("more than a client has room for");
  bytes_left_ = std::min(most_bytes_held - bytes_held_, (std::size_t{64} << 10) + 4096 * bytes.size());
  BitReader in{bytes};
  const auto kind = static_cast<Message>(in.take(message_bits));
  if (is_pieced && kind != Message::entity) refuse("pieces of something other than an entity");
  switch (kind) {
    case Message::name:
      if (names_.size() == most_names) refuse("too many names");
      return names_.push_back(public_name(take_text(in, text_)));
    case Message::layout: return take_layout_definition(in);
    case Message::shape: return take_shape_definition(in);
    case Message::round: return take_round(in);
    case Message::entity: return take_entity(in);
    case Message::forget: return forget(static_cast<Slot>(in.below(entries_.size(), "a stray slot")));
    case Message::cue: return take_cue(in);
    case Message::piece: return take_piece(in);
    case Message::level: {
      const Name name = names_[in.below(names_.size(), "a name that it has not spelt out")];
      has_scene_ = false;
      if (scenery_) scenery_->begin_scene(name);
      return;
    }
    case Message::scene:
      has_scene_ = true;
      if (scenery_) scenery_->end_scene();
      return;
  }
  refuse("a message of no known kind");
}

void Mirror::take_records(BitReader& in, const Heading& heading, bool has_stream) {
  std::size_t slot = 0;
  for (std::uint32_t count = in.count(); count > 0; --count, ++slot) {
    slot += in.count();
    const bool needs_stream = in.flag();
    Entry* entry = slot < entries_.size() ? &entries_[slot] : nullptr;
    if (entry && (!entry->shape || entry->round >= heading.round || (needs_stream && !has_stream))) entry = nullptr;
    if (entry) changed_.assign(entry->shape->flat_parts, 0);
    take_changes(in, entry, true);
    if (entry) pass_on(static_cast<Slot>(slot), heading.round, heading.consumed.frame);
  }
}

bool Mirror::receive(ByteView bytes) {
  BitReader in{bytes};
  const Heading heading = Heading::take(in, heading_);
  if (heading.visit != visit_ || heading.number <= 0 || !receipt_.add(heading.number)) return false;
  const bool is_newest = heading.number == receipt_.latest;
  if (is_newest && scenery_) scenery_->note_packet(heading.round, heading.wait);
  if (is_newest) heading_ = heading;

  const bool has_stream = stream_.take(in);
  while (const std::optional<ByteView> message = stream_.next_message()) take_message(*message);
  take_records(in, heading, has_stream);
  if (has_stream) complete_round_ = std::max(complete_round_, heading.round - heading.wait);
  if (is_newest && body_ == 0) {
    body_round_ = heading.round;
    body_frame_ = heading.consumed.frame;
  }
  return is_newest;
}

}  // namespace orrery::replication
