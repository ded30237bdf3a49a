#include "orrery/app/detail/player/recording.hpp"

#include <cstdio>

#include "orrery/platform/program.hpp"

namespace orrery::app {
namespace {

constexpr const char* not_recorded = "This game is not being recorded";

void mention(const std::string& whereabouts) { say_on_crash(concat("The game has crashed.", whereabouts, '\n')); }

}  // namespace

std::string announce_recording(const std::string& path) {
  std::fprintf(stderr, "recording to %s\n", path.c_str());
  std::string whereabouts = "\nA replay that leads up to this is in " + path;
  mention(whereabouts);
  return whereabouts;
}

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
  whereabouts_ = announce_recording(path_);
}

Recording::~Recording() {
  timeline_.record_to(nullptr);
  say_on_crash({});
}

void Recording::mention_on_crash() const {
  if (!whereabouts_.empty()) mention(whereabouts_);
}

void Recording::show_failures() {
  if (!recorder_) return;
  if (const Errors errors = recorder_->take_errors(); !errors.empty()) notices_.fail(not_recorded, errors);
}

Result<Bytes> Recording::so_far() {
  return recorder_ ? recorder_->bytes(timeline_.world()) : Error{.message = not_recorded};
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
  if (errors.empty()) warn_of(folder_.keep_copy_of(path_));
  return errors;
}

}  // namespace orrery::app
