#include "art.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "art_samples.hpp"
#include "orrery/content/detail/aseprite/document.hpp"
#include "orrery/content/detail/report.hpp"
#include "orrery/content/project.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/world/game.hpp"

namespace orrery::fuzz {
namespace {

struct Scratch {
  Scratch() {
    require(mkdtemp(folder.data()) != nullptr, "cannot make a temporary folder");
    require(write_png({{64, 32}, std::vector<Color>(2048)}, folder + "/tiles.png").empty(), "cannot write an image");
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::string folder = (std::filesystem::temp_directory_path() / "orrery-fuzz-XXXXXX").string();
};

std::string text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

Bytes bytes_of(const std::string& text) {
  const ByteView view = std::as_bytes(std::span{text});
  return {view.begin(), view.end()};
}

bool try_file(ByteView bytes, Name file) {
  static const Scratch scratch;
  const std::string path = concat(scratch.folder, '/', file);
  // Some file systems flush a file that is written over, which is slow.
  std::filesystem::remove(path);
  std::ofstream{path, std::ios::binary} << text_of(bytes);
  Game game{"fuzz"};
  game.add(physics);
  use_folder(game, scratch.folder);
  const Errors errors = check_file(game, file);
  for (const Error& error : errors) {
    // That is how an exception other than a Refusal is reported.
    if (error.file.empty() || error.message.starts_with("cannot be read: ")) throw std::logic_error{to_string(error)};
  }
  return errors.empty();
}

}  // namespace

bool try_aseprite(ByteView bytes) {
  // A vast empty canvas is allowed, and would only be slow.
  const auto parsed = content::guarded({}, [&] { return content::aseprite::read_document(text_of(bytes), {}); });
  if (parsed && std::ssize(parsed->frames) * parsed->size.x * parsed->size.y > 1 << 20) return true;
  return try_file(bytes, "sample.aseprite");
}

bool try_ldtk(ByteView bytes) { return try_file(bytes, "sample.ldtk"); }

std::vector<Bytes> aseprite_seeds() {
  std::vector<Bytes> seeds;
  for (const std::string& file : sample_sprites()) seeds.push_back(bytes_of(file));
  return seeds;
}

std::vector<Bytes> ldtk_seeds() { return {bytes_of(sample_project())}; }

}  // namespace orrery::fuzz
