#include "orrery/server/detail/replication/survey.hpp"

#include "orrery/scene/sprite.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/server/detail/replication/extent.hpp"
#include "orrery/world/game.hpp"

namespace orrery::replication {
namespace {

using detail::Table;

Box placed(const Box& extent, const Transform& at) {
  if (extent.min.x == -math::infinity) return everywhere;
  if (at.rotation == Rotation{}) return extent.moved(at.position);
  const Vec2 half = extent.size() / 2;
  const float cos = math::abs(at.rotation.cos), sin = math::abs(at.rotation.sin);
  return Box::around(at * extent.center(), {cos * half.x + sin * half.y, sin * half.x + cos * half.y});
}

template <class T>
const T& value_at(const detail::Block& block, std::uint32_t column, std::uint32_t row) {
  return reinterpret_cast<const T*>(block.spans[column].values)[row];
}

}  // namespace

const Table& Survey::table_of(Entity entity) const { return *detail::storage_of(*world_).row_of(entity).block->table; }

const Survey::Facts& Survey::facts_of(const Table& table) {
  const auto [found, is_new] = facts_.try_emplace(table.key);
  Facts& facts = found->second;
  if (!is_new) return facts;
  facts = {.transform = table.column_of(type_of<Transform>()), .family = table.column_of(type_of<Family>())};
  facts.is_players = table.column_of(type_of<Player>()) != 0;
  facts.is_attached = table.column_of(type_of<Attached>()) != 0 && !facts.is_players;
  for (std::uint32_t column = 1; column < table.columns.size(); ++column) {
    const TypeInfo& type = *table.columns[column];
    if (gives_extent(type)) facts.extent_columns |= bit_of(column);
    const Layout& seen = layout_of(type, facts.is_players ? Audience::owner : Audience::everyone);
    if (seen.is_seen || gives_extent(type) || column == facts.family)
      facts.watched.push_back({column, seen.is_bulky ? &seen : nullptr});
    // These only say where the rest is.
    if (&type == &type_of<Transform>() || &type == &type_of<MapObject>()) continue;
    facts.is_public = facts.is_public || layout_of(type, Audience::everyone).is_seen;
    facts.is_for_owner = facts.is_for_owner || layout_of(type, Audience::owner).is_seen;
  }
  return facts;
}

bool Survey::has_anything_for_owner(Entity entity) { return facts_of(table_of(entity)).is_for_owner; }

bool Survey::follows(Entity entity, const Facts& facts) {
  const Entity parent = facts.transform == 0 || facts.is_attached ? world_->parent_of(entity) : Entity{};
  if (!parent || facts.transform == 0) return bool{parent};
  const Facts& above = facts_of(table_of(parent));
  return above.is_public && above.transform != 0;
}

void Survey::survey_block(const Table& table, const Facts& facts, const detail::Block& block) {
  Page& page = pages_[mix(table.key, block.first_row)];
  if (std::exchange(page.round, round_) + 1 != round_) page.copy = {};
  BlockCopy::Changes changes;
  page.copy.compare(block, facts.watched, earlier_stamp_, changes);

  const Entity* const entities = block.entities();
  for (std::uint32_t row = 0, rows = block.rows_of(table.count); row < rows; ++row) {
    // Each of these tells where the next is.
    if (row + 12 < rows) __builtin_prefetch(&spots_[entities[row + 12].index]);
    if (const Packed* soon =
            row + 8 < rows && changes[row + 8] != 0 ? spots_[entities[row + 8].index].shared.get() : nullptr) {
      __builtin_prefetch(soon);
      __builtin_prefetch(reinterpret_cast<const std::byte*>(soon) + 64);
    }
    if (const Packed* next =
            row + 4 < rows && changes[row + 4] != 0 ? spots_[entities[row + 4].index].shared.get() : nullptr)
      next->prefetch();

    const Entity entity = entities[row];
    Spot& spot = spots_[entity.index];
    const bool is_follower = facts.family != 0 && follows(entity, facts),
               is_carried = is_follower && facts.transform != 0;
    const bool is_as_before = changes[row] != every_column && spot.is_carried == is_carried &&
                              (facts.family == 0 || (changes[row] & bit_of(facts.family)) == 0);
    const Columns changed = is_as_before ? changes[row] : every_column;
    if (facts.is_players) players_changes_[entity.index][round_ % most_turns] = changed;
    if (facts.transform != 0 && (!is_as_before || (changed & facts.extent_columns) != 0))
      extents_[entity.index] = extent_of(*world_, entity);
    spot.box = facts.transform == 0 ? everywhere
                                    : placed(extents_[entity.index], value_at<Transform>(block, facts.transform, row));
    spot.round = round_;
    spot.generation = entity.generation;
    spot.level = table.level;
    spot.is_carried = is_carried;
    if (is_follower) followers_.emplace_back(entity, Entity{});
    placed_.push_back(entity.index);

    // One that was wanted in the last rounds will be again, and is quickest to pack now.
    if (!is_as_before || spot.shared_round + 1 != round_ ||
        (changed != 0 && spot.turn <= first_turns_[round_ % most_turns]))
      continue;
    spot.shared_round = round_;
    if (changed != 0) pack_changes(*spot.shared, block, row, changed, &page.copy);
  }
  page.copy.catch_up(block, facts.watched);
}

void Survey::pack_changes(Packed& packed, const detail::Block& block, std::uint32_t row, Columns changes,
                          const BlockCopy* copy) {
  packed.round = round_;
  for (std::size_t part = 0; part < packed.shape->parts.size(); ++part) {
    const std::uint32_t column = packed.columns[part];
    if ((changes & bit_of(column)) != 0)
      packed.pack(part, block.spans[column].at(row), copy ? copy->before(column, row) : nullptr);
  }
  packed.stamp = stamp_;
  packed.note_references();
}

void Survey::place_followers() {
  for (auto& [follower, leader] : followers_) {
    leader = world_->parent_of(follower);
    while (follows(leader, facts_of(table_of(leader)))) leader = world_->parent_of(leader);
    const Spot& own = spots_[follower.index];
    if (Spot& above = spots_[leader.index]; own.is_carried && is_current(above, leader))
      above.box = above.box.merged(own.box);
  }
  for (const auto& [follower, leader] : followers_) {
    const Spot& above = spots_[leader.index];
    const auto* at = world_->find<Transform>(leader);
    spots_[follower.index].box = is_current(above, leader) ? above.box : at ? placed({}, *at) : everywhere;
  }
}

void Survey::take(const World& world, const std::vector<bool>& is_watched) {
  world_ = &world;
  ++round_;
  sight_ = lower_of(upper_of(world.game().settings.sight, {1, 1}), {1e9F, 1e9F});
  detail::Storage& storage = detail::storage_of(world);
  storage.require_no_loop("sending to clients");
  for (const auto& table : storage.tables()) table->collect();
  earlier_stamp_ = std::exchange(stamp_, detail::next_stamp());

  spots_.resize(std::max<std::size_t>(spots_.size(), storage.id_count()));
  extents_.resize(spots_.size());
  players_changes_.resize(spots_.size());
  placed_.clear();
  followers_.clear();
  singles_.clear();
  for (const auto& table : storage.tables()) {
    if (table->count == 0) continue;
    if (table->role == detail::Role::single) singles_.push_back(table.get());
    if (table->role != detail::Role::entities || table->level >= is_watched.size() || !is_watched[table->level])
      continue;
    const Facts& facts = facts_of(*table);
    for (std::uint32_t row = 0; facts.is_public && row < table->count; row += detail::block_rows)
      survey_block(*table, facts, table->block_of(row));
  }
  std::erase_if(pages_, [this](const auto& each) { return each.second.round != round_; });
  first_turns_[round_ % most_turns] = turn_;
  place_followers();
  grid_.clear(cell_side());
  for (const std::uint32_t index : placed_) grid_.add({spots_[index].box, spots_[index].level, index});
  grid_.sort();
}

const Shape& Survey::shape_of(std::vector<const Layout*>& parts) {
  // What changes most comes first, where it takes the fewest bits to name.
  std::ranges::sort(parts, {}, [](const Layout* part) {
    return std::tuple{part->is_bulky, part->type != &type_of<Transform>(), part->type != &type_of<Sprite>(),
                      std::string_view{part->type->name}};
  });
  return shapes_.try_emplace(parts, parts).first->second;
}

const Survey::Fit& Survey::fit_of(const Table& table, const Filter& filter, std::uint64_t key) {
  Fit& fit = fits_[key];
  if (fit.shape) return fit;
  parts_.clear();
  for (const TypeInfo* type : std::span{table.columns}.subspan(1)) {
    const bool is_revealed = std::ranges::any_of(filter.revealed, [type](const detail::Revelation& each) {
      return each.component.hash() == hash_text(type->name);
    });
    const Layout& layout = layout_of(*type, filter.is_own || is_revealed ? Audience::owner : Audience::everyone);
    const bool is_implied = filter.is_carried && type == &type_of<Transform>();
    if (layout.is_seen && !is_implied && (filter.is_near || filter.is_own || is_revealed)) parts_.push_back(&layout);
  }
  fit.shape = &shape_of(parts_);
  for (const Layout* part : fit.shape->parts) fit.columns.push_back(table.column_of(*part->type));
  return fit;
}

void Survey::refresh_shared(Spot& spot, Entity entity) {
  if (!spot.shared) spot.shared = std::make_unique<Packed>();
  refresh(*spot.shared, entity, {.is_carried = spot.is_carried});
  spot.shared_round = round_;
}

void Survey::refresh(Packed& packed, Entity entity, const Filter& filter) {
  const detail::Row row = detail::storage_of(*world_).row_of(entity);
  const Table& table = *row.block->table;
  std::uint64_t key = table.key + (filter.is_near ? 1 : 0) + (filter.is_own ? 2 : 0) + (filter.is_carried ? 4 : 0);
  for (const detail::Revelation& each : filter.revealed) key += mix(each.component.hash());

  const Round packed_round = std::exchange(packed.round, round_);
  if (std::exchange(packed.entity, entity) != entity) packed.shape = nullptr;
  if (!packed.shape || packed.key != key) {
    const Fit& fit = fit_of(table, filter, key);
    if (fit.shape != packed.shape) packed.reshape(*fit.shape);
    packed.key = key;
    packed.columns = fit.columns.data();
    packed.stamp = 0;
  }
  // A row that has moved counts as changed in every column, so the parts' addresses keep up too.
  Columns changes = 0;
  if (const Spot& spot = spots_[entity.index]; round_ - packed_round <= most_turns && packed.stamp != 0 &&
                                               is_current(spot, entity) && facts_of(table).is_players) {
    for (Round round = packed_round + 1; round <= round_; ++round)
      changes |= players_changes_[entity.index][round % most_turns];
  } else {
    for (const std::uint32_t column : std::span{packed.columns, packed.shape->parts.size()})
      changes |= row.block->spans[column].stamp >= packed.stamp ? bit_of(column) : 0;
  }
  packed.parent = world_->parent_of(entity);
  pack_changes(packed, *row.block, row.row, changes, nullptr);
}

Packed& Survey::singletons(Level level) {
  Packed& packed = singletons_[level.index];
  if (std::exchange(packed.round, round_) == round_) return packed;

  parts_.clear();
  for (const Table* table : singles_) {
    if (table->level != level.index) continue;
    if (const Layout& layout = layout_of(*table->columns[1], Audience::everyone); layout.is_seen)
      parts_.push_back(&layout);
  }
  if (!level) {
    states_.machines = world_->get<detail::GameStates>().machines;
    states_.machines.erase_if([](const detail::StateMachine& machine) {
      return machine.current.empty() || machine.current.type()->audience != Audience::everyone;
    });
    if (!states_.machines.empty()) parts_.push_back(&layout_of(type_of<ShownGameStates>(), Audience::everyone));
  }
  if (const Shape& shape = shape_of(parts_); &shape != packed.shape) packed.reshape(shape);

  detail::Storage& storage = detail::storage_of(*world_);
  for (std::size_t part = 0; part < packed.shape->parts.size(); ++part) {
    const std::uint32_t type = packed.shape->parts[part]->type->index;
    if (type == type_of<ShownGameStates>().index) {
      packed.pack(part, &states_);
    } else if (packed.part(part).added == round_ || storage.single_version(type, level.index) >= packed.stamp) {
      packed.pack(part, storage.find_single<false>(type, level.index));
    }
  }
  packed.stamp = stamp_;
  packed.note_references();
  return packed;
}

}  // namespace orrery::replication
