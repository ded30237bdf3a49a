#include "orrery/platform/devices.hpp"

#include <SDL.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <optional>

#include "platform/virtual_pad.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void key(SDL_Scancode code, bool down) {
  SDL_Event event{};
  event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.keysym = {.scancode = code, .sym = SDLK_SEMICOLON};  // As on some other layout.
  SDL_PushEvent(&event);
}

void tap(SDL_Scancode code) {
  key(code, true);
  key(code, false);
}

void finger(Uint32 type, SDL_FingerID id, Vec2 place) {
  SDL_Event event{.tfinger = {.type = type, .touchId = 1, .fingerId = id, .x = place.x, .y = place.y}};
  SDL_PushEvent(&event);
}

void click(Uint32 mouse, Int2 at) {
  SDL_Event event{
      .button = {.type = SDL_MOUSEBUTTONDOWN, .which = mouse, .button = SDL_BUTTON_LEFT, .x = at.x, .y = at.y}};
  SDL_PushEvent(&event);
}

class Playing : public testing::Test {
 protected:
  void open(Seats seats = {}) { devices.emplace(*Devices::open(window, controls, seats)); }

  InputFrame tick(std::uint32_t seat = 0) {
    devices->poll();
    return devices->take(seat);
  }
  /// Whether "action" is held on each of the next ticks: "#.." for the first alone.
  std::string action(int ticks) {
    std::string held;
    while (ticks-- > 0) held += tick().button(0) ? '#' : '.';
    return held;
  }
  /// The same for each seat, on the next tick.
  std::string acting() {
    devices->poll();
    std::string held;
    for (std::uint32_t seat = 0; seat < devices->seats_taken(); ++seat)
      held += devices->take(seat).button(0) ? '#' : '.';
    return held;
  }
  template <class Press>
  std::string who(Press press) {
    devices->poll();
    devices->forget_presses();
    press();
    return acting();
  }
  std::string who_has(VirtualPad& pad) {
    return who([&] { pad.tap(SDL_CONTROLLER_BUTTON_A); });
  }
  std::string who_has(SDL_Scancode code) {
    return who([code] { tap(code); });
  }

  Window window = *Window::open({.size = {400, 200}, .hidden = true});
  Controls controls;
  std::optional<Devices> devices;
};

TEST_F(Playing, HasAWindowWithAGpuAndNoDisplay) {
  EXPECT_FALSE(window.has_display());
  EXPECT_EQ(window.size(), (Int2{400, 200}));
  EXPECT_FALSE(window.gpu().name.empty());
  EXPECT_FALSE(window.gpu().extensions.empty());
  EXPECT_THAT(fault_of([] { (void)Window::open(); }), HasSubstr("only one Window"));
}

TEST_F(Playing, AKeyPressedAndReleasedBetweenTwoTicksIsSeen) {
  open();
  tap(SDL_SCANCODE_SPACE);
  devices->poll();
  devices->poll();
  EXPECT_EQ(action(3), "#..");

  key(SDL_SCANCODE_SPACE, true);
  EXPECT_EQ(action(2), "##");
  key(SDL_SCANCODE_SPACE, false);
  key(SDL_SCANCODE_SPACE, true);
  EXPECT_EQ(action(3), ".##");

  tap(SDL_SCANCODE_A);
  EXPECT_EQ(tick().axis(0), (Vec2{-1, 0}));
  EXPECT_EQ(tick().axis(0), Vec2{});
}

TEST_F(Playing, ABurstOfPressesEndsSoonInTheKeysRealPosition) {
  open();
  bool down = false;
  EXPECT_TRUE(rc::check([&] {
    const bool was = down;
    const int changes = *rc::gen::inRange(1, 12);
    for (int change = 0; change < changes; ++change) key(SDL_SCANCODE_SPACE, down = !down);
    const std::string held = action(5);
    for (int at = 0; at < std::min(changes, 3); ++at) RC_ASSERT((held[at] == '#') == (was == (at % 2 == 1)));
    RC_ASSERT(held.substr(3) == (down ? "##" : ".."));
  }));
}

