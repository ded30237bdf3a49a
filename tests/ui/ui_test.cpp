#include "orrery/ui/ui.hpp"

#include <gmock/gmock.h>

#include <map>

#include "orrery/platform/devices.hpp"
#include "orrery/ui/markers.hpp"
#include "platform/virtual_pad.hpp"
#include "render/studio.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

constexpr Int2 up{0, -1}, down{0, 1}, left{-1, 0}, right{1, 0};

/// A unit is 8 pixels. Each test gives the body of one window.
class Menu : public Studio {
 protected:
  Menu() {
    view.camera.size = {640, 360};
    view.overlay(
        [this](Canvas& canvas, const World&) { ui.frame(canvas, input, [this] { ui.window("#menu", {}, body); }); });
    renderer.emplace(window, view);
  }

  void open(Ui::Body filling) {
    body = std::move(filling);
    for (int frame = 0; frame < 3; ++frame) send({}, 0.2F);
  }

  void send(MenuInput given, float seconds = 1 / 60.0F) {
    if (!given.pressed && !given.pointer_moved) given.pointer = input.pointer;
    input = std::move(given);
    renderer->draw({.world = world, .seconds = seconds, .size = {640, 360}});
  }

  void step(std::initializer_list<Int2> moves, DeviceKind device = DeviceKind::pad) {
    for (const Int2 move : moves) send({.device = device, .move = move});
    send({.device = device});
  }

  void accept(DeviceKind device = DeviceKind::pad) {
    send({.device = device, .accept = true});
    for (int frame = 0; frame < 3; ++frame) send({.device = device}, 0.2F);
  }

  void tap(Vec2 at, DeviceKind device = DeviceKind::mouse) {
    send({.device = device, .pointer = at, .pressed = true, .released = true});
  }

  void drag(Vec2 from, Vec2 to) {
    send({.device = DeviceKind::touch, .pointer = from, .pressed = true});
    for (int part = 1; part <= 10; ++part)
      send({.device = DeviceKind::touch,
            .pointer = lerp(from, to, static_cast<float>(part) / 10),
            .pointer_moved = true});
    for (int rest = 0; rest < 30; ++rest) send({.device = DeviceKind::touch});
    send({.device = DeviceKind::touch, .released = true});
  }

  /// A button that notes where it is drawn, and its presses.
  void noted(const std::string& name) {
    if (ui.item(name, 3, [&](Canvas&, Box box) { boxes[name] = box; })) pressed.push_back(name);
  }

  Ui ui;
  Ui::Body body;
  MenuInput input;
  std::optional<Renderer> renderer;
  std::map<std::string, Box> boxes;
  std::vector<std::string> pressed;
};

TEST_F(Menu, StepsGoToTheNearestControlThatWayAndWrapRound) {
  open([&] {
    noted("top");
    if (ui.button("disabled", false)) pressed.emplace_back("disabled");
    ui.grid(3, [&] {
      for (const char* name : {"a", "b", "c", "d", "e"}) noted(name);
    });
  });
  for (const auto& moves :
       std::vector<std::vector<Int2>>{{}, {down}, {right}, {right}, {down}, {left}, {down}, {left, up}}) {
    for (const Int2 move : moves) step({move});
    accept();
  }
  EXPECT_THAT(pressed, ElementsAre("top", "b", "c", "a", "d", "e", "top", "e"));
  EXPECT_EQ(boxes["d"].min.x, boxes["a"].min.x);
  EXPECT_FLOAT_EQ(boxes["c"].max.x, boxes["top"].max.x);
}

TEST_F(Menu, AClickOrATapPressesOnlyWhatItBeginsAndEndsOn) {
  open([&] {
    noted("one");
    noted("two");
  });
  tap(boxes["two"].center());
  tap(boxes["one"].center(), DeviceKind::touch);
  tap({1, 1});
  drag(boxes["one"].center(), boxes["two"].center());
  EXPECT_THAT(pressed, ElementsAre("two", "one"));
  send({.device = DeviceKind::mouse, .pointer = boxes["two"].center(), .pointer_moved = true});
  accept(DeviceKind::keyboard);
  EXPECT_EQ(pressed.back(), "two");
}

TEST_F(Menu, AFingerThatScrollsFromASliderLeavesItAlone) {
  float volume = 0.25F;
  open([&] {
    ui.scroll("list", 12, [&] {
      for (int row = 0; row < 8; ++row) row == 2 ? void(ui.slider("volume", volume)) : noted(concat(row));
    });
  });
  const Box slider = ui.place_of("volume").value();
  const Vec2 knob{slider.max.x - 20, slider.center().y};
  drag(knob, knob - Vec2{0, 30});
  EXPECT_EQ(volume, 0.25F);
  EXPECT_LT(ui.place_of("volume").value().min.y, slider.min.y - 20);
  tap({knob.x, ui.place_of("volume").value().center().y}, DeviceKind::touch);
  EXPECT_GT(volume, 0.9F);
}

