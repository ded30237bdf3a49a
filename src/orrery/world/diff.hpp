#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "orrery/world/entity.hpp"

namespace orrery {

class World;

struct Difference {
  Entity entity;          ///< No entity for a singleton.
  std::string component;  ///< Empty when it concerns the entity itself.
  std::string field;      ///< Such as "position.x"; empty when it concerns the whole component.
  std::string before, after;
};

/// `entity 12v1 Transform.position.x: 3 -> 4`
std::string to_string(const Difference& difference);

/// What differs between two worlds, down to the field: singletons, then entities by index. It is empty only when they
/// are equal, so where nothing else differs it reports the order of rows and of ids yet to be issued.
std::vector<Difference> diff(const World& before, const World& after, std::size_t most = SIZE_MAX);

namespace detail {
/// The first place at which two lists of the ids that worlds will issue next differ.
std::optional<Difference> diff_next_ids(const std::vector<Entity>& before, const std::vector<Entity>& after);
}  // namespace detail

}  // namespace orrery
