#include "orrery/app/detail/commands/file_commands.hpp"

#include <fmt/core.h>

#include <iostream>

#include "orrery/app/detail/commands/pack_commands.hpp"
#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/archive/replay.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/content/packing.hpp"

namespace orrery::app {
namespace {

FileFormat require_format(const std::string& path) {
  if (const std::optional<FileFormat> format = format_of_file(path)) return *format;
  fail_on(read_start(path, 0).errors());
  fail(concat(path, ": it is not a save, a replay or serialized data"));
}

Errors write_data(std::ostream& out, const std::string& path, const std::optional<Key>& key) {
  const Result<Profile> profile = Profile::open(path, key);
  return profile ? profile->write_json(out) : Serialized::open(path, {.key = key})->write_json(out);
}

bool is_own(std::string_view writer, const Game& game, const std::string& path) {
  if (writer == game.name) return true;
  warn_of({{.file = path, .message = concat("only its form is checked, since it is of \"", writer, '"')}});
  return false;
}

}  // namespace

std::optional<FileFormat> format_of_file(const std::string& path) {
  const Result<Bytes> start = read_start(path, signature_size);
  if (!start) return std::nullopt;
  if (const std::optional<FileFormat> format = format_of(*start)) return format;
  if (path.ends_with(".save")) return FileFormat::save;
  if (path.ends_with(".replay")) return FileFormat::replay;
  if (path.ends_with(".data")) return FileFormat::data;
  if (path.ends_with(".pack")) return FileFormat::pack;
  if (path.ends_with(".patch")) return FileFormat::patch;
  return std::nullopt;
}

std::string game_of_file(const std::string& path) {
  if (require_format(path) == FileFormat::replay) return std::string{Replay::open(path)->identity().game.view()};
  return std::string{Save::open(path)->info().game.view()};
}

void inspect(const std::string& path, const std::optional<Key>& key) {
  switch (require_format(path)) {
    case FileFormat::save: fail_on(Save::open(path, {.key = key})->write_json(std::cout)); break;
    case FileFormat::replay: fail_on(Replay::open(path)->write_json(std::cout)); break;
    case FileFormat::data:
      fail_on(Serialized::open(path, {.key = key})->verify());
      fail_on(write_data(std::cout, path, key));
      std::cout << '\n';
      break;
    case FileFormat::pack: print_entries(path, key); break;
    case FileFormat::patch: fail(concat(path, ": a patch means nothing without its pack; apply it, and inspect that"));
  }
}

void diff_saves(const std::string& before, const std::string& after, const std::optional<Key>& key) {
  const Save first = *Save::open(before, {.key = key}), second = *Save::open(after, {.key = key});
  constexpr std::size_t most = 1'000'000;
  const std::vector<Difference> differences = *diff(first, second, most);
  if (differences.empty()) return fmt::print("no differences\n");
  for (const Difference& difference : differences) fmt::print("{}\n", to_string(difference));
  std::fflush(stdout);
  fail(concat(differences.size(), differences.size() == 1 ? " difference" : " differences",
              differences.size() == most ? " or more" : ""));
}

void check_archive(const std::string& path, const Game& game, const std::optional<Key>& key) {
  switch (require_format(path)) {
    case FileFormat::save: {
      const Save save = *Save::open(path, {.key = key});
      fail_on(save.verify());
      if (is_own(save.info().game, game, path)) warn_of(save.load(game)->dropped, path);
      break;
    }
    case FileFormat::replay: {
      const Replay replay = *Replay::open(path);
      fail_on(replay.verify());
      if (!replay.closed()) warn_of({{.file = path, .message = replay.note()}});
      if (is_own(replay.identity().game, game, path)) warn_of(check_identity(replay.identity(), game, path));
      break;
    }
    case FileFormat::data: fail_on(Serialized::open(path, {.key = key})->verify()); break;
    case FileFormat::pack: fail_on(check_pack(game, path)); break;
    case FileFormat::patch: fail_on(verify_patch(*read_file(path, most_pack_bytes), pack_key(key), path)); break;
  }
  fmt::print("{}: no errors\n", path);
}

void list_slots(const Launch& launch) {
  const std::string folder = DataFolder{launch}.saves();
  const std::vector<SaveSlot> slots = SaveSlots{launch.game, folder, launch.data.key}.list();
  fmt::print("{} {} in {}\n", slots.size(), slots.size() == 1 ? "save" : "saves", folder);
  for (const auto& [name, path, info, thumbnail, errors] : slots) {
    const std::string date = info.saved_at == 0 ? "" : local_time(info.saved_at, "%Y-%m-%d %H:%M");
    std::string about = fmt::format("{:>9}  {:16}  {}", clock_text(info.seconds_played()), date, one_line(info.label));
    about.erase(about.find_last_not_of(' ') + 1);
    fmt::print("{:24} {}\n", one_line(name), errors.empty() ? about : errors.front().message);
  }
}

}  // namespace orrery::app
