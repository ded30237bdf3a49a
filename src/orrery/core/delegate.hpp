#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace orrery {
namespace detail {

/// A Delegate without its signature, for lists that are managed by code that is no template.
struct RawDelegate {
  void (*call)() = nullptr;
  alignas(void*) std::byte captures[3 * sizeof(void*)] = {};

  template <class Result, class... Arguments>
  Result invoke(Arguments... arguments) const {
    return reinterpret_cast<Result (*)(const void*, Arguments...)>(call)(captures,
                                                                         std::forward<Arguments>(arguments)...);
  }
};

}  // namespace detail

template <class Signature>
class Delegate;

/// A free function, a member function with its object, or a small lambda. It never allocates, and does not own what a
/// lambda refers to. Calling an empty one is not allowed.
template <class Result, class... Arguments>
class Delegate<Result(Arguments...)> {
 public:
  Delegate() = default;

  template <class Function>
    requires(!std::is_same_v<Function, Delegate> && std::is_invocable_r_v<Result, const Function&, Arguments...>)
  Delegate(Function function) {
    static_assert(sizeof(Function) <= sizeof(raw_.captures) && std::is_trivially_copyable_v<Function>,
                  "a Delegate holds at most three pointers' worth of plain captures: capture a pointer to a struct");
    static_assert(alignof(Function) <= alignof(detail::RawDelegate));
    new (raw_.captures) Function(function);
    raw_.call = reinterpret_cast<void (*)()>(+[](const void* captures, Arguments... arguments) -> Result {
      return static_cast<Result>((*static_cast<const Function*>(captures))(std::forward<Arguments>(arguments)...));
    });
  }

  /// `Delegate<void(int)>::of<&Door::open>(door)`. The object must outlive every call.
  template <auto method, class Object>
  static Delegate of(Object& object) {
    return
        [&object](Arguments... arguments) -> Result { return (object.*method)(std::forward<Arguments>(arguments)...); };
  }

  explicit operator bool() const { return raw_.call != nullptr; }
  Result operator()(Arguments... arguments) const {
    return raw_.invoke<Result, Arguments...>(std::forward<Arguments>(arguments)...);
  }

  const detail::RawDelegate& raw() const { return raw_; }

 private:
  detail::RawDelegate raw_;
};

}  // namespace orrery
