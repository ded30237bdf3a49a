#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/world/actions.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/controls.hpp"
#include "orrery/world/guard.hpp"
#include "orrery/world/save_rules.hpp"
#include "orrery/world/schedule.hpp"

#ifndef ORRERY_CHECKED
#define ORRERY_CHECKED 0
#endif

namespace orrery {

namespace detail {
struct Build {
  bool checked;
};
}  // namespace detail

struct GameSettings {
  std::uint32_t tick_rate = 60;
  std::uint32_t max_players = 16;
  /// How far a server's players see, along each axis, and how far they are heard.
  Vec2 sight{400, 260};
  /// How far a solo game can be run backwards. 0 forbids it.
  float rewind_seconds = 60;
  /// Where bots point, and the range of the Vec2 fields of their commands.
  Box bot_area{{0, 0}, {640, 360}};
  /// How often a solo game in a window saves itself. With 0 it does so only when a system asks.
  float autosave_seconds = 300;
  /// Whether a NaN in the world, or a write that was not marked, is a Fault that names the system. It costs a pass over
  /// the whole world after every system, and changes no result. A Debug build starts with it on.
  bool checked = false;
};

/// A game's rules: systems, listeners, actions, controls and content. It holds no state, so one Game can step any
/// number of worlds. Set it up before making the first.
///
/// A tick runs, in order: joins and leaves; changes of game state; commands; delayed events and running actions; then
/// each phase's systems. Queued events are delivered before the first phase and after each.
class Game {
 public:
  using Feature = void (*)(Game&);
  /// Told the name of each part of a tick once it has run.
  using Observer = Delegate<void(std::string_view part)>;

  /// The last parameter is there so that the caller's build, not the engine's, gives `settings.checked` its default.
  explicit Game(std::string game_name, std::string game_version = "0", detail::Build build = {ORRERY_CHECKED != 0});
  Game(Game&&) noexcept;
  ~Game();

  std::string name;
  std::string version;
  GameSettings settings;
  Controls controls;
  Actions actions;
  Content content;
  SaveRules saves;

  /// Calls `feature` to add its systems and the like, unless it has been added before.
  void add(Feature feature);

  /// Adds a system at the end of a phase. Its parameters may be `World&`, `const Inputs&`, any Query, and references to
  /// singletons, such as `Random&`.
  template <class Function>
  SystemOptions system(Phase phase, Function function, const char* file = __builtin_FILE(),
                       int line = __builtin_LINE()) {
    return add_system(phase, detail::make_routine(function), file, line);
  }
  /// `constexpr Phase think{"think"}; game.phase_before(Phase::control, think);`
  void phase_before(Phase existing, Phase added);
  void phase_after(Phase existing, Phase added);

  /// Runs once, when `start` makes a world. It takes the parameters of a system.
  template <class Function>
  void on_start(Function function) {
    starts_.push_back(detail::make_routine(function));
  }

  /// `function(World&, Player)`. A third parameter gets what the player brings, or that struct's default.
  template <class Function>
  void on_join(Function function) {
    add_join(function, detail::SignatureOf<Function>{});
  }
  /// The player's entities stay unless this destroys them.
  void on_leave(std::function<void(World&, Player)> function) { leaves_.push_back(std::move(function)); }

  /// `function(World&, Player, const Command&)`, for a described struct. Any player may send any values, so check them.
  template <class Command, class Function>
  void on_command(Function function) {
    commands_.push_back({&type_of<Command>(), [function](World& world, Player player, const Any& command) {
                           function(world, player, *command.as<Command>());
                         }});
  }

  /// Listens for the life of the game, as Dispatcher describes, with `World&` as the listener's first parameter.
  /// Queued events are delivered type by type, in the order in which the types got their first listener.
  template <class Event, class Listener>
  void on(Listener listener, int order = 0) {
    if constexpr (Described<Event>) {
      if (!listeners_.knows<Event>())
        queues_.push_back({&type_of<Event>(), concat("the listeners of ", type_of<Event>().name), &queue_any<Event>,
                           &has_any<Event>, &deliver<Event>});
    }
    subscriptions_.push_back(listeners_.listen<Event>(listener, order));
  }

