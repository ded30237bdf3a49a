#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "orrery/logic/expression.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/world/game.hpp"

// What a game's data may say: its functions, its parts with their inputs and outputs, and its actions.

namespace orrery {
namespace script {

struct Function {
  std::string name, about;
  std::vector<DatumKind> parameters;  ///< None takes any kind.
  DatumKind result = DatumKind::none;
  bool changes_world = false;
  /// Its arguments have those kinds.
  std::function<Datum(const Scope&, std::span<const Datum>)> call;
  /// By parameter, and perhaps short or null: text that is spelt out there must pass the checks of this type.
  std::vector<const TypeInfo*> checked_as;
};

struct ActionNote {
  Name action;
  std::string about;
  bool is_for_entity = false;
  std::vector<std::string> required;
};

struct Output {
  Name name;
  std::string about;
  bool is_pattern = false;
};

struct Part {
  const TypeInfo* type = nullptr;
  std::string about;
  std::vector<Output> outputs;
  /// Those that depend on the component's fields. It may be empty.
  std::function<List<Name>(const void* component)> own_outputs;
};

/// Returns what is wrong with a value that a file gave, as messages.
using Check = std::function<Errors(const void* value, const Compiling&)>;

/// It grows while the game is set up, and is then only read. It is kept among the content, where loaders find it.
struct Vocabulary {
  static Vocabulary& of(Game& game);
  /// An empty one if the game has none of the features that need it.
  static const Vocabulary& of(const Content& content);

  std::vector<Function> functions;
  std::vector<Part> parts;
  std::vector<ActionNote> action_notes;
  std::vector<std::pair<const TypeInfo*, Check>> checks;
  Globals declared;
  /// Set by dialogue, whose files declare variables too. It gives all of them.
  Result<Globals> (*all_variables)(const Content&) = declared_variables;

  const Function* find_function(std::string_view name) const;
  const Part* find_part(const TypeInfo& type) const;
  void add(Function function);
  Part& part_for(const TypeInfo& type);
};

/// Runs the checks of every type that is found in `value`, at any depth.
Errors check_value(const TypeInfo& type, const void* value, const Compiling& compiling);

/// Content, under the empty name, in a game that has a folder.
struct FileFinder {
  std::string (*why_no_file)(const Content&, Name);
  std::string (*why_no_prefab)(const Content&, Name);
  /// It looks inside the map only for `Compiling::is_thorough`.
  std::string (*why_no_entrance)(const Compiling&, Name map, Name entrance);
};
/// For checks. They look only for the file, since what is in it may lead back here. An empty name passes.
Errors check_file_exists(const Compiling& compiling, Name file);
Errors check_prefab_exists(const Compiling& compiling, Name prefab);

template <class T>
constexpr DatumKind kind_of() {
  if (std::is_same_v<T, bool>) return DatumKind::boolean;
  if (std::is_arithmetic_v<T>) return DatumKind::number;
  if (std::is_same_v<T, Entity>) return DatumKind::entity;
  if (std::is_same_v<T, Vec2>) return DatumKind::point;
  return std::is_same_v<T, Datum> || std::is_void_v<T> ? DatumKind::none : DatumKind::text;
}

template <class T>
decltype(auto) unpack(const Datum& datum) {
  if constexpr (std::is_same_v<T, Datum>) {
    return datum;
  } else if constexpr (std::is_same_v<T, bool>) {
    return datum.is_true();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<std::int64_t>(math::clamp(datum.number, -0x1p31, 0x1p31 - 1)));
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(math::clamp(datum.number, -0x1p127, 0x1p127));
  } else if constexpr (std::is_same_v<T, Entity>) {
    return Entity{datum.entity};
  } else if constexpr (std::is_same_v<T, Vec2>) {
    return Vec2{datum.point};
  } else {
    return T{datum.text.view()};
  }
}

template <class R, class... Parameters, class Invoke>
Function function_over(Invoke invoke) {
  Function function{.parameters = {kind_of<std::remove_cvref_t<Parameters>>()...}, .result = kind_of<R>()};
  function.call = [invoke](const Scope& scope, [[maybe_unused]] std::span<const Datum> arguments) {
    return [&]<std::size_t... index>(std::index_sequence<index...>) {
      if constexpr (std::is_void_v<R>) {
        invoke(scope, unpack<std::remove_cvref_t<Parameters>>(arguments[index])...);
        return Datum{};
      } else {
        return Datum::of(invoke(scope, unpack<std::remove_cvref_t<Parameters>>(arguments[index])...));
      }
    }(std::index_sequence_for<Parameters...>{});
  };
  return function;
}

template <class F, class R, class... Parameters>
Function function_of(F f, detail::Signature<R, Parameters...> /*signature*/) {
  return function_over<R, Parameters...>([f](const Scope&, const auto&... arguments) { return f(arguments...); });
}
template <class F, class R, class... Parameters>
Function function_of(F f, detail::Signature<R, const Scope&, Parameters...> /*signature*/) {
  return function_over<R, Parameters...>(f);
}
template <class F, class R, class... Parameters>
Function function_of(F f, detail::Signature<R, const World&, Parameters...> /*signature*/) {
  return function_over<R, Parameters...>(
      [f](const Scope& scope, const auto&... arguments) { return f(scope.world, arguments...); });
}
template <class F, class R, class... Parameters>
Function function_of(F f, detail::Signature<R, World&, Parameters...> /*signature*/) {
  Function function = function_over<R, Parameters...>(
      [f](const Scope& scope, const auto&... arguments) { return f(*scope.changes, arguments...); });
  function.changes_world = true;
  return function;
}

}  // namespace script

