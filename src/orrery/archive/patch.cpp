#include "orrery/archive/patch.hpp"

#include <set>
#include <unordered_map>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/compression.hpp"
#include "orrery/archive/detail/envelope.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/refusal.hpp"

namespace orrery {

using namespace archive;

namespace {

/// An entry that is new or is not as it was.
struct EntryChange {
  std::string_view name;  ///< Empty if it is that of its model.
  std::size_t model = 0;  ///< The old entry that it resembles, from 1; or 0 for none.
  std::size_t size = 0;
  ByteView difference;
};

struct Patch {
  Patch(ByteView bytes, const std::optional<Key>& key) {
    Source source{bytes};
    head = read_head(source, FileFormat::patch, key, most_pack_bytes);
    require(head.end == bytes.size(), "it is damaged: there are bytes after its end");
    ByteReader reader{head.contents};
    from = reader.fixed<std::uint64_t>();
    to = reader.fixed<std::uint64_t>();
    for (std::size_t left = reader.up_to(most_pack_entries, "the number of entries that go"); left > 0; --left)
      gone.insert(reader.up_to(most_pack_entries, "an entry's number"));
    while (reader.left() > 0) {
      EntryChange& change = changes.emplace_back(EntryChange{.name = reader.text()});
      change.model = reader.up_to(most_pack_entries, "an entry's number");
      change.size = reader.up_to(most_entry_bytes, "an entry's size");
      change.difference = reader.bytes(reader.varint());
      if (!could_expand_to(change.difference, change.size))
        impossible("an entry is larger than its bytes could make it");
      keep_within(changes.size(), most_pack_entries, "changes");
    }
  }

  Head head;
  std::uint64_t from = 0, to = 0;
  std::set<std::size_t> gone;  ///< From 0.
  std::vector<EntryChange> changes;
};

/// Errors that are about a pack, and not about the patch.
struct PackErrors {
  Errors errors;
};

void pass_on(const Errors& errors) {
  if (!errors.empty()) throw PackErrors{errors};
}

Bytes contents_of(const Pack& pack, const Pack::Entry& entry) {
  Result<Bytes> contents = pack.read(entry);
  pass_on(contents.errors());
  return *std::move(contents);
}

template <class Work>
Result<Bytes> guarded_patching(const std::string& name, Work work) {
  try {
    return guarded<Result<Bytes>>(name, work);
  } catch (const PackErrors& failure) {
    return failure.errors;
  }
}

void put_changes(Bytes& out, const Pack& before, const Pack& after) {
  std::unordered_map<std::uint64_t, const Pack::Entry*> by_hash;
  for (const Pack::Entry& entry : before.entries()) by_hash.emplace(entry.hash, &entry);
  for (const Pack::Entry& entry : after.entries()) {
    const Pack::Entry* namesake = before.find(entry.name);
    if (namesake && namesake->hash == entry.hash && namesake->size == entry.size) continue;
    // One that has been moved or copied costs next to nothing.
    const auto twin = by_hash.find(entry.hash);
    const Pack::Entry* model = twin != by_hash.end() ? twin->second : namesake;
    Bytes difference;
    compress(contents_of(after, entry), difference, Effort::thorough, model ? contents_of(before, *model) : Bytes{});
    put_text(out, model && model == namesake ? std::string_view{} : entry.name);
    put_varint(out, model ? static_cast<std::uint64_t>(model - before.entries().data()) + 1 : 0);
    put_varint(out, entry.size);
    put_varint(out, difference.size());
    put_bytes(out, difference);
  }
}

void add_change(PackWriter& writer, const Pack& before, const EntryChange& change) {
  if (change.model > before.entries().size()) impossible("it builds on an entry that there is not");
  const Pack::Entry* model = change.model > 0 ? &before.entries()[change.model - 1] : nullptr;
  Bytes contents(change.size);
  decompress(change.difference, contents, model ? contents_of(before, *model) : Bytes{});
  const Errors refused = writer.add(change.name.empty() && model ? model->name : std::string{change.name}, contents);
  if (!refused.empty()) fail(refused.front().message);
}

}  // namespace

Result<Bytes> make_patch(const Pack& before, const Pack& after) {
  return guarded_patching(after.name(), [&] {
    require(after.key() || !before.key(), "it is not encrypted, and the old pack is; ship it whole instead");
    // A patch to what is damaged could never be applied.
    pass_on(after.verify());
    std::vector<std::size_t> gone;
    for (std::size_t index = 0; index < before.entries().size(); ++index) {
      if (!after.find(before.entries()[index].name)) gone.push_back(index);
    }
    Bytes contents;
    put_fixed(contents, before.id());
    put_fixed(contents, after.id());
    put_varint(contents, gone.size());
    for (const std::size_t index : gone) put_varint(contents, index);
    put_changes(contents, before, after);
    keep_within(contents.size(), most_pack_bytes - 1024, "bytes of changes");
    return head_of(FileFormat::patch, contents, after.key());
  });
}

Result<Bytes> apply_patch(const Pack& before, ByteView bytes, const std::optional<Key>& key, const std::string& name) {
  return guarded_patching(name, [&] {
    const Patch patch{bytes, key};
    const bool is_due = before.id() != patch.to;
    if (is_due && before.id() != patch.from)
      fail(concat("it is an update for another version than ", before.name(), "; nothing has been changed"));
    // Anyone could have written it, and it would lay the pack's contents bare.
    require(patch.head.is_encrypted || !before.key(), "it is not encrypted, and the pack is");
    PackWriter writer{patch.head.is_encrypted ? key : std::nullopt};
    for (std::size_t index = 0; index < before.entries().size(); ++index) {
      if (!is_due || !patch.gone.contains(index)) pass_on(writer.add(before, before.entries()[index]));
    }
    for (std::size_t index = 0; is_due && index < patch.changes.size(); ++index)
      add_change(writer, before, patch.changes[index]);
    if (writer.id() != patch.to) impossible("what comes out is not the pack that it promises");
    return writer.finish();
  });
}

Errors verify_patch(ByteView patch, const std::optional<Key>& key, const std::string& name) {
  return guarded<Errors>(name, [&] { return Patch{patch, key}, Errors{}; });
}

}  // namespace orrery
