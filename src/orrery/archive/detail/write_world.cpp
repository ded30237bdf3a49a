#include <algorithm>
#include <map>

#include "orrery/archive/detail/document_writer.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/save_layout.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using namespace archive;
using detail::Role;
using detail::Table;

struct Component {
  const TypeInfo* type = nullptr;
  std::uint32_t number = 0;
  std::vector<Run> runs;
};

void add_runs(const Table& table, std::size_t column, std::vector<Run>& runs) {
  for (std::uint32_t row = 0; row < table.count; row += detail::block_rows) {
    runs.emplace_back(table.at(column, row), table.block_of(row).rows_of(table.count));
  }
}

SaveInfo info_of(const World& world, const SaveCover& cover) {
  return {.game = world.game().name,
          .game_version = world.game().version,
          .revision = world.game().saves.revision(),
          .tick = world.tick(),
          .tick_rate = world.tick_rate(),
          .seed = world.seed(),
          .entities = world.entity_count(),
          .checksum = world.checksum(),
          .label = cover.label,
          .saved_at = cover.saved_at};
}

SavedThumbnail thumbnail_of(const Image& image) {
  require(has_its_pixels(image.size, image.pixels.size()), "the thumbnail's size does not match its pixels");
  SavedThumbnail thumbnail{image.size};
  thumbnail.pixels.append(image.pixels);
  return thumbnail;
}

Bytes write_world(const World& world, const WriteOptions& options, const SaveCover& cover) {
  const detail::Storage& storage = detail::storage_of(world);
  storage.require_no_loop("saving");
  DocumentWriter writer{FileFormat::save, options};

  std::vector<const Table*> tables;
  std::map<std::string_view, Component> components;
  for (const auto& table : storage.tables()) {
    if (table->count == 0) continue;
    tables.push_back(table.get());
    for (const TypeInfo* type : std::span{table->columns}.subspan(1)) components[type->name].type = type;
  }
  std::ranges::sort(tables, [](const Table* a, const Table* b) { return comes_before(*a, *b); });

  SavedLayout layout;
  for (auto& [name, component] : components) {
    component.number = static_cast<std::uint32_t>(layout.needs.size());
    List<Text>& needs = layout.needs.push_back({});
    for (const TypeInfo* needed : component.type->needs) needs.push_back(needed->name);
  }
  std::vector<Run> ids;
  for (const Table* table : tables) {
    spend_on_table(writer.budget(), *table);
    SavedTable& saved = layout.tables.push_back({static_cast<SavedRole>(table->role), table->level, table->count});
    if (table->role != Role::single) add_runs(*table, 0, ids);
    for (const std::string_view name : table->names) {
      Component& component = components[name];
      saved.components.push_back(component.number);
      add_runs(*table, table->column_of(*component.type), component.runs);
    }
  }
  spend_on_levels(writer.budget(), layout);

  const SaveInfo info = info_of(world, cover);
  const SavedThumbnail thumbnail = thumbnail_of(cover.thumbnail);
  writer.add_root(type_of<SaveInfo>(), &info);
  writer.add_root(type_of<SavedThumbnail>(), &thumbnail);
  writer.add_root(type_of<SavedLayout>(), &layout);
  writer.add_root(type_of<Entity>(), Values{ids, sizeof(Entity)});
  for (const auto& [name, component] : components) {
    writer.add_root(*component.type, Values{component.runs, detail::stride_of(*component.type)});
  }
  return writer.finish();
}

}  // namespace

Result<Bytes> save_world(const World& world, const WriteOptions& options, const SaveCover& cover) {
  return guarded<Result<Bytes>>("the world", [&] { return write_world(world, options, cover); });
}

}  // namespace orrery
