#pragma once

#include <string>

namespace orrery {

/// A claim on a file that one holder at a time can have. It ends with the program, however that ends.
class FileLock {
 public:
  /// Makes the file if there is none. It does not wait.
  explicit FileLock(const std::string& path);
  FileLock(const FileLock&) = delete;
  ~FileLock();

  bool is_held() const { return file_ >= 0; }

 private:
  int file_;
};

}  // namespace orrery
