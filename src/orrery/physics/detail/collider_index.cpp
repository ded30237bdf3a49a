#include "orrery/physics/detail/collider_index.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

static_assert(std::is_trivially_copyable_v<Collider> && std::is_trivially_copyable_v<TileSprite>);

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

void ColliderChanges::clear() {
  are_unknown = false;
  areas.clear();
  arrivals.clear();
  islands_left.clear();
}

void ColliderIndex::update(const World& world, const Survey& survey, Asker asker) {
  if (!std::exchange(is_whole_, false)) {
    set_.clear();
    pages_.clear();
    reshaped_.clear();
    changes.are_unknown = true;
  }
  if (!reshaped_.empty() || !survey.reshaped.empty()) ++version_;
  for (const ColliderSet::Handle handle : reshaped_) set_.remove(handle);
  reshaped_.clear();

  if (!std::ranges::equal(pages_, survey.blocks, {}, &Page::block, &Survey::Part::block)) line_up_pages(survey);
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    update_page(world, pages_[index], survey.blocks[index]);
    if (asker == Asker::system) pages_[index].open.reset();
  }
  for (const Entity entity : survey.reshaped) {
    reshaped_.push_back(set_.add(world, entity, world.get<Collider>(entity), world.get<Transform>(entity)));
  }
  // Nobody is following them, or it would be no quicker than starting afresh.
  if (changes.areas.size() + changes.arrivals.size() > 4 * set_.size() + 64) {
    changes.clear();
    changes.are_unknown = true;
  }
  tick_ = world.tick();
  is_whole_ = true;
}

void ColliderIndex::line_up_pages(const Survey& survey) {
  std::vector<Page> old = std::exchange(pages_, {});
  std::ranges::sort(old, {}, &Page::block);
  for (const Survey::Part& part : survey.blocks) {
    const auto found = std::ranges::lower_bound(old, part.block, {}, &Page::block);
    const bool is_known = found != old.end() && found->block == part.block;
    pages_.push_back(is_known ? std::exchange(*found, {part.block}) : page_of(*part.block));
  }
  for (Page& page : old) {
    for (std::uint32_t row = 0; row < page.entries.size(); ++row) remove_row(page, row);
  }
}

ColliderIndex::Page ColliderIndex::page_of(const Block& block) {
  const auto span_of = [&block](const TypeInfo& type) {
    const std::uint32_t column = block.table->column_of(type);
    return column != 0 ? &block.spans[column] : nullptr;
  };
  // No shape depends on a Body, but a sleeper's seal does.
  const Span* asleep = span_of(type_of<Asleep>());
  return {&block,
          {block.spans.data(), span_of(type_of<Collider>()), span_of(type_of<Transform>()),
           span_of(type_of<TileSprite>()), asleep ? span_of(type_of<Body>()) : nullptr, asleep,
           span_of(type_of<MapObject>()), span_of(type_of<Outline>()), span_of(type_of<ExtraShapes>())}};
}

ColliderIndex::Sources ColliderIndex::reopen(Page& page, bool references_ended) {
  Sources stamped;
  for (std::size_t source = 0; source < source_count; ++source) {
    const Span* span = page.spans[source];
    if (span && std::exchange(page.stamps[source], span->stamp) != span->stamp) stamped.set(source);
  }
  const Sources suspects = page.open | stamped;
  page.open = references_ended ? stamped : suspects;
  page.open.reset(ids);  // No reference leads to them.
  return suspects;
}

std::uint64_t ColliderIndex::hash_row(const Page& page, std::uint32_t row) {
  std::uint64_t hash = page.spans[extras] ? hash_value(value_at<ExtraShapes>(page.spans[extras], row)) : 0;
  if (!value_at<Collider>(page.spans[colliders], row).outline) return hash;
  if (page.spans[outlines]) return mix(hash, hash_value(value_at<Outline>(page.spans[outlines], row)));
  return page.spans[objects] ? mix(hash, hash_value(value_at<MapObject>(page.spans[objects], row).outline)) : hash;
}

