#include "orrery/server/detail/replication/stream.hpp"

#include "orrery/archive/detail/byte_stream.hpp"

namespace orrery::replication {
namespace {

/// No more than this is on its way, so that a few bits can tell a place.
constexpr std::uint64_t window = 1 << (offset_bits - 2);
constexpr unsigned length_bits = 11;
constexpr std::size_t piece_heading_bytes = (1 + offset_bits + length_bits + 7) / 8;

}  // namespace

void OutStream::add(const BitWriter& message) {
  archive::put_varint(bytes_, message.bytes().size());
  archive::put_bytes(bytes_, message.bytes());
}

std::size_t OutStream::waiting() const {
  std::uint64_t count = end() - sent_;
  for (const Piece& piece : unanswered_) count += piece.is_lost ? piece.end - piece.begin : 0;
  return count;
}

void OutStream::put_piece(BitWriter& out, const Piece& piece) const {
  out.put_flag(true);
  out.put(piece.begin, offset_bits);
  out.put(piece.end - piece.begin, length_bits);
  out.put_bytes(ByteView{bytes_}.subspan(piece.begin - start_, piece.end - piece.begin));
}

void OutStream::put(BitWriter& out, std::size_t room, std::int64_t packet) {
  for (std::size_t i = 0; i < unanswered_.size() && room > piece_heading_bytes; ++i) {
    const Piece lost = unanswered_[i];
    if (!lost.is_lost) continue;
    const std::uint64_t cut = std::min(lost.end, lost.begin + room - piece_heading_bytes);
    put_piece(out, unanswered_[i] = {lost.begin, cut, packet});
    if (cut < lost.end)
      unanswered_.insert(unanswered_.begin() + static_cast<std::ptrdiff_t>(i + 1), {cut, lost.end, lost.packet, true});
    room -= cut - lost.begin + piece_heading_bytes;
  }
  const std::uint64_t cut = std::min({end(), start_ + window, sent_ + room - std::min(room, piece_heading_bytes)});
  const bool has_news = cut > sent_;
  if (has_news) put_piece(out, unanswered_.emplace_back(Piece{std::exchange(sent_, cut), cut, packet}));
  out.put_flag(false);
  if (!out.put_flag(has_news)) out.put(sent_, offset_bits);
}

void OutStream::note_received(std::int64_t packet) {
  if (std::erase_if(unanswered_, [packet](const Piece& piece) { return piece.packet == packet; }) == 0) return;
  const std::uint64_t start = unanswered_.empty() ? sent_ : unanswered_.front().begin;
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(start - start_));
  start_ = start;
}

void OutStream::note_lost(std::int64_t packet) {
  for (Piece& piece : unanswered_) piece.is_lost = piece.is_lost || piece.packet == packet;
}

bool InStream::take(BitReader& in) {
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(read_, 0)));
  const auto extend = [this](std::int64_t begin, ByteView piece) {
    if (const auto known = static_cast<std::size_t>(end_ - begin); known < piece.size()) {
      archive::put_bytes(bytes_, piece.subspan(known));
      end_ = begin + std::ssize(piece);
    }
  };
  std::int64_t sent = 0;
  while (in.flag()) {
    const std::int64_t begin = widened(in.take(offset_bits), offset_bits, end_);
    piece_.clear();
    in.take_bytes(in.take(length_bits), piece_);
    sent = begin + std::ssize(piece_);
    if (begin <= end_) {
      extend(begin, piece_);
    } else if (Bytes& kept = early_[begin]; kept.size() < piece_.size()) {
      early_bytes_ += piece_.size() - kept.size();
      kept = piece_;
    }
    if (early_bytes_ > 64 * window) refuse("a stream that never gets its missing part");
    for (; !early_.empty() && early_.begin()->first <= end_; early_.erase(early_.begin())) {
      extend(early_.begin()->first, early_.begin()->second);
      early_bytes_ -= early_.begin()->second.size();
    }
  }
  if (!in.flag()) sent = widened(in.take(offset_bits), offset_bits, end_);
  return end_ >= sent;
}

std::optional<ByteView> InStream::next_message() {
  const ByteView rest = ByteView{bytes_}.subspan(read_);
  const auto ends_length = [](std::byte byte) { return byte < std::byte{0x80}; };
  if (rest.size() < 10 && std::ranges::none_of(rest, ends_length)) return std::nullopt;
  archive::ByteReader in{rest};
  const std::size_t length = in.up_to(longest_message, "the length of a message");
  if (length > in.left()) return std::nullopt;
  const ByteView message = in.bytes(length);
  read_ = bytes_.size() - in.left();
  return message;
}

}  // namespace orrery::replication
