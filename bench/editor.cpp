// The editor's frames, in its real window, worked by mouse and key events. Each ends once its pixels are drawn.

#include <SDL_stdinc.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <cmath>

#include "editor/window_driver.hpp"
#include "harness.hpp"
#include "orrery/app/stock/stock.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "quietly.hpp"
#include "scratch_project.hpp"

namespace orrery::bench {
namespace {

using test::Driver;

/// A frame at 60 a second, and the longest wait that still feels like none.
constexpr double frame_seconds = 1.0 / 60, pause_seconds = 0.1;

using Story = double (*)(Driver&);

int run_quietly(const std::vector<const char*>& words, app::OpenTools tools) {
  int status = 0;
  quietly([&] { status = app::run_stock(static_cast<int>(words.size()), words.data(), tools); });
  return status;
}

double edit(const std::string& path, Story story) {
  const ScratchProject data;
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  double seconds = 0;
  const auto script = [&](Driver& editor) {
    editor.gui.draws_pixels = true;
    editor.show("Entities");
    editor.until([&] { return !editor.desk.problems.is_stale(); });
    seconds = story(editor);
  };
  expect_same(
      run_quietly({"orrery", "edit", path.c_str(), "--data", data.folder().c_str()}, test::driven_by(script)) == 0,
      "whether the editor ran");
  return seconds;
}

/// Named guards, a cell apart, on a floor of tiles. All of them drift, and one in ten is wired to another.
double edit_crowd(std::size_t count, Story story) {
  const ScratchProject project, data;
  run_quietly({"orrery", "edit", project.folder().c_str(), "--headless", "--data", data.folder().c_str()},
              test::driven_by({}));
  project.write("prefabs/guard.toml", "Sprite = \"art/guard.toml\"\nVelocity.linear = [3, 1]\n");
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  const std::string size = concat("width=\"", side, "\" height=\"", side, '"');
  std::string map =
      concat("<map orientation=\"orthogonal\" ", size, " tilewidth=\"16\" tileheight=\"16\" nextobjectid=\"", count + 1,
             "\">\n <tileset firstgid=\"1\" source=\"../art/tiles.tsx\"/>\n <layer name=\"ground\" ", size,
             "><data encoding=\"csv\">3");
  for (std::size_t cell = 1; cell < side * side; ++cell) map += ",3";
  map += "</data></layer>\n <objectgroup name=\"objects\">\n";
  for (std::size_t i = 0; i < count; ++i) {
    map += concat(
        "  <object id=\"", i + 1, "\" name=\"guard", i, "\" type=\"guard\" x=\"", i % side * 16 + 8, "\" y=\"",
        i / side * 16 + 8, "\">",
        i % 10 == 0
            ? concat(
                  R"(<properties><property name="Relay" type="bool" value="true"/><property name="on_trigger" value="guard)",
                  (i + 10) % count, R"(.trigger"/></properties>)")
            : "",
        "<point/></object>\n");
  }
  project.write("maps/start.tmx", map + " </objectgroup>\n</map>\n");
  return edit(project.folder(), story);
}

double edit_aaaaxy(std::size_t /*size*/, Story story) { return edit(aaaaxy_map(), story); }

/// `act` draws one frame.
template <class Act>
double time_frame(Act act) {
  Stopwatch watch;
  glFinish();  // Earlier frames may be queued.
  watch.time([&] {
    act();
    glFinish();
  });
  return watch.seconds();
}

template <class Act>
double median_frame(Act act) {
  std::vector<double> times(61);
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = time_frame([&] { act(static_cast<float>(i)); });
  return median(times);
}

/// Zooms in on an object, to where a person would work, and returns where that is in the window.
Vec2 come_close(Driver& editor) {
  const auto objects = editor.desk.world().query<Entity, With<MapObject>>();
  std::size_t left = objects.size() / 2 + 7;
  for (const auto [entity] : objects) {
    if (left-- == 0) editor.desk.select(entity);
  }
  editor.press("f");
  const Vec2 middle = editor.place_of("scene").center();
  editor.move_to(middle);
  for (int notch = 0; notch < 4; ++notch) editor.wheel(1);
  return middle;
}

double pan_from(Driver& editor, Vec2 middle) {
  editor.move_to(middle);
  const Vec2 before = editor.in_scene({});
  editor.set_button(2, true);
  const double seconds = median_frame([&](float frame) { editor.move_to(middle + Vec2{3, 1} * frame); });
  expect_same(distance(editor.in_scene({}), before) > 100, "whether the view moved");
  return seconds;
}

double pan(Driver& editor) { return pan_from(editor, come_close(editor)); }
double pan_over_all(Driver& editor) { return pan_from(editor, editor.place_of("scene").center()); }

/// The longest frame, or with `is_whole` all of them, from a press until the file has the edit and has loaded again.
double time_stroke(Driver& editor, Vec2 from, bool is_whole) {
  const std::uint64_t before = editor.desk.showing.reloads();
  std::vector<double> times;
  times.reserve(1000);
  editor.move_to(from);
  editor.set_button(1, true);
  for (int step = 0; step < 8; ++step)
    times.push_back(time_frame([&] { editor.move_to(from + Vec2{8, 4} * static_cast<float>(step)); }));
  if (is_whole) times.clear();
  editor.set_button(1, false);
  Stopwatch whole;
  whole.time([&] {
    for (int left = 100'000; left > 0 && (editor.desk.showing.reloads() == before || editor.desk.showing.is_behind());
         --left)
      times.push_back(time_frame([&] { editor.frames(1); }));
  });
  expect_same(editor.desk.showing.reloads() > before && editor.desk.problems.all().empty(), "whether the edit loaded");
  const double seconds = is_whole ? whole.seconds() : std::ranges::max(times);
  editor.press("ctrl+z");
  return seconds;
}

template <bool paints, bool is_whole>
double stroke(Driver& editor) {
  const Vec2 middle = come_close(editor);
  if (paints) editor.press("b");
  std::vector<double> times(5);
  for (double& each : times) each = time_stroke(editor, middle, is_whole);
  return median(times);
}

double play(Driver& editor) {
  come_close(editor);
  editor.click("Play");
  const std::uint64_t start = editor.desk.world().tick();
  const double seconds = median_frame([&](float /*frame*/) { editor.frames(1); });
  expect_same(editor.desk.world().tick() >= start + 60, "whether the game ran");
  return seconds;
}

/// Dragging back along ten seconds of play, until each frame shows its tick.
double scrub(Driver& editor) {
  editor.click("Play");
  editor.press("escape");
  editor::Play& game = *editor.desk.showing.play;
  while (game.tape.tick() < 600) game.step();
  editor.frames(1);
  const Box strip = editor.place_of("timeline");
  editor.move_to({strip.max.x - 1, strip.center().y});
  editor.set_button(1, true);
  const double seconds = median_frame([&](float frame) {
    editor.move_to({strip.max.x - 2 - strip.size().x * frame / 64, strip.center().y});
    while (game.goal() != game.tape.tick()) editor.frames(1);
  });
  expect_same(game.tape.tick() < 60, "where the timeline stands");
  return seconds;
}

template <double (*open)(std::size_t, Story), Story story>
Timing per_frame(std::size_t size) {
  return {open(size, story), frame_seconds};
}
template <double (*open)(std::size_t, Story), Story story>
Timing per_pause(std::size_t size) {
  return {open(size, story), pause_seconds};
}

const bool added = [] {
  const std::vector<std::size_t> crowds{10'000, 100'000};
  add({"editor.crowd.pan", 1, "ms/frame", crowds, per_frame<edit_crowd, pan>});
  add({"editor.crowd.overview", 1, "ms/frame", crowds, per_pause<edit_crowd, pan_over_all>});
  add({"editor.crowd.move", 1, "ms/frame", crowds, per_pause<edit_crowd, stroke<false, false>>});
  add({"editor.crowd.play", 1, "ms/frame", crowds, per_frame<edit_crowd, play>});
  add({"editor.crowd.scrub", 1, "ms/step", crowds, per_pause<edit_crowd, scrub>});
  if (aaaaxy_map().empty()) return true;
  const std::vector<std::size_t> one{1};
  add({"editor.aaaaxy.pan", 1, "ms/frame", one, per_frame<edit_aaaaxy, pan>});
  add({"editor.aaaaxy.overview", 1, "ms/frame", one, per_pause<edit_aaaaxy, pan_over_all>});
  add({"editor.aaaaxy.paint", 1, "ms/frame", one, per_pause<edit_aaaaxy, stroke<true, false>>});
  add({"editor.aaaaxy.move", 1, "ms/frame", one, per_pause<edit_aaaaxy, stroke<false, false>>});
  return add({"editor.aaaaxy.reload", 1, "ms/edit", one, per_pause<edit_aaaaxy, stroke<true, true>>});
}();

}  // namespace
}  // namespace orrery::bench
