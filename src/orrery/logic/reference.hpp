#pragma once

#include <string>

namespace orrery {

class Game;

/// All that the game's data may name, as Markdown: its parts with their inputs and outputs, its actions, its functions,
/// and the other components that it has declared.
std::string reference_of(const Game& game);
/// Its actions as a `<TreeNodesModel>`, for Groot2.
std::string node_model_of(const Game& game);

}  // namespace orrery
