#include "orrery/editor/detail/preview/sheet_values.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "orrery/content/detail/node.hpp"

namespace orrery::editor::preview {
namespace {

using Kind = Value::Kind;

/// Both ends are in it.
struct Range {
  std::size_t first = 0, last = 0;

  std::string text() const { return first == last ? concat(first) : concat(first, '-', last); }
};

std::optional<std::size_t> frame_in(std::optional<double> number) {
  const bool fits = number && *number >= 0 && *number < content::limits::sheet_frames && std::floor(*number) == *number;
  return fits ? std::optional{static_cast<std::size_t>(*number)} : std::nullopt;
}

std::optional<Range> parse_range(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto first = frame_in(content::parse_number(text.substr(0, dash)));
  const auto last = frame_in(content::parse_number(text.substr(dash + 1)));
  return first && last && first <= last ? std::optional{Range{*first, *last}} : std::nullopt;
}

std::optional<Place> place_in(const Value& list) {
  if (list.kind != Kind::list || list.items.size() < 2) return std::nullopt;
  const auto part = [&](std::size_t i) {
    return i < list.items.size() ? static_cast<float>(number_in(list.items[i])) : 0;
  };
  return Place{{part(0), part(1)}, part(2)};
}

std::vector<Range> ranges_of(const Value& frames) {
  const auto frame = [](const Value* value) { return value ? frame_in(number_in(*value)).value_or(0) : 0; };
  if (frames.kind == Kind::table) {
    const std::size_t first = frame(frames.find("from"));
    return {{first, std::max(first, frame(frames.find("to")))}};
  }
  std::vector<Range> ranges;
  for (const Value& item : frames.items) {
    if (ranges.empty() || ranges.back().last + 1 != frame(&item)) ranges.push_back({frame(&item)});
    ranges.back().last = frame(&item);
  }
  return ranges;
}

Value whole(std::size_t number) { return Value::of_integer(static_cast<std::int64_t>(number)); }

}  // namespace

double number_in(const Value& value) {
  if (value.kind == Kind::text) return content::parse_number(value.text).value_or(0);
  return value.kind == Kind::real ? value.real : static_cast<double>(value.integer);
}

std::optional<Place> place_on(const Value& mark, std::size_t frame) {
  if (mark.kind != Kind::table) return place_in(mark);
  for (const Value& entry : mark.items) {
    const std::optional<Range> range = parse_range(entry.key);
    if (range && range->first <= frame && frame <= range->last) return place_in(entry);
  }
  return std::nullopt;
}

Value for_every_frame(Place place) {
  Value list = Value::of_list({Value::of_real(place.position.x), Value::of_real(place.position.y)});
  if (place.degrees != 0) list.items.push_back(Value::of_real(place.degrees));
  return list;
}

Value with_place(const Value& mark, std::size_t frame, std::size_t frame_count, std::optional<Place> place) {
  if (place && frame_count == 1) return for_every_frame(*place);
  Value table = mark;
  if (mark.kind != Kind::table) {
    table = Value::of_table();
    if (place_in(mark)) table.set(Range{0, frame_count - 1}.text(), mark);
  }
  std::vector<std::pair<Range, Value>> parts;
  Range own{frame, frame};
  for (const Value& entry : table.items) {
    const std::optional<Range> range = parse_range(entry.key);
    if (!range) continue;
    if (place && place_in(entry) == place && range->first <= frame + 1 && frame <= range->last + 1) {
      own = {std::min(own.first, range->first), std::max(own.last, range->last)};
      continue;
    }
    if (range->first < frame) parts.emplace_back(Range{range->first, std::min(range->last, frame - 1)}, entry);
    if (range->last > frame) parts.emplace_back(Range{std::max(range->first, frame + 1), range->last}, entry);
  }
  if (place && own.first == 0 && own.last + 1 == frame_count) return for_every_frame(*place);
  if (place) parts.emplace_back(own, for_every_frame(*place));
  std::ranges::sort(parts, {}, [](const auto& part) { return part.first.first; });
  table.items.clear();
  for (auto& [range, value] : parts) table.items.emplace_back(std::move(value)).key = range.text();
  return table;
}

Value shifted(Value mark, Place by) {
  if (const std::optional<Place> place = place_in(mark)) {
    mark.items =
        for_every_frame({place->position + by.position, std::remainder(place->degrees + by.degrees, 360.0F)}).items;
  } else {
    for (Value& entry : mark.items) entry = shifted(entry, by);
  }
  return mark;
}

std::string frames_text(const Value& frames) {
  std::string text;
  for (const Range range : ranges_of(frames)) text += concat(text.empty() ? "" : ", ", range.text());
  return text;
}

std::size_t count_of_frames(const Value& frames) {
  std::size_t count = 0;
  for (const Range range : ranges_of(frames)) count += range.last - range.first + 1;
  return count;
}

std::optional<Value> parse_frames(std::string_view text, std::size_t count) {
  std::string spaced{text};
  std::ranges::replace(spaced, ',', ' ');
  for (const std::string_view loose : {" -", "- "}) {
    for (std::size_t at = 0; (at = spaced.find(loose)) != std::string::npos;) spaced.replace(at, 2, "-");
  }
  std::istringstream words{spaced};
  Value list = Value::of_list();
  for (std::string word; words >> word;) {
    const std::optional<Range> range = parse_range(word);
    if (!range || range->last >= count || std::ssize(list.items) > content::limits::sheet_frames) return std::nullopt;
    for (std::size_t frame = range->first; frame <= range->last; ++frame) list.items.push_back(whole(frame));
  }
  if (list.items.empty()) return std::nullopt;
  if (list.items.size() <= 4 || ranges_of(list).size() > 1) return list;
  Value ends = Value::of_table();
  ends.set("from", list.items.front());
  ends.set("to", list.items.back());
  return ends;
}

Value written_out(const SpriteSheet::Clip& clip) {
  Value frames = Value::of_list(), seconds = Value::of_list(), table = Value::of_table();
  for (const SpriteSheet::Step& step : clip.steps) {
    frames.items.push_back(whole(step.frame));
    seconds.items.push_back(Value::of_real(step.seconds));
  }
  table.set("frames", frames);
  const auto differs = [](const auto& a, const auto& b) { return a.seconds != b.seconds; };
  if (std::ranges::adjacent_find(clip.steps, differs) != clip.steps.end()) {
    table.set("seconds", seconds);
  } else if (!clip.steps.empty()) {
    table.set("fps", Value::of_real(1 / clip.steps[0].seconds));
  }
  if (!clip.loops) table.set("loop", Value::of_boolean(false));
  return table;
}

}  // namespace orrery::editor::preview
