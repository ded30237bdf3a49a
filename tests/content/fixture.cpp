#include "fixture.hpp"

#include <unistd.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "orrery/physics/physics.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

std::string big_endian(std::uint64_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

}  // namespace

InFolder::InFolder() : folder((fs::canonical(fs::temp_directory_path()) / "orrery-XXXXXX").string()) {
  require(mkdtemp(folder.data()) != nullptr, "cannot make a temporary folder");
  game.add(physics);
  game.component<Health>();
  game.component<Guard>();
  game.component<Burning>();
  use_folder(game, folder);
  write_image("tiles.png", {64, 32});
  write("tiles.tsx", R"(<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)");
}

InFolder::~InFolder() { fs::remove_all(folder); }

void InFolder::write(std::string_view name, std::string_view text) const {
  fs::create_directories(fs::path{path(name)}.parent_path());
  std::ofstream{path(name), std::ios::binary} << text;
}

std::string InFolder::read(std::string_view name) const {
  std::ostringstream text;
  text << std::ifstream{path(name), std::ios::binary}.rdbuf();
  return text.str();
}

void InFolder::write_image(std::string_view name, Int2 size, Color color) const {
  write(name, "");
  const Errors errors = write_png({size, std::vector(static_cast<std::size_t>(size.x * size.y), color)}, path(name));
  if (!errors.empty()) fail(to_string(errors));
}

Name InFolder::write_map(std::string_view body, std::string_view attributes) {
  std::string head = concat("<map ", attributes);
  for (const std::string_view own : {R"( width="2")", R"( height="2")", R"( tilewidth="16")", R"( tileheight="16")"}) {
    if (head.find(own.substr(0, own.find('"'))) == head.npos) head += own;
  }
  const std::string name = concat("map", ++maps_written_, ".tmx");
  write(name, concat(head, R"(><tileset firstgid="1" source="tiles.tsx"/>)", body, "</map>"));
  return name;
}

World InFolder::place(std::string_view objects) {
  World world = game.start();
  place_map(world, write_map(concat("<objectgroup>", objects, "</objectgroup>")));
  return world;
}

std::string InFolder::errors_in(std::string_view name, std::string_view text) const {
  write(name, text);
  return errors_in(name);
}

std::uint32_t tile_at(const MapLayer& layer, Int2 cell) {
  const auto chunk = layer.chunks.find({chunk_of(cell).y, chunk_of(cell).x});
  return chunk == layer.chunks.end() ? 0 : chunk->second[index_in_chunk(cell)].bits;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string base64(std::string_view bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
    const unsigned pair = byte(bit / 8) << 8 | byte(bit / 8 + 1);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string compressed(std::string_view bytes, std::string_view method) {
  if (method.empty()) return std::string{bytes};
  std::string packed(bytes.size() * 2 + 128, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (method == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string png_chunk(std::string_view type, std::string_view data) {
  const std::string body = concat(type, data);
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string raw_png(Int2 size, int depth, int color_type, std::string_view rows, std::string_view chunks) {
  const std::string header = big_endian(size.x) + big_endian(size.y) +
                             std::string{static_cast<char>(depth), static_cast<char>(color_type), 0, 0, 0};
  return concat("\x89PNG\r\n\x1a\n", png_chunk("IHDR", header), chunks, png_chunk("IDAT", compressed(rows, "zlib")),
                png_chunk("IEND", ""));
}

}  // namespace orrery::test

void orrery::PrintTo(Vec2 value, std::ostream* out) { *out << value.x << ", " << value.y; }
void orrery::PrintTo(Color value, std::ostream* out) { *out << value.to_hex(); }
