#include "orrery/archive/pack.hpp"

#include <gmock/gmock.h>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/envelope.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/core/random.hpp"

namespace orrery {
namespace {

using testing::HasSubstr;
using Contents = std::map<std::string, Bytes>;

Bytes noise(Random& random, std::size_t size) {
  Bytes bytes(size);
  for (std::byte& each : bytes) each = static_cast<std::byte>(random.bits());
  return bytes;
}

Bytes pack_of(const Contents& contents, const std::optional<Key>& key = {}) {
  PackWriter writer{key};
  for (const auto& [name, bytes] : contents) EXPECT_EQ(to_string(writer.add(name, bytes)), "");
  return *writer.finish();
}

Contents contents_of(const Pack& pack) {
  Contents contents;
  for (const Pack::Entry& entry : pack.entries()) contents[entry.name] = *pack.read(entry);
  return contents;
}

Contents sample_contents() {
  Random random = Random::seeded(1);
  return {{"a", noise(random, 40)}, {"b/empty", {}}, {"b/plain", Bytes(500, std::byte{'x'})}};
}

Contents later_contents() {
  Contents contents = sample_contents();
  contents["b/plain"][9] = std::byte{'y'};
  contents.erase("b/empty");
  return contents;
}

std::string refusal_of(ByteView bytes, const std::optional<Key>& key = {}) {
  const Result<Pack> pack = Pack::view(bytes, key);
  return to_string(pack ? pack->verify() : pack.errors());
}

TEST(Pack, GivesBackWhatWasPutIn) {
  for (const std::optional<Key>& key : {std::optional<Key>{}, std::optional{Key::random()}}) {
    const Bytes bytes = pack_of(sample_contents(), key);
    const Pack pack = *Pack::view(bytes, key);
    EXPECT_EQ(contents_of(pack), sample_contents());
    EXPECT_EQ(pack.find("b"), nullptr);
    EXPECT_EQ(bytes, pack_of(sample_contents(), key));
    EXPECT_LT(bytes.size(), 350);
  }
}

TEST(Pack, AnEncryptedOneShowsNothingWithoutItsKey) {
  const Key key = Key::random();
  const Bytes bytes = pack_of(sample_contents(), key);
  EXPECT_TRUE(std::ranges::search(bytes, sample_contents()["a"]).empty());
  EXPECT_TRUE(std::ranges::search(bytes, std::as_bytes(std::span{std::string_view{"plain"}})).empty());
  EXPECT_THAT(refusal_of(bytes), HasSubstr("it is encrypted"));
  EXPECT_THAT(refusal_of(bytes, Key::random()), HasSubstr("the key is not the one"));
}

TEST(Pack, NoChangedByteOrCutGivesOtherContents) {
  for (const std::optional<Key>& key : {std::optional<Key>{}, std::optional{Key::random()}}) {
    const Bytes sound = pack_of(sample_contents(), key);
    for (std::size_t at = 0; at < sound.size(); ++at) {
      Bytes changed = sound;
      changed[at] ^= std::byte{0x21};
      // A bit that zstd does not heed may change.
      if (refusal_of(changed, key).empty()) {
        EXPECT_EQ(contents_of(*Pack::view(changed, key)), sample_contents()) << at;
      }
      EXPECT_NE(refusal_of(ByteView{sound}.first(at), key), "") << at;
    }
  }
}

TEST(Pack, DamageToOneEntrySparesTheRest) {
  Bytes bytes = pack_of(sample_contents());
  *std::ranges::search(bytes, sample_contents()["a"]).begin() ^= std::byte{1};
  const Pack pack = *Pack::view(bytes, {}, "game.pack");
  EXPECT_EQ(to_string(pack.read(*pack.find("a")).errors()), "game.pack: it is damaged: \"a\" is not as it was written");
  EXPECT_EQ(pack.read(*pack.find("b/plain"))->size(), 500);
}

TEST(Pack, ANameThatClimbsOutIsNeitherWrittenNorRead) {
  const Bytes base = pack_of({});
  for (const char* name : {"../a", "a/../../b", "/etc/a", "a\\..\\b", "C:a", "a/..", ""}) {
    EXPECT_THAT(to_string(PackWriter{}.add(name, {})), HasSubstr("leads out of its folder")) << name;

    Bytes directory;
    archive::put_text(directory, name);
    directory.resize(directory.size() + 10);
    EXPECT_THAT(refusal_of(archive::head_of(FileFormat::pack, directory, {})), HasSubstr("leads out of its folder"));

    Bytes changes;
    archive::put_fixed(changes, Pack::view(base)->id());
    archive::put_fixed(changes, std::uint64_t{1});
    archive::put_varint(changes, 0);
    archive::put_text(changes, name);
    changes.resize(changes.size() + 3);
    EXPECT_THAT(to_string(apply_patch(*Pack::view(base), archive::head_of(FileFormat::patch, changes, {})).errors()),
                HasSubstr("leads out of its folder"));
  }
}

TEST(Patch, TurnsAnyPackIntoAnyOther) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random = Random::seeded(seed);
    const auto below = [&random](std::size_t end) { return static_cast<std::size_t>(random.bits() % end); };
    const std::optional<Key> key = seed % 2 == 0 ? std::optional{Key::random()} : std::nullopt;
    Contents before;
    for (int count = 0; count < 8; ++count) before[concat("f/", below(10))] = noise(random, below(300));
    Contents after = before;
    for (int count = 0; count < 5; ++count) {
      const std::string name = concat("f/", below(12));
      const Bytes more = noise(random, below(20));
      switch (below(3)) {
        case 0: after.erase(name); break;
        case 1: after[name] = before.begin()->second; break;
        default: archive::put_bytes(after[name], more);
      }
    }
    const Bytes old_pack = pack_of(before, key), new_pack = pack_of(after, key);
    const Bytes patch = *make_patch(*Pack::view(old_pack, key), *Pack::view(new_pack, key));
    EXPECT_EQ(*apply_patch(*Pack::view(old_pack, key), patch, key), new_pack) << seed;
    EXPECT_EQ(*apply_patch(*Pack::view(new_pack, key), patch, key), new_pack) << seed;
  }
}

