// orrery_fuzz --target=NAME --seeds=FOLDER [libFuzzer's options] FOLDER
//
// An Error or a Fault is a right answer to bad data. A crash, a hang, a leak or any other exception is not.

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/physics/contacts.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/timeline/playback.hpp"
#include "orrery/timeline/recorder.hpp"
#include "orrery/world/bundle.hpp"
#include "sample_game.hpp"

namespace orrery::fuzz {
namespace {

const ReadOptions modest{.most_bytes = 1 << 20};

void expect(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

Bytes plain_save(const World& world) { return *save_world(world, {.compress = false}); }

void play_on(World world) {
  Timeline timeline{std::move(world), {.rewind_ticks = 2}};
  try {
    for (std::uint64_t tick = 48; tick < 51; ++tick) timeline.advance(sample_input(tick));
  } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
  }
  timeline.rewind();
  timeline.world().checksum();
}

void try_world(const World& world) {
  const Result<LoadedWorld> again = load_world(sample_game(), plain_save(world));
  expect(again && again->world.checksum() == world.checksum(),
         "a world that was accepted does not survive being saved: " + to_string(again.errors()));
  play_on(world);
}

void try_save(ByteView bytes) {
  static const Bytes sound = plain_save(sample_world(20));
  const Result<Save> save = Save::view(bytes, modest);
  if (!save) return;
  std::ostringstream json;
  (void)save->thumbnail();
  // The slower readers take turns, by the input, so that each is tried on a share of them.
  switch (hash_bytes(bytes.data(), bytes.size()) % 8) {
    case 0: save->write_json(json); break;
    case 1: save->verify(); break;
    case 2: (void)diff(*Save::view(sound), *save); break;
    case 3: (void)diff(*save, *Save::view(sound)); break;
    default: break;
  }
  if (const Result<LoadedWorld> loaded = save->load(sample_game())) try_world(loaded->world);
}

std::vector<Bytes> save_seeds() {
  const SaveCover cover{"a label", 1, {{2, 1}, {{}, {}}}};
  return {plain_save(World{sample_game()}), plain_save(sample_world(5)), *save_world(sample_world(10)),
          *save_world(sample_world(35), {.compress = false}, cover)};
}

struct Scroll {
  Text title;
  List<Scroll> parts;
  List<List<std::int16_t>> rows;
  std::array<double, 2> weights{};
  Bundle things;
};
ORRERY_DESCRIBE(Scroll, title, parts, rows, weights, things);

/// The same after an update.
struct Tome {
  Name heading;
  List<Tome> parts;
  List<List<float>> rows;
  List<std::uint8_t> weights;
};
ORRERY_DESCRIBE(Tome, (heading, was("title")), parts, rows, weights);

void try_data(ByteView bytes) {
  const Result<Serialized> data = Serialized::view(bytes, modest);
  if (!data) return;
  std::ostringstream json;
  data->write_json(json);
  for (const char* path : {"title", "rows[1]", "parts[0].parts"}) (void)data->size_of(path);
  (void)data->read<Tome>();
  (void)data->read<Scroll>("parts[0]");
  if (const Result<Scroll> scroll = data->read<Scroll>()) {
    expect(hash_value(*deserialize<Scroll>(*serialize(*scroll))) == hash_value(*scroll),
           "a value that was accepted does not survive being serialized");
  }
}

std::vector<Bytes> data_seeds() {
  const World world = sample_world(20);
  const Entity miner = std::get<0>(*world.query<Entity, With<Player>>().begin());
  const Scroll small{"tales", {{"one", {{"two"}}}}, {{1, -2}, {300}}, {0.5, 2}};
  Scroll large = small;
  large.things = export_entity(world, miner);
  return {*serialize(small, {.compress = false}), *serialize(large, {.compress = false}), *serialize(large),
          *serialize(Tome{"name", {}, {{1.5F}}, {7}}, {.compress = false})};
}

void try_replay(ByteView bytes) {
  const Result<Replay> replay = Replay::read(bytes, modest);
  if (!replay) return;
  const std::uint64_t first = replay->first_tick(), last = replay->last_tick();
  std::ostringstream json;
  if (hash_bytes(bytes.data(), bytes.size()) % 8 == 0) {
    replay->write_json(json);
    replay->verify();
  }
  ReplayInputs inputs{*replay};
  for (const std::uint64_t tick : {last - 1, first, first + (last - first) / 2}) (void)inputs.at(tick);

  Result<Playback> playback = Playback::open(*replay, sample_game());
  if (!playback) return;
  playback->play_to(first + 12);
  playback->step_back();
  if (last - first < 64) playback->seek(last);
  const RecorderOptions plain{.compress = false};
  if (Result<Recorder> recorder = Recorder::carry_on(*replay, playback->world(), plain)) {
    const Result<Replay> again = Replay::read(*recorder->bytes(playback->world()));
    expect(static_cast<bool>(again), "a recording that was carried on is refused: " + to_string(again.errors()));
  }
}

std::string seed_folder;

std::vector<Bytes> replay_seeds() {
  std::vector<Bytes> seeds;
  for (const bool compress : {false, true}) {
    const std::string path = concat(seed_folder, "/unclosed-", compress);
    Timeline timeline{sample_game().start(), {.rewind_ticks = 8}};
    Recorder recorder = *Recorder::start(timeline.world(), {path, 16, compress ? 12U : 1000U, compress});
    timeline.record_to(&recorder);
    for (std::uint64_t tick = 0; tick < 24; ++tick) {
      timeline.advance(sample_input(tick));
      if (tick == 14) timeline.rewind(4);
    }
    seeds.push_back(*recorder.bytes(timeline.world()));
  }
  return seeds;
}

using Numbers = std::vector<std::span<std::byte>>;

void list_numbers(const TypeInfo& type, void* value, Numbers& found) {
  if (type.kind == TypeKind::structure) {
    for (const MemberInfo& field : type.members) list_numbers(*field.type, field_of(value, field), found);
  } else if (type.kind == TypeKind::list || type.kind == TypeKind::array) {
    const std::size_t count = math::min<std::size_t>(item_count(type, value), 20);
    for (std::size_t i = 0; i < count; ++i) list_numbers(type.item(), item_of(type, value, i), found);
  } else if (type.kind != TypeKind::name && type.kind != TypeKind::text && type.kind != TypeKind::any &&
             type.kind != TypeKind::boolean) {
    found.emplace_back(static_cast<std::byte*>(value), type.size);
  }
}

/// The format takes any numbers, so only the checks on loading stand between them and a tick.
class NoOldSave final : public OldSave {
  void drop(std::string /*what*/, std::string /*why*/) override {}
  std::vector<Entity> holders(std::string_view /*name*/) override { return {}; }
  void read_components(std::string_view /*name*/, const TypeInfo& /*type*/, void* /*first*/,
                       std::size_t /*stride*/) override {}
  bool read_singleton(std::string_view /*name*/, Level /*level*/, const TypeInfo& /*type*/, void* /*into*/) override {
    return false;
  }
};

/// A save spreads a number's bytes out, so mutating it seldom makes an extreme. Here each six bytes of the input pick
/// one of a world's numbers and replace it.
void try_numbers(ByteView bytes) {
  static const World sound = sample_world(20);
  World world = sound;
  Numbers numbers;
  for (const auto [entity] : sound.query<Entity>().everywhere()) {
    for (const TypeInfo* type : sound.components_of(entity)) {
      if (type != &type_of<Family>()) list_numbers(*type, world.try_edit_any(entity, *type), numbers);
    }
  }
  list_numbers(type_of<Wrap>(), &world.edit<Wrap>(main_level), numbers);
  list_numbers(type_of<Contacts>(), &world.edit<Contacts>(main_level), numbers);
  for (; bytes.size() >= 6; bytes = bytes.subspan(6)) {
    const std::size_t choice = std::to_integer<std::size_t>(bytes[0]) << 8 | std::to_integer<std::size_t>(bytes[1]);
    const std::span<std::byte> number = numbers[choice % numbers.size()];
    for (std::size_t i = 0; i < number.size(); ++i) number[i] = bytes[2 + i % 4];
  }
  try {
    NoOldSave none;
    for (const SaveRules::Hook& check : sample_game().saves.checks()) check(world, none);
  } catch (const Fault&) {
    return;
  }
  play_on(std::move(world));
}

std::vector<Bytes> number_seeds() {
  constexpr std::array<std::uint32_t, 10> extremes{0,          1,          0x00ffffff, 0x7fffffff, 0x80000000,
                                                   0x4b800000, 0x7f7fffff, 0x7f800000, 0xff000000, 0xffffffff};
  Random random = Random::seeded(1);
  std::vector<Bytes> seeds(200);
  for (Bytes& seed : seeds) {
    for (int change = 0; change < 8; ++change) {
      const std::uint64_t entry = std::uint64_t{random.pick(extremes)} << 16 | random.below(1 << 16);
      for (int shift = 0; shift < 48; shift += 8) seed.push_back(static_cast<std::byte>(entry >> shift));
    }
  }
  return seeds;
}

struct Target {
  std::string_view name;
  void (*run)(ByteView);
  std::vector<Bytes> (*seeds)();
};

constexpr std::array<Target, 4> targets{{{"save", try_save, save_seeds},
                                         {"data", try_data, data_seeds},
                                         {"replay", try_replay, replay_seeds},
                                         {"numbers", try_numbers, number_seeds}}};
const Target* chosen = nullptr;

void set_up(std::span<char*> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with("--seeds=")) seed_folder = argument.substr(argument.find('=') + 1);
    for (const Target& target : targets) {
      if (argument == concat("--target=", target.name)) chosen = &target;
    }
  }
  expect(chosen != nullptr, "give --target=save, data, replay or numbers");
  if (seed_folder.empty()) return;
  for (int number = 0; const Bytes& seed : chosen->seeds()) {
    const Errors errors = write_file(concat(seed_folder, "/seed-", number++), seed);
    expect(errors.empty(), to_string(errors));
  }
}

}  // namespace
}  // namespace orrery::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer calls these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  orrery::fuzz::set_up({*argv, static_cast<std::size_t>(*argc)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  orrery::fuzz::chosen->run(std::as_bytes(std::span{data, size}));
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
