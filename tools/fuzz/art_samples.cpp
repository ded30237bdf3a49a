#include "art_samples.hpp"

#include <zlib.h>

#include "orrery/core/message.hpp"

namespace orrery::fuzz {
namespace {

std::string zeros(std::size_t count) { return {std::string(count, '\0')}; }
std::string text_of(const std::string& text) { return numbers(2, {std::ssize(text)}) + text; }
std::string sized(const std::string& data) { return numbers(4, {std::ssize(data) + 4}) + data; }

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed = zeros(size);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

std::string cel_head(const Ase::Cel& cel, int type) {
  return numbers(2, {cel.layer, cel.at.x, cel.at.y}) + numbers(1, {cel.opacity}) + numbers(2, {type, cel.z_index}) +
         zeros(5);
}

}  // namespace

std::string numbers(int bytes, std::initializer_list<std::int64_t> values) {
  std::string text;
  for (const std::int64_t value : values) {
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  }
  return text;
}

std::string rgba(std::initializer_list<Color> pixels) {
  std::string text;
  for (const Color pixel : pixels) text += numbers(1, {pixel.r, pixel.g, pixel.b, pixel.a});
  return text;
}

Ase& Ase::frame(int milliseconds) {
  frames.push_back({milliseconds});
  return *this;
}

Ase& Ase::chunk(int type, const std::string& data) {
  frames.back().chunks.push_back(sized(numbers(2, {type}) + data));
  return *this;
}

Ase& Ase::layer(const Layer& layer) {
  return chunk(0x2004, numbers(2, {layer.flags, layer.kind, layer.depth, 0, 0, layer.blend}) +
                           numbers(4, {layer.opacity}) + text_of(layer.name) + zeros(layer.kind == 2 ? 4 : 0));
}

Ase& Ase::cel(const Cel& cel, Int2 cel_size, const std::string& pixels, bool compresses) {
  return chunk(0x2005, cel_head(cel, compresses ? 2 : 0) + numbers(2, {cel_size.x, cel_size.y}) +
                           (compresses ? deflated(pixels) : pixels));
}

Ase& Ase::link(const Cel& cel, int to_frame) { return chunk(0x2005, cel_head(cel, 1) + numbers(2, {to_frame})); }

Ase& Ase::cells(const Cel& cel, Int2 cel_size, std::initializer_list<std::int64_t> ids) {
  return chunk(0x2005, cel_head(cel, 3) + numbers(2, {cel_size.x, cel_size.y, 32}) +
                           numbers(4, {0x1fffffff, 0x80000000, 0x40000000, 0x20000000}) + zeros(10) +
                           deflated(numbers(4, ids)));
}

Ase& Ase::tileset(Int2 tile_size, int count, const std::string& pixels) {
  const std::string packed = deflated(pixels);
  return chunk(0x2023, numbers(4, {0, 6, count}) + numbers(2, {tile_size.x, tile_size.y, 1}) + zeros(14) +
                           text_of("Walls") + numbers(4, {std::ssize(packed)}) + packed);
}

Ase& Ase::palette(std::initializer_list<Color> colors) {
  std::string data = numbers(4, {std::ssize(colors), 0, std::ssize(colors) - 1}) + zeros(8);
  for (const Color color : colors) data += zeros(2) + rgba({color});
  return chunk(0x2019, data);
}

Ase& Ase::note(const std::string& text) { return chunk(0x2020, numbers(4, {1}) + text_of(text)); }

Ase& Ase::tag(const std::string& name, int from, int to, int direction, int repeats) {
  return chunk(0x2018, numbers(2, {1}) + zeros(8) + numbers(2, {from, to}) + numbers(1, {direction}) +
                           numbers(2, {repeats}) + zeros(10) + text_of(name));
}

Ase& Ase::slice(const std::string& name, bool has_pivot, std::initializer_list<std::int64_t> keys) {
  return chunk(0x2022, numbers(4, {std::ssize(keys) / (has_pivot ? 7 : 5), has_pivot ? 2 : 0, 0}) + text_of(name) +
                           numbers(4, keys));
}

std::string Ase::bytes() const {
  std::string data = numbers(2, {0xA5E0, std::ssize(frames), size.x, size.y, depth}) + numbers(4, {flags}) +
                     numbers(2, {100}) + zeros(8) + numbers(1, {transparent_index}) + zeros(99);
  for (const Frame& each : frames) {
    std::string body = numbers(2, {0xF1FA, 0, each.milliseconds, 0}) + numbers(4, {std::ssize(each.chunks)});
    for (const std::string& part : each.chunks) body += part;
    data += sized(body);
  }
  return sized(data);
}

std::vector<std::string> sample_sprites() {
  std::vector<std::string> files;
  for (const int depth : {32, 16, 8}) {
    const auto pixels = [depth](int count) { return std::string(static_cast<std::size_t>(count * depth / 8), '\1'); };
    Ase ase{.size = {4, 4}, .depth = depth, .flags = 3};
    ase.chunk(0x0004, numbers(1, {1, 0, 0, 1, 9, 9, 9}))
        .palette({{}, Color::rgb(0x336699)})
        .tileset({2, 2}, 2, pixels(8));
    ase.layer({"Back", 9})
        .layer({.name = "Body", .kind = 1, .opacity = 99})
        .layer({.name = "Arm", .depth = 1, .blend = 12});
    ase.layer({.name = "Map", .kind = 2, .blend = 3})
        .tag("walk", 0, 1, 2, 3)
        .slice("pivot", true, {0, 1, 1, 2, 2, 1, 1});
    ase.cel({}, {4, 4}, pixels(16)).note("step").cel({2, {-1, 1}}, {2, 2}, pixels(4), false);
    ase.cells({3}, {2, 1}, {1, 0xE0000001}).frame(50).link({.z_index = 2}, 0).link({2}, 0);
    files.push_back(ase.bytes());
  }
  return files;
}

std::string Ldtk::text() const {
  return concat(R"({"jsonVersion":"1.5.3",)", root, R"(,"defs":{"layers":[
{"uid":10,"identifier":"Things","__type":"Entities","gridSize":16},
{"uid":11,"identifier":"Collisions","__type":"IntGrid","gridSize":16,"intGridValues":[
{"value":1,"identifier":"dirt","color":"#ff0000"},{"value":2,"identifier":"ladder","color":"#00ff00"},
{"value":4,"identifier":null,"color":"#0000ff","groupUid":1}],"intGridValuesGroups":[{"uid":1,"identifier":"One_way"}]},
{"uid":12,"identifier":"Ground","__type":"Tiles","gridSize":16},
{"uid":13,"identifier":"Detail","__type":"AutoLayer","gridSize":16})",
                layers, R"(],"tilesets":[
{"uid":1,"identifier":"Rocks","relPath":"tiles.png","pxWid":64,"pxHei":32,"tileGridSize":16,
"enumTags":[{"enumValueId":"Solid","tileIds":[1,2]}],
"customData":[{"tileId":1,"data":"{\"friction\": 0.25}"},{"tileId":3,"data":"{moss"}]})",
                tilesets, R"(],"entities":[{"uid":2,"identifier":"Thing","tileRenderMode":"Repeat"})", entities,
                "]},\n\"levels\":[", levels, "]}");
}

