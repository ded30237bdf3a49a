#pragma once

#include <optional>

#include "orrery/logic/detail/trees/outline.hpp"

namespace orrery::trees {

/// Turns what nodes' attributes say into expressions and calls, with each name of a blackboard led to its key.
/// What is wrong goes to `errors`.
class Ports {
 public:
  Ports(const Document& document, const TreeOutline& outline, const Game& game, const Content& content, Tree& tree,
        Errors& errors);

  /// An attribute that is a script.
  script::Syntax script_of(const TreeNode& node, std::string_view attribute);
  /// One that is a word, or an expression in braces.
  script::Syntax port_of(const TreeNode& node, std::string_view attribute, std::string_view fallback = {});
  /// One that names a variable, with or without braces, set to `value`.
  script::Syntax assignment_to(const TreeNode& node, std::string_view attribute, script::Syntax value);
  /// The same variable's key, if it is of the blackboard.
  std::uint32_t key_in(const TreeNode& node, std::string_view attribute);

  /// Adds it to the tree's expressions, and returns its index. It is refused if it is known to be of another kind.
  std::uint32_t add(const TreeNode& node, const script::Syntax& syntax, DatumKind wanted = DatumKind::none);
  std::uint32_t add_leaf(const TreeNode& node);
  std::uint32_t add_sending(const TreeNode& node);

  /// Reports the variables that are read and never set.
  void finish();

 private:
  struct Variable {
    std::string name;
    std::uint32_t scope = 0;
    const Element* first_read = nullptr;
    bool is_set = false;
  };

  /// Where a name of a scope leads: to a variable, or to what a subtree's port was given.
  script::Syntax look_up(std::string name, std::uint32_t scope, const Element& at, bool is_written);
  script::Syntax variable(const std::string& name, std::uint32_t scope, const Element& at, bool is_written);
  /// `@name` is the game's variable if there is one, and else the main tree's.
  script::Syntax global(const script::Syntax& syntax, const Element& at, bool is_written);
  void resolve(script::Syntax& syntax, std::uint32_t scope, const Element& at, bool is_written = false);
  script::Syntax parsed(std::string_view text, const Element& at, std::string_view attribute);
  std::string_view name_in(const TreeNode& node, std::string_view attribute) const;
  void declare_ports(std::uint32_t scope);
  script::Compiling compiling(const TreeNode& node) const;
  /// For the checks that need other files. A target that is not its own comes from the blackboard.
  void note_order(const TreeNode& node, const script::Order& order, bool has_own_target);
  void keep(const Errors& errors);

  const Document& document_;
  const TreeOutline& outline_;
  const Game& game_;
  const Content& content_;
  Tree& tree_;
  Errors& errors_;
  std::map<std::uint32_t, Variable> variables_;  ///< By key.
  /// What each subtree's ports in braces were given.
  std::map<std::pair<std::uint32_t, std::string>, script::Syntax> remapped_;
};

}  // namespace orrery::trees