TEST(Patch, IsSmallForASmallChangeToALargeEntryAndForAMove) {
  Random random = Random::seeded(2);
  const Contents before{{"large", noise(random, 500'000)}, {"here", noise(random, 100'000)}};
  Contents after{{"large", before.at("large")}, {"there", before.at("here")}};
  after["large"].insert(after["large"].begin() + 1000, 3, std::byte{1});
  const Bytes old_pack = pack_of(before), new_pack = pack_of(after);
  EXPECT_LT(make_patch(*Pack::view(old_pack), *Pack::view(new_pack))->size(), 300);
}

TEST(Patch, RefusesAWrongOrDamagedBaseAndAnyDamageToItself) {
  const Bytes old_pack = pack_of(sample_contents()), new_pack = pack_of(later_contents()), other = pack_of({{"a", {}}});
  const Bytes patch = *make_patch(*Pack::view(old_pack), *Pack::view(new_pack));
  EXPECT_THAT(to_string(apply_patch(*Pack::view(other, {}, "other.pack"), patch).errors()),
              HasSubstr("for another version than other.pack"));
  Bytes damaged = old_pack;
  *std::ranges::search(damaged, sample_contents()["a"]).begin() ^= std::byte{1};
  EXPECT_THAT(to_string(apply_patch(*Pack::view(damaged, {}, "old.pack"), patch).errors()),
              HasSubstr("old.pack: it is damaged"));
  for (std::size_t at = 0; at < patch.size(); ++at) {
    Bytes changed = patch;
    changed[at] ^= std::byte{0x21};
    if (const Result<Bytes> patched = apply_patch(*Pack::view(old_pack), changed)) {
      EXPECT_EQ(*patched, new_pack) << at;
    }
    EXPECT_FALSE(apply_patch(*Pack::view(old_pack), ByteView{patch}.first(at))) << at;
  }
}

TEST(Patch, OneThatIsNotEncryptedCannotTouchAPackThatIs) {
  const Key key = Key::random();
  const Bytes locked = pack_of(sample_contents(), key), old_pack = pack_of(sample_contents()),
              new_pack = pack_of(later_contents());
  const Bytes patch = *make_patch(*Pack::view(old_pack), *Pack::view(new_pack));
  EXPECT_THAT(to_string(apply_patch(*Pack::view(locked, key), patch, key).errors()), HasSubstr("it is not encrypted"));
}

}  // namespace
}  // namespace orrery
