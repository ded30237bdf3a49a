#include "orrery/logic/wording.hpp"

#include <algorithm>

#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/translation.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

const Datum* Markup::find(std::string_view property) const {
  const auto found = std::ranges::find_if(properties, [&](const auto& each) { return each.first == property; });
  return found != properties.end() ? &found->second : nullptr;
}

Wording wording_of(const Content& content, const SpokenLine& line, std::string_view language) {
  using namespace yarn;
  const Fetched<Program> program = content.fetch<Program>(piece_name());
  const Line* source = program.value ? program.value->find_line(line.id) : nullptr;
  if (!source) return {.is_loading = program.is_loading};

  Wording wording = read_markup(source->wording, line.values, program.value->language);
  const std::string character = wording.speaker, wanted = plain_language(language);
  for (const std::string& tag : {wanted, wanted.substr(0, wanted.find('-'))}) {
    const auto is_it = [&](const Translated& each) { return plain_language(each.language) == tag; };
    const auto translated = std::ranges::find_if(program.value->translations, is_it);
    if (translated == program.value->translations.end()) continue;
    const Fetched<Translation> table = content.fetch<Translation>(translated->file);
    wording.is_loading = wording.is_loading || table.is_loading;
    const Translation::Row* row = table.value ? table.value->find(source->key) : nullptr;
    if (!row || row->text.empty()) continue;
    wording = read_markup(row->text, line.values, tag);
    break;
  }
  wording.character = character;
  wording.tags = source->tags;
  wording.leads_to_options = source->leads_to_options;
  return wording;
}

std::vector<std::string> dialogue_languages(const Content& content) {
  if (!yarn::Setup::of(content).has_feature) return {};
  const auto program = content.fetch<yarn::Program>(yarn::piece_name()).value;
  if (!program || program->nodes.empty()) return {};
  std::vector<std::string> languages{program->language};
  for (const yarn::Translated& each : program->translations) {
    if (std::ranges::count(languages, each.language) == 0) languages.push_back(each.language);
  }
  return languages;
}

void add_translation(Game& game, std::string_view language, std::string table) {
  game.add(dialogue);
  const Name file = concat("the translation into ", language);
  game.content.add(file, FileText{std::move(table)});
  yarn::Setup::of(game).added.translations.push_back({std::string{language}, file});
}

}  // namespace orrery
