#include "orrery/archive/detail/file_names.hpp"

#include <charconv>
#include <filesystem>

#include "orrery/core/hash.hpp"
#include "orrery/core/message.hpp"

namespace orrery::archive {
namespace {

constexpr std::size_t longest_name = 230;
constexpr std::string_view name_of_nothing = "%";

/// Windows takes these for devices, whatever ending follows.
bool is_reserved(std::string_view text) {
  const bool is_port = text.size() == 4 && (text.starts_with("com") || text.starts_with("lpt"));
  return is_port || text == "con" || text == "prn" || text == "aux" || text == "nul";
}

std::string escaped(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_()", digits = "0123456789ABCDEF";
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_inside = i > 0 && i + 1 < text.size();
    const bool is_plain = plain.find(text[i]) != plain.npos || (is_inside && (text[i] == ' ' || text[i] == '-'));
    if (is_plain && (i > 0 || !is_reserved(text))) {
      name += text[i];
    } else {
      const auto byte = static_cast<unsigned char>(text[i]);
      name += {'%', digits[byte / 16], digits[byte % 16]};
    }
  }
  return name;
}

}  // namespace

std::string to_file_name(std::string_view text) {
  if (text.empty()) return std::string{name_of_nothing};
  if (std::string name = escaped(text); name.size() <= longest_name) return name;
  const std::string mark = concat('_', hash_bytes(text.data(), text.size()));
  std::size_t kept = (longest_name - mark.size()) / 3;
  while (kept > 0 && (text[kept] & 0xC0) == 0x80) --kept;  // Not within a character.
  return escaped(concat(text.substr(0, kept), mark));
}

std::string from_file_name(std::string_view name) {
  std::string text;
  if (name == name_of_nothing) return text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char* const at = name.data() + i;
    unsigned char byte = 0;
    const bool is_escape = *at == '%' && i + 2 < name.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    text += is_escape ? static_cast<char>(byte) : *at;
    if (is_escape) i += 2;
  }
  return text;
}

bool is_taken(const std::string& path) {
  std::error_code error;
  return exists(std::filesystem::symlink_status(path, error));
}

std::string next_part_of(const std::string& path) {
  const std::filesystem::path whole = path;
  for (int number = 1;; ++number) {
    std::string part =
        (whole.parent_path() / concat(whole.stem().string(), ".part", number, whole.extension().string())).string();
    if (!is_taken(part)) return part;
  }
}

}  // namespace orrery::archive
