#include "orrery/archive/detail/pages.hpp"

#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/signature.hpp"
#include "orrery/core/hash.hpp"

namespace orrery::archive {
namespace {

/// The header up to its two checksums: the signature, the flags, the directory's two sizes and the file's.
constexpr std::size_t facts_size = signature_size + 3 * sizeof(std::uint32_t) + sizeof(std::uint64_t);
static_assert(header_size == facts_size + 2 * sizeof(std::uint64_t));
constexpr std::uint32_t encrypted_flag = 1;
constexpr std::uint64_t directory_part = UINT64_MAX;

constexpr std::size_t least_for_own_page = 1024;
constexpr std::size_t most_gathered = 32 << 10;

std::uint64_t checksum_of(ByteView bytes) { return hash_bytes(bytes.data(), bytes.size()); }

void check([[maybe_unused]] ByteView bytes, [[maybe_unused]] std::uint64_t checksum,
           [[maybe_unused]] std::uint64_t offset) {
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  if (checksum_of(bytes) != checksum) {
    fail(concat("it is damaged: bytes ", offset, " to ", offset + bytes.size(), " do not match their checksum"));
  }
#endif
}

}  // namespace

PageWriter::PageWriter(FileFormat format, const WriteOptions& options)
    : format_(format), compresses_(options.compress), file_(header_size) {
  if (options.key) cipher_.emplace(*options.key);
}

void PageWriter::add(ByteView bytes, Effort effort) {
  if (bytes.size() < least_for_own_page) {
    put_bytes(gathered_, bytes);
    if (gathered_.size() >= most_gathered) write_gathered();
    return;
  }
  write_gathered();
  for (std::size_t start = 0; start < bytes.size(); start += limits::page_bytes) {
    write_page(bytes.subspan(start, std::min(limits::page_bytes, bytes.size() - start)), effort);
  }
}

void PageWriter::append(ByteView raw, Effort effort) {
  compresses_ ? compress(raw, file_, effort) : put_bytes(file_, raw);
}

void PageWriter::write_gathered() {
  if (!gathered_.empty()) write_page(gathered_, Effort::quick);
  gathered_.clear();
}

void PageWriter::write_page(ByteView raw, Effort effort) {
  const std::size_t start = file_.size();
  append(raw, effort);
  if (cipher_) cipher_->seal(page_count_, file_, start);
  ++page_count_;
  put_varint(page_list_, raw.size());
  put_varint(page_list_, file_.size() - start);
  put_fixed(page_list_, checksum_of(ByteView{file_}.subspan(start)));
}

Bytes PageWriter::finish(ByteView outline) {
  write_gathered();
  Bytes directory;
  put_varint(directory, page_count_);
  put_bytes(directory, page_list_);
  put_bytes(directory, outline);
  keep_within(directory.size(), limits::directory_bytes, "bytes of names and descriptions");

  const std::size_t start = file_.size();
  if (cipher_) put_bytes(file_, cipher_->salt());
  append(directory, Effort::quick);
  const std::size_t file_size = file_.size() + (cipher_ ? Cipher::tag_size : 0);

  Bytes header;
  write_signature(header, format_);
  put_fixed(header, cipher_ ? encrypted_flag : 0);
  put_fixed(header, static_cast<std::uint32_t>(directory.size()));
  put_fixed(header, static_cast<std::uint32_t>(file_size - start));
  put_fixed(header, std::uint64_t{file_size});
  if (cipher_) cipher_->seal(directory_part, file_, start + Cipher::salt_size, header);
  put_fixed(header, checksum_of(ByteView{file_}.subspan(start)));
  put_fixed(header, checksum_of(header));
  std::ranges::copy(header, file_.begin());
  return std::move(file_);
}

PageReader::PageReader(Source source, FileFormat format, const ReadOptions& options) : source_(std::move(source)) {
  const ByteView start =
      source_.read(0, static_cast<std::size_t>(std::min<std::uint64_t>(source_.size(), header_size)));
  const Bytes header{start.begin(), start.end()};
  version_ = check_signature(header, format);
  if (header.size() < header_size) fail(concat("it is cut short, after ", header.size(), " bytes"));

  ByteReader fields{ByteView{header}.subspan(signature_size)};
  const auto flags = fields.fixed<std::uint32_t>();
  const auto raw_size = fields.fixed<std::uint32_t>(), stored_size = fields.fixed<std::uint32_t>();
  const auto file_size = fields.fixed<std::uint64_t>(), directory_checksum = fields.fixed<std::uint64_t>();
  check(ByteView{header}.first(header_size - sizeof(std::uint64_t)), fields.fixed<std::uint64_t>(), 0);
  if (source_.size() < file_size) fail(concat("it is cut short: it has ", source_.size(), " of ", file_size, " bytes"));
  if (source_.size() > file_size) fail(concat("it is damaged: ", source_.size() - file_size, " bytes follow its end"));
  if (flags > encrypted_flag) impossible("unknown flags");
  if (flags == encrypted_flag) require(options.key.has_value(), "it is encrypted, and no key was given");
  if (options.key) require(flags == encrypted_flag, "it is not encrypted, so the key cannot vouch for it");

  keep_within(raw_size, limits::directory_bytes, "bytes of names and descriptions");
  const std::size_t sealing = options.key ? Cipher::salt_size + Cipher::tag_size : 0;
  if (stored_size > file_size - header_size || stored_size <= sealing || stored_size > raw_size + sealing) {
    impossible("a directory of ", stored_size, " bytes");
  }
  ByteView stored = source_.read(file_size - stored_size, stored_size);
  check(stored, directory_checksum, file_size - stored_size);
  if (options.key) {
    decrypted_.assign(stored.begin() + Cipher::salt_size, stored.end());
    cipher_.emplace(*options.key, stored).open(directory_part, decrypted_, ByteView{header}.first(facts_size));
    stored = decrypted_;
  }
  directory_.resize(raw_size);
  decompress(stored, directory_);
  read_page_list(file_size - stored_size);
}

void PageReader::read_page_list(std::uint64_t pages_end) {
  ByteReader reader{directory_};
  std::uint64_t file_offset = header_size;
  for (std::uint64_t left = reader.varint(); left > 0; --left) {
    const auto raw_size = static_cast<std::uint32_t>(reader.up_to(limits::page_bytes, "a page's size"));
    const auto stored_size = static_cast<std::uint32_t>(reader.up_to(raw_size + Cipher::tag_size, "a page's size"));
    if (raw_size == 0 || stored_size == 0) impossible("an empty page");
    pages_.push_back({body_size_, file_offset, raw_size, stored_size, reader.fixed<std::uint64_t>()});
    body_size_ += raw_size;
    file_offset += stored_size;
    if (file_offset > pages_end) break;
  }
  if (file_offset != pages_end) impossible("its pages do not fill it");
  outline_start_ = directory_.size() - reader.left();
}

void PageReader::unpack(std::size_t page, std::span<std::byte> into) {
  Page& listed = pages_[page];
  ByteView stored = source_.read(listed.file_offset, listed.stored_size);
  check(stored, listed.checksum, listed.file_offset);
  if (cipher_) {
    decrypted_.assign(stored.begin(), stored.end());
    cipher_->open(page, decrypted_);
    stored = decrypted_;
  }
  decompress(stored, into);
  listed.is_checked = true;
}

ByteView PageReader::cached(std::size_t page) {
  if (cached_page_ != page) {
    cached_page_ = SIZE_MAX;
    cache_.resize(pages_[page].raw_size);
    unpack(page, cache_);
    cached_page_ = page;
  }
  return cache_;
}

void PageReader::read(std::uint64_t offset, std::span<std::byte> into) {
  auto page =
      static_cast<std::size_t>(std::ranges::upper_bound(pages_, offset, {}, &Page::body_offset) - pages_.begin());
  for (--page; !into.empty(); ++page) {
    const auto skipped = static_cast<std::size_t>(offset - pages_[page].body_offset);
    const std::size_t count = std::min(into.size(), pages_[page].raw_size - skipped);
    if (count == pages_[page].raw_size) {
      unpack(page, into.first(count));
    } else {
      std::copy_n(cached(page).data() + skipped, count, into.data());
    }
    offset += count;
    into = into.subspan(count);
  }
}

void PageReader::check_all() {
  for (std::size_t page = 0; page < pages_.size(); ++page) {
    if (!pages_[page].is_checked) cached(page);
  }
}

}  // namespace orrery::archive
