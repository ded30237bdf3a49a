#include "old_tiled.hpp"

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace orrery::corpus {
namespace {

namespace fs = std::filesystem;

constexpr std::array rectangle{"x", "y", "width", "height"};

// Each of these writes a copy, and returns true, only if the file is of its format and has something to take out.

bool strip_xml(const fs::path& from, const fs::path& to) {
  pugi::xml_document document;
  if (!document.load_file(from.c_str())) return false;
  bool changed = false;
  for (const pugi::xpath_node& tile : document.select_nodes("//tileset/tile")) {
    for (const char* key : rectangle) changed |= tile.node().remove_attribute(key);
  }
  return changed && document.save_file(to.c_str());
}

bool strip_json(const fs::path& from, const fs::path& to) {
  bool changed = false;
  const auto strip = [&](int /*depth*/, nlohmann::json::parse_event_t event, nlohmann::json& value) {
    const bool is_tile = event == nlohmann::json::parse_event_t::object_end && value.contains("id") &&
                         value.contains("image") && !value.contains("opacity");
    for (const char* key : rectangle) changed |= is_tile && value.erase(key) > 0;
    return true;
  };
  const auto document = nlohmann::json::parse(std::ifstream{from}, strip, false);
  return changed && !document.is_discarded() && std::ofstream{to} << document;
}

}  // namespace

bool mirror_without_sub_rectangles(const fs::path& from, const fs::path& to) {
  fs::remove_all(to);
  bool changed = false;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{from}) {
    if (!entry.is_regular_file()) continue;
    const fs::path copy = to / entry.path().lexically_relative(from);
    fs::create_directories(copy.parent_path());
    if (strip_xml(entry, copy) || strip_json(entry, copy)) {
      changed = true;
    } else {
      fs::create_symlink(entry, copy);
    }
  }
  return changed;
}

}  // namespace orrery::corpus
