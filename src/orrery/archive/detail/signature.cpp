#include "orrery/archive/detail/signature.hpp"

#include <algorithm>
#include <array>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/hash.hpp"

namespace orrery {
namespace {

/// Its first and last bytes do not survive being copied as text.
constexpr std::string_view magic = "\x89ORRERY\n";

struct Format {
  std::string_view tag, noun;
  std::uint16_t version;
};

/// By FileFormat.
constexpr std::array<Format, 5> formats{{{"SAVE", "a save", 1},
                                         {"DATA", "serialized data", 1},
                                         {"PLAY", "a replay", 1},
                                         {"PACK", "a pack", 1},
                                         {"DIFF", "a patch", 1}}};

std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// It tells a damaged version from a later one.
std::uint16_t check_of(ByteView signature) {
  return static_cast<std::uint16_t>(hash_bytes(signature.data(), signature_size - sizeof(std::uint16_t)));
}

}  // namespace

std::optional<FileFormat> format_of(ByteView start) {
  if (!as_text(start).starts_with(magic)) return std::nullopt;
  const auto found = std::ranges::find(formats, as_text(start).substr(magic.size(), 4), &Format::tag);
  return found == formats.end() ? std::nullopt : std::optional{static_cast<FileFormat>(found - formats.begin())};
}

void archive::write_signature(Bytes& out, FileFormat format) {
  const Format& written = formats[static_cast<std::size_t>(format)];
  const std::size_t start = out.size();
  for (const std::string_view part : {magic, written.tag}) put_bytes(out, std::as_bytes(std::span{part}));
  put_fixed(out, written.version);
  put_fixed(out, check_of(ByteView{out}.subspan(start)));
}

std::uint16_t archive::check_signature(ByteView start, FileFormat format) {
  const Format& wanted = formats[static_cast<std::size_t>(format)];
  require(!start.empty(), "it is empty");
  if (!magic.starts_with(as_text(start).substr(0, magic.size()))) {
    fail(concat("it is not ", wanted.noun, ", or its first bytes are damaged"));
  }
  if (start.size() < signature_size) fail(concat("it is cut short, after ", start.size(), " bytes"));

  ByteReader reader{start.subspan(magic.size() + wanted.tag.size())};
  const auto version = reader.fixed<std::uint16_t>();
  require(reader.fixed<std::uint16_t>() == check_of(start) && version != 0, "it is damaged: its signature is wrong");
  if (const std::optional<FileFormat> found = format_of(start); found != format) {
    fail(concat("it is ", found ? formats[static_cast<std::size_t>(*found)].noun : "another kind of Orrery file",
                ", not ", wanted.noun));
  }
  if (version > wanted.version) {
    fail(concat("it is too new: it has format version ", version, ", and this program reads up to ", wanted.version,
                "; update the game"));
  }
  return version;
}

}  // namespace orrery
