#include "orrery/editor/detail/scene/scene_frame.hpp"

#include "orrery/app/detail/window/station.hpp"
#include "orrery/app/draw_paths.hpp"
#include "orrery/app/draw_physics.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

void take_view_from(const Renderer& renderer, PanZoom& view) {
  const float density = view.pixel_zoom() / view.zoom;
  view.center = renderer.to_world(view.screen.center() * density);
  view.zoom = 256 / (renderer.to_world((view.screen.center() + Vec2{256, 0}) * density).x - view.center.x);
}

}  // namespace

bool SceneFrame::is_drawn(const Desk& desk, const PanZoom& view) {
  const Overlays& overlays = desk.overlays;
  const decltype(drawn_) now{desk.world_revision(), desk.game.content.revision(), view.screen,
                             view.shown(),          overlays.colliders,           overlays.paths,
                             overlays.lighting};
  const bool is_still = !desk.is_playing() && desk.station.screen.content.loader.progress().is_done();
  frames_alike_ = std::exchange(drawn_, now) == now && is_still ? math::min(frames_alike_ + 1, 2) : 0;
  return frames_alike_ == 2;
}

Box SceneFrame::draw(Desk& desk, PanZoom& view) {
  app::Station& station = desk.station;
  Showing& showing = desk.showing;
  const World& world = desk.world();
  const auto overlays = [&desk](Canvas& canvas) {
    if (desk.overlays.colliders) draw_physics(canvas, desk.world());
    if (desk.overlays.paths) draw_paths(canvas, desk.world());
  };
  const Lookout lookout{.level = desk.level(),
                        .center = view.center,
                        .zoom = view.pixel_zoom(),
                        .is_lit = desk.overlays.lighting,
                        .has_drawings = desk.is_playing(),
                        .background = desk.is_playing() ? std::nullopt : std::optional{ink::ground},
                        .drawing = overlays};

  Frame frame = showing.watched ? showing.watched->frame : Frame{.world = world, .seconds = desk.seconds};
  const List<Player> players = Inputs{world}.players();
  if (Play* play = showing.play.get()) {
    frame.previous = &play->tape.timeline().previous();
    frame.blend = play->blend();
    frame.players = players;
    frame.cues = play->tape.timeline().cues();
    frame.overlay = [&station, &world](Canvas& canvas) { station.shell.draw(canvas, world, true); };
    frame.jumps = play->take_jump();
  }
  frame.jumps = frame.jumps || std::exchange(showing.drew_play, desk.is_playing()) != desk.is_playing();
  frame.size = view.pixels();
  frame.inset = view.screen.min * (view.pixel_zoom() / view.zoom);
  if (!desk.is_playing() || !showing.follows_players) frame.lookout = &lookout;

  station.screen.shows_physics = !frame.lookout && (desk.overlays.colliders || desk.overlays.paths);
  if (desk.is_playing()) {
    station.draw(frame, showing.watched ? showing.watched->seated : std::span<const Player>{});
    showing.was_heard = true;
  } else if (!is_drawn(desk, view)) {
    station.screen.renderer.draw(frame);
  }
  station.screen.shows_physics = false;
  if (!frame.lookout) take_view_from(station.screen.renderer, view);
  view.show(station.screen.renderer);
  return station.screen.renderer.shown_area();
}

void draw_game_alone(Desk& desk) {
  PanZoom view;
  view.claim("game");
  SceneFrame{}.draw(desk, view);
}

}  // namespace orrery::editor
