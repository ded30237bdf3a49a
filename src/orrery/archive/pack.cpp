#include "orrery/archive/pack.hpp"

#include <algorithm>
#include <mutex>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/compression.hpp"
#include "orrery/archive/detail/envelope.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/core/hash.hpp"

namespace orrery {

using namespace archive;

namespace {

constexpr std::size_t longest_entry_name = 4096;

void check_entry_name(std::string_view name) {
  keep_within(name.size(), longest_entry_name, "bytes in an entry's name");
  bool stays = name.find('\0') == name.npos && !(name.size() > 1 && name[1] == ':');
  for (std::size_t start = 0; stays && start <= name.size();) {
    const std::string_view rest = name.substr(start);
    const std::string_view part{rest.begin(), std::ranges::find_if(rest, [](char c) { return c == '/' || c == '\\'; })};
    stays = !part.empty() && part != "..";
    start += part.size() + 1;
  }
  if (!stays) fail(concat("the entry \"", printable(name, 200), "\" has a name that leads out of its folder"));
}

std::uint64_t with_entry(std::uint64_t id, std::string_view name, std::uint64_t size, std::uint64_t hash) {
  return mix(mix(mix(id, hash_text(name)), size), hash);
}

}  // namespace

struct Pack::State {
  State(Source from, std::string called, const std::optional<Key>& given)
      : source(std::move(from)), name(std::move(called)) {
    const Head head = read_head(source, FileFormat::pack, given, limits::directory_bytes);
    if (head.is_encrypted) key = given;
    start = head.end;

    std::uint64_t end = 0;
    for (ByteReader directory{head.contents}; directory.left() > 0;) {
      Entry entry{.name = std::string{directory.text()}, .offset = end};
      check_entry_name(entry.name);
      if (!entries.empty() && entry.name <= entries.back().name) impossible("its entries are out of order");
      entry.size = directory.up_to(most_entry_bytes, "an entry's size");
      entry.stored_size = directory.up_to(most_pack_bytes, "an entry's size");
      entry.hash = directory.fixed<std::uint64_t>();
      end += entry.stored_size;
      entries.push_back(std::move(entry));
      keep_within(entries.size(), most_pack_entries, "entries");
    }
    if (source.size() < start + end)
      fail(concat("it is cut short, after ", source.size(), " of ", start + end, " bytes"));
    require(source.size() == start + end, "it is damaged: there are bytes after its end");
  }

  Bytes compressed(const Entry& entry) {
    const std::scoped_lock lock{mutex};
    return unsealed(source.read(start + entry.offset, static_cast<std::size_t>(entry.stored_size)), key, entry.name);
  }

  static Bytes contents(const Entry& entry, ByteView compressed) {
    return unpacked(compressed, entry.size, entry.hash, concat('"', printable(entry.name, 200), '"'));
  }

  std::mutex mutex;
  Source source;
  std::string name;
  std::optional<Key> key;
  std::uint64_t start = 0;
  std::vector<Entry> entries;
};

Result<Pack> Pack::open(const std::string& path, const std::optional<Key>& key) {
  return guarded<Result<Pack>>(path, [&] { return Pack{std::make_shared<State>(Source{path}, path, key)}; });
}

Result<Pack> Pack::view(ByteView bytes, const std::optional<Key>& key, const std::string& name) {
  return guarded<Result<Pack>>(name, [&] { return Pack{std::make_shared<State>(Source{bytes}, name, key)}; });
}

const std::string& Pack::name() const { return state_->name; }
std::span<const Pack::Entry> Pack::entries() const { return state_->entries; }
const std::optional<Key>& Pack::key() const { return state_->key; }

std::uint64_t Pack::id() const {
  std::uint64_t id = 0;
  for (const Entry& entry : entries()) id = with_entry(id, entry.name, entry.size, entry.hash);
  return id;
}

const Pack::Entry* Pack::find(std::string_view entry) const {
  const auto found = std::ranges::lower_bound(state_->entries, entry, std::less{}, &Entry::name);
  return found != state_->entries.end() && found->name == entry ? &*found : nullptr;
}

Result<Bytes> Pack::read(const Entry& entry) const {
  return guarded<Result<Bytes>>(name(), [&] { return State::contents(entry, state_->compressed(entry)); });
}

Errors Pack::verify() const {
  for (const Entry& entry : entries()) {
    if (const Result<Bytes> contents = read(entry); !contents) return contents.errors();
  }
  return {};
}

Errors PackWriter::add(const std::string& name, ByteView contents) {
  return guarded<Errors>({}, [&] {
    check_entry_name(name);
    if (contents.size() > most_entry_bytes) fail(concat(name, " is larger than ", most_entry_bytes >> 20, " MiB"));
    Part& part = parts_[name] = {contents.size(), hash_bytes(contents.data(), contents.size()), {}};
    compress(contents, part.compressed, Effort::thorough);
    return Errors{};
  });
}

Errors PackWriter::add(const Pack& from, const Pack::Entry& entry) {
  return guarded<Errors>(from.name(), [&] {
    Bytes compressed = from.state_->compressed(entry);
    Pack::State::contents(entry, compressed);
    parts_[entry.name] = {entry.size, entry.hash, std::move(compressed)};
    return Errors{};
  });
}

std::uint64_t PackWriter::id() const {
  std::uint64_t id = 0;
  for (const auto& [name, part] : parts_) id = with_entry(id, name, part.size, part.hash);
  return id;
}

Result<Bytes> PackWriter::finish() const {
  return guarded<Result<Bytes>>({}, [&] {
    keep_within(parts_.size(), most_pack_entries, "entries");
    Bytes directory;
    std::uint64_t total = 0;
    for (const auto& [name, part] : parts_) {
      put_text(directory, name);
      put_varint(directory, part.size);
      put_varint(directory, sealed_size(part.compressed.size(), key_));
      put_fixed(directory, part.hash);
      total += sealed_size(part.compressed.size(), key_);
    }
    keep_within(directory.size(), limits::directory_bytes / 2, "bytes of names");
    Bytes pack = head_of(FileFormat::pack, directory, key_);
    keep_within(total += pack.size(), most_pack_bytes, "bytes");
    pack.reserve(static_cast<std::size_t>(total));
    for (const auto& [name, part] : parts_) put_sealed(pack, part.compressed, key_, name);
    return pack;
  });
}

}  // namespace orrery
