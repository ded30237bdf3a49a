#include <ostream>

#include "orrery/archive/detail/json_lines.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/saved_world.hpp"

namespace orrery {
namespace {

using namespace archive;

std::string id_of(Entity entity) { return concat('"', entity.index, 'v', entity.generation, '"'); }

void write_info(std::ostream& out, SavedWorld& saved) {
  const SaveInfo& info = saved.info();
  const Int2 thumbnail = saved.thumbnail().size;
  const auto entry = [&out](std::string_view key, const auto& value) {
    out << concat("  \"", key, "\": ", value, ",\n");
  };
  entry("format", "\"save\"");
  entry("format_version", saved.document().version());
  entry("game", json_string(info.game));
  entry("game_version", json_string(info.game_version));
  entry("revision", info.revision);
  entry("tick", info.tick);
  entry("tick_rate", info.tick_rate);
  entry("seed", info.seed);
  entry("checksum", json_string(hex_of(info.checksum)));
  entry("label", json_string(info.label));
  entry("saved_at", info.saved_at);
  entry("thumbnail", concat("{\"width\": ", thumbnail.x, ", \"height\": ", thumbnail.y, "}"));
}

void write_singletons(std::ostream& out, SavedWorld& saved) {
  JsonLines lines{out, "singletons"};
  for (const SaveIndex::Table& table : saved.index().tables) {
    if (table.role != SavedRole::single) continue;
    const auto [name, cell] = *saved.cells_of(table, 0).begin();
    lines.add(concat("{\"type\": ", json_string(name), ", \"level\": ", table.level, ", \"value\": "));
    write_json(out, cell);
    out << '}';
  }
  lines.end();
}

void write_entities(std::ostream& out, SavedWorld& saved) {
  const SaveIndex& index = saved.index();
  JsonLines lines{out, "entities"};
  for (std::uint32_t number = 0; number < index.places.size() && out; ++number) {
    const SaveIndex::Table* table = saved.table_of(number);
    if (!table) continue;
    const std::size_t row = index.places[number].row;
    lines.add(concat("{\"id\": ", id_of(index.ids[table->first_id + row]), ", \"level\": ", table->level,
                     ", \"components\": {"));
    for (const char* lead = ""; const auto& [name, cell] : saved.cells_of(*table, row)) {
      write_json(out << std::exchange(lead, ", ") << json_string(name) << ": ", cell);
    }
    out << "}}";
  }
  lines.end();
}

}  // namespace

Errors Save::write_json(std::ostream& out) const {
  if (Errors errors = verify(); !errors.empty()) return errors;
  return guarded<Errors>(saved_->name(), [&] {
    write_info(out << "{\n", *saved_);
    write_singletons(out, *saved_);
    write_entities(out, *saved_);
    std::string free;
    for (const Entity id : saved_->free_ids()) free += concat(free.empty() ? "" : ", ", id_of(id));
    out << "  \"free_ids\": [" << free << "]\n}\n";
    return Errors{};
  });
}

}  // namespace orrery
