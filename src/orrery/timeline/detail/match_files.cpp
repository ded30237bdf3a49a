#include "orrery/timeline/detail/match_files.hpp"

#include <filesystem>

#include "orrery/archive/detail/file_names.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"

namespace orrery::online {
namespace {

namespace fs = std::filesystem;

/// "stem.ext", or else "stem-2.ext" and so on.
fs::path numbered(const std::string& folder, const std::string& stem, int number, const char* extension) {
  return (fs::path{folder} / (number == 1 ? stem + extension : concat(stem, '-', number, extension)))
      .lexically_normal();
}

/// Two peers on one machine may be at it together, and each gets its own.
Result<std::string> make_new_folder(const std::string& inside, const std::string& stem) {
  std::error_code error;
  fs::create_directories(inside, error);
  for (int number = 1; !error || error == std::errc::file_exists; ++number) {
    const fs::path folder = numbered(inside, stem, number, "");
    if (fs::create_directory(folder, error)) return folder.string();
    if (error && !archive::is_taken(folder.string())) break;
  }
  return Error{.file = inside, .message = "no folder can be made there: " + error.message()};
}

std::string differences_in(const DesyncReport& report) {
  constexpr std::size_t shown = 8;
  // The other's save is a stranger's, and has no reason to be much larger.
  const ReadOptions modest{
      .most_bytes = std::min(default_most_bytes, (std::size_t{64} << 20) + 4096 * std::min(report.host_save.size(),
                                                                                           report.guest_save.size()))};
  const Result<Save> host = Save::view(report.host_save, modest), guest = Save::view(report.guest_save, modest);
  const Result<std::vector<Difference>> found = !host    ? host.errors()
                                                : !guest ? guest.errors()
                                                         : diff(*host, *guest, shown);
  if (!found) return "; the worlds cannot be compared: " + archive::printable(to_string(found.errors()));

  const std::uint64_t host_tick = host->info().tick, guest_tick = guest->info().tick;
  std::string text = host_tick == report.tick && guest_tick == report.tick
                         ? "; just after it, from the host's world to the guest's:"
                         : concat("; the earliest worlds still kept are the host's of tick ", host_tick,
                                  " and the guest's of tick ", guest_tick, ':');
  for (const Difference& difference : *found) text += "\n  " + archive::printable(to_string(difference));
  return text;
}

}  // namespace

Recorder* MatchRecording::begin(const World& world) {
  if (std::exchange(has_earlier_part_, false)) set_earlier_part_aside();
  first_tick_ = world.tick();
  Result<Recorder> started = Recorder::start(world, {.path = path_, .starts_in_background = path_.empty()});
  if (started) return &recorder_.emplace(*std::move(started));
  note(started.errors());
  return std::exchange(path_, {}).empty() ? nullptr : begin(world);
}

void MatchRecording::set_earlier_part_aside() {
  const std::string aside = archive::next_part_of(path_);
  std::error_code error;
  fs::copy_file(path_, aside, error);
  if (!error) return;
  note({{.file = std::exchange(path_, {}),
         .message = concat("it ends early, as it could not be copied to ", aside, ": ", error.message())}});
}

void MatchRecording::finish(const World& world, bool is_kept) {
  if (recorder_ && !path_.empty()) {
    note(recorder_->finish(world));
    has_earlier_part_ = is_kept && world.tick() > first_tick_;
  }
  recorder_.reset();
}

Bytes MatchRecording::bytes(const World& world) {
  Result<Bytes> whole = recorder_ ? recorder_->bytes(world) : Bytes{};
  return whole ? *std::move(whole) : Bytes{};
}

Errors MatchRecording::take_errors() {
  if (recorder_) note(recorder_->take_errors());
  return std::exchange(errors_, {});
}

MatchEvent report_desync(const DesyncReport& report, const std::string& folder) {
  MatchEvent event{MatchEvent::Kind::desync,
                   concat("desync: tick ", report.tick - 1, " went differently for the host and ", report.guest)};
  if (!report.host_save.empty() && !report.guest_save.empty()) event.text += differences_in(report);
  if (folder.empty() || (report.host_save.empty() && report.guest_save.empty())) return event;

  const Result<std::string> made = make_new_folder(folder, concat("desync-", report.tick - 1));
  Errors errors = made.errors();
  for (const auto& [name, bytes] : {std::pair{"host.save", &report.host_save},
                                    {"guest.save", &report.guest_save},
                                    {"match.replay", &report.replay}}) {
    if (errors.empty() && !bytes->empty()) errors = write_file((fs::path{*made} / name).string(), *bytes);
  }
  if (made) event.path = *made;
  event.text += errors.empty() ? "\nThe worlds and the replay are in " + *made : "\n" + to_string(errors);
  return event;
}

Result<std::string> keep_save(const World& world, std::uint32_t peer_id, const MatchOptions& options) {
  const Result<Bytes> save = save_world(world, {.key = options.save_key}, {.label = "When the host went"});
  if (!save) return save.errors();
  std::error_code shown_by_writing;
  fs::create_directories(options.folder, shown_by_writing);
  fs::path path;
  for (int number = 1; path.empty() || archive::is_taken(path.string()); ++number) {
    path = numbered(options.folder, concat("match-tick-", world.tick(), "-guest-", peer_id), number, ".save");
  }
  if (Errors errors = write_file(path.string(), *save); !errors.empty()) return errors;
  return path.string();
}

}  // namespace orrery::online
