#include "orrery/app/detail/recording.hpp"

#include <cstdio>

#include "orrery/archive/files.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {
namespace {

constexpr const char* not_recorded = "This game is not being recorded";

}  // namespace

Recording::Recording(const Launch& launch, const DataFolder& folder, Notices& notices, Timeline& timeline,
                     const Replay* earlier, bool follows_a_load)
    : folder_(folder),
      notices_(notices),
      timeline_(timeline),
      was_asked_for_(!launch.request.record.empty()),
      path_(was_asked_for_ ? launch.request.record : folder.new_recording()) {
  const RecorderOptions options{.path = path_, .starts_in_background = follows_a_load && !was_asked_for_};
  Result<Recorder> started =
      earlier ? Recorder::carry_on(*earlier, timeline.world(), options) : Recorder::start(timeline.world(), options);
  if (!started) {
    notices_.fail(not_recorded, started.errors());
    return;
  }
  timeline.record_to(&recorder_.emplace(std::move(*started)));
  std::fprintf(stderr, "recording to %s\n", path_.c_str());
  whereabouts_ = "\nA replay that leads up to this is in " + path_;
  say_on_crash(concat("The game has crashed.", whereabouts_, '\n'));
}

Recording::~Recording() {
  timeline_.record_to(nullptr);
  say_on_crash({});
}

void Recording::show_failures() {
  if (!recorder_) return;
  if (const Errors errors = recorder_->take_errors(); !errors.empty()) notices_.fail(not_recorded, errors);
}

std::optional<Recorder> Recording::finish_in_background() {
  if (!recorder_ || was_asked_for_) {
    warn_of(finish());
    return std::nullopt;
  }
  timeline_.record_to(nullptr);
  recorder_->finish_in_background(timeline_.world());
  return std::exchange(recorder_, std::nullopt);
}

Errors Recording::finish() {
  if (!recorder_) return was_asked_for_ ? Errors{{.file = path_, .message = "nothing was recorded"}} : Errors{};
  timeline_.record_to(nullptr);
  whereabouts_.clear();
  Errors errors = recorder_->finish(timeline_.world());
  recorder_.reset();
  if (!was_asked_for_) {
    warn_of(errors);
    return {};
  }
  if (errors.empty()) {
    const Result<Bytes> bytes = read_file(path_);
    warn_of(bytes ? write_file(folder_.new_recording(), *bytes) : bytes.errors());
  }
  return errors;
}

}  // namespace orrery::app