ColliderIndex::Rows ColliderIndex::changed_rows(const World& world, const Page& page, const Survey::Part& part,
                                                Sources suspects) {
  const std::size_t rows = rows_in(*page.block);
  const auto [kept, most] = std::minmax({rows, page.entries.size()});
  Rows changed;
  for (std::size_t row = kept; row < most; ++row) changed.set(row);

  for (std::size_t source = 0; source < first_hashed && kept > 0; ++source) {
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

  for (std::uint32_t row = 0; (suspects >> first_hashed).any() && row < kept; ++row) {
    if (page.entries[row].hash != hash_row(page, row)) changed.set(row);
  }
  if (page.disturbed != page.block->disturbed || (page.disturbed && suspects[ids])) {
    for (std::uint32_t row = 0; row < kept; ++row) {
      if (page.entries[row].counts != row_counts(world, part, row)) changed.set(row);
    }
  }
  return changed;
}

void ColliderIndex::move_rows(Page& page, Rows& changed) {
  const std::size_t kept = std::min<std::size_t>(rows_in(*page.block), page.entries.size());
  if (kept == 0 ||
      std::memcmp(page.copies[transforms].data(), page.spans[transforms]->values, kept * sizeof(Transform)) == 0)
    return;
  for (std::uint32_t row = 0; row < kept; ++row) {
    const auto& at = value_at<Transform>(page.spans[transforms], row);
    std::byte* const copy = &page.copies[transforms][row * sizeof at];
    if (std::memcmp(copy, page.spans[transforms]->at(row), sizeof at) == 0 || changed[row]) continue;
    const auto& collider = value_at<Collider>(page.spans[colliders], row);
    const ColliderSet::Handle pieces = page.entries[row].pieces;
    if (pieces == ColliderSet::none || collider.outline || !set_.try_moving(pieces, collider, at)) {
      changed.set(row);
      continue;
    }
    std::memcpy(copy, &at, sizeof at);
    ++version_;
  }
}

void ColliderIndex::remove_row(Page& page, std::uint32_t row) {
  ++version_;
  const ColliderSet::Handle pieces = std::exchange(page.entries[row].pieces, ColliderSet::none);
  if (pieces == ColliderSet::none) return;
  if (!changes.are_unknown) {
    changes.areas.push_back(set_.bounds(pieces));
    if (page.spans[sleepers]) {
      changes.islands_left.push_back(reinterpret_cast<const Asleep*>(page.copies[sleepers].data())[row].island);
    }
  }
  set_.remove(pieces);
}

void ColliderIndex::add_row(const World& world, Page& page, const Survey::Part& part, std::uint32_t row) {
  for (std::size_t source = 0; source < first_hashed; ++source) {
    if (const Span* span = page.spans[source])
      std::memcpy(&page.copies[source][row * span->stride], span->at(row), span->stride);
  }
  Entry& entry = page.entries[row] = {.counts = row_counts(world, part, row), .hash = hash_row(page, row)};
  if (!entry.counts) return;
  const Entity entity = page.block->entities()[row];
  entry.pieces = set_.add(world, entity, value_at<Collider>(page.spans[colliders], row),
                          value_at<Transform>(page.spans[transforms], row));
  if (changes.are_unknown) return;
  if (entry.pieces != ColliderSet::none) changes.areas.push_back(set_.bounds(entry.pieces));
  changes.arrivals.push_back(entity);
}

void ColliderIndex::update_page(const World& world, Page& page, const Survey::Part& part) {
  const Sources suspects = reopen(page, tick_ != world.tick());
  const std::uint32_t rows = rows_in(*page.block);
  if (suspects.none() && rows == page.entries.size() && page.disturbed == page.block->disturbed) return;
  // Most that change have only moved. That is quick to follow, unless someone wants to know where.
  const bool follows_moves = suspects[transforms] && changes.are_unknown && !page.spans[extras];
  Rows changed = changed_rows(world, page, part, follows_moves ? Sources{suspects}.reset(transforms) : suspects);
  if (follows_moves) move_rows(page, changed);
  page.disturbed = page.block->disturbed;
  if (changed.none()) return;

  page.entries.resize(std::max<std::size_t>(page.entries.size(), rows));
  for (std::size_t source = 0; source < first_hashed; ++source) {
    if (page.spans[source]) page.copies[source].resize(page.entries.size() * page.spans[source]->stride);
  }
  for (std::uint32_t row = 0; row < page.entries.size(); ++row) {
    if (!changed[row]) continue;
    remove_row(page, row);
    if (row < rows) add_row(world, page, part, row);
  }
  page.entries.resize(rows);
}

}  // namespace orrery::detail
