#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

#include "orrery/core/detail/for_each.hpp"
#include "orrery/core/type_info.hpp"

/// Describes a struct by listing all its fields, or an enum by listing all its values. Write it after the type, in the
/// same namespace. A member with attributes goes in parentheses:
///
///     struct Ship { float thrust = 240; int lives = 3; };
///     ORRERY_DESCRIBE(Ship, thrust, (lives, range(0, 9), was("ships"), seen_by(Audience::everyone)));
///
/// So does a type that has been renamed: `ORRERY_DESCRIBE((Ship, was("Rocket")), thrust, lives)`.
///
/// Fields may be bools, integers, floats, Name, Text, Any, described types, and Lists and std::arrays of those.
#define ORRERY_DESCRIBE(...) ORRERY_DESCRIBE_TYPE(__VA_ARGS__, )
#define ORRERY_DESCRIBE_TYPE(type, ...) ORRERY_DESCRIBE_OPENED((__VA_ARGS__), ORRERY_BARE(type), )
#define ORRERY_DESCRIBE_OPENED(...) ORRERY_DESCRIBE_NAMED(__VA_ARGS__)
#define ORRERY_DESCRIBE_NAMED(members, Type, ...)                                                \
  ORRERY_DESCRIBE_AS(template <class = void>, Type, #Type, (__VA_ARGS__), ORRERY_UNWRAP members) \
  static_assert(::orrery::detail::check_description<Type>())
#define ORRERY_UNWRAP(...) __VA_ARGS__

/// Describes every `Template<T>`, under names such as "Template<Ship>".
#define ORRERY_DESCRIBE_TEMPLATE(Template, ...)                                                               \
  ORRERY_DESCRIBE_AS(template <class OrreryArgument>, Template<OrreryArgument>, #Template, (), __VA_ARGS__, ) \
  static_assert(true)

namespace orrery {

class Any;
class Name;
class Text;
template <class T>
class List;

/// `using Needs = Components<Transform>;` inside a component gives its entities a default Transform if they lack one.
template <class... Ts>
struct Components {};

template <class T>
const TypeInfo& type_of();

namespace detail {

template <class T>
struct Tag {};

struct Attribute {
  const char* old_name = nullptr;
  bool has_range = false;
  double low = 0, high = 0;
  std::optional<Audience> audience{};
  double precision = 0;
};

/// The words that a description may use.
namespace attributes {
using orrery::Audience;
/// A name that the member or type had before; data that uses it still loads.
constexpr Attribute was(const char* old_name) { return {.old_name = old_name}; }
/// Data outside these bounds, both included, is refused. On a list or a struct, it holds for the numbers inside.
constexpr Attribute range(double low, double high) { return {.has_range = true, .low = low, .high = high}; }
/// Whom a server sends the field to. On a type, it holds for each field that does not say.
constexpr Attribute seen_by(Audience audience) { return {.audience = audience}; }
/// A server rounds the floats in the field to a multiple of `step` for all but their owner, which takes fewer bits.
constexpr Attribute precision(double step) { return {.precision = step}; }
}  // namespace attributes

}  // namespace detail

/// A struct or enum that has an ORRERY_DESCRIBE.
template <class T>
concept Described = requires { orrery_type_name(detail::Tag<T>{}); };

namespace detail {

template <class T>
struct Container : std::false_type {};
template <class T>
struct Container<List<T>> : std::true_type {
  using Item = T;
  static constexpr TypeKind kind = TypeKind::list;
};
template <class T, std::size_t count>
struct Container<std::array<T, count>> : std::true_type {
  using Item = T;
  static constexpr TypeKind kind = TypeKind::array;
};

template <class T, class... Choices>
inline constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

/// Stops the build, with advice, unless a T may be part of the state.
template <class T>
constexpr bool check_state_type() {
  constexpr bool never = sizeof(T) == 0;
  if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T>) {
    static_assert(never, "a pointer does not survive a restore: keep an Entity, an index or a Name instead");
  } else if constexpr (std::is_array_v<T>) {
    static_assert(never, "a C array cannot be described: use std::array instead");
  } else if constexpr (std::is_const_v<T>) {
    static_assert(never, "a const field cannot be restored: drop the const, or make it static");
  } else if constexpr (is_one_of<T, char, wchar_t, long double>) {
    static_assert(never,
                  "this type differs between platforms: use std::int8_t, std::uint8_t, char32_t or double instead");
  } else if constexpr (Container<T>::value) {
    return check_state_type<typename Container<T>::Item>();
  } else if constexpr (std::is_arithmetic_v<T> || is_one_of<T, Name, Text, Any> || Described<T>) {
    static_assert(alignof(T) <= 16, "state cannot be aligned to more than 16 bytes");
  } else if constexpr (requires { typename T::traits_type; }) {
    static_assert(never, "a standard string cannot be part of the state: use orrery::Text or orrery::Name instead");
  } else if constexpr (requires { typename T::element_type; }) {
    static_assert(never, "a smart pointer does not survive a restore: keep an Entity, or the value itself, instead");
  } else if constexpr (requires { typename T::iterator; }) {
    static_assert(never, "a standard container cannot be part of the state: use orrery::List instead");
  } else {
    static_assert(never,
                  "this type is not described: write ORRERY_DESCRIBE(Type, members...) after it, in its namespace");
  }
  return true;
}

struct Anything {
  template <class T>
  operator T() const;
};

template <class Derived>
struct AnyBaseOf {
  template <class T>
    requires(std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>)
  operator T() const;
};

template <class T, std::size_t... index>
constexpr bool takes_initializers(std::index_sequence<index...> /*count*/) {
  return requires { T{(void(index), Anything{})...}; };
}

/// Instantiating a description with this visitor checks it at compile time.
struct DescriptionChecker {
  constexpr void type(std::initializer_list<Attribute> /*attributes*/) {}
  template <class T, class Field>
  constexpr void field(const char* /*name*/, Field T::* /*member*/, std::initializer_list<Attribute> /*attributes*/) {
    static_assert(check_state_type<Field>());
    field_bytes += sizeof(Field);
  }
  template <class T>
  constexpr void value(const char* /*name*/, T /*value*/, std::initializer_list<Attribute> /*attributes*/) {}

  std::size_t field_bytes = 0;
};

template <class T>
constexpr std::size_t described_bytes() {
  DescriptionChecker checker;
  orrery_describe(Tag<T>{}, checker);
  return checker.field_bytes;
}

template <class T>
constexpr bool check_description() {
  // The fields of a struct with constructors cannot be counted, but none is left out if those listed fill it.
  constexpr bool is_filled = described_bytes<T>() == sizeof(T) && std::is_trivially_copyable_v<T>;
  static_assert(std::is_enum_v<T> || std::is_aggregate_v<T> || is_filled,
                "a described struct has public fields, all listed, and no constructors or virtual functions");
  return true;
}

template <class T, std::size_t listed>
constexpr void check_all_fields_listed() {
  if constexpr (std::is_aggregate_v<T>) {
    static_assert(
        !requires { T{AnyBaseOf<T>{}}; },
        "a described struct cannot have a base class: make that a field, or a component of its own");
    static_assert(!takes_initializers<T>(std::make_index_sequence<listed + 1>{}),
                  "a field is left out of ORRERY_DESCRIBE: list every field, or it would not be saved");
  }
}

/// Builds a TypeInfo that lasts as long as the program. It is no template, which keeps games quick to compile.
class TypeBuilder {
 public:
  struct Basics {
    const char* name = "";
    TypeKind kind = TypeKind::structure;
    std::size_t size = 0;
    bool is_signed = false;
    const TypeInfo& (*item)() = nullptr;
    void (*construct)(void*) = nullptr;
    void (*copy)(void*, const void*, std::size_t) = nullptr;
    void (*destroy)(void*, std::size_t) = nullptr;
  };

  explicit TypeBuilder(const Basics& basics);
  const TypeInfo& finish();

  void type(std::initializer_list<Attribute> attributes);
  template <class T, class Field>
  void field(const char* name, Field T::* member, std::initializer_list<Attribute> attributes) {
    const T sample{};
    const auto offset = reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
    add_member(name, &type_of<Field>(), static_cast<std::size_t>(offset), 0, attributes);
  }
  template <class T>
  void value(const char* name, T value, std::initializer_list<Attribute> attributes) {
    add_member(name, nullptr, 0, static_cast<std::int64_t>(value), attributes);
  }
  template <class... Ts>
  void needs(Components<Ts...> /*needed*/) {
    (add_need(type_of<Ts>()), ...);
  }
  template <template <class> class Template, class Argument>
  void name_arguments(Tag<Template<Argument>> /*type*/) {
    set_argument(type_of<Argument>());
  }
  void name_arguments(...) {}

 private:
  void add_member(const char* name, const TypeInfo* type, std::size_t offset, std::int64_t value,
                  std::initializer_list<Attribute> attributes);
  void add_need(const TypeInfo& needed);
  void set_argument(const TypeInfo& argument);

  TypeInfo* type_;
};

template <class T>
constexpr TypeBuilder::Basics basics_of() {
  TypeBuilder::Basics basics{.size = sizeof(T), .construct = [](void* at) { new (at) T{}; }};
  const auto call = [&](const char* name, TypeKind kind) {
    basics.name = name;
    basics.kind = kind;
  };
  if constexpr (std::is_same_v<T, bool>) {
    call("bool", TypeKind::boolean);
  } else if constexpr (std::is_integral_v<T>) {
    call("", std::is_signed_v<T> ? TypeKind::signed_integer : TypeKind::unsigned_integer);
    basics.is_signed = std::is_signed_v<T>;
  } else if constexpr (std::is_floating_point_v<T>) {
    call("", TypeKind::real);
  } else if constexpr (std::is_same_v<T, Name>) {
    call("Name", TypeKind::name);
  } else if constexpr (std::is_same_v<T, Text>) {
    call("Text", TypeKind::text);
  } else if constexpr (std::is_same_v<T, Any>) {
    call("Any", TypeKind::any);
  } else if constexpr (Container<T>::value) {
    call(Container<T>::kind == TypeKind::list ? "List" : "array", Container<T>::kind);
    basics.item = &type_of<typename Container<T>::Item>;
  } else if constexpr (Described<T>) {
    call(orrery_type_name(Tag<T>{}), std::is_enum_v<T> ? TypeKind::enumeration : TypeKind::structure);
    if constexpr (std::is_enum_v<T>) basics.is_signed = std::is_signed_v<std::underlying_type_t<T>>;
  }
  if constexpr (!std::is_trivially_copyable_v<T>) {
    basics.copy = [](void* to, const void* from, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) new (static_cast<T*>(to) + i) T(static_cast<const T*>(from)[i]);
    };
    basics.destroy = [](void* at, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) static_cast<T*>(at)[i].~T();
    };
  }
  return basics;
}

template <class T>
[[gnu::cold]] const TypeInfo& build_type() {
  static constexpr TypeBuilder::Basics basics = basics_of<T>();
  TypeBuilder builder{basics};
  if constexpr (Described<T>) {
    orrery_describe(Tag<T>{}, builder);
    builder.name_arguments(Tag<T>{});
  }
  if constexpr (requires { typename T::Needs; }) builder.needs(typename T::Needs{});
  return builder.finish();
}

/// Mentioning it builds the description as the program starts, so that `types_called` knows it before its first use.
template <class T>
inline const TypeInfo* const described_at_start = &type_of<T>();

}  // namespace detail

