#include "orrery/content/detail/mentions.hpp"

#include <algorithm>
#include <set>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

using script::Mention;

class MentionFinder {
 public:
  explicit MentionFinder(const Game& game)
      : game_(game), content_(game.content), folder_(Library::of(content_).folder) {}

  /// A file that does not load is a Refusal.
  void read_folder() {
    if (yarn::Setup::of(content_).has_feature) add(need(content_.load<yarn::Program>(yarn::piece_name())).mentions);
    for (const Name file : folder_.walk()) read_file(file);
    // Maps are the slowest to load, and can only answer mentions.
    std::size_t answered = 0;
    for (const Name atlas : atlases_) {
      while (answered < mentions_.size() && is_known(mentions_[answered])) ++answered;
      if (answered == mentions_.size()) return;
      read_maps(atlas);
    }
  }

  Errors unknown() const {
    Errors errors;
    if (!has_map_) return errors;
    for (const Mention& mention : mentions_) {
      const std::string why = why_unknown(mention);
      const Error error{mention.where.file, mention.where.line, mention.where.place, why};
      if (!why.empty() && std::ranges::count(errors, error) == 0) errors.push_back(error);
      if (errors.size() >= yarn::most_errors) break;
    }
    return errors;
  }

 private:
  using Names = std::set<std::string, std::less<>>;

  void add(std::span<const Mention> mentions) { mentions_.insert(mentions_.end(), mentions.begin(), mentions.end()); }

  void read_file(Name file) {
    switch (kind_of(folder_, file)) {
      case FileKind::map:
      case FileKind::world: return atlases_.push_back(file);
      case FileKind::ldtk:
        for (const Name atlas : ldtk::atlases_in(content_, file)) atlases_.push_back(atlas);
        return;
      case FileKind::tree:
        for (const Name tree : tree_names_in(content_, file)) read_tree(tree);
        return;
      case FileKind::toml:
        if (holds_prefab(file)) read_prefab(file);
        return;
      default: return;
    }
  }

  bool holds_prefab(Name file) const {
    const Value& root = need(content_.load<TomlFile>(file)).root;
    const auto owns = [&](FileCheck check) { return check(game_, file, &root).has_value(); };
    return is_prefab(game_, file, root) && std::ranges::none_of(Library::of(content_).file_checks, owns);
  }

  void read_prefab(Name file) {
    const Bundle& bundle = need(content_.load<Prefab>(file)).bundle;
    take_names(bundle);
    LogicChecker checker{content_, bundle, {}};
    if (std::ranges::any_of(bundle.entities, [&](const BundledEntity& entity) { return checker.concerns(entity); })) {
      add(mentions_in_prefab(content_, file));
    }
  }

  void read_maps(Name atlas) {
    for (const Atlas::Entry& entry : need(content_.load<Atlas>(atlas)).maps) {
      take_names(need(content_.load<TileMap>(entry.map)).objects);
      has_map_ = true;
    }
  }

  /// One that does not load may be another program's, and is not run.
  void read_tree(Name name) {
    const Result<const trees::Tree*> tree = content_.load<trees::Tree>(name);
    if (!tree) return;
    keys_.insert((*tree)->variables.begin(), (*tree)->variables.end());
    add((*tree)->mentions);
  }

  /// What its entities are called, and what they call others.
  void take_names(const Bundle& bundle) {
    for (const BundledEntity& entity : bundle.entities) {
      if (const auto* named = find<Named>(entity)) names_.emplace(named->name.view());
      if (const auto* links = find<Links>(entity)) {
        for (const Link& link : links->links) names_.emplace(link.name.view());
      }
    }
  }

  const Names& known_for(const Mention& mention) const { return mention.kind == Mention::Kind::key ? keys_ : names_; }

  bool is_known(const Mention& mention) const {
    const Names& known = known_for(mention);
    const auto next = known.lower_bound(mention.name);
    if (next == known.end()) return false;
    return mention.kind == Mention::Kind::prefix ? next->starts_with(mention.name) : *next == mention.name;
  }

  std::string why_unknown(const Mention& mention) const {
    if (is_known(mention)) return {};
    const bool is_key = mention.kind == Mention::Kind::key, is_prefix = mention.kind == Mention::Kind::prefix;
    const Names& known = known_for(mention);

    const std::string hint = did_you_mean(mention.name, std::vector<std::string_view>{known.begin(), known.end()});
    if (is_key) return concat("no tree has the variable ", mention.name, hint.empty() ? trees::how_to_declare : hint);
    const std::string name = mention.name + (is_prefix ? "*" : "");
    return concat("nothing in a map or a prefab is called ", name,
                  hint.empty() ? concat("; if that may be so, write ", mention.escape()) : hint);
  }

  const Game& game_;
  const Content& content_;
  const Folder& folder_;
  std::vector<Mention> mentions_;
  std::vector<Name> atlases_;
  Names names_{"player"}, keys_;
  bool has_map_ = false;
};

}  // namespace

Errors unknown_mentions(const Game& game) {
  if (!has_wiring(game.content) && !yarn::Setup::of(game.content).has_feature) return {};
  MentionFinder finder{game};
  // What is wrong with a file is for the check of that file to say.
  return errors_of({}, [&] { finder.read_folder(); }).empty() ? finder.unknown() : Errors{};
}

}  // namespace orrery::content
