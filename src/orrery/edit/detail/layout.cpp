#include "orrery/edit/detail/layout.hpp"

namespace orrery::edit {

std::optional<std::string_view> lone_indent(std::string_view text, std::size_t offset) {
  const std::size_t start = text.substr(0, offset).find_last_not_of(" \t") + 1;
  if (start > 0 && text[start - 1] != '\n' && text.substr(0, start) != "\xEF\xBB\xBF") return std::nullopt;
  return text.substr(start, offset - start);
}

std::string_view indent_step(std::string_view text) {
  for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) {
    const std::string_view indent = indent_at(text, at + 1);
    if (!indent.empty() && text.substr(at + 1 + indent.size(), 1).find_first_of("<\"") == 0) return indent;
  }
  return "  ";
}

std::string with_line_starts(std::string_view lines, std::string_view start) {
  std::string result;
  for (std::size_t end = lines.find('\n'); end != lines.npos; end = lines.find('\n')) {
    result.append(lines.substr(0, end)).append(start);
    lines.remove_prefix(end + 1);
  }
  return result.append(lines);
}

std::string without_indent(std::string_view lines, std::string_view indent) {
  std::string result;
  for (std::size_t end = lines.find('\n'); end != lines.npos; end = lines.find('\n')) {
    result.append(lines.substr(0, end > 0 && lines[end - 1] == '\r' ? end - 1 : end)) += '\n';
    lines.remove_prefix(end + 1);
    if (lines.starts_with(indent)) lines.remove_prefix(indent.size());
  }
  return result.append(lines);
}

}  // namespace orrery::edit
