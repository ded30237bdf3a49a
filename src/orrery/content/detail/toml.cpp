#include "orrery/content/detail/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"

namespace orrery::content {
namespace {

[[noreturn]] void refuse_nesting(Name file, int line) {
  refuse(file, line, concat("tables and lists are nested more than ", limits::nesting, " deep; flatten them"));
}

/// The parser recurses once for each part of a dotted key, with no limit of its own.
void check_dotted_keys(std::string_view text, Name file) {
  std::int64_t dots = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.' && ++dots > limits::nesting) {
      refuse_nesting(file, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')));
    }
    at = c == '"' || c == '\'' ? end_of_toml_string(text, at) : c == '#' ? text.find('\n', at) : at + 1;
  }
}

Value convert(const toml::node& node, Name file, int depth) {
  const auto line = static_cast<int>(node.source().begin.line);
  if (depth > limits::nesting) refuse_nesting(file, line);
  Value value;
  if (const toml::table* table = node.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, entry] : *table) entries.emplace_back(&key, &entry);
    std::ranges::sort(entries, [](auto a, auto b) { return a.first->source().begin < b.first->source().begin; });
    value = Value::of_table();
    for (const auto& [key, entry] : entries)
      value.items.emplace_back(convert(*entry, file, depth + 1)).key = key->str();
  } else if (const toml::array* array = node.as_array()) {
    value = Value::of_list();
    for (const toml::node& item : *array) value.items.push_back(convert(item, file, depth + 1));
  } else if (node.is_boolean()) {
    value = Value::of_boolean(node.as_boolean()->get());
  } else if (node.is_integer()) {
    value = Value::of_integer(node.as_integer()->get());
  } else if (node.is_floating_point()) {
    value = Value::of_real(node.as_floating_point()->get());
  } else if (node.is_string()) {
    value = Value::of_text(node.as_string()->get());
  } else {
    std::ostringstream date;
    date << toml::node_view{node};
    value = Value::of_text(date.str());
  }
  value.line = line;
  return value;
}

}  // namespace

std::size_t end_of_toml_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::string_view mark = text.substr(start, text.substr(start).starts_with(triple) ? 3 : 1);
  std::size_t at = start + mark.size();
  while (at < text.size() && !text.substr(at).starts_with(mark)) at += quote == '"' && text[at] == '\\' ? 2 : 1;
  return mark.size() == 1 ? at + 1 : text.find_first_not_of(quote, at);
}

Value read_toml(const Folder& folder, Name file) {
  std::optional<TomlFile> packed = folder.packed() ? folder.packed()->piece<TomlFile>(file) : std::nullopt;
  return packed ? std::move(packed->root) : parse_toml(folder.read_text(file, limits::toml_bytes), file);
}

Value parse_toml(std::string_view text, Name file) {
  check_dotted_keys(text, file);
  try {
    return convert(toml::parse(text), file, 0);
  } catch (const toml::parse_error& error) {
    const bool is_escape = error.description().find("escape") != std::string_view::npos;
    refuse(file, static_cast<int>(error.source().begin.line),
           concat("this is not valid TOML: ", error.description(),
                  is_escape ? "; write a path with / or in 'single quotes'" : ""));
  }
}

}  // namespace orrery::content
