#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <variant>

namespace orrery::serving {

struct LogField {
  std::string_view key;
  std::variant<std::string_view, std::int64_t, double> value;
};

/// Lines of JSON, each with its `time`, `level` and `event`. Whatever bytes a text has, it stays within its string.
class Log {
 public:
  explicit Log(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void info(std::string_view event, std::initializer_list<LogField> fields = {}) const { write("info", event, fields); }
  void warn(std::string_view event, std::initializer_list<LogField> fields = {}) const { write("warn", event, fields); }

 private:
  void write(std::string_view level, std::string_view event, std::initializer_list<LogField> fields) const;

  std::function<void(std::string_view)> sink_;
};

}  // namespace orrery::serving
