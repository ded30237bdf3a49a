#include "orrery/logic/detail/yarn/analysis.hpp"

#include <algorithm>

#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::yarn {
namespace {

struct KeptSetup {
  mutable Setup setup;
};

void gather_titles(Analysis& analysis) {
  for (std::size_t index = 0; index < analysis.nodes.size(); ++index) {
    const NodeSource& node = analysis.nodes[index];
    std::vector<std::size_t>& group = analysis.titles[node.title];
    const NodeSource* first = group.empty() ? nullptr : &analysis.nodes[group.front()];
    const Header* subtitle = node.conditions.empty() ? nullptr : node.find("subtitle");
    if (first && (first->conditions.empty() || node.conditions.empty())) {
      analysis.findings.error(node.file, node.line,
                              concat(first->file, ':', first->line, " is also called ", node.title,
                                     "; rename one, or give each a when header to make them a group"));
    } else if (subtitle && !analysis.subtitles.insert(concat(node.title, '.', subtitle->value)).second) {
      analysis.findings.error(node.file, subtitle->line, concat("another node of ", node.title, " has this subtitle"));
    } else {
      group.push_back(index);
    }
  }
}

}  // namespace

Name piece_name() {
  static const Name name{"dialogue"};
  return name;
}

Setup& Setup::of(Game& game) {
  if (!game.content.find<KeptSetup>({})) game.content.add({}, KeptSetup{});
  of(std::as_const(game));
  return game.content.find<KeptSetup>({})->setup;
}

const Setup& Setup::of(const Game& game) {
  const auto* kept = game.content.find<KeptSetup>({});
  if (!kept) return of(game.content);
  if (kept->setup.game != &game) {
    kept->setup.game = &game;
    kept->setup.own_content = &game.content;
  }
  return kept->setup;
}

const Setup& Setup::of(const Content& content) {
  static const Setup empty;
  const auto* kept = content.find<KeptSetup>({});
  return kept ? kept->setup : empty;
}

const Game& Setup::game_of(const Content& content) const {
  require(read_folder || &content == own_content, "the Game has been moved; call load_dialogue(game) after that");
  return *game;
}

std::string Analysis::why_no_node(std::string_view name) const {
  if (titles.contains(name) || subtitles.contains(name)) return {};
  return concat("there is no node ", name, titles.empty() ? ", as there is no .yarn file" : nearest_key(name, titles));
}

bool Analysis::draws(const Syntax& syntax, const Content& content) const {
  if (syntax.kind == Syntax::Kind::global) return drawing.contains(syntax.name);
  const bool is_call = syntax.kind == Syntax::Kind::call;
  const script::Function* function = is_call ? script::Vocabulary::of(content).find_function(syntax.name) : nullptr;
  return (function && function->changes_world) ||
         std::ranges::any_of(syntax.parts, [&](const Syntax& part) { return draws(part, content); });
}

Result<Analysis> analyse(const Content& content, Name /*name*/) {
  const Setup& setup = Setup::of(content);
  Result<Sources> sources = setup.read_folder ? setup.read_folder(content) : Sources{};
  if (!sources) return sources.errors();
  Result<script::Globals> declared = script::declared_variables(content);
  if (!declared) return declared.errors();

  Analysis analysis{.globals = *std::move(declared), .language = sources->language};
  for (const Error& error : sources->missing)
    analysis.findings.doubt(setup.is_hosted, error.file, error.line, error.message);
  for (const Sources* each : {&setup.added, &std::as_const(*sources)}) {
    analysis.translations.insert(analysis.translations.end(), each->translations.begin(), each->translations.end());
    for (const Source& source : each->files) {
      analysis.files.push_back(source.file);
      for (NodeSource& node : parse_file(source, analysis.findings)) analysis.nodes.push_back(std::move(node));
    }
  }
  gather_titles(analysis);
  infer_types(analysis, content);
  return analysis;
}

}  // namespace orrery::yarn
