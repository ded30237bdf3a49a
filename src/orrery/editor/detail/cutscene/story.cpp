#include "orrery/editor/detail/cutscene/story.hpp"

#include <algorithm>
#include <set>

#include "orrery/logic/variables.hpp"

namespace orrery::editor::cutscene {

DatumKind kind_of_value(std::string_view expression) {
  if (parse_number(expression)) return DatumKind::number;
  const Result<script::Syntax> read = script::parse(expression, script::Dialect::yarn);
  return read && read->kind == script::Syntax::Kind::constant ? read->constant.kind : DatumKind::none;
}

void Story::refresh(Desk& desk) {
  const std::pair now{desk.files.revision(), desk.game.content.revision()};
  if (std::exchange(revisions_, now) == now) return;

  files = desk.files_ending(".yarn");
  sounds.clear();
  for (const char* ending : {".wav", ".ogg", ".mp3"})
    std::ranges::move(desk.files_ending(ending), std::back_inserter(sounds));
  std::ranges::sort(sounds);

  // While a script is broken the game knows none of its variables, so each script is asked too.
  variables.clear();
  if (const Result<script::Globals> declared = script::declared_variables(desk.game.content)) {
    for (const auto& [name, global] : declared->entries) variables[name] = global.initial.kind;
  }
  std::vector<Script> old = std::exchange(scripts, {});
  std::set<std::string> all_titles, all_speakers;
  for (const std::string& file : files) {
    const auto kept = std::ranges::find(old, Name{file}, &Script::name);
    Script& script = scripts.emplace_back(kept != old.end() ? *kept : Script{file});
    script.refresh(desk);
    for (const YarnFile::Node& node :
         script.outline ? std::span{script.outline->nodes()} : std::span<const YarnFile::Node>{}) {
      all_titles.insert(node.title);
      for (const YarnFile::Row& row : node.rows) {
        const YarnStep& step = row.step;
        all_speakers.insert(step.speaker);
        if (step.kind == YarnStep::Kind::flag) {
          variables[step.name] = DatumKind::boolean;
        } else if (step.kind == YarnStep::Kind::declaration || step.kind == YarnStep::Kind::variable) {
          if (DatumKind& kind = variables[step.name]; kind == DatumKind::none) kind = kind_of_value(step.value);
        }
      }
    }
  }
  all_speakers.erase("");
  titles.assign(all_titles.begin(), all_titles.end());
  speakers.assign(all_speakers.begin(), all_speakers.end());
}

std::vector<std::string> Story::variable_names(bool are_flags) const {
  std::vector<std::string> names;
  for (const auto& [name, kind] : variables) {
    if ((kind == DatumKind::boolean) == are_flags) names.push_back(name);
  }
  return names;
}

}  // namespace orrery::editor::cutscene
