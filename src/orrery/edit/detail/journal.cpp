#include "orrery/edit/detail/journal.hpp"

#include <algorithm>
#include <filesystem>
#include <random>
#include <sstream>

#include "orrery/archive/files.hpp"

namespace orrery::edit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_format = "orrery-unsaved-1", ending = ".unsaved";

/// The format, the base, whether the file exists, its name up to a zero byte, and its bytes.
std::string bytes_of(const Journal::Entry& entry) {
  return concat(journal_format, ' ', entry.base, ' ', entry.text ? 1 : 0, ' ', entry.file) + '\0' +
         (entry.text ? *entry.text : "");
}

std::optional<Journal::Entry> entry_in(const std::string& path) {
  const Result<Bytes> bytes = read_file(path);
  if (!bytes) return std::nullopt;
  const std::string_view all{reinterpret_cast<const char*>(bytes->data()), bytes->size()};
  const std::size_t end = all.find('\0');
  std::istringstream head{std::string{all.substr(0, end)}};
  std::string word, file;
  Journal::Entry entry;
  bool exists = false;
  head >> word >> entry.base >> exists;
  if (end == all.npos || !std::getline(head.ignore(), file, '\0') || word != journal_format) return std::nullopt;
  entry.file = file;
  if (exists) entry.text = std::make_shared<const std::string>(all.substr(end + 1));
  return entry;
}

bool has_living_owner(const fs::path& file) {
  const fs::path lock = file.parent_path() / file.stem().replace_extension(".lock");
  std::error_code ignored;
  if (!fs::exists(lock, ignored)) return false;
  if (!FileLock{lock.string()}.is_held()) return true;
  fs::remove(lock, ignored);
  return false;
}

}  // namespace

Journal::Journal(std::string folder) : folder_(std::move(folder)) {
  std::random_device random;
  owner_ = concat(folder_, '/', random(), '-', random());
}

Journal::~Journal() {
  if (writer_.valid()) writer_.wait();
  if (waiting_) write(*waiting_);
  if (!lock_) return;
  lock_.reset();
  std::error_code ignored;
  fs::remove(owner_ + ".lock", ignored);
}

std::string Journal::new_path() {
  std::error_code left_to_the_write;
  fs::create_directories(folder_, left_to_the_write);
  if (!lock_) lock_.emplace(owner_ + ".lock");
  return concat(owner_, '.', ++paths_made_, ending);
}

std::vector<Journal::Entry> Journal::take_over() {
  std::vector<std::pair<fs::file_time_type, std::string>> found;
  std::error_code failure, ignored;
  for (fs::directory_iterator at{folder_, failure}, end; !failure && at != end; at.increment(failure)) {
    if (at->path().extension() == ending && !has_living_owner(at->path()))
      found.emplace_back(at->last_write_time(ignored), at->path().string());
  }
  std::ranges::sort(found, std::greater{});
  std::vector<Entry> entries;
  for (const auto& [time, path] : found) {
    const std::optional<Entry> entry = entry_in(path);
    if (!entry || kept_.contains(entry->file)) continue;
    const std::string own = new_path();
    fs::rename(path, own, ignored);
    kept_[entry->file] = {own, *entry};
    entries.push_back(*entry);
  }
  return entries;
}

Errors Journal::keep(std::vector<Entry> entries) {
  if (folder_.empty()) return {};
  waiting_ = std::move(entries);
  if (writer_.valid() && writer_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return {};
  Errors errors = writer_.valid() ? writer_.get() : Errors{};
  if (waiting_->empty() && kept_.empty()) return errors;
  writer_ = std::async(std::launch::async, [this, all = *std::exchange(waiting_, std::nullopt)] { return write(all); });
  return errors;
}

Errors Journal::write(const std::vector<Entry>& entries) {
  std::error_code ignored;
  std::erase_if(kept_, [&](const auto& kept) {
    const bool is_saved = std::ranges::count(entries, kept.first, &Entry::file) == 0;
    if (is_saved) fs::remove(kept.second.path, ignored);
    return is_saved;
  });
  Errors errors;
  for (const Entry& entry : entries) {
    Kept& kept = kept_[entry.file];
    if (kept.entry == entry) continue;
    if (kept.path.empty()) kept.path = new_path();
    const std::string bytes = bytes_of(entry);
    const Errors failed = write_file(kept.path, std::as_bytes(std::span{bytes}));
    if (failed.empty()) kept.entry = entry;
    for (const Error& error : failed) {
      errors.push_back({.file = std::string{entry.file.view()},
                        .message = "its unsaved edits would not survive a crash: " + to_string(error)});
    }
  }
  return errors;
}

}  // namespace orrery::edit
