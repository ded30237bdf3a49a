#include "orrery/app/detail/commands/outputs.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include <filesystem>

#include "orrery/archive/detail/file_names.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

bool are_one_file(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code error;
  if (fs::equivalent(a, b, error)) return true;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a), error);
  return !error && resolved == fs::weakly_canonical(fs::absolute(b), error);
}

/// An empty file, as `mktemp` makes, is nothing to lose.
bool holds_anything(const std::string& path) {
  std::error_code absent;
  return fs::file_size(path, absent) > 0 && !absent;
}

Errors check_replay_replaceable(const std::string& path, const Game& game) {
  const Result<Replay> replay = Replay::open(path);
  if (!replay || replay->identity().game.view() == game.name) return replay.errors();
  return {{.file = path, .message = concat("it is a replay of \"", replay->identity().game, '"')}};
}

void refuse_to_replace(const char* option, const Errors& causes) {
  if (causes.empty()) return;
  fail(concat(to_string(causes), '\n', option, " leaves it alone; name another file, or remove that one first"));
}

/// A replay that was never closed is all that is left of a run that crashed or was killed.
void set_aside_if_cut_short(const fs::path& path) {
  if (Replay::open(path.string())->closed()) return;
  std::error_code error;
  const std::string aside = archive::next_part_of(path.string());
  fs::rename(path, aside, error);
  if (error) {
    const std::string why = concat("it was cut short, and cannot be kept as ", aside, ": ", error.message());
    refuse_to_replace("--record", {{.file = path.string(), .message = why}});
  }
  fmt::print(stderr, "{} was cut short, so it is kept as {}\n", path.string(), aside);
}

}  // namespace

void check_outputs(const Launch& launch) {
  const Request& request = launch.request;
  using Named = std::pair<const char*, const std::string&>;
  const std::array<Named, 6> files{{{"--save", request.save},
                                    {"--record", request.record},
                                    {"--screenshot", request.screenshot},
                                    {"--capture", request.capture},
                                    {"--load", request.load},
                                    {"replay", request.file}}};
  constexpr std::size_t written = 4;
  for (std::size_t i = 0; i < written; ++i) {
    for (std::size_t j = i + 1; j < files.size(); ++j) {
      if (!are_one_file(files[i].second, files[j].second)) continue;
      throw WrongUsage{concat(files[i].first, " would replace the file that ", files[j].first,
                              j < written ? " writes" : " reads", "; name another")};
    }
    if (!files[i].second.empty()) fail_on(check_writable(files[i].second));
  }
  if (holds_anything(request.save)) {
    refuse_to_replace("--save", check_save_replaceable(request.save, launch.game, launch.data.key));
    refuse_to_replace("--save", Save::open(request.save, {.key = launch.data.key})->load(launch.game).errors());
  }
  if (holds_anything(request.record)) {
    refuse_to_replace("--record", check_replay_replaceable(request.record, launch.game));
    set_aside_if_cut_short(request.record);
  }
}

Errors record_start_of(const Launch& launch, const Playback& playback) {
  if (launch.request.record.empty()) return {};
  Result<Recorder> recorder = Recorder::carry_on(playback.replay(), playback.world(), {.path = launch.request.record});
  return recorder ? recorder->finish(playback.world()) : recorder.errors();
}

void print_checksum(std::uint64_t tick, std::uint64_t checksum) {
  fmt::print("tick {} checksum {:016x}\n", tick, checksum);
}

Errors write_save(const Launch& launch, const World& world, const SaveCover& cover) {
  const std::string& path = launch.request.save;
  if (path.empty()) return {};
  const Result<Bytes> bytes = save_world(world, {.key = launch.data.key}, cover);
  Errors errors = bytes ? write_file(path, *bytes) : Errors{bytes.errors()};
  for (Error& error : errors) error.file = path;
  return errors;
}

Errors write_screenshot(const Launch& launch, const Renderer& renderer) {
  Errors errors = launch.game.content.take_reports();
  append(errors, write_png(renderer.screenshot(), launch.request.screenshot));
  return errors;
}

Errors write_last_frame(const Launch& launch, Screen& screen, const World& world,
                        Delegate<void(Image* thumbnail)> draw) {
  const Request& request = launch.request;
  SaveCover cover{.saved_at = std::time(nullptr)};
  if (!request.save.empty() || !request.screenshot.empty()) {
    draw(nullptr);  // It may ask for images that are not there yet.
    screen.content.loader.finish();
    draw(&cover.thumbnail);
  }
  Errors errors = request.screenshot.empty() ? Errors{} : write_screenshot(launch, screen.renderer);
  append(errors, write_save(launch, world, cover));
  return errors;
}

void end_with(const Launch& launch, const World& world, Errors errors) {
  append(errors, write_save(launch, world));
  fail_on(errors);
  print_checksum(world.tick(), world.checksum());
}

void end_in_window(const Launch& launch, Screen& screen, const World& world, Errors errors,
                   Delegate<void(Image* thumbnail)> draw) {
  append(errors, write_last_frame(launch, screen, world, draw));
  fail_on(errors);
  print_checksum(world.tick(), world.checksum());
}

}  // namespace orrery::app
