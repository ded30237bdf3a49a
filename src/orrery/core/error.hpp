#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "orrery/core/message.hpp"

namespace orrery {

/// Something wrong with a user's data. Prints as `cellar.tmx:12: object 41 "lever": what is wrong; the likely mend`.
struct Error {
  std::string file;
  int line = 0;       ///< From 1; 0 when unknown.
  std::string place;  ///< The object or field within the file; may be empty.
  std::string message;

  bool operator==(const Error&) const = default;
};

using Errors = std::vector<Error>;

std::string to_string(const Error& error);
/// One error a line, with no newline after the last.
std::string to_string(const Errors& errors);

/// Thrown for a programmer's mistake, such as reading a component that an entity lacks. `run` prints it and exits 1.
class Fault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void fail(const char* message);
[[noreturn]] void fail(const std::string& message);

/// Throws a Fault unless `condition` holds. It is checked in every build.
inline void require(bool condition, const char* message) {
  if (!condition) [[unlikely]]
    fail(message);
}

/// A value, or every error that stood in its way. Reaching for a missing value throws a Fault with those errors.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : errors_{std::move(error)} {}
  Result(Errors errors) : errors_(std::move(errors)) {}

  explicit operator bool() const { return value_.has_value(); }
  const Errors& errors() const { return errors_; }

  T& operator*() & { return check(), *value_; }
  const T& operator*() const& { return check(), *value_; }
  T operator*() && { return check(), std::move(*value_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  void check() const {
    if (!value_) fail(to_string(errors_));
  }

  std::optional<T> value_;
  Errors errors_;
};

}  // namespace orrery
