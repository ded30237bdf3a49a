#include "orrery/platform/program.hpp"

#include <SDL.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

namespace orrery {
namespace {

std::string take_path(char* from_sdl) {
  const std::unique_ptr<char, decltype(&SDL_free)> path{from_sdl, SDL_free};
  return path ? path.get() : "";
}

constexpr std::array crashes{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
std::array<struct sigaction, crashes.size()> earlier_actions;
std::string last_words;

void restore_actions() {
  for (std::size_t i = 0; i < crashes.size(); ++i) sigaction(crashes[i], &earlier_actions[i], nullptr);
}

/// A debugger, a sanitizer or a core dump then sees the crash as it was.
void on_crash(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, last_words.data(), last_words.size());
  restore_actions();
  raise(signal);
}

}  // namespace

std::string program_folder() { return take_path(SDL_GetBasePath()); }
std::string user_data_folder() { return take_path(SDL_GetPrefPath("", "orrery")); }

void say_on_crash(std::string text) {
  if (!last_words.empty()) restore_actions();
  last_words = std::move(text);
  if (last_words.empty()) return;
  struct sigaction action{};
  action.sa_handler = on_crash;
  for (std::size_t i = 0; i < crashes.size(); ++i) sigaction(crashes[i], &action, &earlier_actions[i]);
}

}  // namespace orrery
