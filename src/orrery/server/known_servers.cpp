#include "orrery/server/known_servers.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "orrery/archive/files.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/pinned.hpp"

namespace orrery {
namespace {

struct Line {
  std::string text;
  std::string address{}, key{};  ///< Empty for a comment.
};

/// So that `localhost:7000` and `:7000` are one server.
std::string usual_form(const std::string& address) {
  const Result<net::Address> parsed = net::parse_address(address, net::AddressUse::dial);
  return parsed ? parsed->text() : address;
}

/// A line that cannot be read is an error, since passing over it would trust a new key for its server.
Result<std::vector<Line>> read_lines(const std::string& path) {
  std::vector<Line> lines;
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) return lines;
  const Result<Bytes> bytes = read_file(path, std::size_t{4} << 20);
  if (!bytes) return bytes.errors();
  std::string_view all{reinterpret_cast<const char*>(bytes->data()), bytes->size()};
  if (all.starts_with("\xEF\xBB\xBF")) all.remove_prefix(3);
  while (!all.empty()) {
    const std::string_view text = all.substr(0, all.find_first_of("\r\n"));
    all.remove_prefix(std::min(all.size(), text.size() + (all.substr(text.size()).starts_with("\r\n") ? 2 : 1)));
    Line& line = lines.emplace_back(Line{std::string{text}});
    std::istringstream words{std::string{text.substr(0, text.find('#'))}};
    if (!(words >> line.address)) continue;
    if (std::string more; !(words >> line.key) || !looks_like_public_key(line.key) || words >> more) {
      return Error{.file = path,
                   .line = static_cast<int>(lines.size()),
                   .message = "this should be an address and a server's key, in UTF-8; mend or delete the line"};
    }
    line.address = usual_form(line.address);
  }
  return lines;
}

}  // namespace

std::string KnownServers::doubts(const std::string& address, const std::string& key) const {
  const Result<std::vector<Line>> lines = read_lines(path_);
  if (!lines) return to_string(lines.errors());
  const auto known = std::ranges::find(*lines, usual_form(address), &Line::address);
  if (known == lines->end() || known->key == key) return {};
  return concat("the key of ", address, " has changed, so someone may be posing as that server. It is now ", key,
                ". If its operator confirms that, delete line ", known - lines->begin() + 1, " of ", path_,
                " and join again");
}

std::string KnownServers::pin(const std::string& address, const std::string& key) const {
  const Result<std::vector<Line>> lines = read_lines(path_);
  const bool is_new = lines && std::ranges::count(*lines, usual_form(address), &Line::address) == 0;
  return is_new ? to_string(trust(address, key)) : doubts(address, key);
}

Errors KnownServers::trust(const std::string& address, const std::string& key) const {
  const std::string usual = usual_form(address);
  if (!looks_like_public_key(key)) return {{.message = "that is not a server's key, which begins with server_"}};
  if (usual.empty() || usual.find_first_of(" \t\r\n#") != std::string::npos) {
    return {{.message = "a server's address is one word, such as 192.168.1.5:7000"}};
  }
  const Result<std::vector<Line>> lines = read_lines(path_);
  if (!lines) return lines.errors();
  std::string text;
  for (const Line& line : *lines) {
    if (line.address != usual) text += line.text + '\n';
  }
  text += concat(usual, ' ', key, '\n');
  std::error_code ignored;  // Writing says what is wrong.
  std::filesystem::create_directories(std::filesystem::path{path_}.parent_path(), ignored);
  return write_file(path_, std::as_bytes(std::span{text}));
}

}  // namespace orrery