std::string ldtk_level(const std::string& name, const std::string& layers, const std::string& more) {
  return concat('{', more, R"("identifier":")", name, R"(","iid":")", name,
                R"(","pxWid":32,"pxHei":32,"layerInstances":[)", layers, "]}");
}

std::string ldtk_layer(int uid, const std::string& more) {
  return concat("\n{", more, R"("__identifier":"L","__gridSize":16,"layerDefUid":)", uid,
                uid == 10 ? R"(,"__type":"Entities"})" : "}");
}

std::string ldtk_entity(const std::string& iid, const std::string& fields, const std::string& more) {
  return concat("\n{", more,
                R"("__identifier":"Thing","defUid":2,"px":[8,16],"__pivot":[0.5,1],"width":16,"height":16,"iid":")",
                iid, R"(","fieldInstances":[)", fields, "]}");
}

std::string ldtk_field(const std::string& name, const std::string& type, const std::string& value) {
  return concat(R"({"__identifier":")", name, R"(","__type":")", type, R"(","__value":)", value, '}');
}

std::string sample_project() {
  const std::string fields = concat(ldtk_field("Collider_size_x", "Float", "4"), ',',
                                    ldtk_field("route", "Array<Point>", R"([{"cx":1,"cy":0},null])"), ',',
                                    ldtk_field("mate", "EntityRef", R"({"entityIid":"b","levelIid":"One"})"), ',',
                                    ldtk_field("hue", "Color", R"("#102030")"));
  const std::string tile = R"("width":40,"__tags":["solid"],"__tile":{"tilesetUid":1,"x":0,"y":0,"w":16,"h":16},)";
  const std::string layers = concat(
      ldtk_layer(10, concat(R"("entityInstances":[)", ldtk_entity("a", fields), ',', ldtk_entity("b", {}, tile), "],")),
      ',', ldtk_layer(11, R"("intGridCsv":[1,0,2,4],)"), ',',
      ldtk_layer(
          13,
          R"("__tilesetDefUid":1,"autoLayerTiles":[{"px":[0,0],"t":1,"f":3,"d":[1,2]},{"px":[3,-2],"t":2,"a":0.5}],)"));
  const std::string background =
      R"("bgRelPath":"tiles.png","__bgPos":{"cropRect":[0,0,8,8],"scale":[2,2],"topLeftPx":[1,1]},)";
  return Ldtk{ldtk_level("One", layers, background) + ',' + ldtk_level("Two", {})}.text();
}

}  // namespace orrery::fuzz
