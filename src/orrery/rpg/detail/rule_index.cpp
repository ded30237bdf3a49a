// Finds the definitions in a game's code and files.

#include <algorithm>

#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/detail/rule_files.hpp"
#include "orrery/rpg/detail/rule_setup.hpp"

namespace orrery::rpg {
namespace {

RuleIndex::Entry& entry_for(RuleIndex& index, const detail::RuleKind& kind, Name name) {
  const auto [place, is_new] = index.places.try_emplace({&kind, name}, index.entries.size());
  return is_new ? index.entries.emplace_back(RuleIndex::Entry{&kind, name}) : index.entries[place->second];
}

void index_table(RuleIndex& index, const RuleSetup& setup, Name file, const Value& table) {
  const auto refuse = [&](int line, std::string message) {
    index.errors.push_back({.file = concat(file), .line = line, .message = std::move(message)});
  };
  const auto kind = std::ranges::find(setup.kinds, table.key, &detail::RuleKind::table);
  if (kind == setup.kinds.end()) {
    std::vector<std::string_view> tables;
    std::string listed;
    for (const detail::RuleKind& known : setup.kinds)
      listed += concat(listed.empty() ? "" : ", ", tables.emplace_back(known.table));
    const std::string hint = did_you_mean(table.key, tables);
    return refuse(table.line, concat("there is no kind of rule called ", table.key,
                                     hint.empty() ? "; this game's features have " + listed : hint));
  }
  const std::string shape = concat("write each as a table with a name, such as [", table.key, ".NAME]");
  if (table.kind != Value::Kind::table) return refuse(table.line, shape);
  for (const Value& written : table.items) {
    if (written.kind != Value::Kind::table || written.key.empty()) {
      refuse(written.line, concat(table.key, '.', written.key, ": ", shape));
    } else if (RuleIndex::Entry& entry = entry_for(index, *kind, written.key); entry.file.empty()) {
      entry.file = file;
      entry.written = written;
    } else {
      refuse(written.line, concat(table.key, '.', written.key, " is defined twice; the other is at ", entry.file, ':',
                                  entry.written.line));
    }
  }
}

}  // namespace

std::string RuleIndex::why_missing(const detail::RuleKind& kind, Name name) const {
  if (places.contains({&kind, name})) return {};
  std::vector<std::string_view> names;
  for (const Entry& entry : entries) {
    if (entry.kind == &kind) names.push_back(entry.name.view());
  }
  const std::string hint = did_you_mean(name.view(), names);
  return concat("there is no ", kind.table, " \"", name, '"',
                hint.empty() ? concat("; define [", kind.table, '.', name, "] in a file of the folder rules") : hint);
}

Result<RuleIndex> index_rules(const Content& content) {
  const RuleSetup& setup = RuleSetup::of(content);
  RuleIndex index;
  for (const auto& [name, definition] : setup.defined) {
    entry_for(index, *std::ranges::find(setup.kinds, definition.type(), &detail::RuleKind::type), name).from_code =
        &definition;
  }
  if (!content.find<script::FileFinder>({})) return index;
  const Result<const RuleFiles*> found = content.load<RuleFiles>({});
  if (!found) return found.errors();
  for (const RuleFiles::File& file : (*found)->files) {
    for (const Value& table : file.root.items) index_table(index, setup, file.name, table);
  }
  return index;
}

}  // namespace orrery::rpg
