#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/world/detail/signature.hpp"
#include "orrery/world/inputs.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

/// A named part of a tick. The stock ones run in the order below; `Game::phase_after` adds more.
struct Phase {
  std::string_view name;

  static const Phase control;  ///< Players and enemies decide.
  static const Phase forces;   ///< Wind, knock-back and stuns add to or scale Displacement.
  static const Phase move;     ///< The engine applies velocities and displacements.
  static const Phase collide;  ///< The engine finds overlaps.
  static const Phase react;    ///< Damage, pick-ups and scores.
  static const Phase late;     ///< Animation and tidying up.
};

inline constexpr Phase Phase::control{"control"};
inline constexpr Phase Phase::forces{"forces"};
inline constexpr Phase Phase::move{"move"};
inline constexpr Phase Phase::collide{"collide"};
inline constexpr Phase Phase::react{"react"};
inline constexpr Phase Phase::late{"late"};

namespace detail {

[[noreturn]] void fail_on_component_as_singleton(const TypeInfo& type);

/// How a system's parameter is fetched from the world. Any that is not listed is a singleton.
template <class T>
struct Parameter {
  static decltype(auto) from(World& world) {
    using Singleton = std::remove_cvref_t<T>;
    static_assert(
        std::is_lvalue_reference_v<T> && Described<Singleton>,
        "a system's parameters are World&, const Inputs&, Query<...>, and references to described singletons");
    if (!world.find<Singleton>()) [[unlikely]] {
      if (!world.query<With<Singleton>>().everywhere().empty()) fail_on_component_as_singleton(type_of<Singleton>());
      world.edit<Singleton>();
    }
    if constexpr (std::is_const_v<std::remove_reference_t<T>>) {
      return world.get<Singleton>();
    } else {
      return world.edit<Singleton>();
    }
  }
};
template <class T>
  requires is_one_of<T, World&, const World&>
struct Parameter<T> {
  static World& from(World& world) { return world; }
};
template <class T>
  requires is_one_of<T, Inputs, const Inputs&>
struct Parameter<T> {
  static Inputs from(World& world) { return Inputs{world}; }
};
template <class... Terms>
struct Parameter<Query<Terms...>> {
  static Query<Terms...> from(World& world) { return world.query<Terms...>(); }
};
template <class... Terms>
struct Parameter<const Query<Terms...>&> : Parameter<Query<Terms...>> {};

using Routine = std::function<void(World&)>;

template <class Function, class R, class... Parameters>
Routine make_routine(Function function, Signature<R, Parameters...> /*signature*/) {
  static_assert(std::is_void_v<R>, "a system returns nothing");
  return [function]([[maybe_unused]] World& world) { function(Parameter<Parameters>::from(world)...); };
}

template <class Function>
Routine make_routine(Function function) {
  return make_routine(function, SignatureOf<Function>{});
}

struct System {
  std::string name;
  Routine run;
  bool is_early = false;
  bool is_predicted = false;
  std::vector<std::function<bool(const World&)>> conditions;
};

struct PhaseSystems {
  std::string name;
  std::vector<System> systems;
};

}  // namespace detail

/// Adjusts the system that `Game::system` has just added. Use it at once, and do not keep it.
class SystemOptions {
 public:
  explicit SystemOptions(std::vector<detail::System>& systems) : systems_(&systems), index_(systems.size() - 1) {}

  /// What messages and `before` call it; otherwise that is the file and line where it was added.
  SystemOptions& named(std::string name);
  /// Moves it ahead of a named system of the same phase.
  SystemOptions& before(std::string_view other);
  /// Moves it ahead of all in its phase that are not early, whenever they were added. A feature marks its systems so,
  /// and the order then does not depend on when a game adds the feature.
  SystemOptions& early();
  /// A server's client runs it too, on its player's own entities, so that they answer the controls with no delay.
  SystemOptions& predicted();
  /// It runs only on ticks for which every such condition holds.
  SystemOptions& when(std::function<bool(const World&)> condition);
  /// It runs only in this game state.
  template <class State>
  SystemOptions& during(State state) {
    return when([state](const World& world) { return world.state<State>() == state; });
  }

 private:
  void move_up_to(std::vector<detail::System>::iterator place);

  std::vector<detail::System>* systems_;
  std::size_t index_;
};

}  // namespace orrery
