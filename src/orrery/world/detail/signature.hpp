#pragma once

#include <type_traits>

namespace orrery::detail {

template <class R, class... Parameters>
struct Signature {};

template <class R, class... Parameters>
Signature<R, Parameters...> signature_of(R (*)(Parameters...));
template <class R, class Lambda, class... Parameters>
Signature<R, Parameters...> signature_of(R (Lambda::*)(Parameters...) const);
template <class R, class Lambda, class... Parameters>
auto signature_of(R (Lambda::* /*call*/)(Parameters...)) {
  static_assert(sizeof(Lambda) == 0, "a mutable lambda keeps state outside the world: use a singleton or a component");
  return Signature<R, Parameters...>{};
}
template <class Lambda>
auto signature_of(const Lambda&) -> decltype(signature_of(&Lambda::operator()));

/// The Signature of a function pointer, or of a lambda with no `auto` parameters.
template <class Function>
using SignatureOf = decltype(signature_of(std::declval<Function>()));

}  // namespace orrery::detail
