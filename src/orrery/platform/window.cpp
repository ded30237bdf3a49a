#include "orrery/platform/window.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <string_view>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
/// SDL unloads its drivers as it stops, and what their statics hold would then look leaked, from code with no name for
/// a suppression to match. So under the sanitizer they stay.
extern "C" int dlclose(void* /*library*/) { return 0; }
#endif

namespace orrery {
namespace {

Error window_error() {
  return {.message = concat("cannot open a window with OpenGL 3.3: ", SDL_GetError(),
                            "; with no GPU, install Mesa (libegl1 and libgl1-mesa-dri)")};
}

SDL_Rect place_for(const WindowOptions& options) {
  SDL_Rect display;
  if (options.placement == Placement::middle || SDL_GetDisplayUsableBounds(0, &display) != 0)
    return {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.size.x, options.size.y};
  constexpr int gap = 8;
  const int width = math::clamp(display.w / 2 - 2 * gap, 1, options.size.x);
  const int height = math::max(options.size.y * width / options.size.x, 1);
  const int middle = display.x + display.w / 2;
  return {options.placement == Placement::left ? middle - gap - width : middle + gap,
          display.y + math::max(display.h - height, 0) / 2, width, height};
}

}  // namespace

struct Window::State {
  SDL_Window* window = nullptr;
  SDL_GLContext context = nullptr;
  bool has_video = false, has_display = false, has_vsync = false;

  ~State() {
    if (context) SDL_GL_DeleteContext(context);
    if (window) SDL_DestroyWindow(window);
    if (has_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }

  bool start_video(bool hidden) {
    // SDL's own choice of driver ends with the offscreen one. Where Wayland cannot be, trying it prints an error.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") &&
        std::string_view{SDL_GetPlatform()} == "Linux") {
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,KMSDRM,offscreen", SDL_HINT_DEFAULT);
    }
    if (hidden) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (hidden) SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    has_display = has_video && std::string_view{SDL_GetCurrentVideoDriver()} != "offscreen";
    return has_video;
  }
};

Result<Window> Window::open(const WindowOptions& options) {
  require(SDL_WasInit(SDL_INIT_VIDEO) == 0, "only one Window may be open at a time");
  auto state = std::make_unique<State>();
  // A hidden window has no loop to read the quit event that SDL would turn Ctrl+C into.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, options.hidden ? "1" : "0");
  if (!state->start_video(options.hidden)) return window_error();

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  const SDL_Rect place = place_for(options);
  state->window = SDL_CreateWindow(options.title.c_str(), place.x, place.y, place.w, place.h,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!state->window) return window_error();
  state->context = SDL_GL_CreateContext(state->window);
  if (!state->context) return window_error();
  state->has_vsync = state->has_display && SDL_GL_SetSwapInterval(1) == 0;
  SDL_StopTextInput();  // Or an input method would take keys that are meant for the game.
  return Window{std::move(state)};
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window::~Window() = default;

bool Window::is_on_this_thread() { return SDL_GL_GetCurrentContext() != nullptr; }
bool Window::has_display() const { return state_->has_display; }
bool Window::has_vsync() const { return state_->has_vsync; }

Int2 Window::size() const {
  Int2 size;
  SDL_GL_GetDrawableSize(state_->window, &size.x, &size.y);
  return size;
}

float Window::pixel_density() const {
  int width = 0;
  SDL_GetWindowSize(state_->window, &width, nullptr);
  return width > 0 ? static_cast<float>(size().x) / static_cast<float>(width) : 1;
}

void Window::present() {
  if (state_->has_display) SDL_GL_SwapWindow(state_->window);
}

bool Window::is_fullscreen() const { return (SDL_GetWindowFlags(state_->window) & SDL_WINDOW_FULLSCREEN) != 0; }

void Window::toggle_fullscreen() {
  SDL_SetWindowFullscreen(state_->window, is_fullscreen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool Window::copy_to_clipboard(const std::string& text) { return SDL_SetClipboardText(text.c_str()) == 0; }

std::string Window::clipboard() const {
  return std::unique_ptr<char, void (*)(void*)>{SDL_GetClipboardText(), SDL_free}.get();
}

GpuInfo Window::gpu() const {
  const auto get_string = reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
  const auto get_integer = reinterpret_cast<decltype(&glGetIntegerv)>(SDL_GL_GetProcAddress("glGetIntegerv"));
  const auto get_item = reinterpret_cast<PFNGLGETSTRINGIPROC>(SDL_GL_GetProcAddress("glGetStringi"));
  const auto text = [](const GLubyte* bytes) { return std::string{reinterpret_cast<const char*>(bytes)}; };

  GpuInfo info{text(get_string(GL_RENDERER)), text(get_string(GL_VERSION)), {}};
  GLint count = 0;
  get_integer(GL_NUM_EXTENSIONS, &count);
  for (GLint index = 0; index < count; ++index) info.extensions.push_back(text(get_item(GL_EXTENSIONS, index)));
  return info;
}

}  // namespace orrery