TEST_F(Menu, TheMouseDragsAListsBarTheWayThatItGoes) {
  open([&] {
    ui.scroll("list", 12, [&] {
      for (int row = 0; row < 20; ++row) noted(concat(row));
    });
  });
  const Vec2 bar{boxes["0"].max.x + 6, boxes["0"].min.y + 4};
  send({.device = DeviceKind::mouse, .pointer = bar, .pressed = true});
  send({.device = DeviceKind::mouse, .pointer = bar + Vec2{0, 88}, .pointer_moved = true});
  send({.device = DeviceKind::mouse, .released = true});
  EXPECT_TRUE(ui.place_of("19") && !ui.place_of("0") && pressed.empty());
}

TEST_F(Menu, TabsAndChoicesTakeTheirNamesInBraces) {
  std::size_t tab = 0, size = 0;
  open([&] {
    tab = ui.tabs({"Wares", "Options"});
    ui.choice("Size", size, {"Small", "Large"});
  });
  step({right, down, right});
  EXPECT_EQ(tab + size, 2U);
}

TEST_F(Menu, APasteIsCutBetweenCharacters) {
  std::string name;
  open([&] { ui.text_field("Name", name, 8); });
  accept(DeviceKind::keyboard);
  send({.typed = "\r\n\r\n\t€€€€€"});
  EXPECT_EQ(name, "€€");
}

TEST_F(Menu, SlidersTogglesChoicesAndTabsFollowStepsAndThePointer) {
  float volume = 0.5F;
  bool is_on = false;
  std::size_t level = 0, tab = 0;
  constexpr std::array<std::string_view, 3> names{"easy", "fair", "hard"};
  open([&] {
    ui.slider("Volume", volume, 0, 1, 0.25F);
    ui.toggle("Hints", is_on);
    ui.choice("Level", level, names);
    tab = ui.tabs(names);
    noted("end");
  });
  step({right, right, right, left, down, right, down, left, down, right});
  EXPECT_EQ(volume, 0.75F);
  EXPECT_TRUE(is_on);
  EXPECT_EQ(level, 2U);
  EXPECT_EQ(tab, 1U);
  send({.tab = -1});
  send({.tab = -1});
  EXPECT_EQ(tab, 2U);

  const Box end = boxes["end"];
  const auto at = [&](float across, int rows_up) {
    return Vec2{math::lerp(end.min.x, end.max.x, across), end.min.y - 15 - 26.4F * static_cast<float>(rows_up)};
  };
  tap(at(0.1F, 0));
  tap(at(0.5F, 1));
  tap(at(0.1F, 2));
  drag(at(0.9F, 3), {0, at(0, 3).y});
  EXPECT_EQ(tab, 0U);
  EXPECT_EQ(level, 1U);
  EXPECT_FALSE(is_on);
  EXPECT_EQ(volume, 0);
}

TEST_F(Menu, AListScrollsByDraggingTheWheelAndTheFocusAndHidesTheRest) {
  ui.theme.button = {red, 0};
  open([&] {
    ui.scroll("list", 10, [&] {
      for (int row = 0; row < 50; ++row) noted(concat(row));
    });
  });
  const Box first = boxes["0"];
  EXPECT_NEAR(extent(renderer->screenshot(), red).max.y, first.min.y + 80, 2);
  tap(first.center() + Vec2{0, 112});
  drag(first.center() + Vec2{0, 56}, first.center() - Vec2{0, 84});
  EXPECT_THAT(pressed, ElementsAre());
  tap(first.center());
  send({.wheel = 7});
  tap(first.center());
  EXPECT_THAT(pressed, ElementsAre("5", "11"));

  for (int row = 0; row < 20; ++row) step({down});
  send({});
  EXPECT_NEAR(boxes["31"].max.y, first.min.y + 80, 0.1);
}

TEST_F(Menu, ATextFieldTakesTypingAndKeysOnTheScreenAndKeepsWholeCharacters) {
  std::string name = "Z";
  bool went_back = false;
  open([&] {
    ui.text_field("Name", name, 6);
    went_back = went_back || ui.cancelled();
  });
  send({.typed = "no"});
  accept(DeviceKind::keyboard);
  EXPECT_TRUE(ui.is_typing());
  send({.typed = "o\n\x1bëëë"});
  EXPECT_EQ(name, "Zoëë");
  send({.backspaces = 1});
  send({.cancel = true});
  EXPECT_EQ(name, "Zoë");
  EXPECT_FALSE(ui.is_typing() || went_back);

  accept();
  step({down, right});
  accept();
  send({.device = DeviceKind::pad, .tab = 1});
  step({});
  accept();
  send({.device = DeviceKind::pad, .cancel = true});
  step({});
  EXPECT_EQ(name, "ZoëwW");
  EXPECT_FALSE(ui.is_typing() || went_back);
  send({.cancel = true});
  EXPECT_TRUE(went_back);
}

