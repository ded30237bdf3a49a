#include <regex>
#include <set>

#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/content/detail/tiled/map.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::tiled {
namespace {

/// A place in a file's name that charges each comparison to a budget, which is the only way to stop std::regex.
struct Metered {
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char& operator*() const { return *at; }
  Metered& operator++() { return ++at, *this; }
  Metered& operator--() { return --at, *this; }
  Metered operator++(int) { return {at++, steps}; }
  Metered operator--(int) { return {at--, steps}; }
  bool operator==(const Metered& other) const {
    if (steps) steps->spend(1);
    return at == other.at;
  }

  const char* at = nullptr;
  Budget* steps = nullptr;
};

/// Whether a group or a repeat is itself repeated, which can run the matcher out of stack.
bool repeats_a_repeat(std::string_view pattern) {
  bool in_set = false;
  for (std::size_t i = 0; i + 1 < pattern.size(); ++i) {
    const char c = pattern[i], next = pattern[i + 1];
    if (c == '\\') {
      ++i;
    } else if (c == '[' || c == ']') {
      in_set = c == '[';
    } else if (!in_set && std::string_view{")*+?}"}.find(c) != pattern.npos &&
               (next == '*' || next == '+' || next == '{')) {
      return true;
    }
  }
  return false;
}

std::regex compile(const Node& node) {
  constexpr std::string_view example = R"(; write one such as "map_(\\d+)_(\\d+)\\.tmx")";
  const std::string_view text = node.text();
  if (std::ssize(text) > limits::pattern_length || repeats_a_repeat(text)) {
    node.expected(concat("a pattern of at most ", limits::pattern_length, " bytes that repeats no group or repeat"),
                  example);
  }
  try {
    std::regex regex{text.begin(), text.end()};
    if (regex.mark_count() != 2) node.expected("a pattern with two groups, for x and y,", example);
    return regex;
  } catch (const std::regex_error&) {
    node.expected("a regular expression", example);
  }
}

class WorldReader {
 public:
  WorldReader(const Content& content, const Node& root)
      : content_(content),
        root_(root),
        maps_(root.file(), limits::world_maps, concat("it has more than ", limits::world_maps, " maps; split it")),
        steps_(root.file(), limits::pattern_steps, "its patterns take too long to match; make them simpler") {}

  Atlas read() {
    const Node maps = root_["maps"], patterns = root_["patterns"];
    for (const Value& item : maps.items()) {
      report_.attempt([&] {
        const Node entry = maps.child(item);
        add(linked_file(content_, entry["fileName"], "map"), {entry["x"].pixels(), entry["y"].pixels()});
      });
    }
    if (std::ssize(patterns.items()) > limits::world_patterns) {
      patterns.expected(concat("at most ", limits::world_patterns, " patterns"));
    }
    for (const Value& item : patterns.items()) report_.attempt([&] { add_matches(patterns.child(item)); });
    report_.finish();
    if (atlas_.maps.empty()) root_.refuse("the world has no maps; add one, or check that its patterns match");
    return std::move(atlas_);
  }

 private:
  void add(Name map, Vec2 position) {
    maps_.spend(1);
    added_.insert(map);
    atlas_.maps.push_back({map, position});
  }

  void add_matches(const Node& pattern) {
    const std::regex regex = compile(pattern["regexp"]);
    for (const std::string& file : Library::of(content_).folder.list(std::string{resolve(root_.file(), ".").view()})) {
      const Name map = resolve(root_.file(), file);
      const std::string extension = extension_of(map);
      const bool may_be_map = extension == ".tmx" || extension == ".tmj" || extension == ".json" || extension == ".xml";
      std::match_results<Metered> match;
      const Metered begin{file.data(), &steps_}, end{file.data() + file.size(), &steps_};
      if (!may_be_map || added_.contains(map) || !std::regex_search(begin, end, match, regex)) continue;
      add(map, {coordinate(pattern, file, match.str(1), "X"), coordinate(pattern, file, match.str(2), "Y")});
    }
  }

  static float coordinate(const Node& pattern, const std::string& file, const std::string& digits, const char* axis) {
    const std::string multiplier = concat("multiplier", axis), offset = concat("offset", axis);
    const std::optional<double> index = parse_number(digits);
    const double pixels = index.value_or(0) * pattern[multiplier].pixels(1) + pattern[offset].pixels();
    if (!index || !(math::abs(pixels) <= limits::pixel_coordinate)) {
      pattern.refuse(concat("the pattern takes ", in_quotes(digits), " from ", in_quotes(file),
                            ", which is no position within ", limits::pixel_coordinate, " pixels; rename the map"));
    }
    return static_cast<float>(pixels);
  }

  const Content& content_;
  Node root_;
  Budget maps_, steps_;
  Report report_;
  Atlas atlas_;
  std::set<Name> added_;
};

}  // namespace

Atlas load_atlas(const Content& content, Name name) {
  if (extension_of(name) != ".world") {
    need(content.load<TileMap>(name));
    return {{{name}}};
  }
  const std::shared_ptr<const Value> document = open_document(content, name);
  return WorldReader{content, {*document, name}}.read();
}

}  // namespace orrery::content::tiled
