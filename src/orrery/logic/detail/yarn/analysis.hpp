#pragma once

#include <map>
#include <set>

#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/variables.hpp"

// Dialogue loads in two steps, each a piece of content under `piece_name`: the Analysis, which the game's variables
// come from, and the Program, which is compiled against those.
namespace orrery::yarn {

Name piece_name();

struct Translated {
  std::string language;
  Name file;
};

struct Sources {
  std::vector<Source> files;
  std::string language = "en";
  std::vector<Translated> translations;
  Errors missing;  ///< For the files that a project names and lacks.
};

/// What a game's code has said. Like the Vocabulary, it grows while the game is set up and is then only read.
struct Setup {
  static Setup& of(Game& game);
  /// An empty one if the game has no dialogue.
  static const Setup& of(const Content& content);

  /// The same, having noted where the game now is. One with no folder may be moved while it has no world.
  static const Setup& of(const Game& game);

  /// For a loader. It is a Fault if the game has been moved since it was last seen.
  const Game& game_of(const Content& content) const;

  bool has_feature = false;
  Sources added;
  /// Where the game and its Content were last seen.
  const Game* game = nullptr;
  const Content* own_content = nullptr;
  /// It is set for a game with a folder, which stays put, and whose loaders may be given another Content.
  Result<Sources> (*read_folder)(const Content&) = nullptr;
  /// If it is set, only this script, or the scripts of this project, are read from the folder.
  Name only_file;
  /// For scripts that were written for another engine, or are tried out alone. Each command goes to the listeners of
  /// HostCommand, and a function or a member that the game lacks gives 0, false or empty text.
  bool is_hosted = false;
};

struct HostCommand {
  std::string text;
};

/// The scripts with their types worked out, and each case of an enum replaced by its value. It loads even if they have
/// errors, so that the Program can add its own to those.
struct Analysis {
  std::vector<Name> files;
  std::vector<NodeSource> nodes;
  /// For each title, its node or the nodes of its group.
  std::map<std::string, std::vector<std::size_t>, std::less<>> titles;
  std::set<std::string, std::less<>> subtitles;  ///< As Title.Subtitle.
  script::Globals globals;
  std::set<std::string> drawing;  ///< The computed variables that draw.
  std::string language;
  std::vector<Translated> translations;
  Findings findings;

  /// Why no dialogue can go to it, or an empty string.
  std::string why_no_node(std::string_view name) const;
  /// Whether working it out changes the world, as a random number does.
  bool draws(const Syntax& syntax, const Content& content) const;
};

Result<Analysis> analyse(const Content& content, Name name);

/// Adds to `globals`, which holds the game's own variables, and rewrites the expressions of `nodes`.
void infer_types(Analysis& analysis, const Content& content);

/// Calls `visit` for each statement at any depth, in the order of the file.
template <class Statements, class Visit>
void each_statement(Statements& statements, const Visit& visit) {
  for (auto& statement : statements) {
    visit(statement);
    each_statement(statement.body, visit);
  }
}

/// The same for each part of an expression, itself included.
template <class Visit>
void each_part(const Syntax& syntax, const Visit& visit) {
  visit(syntax);
  for (const Syntax& part : syntax.parts) each_part(part, visit);
}

}  // namespace orrery::yarn