TEST_F(Menu, ScalesTakesANineSliceThemeAndShrinksToFit) {
  Image frame = filled({6, 6}, red);
  fill(frame, {{2, 2}, {4, 4}}, blue);
  add_picture("frame", frame);
  ui.theme.panel = {.image = "frame", .border = 2, .pixel_units = 0.5F};
  float height = 6.8F;
  open([&] { ui.box(height); });
  EXPECT_EQ(extent(renderer->screenshot(), red), (IntBox{{176, 140}, {464, 220}}));
  EXPECT_EQ(extent(renderer->screenshot(), blue), (IntBox{{184, 148}, {456, 212}}));
  ui.scale = 2;
  send({});
  EXPECT_EQ(extent(renderer->screenshot(), red).size(), (Int2{576, 160}));
  height = 200;
  send({});
  send({});
  EXPECT_NEAR(extent(renderer->screenshot(), red).size().y, 356, 1);
}

TEST_F(Menu, ABarSlidesToItsValueAndStepsSound) {
  float health = 10;
  ui.theme.move_sound = "tick.wav";
  ui.theme.fill.radius = 0;
  open([&] {
    ui.bar("", health, 10, red);
    noted("one");
    noted("two");
  });
  const auto width = [&] {
    return static_cast<float>(extent(renderer->screenshot(), red).size().x) / boxes["one"].size().x;
  };
  EXPECT_NEAR(width(), 1, 0.01);
  health = 5;
  send({.move = down}, 0.05F);
  EXPECT_THAT(ui.sounds(), ElementsAre("tick.wav"));
  EXPECT_NEAR(width(), 0.79, 0.01);
  send({}, 1);
  EXPECT_NEAR(width(), 0.5, 0.01);
  EXPECT_THAT(ui.sounds(), ElementsAre());
}

TEST_F(Menu, EveryDeviceGivesItsInput) {
  Devices devices = *Devices::open(window, game.controls);
  VirtualPad pad;
  const auto next = [&](float seconds = 0.01F) { return devices.poll(), devices.menu_input(seconds); };
  next();
  pad.tap(SDL_CONTROLLER_BUTTON_A);
  const MenuInput first = next();
  EXPECT_TRUE(first.accept && first.device == DeviceKind::pad && first.pad_button == "a");
  pad.move(SDL_CONTROLLER_AXIS_LEFTY, 0.9F);
  EXPECT_THAT((std::array{next().move, next(0.3F).move, next(0.2F).move, next().move, next(0.1F).move}),
              ElementsAre(down, Int2{}, down, Int2{}, down));
  pad.move(SDL_CONTROLLER_AXIS_LEFTY, 0);

  std::array<SDL_Event, 4> events{};
  events[0].key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_LSHIFT}};
  events[1].text = {.type = SDL_TEXTINPUT, .text = "é"};
  events[2].tfinger = {.type = SDL_FINGERDOWN, .touchId = 1, .x = 0.5F, .y = 0.25F};
  events[3].tfinger = {.type = SDL_FINGERUP, .touchId = 1, .x = 0.5F, .y = 0.25F};
  devices.set_typing(true);
  for (SDL_Event& event : events) SDL_PushEvent(&event);
  const MenuInput last = next();
  EXPECT_EQ(last.key + last.typed, "leftshifté");
  EXPECT_TRUE(last.pressed && last.released && last.device == DeviceKind::touch);
  EXPECT_EQ(last.pointer, (Vec2{32, 16}));

  Controls changed = game.controls;
  changed.button("action", {.keys = {last.key}});
  EXPECT_EQ(to_string(devices.rebind(changed)), "");
  devices.forget_presses();
  EXPECT_TRUE(devices.take(0).button(0));
}

struct Vigour {
  std::int32_t points = 0;
  float most = 8;
};
ORRERY_DESCRIBE(Vigour, points, most);

TEST_F(Studio, ABarShowsAFieldOfItsEntityAndNamesAWrongOne) {
  add_markers(view);
  const Entity hero =
      world.spawn(Transform{{32, 32}}, Vigour{2}, Bar{"Vigour.points", "Vigour.most", {40, 4}, {0, -10}, red});
  EXPECT_EQ(extent(shoot(), red), (IntBox{{12, 20}, {22, 24}}));
  world.edit<Vigour>(hero).points = 8;
  EXPECT_TRUE(extent(shoot(), red).empty());
  world.edit<Bar>(hero).value = "Vigour.pints";
  shoot();
  EXPECT_THAT(to_string(game.content.take_reports()),
              testing::HasSubstr("\"Vigour.pints\", which is no component's number"));
}

TEST_F(Studio, FloatingTextRisesFadesAndIsTakenBackByARewind) {
  add_markers(view);
  Renderer renderer{window, view};
  const auto after = [&](int ticks, std::span<const Cue> cues = {}) {
    for (int tick = 0; tick < ticks; ++tick) game.step(world);
    renderer.draw({.world = world, .cues = cues});
    return extent(renderer.screenshot(), red);
  };
  const World before = world;
  const std::array cues{Cue{Any{FloatingText{"-12", {32, 50}, red, 20}}}};
  const IntBox first = after(1, cues);
  EXPECT_FALSE(first.empty());
  EXPECT_LT(after(10).max.y, first.max.y - 10);
  EXPECT_TRUE(after(60).empty());
  after(0, cues);
  world = before;
  EXPECT_TRUE(after(0).empty());
}

}  // namespace
}  // namespace orrery::test
