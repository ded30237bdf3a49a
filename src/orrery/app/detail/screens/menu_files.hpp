#pragma once

#include <optional>

#include "orrery/app/detail/launch.hpp"
#include "orrery/core/value.hpp"
#include "orrery/world/content.hpp"

// theme.toml, dialogue.toml and scores.toml, which a project may do without.

namespace orrery::app {

inline constexpr const char* theme_file = "theme.toml";
inline constexpr const char* dialogue_file = "dialogue.toml";

/// A FileCheck for them.
std::optional<Errors> check_menu_file(const Game& game, Name file, const Value* toml);

bool has_asset(const Launch& launch, Name file);

/// The latest good version of such a file, or of content that the game has added under its name.
template <class T>
class OptionalFile {
 public:
  OptionalFile(const Launch& launch, Name name)
      : content_(launch.game.content), name_(name), is_there_(content_.find<T>(name) || has_asset(launch, name)) {}

  /// Null if there is none. It calls `wait` if it must wait for the first.
  const T* get(Delegate<void()> wait) {
    if (!is_there_) return nullptr;
    if (!value_ && content_.fetch<T>(name_).is_loading) wait();
    if (Fetched<T> fetched = content_.fetch<T>(name_); fetched.value) value_ = std::move(fetched.value);
    return value_.get();
  }

 private:
  const Content& content_;
  Name name_;
  bool is_there_;
  std::shared_ptr<const T> value_;
};

}  // namespace orrery::app
