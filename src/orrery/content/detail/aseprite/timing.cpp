#include "orrery/content/detail/aseprite/timing.hpp"

#include "orrery/content/detail/folder.hpp"
#include "orrery/core/ascii.hpp"

namespace orrery::content::aseprite {
namespace {

SpriteSheet::Clip clip_of(Timing::Tag tag, const Timing& timing, Budget& budget) {
  // Aseprite lets a tag outlast the frames that were deleted from under it.
  const auto last = static_cast<std::int32_t>(timing.milliseconds.size()) - 1;
  tag.to = math::clamp(tag.to, 0, last);
  tag.from = math::clamp(tag.from, 0, tag.to);
  const std::int32_t length = tag.to - tag.from + 1;
  const bool turns = tag.is_ping_pong && length > 1;
  const std::int32_t passes = tag.repeats > 0 ? tag.repeats : turns ? 2 : 1;
  budget.spend(std::int64_t{passes} * length);

  SpriteSheet::Clip clip{.name = tag.name, .loops = tag.repeats == 0};
  for (std::int32_t pass = 0; pass < passes; ++pass) {
    const bool is_backward = tag.is_reversed != (turns && pass % 2 == 1);
    for (std::int32_t i = turns && pass > 0 ? 1 : 0; i < length; ++i) {
      const auto frame = static_cast<std::uint16_t>(is_backward ? tag.to - i : tag.from + i);
      clip.steps.push_back({frame, static_cast<float>(timing.milliseconds[frame]) / 1000});
    }
  }
  if (turns && clip.loops) clip.steps.pop_back();
  return clip;
}

void add_slice(SpriteSheet& sheet, const Timing::Slice& slice, Budget& budget) {
  const Name name = slice.name;
  const std::string lower = ascii::lower_case(slice.name);
  const bool is_pivot = lower == "pivot" || lower == "origin";
  for (auto next = slice.keys.begin(); next != slice.keys.end();) {
    const auto& [first, key] = *next++;
    const auto& [area, pivot] = key;
    const std::int64_t end =
        math::min<std::int64_t>(next == slice.keys.end() ? INT64_MAX : next->first, std::ssize(sheet.frames));
    if (area.empty() || first >= end) continue;
    budget.spend(2 * (end - first));
    sheet.marks.resize(sheet.frames.size());
    const Vec2 point = pivot ? area.min + *pivot : area.center();
    for (auto frame = static_cast<std::size_t>(first); frame < static_cast<std::size_t>(end); ++frame) {
      SpriteSheet::Marks& marks = sheet.marks[frame];
      if (is_pivot) marks.pivot = point / to_vec2(sheet.frames[frame].area.size());
      marks.points.push_back({name, point, {}});
      marks.boxes.push_back({name, area});
    }
  }
}

void add_events(SpriteSheet& sheet, const Timing::Note& note, Budget& budget) {
  const std::string_view text = note.text;
  for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(", \t\r\n", end)) != text.npos;) {
    end = math::min(text.find_first_of(",\r\n", start), text.size());
    budget.spend(1);
    sheet.marks.resize(sheet.frames.size());
    sheet.marks[note.frame].events.emplace_back(text.substr(start, text.find_last_not_of(" \t", end - 1) + 1 - start));
  }
}

}  // namespace

void add_timing(SpriteSheet& sheet, const Timing& timing, Name file) {
  Budget budget{file, limits::values,
                concat("its tags, slices and events cover more than ", limits::values, " frames in all; split it")};
  for (const Timing::Tag& tag : timing.tags) sheet.clips.push_back(clip_of(tag, timing, budget));
  if (timing.tags.empty() && sheet.frames.size() > 1) {
    sheet.clips.push_back(clip_of({.name = "all", .to = INT32_MAX}, timing, budget));
  }
  for (const Timing::Slice& slice : timing.slices) add_slice(sheet, slice, budget);
  for (const Timing::Note& note : timing.notes) add_events(sheet, note, budget);
}

}  // namespace orrery::content::aseprite
