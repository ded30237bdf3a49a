#include "orrery/content/detail/folder.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/world/detail/shelves.hpp"

namespace orrery::content {
namespace {

namespace fs = std::filesystem;

/// A piece that was made from a walk depends on this, as if it were a file.
constexpr std::string_view all_files = "the list of files";

fs::path portable(std::string_view path) {
  std::string text{path};
  std::ranges::replace(text, '\\', '/');
  std::ranges::replace(text, '\0', '?');
  return text;
}

/// Calls `visit(entry, path)` with all that is not hidden, at any depth.
template <class Visit>
void each_entry(const std::string& root, Visit visit) {
  Budget entries{root, limits::folder_entries,
                 concat("the folder holds more than ", limits::folder_entries, " files; name the project's own")};
  for (fs::recursive_directory_iterator entry{root, fs::directory_options::skip_permission_denied}, end; entry != end;
       ++entry) {
    entries.spend(1);
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else {
      visit(*entry, entry->path().lexically_relative(root).generic_string());
    }
  }
}

}  // namespace

Name resolve(Name from, std::string_view path) {
  return (portable(from.view()).parent_path() / portable(path)).lexically_normal().generic_string();
}

std::string extension_of(Name file) { return ascii::lower_case(portable(file.view()).extension().string()); }

std::vector<std::string> folders_above(Name file) {
  std::vector<std::string> folders;
  const std::string path{resolve({}, file.view()).view()};
  for (std::size_t end = path.rfind('/'); end != path.npos && end > 0; end = path.rfind('/', end - 1)) {
    std::string folder = path.substr(0, end + 1);
    if (folder.ends_with("../")) break;
    folders.push_back(std::move(folder));
  }
  folders.emplace_back();
  return folders;
}

Folder::Folder(const std::string& root)
    : root_(fs::absolute(root.empty() ? "." : root).string()), packed_(PackedFiles::shared(root_)) {}

std::string Folder::own_name() const {
  return packed_ ? packed_->index().folder_name : fs::weakly_canonical(root_ / fs::path{"."}).filename().string();
}

bool Folder::is_file(Name file) const {
  if (const std::optional<Draft> draft = draft_of(file)) return draft->bytes != nullptr;
  std::error_code absent;
  return packed_ ? packed_->find(file) != nullptr : fs::is_regular_file(root_ / portable(file.view()), absent);
}

void Folder::set_draft(Name file, std::shared_ptr<const std::string> bytes) const {
  const bool comes_or_goes = (stamp(file) != 0) != (bytes != nullptr);
  const std::scoped_lock lock{drafts_->mutex};
  const std::uint64_t now = bytes ? mix(++drafts_->made) | 1 : 0;
  drafts_->files[resolve({}, file.view())] = {std::move(bytes), now};
  if (comes_or_goes) ++drafts_->listings;
}

void Folder::note_other_files() const {
  const std::scoped_lock lock{drafts_->mutex};
  ++drafts_->listings;
}

void Folder::drop_draft(Name file) const {
  const std::scoped_lock lock{drafts_->mutex};
  drafts_->files.erase(resolve({}, file.view()));
}

std::optional<Folder::Draft> Folder::draft_of(Name file) const {
  const std::scoped_lock lock{drafts_->mutex};
  if (file.view() == all_files) return Draft{.stamp = drafts_->listings + 1};
  if (drafts_->files.empty()) return std::nullopt;
  const auto found = drafts_->files.find(resolve({}, file.view()));
  return found == drafts_->files.end() ? std::nullopt : std::optional{found->second};
}

void Folder::add_drafts(std::vector<std::string>& paths, const std::string* folder) const {
  const std::scoped_lock lock{drafts_->mutex};
  for (const auto& [file, draft] : drafts_->files) {
    const std::string path = folder ? portable(file.view()).filename().string() : std::string{file.view()};
    if (folder && resolve({}, (portable(*folder) / path).string()) != file) continue;
    std::erase(paths, path);
    if (draft.bytes) paths.push_back(path);
  }
  std::ranges::sort(paths);
}

std::uint64_t Folder::stamp(Name file) const {
  if (const std::optional<Draft> draft = draft_of(file)) return draft->stamp;
  if (packed_) return packed_->find(file) || !packed_->files_in(file.view()).empty() ? 1 : 0;
  const fs::path path = root_ / portable(file.view());
  std::error_code absent, is_no_plain_file;
  const fs::file_time_type written = fs::last_write_time(path, absent);
  if (absent) return 0;
  const std::uintmax_t size = fs::file_size(path, is_no_plain_file);
  return is_no_plain_file ? 1 : mix(static_cast<std::uint64_t>(written.time_since_epoch().count()), size) | 1;
}

bool Folder::has(Name file) const {
  const std::uint64_t now = stamp(file);
  detail::Shelves::note_file({file, now});
  return now != 0;
}

std::string Folder::read(Name file, std::int64_t most_bytes) const {
  if (file.empty()) refuse(file, 0, "the name of a file is empty");
  if (!has(file)) refuse(file, 0, why_missing(file));
  if (!is_file(file)) refuse(file, 0, "this is a folder, a device or a pipe; name an ordinary file");
  std::shared_ptr<const std::string> draft = draft_of(file).value_or(Draft{}).bytes;
  if (!draft && packed_) draft = std::make_shared<const std::string>(packed_->read(file));
  const fs::path path = root_ / portable(file.view());
  const auto size = static_cast<std::int64_t>(draft ? draft->size() : fs::file_size(path));
  if (size > most_bytes) {
    refuse(file, 0, concat("the file is larger than ", most_bytes / limits::mebibyte, " MiB; split it"));
  }
  if (draft) return *draft;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::ifstream stream{path, std::ios::binary};
  if (!stream) refuse(file, 0, concat("cannot be opened: ", std::generic_category().message(errno)));
  if (!stream.read(bytes.data(), size)) refuse(file, 0, "cannot be read to its end");
  return bytes;
}

std::string Folder::read_text(Name file, std::int64_t most_bytes) const {
  std::string text = read(file, most_bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    refuse(file, 0, "the file is saved as UTF-16; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::string Folder::why_missing(Name file) const {
  const fs::path path = portable(file.view());
  const std::vector<std::string> neighbours = list(path.parent_path().string());
  const std::vector<std::string_view> choices{neighbours.begin(), neighbours.end()};
  const std::string hint = did_you_mean(path.filename().string(), choices);
  return "there is no such file" + (hint.empty() ? "; put it back, or correct the path" : hint);
}

std::string Folder::why_missing(Name file, Name from) const {
  const Name found = namesake(file);
  if (found.empty()) return why_missing(file);
  const fs::path start = (root_ / portable(from.view())).parent_path().lexically_normal();
  const fs::path path = (root_ / portable(found.view())).lexically_normal().lexically_relative(start);
  return concat("there is no such file; did you mean ", path.generic_string(), "? This path starts from ",
                from.empty() ? "the game's folder" : "the folder of the file that it is written in");
}

Name Folder::namesake(Name file) const {
  std::call_once(all_files_->once, [this] {
    // A folder that is too large to walk merely gives no hints.
    const Result<std::vector<Name>> walked = guarded({}, [&] { return walk(); });
    if (walked) all_files_->files = *walked;
  });
  const std::string wanted = concat('/', resolve({}, file.view()));
  Name best;
  std::size_t longest = wanted.size() - wanted.rfind('/') - 1;
  for (const Name candidate : all_files_->files) {
    const std::string path = concat('/', candidate);
    const auto differs = std::mismatch(path.rbegin(), path.rend(), wanted.rbegin(), wanted.rend()).first;
    if (const auto shared = static_cast<std::size_t>(differs - path.rbegin());
        shared > longest && stamp(candidate) != 0) {
      best = candidate;
      longest = shared;
    }
  }
  return best;
}

std::vector<std::string> Folder::list(const std::string& folder) const {
  std::vector<std::string> names;
  for (const PackIndex::File& file : packed_ ? packed_->files_in(folder) : std::span<const PackIndex::File>{}) {
    std::string name = portable(file.path).filename().string();
    if (resolve({}, (portable(folder) / name).string()).view() == file.path) names.push_back(std::move(name));
  }
  std::error_code failure;
  for (fs::directory_iterator entry{root_ / portable(folder) / ".", failure}, end; entry != end;
       entry.increment(failure)) {
    if (!entry->is_directory(failure)) names.push_back(entry->path().filename().string());
  }
  add_drafts(names, &folder);
  return names;
}

std::vector<Name> Folder::walk() const {
  has(all_files);
  std::vector<std::string> paths;
  if (packed_) {
    for (const PackIndex::File& file : packed_->index().files) {
      if (file.is_walked) paths.push_back(file.path);
    }
  } else {
    each_entry(root_, [&paths](const fs::directory_entry& entry, std::string path) {
      if (std::error_code ignored; !entry.is_directory(ignored)) paths.push_back(std::move(path));
    });
  }
  add_drafts(paths, nullptr);
  return {paths.begin(), paths.end()};
}

std::vector<Name> Folder::walk_linked() const {
  std::vector<std::string> paths;
  each_entry(root_, [&paths](const fs::directory_entry& entry, const std::string& path) {
    if (std::error_code ignored; !entry.is_symlink(ignored) || !entry.is_directory(ignored)) return;
    for (const Name file : Folder{entry.path().string()}.walk()) paths.push_back(concat(path, '/', file));
  });
  std::ranges::sort(paths);
  return {paths.begin(), paths.end()};
}

}  // namespace orrery::content
