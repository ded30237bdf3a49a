#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <functional>
#include <string>

#include "orrery/archive/bytes.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/hash.hpp"

// Ways to spoil a save or serialized data. The offsets are those of docs/formats.md.

namespace orrery::test {

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : to_string(result.errors());
}

/// Makes the checksums of the signature, the directory and the header fit what they cover.
inline void mend_checksums(Bytes& file) {
  const auto put_hash = [&file](std::size_t at, std::size_t width, std::size_t start, std::size_t size) {
    const std::uint64_t hash = hash_bytes(&file[start], size);
    std::memcpy(&file[at], &hash, width);
  };
  std::uint32_t directory_size = 0;
  std::memcpy(&directory_size, &file[24], sizeof directory_size);
  put_hash(14, 2, 0, 14);
  if (directory_size > 0 && directory_size <= file.size())
    put_hash(36, 8, file.size() - directory_size, directory_size);
  put_hash(44, 8, 0, 44);
}

/// Tries the file cut at every length, and with a bit flipped in every byte. `read` returns the error.
inline void expect_all_damage_refused(const Bytes& file, const std::function<std::string(ByteView)>& read) {
  ASSERT_EQ(read(file), "no error");
  for (std::size_t at = 0; at < file.size(); ++at) {
    ASSERT_THAT(read(ByteView{file}.first(at)), testing::HasSubstr(at == 0 ? "it is empty" : "it is cut short")) << at;
    Bytes flipped = file;
    flipped[at] ^= std::byte{1} << at % 8;
    ASSERT_THAT(read(flipped), testing::HasSubstr("damaged")) << at;
  }
}

}  // namespace orrery::test
