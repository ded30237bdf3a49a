#include "orrery/server/detail/log.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <nlohmann/json.hpp>

namespace orrery::serving {
namespace {

constexpr std::size_t most_text_bytes = 2000;

std::string time_now() {
  using namespace std::chrono;
  const auto since_1970 = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(static_cast<std::time_t>(since_1970 / 1000)), since_1970 % 1000);
}

}  // namespace

void Log::write(std::string_view level, std::string_view event, std::initializer_list<LogField> fields) const {
  if (!sink_) return;
  nlohmann::ordered_json line{{"time", time_now()}, {"level", level}, {"event", event}};
  for (const LogField& field : fields) {
    nlohmann::ordered_json& value = line[std::string{field.key}];
    if (const auto* text = std::get_if<std::string_view>(&field.value)) value = text->substr(0, most_text_bytes);
    if (const auto* whole = std::get_if<std::int64_t>(&field.value)) value = *whole;
    if (const auto* real = std::get_if<double>(&field.value)) value = *real;
  }
  // In ASCII, so that no text can steer the terminal that shows it.
  sink_(line.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

}  // namespace orrery::serving
