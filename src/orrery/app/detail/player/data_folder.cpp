#include "orrery/app/detail/player/data_folder.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <random>

#include "orrery/archive/detail/file_names.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t recordings_kept = 10;
constexpr const char* project_note = "project.txt";

std::string root_for(const Request& request) {
  if (std::string chosen = chosen_data_root(request); !chosen.empty()) return chosen;
  const std::string usual = user_data_folder();
  // Saves must go somewhere that the player can find again.
  return usual.empty() ? "orrery-data" : usual;
}

std::string folder_name_of(const Launch& launch) {
  // Players look for this folder, and capitals would be escaped.
  if (launch.is_named) return archive::to_file_name(ascii::lower_case(launch.game.name));
  const std::uint64_t place = hash_bytes(launch.project.data(), launch.project.size());
  return archive::to_file_name(concat(ascii::lower_case(fs::path{launch.project}.stem().string()), '-', place));
}

bool is_named_by_engine(const fs::path& file) {
  std::string name = file.filename().string();
  std::ranges::replace_if(name, ascii::is_digit, '#');
  // A match that is interrupted leaves its recording in parts.
  return name == "####-##-##_######_####.replay" ||
         (name.starts_with("####-##-##_######_####.part#") && name.ends_with("#.replay"));
}

}  // namespace

std::string chosen_data_root(const Request& request) {
  const char* variable = std::getenv("ORRERY_DATA");
  return request.data_folder.empty() && variable ? variable : request.data_folder;
}

DataFolder::DataFolder(const Launch& launch)
    : path_((fs::absolute(root_for(launch.request)) / folder_name_of(launch)).string()),
      project_(launch.project),
      unsaved_work_((fs::path{path_}.parent_path() / ".unsaved" / concat(hash_text(launch.assets))).string()) {}

Errors DataFolder::make() const {
  std::error_code error;
  fs::create_directories(fs::path{path_} / "replays", error);
  if (error) return {{.file = path_, .message = "the data folder cannot be made: " + error.message()}};
  return project_.empty() ? Errors{} : write_file(concat(path_, '/', project_note), std::as_bytes(std::span{project_}));
}

std::string DataFolder::new_recording() const {
  const fs::path folder = fs::path{path_} / "replays";
  std::vector<std::pair<fs::file_time_type, fs::path>> old;
  std::error_code error, ignored;
  for (fs::directory_iterator at{folder, error}, end; !error && at != end; at.increment(error)) {
    if (is_named_by_engine(at->path())) old.emplace_back(at->last_write_time(ignored), at->path());
  }
  std::ranges::sort(old, std::greater{});
  for (std::size_t i = recordings_kept - 1; i < old.size(); ++i) fs::remove(old[i].second, ignored);
  return new_replay_in(folder.string());
}

std::string new_replay_in(const std::string& folder) {
  // The last part keeps two windows apart.
  const std::string now = local_time(std::time(nullptr), "%Y-%m-%d_%H%M%S_");
  for (std::random_device random;;) {
    const fs::path path = fs::path{folder} / concat(now, 1000 + random() % 9000, ".replay");
    if (std::error_code ignored; !fs::exists(path, ignored)) return path.string();
  }
}

Errors DataFolder::keep_copy_of(const std::string& recording) const {
  const Result<Bytes> bytes = read_file(recording);
  return bytes ? write_file(new_recording(), *bytes) : bytes.errors();
}

std::string DataFolder::project_of(const std::string& file) {
  const fs::path note = fs::absolute(file).lexically_normal().parent_path().parent_path() / project_note;
  const Result<Bytes> bytes = read_file(note.string(), 4096);
  return bytes ? std::string{reinterpret_cast<const char*>(bytes->data()), bytes->size()} : "";
}

std::string local_time(std::int64_t seconds, const char* format) {
  const auto time = static_cast<std::time_t>(seconds);
  const std::tm* parts = std::localtime(&time);
  std::array<char, 64> text{};
  return {text.data(), parts ? std::strftime(text.data(), text.size(), format, parts) : 0};
}

}  // namespace orrery::app
