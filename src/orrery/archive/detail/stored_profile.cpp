#include "orrery/archive/detail/stored_profile.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "orrery/archive/detail/merge.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery::archive {
namespace {

using Blob = List<std::uint8_t>;

ByteView bytes_of(const Blob& blob) { return std::as_bytes(std::span{blob.data(), blob.size()}); }

/// Equal values of one version of a type give equal blobs.
Blob blob_of(const Any& value) {
  const Bytes bytes = *serialize(*value.type(), value.data(), {.compress = false});
  Blob blob;
  blob.append(std::span{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  return blob;
}

/// Empty if it does not fit the type at all.
Any value_of(const TypeInfo& type, const Blob& blob, std::vector<Dropped>& dropped, const Game* game) {
  Any value{type};
  const Result<Serialized> opened = Serialized::view(bytes_of(blob));
  std::vector<Dropped> own;
  const Errors errors = opened ? opened->read(type, value.data(), {}, &own, game) : opened.errors();
  dropped.insert(dropped.end(), own.begin(), own.end());
  if (errors.empty()) return value;
  dropped.push_back({type.name, errors.front().message});
  return {};
}

/// Whether this very version of the type wrote it.
bool is_own(const TypeInfo& type, const Blob& blob) {
  std::vector<Dropped> dropped;
  const Any value = value_of(type, blob, dropped, nullptr);
  return dropped.empty() && std::ranges::equal(blob_of(value), blob);
}

/// The number of entries, if none is the type's.
std::size_t index_of(const List<ProfileEntry>& entries, const TypeInfo& type) {
  auto found = std::ranges::find(entries, Text{type.name}, &ProfileEntry::type);
  if (found == entries.end()) {
    found = std::ranges::find_if(
        entries, [&](const ProfileEntry& entry) { return std::ranges::count(type.old_names, entry.type.view()) > 0; });
  }
  return static_cast<std::size_t>(found - entries.begin());
}

}  // namespace

Result<StoredProfile> StoredProfile::read(const std::string& path, const std::optional<Key>& key) {
  std::error_code ignored;
  if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return StoredProfile{};
  const Result<Serialized> opened = Serialized::open(path, {.key = key});
  if (!opened) return opened.errors();
  std::vector<Dropped> dropped;
  Result<StoredProfile> stored = opened->read<StoredProfile>({}, &dropped);
  if (stored && !dropped.empty()) return Error{.file = path, .message = "it is too new; update the game"};
  return stored;
}

Any StoredProfile::get(const TypeInfo& type, std::vector<Dropped>& dropped, const Game* game) const {
  Any value{type};
  const std::size_t index = index_of(profile_entries, type);
  if (index == profile_entries.size()) return value;
  for (const ProfileChange& change : profile_entries[index].changes) {
    const Any before = change.before.empty() ? value : value_of(type, change.before, dropped, game);
    const Any after = value_of(type, change.after, dropped, game);
    if (!before.empty() && !after.empty()) merge_change(type, value.data(), before.data(), after.data());
  }
  return value;
}

void StoredProfile::change(const Any& before, const Any& after, const Game* game) {
  const TypeInfo& type = *after.type();
  std::vector<Dropped> dropped;
  const Any stored = get(type, dropped, game);
  Any merged{type, stored.data()};
  merge_change(type, merged.data(), before.data(), after.data());

  const std::size_t index = index_of(profile_entries, type);
  ProfileEntry& entry = index < profile_entries.size() ? profile_entries[index] : profile_entries.push_back({});
  entry.type = type.name;
  if (dropped.empty()) {
    entry.changes = {{.after = blob_of(merged)}};
  } else if (!entry.changes.back().before.empty() && is_own(type, entry.changes.back().before)) {
    entry.changes.back().after = blob_of(merged);
  } else {
    entry.changes.push_back({blob_of(stored), blob_of(merged)});
  }
}

Errors StoredProfile::write_json(std::ostream& out) const {
  Errors errors;
  const auto write = [&](const char* lead, ByteView bytes) {
    out << lead;
    const Result<Serialized> opened = Serialized::view(bytes);
    for (const Error& error : opened ? opened->write_json(out) : opened.errors()) errors.push_back(error);
  };
  out << "{\"profile\":[";
  for (const char* separator = "\n"; const ProfileEntry& entry : profile_entries) {
    for (const ProfileChange& change : entry.changes) {
      out << std::exchange(separator, ",\n");
      write("{\"type\":", *serialize(entry.type));
      if (!change.before.empty()) write(",\"changed_from\":", bytes_of(change.before));
      write(",\"value\":", bytes_of(change.after));
      out << '}';
    }
  }
  out << "\n]}";
  return errors;
}

}  // namespace orrery::archive