/// The feature that gives expressions their stock functions and the game its variables. The other features of this
/// layer add it.
void expressions(Game& game);

/// Lets expressions call a function. It may start with a `const World&`, a `World&` or a `const Scope&`. The rest of
/// its parameters, and its result, are booleans, numbers, text, Entity, Vec2 or Datum. Text is a `std::string_view`,
/// `std::string`, Text or Name.
template <class F>
void add_function(Game& game, std::string_view name, std::string_view about, F f) {
  script::Function function = script::function_of(f, detail::SignatureOf<F>{});
  function.name = name;
  function.about = about;
  script::Vocabulary::of(game).add(std::move(function));
}

/// `game.actions.add(name, functions...)`, with a line for the reference.
template <class... Functions>
void add_action(Game& game, Name name, std::string_view about, Functions... functions) {
  game.actions.add(name, functions...);
  script::Vocabulary::of(game).action_notes.push_back({name, std::string{about}});
}
/// The same for an action that is done by or to `self`. A cutscene then names that first: `<<move guard gate>>`.
template <class... Functions>
void add_entity_action(Game& game, Name name, std::string_view about, Functions... functions) {
  add_action(game, name, about, functions...);
  script::Vocabulary::of(game).action_notes.back().is_for_entity = true;
}

/// Makes data give this argument of an action that has been added in one of those ways, or as an input.
void require_argument(Game& game, Name action, std::string_view argument);

/// `Errors check(const T&, const script::Compiling&)` sees each T in a map's or prefab's components, and in the fixed
/// arguments of actions, as its file loads.
template <class T, class F>
void add_check(Game& game, F check) {
  script::Vocabulary::of(game).checks.emplace_back(
      &type_of<T>(), [check](const void* value, const script::Compiling& compiling) -> Errors {
        return check(*static_cast<const T*>(value), compiling);
      });
}

/// Declares what a component offers to wiring.
///
///     part<Lamp>(game, "A lamp that can be lit.")
///         .input("light", "Lights it.", [](const ActionCall& call) { call.world.edit<Lamp>(call.self).lit = true; })
///         .output("on_lit", "It has been lit.");
template <class T>
class PartOptions {
 public:
  explicit PartOptions(Game& game) : game_(game) {}

  /// An input is the action "Component.name". It fails, and is not called, where `self` lacks the component.
  template <class F>
  PartOptions& input(std::string_view name, std::string_view about, F function) {
    add_entity_action(game_, concat(type_of<T>().name, '.', name), about, guarded(function, detail::SignatureOf<F>{}));
    return *this;
  }
  /// Its name starts with "on_". `fire_output` fires it.
  PartOptions& output(Name name, std::string_view about) {
    require(name.view().starts_with("on_"), "an output's name starts with on_");
    script::Vocabulary::of(game_).part_for(type_of<T>()).outputs.push_back({name, std::string{about}});
    return *this;
  }
  /// For outputs that the component's own fields name. `pattern`, such as "on_VERB", is for the reference.
  PartOptions& outputs(std::string_view pattern, std::string_view about, List<Name> (*names)(const T&)) {
    script::Part& entry = script::Vocabulary::of(game_).part_for(type_of<T>());
    entry.own_outputs = [names](const void* component) { return names(*static_cast<const T*>(component)); };
    entry.outputs.push_back({pattern, std::string{about}, true});
    return *this;
  }

 private:
  template <class F, class R, class Call, class... Arguments>
  static auto guarded(F function, detail::Signature<R, Call, Arguments...> /*signature*/) {
    return [function](const ActionCall& call, Arguments... arguments) {
      if (!call.world.has<T>(call.self)) return Status::failure;
      if constexpr (std::is_void_v<R>) {
        function(call, arguments...);
        return Status::success;
      } else if constexpr (std::is_same_v<R, bool>) {
        return function(call, arguments...) ? Status::success : Status::failure;
      } else {
        return function(call, arguments...);
      }
    };
  }

  Game& game_;
};

template <class T>
PartOptions<T> part(Game& game, std::string_view about = {}) {
  // Where a game has a component of the same name, the choice is left to the game.
  if (game.find_component(detail::component_type<T>().name)) game.component<T>();
  script::Part& entry = script::Vocabulary::of(game).part_for(type_of<T>());
  if (!about.empty()) entry.about = about;
  return PartOptions<T>{game};
}

}  // namespace orrery
