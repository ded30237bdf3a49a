#include "orrery/archive/serialize.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>

#include "archive/damage.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/random.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

using test::error_of;
using testing::HasSubstr;

enum class Metal : std::int16_t { tin = -3, iron = 2, gold = 700 };
ORRERY_DESCRIBE(Metal, tin, iron, gold);

struct Nothing {};
ORRERY_DESCRIBE(Nothing);

struct Twig {
  std::uint8_t leaves = 0;
  List<Twig> twigs;
};
ORRERY_DESCRIBE(Twig, leaves, twigs);

struct Everything {
  bool flag = true;
  std::int8_t tiny = 0;
  std::uint16_t small = 0;
  std::int32_t middling = 0;
  std::uint64_t large = 0;
  float single = 0;
  double twice = 0;
  Metal metal = Metal::iron;
  Name name;
  Text text = "preset";
  std::array<Color, 3> colors{};
  List<List<std::int32_t>> grid{{1, 2}};
  List<Text> texts;
  List<Nothing> nothings;
  Twig tree;
  List<Any> anys;
};
ORRERY_DESCRIBE(Everything, flag, tiny, small, middling, large, single, twice, metal, name, text, colors, grid, texts,
                nothings, tree, anys);

void scramble(const TypeInfo& type, void* value, Random& random, int depth = 0) {
  const auto word = [&random] { return random.chance(0.2F) ? "" : concat("w\xc3\xa9", random.below(300)); };
  if (type.kind == TypeKind::boolean) {
    *static_cast<bool*>(value) = random.chance(0.5F);
  } else if (type.kind == TypeKind::enumeration) {
    set_integer(type, value, random.pick(type.members).value);
  } else if (type.kind == TypeKind::name) {
    *static_cast<Name*>(value) = word();
  } else if (type.kind == TypeKind::text) {
    *static_cast<Text*>(value) = word();
  } else if (type.kind == TypeKind::any) {
    const std::array held{&type_of<Twig>(), &type_of<Metal>(), &type_of<Nothing>(), &type_of<List<Text>>()};
    Any& any = *static_cast<Any*>(value) = random.chance(0.2F) ? Any{} : Any{*random.pick(held)};
    if (!any.empty()) scramble(*any.type(), any.data(), random, depth + 1);
  } else if (type.item) {
    if (type.kind == TypeKind::list) reset_list(type, value, depth > 5 ? 0 : random.below(depth == 0 ? 70 : 4));
    for (std::size_t i = 0; i < item_count(type, value); ++i)
      scramble(type.item(), item_of(type, value, i), random, depth + 1);
  } else if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) scramble(*field.type, field_of(value, field), random, depth + 1);
  } else {
    set_integer(type, value, static_cast<std::int64_t>(random.bits()));
  }
}

List<Everything> scrambled(std::uint64_t seed) {
  Random random = Random::seeded(seed);
  List<Everything> value;
  scramble(type_of<List<Everything>>(), &value, random);
  return value;
}

std::string json_of(const Bytes& bytes, std::string_view path = {}) {
  std::ostringstream out;
  EXPECT_THAT(Serialized::view(bytes)->write_json(out, path), testing::IsEmpty());
  return out.str();
}

TEST(Serialize, AnyValueComesBackBitForBit) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed, bool compress, bool encrypt) {
    const List<Everything> value = scrambled(seed);
    const std::optional<Key> key = encrypt ? std::optional{Key::random()} : std::nullopt;
    const Bytes bytes = *serialize(value, {.compress = compress, .key = key});
    std::vector<Dropped> dropped;
    RC_ASSERT(hash_value(*deserialize<List<Everything>>(bytes, {.key = key}, &dropped)) == hash_value(value));
    RC_ASSERT(dropped.empty());
    RC_ASSERT((*serialize(value, {.compress = compress, .key = key}) == bytes) == !encrypt);
  }));
}

TEST(Serialize, AnyItemCanBeReadAlone) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const List<Everything> value = scrambled(seed);
    const Bytes bytes = *serialize(value);
    const Serialized opened = *Serialized::view(bytes);
    RC_ASSERT(*opened.size_of() == value.size());
    for (std::size_t i = 0; i < value.size(); i += 9) {
      RC_ASSERT(hash_value(*opened.read<Everything>(concat('[', i, ']'))) == hash_value(value[i]));
      RC_ASSERT(*opened.size_of(concat('[', i, "].tree.twigs")) == value[i].tree.twigs.size());
    }
  }));
}

