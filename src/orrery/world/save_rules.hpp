#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// Something that a file held and that did not come through as it was.
struct Dropped {
  std::string what;  ///< Such as "Ship.fuel".
  std::string why;
  std::size_t count = 1;  ///< How many values it concerns.

  bool operator==(const Dropped&) const = default;
};

/// `Ship.fuel: there is no such field any more (12 values)`
std::string to_string(const Dropped& dropped);

/// The save that a world is being loaded from, as it was written. Read any of its components into a struct that
/// describes the fields you want, under the names that they had; what is read so no longer counts as dropped.
class OldSave {
 public:
  /// Every entity that had the component of that name, with its value.
  template <class T>
  std::vector<std::pair<Entity, T>> components(std::string_view name) {
    std::vector<std::pair<Entity, T>> found;
    for (const Entity entity : holders(name)) found.emplace_back(entity, T{});
    if (!found.empty()) read_components(name, type_of<T>(), &found[0].second, sizeof found[0]);
    return found;
  }

  template <class T>
  std::optional<T> singleton(std::string_view name, Level level = {}) {
    T value{};
    return read_singleton(name, level, type_of<T>(), &value) ? std::optional{std::move(value)} : std::nullopt;
  }

  /// Adds to what the load reports as dropped. Equal reports are counted together.
  virtual void drop(std::string what, std::string why) = 0;

 protected:
  ~OldSave() = default;

 private:
  virtual std::vector<Entity> holders(std::string_view name) = 0;
  virtual void read_components(std::string_view name, const TypeInfo& type, void* first, std::size_t stride) = 0;
  virtual bool read_singleton(std::string_view name, Level level, const TypeInfo& type, void* into) = 0;
};

/// When a hook runs. The first two are for features, whose state must be sound before a game's own code sees it.
enum class LoadStage : std::uint8_t { before_migrations, after_migrations, last };

/// What a game does to the saves that it loads, beyond matching types and fields by name.
/// A hook refuses a save by throwing a Fault, as `fail` and `require` do; its message becomes the cause.
class SaveRules {
 public:
  using Hook = std::function<void(World&, OldSave&)>;

  struct Migration {
    std::uint32_t revision;
    Hook run;
  };

  struct Check {
    LoadStage stage;
    Hook run;
  };

  /// For a change of meaning. Number these from 1 as the game grows: a save notes the highest that its game had, and
  /// gets only the later ones, in order. A save with a higher number than any here is refused as too new.
  void migrate(std::uint32_t revision, Hook hook);
  /// Runs on every load, after the migrations, to refuse or mend what the game could not play on with. It must leave a
  /// sound save exactly as it is, or replays would not play.
  void on_load(Hook hook, LoadStage stage = LoadStage::last);
  /// For a renamed file, clip or level: every Name of a save that is `old_name`, or that and a part such as
  /// "#tileset=x", gets `new_name` instead. The game must not use the old name for anything else.
  void rename(std::string old_name, std::string new_name);

  /// The highest number given to `migrate`, or 0.
  std::uint32_t revision() const { return migrations_.empty() ? 0 : migrations_.back().revision; }
  const std::vector<Migration>& migrations() const { return migrations_; }
  /// By stage.
  const std::vector<Check>& checks() const { return checks_; }
  /// What a name is now, after every renaming in turn.
  std::string renamed(std::string_view name) const;

 private:
  std::vector<Migration> migrations_;
  std::vector<Check> checks_;
  std::vector<std::pair<std::string, std::string>> renames_;
};

}  // namespace orrery