TEST_F(Playing, KeysMakeAnAxisNoLongerThanOne) {
  open();
  key(SDL_SCANCODE_W, true);
  key(SDL_SCANCODE_RIGHT, true);
  EXPECT_LT(distance(tick().axis(0), normalized({1, -1})), 1e-4);
  key(SDL_SCANCODE_A, true);
  EXPECT_EQ(tick().axis(0), (Vec2{0, -1}));
}

TEST_F(Playing, LosingTheFocusReleasesEverything) {
  open();
  VirtualPad pad;
  devices->poll();
  key(SDL_SCANCODE_SPACE, true);
  key(SDL_SCANCODE_R, true);
  click(0, {});
  finger(SDL_FINGERDOWN, 1, {0.9F, 0.5F});
  pad.set(SDL_CONTROLLER_BUTTON_A, true);
  pad.move(SDL_CONTROLLER_AXIS_LEFTX, 1);
  EXPECT_EQ(action(1), "#");
  SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
  SDL_PushEvent(&event);
  const InputFrame frame = tick();
  EXPECT_EQ(frame, InputFrame{.pointer = frame.pointer});
  EXPECT_FALSE(devices->held(EngineKey::rewind));
}

TEST_F(Playing, TheMousePointsIntoTheWorld) {
  open();
  click(SDL_TOUCH_MOUSEID, {1, 1});
  EXPECT_EQ(action(1), ".");
  click(0, {30, 40});
  devices->poll();
  const InputFrame frame = devices->take(0, [](Vec2 pixel) { return pixel / 2 + Vec2{100, 0}; });
  EXPECT_TRUE(frame.button(0));
  EXPECT_EQ(frame.pointer, (Vec2{115, 20}));
}

TEST_F(Playing, OneThumbSteersWhileTheOtherActs) {
  open();
  finger(SDL_FINGERDOWN, 1, {0.25F, 0.5F});
  finger(SDL_FINGERMOTION, 1, {0.75F, 0.5F});
  InputFrame frame = tick();
  EXPECT_EQ(frame.axis(0), (Vec2{1, 0}));
  EXPECT_FALSE(frame.button(0)) << "a finger belongs to the side where it came down";
  finger(SDL_FINGERMOTION, 1, {0.65F, 0.5F});
  finger(SDL_FINGERDOWN, 2, {0.9F, 0.25F});
  frame = tick();
  EXPECT_NEAR(frame.axis(0).x, -1, 1e-3);
  EXPECT_TRUE(frame.button(0));
  EXPECT_EQ(frame.pointer, (Vec2{360, 50}));
  finger(SDL_FINGERUP, 1, {});
  finger(SDL_FINGERUP, 2, {});
  EXPECT_EQ(tick(), InputFrame{});
}

TEST_F(Playing, APadHasARoundDeadZoneTriggersAndRumble) {
  controls.button("action", {.pad = "righttrigger"});
  open();
  std::optional<VirtualPad> pad{std::in_place};
  devices->poll();
  pad->move(SDL_CONTROLLER_AXIS_LEFTX, 0.12F);
  pad->move(SDL_CONTROLLER_AXIS_LEFTY, 0.12F);
  EXPECT_EQ(tick().axis(0), Vec2{});
  pad->move(SDL_CONTROLLER_AXIS_LEFTX, 0.588F);
  EXPECT_LT(distance(tick().axis(0), {0.49F, 0.1F}), 6e-3) << "a small part is kept once the whole is past the zone";

  pad->move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
  EXPECT_EQ(action(1), "#");
  devices->rumble(0, 0.5F, 1);
  EXPECT_EQ(pad->rumble, 32767);
  pad.reset();
  EXPECT_EQ(tick(), InputFrame{});
}

TEST_F(Playing, ALonePlayerHasEveryDevice) {
  open();
  VirtualPad first, second;
  EXPECT_THAT((std::array{who_has(SDL_SCANCODE_SPACE), who_has(SDL_SCANCODE_RETURN), who_has(first), who_has(second)}),
              testing::Each("#"));
  EXPECT_EQ(who([&] { second.tap(SDL_CONTROLLER_BUTTON_START), tap(SDL_SCANCODE_F2); }), ".");
}

