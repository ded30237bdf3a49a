#include "orrery/server/detail/replication/packed.hpp"

namespace orrery::replication {

void Packed::reshape(const Shape& next) {
  // They are swapped with its own, so that their memory goes round.
  thread_local std::vector<Part> parts;
  thread_local std::vector<std::uint64_t> values;
  thread_local std::vector<Since> since;
  parts.resize(next.parts.size());
  values.assign(next.firsts.back(), 0);
  since.assign(next.firsts.back(), {round});
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t old = shape ? shape->index_of(next.parts[i]) : 0;
    if (!shape || old == shape->parts.size()) {
      parts[i].added = parts[i].changed = round;
      continue;
    }
    std::swap(parts[i], parts_[old]);
    std::copy_n(values_.data() + shape->firsts[old], next.parts[i]->leaves.size(), values.data() + next.firsts[i]);
    std::copy_n(since_.data() + shape->firsts[old], next.parts[i]->leaves.size(), since.data() + next.firsts[i]);
  }
  parts_.swap(parts);
  values_.swap(values);
  since_.swap(since);
  shape = &next;
  restructured = filled = round;
}

void Packed::pack(std::size_t index, const void* value) {
  const Layout& layout = *shape->parts[index];
  Part& part = parts_[index];
  part.value = value;
  part.references.clear();
  Digest digest{part.references};
  std::size_t at = shape->firsts[index];
  for (const Leaf& leaf : layout.leaves) {
    const std::uint64_t old = values_[at];
    const bool is_same_name = leaf.kind == Leaf::Kind::name && static_cast<const Name*>(leaf.in(value))->hash() == old;
    if (const std::uint64_t now = leaf.is_number() ? leaf.get(value)
                                  : is_same_name   ? old
                                                   : digest.of(leaf, value);
        now != old) {
      values_[at] = now;
      std::fill_n(since_[at].begin(), width_of(now ^ old) + 1, round);
      part.changed = (layout.is_bulky ? filled : leaf.is_number() ? moved : restructured) = round;
    }
    ++at;
  }
  part.weight = digest.weight();
  has_references = has_references || !part.references.empty();
}

void Packed::note_references() {
  const auto refers = [](const Part& part) { return !part.references.empty(); };
  has_references = parent || (has_references && std::ranges::any_of(parts_, refers));
}

void Packed::put_changes(BitWriter& out, Round base, ValueWriter* writer, bool with_references) const {
  std::size_t next = 0;
  for (std::size_t index = 0; index < shape->flat_parts; ++index) {
    const Part& part = parts_[index];
    if (part.changed <= base && !with_references) continue;
    const Layout& layout = *shape->parts[index];
    const bool is_new = part.added > base;
    for (std::size_t i = 0, at = shape->firsts[index]; i < layout.leaves.size(); ++i, ++at) {
      const Leaf& leaf = layout.leaves[i];
      const Since& since = since_[at];
      const std::uint64_t id = leaf.is_reference() && writer ? writer->to_wire(leaf, leaf.get(part.value)) : 0;
      const bool is_due = leaf.is_reference() ? (is_new ? id != 0 : with_references)
                          : is_new            ? values_[at] != layout.defaults[i]
                                              : since[0] > base;
      if (!is_due) continue;
      out.put_flag(true);
      out.put_count(at - std::exchange(next, at + 1));
      if (!leaf.is_number()) {
        out.put_number(leaf.is_reference() ? id : writer->to_wire(leaf, values_[at]));
      } else {
        out.put_low(values_[at], is_new ? width_of(values_[at] ^ layout.defaults[i])
                                        : Width{since[1] > base} + (since[2] > base) + (since[3] > base));
      }
    }
  }
  out.put_flag(false);
}

const Record& Packed::make_record(Record& kept, Round base, BitWriter& scratch) const {
  scratch.clear();
  put_changes(scratch, base);
  return kept = {round, base, static_cast<std::uint32_t>(scratch.size()), {scratch.word(0), scratch.word(1)}};
}

}  // namespace orrery::replication