TEST(Serialize, LongListsCrossPages) {
  List<double> numbers;
  for (int i = 0; i < 300'001; ++i) numbers.push_back(i * 0.37);
  const Bytes bytes = *serialize(numbers);
  EXPECT_TRUE(*deserialize<List<double>>(bytes) == numbers);
  EXPECT_EQ(*Serialized::view(bytes)->read<double>("[262144]"), numbers[262'144]);
}

struct Resting {
  bool flag = false;
  std::int16_t small = 7;
  float single = -1;
  double twice = 0;
  Name name = "idle";
  List<std::uint8_t> list;
};
ORRERY_DESCRIBE(Resting, flag, small, single, twice, name, list);

TEST(Serialize, MostlyEqualValuesComeBackToo) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    List<Resting> all;
    all.resize(200 + random.below(900));
    const float share = random.unit() * random.unit();
    for (Resting& each : all) {
      if (random.chance(share)) scramble(type_of<Resting>(), &each, random, 1);
    }
    const Bytes bytes = *serialize(all);
    RC_ASSERT(hash_value(*deserialize<List<Resting>>(bytes)) == hash_value(all));
    const std::size_t one = random.below(static_cast<std::uint32_t>(all.size()));
    RC_ASSERT(hash_value(*Serialized::view(bytes)->read<Resting>(concat('[', one, ']'))) == hash_value(all[one]));
  }));
}

struct CaveHeader {
  Text title;
  std::int32_t depth = 0;
};
ORRERY_DESCRIBE(CaveHeader, title, depth);

struct Cave {
  CaveHeader header;
  List<List<std::uint64_t>> rooms;
};
ORRERY_DESCRIBE(Cave, header, rooms);

struct CaveStart {
  CaveHeader header;
};
ORRERY_DESCRIBE(CaveStart, header);

Cave noisy_cave() {
  Cave cave{{"Deep \"one\"", 7}};
  Random random = Random::seeded(1);
  for (const int size : {20'000, 0, 30'000}) {
    List<std::uint64_t>& room = cave.rooms.push_back({});
    for (int i = 0; i < size; ++i) room.push_back(random.bits());
  }
  return cave;
}

TEST(Serialize, AHeaderAndSizesAreReadWithoutTheRest) {
  // If they touched the rest, they would find that it is damaged.
  Bytes bytes = *serialize(noisy_cave());
  for (std::size_t i = 1000; i + 1000 < bytes.size(); ++i) bytes[i] = {};
  const std::string path = testing::TempDir() + "orrery-cave.data";
  std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));

  const Serialized cave = *Serialized::open(path);
  EXPECT_EQ(cave.read<CaveHeader>("header")->depth, 7);
  EXPECT_EQ(cave.read<CaveStart>()->header.title.view(), "Deep \"one\"");
  EXPECT_EQ(*cave.size_of("rooms"), 3);
  EXPECT_EQ(*cave.size_of("rooms[2]"), 30'000);
  EXPECT_EQ(*cave.size_of("header.title"), 10);
  EXPECT_THAT(error_of(cave.read<Cave>()), HasSubstr("orrery-cave.data: it is damaged"));
  std::remove(path.c_str());
}

TEST(Serialize, AWrongPathOrTypeIsNamed) {
  const Bytes bytes = *serialize(noisy_cave());
  const Serialized cave = *Serialized::view(bytes);
  EXPECT_THAT(error_of(cave.size_of("roms")), HasSubstr("Cave has no field \"roms\"; did you mean rooms?"));
  EXPECT_THAT(error_of(cave.size_of("rooms[3]")), HasSubstr("no item 3 in a list of 3"));
  EXPECT_THAT(error_of(cave.size_of("rooms[-1]")), HasSubstr("is no index"));
  EXPECT_THAT(error_of(cave.size_of("rooms[1")), HasSubstr("no ]"));
  EXPECT_THAT(error_of(cave.size_of("header")), HasSubstr("CaveHeader is not a list"));
  EXPECT_THAT(error_of(cave.read<Twig>()), HasSubstr("it holds Cave, which has nothing in common with Twig"));
  EXPECT_THAT(error_of(cave.read<List<List<Text>>>("rooms")), HasSubstr("nothing in common"));
  EXPECT_THAT(error_of(Serialized::open("no/such/file")), HasSubstr("no/such/file: cannot be read: No such file"));
  EXPECT_THAT(error_of(Serialized::open(".")), HasSubstr("it is a folder"));
}

