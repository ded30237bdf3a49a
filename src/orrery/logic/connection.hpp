#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "orrery/logic/call.hpp"

namespace orrery::script {

/// One line of wiring: `door.open(arguments) after 1.5 once if $keys > 0`, or a statement in place of the first part.
struct Connection {
  static Result<Connection> compile(std::string_view line, const Compiling& compiling);

  std::optional<Order> order;
  Expression statement;  ///< Where there is no order.
  Expression condition;
  /// Whether it is aimed at the activator, or is an action that is for no entity, such as a fade.
  bool is_for_activator = false;
  float delay_seconds = 0;
  std::uint32_t times = 0;  ///< 0 for any number.
};

/// The lines of a property, which end at a line's end or a semicolon. Blank ones and comments are left out.
std::vector<std::string_view> split_lines(std::string_view text);

/// All the outputs that an entity with these components has.
std::vector<std::string_view> outputs_of(std::span<const Any> components, const Content& content);

}  // namespace orrery::script
