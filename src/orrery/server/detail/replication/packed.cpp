#include "orrery/server/detail/replication/packed.hpp"

namespace orrery::replication {

namespace {

constexpr std::uint32_t leaf_bit(std::size_t leaf) { return 1U << std::min<std::size_t>(leaf, 31); }

}  // namespace

void Packed::reshape(const Shape& next) {
  // They are swapped with its own, so that their memory goes round.
  thread_local std::vector<Part> parts;
  thread_local std::vector<Cell> cells;
  parts.resize(next.parts.size());
  cells.assign(next.firsts.back(), {0, {round}});
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t old = shape ? shape->index_of(next.parts[i]) : 0;
    if (!shape || old == shape->parts.size()) {
      parts[i].added = parts[i].changed = round;
      parts[i].lively = 0;
      continue;
    }
    std::swap(parts[i], parts_[old]);
    std::copy_n(cells_.data() + shape->firsts[old], next.parts[i]->leaves.size(), cells.data() + next.firsts[i]);
  }
  parts_.swap(parts);
  cells_.swap(cells);
  shape = &next;
  restructured = filled = rest_changed_ = round;
}

void Packed::pack(std::size_t index, const void* value, const void* before) {
  const Layout& layout = *shape->parts[index];
  if (layout.is_bulky || layout.has_references) before = nullptr;
  Part& part = parts_[index];
  part.value = value;
  if (!before) part.references.clear();
  Digest digest{part.references};
  Cell* const cells = cells_.data() + shape->firsts[index];
  for (std::size_t i = 0; i < layout.leaves.size(); ++i) {
    const Leaf& leaf = layout.leaves[i];
    if (before && leaf.bits_in(value) == leaf.bits_in(before)) continue;
    Cell& cell = cells[i];
    if (leaf.kind == Leaf::Kind::name && leaf.bits_in(value) == cell.value) continue;
    const std::uint64_t now = leaf.is_number() ? leaf.get(value) : digest.of(leaf, value);
    if (now == cell.value) continue;
    std::fill_n(cell.since.begin(), width_of(now ^ cell.value) + 1, round);
    cell.value = now;
    part.changed = (layout.is_bulky ? filled : leaf.is_number() ? moved : restructured) = round;
    if (part.added != round) part.lively |= leaf_bit(i);
    if (index >= busy_parts && !layout.is_bulky) rest_changed_ = round;
  }
  if (before) return;
  part.weight = digest.weight();
  has_references = has_references || !part.references.empty();
}

void Packed::note_references() {
  const auto refers = [](const Part& part) { return !part.references.empty(); };
  has_references = parent || (has_references && std::ranges::any_of(parts_, refers));
}

void Packed::put_changes(BitWriter& out, Round base, ValueWriter* writer, bool with_references) const {
  const std::size_t parts = rest_changed_ > base || with_references
                                ? shape->flat_parts
                                : std::min<std::size_t>(shape->flat_parts, busy_parts);
  std::size_t next = 0;
  for (std::size_t index = 0; index < parts; ++index) {
    const Part& part = parts_[index];
    if (part.changed <= base && !with_references) continue;
    const Layout& layout = *shape->parts[index];
    const bool is_new = part.added > base;
    const std::uint32_t suspects = is_new || with_references ? ~0U : part.lively;
    const std::size_t leaves =
        suspects >> 31 != 0 ? layout.leaves.size() : static_cast<std::size_t>(std::bit_width(suspects));
    for (std::size_t i = 0, at = shape->firsts[index]; i < leaves; ++i, ++at) {
      if ((suspects & leaf_bit(i)) == 0) continue;
      const Leaf& leaf = layout.leaves[i];
      const auto& [value, since] = cells_[at];
      const std::uint64_t id = leaf.is_reference() && writer ? writer->to_wire(leaf, leaf.get(part.value)) : 0;
      const bool is_due = leaf.is_reference() ? (is_new ? id != 0 : with_references)
                          : is_new            ? value != layout.defaults[i]
                                              : since[0] > base;
      if (!is_due) continue;
      out.put_flag(true);
      out.put_count(at - std::exchange(next, at + 1));
      if (!leaf.is_number()) {
        out.put_number(leaf.is_reference() ? id : writer->to_wire(leaf, value));
      } else {
        out.put_low(value, is_new ? width_of(value ^ layout.defaults[i])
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
