#include <algorithm>

#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/broken_images.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/sheet_marks.hpp"
#include "orrery/content/detail/slices.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::content {
namespace {

std::vector<std::int32_t> read_pixels(const Node& list, std::size_t count, std::string_view form, std::int64_t least) {
  if (!list.is(Value::Kind::list) || list.items().size() != count) list.expected(form);
  std::vector<std::int32_t> numbers;
  for (const Value& item : list.items()) numbers.push_back(list.child(item).int32(least, limits::image_side));
  return numbers;
}

std::vector<IntBox> read_areas(const Content& content, const Node& root, Name image) {
  const Node path = root["image"], grid = root["grid"], frames = root["frames"];
  if (grid && frames) frames.refuse("a sheet has a grid or a list of frames, not both");
  if (grid) {
    grid.allow_only({"size", "margin", "spacing"});
    const std::vector<std::int32_t> size = read_pixels(grid["size"], 2, "[width, height]", 1);
    // However many frames a broken image had, each is here, with the size and the marks that it had.
    if (!content.load<ImageSize>(image)) return std::vector<IntBox>(limits::sheet_frames, {{}, {size[0], size[1]}});
    const Int2 image_size = linked_image_size(content, path, image);
    std::vector<IntBox> cells = slice_grid(grid, image_size, {size[0], size[1]}, limits::sheet_frames);
    if (cells.empty()) grid.refuse(concat("no frame fits the image, which is ", image_size.x, " by ", image_size.y));
    return cells;
  }
  if (!frames) {
    // These are placed by the size of their frame, which only the image gives.
    const bool needs_size = root["pivot"] || root["points"] || root["boxes"];
    return {{{}, linked_image_size_or(content, path, image, needs_size ? Int2{} : placeholder_size)}};
  }

  const Int2 image_size = linked_image_size_or(content, path, image, any_image_size);
  if (frames.items().empty() || std::ssize(frames.items()) > limits::sheet_frames) {
    frames.expected(concat("from 1 to ", limits::sheet_frames, " frames"));
  }
  std::vector<IntBox> areas;
  for (const Value& item : frames.items()) {
    const std::vector<std::int32_t> box = read_pixels(frames.child(item), 4, "[x, y, width, height]", 0);
    areas.push_back({{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}});
    check_within(frames.child(item), areas.back(), image_size);
  }
  return areas;
}

std::vector<SpriteSheet::Step> read_steps(const Node& clip, std::int64_t last_frame) {
  const Node frames = clip["frames"], seconds = clip["seconds"], fps = clip["fps"];
  std::vector<SpriteSheet::Step> steps;
  const auto add = [&](std::int64_t frame) { steps.push_back({static_cast<std::uint16_t>(frame)}); };
  if (frames.is(Value::Kind::table)) {
    frames.allow_only({"from", "to"});
    const std::int64_t from = frames["from"].integer(0, last_frame), to = frames["to"].integer(from, last_frame);
    for (std::int64_t frame = from; frame <= to; ++frame) add(frame);
  } else {
    for (const Value& item : frames.items()) add(frames.child(item).integer(0, last_frame));
  }
  if (steps.empty()) frames.expected("a list of frame numbers, or {from = 0, to = 3},");

  if (seconds && fps) fps.refuse("a clip has seconds or fps, not both");
  const bool one_each = seconds.is(Value::Kind::list);
  if (one_each && seconds.items().size() != steps.size()) {
    seconds.expected(concat("one time for each of the ", steps.size(), " frames"));
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Node own = one_each ? seconds.child(seconds.items()[i]) : seconds;
    steps[i].seconds = static_cast<float>(own ? own.number(0.001, 3600) : 1 / fps.number(0.001, 1000, 10));
  }
  return steps;
}

SpriteSheet::Clip read_clip(const Node& node, std::int64_t last_frame) {
  node.allow_only({"frames", "seconds", "fps", "loop", "reverse", "ping_pong"});
  SpriteSheet::Clip clip{node.value().key, read_steps(node, last_frame), node["loop"].boolean(true)};
  if (node["reverse"].boolean()) std::ranges::reverse(clip.steps);
  if (node["ping_pong"].boolean()) {
    // The way back repeats neither end, except that a clip that plays once comes to rest where it began.
    const std::ptrdiff_t last = clip.loops ? 1 : 0;
    for (std::ptrdiff_t i = std::ssize(clip.steps) - 2; i >= last; --i) {
      clip.steps.push_back(clip.steps[static_cast<std::size_t>(i)]);
    }
  }
  return clip;
}

SpriteSheet read_frames(const Content& content, const Node& root) {
  if (const Node path = root["aseprite"]) {
    if (root["image"] || root["grid"] || root["frames"])
      path.refuse("a sheet from Aseprite has no image, grid or frames");
    const Name source = linked_file(content, path, "Aseprite file");
    if (!aseprite::owns(source)) path.expected("an .aseprite, .ase or .json file");
    return need(content.load<SpriteSheet>(source));
  }
  SpriteSheet sheet;
  const Name image = linked_file(content, root["image"], "image");
  for (const IntBox area : read_areas(content, root, image)) sheet.frames.push_back({image, area});
  return sheet;
}

SpriteSheet plain_sheet(const Content& content, Name image) {
  const Folder& folder = Library::of(content).folder;
  const Result<const ImageSize*> size = content.load<ImageSize>(image);
  const bool is_broken = !size && folder.has(image) && kind_of(folder, image) == FileKind::image;
  return {.frames = {{image, {{}, is_broken ? placeholder_size : need(size).pixels}}}};
}

}  // namespace

SpriteSheet load_sheet(const Content& content, Name name) {
  if (aseprite::owns(name)) return packed_or<SpriteSheet, aseprite::load_sheet>(content, name);
  if (extension_of(name) != ".toml") return plain_sheet(content, name);

  const Node root{need(content.load<TomlFile>(name)).root, name};
  Report report;
  report.attempt(
      [&] { root.allow_only({"image", "grid", "frames", "aseprite", "clips", "pivot", "points", "boxes", "events"}); });
  SpriteSheet sheet;
  const bool has_frames = report.attempt([&] { sheet = read_frames(content, root); });
  if (has_frames) read_marks(root, sheet, report);
  std::erase_if(sheet.clips,
                [&](const SpriteSheet::Clip& clip) { return static_cast<bool>(root["clips"][clip.name.view()]); });

  Budget steps{name, limits::values, concat("its clips have more than ", limits::values, " frames in all")};
  for (const Value& entry : root["clips"].entries()) {
    const std::string place = "clip " + in_quotes(entry.key);
    report.attempt([&] {
      const std::int64_t count = has_frames ? std::ssize(sheet.frames) : limits::sheet_frames;
      sheet.clips.push_back(read_clip(root.child(entry).called(place), count - 1));
      steps.spend(std::ssize(sheet.clips.back().steps), entry.line);
    });
  }
  report.finish();
  return sheet;
}

}  // namespace orrery::content
