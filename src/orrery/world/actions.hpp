#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/read_value.hpp"
#include "orrery/world/detail/signature.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

enum class Status : std::uint8_t { running, success, failure };
ORRERY_DESCRIBE(Status, running, success, failure);

struct ActionCall {
  World& world;
  Entity self;        ///< Who acts, or is acted on.
  Entity activator;   ///< Who caused it; may be no entity.
  bool first = true;  ///< False on the later ticks of a running action.
};

/// An action with its arguments, checked and ready to start. It may be kept in content or in the world.
struct BoundAction {
  Name name;
  Any arguments;
};
ORRERY_DESCRIBE(BoundAction, name, arguments);

/// A game's actions: typed functions that data can call by name.
class Actions {
 public:
  struct Entry {
    Name name;
    const TypeInfo* arguments = nullptr;  ///< Null if it takes none.
    std::function<Status(const ActionCall&, void* arguments)> run;
    std::function<Status(const ActionCall&, void* arguments)> halt;  ///< May be empty.
  };

  /// `function` takes a `const ActionCall&` and, if it likes, a described struct of arguments. It returns nothing, a
  /// bool for success, or a Status. With Status::running it is called again on the next tick, with the struct as it
  /// left it, so that is where it keeps its progress.
  template <class Function>
  void add(Name name, Function function) {
    add(entry_for(name, function, detail::SignatureOf<Function>{}));
  }
  /// `halt` takes the same parameters, and is called if the action is stopped while running.
  template <class Function, class Halt>
  void add(Name name, Function function, Halt halt) {
    Entry entry = entry_for(name, function, detail::SignatureOf<Function>{});
    Entry halting = entry_for(name, halt, detail::SignatureOf<Halt>{});
    require(entry.arguments == halting.arguments, "an action and its halt function must take the same arguments");
    entry.halt = std::move(halting.run);
    add(std::move(entry));
  }

  /// Checks a call that a file spells out. `arguments` is read as `read_value` describes, and may be none.
  Result<BoundAction> bind(std::string_view name, const Value& arguments, const ReadContext& context = {}) const;

  /// Null if there is none.
  const Entry* find(Name name) const;
  std::span<const Entry> entries() const { return entries_; }

  /// Runs one tick of an action whose progress the caller keeps. A Fault unless the arguments fit it.
  Status run(const ActionCall& call, BoundAction& action) const;
  void halt(const ActionCall& call, BoundAction& action) const;

 private:
  template <class Function, class R, class Call, class... Arguments>
  static Entry entry_for(Name name, Function function, detail::Signature<R, Call, Arguments...> /*signature*/) {
    static_assert(std::is_same_v<Call, const ActionCall&> && sizeof...(Arguments) <= 1,
                  "an action takes a const ActionCall&, and may take one described struct of arguments");
    Entry entry{name};
    ((entry.arguments = &type_of<std::remove_cvref_t<Arguments>>()), ...);
    entry.run = [function](const ActionCall& call, [[maybe_unused]] void* arguments) {
      const auto invoke = [&] { return function(call, *static_cast<std::remove_cvref_t<Arguments>*>(arguments)...); };
      if constexpr (std::is_void_v<R>) {
        invoke();
        return Status::success;
      } else if constexpr (std::is_same_v<R, bool>) {
        return invoke() ? Status::success : Status::failure;
      } else {
        return invoke();
      }
    };
    return entry;
  }

  void add(Entry entry);
  const Entry& entry_of(const BoundAction& action) const;

  std::vector<Entry> entries_;
};

/// Fired when an action that `start_action` left running returns success or failure.
struct ActionFinished {
  Entity handle;
  Name name;
  Entity self;
  Status status = Status::success;
};
ORRERY_DESCRIBE(ActionFinished, handle, name, self, status);

struct StartedAction {
  Status status;
  Entity handle;  ///< Alive while the action runs.
};

/// Runs an action's first tick now. If it is still running, the world keeps it and calls it at the start of each later
/// tick, except while time stands still for `self` or its level is frozen. It is halted if `self` is destroyed.
StartedAction start_action(World& world, BoundAction action, Entity self, Entity activator = {});
/// Does nothing if it has already ended.
void halt_action(World& world, Entity handle);

namespace detail {
void continue_actions(World& world);
}

}  // namespace orrery