TEST_F(Playing, SeveralShareTheKeyboardAndAPadGoesToWhoeverHasNothing) {
  open({3, 3});
  EXPECT_EQ(who_has(SDL_SCANCODE_SPACE), "#..");
  EXPECT_EQ(who_has(SDL_SCANCODE_RETURN), ".#.");
  std::optional<VirtualPad> first{std::in_place};
  VirtualPad second;
  EXPECT_EQ(who_has(*first), "..#");
  EXPECT_EQ(who_has(second), "#..");
  devices->rumble(2, 1, 1);
  EXPECT_EQ(first->rumble, 65535);
  EXPECT_EQ(second.rumble, 0);

  first.reset();
  EXPECT_EQ(who_has(second), "#..");
  first.emplace();
  EXPECT_EQ(who_has(*first), "..#");
}

TEST_F(Playing, OthersDropInAndTheFirstKeepsWhatTheyPlayWith) {
  open({1, 4});
  VirtualPad own, guest, late;
  EXPECT_EQ(who([&] { own.tap(SDL_CONTROLLER_BUTTON_START); }), ".") << "the first Start is the lone player's";
  EXPECT_EQ(who_has(guest), "#");
  EXPECT_EQ(who([&] { guest.tap(SDL_CONTROLLER_BUTTON_START); }), "..");
  EXPECT_EQ(who_has(own), "#.");
  EXPECT_EQ(who_has(guest), ".#");
  EXPECT_EQ(who_has(late), "..");
  EXPECT_EQ(who_has(SDL_SCANCODE_RETURN), "..");

  EXPECT_EQ(who_has(SDL_SCANCODE_F2), "...");
  EXPECT_EQ(who_has(SDL_SCANCODE_RETURN), "..#");
  EXPECT_EQ(who_has(SDL_SCANCODE_F2), "....");
  EXPECT_EQ(who_has(SDL_SCANCODE_RETURN), "...#");
  EXPECT_EQ(who([&] { late.tap(SDL_CONTROLLER_BUTTON_START); }), "....");
}

TEST_F(Playing, TheEngineHasOnlyTheKeysThatTheGameLeaves) {
  controls.button("reload", {.keys = {"r escape"}});
  open();
  VirtualPad pad;
  const auto rewinds = [&] { return devices->poll(), devices->held(EngineKey::rewind); };
  tap(SDL_SCANCODE_R);
  tap(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(rewinds());
  EXPECT_FALSE(devices->pressed(EngineKey::menu));
  tap(SDL_SCANCODE_BACKSPACE);
  EXPECT_TRUE(rewinds());
  EXPECT_FALSE(rewinds());
  pad.set(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
  EXPECT_TRUE(rewinds() && rewinds());

  SDL_Event quit{.type = SDL_QUIT};
  SDL_PushEvent(&quit);
  key(SDL_SCANCODE_F12, true);
  devices->poll();
  EXPECT_TRUE(devices->pressed(EngineKey::close) && devices->pressed(EngineKey::screenshot));
  key(SDL_SCANCODE_F12, true);
  devices->poll();
  EXPECT_FALSE(devices->pressed(EngineKey::screenshot)) << "a key that repeats is not pressed again";
}

TEST(Bindings, ThatAreWrongAreAllReportedWithTheirMend) {
  Controls controls;
  controls.button("fine",
                  {.keys = {"LeftShift  ctrl enter keypad1 / 1", ""}, .pad = "dpup lefttrigger", .touch = "any"});
  EXPECT_EQ(check_bindings(controls), Errors{});
  controls.button("jump", {.keys = {"spce"}, .pad = "leftshouldr", .mouse = "wheel"});
  controls.axis("aim", {.keys = {"i j k"}, .dead_zone = 1});
  std::vector<std::string> messages;
  for (const Error& error : check_bindings(controls)) messages.push_back(to_string(error));
  EXPECT_THAT(messages,
              ElementsAre(R"(button "jump": there is no key called "spce"; did you mean space?)",
                          HasSubstr("did you mean leftshoulder?"), HasSubstr("the choices are left, middle, right"),
                          HasSubstr(R"(axis "aim": "i j k" must name four keys)"), HasSubstr("dead zone")));
}

}  // namespace
}  // namespace orrery::test
