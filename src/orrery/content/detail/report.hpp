#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <unordered_set>

#include "orrery/content/detail/limits.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"

namespace orrery::content {

/// Abandons the part of a file that is being read. It never leaves this layer.
struct Refusal {
  Errors errors;
  /// Whether the rest of the file is abandoned too, as it is past a limit.
  bool is_final = false;
};

[[noreturn]] void refuse(Name file, int line, std::string message);

/// The content, or a Refusal with its errors.
template <class T>
const T& need(const Result<const T*>& loaded) {
  if (!loaded) throw Refusal{loaded.errors()};
  return **loaded;
}

/// Text from a file, in quotes, cut short and with no control characters.
std::string in_quotes(std::string_view text);

/// Gathers errors, once each, so that one bad part does not hide the next.
class Report {
 public:
  Report() = default;
  explicit Report(std::int64_t most) : most_(most) {}

  /// Runs `part` and keeps what it refuses. Returns whether it ran to its end.
  template <class Part>
  bool attempt(Part part) {
    try {
      part();
      return true;
    } catch (const Refusal& refusal) {
      add(refusal.errors);
      if (refusal.is_final) throw Refusal{errors_, true};
      return false;
    }
  }

  /// Refuses the file once there are too many.
  void add(const Errors& errors);
  /// Refuses the file if there are any.
  void finish() const;
  const Errors& errors() const { return errors_; }

 private:
  std::int64_t most_ = limits::errors;
  Errors errors_;
  std::unordered_set<std::string> seen_;
};

/// Runs a whole reader, and turns whatever it or a library throws into errors.
template <class Read>
auto guarded(Name file, Read read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const Refusal& refusal) {
    return refusal.errors;
  } catch (const std::exception& failure) {
    return Error{.file = std::string{file.view()}, .message = concat("cannot be read: ", failure.what())};
  }
}

/// The same for work with no result.
template <class Work>
Errors errors_of(Name file, Work work) {
  return guarded(file, [&] { return work(), true; }).errors();
}

/// Counts something of which a file may ask only so much.
class Budget {
 public:
  /// `excess` is the message for going past it.
  Budget(Name file, std::int64_t most, std::string excess) : file_(file), left_(most), excess_(std::move(excess)) {}
  /// For memory that a file takes by repeating what is written elsewhere.
  static Budget for_expansion(Name file);

  void spend(std::int64_t amount, int line = 0);

 private:
  Name file_;
  std::int64_t left_;
  std::string excess_;
};

}  // namespace orrery::content
