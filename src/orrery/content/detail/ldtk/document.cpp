#include "orrery/content/detail/ldtk/document.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "orrery/content/detail/json.hpp"

namespace orrery::content::ldtk {
namespace {

Document::Definitions index_by_uid(const Node& list) {
  Document::Definitions definitions;
  for (const Value& item : list.items()) {
    const Node node = list.child(item);
    identifier_of(node);
    if (!definitions.emplace(node["uid"].integer(0, INT32_MAX), node).second) {
      node["uid"].refuse("two definitions have this uid; save the project again from LDtk");
    }
  }
  return definitions;
}

std::vector<std::int32_t> grids_of(const Document& document, const Node& root) {
  std::map<std::int32_t, int> counts;
  for (const auto& [uid, layer] : document.layers) {
    if (layer["__type"].text() != "Entities") ++counts[layer["gridSize"].int32(1, limits::image_side)];
  }
  if (counts.empty()) return {root["defaultGridSize"].int32(1, limits::image_side, 16)};
  if (std::ssize(counts) > limits::project_grids) {
    root["defs"]["layers"].refuse(concat("its layers have more than ", limits::project_grids, " sizes of grid"));
  }
  std::vector<std::int32_t> grids;
  grids.reserve(counts.size());
  for (const auto& [grid, count] : counts) grids.push_back(grid);
  std::ranges::sort(grids, std::greater{}, [&](std::int32_t grid) { return std::pair{counts[grid], grid}; });
  return grids;
}

void add_world(Document& document, const Node& world, std::string_view name) {
  const std::size_t layout = world["worldLayout"].choice({"Free", "GridVania", "LinearHorizontal", "LinearVertical"});
  Vec2 next;
  for (const Value& item : world["levels"].items()) {
    const Node node = world["levels"].child(item);
    if (std::ssize(document.levels) == limits::world_maps) {
      node.refuse(concat("it has more than ", limits::world_maps, " levels; split it"));
    }
    Name map = concat(document.file, "#level=", identifier_of(node));
    if (document.level_by_map.contains(map)) map = concat(document.file, "#level=", name, '.', identifier_of(node));
    if (!document.level_by_map.emplace(map, document.levels.size()).second) {
      node.refuse(concat("several levels are called ", in_quotes(identifier_of(node)), "; rename one"));
    }
    document.level_by_iid.emplace(node["iid"].text(), document.levels.size());
    const Vec2 position = layout < 2 ? Vec2{node["worldX"].pixels(), node["worldY"].pixels()} : next;
    document.levels.push_back({node, map, document.worlds.size(), node["worldDepth"].int32(-9999, 9999, 0), position});
    next += layout == 2 ? Vec2{node["pxWid"].pixels(), 0} : Vec2{0, node["pxHei"].pixels()};
  }
  document.worlds.push_back(name);
}

}  // namespace

const Document::Level& Document::level(Name map) const {
  if (const auto found = level_by_map.find(map); found != level_by_map.end()) return levels[found->second];
  std::vector<std::string_view> names;
  names.reserve(levels.size());
  for (const Level& each : levels) names.push_back(split_suffix(each.map, "level").value);
  const std::string_view wanted = split_suffix(map, "level").value;
  refuse(file, 0, concat("it has no level called ", in_quotes(wanted), did_you_mean(wanted, names)));
}

Document load_document(const Content& content, Name file) {
  Document document{file, std::make_shared<const Value>(read_file(Library::of(content).folder, file))};
  const Node root{*document.root, file};
  if (!root.is(Value::Kind::table) || !root["defs"]) root.refuse("this is no LDtk project; save it again from LDtk");
  if (const Node version = root["jsonVersion"]; version.text().starts_with("0.")) {
    version.refuse(concat("it is from LDtk ", in_quotes(version.text()), "; save it again from version 1.0 or later"));
  }
  document.layers = index_by_uid(root["defs"]["layers"]);
  document.entities = index_by_uid(root["defs"]["entities"]);
  document.tilesets = index_by_uid(root["defs"]["tilesets"]);
  document.grids = grids_of(document, root);
  for (const Value& world : root["worlds"].items())
    add_world(document, root.child(world), identifier_of(root.child(world)));
  if (document.worlds.empty()) add_world(document, root, "World");
  if (document.levels.empty()) root.refuse("it has no levels; add one in LDtk");
  return document;
}

Value read_file(const Folder& folder, Name file) {
  using namespace std::string_view_literals;
  static constexpr std::array packed{"intGridCsv"sv, "px"sv, "tileIds"sv};
  static constexpr std::array skipped{
      "src"sv, "d"sv, "__grid"sv, "__neighbours"sv, "realEditorValues"sv, "autoRuleGroups"sv, "toc"sv};
  return parse_json(folder.read_text(file), file, {.packed = packed, .skipped = skipped});
}

std::vector<std::int32_t> numbers_of(const Node& list, std::size_t count) {
  const std::string_view text = list.text();
  if (const auto found = static_cast<std::size_t>(std::ranges::count(text, ',')); found != count) {
    list.refuse(concat(list ? list.value().key : "a list", ": expected ", count, " whole numbers but found ", found));
  }
  std::vector<std::int32_t> numbers(count);
  const char* at = text.data();
  for (std::int32_t& number : numbers) {
    const auto [end, failure] = std::from_chars(at, text.data() + text.size(), number);
    if (failure != std::errc{} || *end != ',' || number > limits::pixel_coordinate ||
        number < -limits::pixel_coordinate) {
      list.expected(concat("whole numbers within ", limits::pixel_coordinate, " of 0"));
    }
    at = end + 1;
  }
  return numbers;
}

Int2 pair_of(const Node& list) {
  if (!list) list.expected("[x, y]");
  const std::vector<std::int32_t> numbers = numbers_of(list, 2);
  return {numbers[0], numbers[1]};
}

std::string_view identifier_of(const Node& node) {
  const std::string_view name = node["identifier"].text();
  if (name.empty() || name.find_first_of("#/\\") != name.npos) node["identifier"].expected("a name with no # or slash");
  return name;
}

Node definition(const Document::Definitions& definitions, const Node& uid, std::string_view kind) {
  const std::int64_t wanted = uid.integer(0, INT32_MAX);
  const auto found = definitions.find(wanted);
  if (found == definitions.end()) {
    uid.refuse(concat("the project defines no ", kind, " with the uid ", wanted, "; save it again from LDtk"));
  }
  return found->second;
}

Color read_color(const Node& node) {
  const std::optional<Color> color = node ? Color::from_hex(node.text()) : Color{};
  if (!color) node.expected("a colour such as \"#ff8800\"");
  return *color;
}

}  // namespace orrery::content::ldtk