template <class T>
const TypeInfo& type_of() {
  static_assert(detail::check_state_type<T>());
  static_cast<void>(&detail::described_at_start<T>);
  static const TypeInfo& type = detail::build_type<T>();
  return type;
}

}  // namespace orrery

// The two functions are found by argument-dependent lookup. `OrreryType` depends on the visitor so that only the branch
// for the right sort of type is compiled. The switch makes a left-out enum value an error, and the Names struct a
// field that is listed twice.
// clang-format off
#define ORRERY_DESCRIBE_AS(head, Type, name, type_attributes, ...)                                            \
  head [[maybe_unused]] constexpr const char* orrery_type_name(::orrery::detail::Tag<Type>) { return name; }  \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wswitch\"")                                 \
  head constexpr void orrery_describe(::orrery::detail::Tag<Type>, [[maybe_unused]] auto& orrery_visitor) {   \
    using namespace ::orrery::detail::attributes;                                                             \
    orrery_visitor.type({ORRERY_UNWRAP type_attributes});                                                     \
    using OrreryType = std::conditional_t<sizeof(orrery_visitor) != 0, Type, void>;                           \
    if constexpr (std::is_enum_v<OrreryType>) {                                                               \
      switch (OrreryType orrery_value{}; orrery_value) { ORRERY_FOR_EACH(ORRERY_CASE, __VA_ARGS__) }        \
      ORRERY_FOR_EACH(ORRERY_VALUE, __VA_ARGS__)                                                              \
    } else {                                                                                                  \
      struct OrreryNames { char orrery_first; ORRERY_FOR_EACH(ORRERY_NAME, __VA_ARGS__) };                    \
      ::orrery::detail::check_all_fields_listed<OrreryType, sizeof(OrreryNames) - 1>();                       \
      ORRERY_FOR_EACH(ORRERY_FIELD, __VA_ARGS__)                                                              \
    }                                                                                                         \
  }                                                                                                           \
  _Pragma("GCC diagnostic pop")
#define ORRERY_CASE(name, ...) case OrreryType::name: break;
#define ORRERY_VALUE(name, ...) orrery_visitor.value(#name, OrreryType::name, {__VA_ARGS__});
#define ORRERY_NAME(name, ...) char name;
#define ORRERY_FIELD(name, ...) orrery_visitor.field(#name, &OrreryType::name, {__VA_ARGS__});
// clang-format on
