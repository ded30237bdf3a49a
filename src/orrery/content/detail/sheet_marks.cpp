#include "orrery/content/detail/sheet_marks.hpp"

namespace orrery::content {
namespace {

using Marks = SpriteSheet::Marks;

std::vector<float> read_numbers(const Node& list, std::size_t least, std::size_t most, std::string_view form) {
  if (!list.is(Value::Kind::list) || list.items().size() < least || list.items().size() > most) list.expected(form);
  std::vector<float> numbers(most);
  for (std::size_t i = 0; i < list.items().size(); ++i) numbers[i] = list.child(list.items()[i]).pixels();
  return numbers;
}

class MarkReader {
 public:
  MarkReader(Name file, SpriteSheet& sheet)
      : sheet_(sheet),
        last_(std::ssize(sheet.frames) - 1),
        budget_(file, limits::values, concat("it marks its frames more than ", limits::values, " times in all")) {}

  void pivot(const Node& node) {
    by_frame(node, [&](const Node& value, std::size_t frame) {
      const std::vector<float> at = read_numbers(value, 2, 2, "[x, y]");
      marks(frame).pivot = Vec2{at[0], at[1]} / to_vec2(sheet_.frames[frame].area.size());
    });
  }

  void point(const Node& node) {
    const Name name = node.value().key;
    by_frame(node, [&](const Node& value, std::size_t frame) {
      const std::vector<float> at = read_numbers(value, 2, 3, "[x, y] or [x, y, degrees]");
      std::vector<SpriteSheet::Point>& points = marks(frame).points;
      if (!points.empty() && points.back().name == name) value.refuse(concat("frame ", frame, " has this point twice"));
      points.push_back({name, {at[0], at[1]}, Rotation::from_degrees(at[2])});
    });
  }

  void box(const Node& node) {
    const auto add = [&](const Node& value, std::size_t frame) {
      const std::vector<float> at = read_numbers(value, 4, 4, "[x, y, width, height]");
      if (at[2] <= 0 || at[3] <= 0) value.refuse("its width and height must be more than 0");
      marks(frame).boxes.push_back({node.value().key, Box::at({at[0], at[1]}, {at[2], at[3]})});
    };
    by_frame(node, [&](const Node& value, std::size_t frame) {
      if (value.items().empty() || value.items()[0].kind != Value::Kind::list) return add(value, frame);
      for (const Value& item : value.items()) add(value.child(item), frame);
    });
  }

  void event(const Node& node) {
    const auto add = [&](const Node& frame) { marks(frame.integer(0, last_)).events.emplace_back(node.value().key); };
    if (!node.is(Value::Kind::list)) return add(node);
    for (const Value& item : node.items()) add(node.child(item));
  }

 private:
  Marks& marks(std::size_t frame) {
    budget_.spend(1);
    sheet_.marks.resize(sheet_.frames.size());
    return sheet_.marks[frame];
  }

  /// A table gives a value for each of its keys, such as 3 or 4-7. Anything else is for every frame.
  template <class Visit>
  void by_frame(const Node& node, Visit visit) {
    const auto span = [&](const Node& value, std::int64_t from, std::int64_t to) {
      for (std::int64_t frame = from; frame <= to; ++frame) visit(value, static_cast<std::size_t>(frame));
    };
    if (!node.is(Value::Kind::table)) return span(node, 0, last_);
    for (const Value& entry : node.entries()) {
      const std::size_t dash = entry.key.find('-');
      const Value from = Value::of_text(entry.key.substr(0, dash)), to = Value::of_text(entry.key.substr(dash + 1));
      const Node value = node.child(entry), key = value.keyed("frame");
      const std::int64_t first = key.child(from).integer(0, last_);
      span(value, first, key.child(to).integer(first, last_));
    }
  }

  SpriteSheet& sheet_;
  std::int64_t last_;
  Budget budget_;
};

}  // namespace

void read_marks(const Node& root, SpriteSheet& sheet, Report& report) {
  MarkReader reader{root.file(), sheet};
  if (root["pivot"]) report.attempt([&] { reader.pivot(root["pivot"]); });
  const auto each = [&](std::string_view key, std::string_view kind, void (MarkReader::*read)(const Node&)) {
    for (const Value& entry : root[key].entries()) {
      const std::string place = concat(kind, ' ', in_quotes(entry.key));
      report.attempt([&] { (reader.*read)(root.child(entry).called(place)); });
    }
  };
  each("points", "point", &MarkReader::point);
  each("boxes", "box", &MarkReader::box);
  each("events", "event", &MarkReader::event);
}

}  // namespace orrery::content
