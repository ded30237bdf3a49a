#pragma once

#include <string>
#include <vector>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/widgets.hpp"

// What the forms of cutscenes and of trees share.
namespace orrery::editor {

/// A button that asks for a name, which starts as `name`. It is true once that has been given.
bool ask_name(const char* label, std::string_view about, std::string& name);

/// Writes on one line, cut short at that width.
void write_within(ImDrawList& list, std::string_view words, Vec2 at, float width, Color color, float scale = 1);

/// The line that the reference has for an action, without its Markdown; or an empty string.
std::string about_action(const Game& game, Name action);
std::string without_markdown(std::string about);

/// What is wrong in a file, by line.
Errors errors_in(const Desk& desk, Name file);

/// The names of the objects in the level that is shown, sorted.
std::vector<std::string> object_names(const Desk& desk);

/// The selected object of a map, to which a part can be given.
struct Receiver {
  /// `part` is the engine's component, which is null in a game that lacks its feature.
  Receiver(const Desk& desk, const TypeInfo* part);

  /// Its component of that name, or null.
  const void* find(const Desk& desk, std::string_view component) const;
  bool set(Desk& desk, const std::string& label, std::string_view property, const Value& value) const;

  std::string why_not;  ///< Empty if there is one.
  Entity entity;
  Name map;
  edit::Owner owner;
};

}  // namespace orrery::editor
