#pragma once

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Content;
class Game;
struct TileMap;
}  // namespace orrery

namespace orrery::content {

/// Lets the features of the rpg layer, whenever they are added, read the game's folder.
void install_rules(Game& game);
/// Content, under the empty name: a feature for `install_rules` to add if the folder has any rules.
struct FeatureForRules {
  void (*feature)(Game&);
};
/// Whether the game has any of those features.
bool has_rules(const Content& content);

/// Whether it is among the rules of a game that has those features.
bool is_rule_file(const Content& content, Name file);
/// Everything wrong with all of them.
Errors check_rules(const Content& content);
/// Shows a map to those features, which may refuse it.
void prepare_rule_layers(const Content& content, TileMap& map, Name name);

}  // namespace orrery::content
