#include "orrery/content/detail/server_folders.hpp"

#include <algorithm>
#include <array>

#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/rule_files.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/bundle.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::content {
namespace {

class MisplacedFinder {
 public:
  explicit MisplacedFinder(const Content& content) : content_(content), folder_(Library::of(content).folder) {}

  void read(Name file) {
    if (has_extension(file, {".wav", ".ogg", ".mp3"})) return warn(file, 0, "play this sound");
    if (has_extension(file, {".ttf", ".otf", ".glsl"})) return warn(file, 0, "draw with this");
    switch (kind_of(folder_, file)) {
      case FileKind::image:
      case FileKind::aseprite:
      case FileKind::tileset: return warn(file, 0, "draw this");
      case FileKind::map:
      case FileKind::world:
      case FileKind::ldtk: return warn(file, 0, "draw a level that is made from this");
      case FileKind::dialogue: return warn(file, 0, "show these lines");
      case FileKind::toml: return read_toml(file, need(content_.load<TomlFile>(file)).root);
      default: return;
    }
  }

  Errors warnings;

 private:
  void read_toml(Name file, const Value& root) {
    if (is_rule_file(content_, file)) return read_rules(file, root);
    const auto has = [&root](const char* key) { return root.find(key) != nullptr; };
    if (is_sheet(root) || std::ranges::any_of(std::array{"particles", "trail", "pass", "daylight"}, has))
      warn(file, 0, "draw this");
  }

  void read_rules(Name file, const Value& root) {
    constexpr std::array shown{"stat", "item", "slot", "shop", "quest", "status", "ground"};
    for (const Value& table : root.items) {
      for (const Value& rule : table.items) {
        const Value* playable = rule.find("playable");
        if (std::ranges::count(shown, table.key) > 0 || (playable && playable->integer != 0))
          warn(file, rule.line, concat("know of ", table.key, '.', rule.key));
      }
    }
  }

  void warn(Name file, int line, std::string_view act) {
    warnings.push_back({.file = concat(file),
                        .line = line,
                        .message = concat("a server's clients cannot ", act,
                                          ", since they need not have its folder; move it out of \"server\"")});
  }

  const Content& content_;
  const Folder& folder_;
};

/// There are none if the folder cannot be walked.
std::vector<Name> server_files(const Game& game) {
  // `Library::of` would count as a read.
  const Result<std::vector<Name>> walked = guarded({}, [&] { return game.content.find<Library>({})->folder.walk(); });
  std::vector<Name> files = walked ? *walked : std::vector<Name>{};
  std::erase_if(files, [](Name file) { return !is_server_only(file.view()); });
  return files;
}

}  // namespace

bool has_server_folders(const Game& game) { return !server_files(game).empty(); }

bool is_withheld(const Content& content, Name name) { return is_players_copy(content) && is_server_only(name.view()); }

void drop_withheld_parts(const Content& content, Bundle& bundle) {
  for (BundledEntity& entity : bundle.entities) {
    entity.components.erase_if([&content](const Any& component) {
      const auto* brain = component.as<parts::Brain>();
      return brain && is_withheld(content, brain->tree);
    });
  }
}

Errors misplaced_in_server_folders(const Game& game) {
  MisplacedFinder finder{game.content};
  // What is wrong with a file is for the check of that file to say.
  for (const Name file : server_files(game)) (void)errors_of(file, [&] { finder.read(file); });
  return std::move(finder.warnings);
}

}  // namespace orrery::content
