#include "packs.hpp"

#include <stdexcept>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/envelope.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/logic/detail/trees/document.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery::fuzz {
namespace {

using namespace content;

enum class Form : std::uint8_t { pack, directory, index, toml, map, atlas, tileset, sheet, tree, image, count };

Tileset sample_tileset() {
  const Outline slope{Outline::Form::polygon, {{0, 16}, {16, 0}, {16, 16}}};
  const Picture picture{"tiles.png", {{}, {16, 16}}};
  return {
      {{.picture = picture, .animation = {{0, 100}, {1, 50}}, .solid = true}, {.picture = picture, .shapes = {slope}}}};
}

SpriteSheet sample_sheet() {
  return {{{"a.png", {{}, {8, 8}}}, {"a.png", {{8, 0}, {16, 8}}}},
          {{"walk", {{0, 0.02F}, {1, 0.01F}}}},
          {{Vec2{0.5F, 1}, {{"hand", {2, 3}}}, {{"hit", {{}, {4, 4}}}}, {"step"}}}};
}

TileMap sample_map() {
  TileMap map{.cells = {{}, {16, 16}}, .tilesets = {{"tiles"}}, .layers = {{}}};
  for (std::uint32_t at = 32; at < 256; ++at) map.layers[0].chunks[{0, 0}][at] = {at % 5 % 3};
  map.properties.set("gravity", Value::of_real(9.8));
  map.objects.entities.push_back({{0, 1}, {}, {Any{Transform{{8, 8}}}, Any{Collider{}}, Any{Body{}}}});
  return map;
}

trees::Document sample_tree() {
  return {{{"root", {{"BTCPP_format", "4"}}, {1}},
           {"BehaviorTree", {{"ID", "Main"}}, {2}},
           {"Sequence", {}, {3, 4}},
           {"Sleep", {{"msec", "5"}}},
           {"Script", {{"code", "a := 1"}}}},
          {0}};
}

Bytes sample_pack(int version) {
  PackWriter writer;
  writer.add("index", encode_piece(PackIndex{"game", "a.tmx", false, {{"a.tmx", FileKind::map}, {"b/c.txt"}}}));
  writer.add("map/a.tmx", encode_piece(sample_map()));
  writer.add(version == 1 ? "file/b/c.txt" : "file/d.txt", Bytes(300, std::byte{7}));
  writer.add("file/e", Bytes(static_cast<std::size_t>(200 * version), std::byte{9}));
  return *writer.finish();
}

/// What a pack gives must be safe to play with.
void play(TileMap map, Tileset tileset, SpriteSheet sheet) {
  Game game{"fuzz"};
  game.add(physics);
  const Name clip = sheet.clips.empty() ? Name{} : sheet.clips[0].name;
  game.content.add("map", std::move(map));
  game.content.add("map", Atlas{{{"map"}}});
  game.content.add("tiles", std::move(tileset));
  game.content.add("sheet", std::move(sheet));
  World world = game.start();
  place_map(world, "map");
  world.spawn(Sprite{"sheet"}, Animation{clip}, Transform{{20, 40}}, Collider{}, Body{});
  TickInput input;
  input.of({0}).join = true;
  for (int tick = 0; tick < 3; ++tick) game.step(world, input);
}

void compile(const trees::Document& document) {
  Game game{"fuzz"};
  game.add(behaviour_trees);
  (void)compile_tree(document, {}, game, game.content);
}

void try_whole(ByteView bytes) {
  const Result<Pack> pack = Pack::view(bytes);
  if (!pack) return;
  pack->verify();
  (void)errors_of({}, [&] {
    const PackedFiles files{*pack};
    files.files_in("b");
    files.piece<TileMap>(files.index().start);
    files.read("b/c.txt");
  });
}

void try_as(Form form, ByteView bytes) {
  switch (form) {
    case Form::pack: return try_whole(bytes);
    case Form::directory: return try_whole(archive::head_of(FileFormat::pack, bytes, {}));
    case Form::index: return void(decode_piece<PackIndex>(bytes, nullptr));
    case Form::toml: return void(decode_piece<TomlFile>(bytes, nullptr));
    case Form::map: return play(decode_piece<TileMap>(bytes, nullptr), sample_tileset(), sample_sheet());
    case Form::atlas: return void(decode_piece<Atlas>(bytes, nullptr));
    case Form::tileset: return play(sample_map(), decode_piece<Tileset>(bytes, nullptr), sample_sheet());
    case Form::sheet: return play(sample_map(), sample_tileset(), decode_piece<SpriteSheet>(bytes, nullptr));
    case Form::tree: return compile(decode_piece<trees::Document>(bytes, nullptr));
    default: return void(decode_piece<Image>(bytes, nullptr));
  }
}

Bytes first_part_of(ByteView file, FileFormat format) {
  archive::Source source{file};
  return archive::read_head(source, format, {}, most_pack_bytes).contents;
}

}  // namespace

void try_pack(ByteView bytes) try {
  if (!bytes.empty())
    try_as(static_cast<Form>(static_cast<int>(bytes[0]) % static_cast<int>(Form::count)), bytes.subspan(1));
} catch (const Fault&) {  // NOLINT(bugprone-empty-catch): it is a right answer.
}

std::vector<Bytes> pack_seeds() {
  Value table;
  table.set("list", Value::of_list({Value::of_integer(-3), Value::of_text("word"), Value::of_real(0.5)}));
  // By Form.
  std::vector<Bytes> seeds{sample_pack(1),
                           first_part_of(sample_pack(1), FileFormat::pack),
                           encode_piece(PackIndex{"game", "a.tmx", false, {{"a.tmx", FileKind::map}}}),
                           encode_piece(TomlFile{table}),
                           encode_piece(sample_map()),
                           encode_piece(Atlas{{{"a", {1, 2}}}}),
                           encode_piece(sample_tileset()),
                           encode_piece(sample_sheet()),
                           encode_piece(sample_tree()),
                           encode_piece(Image{{2, 2}, std::vector<Color>(4)})};
  for (std::size_t form = 0; form < seeds.size(); ++form)
    seeds[form].insert(seeds[form].begin(), static_cast<std::byte>(form));
  return seeds;
}

void try_patch(ByteView bytes) {
  static const Bytes base = sample_pack(1);
  const Bytes wrapped = archive::head_of(FileFormat::patch, bytes, {});
  for (const ByteView patch : {bytes, ByteView{wrapped}}) {
    const Result<Bytes> patched = apply_patch(*Pack::view(base), patch);
    if (!patched) continue;
    const Result<Pack> pack = Pack::view(*patched);
    if (!pack || !pack->verify().empty()) throw std::logic_error{"a patch has led to a pack that cannot be read"};
  }
}

std::vector<Bytes> patch_seeds() {
  const Bytes before = sample_pack(1), after = sample_pack(2);
  const Bytes patch = *make_patch(*Pack::view(before), *Pack::view(after));
  return {patch, first_part_of(patch, FileFormat::patch)};
}

}  // namespace orrery::fuzz
