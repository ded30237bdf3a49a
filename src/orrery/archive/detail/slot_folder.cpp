#include "orrery/archive/detail/slot_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/file_names.hpp"
#include "orrery/archive/detail/pages.hpp"
#include "orrery/archive/files.hpp"

namespace orrery::archive {
namespace {

namespace fs = std::filesystem;

constexpr const char* ending = ".save";
constexpr const char* refusal_ending = ".refused";
constexpr int earlier_games = 5;
/// Where every name fails, as in a folder that cannot be entered, the search must end.
constexpr int most_in_family = 100;

std::vector<fs::path> saves_in(const std::string& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator at{folder, error}, end; !error && at != end; at.increment(error)) {
    if (at->path().extension() == ending) found.push_back(at->path());
  }
  std::ranges::sort(found);
  return found;
}

std::string slot_of(const fs::path& file) { return from_file_name(file.stem().string()); }

bool is_absent(const fs::path& file) {
  std::error_code ignored;
  return fs::status(file, ignored).type() == fs::file_type::not_found;
}

std::string member_of(std::string_view family, int number) {
  return number == 1 ? std::string{family} : concat(family, ' ', number);
}

}  // namespace

std::string SlotFolder::path_of(const std::string& slot) const {
  const fs::path usual = fs::path{path} / (to_file_name(slot) + ending);
  if (!is_absent(usual)) return usual.string();
  // A player may copy a save in under any name.
  for (const fs::path& file : saves_in(path)) {
    if (slot_of(file) == slot) return file.string();
  }
  return usual.string();
}

bool SlotFolder::has(const std::string& slot) const { return !is_absent(path_of(slot)); }

std::vector<SaveSlot> SlotFolder::list() const {
  std::multimap<std::tuple<std::int64_t, bool, fs::file_time_type>, SaveSlot, std::greater<>> by_age;
  for (const fs::path& file : saves_in(path)) {
    SaveSlot slot{.name = slot_of(file), .path = file.string()};
    const Result<Save> save = Save::open(slot.path, {.key = key});
    slot.errors = save ? save->check_game(game) : save.errors();
    if (save) {
      slot.info = save->info();
      if (Result<Image> thumbnail = save->thumbnail()) slot.thumbnail = std::move(*thumbnail);
    }
    // Within a second the files' times decide, but a previous file is copied after its successor is written.
    std::error_code ignored;
    const std::tuple age{slot.info.saved_at, !slot.name.ends_with(previous_of("")), fs::last_write_time(file, ignored)};
    by_age.emplace(age, std::move(slot));
  }
  std::vector<SaveSlot> slots;
  for (auto& [age, slot] : by_age) slots.push_back(std::move(slot));
  return slots;
}

Errors SlotFolder::check_replaceable(const std::string& slot) const {
  const std::string file = path_of(slot);
  const Result<Bytes> start = read_start(file, header_size), note = read_file(file + refusal_ending, 1 << 20);
  if (start && note && note->size() > start->size() && std::equal(start->begin(), start->end(), note->begin())) {
    return {{.file = file,
             .message = {reinterpret_cast<const char*>(&(*note)[start->size()]), note->size() - start->size()}}};
  }
  return check_save_replaceable(file, game, key);
}

void SlotFolder::note_refusal(const std::string& file, std::string_view cause) {
  std::error_code absent;
  if (cause.empty()) return static_cast<void>(fs::remove(file + refusal_ending, absent));
  Result<Bytes> note = read_start(file, header_size);
  if (!note) return;
  put_bytes(*note, std::as_bytes(std::span{cause}));
  // Where this fails, so would writing over the save.
  static_cast<void>(write_file(file + refusal_ending, *note));
}

std::optional<std::string> SlotFolder::place_for_earlier(const std::string& slot) const {
  const Result<Save> leaving = Save::open(path_of(slot), {.key = key});
  if (!leaving) return std::nullopt;
  // A seed tells one game from another. Each keeps its furthest point, and the longest games keep their places.
  std::optional<std::string> free, shortest;
  double least = leaving->info().seconds_played();
  for (int number = earlier_games; number >= 1; --number) {
    const std::string place = concat("earlier game ", number);
    if (!has(place)) free = place;
    if (!has(place) || !check_replaceable(place).empty()) continue;
    const SaveInfo kept = Save::open(path_of(place), {.key = key})->info();
    if (kept.seed == leaving->info().seed)
      return kept.tick <= leaving->info().tick ? std::optional{place} : std::nullopt;
    if (kept.seconds_played() < least) shortest = place;
    least = std::min(least, kept.seconds_played());
  }
  return free ? free : shortest;
}

SlotFolder::Choice SlotFolder::choose(std::string_view family) const {
  Choice choice;
  for (int number = 1; number <= most_in_family; ++number) {
    choice.slot = member_of(family, number);
    Errors errors = check_replaceable(choice.slot);
    if (errors.empty()) errors = check_replaceable(previous_of(choice.slot));
    if (errors.empty()) return choice;
    choice.passed_over.push_back(std::move(errors.front()));
  }
  fail(choice.passed_over.front().message);
}

std::string SlotFolder::latest_of(std::string_view family) const {
  const Choice choice = choose(family);
  const auto passed = static_cast<int>(choice.passed_over.size());
  return passed == 0 || has(choice.slot) ? choice.slot : member_of(family, passed);
}

}  // namespace orrery::archive

orrery::Errors orrery::check_save_replaceable(const std::string& path, const Game& game,
                                              const std::optional<Key>& key) {
  if (archive::is_absent(path)) return {};
  const Result<Save> save = Save::open(path, {.key = key});
  if (!save) return save.errors();
  const Errors errors = save->check_game(game);
  return errors.empty() ? save->verify() : errors;
}
