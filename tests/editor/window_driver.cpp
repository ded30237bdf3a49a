#include "window_driver.hpp"

#include <SDL.h>

#include <thread>

#include "orrery/app/detail/window/station.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/editor/detail/marks.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::test {
namespace {

std::function<void(Driver&)> current_script;

const editor::Mark* find_mark(std::string_view name, std::size_t which) {
  for (const editor::Mark& mark : editor::marks()) {
    const bool fits = name.ends_with('*') ? mark.name.starts_with(name.substr(0, name.size() - 1)) : mark.name == name;
    if (fits && which-- == 0) return &mark;
  }
  return nullptr;
}

Uint32 window_id() { return SDL_GetWindowID(SDL_GL_GetCurrentWindow()); }
void push(SDL_Event event) { SDL_PushEvent(&event); }

}  // namespace

void Driver::run() {
  // Filling its pixels is most of what a frame costs without a GPU.
  gui.draws_pixels = false;
  settle();
  current_script(*this);
}

bool Driver::sees(std::string_view name) const { return find_mark(name, 0) != nullptr; }

Box Driver::place_of(std::string_view name, std::size_t which) {
  for (int scrolled = 0; scrolled < 40; ++scrolled) {
    const editor::Mark* mark = find_mark(name, which);
    if (!mark) break;
    if (mark->clip.contains(mark->area.center()) || name == "plane") return mark->area;
    const int way = mark->area.center().y < mark->clip.min.y ? 2 : -2;
    move_to({mark->clip.min.x + 3, mark->clip.center().y});
    wheel(way);
  }
  picture("failure");
  std::string all;
  for (const editor::Mark& mark : editor::marks()) all += mark.name + " | ";
  fail(concat("the editor shows no \"", name, "\" within reach; it has ", all));
}

Vec2 Driver::in_scene(Vec2 point) {
  const Box plane = place_of("plane");
  return plane.min + point * plane.size() / 1024;
}

void Driver::frames(int count) {
  for (; count > 0; --count) {
    desk.station.screen.begin_frame();
    frame(1.0F / 60);
  }
}

void Driver::until(const std::function<bool()>& holds, int most_frames) {
  for (; !holds(); frames(1)) {
    if (--most_frames < 0) picture("failure");
    require(most_frames >= 0, "what the test waited for did not happen");
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
}

void Driver::move_to(Vec2 point) {
  mouse_ = point;
  push({.motion = {
            .type = SDL_MOUSEMOTION, .windowID = window_id(), .x = math::to_int(point.x), .y = math::to_int(point.y)}});
  frames(1);
}

void Driver::set_button(int button, bool is_down) {
  push({.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .windowID = window_id(),
                   .button = static_cast<Uint8>(button),
                   .state = static_cast<Uint8>(is_down),
                   .x = math::to_int(mouse_.x),
                   .y = math::to_int(mouse_.y)}});
}

void Driver::click_at(Vec2 point, int button, int times) {
  move_to(point);
  // Frames are short here, so two clicks would always make a double one.
  ImGui::GetIO().MouseDoubleClickTime = times > 1 ? 0.3F : 0;
  for (; times > 0; --times) {
    set_button(button, true);
    set_button(button, false);
  }
  settle();
}

void Driver::drag(Vec2 from, Vec2 to, int button) {
  move_to(from);
  ImGui::GetIO().MouseDoubleClickTime = 0;
  set_button(button, true);
  frames(1);
  for (const float share : {0.3F, 0.7F, 1.0F}) move_to(lerp(from, to, share));
  set_button(button, false);
  settle();
}

void Driver::wheel(int steps) {
  push({.wheel = {.type = SDL_MOUSEWHEEL, .windowID = window_id(), .y = steps, .preciseY = static_cast<float>(steps)}});
  frames(2);
}

void Driver::set_key(std::string_view key, bool is_down) {
  const unsigned bit = key == "ctrl" ? KMOD_LCTRL : key == "shift" ? KMOD_LSHIFT : key == "alt" ? KMOD_LALT : KMOD_NONE;
  modifiers_ = is_down ? modifiers_ | bit : modifiers_ & ~bit;
  const SDL_Keycode code = SDL_GetKeyFromName(concat(bit != 0 ? "left " : "", key).c_str());
  require(code != SDLK_UNKNOWN, "there is no such key");
  push({.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                .windowID = window_id(),
                .state = static_cast<Uint8>(is_down),
                .keysym = {SDL_GetScancodeFromKey(code), code, static_cast<Uint16>(modifiers_)}}});
}

void Driver::press(std::string_view keys) {
  const std::size_t plus = keys.find('+');
  set_key(keys.substr(0, plus), true);
  if (plus != keys.npos) press(keys.substr(plus + 1));
  set_key(keys.substr(0, plus), false);
  settle();
}

void Driver::type(std::string_view text) {
  while (!text.empty()) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT, .windowID = window_id()}};
    std::size_t count = math::min(text.size(), sizeof(event.text.text) - 1);
    while (count < text.size() && (text[count] & 0xc0) == 0x80) --count;
    text.remove_prefix(text.copy(event.text.text, count));
    push(event);
  }
  settle();
}

void Driver::fill(std::string_view name, std::string_view text, std::size_t which) {
  click(name, which);
  press("ctrl+a");
  text.empty() ? press("delete") : type(text);
  press("return");
}

void Driver::choose(std::string_view name, std::string_view option, std::size_t which) {
  click(name, which);
  type(option);
  press("return");
}

Entity Driver::named(Name name) const { return find_named(desk.world(), name, desk.level()); }

void Driver::picture(const std::string& name) {
  const char* pictures = SDL_getenv("ORRERY_PICTURES");
  if (!pictures) return;
  gui.draws_pixels = true;
  frames(1);
  gui.draws_pixels = false;
  write_png(gui.screenshot(), concat(pictures, '/', name, ".png"));
}

app::OpenTools driven_by(std::function<void(Driver&)> script) {
  current_script = std::move(script);
  return [](app::Station& station) -> std::unique_ptr<app::Tools> { return std::make_unique<Driver>(station); };
}

}  // namespace orrery::test
