#include "orrery/content/detail/pack/packed_files.hpp"

#include <algorithm>

#include "orrery/content/packing.hpp"

namespace orrery {
namespace {

std::optional<Key> key_of_packs;

}  // namespace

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
