#include "orrery/net/detail/invite.hpp"

#include <algorithm>
#include <cstdint>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/sodium.hpp"

namespace orrery::net {
namespace {

constexpr std::string_view prefix = "orrery_";
constexpr const char* pasted_with = " \t\r\n\"'`<>().,!";
constexpr int encoding = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::size_t most_invite_bytes = 4096;

enum class Form : std::uint8_t { direct = 1, relayed };

using Check = std::array<std::byte, 4>;

Check check_of(ByteView bytes) {
  start_sodium();
  std::array<std::byte, crypto_generichash_BYTES_MIN> hash{};
  crypto_generichash(raw(hash.data()), hash.size(), raw(bytes.data()), bytes.size(), nullptr, 0);
  return {hash[0], hash[1], hash[2], hash[3]};
}

std::string_view without_opening(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(pasted_with), text.size()));
}

Error damaged() {
  return {.message = "the invite is mistyped or cut short; copy all of it again, from \"orrery_\" on"};
}

}  // namespace

std::string write_invite(const Invite& invite) {
  Bytes bytes;
  archive::put_fixed(bytes, static_cast<std::uint8_t>(invite.room ? Form::relayed : Form::direct));
  if (invite.room) archive::put_bytes(bytes, *invite.room);
  const std::string texts = concat(invite.address, ' ', invite.key);
  archive::put_bytes(bytes, std::as_bytes(std::span{texts}));
  archive::put_bytes(bytes, check_of(bytes));
  std::string word(sodium_base64_encoded_len(bytes.size(), encoding), '\0');
  return concat(prefix, sodium_bin2base64(word.data(), word.size(), raw(bytes.data()), bytes.size(), encoding));
}

bool looks_like_invite(std::string_view text) {
  constexpr std::size_t longer_than_names = 24;
  if (text.find(':') != std::string_view::npos) return false;
  return without_opening(text).starts_with(prefix) ||
         (text.size() > longer_than_names && text.find('.') == std::string_view::npos);
}

Result<Invite> read_invite(std::string_view text) {
  text = without_opening(text);
  if (!text.starts_with(prefix) || text.size() > most_invite_bytes) return damaged();
  Bytes bytes(text.size());
  text.remove_prefix(prefix.size());
  std::size_t size = 0;
  if (sodium_base642bin(raw(bytes.data()), bytes.size(), text.data(), text.size(), pasted_with, &size, nullptr,
                        encoding) != 0 ||
      size <= sizeof(Check)) {
    return damaged();
  }
  ByteView rest = ByteView{bytes}.first(size - sizeof(Check));
  if (!std::ranges::equal(check_of(rest), ByteView{bytes}.subspan(rest.size(), sizeof(Check)))) return damaged();

  const auto form = static_cast<Form>(rest[0]);
  if (form != Form::direct && form != Form::relayed) {
    return Error{.message = "the invite is from a newer release of the game"};
  }
  rest = rest.subspan(1);
  Invite invite;
  if (form == Form::relayed) {
    if (rest.size() < sizeof(RoomId)) return damaged();
    std::ranges::copy(rest.first(sizeof(RoomId)), invite.room.emplace().begin());
    rest = rest.subspan(sizeof(RoomId));
  }
  const std::string_view texts{reinterpret_cast<const char*>(rest.data()), rest.size()};
  const std::size_t space = texts.find(' ');
  if (space == std::string_view::npos) return damaged();
  invite.address = texts.substr(0, space);
  invite.key = texts.substr(space + 1);
  return invite;
}

}  // namespace orrery::net
