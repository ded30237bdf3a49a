#include "orrery/platform/program.hpp"

#include <SDL.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <memory>

#include "orrery/core/hash.hpp"
#include "orrery/core/message.hpp"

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

constexpr std::array stops{SIGINT, SIGTERM};
std::array<struct sigaction, stops.size()> actions_before_stops;
std::atomic<bool> stop_has_come = false;

}  // namespace

bool allow_open_files(unsigned count) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return false;
  if (limit.rlim_cur >= count) return true;
  limit.rlim_cur = count;
  return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

StopSignals::StopSignals() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { stop_has_come = true; };
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < stops.size(); ++i) sigaction(stops[i], &action, &actions_before_stops[i]);
}

StopSignals::~StopSignals() {
  // After one has come the program is on its way out, and a second should not turn that into a kill.
  if (stop_has_come.exchange(false)) return;
  for (std::size_t i = 0; i < stops.size(); ++i) sigaction(stops[i], &actions_before_stops[i], nullptr);
}

bool StopSignals::have_come() { return stop_has_come; }

std::string user_token(const std::string& purpose) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::string machine;  // Where there is one, it keeps the rest from being guessed.
  std::getline(std::ifstream{"/etc/machine-id"}, machine);
  const std::string whole = concat(purpose, '\n', std::string_view{host.data()}, '\n', getuid(), '\n', machine);
  return concat(hash_bytes(whole.data(), whole.size()));
}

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
