#include "orrery/archive/detail/source.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "orrery/core/error.hpp"

namespace orrery::archive {

Source::Source(const std::string& path) {
  const std::filesystem::path named{std::u8string{path.begin(), path.end()}};
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(named, error);
  if (error) fail(concat("cannot be read: ", error.message()));
  require(is_regular_file(status), "cannot be read: it is a folder, a device or a pipe");
  file_ = std::make_shared<std::ifstream>(named, std::ios::binary | std::ios::ate);
  if (!*file_) fail(concat("cannot be read: ", std::strerror(errno)));
  size_ = static_cast<std::uint64_t>(file_->tellg());
}

ByteView Source::read(std::uint64_t offset, std::size_t count) {
  if (!file_) return memory_.subspan(static_cast<std::size_t>(offset), count);
  piece_.resize(count);
  file_->clear();
  file_->seekg(static_cast<std::streamoff>(offset));
  file_->read(reinterpret_cast<char*>(piece_.data()), static_cast<std::streamsize>(count));
  require(file_->good(), "cannot be read: the disk failed, or the file shrank while it was open");
  return piece_;
}

}  // namespace orrery::archive
