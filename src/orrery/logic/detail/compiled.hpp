#pragma once

#include <unordered_map>

#include "orrery/logic/detail/reader.hpp"
#include "orrery/logic/expression.hpp"
#include "orrery/world/game.hpp"

namespace orrery::script {

/// Content, under the empty name: each T that a game's worlds have needed, by its source. It is a cache.
template <class T>
struct Compiled {
  mutable std::unordered_map<Name, Result<T>> by_source;
  mutable std::uint64_t revision = 0;
};

/// What `T::compile` makes of a line that the state holds. Null if the line is wrong, which is reported.
template <class T>
const T* compiled(const Scope& scope, Name source) {
  const Content& content = scope.world.content();
  const auto* cache = content.find<Compiled<T>>({});
  require(cache, "the game lacks a feature that its data needs; write game.add(logic)");
  if (std::exchange(cache->revision, content.revision()) != content.revision()) cache->by_source.clear();

  auto found = cache->by_source.find(source);
  if (found == cache->by_source.end()) {
    const Compiling compiling{scope.world.game(), content, {.place = excerpt(source.view())}};
    found = cache->by_source.emplace(source, T::compile(source.view(), compiling)).first;
  }
  const Result<T>& result = found->second;
  for (const Error& error : result.errors()) report(scope, error);
  return result ? &*result : nullptr;
}

}  // namespace orrery::script
