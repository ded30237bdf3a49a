#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "orrery/archive/detail/cipher.hpp"
#include "orrery/archive/detail/compression.hpp"
#include "orrery/archive/detail/source.hpp"
#include "orrery/archive/file_format.hpp"
#include "orrery/archive/options.hpp"

// The container of saves and serialized data: a header, a body cut into pages, and a directory that lists the pages and
// then outlines what the body holds. Each page is compressed, encrypted and checksummed by itself, so any can be read
// alone.

namespace orrery::archive {

/// Its checksums cover the rest, so files with equal headers are equal.
inline constexpr std::size_t header_size = 52;

class PageWriter {
 public:
  PageWriter(FileFormat format, const WriteOptions& options);

  /// Appends bytes that are alike. Many get pages of their own, so that the compressor fits its code to them.
  void add(ByteView bytes, Effort effort);
  /// Returns the file.
  Bytes finish(ByteView outline);

 private:
  void append(ByteView raw, Effort effort);
  void write_page(ByteView raw, Effort effort);
  void write_gathered();

  FileFormat format_;
  bool compresses_;
  std::optional<Cipher> cipher_;
  Bytes file_;
  Bytes gathered_;
  Bytes page_list_;
  std::uint64_t page_count_ = 0;
};

class PageReader {
 public:
  /// Reads and checks the header and the directory.
  PageReader(Source source, FileFormat format, const ReadOptions& options);

  std::uint16_t version() const { return version_; }
  ByteView outline() const { return ByteView{directory_}.subspan(outline_start_); }
  std::uint64_t body_size() const { return body_size_; }
  /// The piece must lie within the body.
  void read(std::uint64_t offset, std::span<std::byte> into);
  /// Checks every page that has not been read yet.
  void check_all();

 private:
  struct Page {
    std::uint64_t body_offset, file_offset;
    std::uint32_t raw_size, stored_size;
    std::uint64_t checksum;
    bool is_checked = false;
  };

  void read_page_list(std::uint64_t pages_end);
  void unpack(std::size_t page, std::span<std::byte> into);
  ByteView cached(std::size_t page);

  Source source_;
  std::uint16_t version_ = 0;
  std::optional<Cipher> cipher_;
  Bytes directory_;
  std::size_t outline_start_ = 0;
  std::vector<Page> pages_;
  std::uint64_t body_size_ = 0;
  Bytes decrypted_;
  Bytes cache_;
  std::size_t cached_page_ = SIZE_MAX;
};

}  // namespace orrery::archive
