#include "orrery/archive/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/core/hash.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#endif

namespace orrery {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot(const char* be, std::string_view why) { fail(concat("cannot be ", be, ": ", why)); }
[[noreturn]] void cannot(const char* be, int code) { cannot(be, std::generic_category().message(code)); }

/// Whether there is a file. Anything else by that name is refused.
bool has_file(const fs::path& path, const char* be) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return false;
  if (error) cannot(be, error.message());
  if (!is_regular_file(status)) cannot(be, "it is a folder, a device or a pipe; name an ordinary file");
  return true;
}

Bytes read_up_to(const fs::path& path, std::size_t most_bytes, bool must_be_whole) {
  if (!has_file(path, "read")) cannot("read", "there is no such file");
  std::ifstream in{path, std::ios::binary | std::ios::ate};
  if (!in) cannot("read", errno);
  const auto size = static_cast<std::uint64_t>(in.tellg());
  if (must_be_whole && size > most_bytes) fail(concat("it has ", size, " bytes, and the limit is ", most_bytes));
  Bytes bytes(static_cast<std::size_t>(std::min<std::uint64_t>(size, most_bytes)));
  if (!in.seekg(0).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    cannot("read", in.eof() ? "it was cut short meanwhile" : std::generic_category().message(errno));
  }
  return bytes;
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { close(); }

  operator int() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

#ifdef _WIN32

/// Windows removes no file that is open, so only one that a kill left behind goes.
Descriptor claim(const fs::path& temporary, bool /*is_private*/) {
  _wunlink(temporary.c_str());
  Descriptor file{_wopen(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IREAD | S_IWRITE)};
  if (file < 0) cannot("written", errno);
  return file;
}

void inherit_access(int /*file*/, const fs::path& /*from*/) {}
bool flush(int file) { return _commit(file) == 0; }
void flush_folder(const fs::path& /*folder*/) {}
void let_move(Descriptor& file) { file.close(); }

#else

/// Waits for the file's lock, and returns whether it still has that name.
bool lock_as(int file, const fs::path& name) {
  while (flock(file, LOCK_EX) != 0 && errno == EINTR) {
  }
  struct stat held{}, named{};
  return fstat(file, &held) == 0 && lstat(name.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

/// A writer keeps its temporary locked until it has renamed it. So one that can be locked was left by a kill.
Descriptor claim(const fs::path& temporary, bool is_private) {
  for (;;) {
    Descriptor made{open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666)};
    if (made >= 0) {
      if (lock_as(made, temporary)) return made;
      continue;
    }
    if (errno != EEXIST) cannot("written", errno);
    const Descriptor found{open(temporary.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)};
    const bool is_abandoned = found >= 0 ? lock_as(found, temporary) : errno != ENOENT;
    if (is_abandoned && unlink(temporary.c_str()) != 0 && errno != ENOENT) cannot("written", errno);
  }
}

/// Some file systems have no permissions, and only root may give a file away, so neither need succeed.
void inherit_access(int file, const fs::path& from) {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return;
  [[maybe_unused]] const bool is_owned_alike =
      fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
  fchmod(file, old.st_mode & 0777);
}

bool flush(int file) { return fsync(file) == 0; }

/// It makes the rename last. By now the file is in place, so a failure is none of the caller's.
void flush_folder(const fs::path& folder) {
  const Descriptor opened{open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC)};
  if (opened >= 0) fsync(opened);
}

void let_move(Descriptor& /*file*/) {}

#endif

/// Where a link leads, even to nothing yet. Renaming over the link itself would leave the real file stale.
fs::path target_of(fs::path path) {
  if (!path.has_filename()) cannot("written", "that is not the name of a file");
  std::error_code error;
  if (has_file(path, "written") &&
      (fs::status(path, error).permissions() & fs::perms::owner_write) == fs::perms::none) {
    cannot("written", "it is read-only");
  }
  // `has_file` has refused a loop.
  while (!error && fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

/// A file's next contents, which are thrown away unless they are committed.
class Replacement {
 public:
  explicit Replacement(const std::string& path)
      : target_(target_of(path)),
        temporary_(target_.parent_path() / temporary_name(target_.filename().string())),
        replaces_(has_file(target_, "written")),
        file_(claim(temporary_, replaces_)) {}
  Replacement(const Replacement&) = delete;

  ~Replacement() {
    let_move(file_);
    std::error_code ignored;
    if (!committed_) fs::remove(temporary_, ignored);
  }

  bool replaces() const { return replaces_; }

  void fill(ByteView bytes) {
    while (!bytes.empty()) {
      const auto written =
          write(file_, bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30)));
      if (written < 0 && errno != EINTR) cannot("written", errno);
      if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    inherit_access(file_, target_);
    if (!flush(file_)) cannot("written", errno);
  }

  void commit() {
    let_move(file_);
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) cannot("written", error.message());
    committed_ = true;
    flush_folder(target_.parent_path());
  }

 private:
  /// It is short however long the file's name is.
  static std::string temporary_name(const std::string& name) {
    return concat(".orrery-", hash_bytes(name.data(), name.size()), ".tmp");
  }

  fs::path target_, temporary_;
  bool replaces_;
  Descriptor file_;
  bool committed_ = false;
};

}  // namespace

Result<Bytes> read_file(const std::string& path, std::size_t most_bytes) {
  return archive::guarded<Result<Bytes>>(path, [&] { return read_up_to(path, most_bytes, true); });
}

Result<Bytes> read_start(const std::string& path, std::size_t count) {
  return archive::guarded<Result<Bytes>>(path, [&] { return read_up_to(path, count, false); });
}

Errors write_file(const std::string& path, ByteView bytes, const std::string& keep_as) {
  return archive::guarded<Errors>(path, [&] {
    Replacement replacement{path};
    replacement.fill(bytes);
    if (!keep_as.empty() && replacement.replaces()) {
      // One file under both names would wait for its own lock.
      std::error_code absent;
      if (fs::weakly_canonical(path, absent) == fs::weakly_canonical(keep_as, absent)) {
        cannot("written", concat(keep_as, ", which is to keep the old file, is the same file"));
      }
      if (Errors errors = write_file(keep_as, read_up_to(path, SIZE_MAX, true)); !errors.empty()) return errors;
    }
    replacement.commit();
    return Errors{};
  });
}

Errors check_writable(const std::string& path) {
  return archive::guarded<Errors>(path, [&] {
    const Replacement trial{path};
    return Errors{};
  });
}

}  // namespace orrery
