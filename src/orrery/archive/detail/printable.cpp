#include "orrery/archive/detail/printable.hpp"

#include <nlohmann/json.hpp>

namespace orrery::archive {

std::string printable(std::string_view text, std::size_t most_bytes) {
  const std::string quoted =
      nlohmann::json(text.substr(0, most_bytes)).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore);
  std::string line = nlohmann::json::parse(quoted).get<std::string>();
  for (std::size_t at = 0; at < line.size(); ++at) {
    const auto byte = static_cast<unsigned char>(line[at]);
    const bool is_high_control = byte == 0xc2 && static_cast<unsigned char>(line[at + 1]) < 0xa0;
    if (byte < ' ' || byte == 0x7f || is_high_control) line.replace(at, is_high_control ? 2 : 1, " ");
  }
  return line;
}

}  // namespace orrery::archive
