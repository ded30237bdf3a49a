#include "orrery/app/detail/slot_menu.hpp"

#include <algorithm>
#include <array>

#include "orrery/app/detail/data_folder.hpp"
#include "orrery/app/detail/panel.hpp"

namespace orrery::app {
namespace {

constexpr std::size_t rows_shown = 5;

std::string free_name(const std::vector<SaveSlot>& slots) {
  for (int number = 1;; ++number) {
    std::string name = concat("save ", number);
    if (std::ranges::count(slots, name, &SaveSlot::name) == 0) return name;
  }
}

void draw_row(Canvas& canvas, Box row, const SaveSlot* slot, bool is_doomed) {
  const float unit = unit_of(canvas);
  const Box frame = Box::at(row.min + Vec2{0.5F, 0.5F} * unit, Vec2{9.6F, 5.4F} * unit);
  const Vec2 start{frame.max.x + 1.3F * unit, frame.center().y - unit};
  const float width = row.max.x - start.x - unit;
  const auto write = [&](std::string_view title, std::string_view detail, Color detail_color) {
    write_within(canvas, title, start, 1.35F * unit, palette::ink, width);
    write_within(canvas, detail, start + Vec2{0, 2 * unit}, unit, detail_color, width);
  };

  canvas.fill_rect(frame, Color::rgb(0x060a14));
  if (!slot) {
    write_line(canvas, "+", frame.center(), 3 * unit, palette::accent, Align::center);
    return write("New save", "Keep the game as it is now", palette::dim);
  }
  if (!slot->thumbnail.pixels.empty()) {
    const Vec2 size = to_vec2(slot->thumbnail.size), room = frame.size() / size;
    canvas.image(slot->thumbnail, Box::around(frame.center(), size * math::min(room.x, room.y) / 2));
  }
  const std::string title = slot->info.label.empty() ? slot->name : concat(slot->name, "  ·  ", slot->info.label);
  if (is_doomed) return write(title, "Press Delete again to delete it for good", palette::warning);
  if (!slot->errors.empty()) return write(title, "Unreadable: " + slot->errors.front().message, palette::bad);
  const std::string date = slot->info.saved_at == 0 ? "" : local_time(slot->info.saved_at, "  ·  %d %b %Y, %H:%M");
  write(title, concat(clock_text(slot->info.seconds_played()), " played", date), palette::dim);
}

}  // namespace

const SaveSlot* SlotMenu::slot_at(std::size_t row) {
  return row > 0 && row <= data_.slots().size() ? &data_.slots()[row - 1] : nullptr;
}

bool SlotMenu::accept() {
  // Until the list is up to date, a name that looks free may be taken.
  if (data_.busy()) return true;
  if (const SaveSlot* slot = slot_at(row_)) {
    data_.load(slot->name);
  } else {
    data_.save(free_name(data_.slots()));
  }
  return false;
}

bool SlotMenu::update(const Screen& screen) {
  const Devices& devices = screen.devices;
  if (devices.pressed(EngineKey::cancel) || devices.pressed(EngineKey::slots)) return false;
  const std::size_t last = data_.slots().size(), before = row_;
  if (screen.repeats(EngineKey::up) && row_ > 0) --row_;
  if (screen.repeats(EngineKey::down)) ++row_;
  if (devices.pressed(EngineKey::first)) row_ = 0;
  if (devices.pressed(EngineKey::last)) row_ = last;
  bool is_clicked_again = false;
  for (std::size_t i = 0; i < row_boxes_.size() && devices.pressed(EngineKey::point); ++i) {
    if (row_boxes_[i].contains(screen.pointer())) is_clicked_again = std::exchange(row_, top_row_ + i) == top_row_ + i;
  }
  row_ = std::min(row_, last);
  top_row_ = std::clamp(top_row_, row_ - std::min(row_, rows_shown - 1), row_);
  if (row_ != before) doomed_.reset();

  if (const SaveSlot* slot = slot_at(row_); slot && devices.pressed(EngineKey::erase)) {
    if (std::exchange(doomed_, slot->name) == slot->name) {
      data_.remove(slot->name);
      doomed_.reset();
    }
  }
  return devices.pressed(EngineKey::accept) || is_clicked_again ? accept() : true;
}

void SlotMenu::draw(Canvas& canvas) {
  const float unit = unit_of(canvas), row_height = 6.6F * unit;
  const std::size_t count = data_.slots().size(), rows = std::min(count + 1 - std::min(top_row_, count), rows_shown);
  const float height = static_cast<float>(std::min(count + 1, rows_shown)) * row_height + 8 * unit;
  const Box panel = draw_panel(canvas, {46 * unit, height});
  write_line(canvas, "Saves", panel.min + Vec2{1.5F, 2.3F} * unit, 1.7F * unit, palette::ink);
  if (row_ > 0) {
    write_line(canvas, concat(row_, " of ", count), Vec2{panel.max.x - 1.5F * unit, panel.min.y + 2.4F * unit}, unit,
               palette::dim, Align::end);
  }

  row_boxes_.clear();
  for (std::size_t i = 0; i < rows; ++i) {
    const Vec2 corner = panel.min + Vec2{unit, 4.2F * unit + static_cast<float>(i) * row_height};
    const Box row = row_boxes_.emplace_back(Box::at(corner, Vec2{44, 6.4F} * unit));
    if (top_row_ + i == row_) canvas.fill_rounded(row, 0.5F * unit, palette::raised);
    const SaveSlot* slot = slot_at(top_row_ + i);
    draw_row(canvas, row, slot, slot && doomed_ == slot->name);
  }
  const std::array<KeyHint, 4> hints{
      {{"↑ ↓", "choose"}, {"Enter", row_ == 0 ? "save" : "load"}, {"Delete", "delete"}, {"Esc", "back"}}};
  draw_key_hints(canvas, hints, {panel.center().x, panel.max.y - 2 * unit});
}

}  // namespace orrery::app