TEST(Serialize, PrintsAsJson) {
  Everything value{.large = UINT64_MAX,
                   .single = 0.1F,
                   .twice = -std::numeric_limits<double>::infinity(),
                   .metal = Metal::tin,
                   .name = "a\"b\n",
                   .text = "\xc3\xa9\xff"};
  value.anys = {Any{}, Any{Metal::gold}};
  const auto json = nlohmann::json::parse(json_of(*serialize(value)));
  EXPECT_EQ(json["large"], UINT64_MAX);
  EXPECT_EQ(json["single"], 0.1);
  EXPECT_EQ(json["twice"], "-inf");
  EXPECT_EQ(json["metal"], "tin");
  EXPECT_EQ(json["name"], "a\"b\n");
  EXPECT_EQ(json["text"], "\xc3\xa9\xef\xbf\xbd");
  EXPECT_EQ(json_of(*serialize(value), "anys"), R"([null, {"Metal": "gold"}])");
  EXPECT_EQ(json_of(*serialize(value), "grid"), "[[1, 2]]");
  EXPECT_TRUE(nlohmann::json::accept(json_of(*serialize(scrambled(3)))));
}

TEST(Serialize, AKeyHidesAndVouches) {
  const Key key = Key::random();
  const Bytes secret = *serialize(CaveHeader{"the password is swordfish"}, {.compress = false, .key = key});
  const std::string_view raw{reinterpret_cast<const char*>(secret.data()), secret.size()};
  EXPECT_EQ(raw.find("swordfish"), raw.npos);
  EXPECT_EQ(raw.find("CaveHeader"), raw.npos);
  EXPECT_EQ(deserialize<CaveHeader>(secret, {.key = key})->title.view(), "the password is swordfish");
  EXPECT_THAT(error_of(deserialize<CaveHeader>(secret)), HasSubstr("no key was given"));
  EXPECT_THAT(error_of(deserialize<CaveHeader>(secret, {.key = Key::random()})), HasSubstr("the key is not the one"));
  EXPECT_THAT(error_of(deserialize<CaveHeader>(*serialize(CaveHeader{}), {.key = key})), HasSubstr("not encrypted"));
  test::expect_all_damage_refused(
      secret, [&](ByteView bytes) { return error_of(deserialize<CaveHeader>(bytes, {.key = key})); });
}

TEST(Serialize, TamperingIsCaughtEvenWithTheChecksumsMended) {
  const Key key = Key::random();
  Bytes bytes = *serialize(CaveHeader{"gold", 1}, {.key = key});
  bytes.back() ^= std::byte{1};
  test::mend_checksums(bytes);
  EXPECT_THAT(error_of(deserialize<CaveHeader>(bytes, {.key = key})), HasSubstr("tampered with"));
}

TEST(Serialize, APasswordAlwaysGivesTheSameKey) {
  const Key key = Key::from_password("open sesame", "ann");
  EXPECT_EQ(hash_bytes(&key, sizeof key), 4859391361196339370U)
      << "files that were written with a password would no longer open";
  EXPECT_NE(Key::from_password("open sesame", "bob").bytes, key.bytes);
}

TEST(Serialize, WhatCouldNotBeReadIsNotWritten) {
  Twig root;
  Twig* tip = &root;
  for (int i = 0; i < 127; ++i) tip = &tip->twigs.push_back({});
  EXPECT_EQ(hash_value(*deserialize<Twig>(*serialize(root))), hash_value(root));
  tip->twigs.push_back({});
  EXPECT_THAT(error_of(serialize(root)), HasSubstr("more than 256 levels of nesting"));

  const List<Everything> value = scrambled(5);
  std::size_t enough = 1000;
  while (!serialize(value, {.most_bytes = enough})) enough += 1000;
  EXPECT_EQ(error_of(deserialize<List<Everything>>(*serialize(value), {.most_bytes = enough})), "no error");
  EXPECT_THAT(error_of(deserialize<List<Everything>>(*serialize(value), {.most_bytes = enough / 2})),
              HasSubstr("most_bytes"));
}

TEST(Serialize, ASmallFileCannotAskForMuchMemory) {
  List<Nothing> many;
  many.resize(5'000'000);
  const Bytes bytes = *serialize(many);
  EXPECT_LT(bytes.size(), 200);
  EXPECT_THAT(error_of(deserialize<List<Nothing>>(bytes, {.most_bytes = 1 << 20})), HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace orrery
