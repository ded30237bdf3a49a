#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "orrery/edit/map_file.hpp"
#include "orrery/logic/wire_tools.hpp"

// What wires an entity has and may have, and how they are written to its map. Nothing here draws.

namespace orrery::editor::wires {

/// A choice in a drop-down list.
struct Offer {
  std::string value, about;
  Entity entity{};  ///< For a target that has yet to be given its name.
};

/// Stands in for an input, in a wire that has a statement.
inline constexpr std::string_view setting = "set a variable or field";

struct Row {
  Name output;
  std::string line;
  script::WireText text;
  /// Its place among the lines of the object's own property; none if it comes from elsewhere.
  std::optional<std::size_t> place;
  Name file;  ///< The prefab that has it, if one does.
  int line_in_file = 0;
};
std::vector<Row> rows_of(const World& world, Entity entity);

std::vector<Offer> outputs_for(const World& world, Entity entity);
/// Those that have inputs of their own come first.
std::vector<Offer> targets_for(const World& world, Entity sender);
/// How the sender may call another. One with no name gets a value that is free to be its name.
Result<Offer> target_for(const World& world, Entity sender, Entity other);
/// Those that a target now stands for. The player, the activator and the caller are no one until a signal is sent.
List<Entity> entities_of(const World& world, Entity sender, const script::Target& target);
List<Entity> entities_of(const World& world, Entity sender, const Offer& target);
std::vector<Offer> inputs_for(const World& world, Entity sender, const Offer& target);
/// Such as "amount = 1, seconds = 0".
std::string parameters_of(const World& world, std::span<const Entity> targets, std::string_view input);

/// Why the map would refuse the wire, or nothing.
std::string fault_of(const World& world, Entity sender, const script::WireText& wire, const Offer& target);

/// Puts `line` in place of `old` in the sender's property for that output. With no `old` it is added, and with no line
/// `old` is taken out. Comments and other lines stay as they are. `place` is set to the line's.
Result<edit::Splices> rewire(const edit::MapFile& file, const World& world, Entity sender, Name output, const Row* old,
                             std::string_view line, std::size_t& place);

/// Whether only the game can tell whom it means, as with `activator`.
bool is_known_late(const script::Target& target);

}  // namespace orrery::editor::wires
