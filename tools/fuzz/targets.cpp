// orrery_fuzz --target=NAME --seeds=FOLDER [libFuzzer's options] FOLDER
//
// An Error or a Fault is a right answer to bad data. A crash, a hang, a leak or any other exception is not.

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "art.hpp"
#include "codes.hpp"
#include "edits.hpp"
#include "lines.hpp"
#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/timeline/playback.hpp"
#include "orrery/timeline/recorder.hpp"
#include "orrery/world/bundle.hpp"
#include "packets.hpp"
#include "packs.hpp"
#include "sample_game.hpp"
#include "scripts.hpp"
#include "spoilt_world.hpp"
#include "wire.hpp"

namespace orrery::fuzz {
namespace {

const ReadOptions modest{.most_bytes = 1 << 20};

void expect(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

Bytes plain_save(const World& world) { return *save_world(world, {.compress = false}); }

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

/// A save spreads a number's bytes out, so mutating it seldom makes an extreme. Here each six bytes of the input pick
/// one of a world's numbers and replace it.
void try_numbers(ByteView bytes) {
  SpoiltWorld spoilt;
  for (archive::ByteReader reader{bytes}; reader.left() >= 6;) {
    const std::size_t choice = reader.fixed<std::uint16_t>();
    spoilt.set(choice % spoilt.number_count(), reader.fixed<std::uint32_t>());
  }
  spoilt.check_and_play();
}

std::vector<Bytes> number_seeds() {
  Random random = Random::seeded(1);
  std::vector<Bytes> seeds(100);
  for (Bytes& seed : seeds) {
    for (int change = 0; change < 3; ++change) {
      archive::put_fixed(seed, static_cast<std::uint16_t>(random.bits()));
      archive::put_fixed(seed, random.pick(extreme_bits));
    }
  }
  return seeds;
}

struct Target {
  std::string_view name;
  void (*run)(ByteView);
  std::vector<Bytes> (*seeds)();
};

constexpr std::array<Target, 16> targets{{{"save", try_save, save_seeds},
                                          {"data", try_data, data_seeds},
                                          {"replay", try_replay, replay_seeds},
                                          {"wire", try_wire, wire_seeds},
                                          {"packet", [](ByteView bytes) { try_packets(bytes); }, packet_seeds},
                                          {"aseprite", [](ByteView bytes) { try_aseprite(bytes); }, aseprite_seeds},
                                          {"ldtk", [](ByteView bytes) { try_ldtk(bytes); }, ldtk_seeds},
                                          {"map-edit", try_map_edits, map_edit_seeds},
                                          {"toml-edit", try_toml_edits, toml_edit_seeds},
                                          {"numbers", try_numbers, number_seeds},
                                          {"expression", try_expression, expression_seeds},
                                          {"wiring", try_wiring, wiring_seeds},
                                          {"yarn", try_yarn, yarn_seeds},
                                          {"code", try_code, code_seeds},
                                          {"pack", try_pack, pack_seeds},
                                          {"patch", try_patch, patch_seeds}}};
const Target* chosen = nullptr;

void set_up(std::span<char*> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with("--seeds=")) seed_folder = argument.substr(argument.find('=') + 1);
    for (const Target& target : targets) {
      if (argument == concat("--target=", target.name)) chosen = &target;
    }
  }
  expect(chosen != nullptr, "give --target= one of those that ./dev fuzz --help lists");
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