  /// Both take the parameters of a system. The first state is entered on the first tick.
  template <class State, class Function>
  void on_enter(State state, Function function) {
    state_hooks_.push_back({Any{state}, true, detail::make_routine(function)});
  }
  template <class State, class Function>
  void on_exit(State state, Function function) {
    state_hooks_.push_back({Any{state}, false, detail::make_routine(function)});
  }

  /// Lets data name a component. That is needed only for one that no code spawns, queries or gets, or to say which of
  /// two with the same name is meant.
  template <class T>
  void component() {
    components_.push_back(&detail::component_type<T>());
  }
  /// Null if there is none, or several that `component` has not chosen between.
  const TypeInfo* find_component(std::string_view component_name) const;
  std::vector<std::string_view> component_names() const;
  std::vector<const TypeInfo*> command_types() const;
  /// The types that the game has been told of: components, commands, states, events and actions' arguments. Where
  /// several types share a name, a save means the one among these.
  std::vector<const TypeInfo*> declared_types() const;
  const Dispatcher<World&>& listeners() const { return listeners_; }

  /// A new world at tick 0, with no players yet.
  World start(WorldOptions options = {}) const;
  /// Runs one tick. The result depends on the world and the input alone.
  void step(World& world, const TickInput& input = {}, Observer observer = {}) const;
  /// What a server's client runs of a tick: it takes the player's controls, and runs the predicted systems. No join,
  /// command, action or queued event is handled.
  void predict(World& world, Player player, const InputFrame& frame) const;

 private:
  using PlayerHandler = std::function<void(World&, Player, const Any&)>;

  struct CommandHandler {
    const TypeInfo* type;
    PlayerHandler handle;
  };

  struct StateHook {
    Any state;
    bool on_entering;
    detail::Routine run;
  };

  struct EventQueue {
    const TypeInfo* type;
    std::string part_name;
    void (*queue)(World&, const Any&);
    bool (*has_any)(const World&);
    void (*deliver)(World&);
  };

  template <class Function, class R, class W, class P, class... Brings>
  void add_join(Function function, detail::Signature<R, W, P, Brings...> /*signature*/) {
    joins_.push_back([function](World& world, Player player, [[maybe_unused]] const Any& brings) {
      function(world, player, value_or_default<std::remove_cvref_t<Brings>>(brings)...);
    });
  }

  template <class Function, class Other>
  void add_join(Function /*function*/, Other /*signature*/) {
    static_assert(sizeof(Function) == 0,
                  "on_join takes a function of (World&, Player), and perhaps what the player brings");
  }

  template <class T>
  static T value_or_default(const Any& any) {
    return any.as<T>() ? *any.as<T>() : T{};
  }

  template <class Event>
  static void queue_any(World& world, const Any& event) {
    world.queue(*event.as<Event>());
  }

  template <class Event>
  static bool has_any(const World& world) {
    return !world.get<detail::QueuedEvents<Event>>().events.empty();
  }

  template <class Event>
  static void deliver(World& world) {
    using Queued = detail::QueuedEvents<Event>;
    List<Event> events = std::move(world.edit<Queued>().events);
    world.listeners_->dispatch_all<Event>(world, events);
    events.clear();
    if (world.get<Queued>().events.empty()) world.edit<Queued>().events = std::move(events);  // Keeps the capacity.
  }

  SystemOptions add_system(Phase phase, detail::Routine run, std::string_view file, int line);
  std::vector<detail::PhaseSystems>::iterator find_phase(Phase phase);
  void add_phase(Phase existing, Phase added, std::ptrdiff_t offset);

  void take_seats(World& world, const TickInput& input) const;
  void change_states(World& world) const;
  void run_commands(World& world, const TickInput& input) const;
  void queue_due_events(World& world) const;
  void deliver_events(World& world, Observer observer) const;

  std::vector<Feature> features_;
  std::vector<detail::PhaseSystems> phases_;
  std::vector<detail::Routine> starts_;
  std::vector<PlayerHandler> joins_;
  std::vector<std::function<void(World&, Player)>> leaves_;
  std::vector<CommandHandler> commands_;
  std::vector<StateHook> state_hooks_;
  Dispatcher<World&> listeners_;
  std::vector<Subscription> subscriptions_;
  std::vector<EventQueue> queues_;
  std::vector<const TypeInfo*> components_;
};

}  // namespace orrery
