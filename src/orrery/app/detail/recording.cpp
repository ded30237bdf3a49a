#include "orrery/app/detail/recording.hpp"

#include <cstdio>

#include "orrery/archive/files.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {
namespace {

constexpr const char* not_recorded = "This game is not being recorded";

}  // namespace

Recording::Recording(const Launch& launch, const DataFolder& folder, Notices& notices, Timeline& timeline,
                     const Replay* earlier)
    : folder_(folder),
      notices_(notices),
      timeline_(timeline),
      was_asked_for_(!launch.request.record.empty()),
      path_(was_asked_for_ ? launch.request.record : folder.new_recording()) {
  Result<Recorder> started = earlier ? Recorder::carry_on(*earlier, timeline.world(), {.path = path_})
                                     : Recorder::start(timeline.world(), {.path = path_});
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
