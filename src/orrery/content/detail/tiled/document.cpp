#include "orrery/content/detail/tiled/document.hpp"

#include <array>
#include <map>

#include "orrery/content/detail/json.hpp"

namespace orrery::content::tiled {

Value read_document(const Folder& folder, Name file) {
  const std::string text = folder.read_text(file);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == text.npos) refuse(file, 0, "the file is empty; save it again from its editor");
  if (text[first] == '<') return parse_xml(text, file);
  static constexpr std::array<std::string_view, 1> packed{"data"};
  if (text[first] == '{' || text[first] == '[')
    return parse_json(text, file, {packed, "tile ids, which are whole numbers"});
  refuse(file, LineCounter{text}.line_at(first),
         concat("this is neither XML nor JSON: it starts with ",
                in_quotes(text.substr(first, math::min<std::size_t>(20, text.find_first_of("\r\n", first) - first))),
                "; save it again from its editor"));
}

std::string_view type_of_document(const Value& root) {
  if (const Value* type = root.find("type")) return type->text;
  if (root.kind == Value::Kind::list && !root.items.empty() && root.items[0].find("name") &&
      (root.items[0].find("useAs") || root.items[0].find("storageType"))) {
    return "propertytypes";
  }
  // Old versions, and other programs that write the format, leave the type out.
  if (root.find("layers") && root.find("tilewidth")) return "map";
  if (root.find("tilewidth")) return "tileset";
  return {};
}

std::shared_ptr<const Value> open_document(const Content& content, Name file, std::string_view type) {
  // The files that this thread is reading, so that the tilesets and images inside one need not parse it again.
  thread_local std::map<std::pair<const Content*, Name>, std::weak_ptr<const Value>> open;
  std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
  const Folder& folder = Library::of(content).folder;
  std::shared_ptr<const Value> root = open[{&content, file}].lock();
  if (!root || !folder.has(file))
    open[{&content, file}] = root = std::make_shared<const Value>(read_document(folder, file));
  if (const std::string_view found = type_of_document(*root); !type.empty() && found != type) {
    refuse(file, root->line,
           concat("expected a Tiled ", type, " but found ", found.empty() ? "something else" : in_quotes(found),
                  "; check that this is the right file"));
  }
  return root;
}

}  // namespace orrery::content::tiled
