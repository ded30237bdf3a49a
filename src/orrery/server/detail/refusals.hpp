#pragma once

#include <cmath>
#include <string>

#include "orrery/core/message.hpp"

// What several desks say.

namespace orrery::serving {

inline constexpr const char* database_is_away = "the server cannot reach its database; try again in a moment";
inline constexpr const char* not_logged_in = "log in first";

/// Rounded up: "30 seconds", "5 minutes", "3 days".
inline std::string span_of_time(double seconds) {
  const auto in = [seconds](double unit, const char* name) {
    const auto count = static_cast<std::int64_t>(std::ceil(seconds / unit));
    return concat(count, ' ', name, count == 1 ? "" : "s");
  };
  if (seconds <= 90) return in(1, "second");
  if (seconds <= 5400) return in(60, "minute");
  return seconds <= 172'800 ? in(3600, "hour") : in(86'400, "day");
}

inline std::string too_many(const char* what, double seconds_left) {
  return concat("too many ", what, "; try again in ", span_of_time(seconds_left));
}

}  // namespace orrery::serving
