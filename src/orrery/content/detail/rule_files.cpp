#include "orrery/content/detail/rule_files.hpp"

#include <algorithm>

#include "orrery/content/detail/library.hpp"
#include "orrery/rpg/detail/rule_files.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

bool is_among_rules(Name file) { return file.view().starts_with(rpg::rules_folder) && extension_of(file) == ".toml"; }

rpg::RuleFiles load_rule_files(const Content& content) {
  rpg::RuleFiles found;
  Report report;
  const Folder& folder = Library::of(content).folder;
  if (!folder.has(rpg::rules_folder)) return found;
  for (const Name file : folder.walk()) {
    if (is_among_rules(file))
      report.attempt([&] { found.files.push_back({file, need(content.load<TomlFile>(file)).root}); });
  }
  report.finish();
  return found;
}

}  // namespace

void install_rules(Game& game) {
  // `Library::of` would count as a read.
  const Folder& folder = game.content.find<Library>({})->folder;
  if (const auto* wanted = game.content.find<FeatureForRules>({}); wanted && folder.has(rpg::rules_folder)) {
    const auto files = guarded({}, [&folder] { return folder.walk(); });
    if (files && std::ranges::any_of(*files, is_among_rules)) game.add(wanted->feature);
  }
  game.content.set_loader<rpg::RuleFiles>(
      [](const Content& from, Name /*name*/) { return guarded({}, [&] { return load_rule_files(from); }); });
}

bool has_rules(const Content& content) { return content.find<rpg::RuleChecks>({}); }

bool is_rule_file(const Content& content, Name file) { return has_rules(content) && is_among_rules(file); }

Errors check_rules(const Content& content) {
  const auto* checks = content.find<rpg::RuleChecks>({});
  return checks ? checks->check_all(content) : Errors{};
}

void prepare_rule_layers(const Content& content, TileMap& map, Name name) {
  const auto* checks = content.find<rpg::RuleChecks>({});
  if (!checks || !checks->prepare_map) return;
  if (Errors errors = checks->prepare_map(content, map, file_of(name)); !errors.empty())
    throw Refusal{std::move(errors)};
}

}  // namespace orrery::content
