#include "orrery/content/detail/aseprite/json_export.hpp"

#include <algorithm>
#include <map>

#include "orrery/content/detail/aseprite/flatten.hpp"
#include "orrery/content/detail/broken_images.hpp"
#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/slices.hpp"
#include "orrery/scene/grid.hpp"

namespace orrery::content::aseprite {
namespace {

Int2 read_corner(const Node& box, std::int64_t least = 0) {
  return {box["x"].int32(least, limits::image_side, 0), box["y"].int32(least, limits::image_side, 0)};
}
Int2 read_size(const Node& box) {
  return {box["w"].int32(1, limits::image_side), box["h"].int32(1, limits::image_side)};
}
Vec2 read_point(const Node& point) { return {point["x"].pixels(), point["y"].pixels()}; }

/// `meta.image` may be missing, or a path on the artist's own computer.
Name find_image(const Folder& folder, const Node& path) {
  const std::string_view written = path.text(), file = path.file().view();
  const std::string_view plain = written.substr(written.find_last_of("/\\") + 1);
  std::vector<Name> choices;
  if (!plain.empty() && written.find(':') == written.npos && written[0] != '/' && written[0] != '\\') {
    choices.push_back(resolve(file, written));
  }
  if (!plain.empty()) choices.push_back(resolve(file, plain));
  choices.emplace_back(concat(file.substr(0, file.rfind('.')), ".png"));
  choices.emplace_back(concat(file.substr(0, file.find('.', file.rfind('/') + 1)), ".png"));
  for (const Name choice : choices) {
    // An export that named itself, or another export, would never finish loading.
    if (extension_of(choice) != ".json" && folder.has(choice)) return choice;
  }
  path.refuse(concat("image ", in_quotes(choices[0].view()), ": ", folder.why_missing(choices[0], file)));
}

/// A program that sorts a table's keys puts "hero 10.png" before "hero 2.png". Keys that differ only in their last
/// number are put back in its order.
void order_by_number(std::vector<Value>& frames) {
  constexpr std::string_view digits = "0123456789";
  const auto around_number = [digits](std::string_view key) {
    const std::size_t end = key.find_last_of(digits) + 1;
    return std::pair{key.substr(0, key.substr(0, end).find_last_not_of(digits) + 1), key.substr(end)};
  };
  const auto is_alike = [&](const Value& frame) { return around_number(frame.key) == around_number(frames[0].key); };
  if (!std::ranges::all_of(frames, is_alike)) return;
  std::multimap<std::pair<std::size_t, std::string>, Value> ordered;
  for (Value& frame : frames)
    ordered.emplace(std::pair{frame.key.size(), frame.key}, Value{})->second = std::move(frame);
  frames.clear();
  for (auto& [key, frame] : ordered) frames.push_back(std::move(frame));
}

Export::Frame read_frame(const Node& node, Int2 image_size) {
  const Int2 corner = read_corner(node["frame"]), kept = read_size(node["frame"]);
  const bool is_turned = node["rotated"].boolean();
  const IntBox area{corner, corner + (is_turned ? Int2{kept.y, kept.x} : kept)};
  check_within(node["frame"], area, image_size);
  const Node source = node["spriteSourceSize"];
  // "Inner padding" widens the rectangle evenly, and not the source.
  const Int2 padding = source["w"] ? kept - read_size(source) : Int2{};
  return {area, is_turned, read_corner(source, -limits::image_side) - Int2{padding.x / 2, padding.y / 2},
          node["sourceSize"] ? read_size(node["sourceSize"]) : kept};
}

Timing::Tag read_tag(const Node& node, std::int64_t last_frame) {
  const std::size_t direction = node["direction"].choice({"forward", "reverse", "pingpong", "pingpong_reverse"});
  const std::int32_t from = node["from"].int32(0, last_frame);
  return {std::string{node["name"].text()},
          from,
          node["to"].int32(from, last_frame),
          direction % 2 == 1,
          direction >= 2,
          node["repeat"].int32(0, UINT16_MAX, 0)};
}

Timing::Slice read_slice(const Node& node) {
  Timing::Slice slice{std::string{node["name"].text()}};
  for (const Value& item : node["keys"].items()) {
    const Node key = node.child(item), bounds = key["bounds"];
    slice.keys[key["frame"].integer(0, INT32_MAX)] = {
        Box::at(read_point(bounds), {bounds["w"].pixels(), bounds["h"].pixels()}),
        key["pivot"] ? std::optional{read_point(key["pivot"])} : std::nullopt};
  }
  return slice;
}

}  // namespace

Export load_export(const Content& content, Name file) {
  const Folder& folder = Library::of(content).folder;
  Value document = parse_json(folder.read_text(file), file);
  for (Value& part : document.items) {
    if (part.key == "frames") order_by_number(part.items);
  }
  const Node root{document, file}, frames = root["frames"], meta = root["meta"];
  const std::span<const Value> entries = frames.is(Value::Kind::table) ? frames.entries() : frames.items();
  if (entries.empty() || std::ssize(entries) > limits::sheet_frames) {
    frames.expected(concat("from 1 to ", limits::sheet_frames, " frames, as Aseprite exports them,"));
  }
  Export result{find_image(folder, meta["image"])};
  const Int2 image_size = linked_image_size_or(content, meta["image"], result.image, any_image_size);

  Report report;
  const auto each = [&](std::string_view kind, std::span<const Value> items, auto read) {
    for (int number = 0; const Value& item : items) {
      const std::string place = concat(kind, ' ', ++number);
      report.attempt([&] { read(root.child(item).keyed({}).called(place)); });
    }
  };
  Timing& timing = result.timing;
  const std::int64_t last = std::ssize(entries) - 1;
  each("frame", entries, [&](const Node& frame) {
    result.frames.push_back(read_frame(frame, image_size));
    timing.milliseconds.push_back(frame["duration"].int32(1, 3'600'000, 100));
  });
  each("tag", meta["frameTags"].items(), [&](const Node& tag) { timing.tags.push_back(read_tag(tag, last)); });
  each("slice", meta["slices"].items(), [&](const Node& slice) { timing.slices.push_back(read_slice(slice)); });
  each("layer", meta["layers"].items(), [&](const Node& layer) {
    for (const Value& item : layer["cels"].items()) {
      const Node cel = layer.child(item);
      // An export of some frames only still lists every cel.
      const std::int64_t frame = cel["frame"].integer(0, INT32_MAX);
      if (frame <= last) timing.notes.push_back({static_cast<std::size_t>(frame), std::string{cel["data"].text()}});
    }
  });
  report.finish();
  return result;
}

Image restore(const Export::Frame& frame, const Image& sheet) {
  Image image = clear_image(frame.size);
  const Int2 stored = frame.area.size(), kept = frame.is_turned ? Int2{stored.y, stored.x} : stored;
  each_cell(IntBox{frame.offset, frame.offset + kept}.intersection({{}, frame.size}), [&](Int2 to) {
    const Int2 own = to - frame.offset;
    const Int2 from = frame.area.min + (frame.is_turned ? Int2{stored.x - 1 - own.y, own.x} : own);
    // The image may have been saved again since its size was read.
    if (!IntBox{{}, sheet.size}.contains(from)) return;
    image.pixels[to.y * frame.size.x + to.x] = sheet.pixels[from.y * sheet.size.x + from.x];
  });
  return image;
}

}  // namespace orrery::content::aseprite
