#include "orrery/content/detail/yarn_sources.hpp"

#include <algorithm>
#include <set>

#include "orrery/content/detail/glob.hpp"
#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/logic/detail/yarn/translation.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

class SourceFinder {
 public:
  explicit SourceFinder(const Content& content)
      : folder_(Library::of(content).folder), only_(yarn::Setup::of(content).only_file) {}

  yarn::Sources find() {
    if (only_.empty()) {
      add_all();
    } else if (extension_of(only_) == ".yarnproject") {
      add_project(only_);
    } else {
      add_lone_script();
    }
    for (const std::string& script : scripts_)
      report_.attempt([&] { found_.files.push_back({script, folder_.read_text(script, yarn::most_script_bytes)}); });
    report_.finish();
    return std::move(found_);
  }

 private:
  const std::vector<Name>& files() {
    if (!files_) files_ = folder_.stamp(".") != 0 ? folder_.walk() : std::vector<Name>{};
    return *files_;
  }

  void add_all() {
    bool has_project = false;
    for (const Name file : files()) {
      if (!file.view().ends_with(".yarnproject")) continue;
      has_project = true;
      report_.attempt([&] { add_project(file); });
    }
    constexpr std::string_view tables = "translations/", ending = ".csv";
    for (const Name file : files()) {
      const std::string_view path = file.view();
      if (!has_project && extension_of(file) == ".yarn") scripts_.emplace(path);
      if (path.starts_with(tables) && path.ends_with(ending) && path.rfind('/') < tables.size())
        add_translation(path.substr(tables.size(), path.size() - tables.size() - ending.size()), file);
    }
  }

  void add_lone_script() {
    for (const std::string& name : folder_.list(folders_above(only_).front())) {
      if (!name.ends_with(".yarnproject")) continue;
      add_project(resolve(only_, name));
      if (scripts_.contains(only_.view())) return;
      scripts_.clear();
      found_ = {};
    }
    scripts_.emplace(only_.view());
  }

  void add_translation(std::string_view language, Name file) {
    if (std::ranges::count(found_.translations, file, &yarn::Translated::file) == 0)
      found_.translations.push_back({std::string{language}, file});
  }

  /// A pattern may lead out of the game's folder, though only to the files of one other.
  std::vector<std::string> scripts_like(const std::string& pattern) {
    std::vector<std::string> paths;
    const auto consider = [&](std::string_view path) {
      if (extension_of(path) == ".yarn" && matches_glob(pattern, path)) paths.emplace_back(path);
    };
    if (pattern.starts_with("../")) {
      const std::string outside = pattern.substr(0, pattern.rfind('/', pattern.find_first_of("*?")) + 1);
      for (const std::string& name : folder_.list(outside)) consider(outside + name);
    } else {
      for (const Name file : files()) consider(file.view());
    }
    return paths;
  }

  void add_project(Name file) {
    const Value document = parse_json(folder_.read_text(file, limits::toml_bytes), file);
    const Node root{document, file};
    const std::vector<std::string> excluded = patterns_in(root["excludeFiles"]);
    if (!root["sourceFiles"]) root["sourceFiles"].expected("a list such as [\"**/*.yarn\"]");
    bool has_any = false;
    for (const std::string& pattern : patterns_in(root["sourceFiles"])) {
      for (std::string& path : scripts_like(pattern)) {
        has_any = true;
        const auto excludes = [&](const std::string& each) { return matches_glob(each, path); };
        if (std::ranges::none_of(excluded, excludes)) scripts_.insert(std::move(path));
      }
    }
    if (!has_any) found_.missing.push_back(root["sourceFiles"].error("sourceFiles names no .yarn file"));
    if (!root["baseLanguage"].text().empty()) found_.language = root["baseLanguage"].text();
    for (const Value& language : root["localisation"].entries()) {
      const Node strings = root["localisation"].child(language)["strings"];
      if (strings.text().empty()) continue;
      const Name table = resolve(file, strings.text());
      if (folder_.stamp(table) != 0) {
        add_translation(language.key, table);
      } else if (!folder_.has(table)) {
        found_.missing.push_back(strings.error(concat(strings.text(), ": ", folder_.why_missing(table))));
      }
    }
  }

  const Folder& folder_;
  Name only_;
  std::optional<std::vector<Name>> files_;
  std::set<std::string, std::less<>> scripts_;
  yarn::Sources found_;
  Report report_;
};

}  // namespace

void offer_yarn_sources(Game& game) {
  yarn::Setup::of(game).read_folder = [](const Content& content) {
    return guarded({}, [&] { return SourceFinder{content}.find(); });
  };
}

Errors check_dialogue(const Game& game, Name file, Errors& warnings) {
  const auto complaint = [&](const char* message) {
    return Errors{{.file = std::string{file.view()}, .message = message}};
  };
  if (!yarn::Setup::of(game.content).has_feature)
    return file.empty() ? Errors{} : complaint("the game has no dialogue; write game.add(dialogue)");
  const Result<const yarn::Program*> loaded = game.content.load<yarn::Program>(yarn::piece_name());
  if (!loaded) return loaded.errors();

  const yarn::Program& program = **loaded;
  yarn::Findings findings{.warnings = program.warnings};
  for (const auto& [language, name] : program.translations) {
    const Result<const yarn::Translation*> table = game.content.load<yarn::Translation>(name);
    table ? yarn::check_translation(**table, name, program, findings) : findings.add(table.errors());
  }
  warnings = std::move(findings.warnings);
  if (extension_of(file) == ".yarn" && std::ranges::count(program.files, file) == 0)
    return complaint("the game does not read this script, which the sourceFiles of its .yarnproject leave out");
  if (extension_of(file) == ".csv" && std::ranges::count(program.translations, file, &yarn::Translated::file) == 0)
    return complaint("the game does not read this table; name it as translations/de.csv is, or in a .yarnproject");
  return findings.errors;
}

}  // namespace orrery::content
