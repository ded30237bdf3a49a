#include "orrery/archive/file_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#ifdef _WIN32
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#endif

namespace orrery {

#ifdef _WIN32
FileLock::FileLock(const std::string& path)
    : file_(_wsopen(std::filesystem::path{path}.c_str(), O_WRONLY | O_CREAT, _SH_DENYRW, _S_IREAD | _S_IWRITE)) {}
#else
FileLock::FileLock(const std::string& path) : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  if (is_held() && flock(file_, LOCK_EX | LOCK_NB) != 0) close(std::exchange(file_, -1));
}
#endif

FileLock::~FileLock() {
  if (is_held()) close(file_);
}

}  // namespace orrery
