#include <iomanip>
#include <ostream>
#include <sstream>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/saved_world.hpp"

namespace orrery {
namespace {

using namespace archive;

std::string id_of(Entity entity) { return concat('"', entity.index, 'v', entity.generation, '"'); }

void write_info(std::ostream& out, SavedWorld& saved) {
  const SaveInfo& info = saved.info();
  const Int2 thumbnail = saved.thumbnail().size;
  std::ostringstream checksum;
  checksum.imbue(std::locale::classic());
  checksum << std::hex << std::setfill('0') << std::setw(16) << info.checksum;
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
  entry("checksum", json_string(checksum.str()));
  entry("label", json_string(info.label));
  entry("saved_at", info.saved_at);
  entry("thumbnail", concat("{\"width\": ", thumbnail.x, ", \"height\": ", thumbnail.y, "}"));
}

/// A list with an item on each line, each written as soon as it is made.
class Lines {
 public:
  Lines(std::ostream& out, std::string_view key) : out_(out) { out << "  \"" << key << "\": ["; }
  void add(const std::string& item) { out_ << (std::exchange(is_empty_, false) ? "\n    " : ",\n    ") << item; }
  void end() { out_ << (is_empty_ ? "],\n" : "\n  ],\n"); }

 private:
  std::ostream& out_;
  bool is_empty_ = true;
};

void write_singletons(std::ostream& out, SavedWorld& saved) {
  Lines lines{out, "singletons"};
  for (const SaveIndex::Table& table : saved.index().tables) {
    if (table.role != SavedRole::single) continue;
    const auto [name, cell] = *saved.cells_of(table, 0).begin();
    std::string line = concat("{\"type\": ", json_string(name), ", \"level\": ", table.level, ", \"value\": ");
    append_json(line, cell);
    lines.add(line + '}');
  }
  lines.end();
}

void write_entities(std::ostream& out, SavedWorld& saved) {
  const SaveIndex& index = saved.index();
  Lines lines{out, "entities"};
  for (std::uint32_t number = 0; number < index.places.size() && out; ++number) {
    const SaveIndex::Table* table = saved.table_of(number);
    if (!table) continue;
    const std::size_t row = index.places[number].row;
    std::string line = concat("{\"id\": ", id_of(index.ids[table->first_id + row]), ", \"level\": ", table->level,
                              ", \"components\": {");
    for (const auto& [name, cell] : saved.cells_of(*table, row)) {
      line += concat(line.back() == '{' ? "" : ", ", json_string(name), ": ");
      append_json(line, cell);
    }
    lines.add(line + "}}");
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
