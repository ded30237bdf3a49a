#pragma once

#include <optional>
#include <string>

#include "orrery/logic/connection.hpp"
#include "orrery/logic/wiring.hpp"

// What an editor needs of wiring.

namespace orrery::script {

/// A connection's parts, each as it is written.
struct WireText {
  /// It is compiled too, and refused if that fails.
  static Result<WireText> parse(std::string_view line, const Compiling& compiling);

  std::string target, input;
  std::optional<std::string> arguments;  ///< Without its brackets. With none, the output's value is passed on.
  std::string statement;                 ///< In place of those three.
  std::string delay;                     ///< Such as "200ms".
  std::uint32_t times = 0;               ///< 0 for any number.
  std::string condition;

  bool operator==(const WireText&) const = default;
};
std::string to_string(const WireText& wire);

/// Content, under the empty name, in a game that has wiring. Through it a tool reads the feature's components without
/// linking them into games that lack it.
struct WireProbe {
  struct Waiting {
    Entity sender;
    Name output, line;
    Entity activator;
    float seconds_left = 0;
  };

  const Wiring* (*wiring_of)(const World&, Entity);
  void (*each_wired)(const World&, Level, Delegate<void(Entity, const Wiring&)>);
  /// The delayed signals that were sent in a level.
  void (*each_waiting)(const World&, Level, Delegate<void(const Waiting&)>);
};

}  // namespace orrery::script
