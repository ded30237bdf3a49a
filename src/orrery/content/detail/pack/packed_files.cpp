#include "orrery/content/detail/pack/packed_files.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "orrery/archive/detail/envelope.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/scene/file.hpp"

namespace orrery {
namespace {

std::optional<Key> key_of_packs;

/// None if it is no pack. These bytes take in a hash of the directory, which has one of every entry.
std::optional<Bytes> start_of_pack(const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return std::nullopt;
  Result<Bytes> start = read_start(path, archive::heading_size);
  if (!start || (format_of(*start) != FileFormat::pack && !has_extension(path, {".pack"}))) return std::nullopt;
  return *std::move(start);
}

}  // namespace

bool is_pack(const std::string& path) { return start_of_pack(path).has_value(); }

void set_pack_key(const std::optional<Key>& key) { key_of_packs = key; }

namespace content {
namespace {

Pack opened(const std::string& path) {
  Result<Pack> pack = Pack::open(path, key_of_packs);
  if (!pack) throw Refusal{pack.errors()};
  return *pack;
}

/// Those of a sorted list whose names start so.
template <class T>
std::span<const T> starting_with(std::span<const T> all, std::string T::* name, std::string_view start) {
  const auto head = [name, &start](const T& each) { return std::string_view{each.*name}.substr(0, start.size()); };
  return std::ranges::equal_range(all, start, {}, head);
}

}  // namespace

PackedFiles::PackedFiles(const std::string& path) : PackedFiles(opened(path)) {}

PackedFiles::PackedFiles(const Pack& pack) : pack_(pack) {
  std::optional<PackIndex> index = piece<PackIndex>({});
  if (!index) refuse(pack.name(), 0, "the pack holds no game");
  index_ = *std::move(index);
}

std::shared_ptr<const PackedFiles> PackedFiles::shared(const std::string& path) {
  std::optional<Bytes> start = start_of_pack(path);
  if (!start) return nullptr;

  struct Open {
    std::string path;
    Bytes start;
    Key key;
    std::weak_ptr<const PackedFiles> files;
  };
  static std::mutex mutex;
  static std::vector<Open> open;
  const std::scoped_lock lock{mutex};
  const Key key = key_of_packs.value_or(Key{});
  std::erase_if(open, [](const Open& each) { return each.files.expired(); });
  for (const Open& each : open) {
    if (each.path != path || each.start != *start || each.key.bytes != key.bytes) continue;
    if (auto files = each.files.lock()) return files;
  }
  auto files = std::make_shared<const PackedFiles>(path);
  open.push_back({path, *std::move(start), key, files});
  return files;
}

const PackIndex::File* PackedFiles::find(Name file) const {
  const std::string_view path = resolve({}, file.view()).view();
  const auto found = std::ranges::lower_bound(index_.files, path, std::less{}, &PackIndex::File::path);
  return found != index_.files.end() && found->path == path ? &*found : nullptr;
}

std::span<const PackIndex::File> PackedFiles::files_in(std::string_view folder) const {
  const std::string_view start = resolve({}, concat(folder.empty() ? "." : folder, '/')).view();
  return starting_with(std::span{index_.files}, &PackIndex::File::path, start == "." || start == "./" ? "" : start);
}

std::string PackedFiles::read(Name file) const {
  const Pack::Entry* entry = pack_.find(entry_name(file_prefix, file));
  if (!entry) {
    refuse(file, 0,
           concat("the pack holds only what was compiled from this file; to have the file itself, add it to keep under "
                  "[pack] in ",
                  Settings::file));
  }
  const Bytes bytes = contents_of(*entry);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Bytes PackedFiles::contents_of(const Pack::Entry& entry) const {
  Result<Bytes> bytes = pack_.read(entry);
  if (!bytes) throw Refusal{bytes.errors()};
  return *std::move(bytes);
}

std::vector<Name> PackedFiles::names_under(std::string_view prefix, std::string_view start) const {
  std::vector<Name> names;
  for (const Pack::Entry& entry : starting_with(pack_.entries(), &Pack::Entry::name, entry_name(prefix, start)))
    names.push_back(name_in_entry(std::string_view{entry.name}.substr(prefix.size())));
  return names;
}

}  // namespace content
}  // namespace orrery
