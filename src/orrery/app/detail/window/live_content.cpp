#include "orrery/app/detail/window/live_content.hpp"

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/audio/audio.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::app {
namespace {

void draw_bar(Canvas& canvas, float fraction) {
  const float unit = unit_of(canvas);
  const Box bar = Box::around(canvas.area().center(), Vec2{14, 0.3F} * unit);
  canvas.fill_rect(canvas.area().grown(1), palette::ground);
  write_line(canvas, "Loading", bar.center() - Vec2{0, 2 * unit}, 1.4F * unit, palette::dim, Align::center);
  canvas.fill_rounded(bar, 0.3F * unit, palette::raised);
  canvas.fill_rounded(Box::at(bar.min, {math::max(bar.size().x * fraction, bar.size().y), bar.size().y}), 0.3F * unit,
                      palette::accent);
}

}  // namespace

LiveContent::LiveContent(const Game& game) : loader(game, {.prefetch_sound = prefetch_sound}) {}

std::optional<World> LiveContent::update(const World& world, float seconds, bool is_solo, Notices& notices) {
  std::optional<Reload> reload = loader.update(seconds, world, is_solo);
  if (const Errors errors = world.content().take_reports(); !errors.empty()) {
    notices.report("Some of the game's files cannot be used", errors);
  }
  if (!reload) return std::nullopt;

  const std::string files =
      concat(reload->files.front(), reload->files.size() > 1 ? concat(" and ", reload->files.size() - 1, " more") : "");
  constexpr const char* failure = "The last good version stays";
  if (reload->errors.empty()) {
    notices.withdraw(failure);
    notices.show("Reloaded", one_line(files));
  } else {
    notices.report(failure, reload->errors);
  }
  return std::move(reload->world);
}

void LiveContent::draw(Renderer& renderer, const Frame& frame) {
  const Level level = frame.world.level_of(frame.players.empty() ? Player{} : frame.players[0]);
  if (const std::uint64_t scene = scene_of(frame.world, level); std::exchange(scene_, scene) != scene) {
    // A bar that only flashed up would be worse than so short a wait.
    constexpr float seconds_unnoticed = 0.15F;
    loader.prepare(frame.world, level);
    loader.finish(seconds_unnoticed);
    is_loading_level_ = true;
  }
  is_loading_level_ = is_loading_level_ && !loader.progress().is_done();
  if (!is_loading_level_) return renderer.draw(frame);

  Frame covered = frame;
  covered.overlay = [this, &frame](Canvas& canvas) {
    draw_bar(canvas, loader.progress().fraction());
    if (frame.overlay) frame.overlay(canvas);
  };
  renderer.draw(covered);
}

}  // namespace orrery::app
