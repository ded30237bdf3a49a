#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <vector>

#include "orrery/core/describe.hpp"

namespace orrery::detail {

/// Adds to the list of every component that the program's code mentions, and returns the type's index.
std::uint32_t note_component(const TypeInfo& type);
std::vector<const TypeInfo*> noted_components();

/// `type_of<T>().index`, set as the program starts. Mentioning it makes T known by name to prefabs, maps and saves.
template <class T>
inline const std::uint32_t component_index = note_component(type_of<T>());

template <class T>
const TypeInfo& component_type() {
  static_assert(std::is_class_v<T> && Described<T>,
                "a component is a struct with ORRERY_DESCRIBE(Type, fields...) after it, in its namespace");
  static_cast<void>(&component_index<T>);
  return type_of<T>();
}

enum class Access : std::uint8_t { read, write, read_if_present, write_if_present, present, absent };

struct Term {
  const TypeInfo* type;
  Access access = Access::write;
};

/// The components that one call of `spawn` or one Query names. Each world keeps what it has worked out under `index`.
struct TermList {
  TermList(std::initializer_list<Term> listed);

  std::uint32_t index;
  std::vector<Term> terms;
};

}  // namespace orrery::detail
