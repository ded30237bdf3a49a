#include "orrery/app/detail/commands/pack_commands.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "orrery/archive/file_format.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/scene/scene.hpp"

namespace orrery::app {
namespace {

struct ListedEntry {
  Text name;
  std::uint64_t bytes = 0, stored_bytes = 0;
};
ORRERY_DESCRIBE(ListedEntry, name, bytes, stored_bytes);

struct ListedPack {
  Text id;
  bool is_encrypted = false;
  List<ListedEntry> entries;
};
ORRERY_DESCRIBE(ListedPack, id, is_encrypted, entries);

/// It keeps a slip of the keyboard from writing over a map, or a patch over its pack.
void require_replaceable(const std::string& path, FileFormat format) {
  fail_on(check_writable(path));
  const Result<Bytes> start = read_start(path, signature_size);
  if (!start || start->empty() || format_of(*start) == format) return;
  fail(concat(path, ": it is not a ", format == FileFormat::pack ? "pack" : "patch",
              ", so -o leaves it alone; name another file, or remove that one first"));
}

void write_output(const Request& request, const Bytes& bytes) {
  fail_on(write_file(request.output, bytes));
  fmt::print("wrote {}, {} bytes\n", request.output, bytes.size());
}

}  // namespace

std::optional<Key> pack_key(const std::optional<Key>& own_key) {
  const char* password = std::getenv("ORRERY_PACK_PASSWORD");
  if (own_key || !password || *password == 0) return own_key;
  return Key::from_password(password, "a pack");
}

void write_pack(Game& game, const Request& request, Name start, const std::optional<Key>& own_key) {
  // `Library::of` would count as a read.
  const bool is_lone_map = std::filesystem::is_regular_file(request.path) &&
                           !game.content.find<content::Library>({})->folder.has(content::Settings::file);
  const PackOptions options{start, request.is_for_players, request.encrypts ? pack_key(own_key) : std::nullopt,
                            is_lone_map};
  if (request.encrypts && !options.key)
    throw WrongUsage{"--encrypt: give the game's UserData a key, or set ORRERY_PACK_PASSWORD"};
  require_replaceable(request.output, FileFormat::pack);
  game.add(scene);
  Errors warnings;
  const Result<Bytes> pack = make_pack(game, options, &warnings);
  warn_of(warnings);
  write_output(request, *pack);
}

void write_patch(const Request& request, const std::optional<Key>& own_key) {
  require_replaceable(request.output, FileFormat::patch);
  const std::optional<Key> key = pack_key(own_key);
  const Pack before = *Pack::open(request.file, key);
  write_output(request, *make_patch(before, *Pack::open(request.second_file, key)));
}

void write_patched(const Request& request, const std::optional<Key>& own_key) {
  require_replaceable(request.output, FileFormat::pack);
  const std::optional<Key> key = pack_key(own_key);
  const Bytes patch = *read_file(request.second_file, most_pack_bytes);
  // The old pack is closed before it is replaced, as some systems need.
  const Bytes patched = *apply_patch(*Pack::open(request.file, key), patch, key, request.second_file);
  write_output(request, patched);
}

void print_entries(const std::string& pack, const std::optional<Key>& own_key) {
  const Pack opened = *Pack::open(pack, pack_key(own_key));
  ListedPack listed{std::string_view{fmt::format("{:016x}", opened.id())}, opened.key().has_value()};
  for (const Pack::Entry& entry : opened.entries())
    listed.entries.push_back({std::string_view{entry.name}, entry.size, entry.stored_size});
  const Bytes bytes = *serialize(listed, {.compress = false});
  fail_on(Serialized::view(bytes)->write_json(std::cout));
  std::cout << '\n';
}

}  // namespace orrery::app
