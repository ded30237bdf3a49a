#pragma once

#include <map>
#include <unordered_map>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/node.hpp"
#include "orrery/logic/connection.hpp"
#include "orrery/logic/detail/mention.hpp"

// Wiring and its parts in maps and prefabs. In a game without those features, none of it does anything.
namespace orrery::content {

/// Lets the logic layer find files, and read variables.toml.
void install_logic(Content& content);
inline constexpr const char* variables_file = "variables.toml";

bool has_wiring(const Content& content);
/// Content, under the empty name, in a program that opens anyone's maps. Those may have a class Door or Trigger that
/// means something else, so a class names a part only in a project with an orrery.toml.
struct OpensAnyMap {};
/// The part that a class names, or null.
const TypeInfo* part_called(const Content& content, std::string_view name);
/// Whether it has a part that needs a Collider, such as a Trigger.
bool has_shaped_part(const Content& content, const BundledEntity& entity);

/// Whether a map's property is meant as wiring. Maps made for other engines may have an `on_enter` of their own.
bool is_wiring(const Content& content, const BundledEntity& entity, const Value& property);
/// Adds the lines of a value, whose key is the output, to those that the entity has. `false` removes those instead.
void add_wires(BundledEntity& entity, const Node& value);
/// Gives an entity that has parts or wires a link for each of its properties that refers to objects of its map.
void add_links(const Content& content, BundledEntity& entity, const Value& properties,
               Delegate<std::optional<Entity>(std::int64_t id)> entity_of);

/// Checks the wires and the parts of a bundle's entities against each other.
class LogicChecker {
 public:
  struct Options {
    /// Otherwise it is a prefab, whose names are known only once a map uses it.
    bool is_map = false;
    bool is_thorough = false;
    /// If given, it gets the names that the bundle cannot answer for.
    std::vector<script::Mention>* mentions = nullptr;
  };
  /// Where a component, or the wires of an output, were written.
  using Locate = Delegate<Error(std::string_view key)>;
  /// In a prefab, the relative of that name, or none.
  using Relative = Delegate<Entity(std::string_view name)>;

  LogicChecker(const Content& content, const Bundle& bundle, Options options);

  /// Whether there is anything to check.
  bool concerns(const BundledEntity& entity);
  Errors check(const BundledEntity& entity, const Locate& locate, const Relative& relative = {});

 private:
  using Found = std::vector<const BundledEntity*>;

  void index();
  Found find_all(const BundledEntity& from, const script::Target& target, const Relative& relative);
  std::string why_nameless(const BundledEntity& from, std::string_view name, std::string_view escape) const;
  std::string fault_of_target(const BundledEntity& from, const script::Order& order, const Relative& relative);
  /// The inputs that its tree gives it, and that it lacks.
  Errors faults_of_tree(const BundledEntity& entity) const;
  void note_mentions(const BundledEntity& from, const script::Order& order, const Error& where,
                     const Relative& relative);
  bool is_checked(const TypeInfo& type);

  const Content& content_;
  const Bundle& bundle_;
  Options options_;
  std::unordered_map<const TypeInfo*, bool> checked_types_;
  /// Sound wires that mean the same on any entity. A prefab's come again with each object that is made from it.
  std::unordered_map<Name, std::shared_ptr<const script::Connection>> common_lines_;
  std::map<Entity, const BundledEntity*> by_id_;
  std::map<std::string_view, Found> by_name_;
};

/// What `check` adds to what loading a map has found.
Errors check_logic_thoroughly(const Content& content, const Bundle& bundle, Name file, bool is_map);

}  // namespace orrery::content
