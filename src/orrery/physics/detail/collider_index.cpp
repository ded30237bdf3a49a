#include "orrery/physics/detail/collider_index.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

static_assert(std::is_trivially_copyable_v<Collider> && std::is_trivially_copyable_v<TileSprite>);

/// Putting a piece into the tree takes about as long as looking at this many outside it.
constexpr std::size_t rebuild_cost = 64;

std::uint32_t rows_in(const Block& block) { return block.rows_of(block.table->count); }

template <class T>
const T& value_at(const Span* span, std::uint32_t row) {
  return *reinterpret_cast<const T*>(span->at(row));
}

bool row_counts(const World& world, const Survey::Part& part, std::uint32_t row) {
  const Entity entity = part.block->entities()[row];
  return !part.block->disturbed || (entity && !storage_of(world).is_reshaped(entity, *part.list));
}

}  // namespace

void ColliderIndex::update(const World& world, const Survey& survey, Asker asker) {
  const bool was_whole = std::exchange(is_whole_, false);
  if (!was_whole || !patch(world, survey, asker)) rebuild(world, survey);
  tick_ = world.tick();
  if (asker == Asker::system) {
    for (Page& page : pages_) page.open.reset();
  }

  row_pieces_ = set_.size();
  for (const Entity entity : survey.reshaped) {
    set_.add(world, entity, world.get<Collider>(entity), world.get<Transform>(entity));
  }
  is_whole_ = true;
}

ColliderIndex::Spans ColliderIndex::spans_of(const Block& block) {
  const auto span_of = [&block](const TypeInfo& type) {
    const std::uint32_t column = block.table->column_of(type);
    return column != 0 ? &block.spans[column] : nullptr;
  };
  return {block.spans.data(), span_of(type_of<Collider>()), span_of(type_of<Transform>()),
          span_of(type_of<TileSprite>()), span_of(type_of<MapObject>())};
}

ColliderIndex::Sources ColliderIndex::reopen(Page& page, bool references_ended) {
  Sources stamped;
  for (std::size_t source = 0; source < source_count; ++source) {
    const Span* span = page.spans[source];
    stamped[source] = span && std::exchange(page.stamps[source], span->stamp) != span->stamp;
  }
  const Sources suspects = page.open | stamped;
  page.open = references_ended ? stamped : suspects;
  page.open.reset(ids);  // No reference leads to them.
  return suspects;
}

ColliderIndex::Rows ColliderIndex::changed_rows(const World& world, const Page& page, const Survey::Part& part,
                                                Sources suspects) {
  const std::size_t rows = rows_in(*page.block);
  const auto [kept, most] = std::minmax({rows, page.entries.size()});
  Rows changed;
  for (std::size_t row = kept; row < most; ++row) changed.set(row);

  for (std::size_t source = 0; source < objects && kept > 0; ++source) {
    if (!suspects[source]) continue;
    const Span& span = *page.spans[source];
    const auto differ = [&](std::size_t first, std::size_t count) {
      return std::memcmp(span.at(first), &page.copies[source][first * span.stride], count * span.stride) != 0;
    };
    if (!differ(0, kept)) continue;
    constexpr std::size_t group = 16;
    for (std::size_t first = 0; first < kept; first += group) {
      const std::size_t end = std::min(first + group, kept);
      if (!differ(first, end - first)) continue;
      for (std::size_t row = first; row < end; ++row) changed[row] = changed[row] || differ(row, 1);
    }
  }

  for (std::uint32_t row = 0; suspects[objects] && row < std::min(kept, page.outlines.size()); ++row) {
    if (!value_at<Collider>(page.spans[colliders], row).outline) continue;
    const Outline &now = value_at<MapObject>(page.spans[objects], row).outline, &before = page.outlines[row];
    if (now.form != before.form || !std::ranges::equal(now.points, before.points)) changed.set(row);
  }

  if (page.disturbed != page.block->disturbed || (page.disturbed && suspects[ids])) {
    for (std::uint32_t row = 0; row < kept; ++row) {
      if (page.entries[row].counts != row_counts(world, part, row)) changed.set(row);
    }
  }
  return changed;
}

void ColliderIndex::copy_rows(Page& page, std::uint32_t first, std::uint32_t end) {
  for (std::size_t source = 0; source < objects && first < end; ++source) {
    const Span* span = page.spans[source];
    if (!span) continue;
    std::vector<std::byte>& copy = page.copies[source];
    copy.resize(std::max(copy.size(), end * span->stride));
    std::memcpy(&copy[first * span->stride], span->at(first), (end - first) * span->stride);
  }
}

void ColliderIndex::add_row(const World& world, Page& page, const Survey::Part& part, std::uint32_t row) {
  const auto& collider = value_at<Collider>(page.spans[colliders], row);
  if (collider.outline && page.spans[objects]) {
    if (row >= page.outlines.size()) page.outlines.resize(row + 1);
    page.outlines[row] = value_at<MapObject>(page.spans[objects], row).outline;
  }
  Entry& entry = page.entries[row];
  entry.counts = row_counts(world, part, row);
  entry.first_piece = set_.size();
  if (entry.counts)
    set_.add(world, page.block->entities()[row], collider, value_at<Transform>(page.spans[transforms], row));
  entry.end_piece = set_.size();
}

bool ColliderIndex::patch(const World& world, const Survey& survey, Asker asker) {
  if (!std::ranges::equal(pages_, survey.blocks, {}, &Page::block, &Survey::Part::block)) return false;
  set_.truncate(row_pieces_);
  if (asker == Asker::system && set_.is_patched()) return false;
  searched_ += set_.outside_tree();
  if (searched_ > rebuild_cost * set_.size()) return false;

  std::size_t patched = 0;
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    Page& page = pages_[index];
    const Survey::Part& part = survey.blocks[index];
    const Rows changed = changed_rows(world, page, part, reopen(page, tick_ != world.tick()));
    page.disturbed = page.block->disturbed;
    if (changed.none()) continue;
    patched += changed.count();
    if (asker == Asker::system || patched > row_pieces_ / 4) return false;

    const std::uint32_t rows = rows_in(*page.block);
    page.entries.resize(std::max<std::size_t>(page.entries.size(), rows));
    for (std::uint32_t row = 0; row < page.entries.size(); ++row) {
      if (!changed[row]) continue;
      set_.retire(page.entries[row].first_piece, page.entries[row].end_piece);
      if (row >= rows) continue;
      copy_rows(page, row, row + 1);
      add_row(world, page, part, row);
    }
    page.entries.resize(rows);
  }
  return true;
}

void ColliderIndex::rebuild(const World& world, const Survey& survey) {
  ++rebuilds_;
  searched_ = 0;
  set_.clear();
  pages_.resize(survey.blocks.size());
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    Page& page = pages_[index];
    const Survey::Part& part = survey.blocks[index];
    if (page.block != part.block) {
      page = {.block = part.block, .spans = spans_of(*part.block)};
    }
    // A patch that gave up has already closed what it could, and must not close what it has just opened.
    reopen(page, false);
    page.disturbed = page.block->disturbed;
    const std::uint32_t rows = rows_in(*page.block);
    page.entries.resize(rows);
    copy_rows(page, 0, rows);
    for (std::uint32_t row = 0; row < rows; ++row) add_row(world, page, part, row);
  }
  set_.build();
}

}  // namespace orrery::detail
