#include "databases.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <sqlite3.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <thread>

#include "archive/scratch_folder.hpp"
#include "orrery/server/detail/database/connection.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

/// Each line of input starts or stops the server. The input ends with the test, however that ends, and so does this.
constexpr const char* supervisor = R"(
  trap '' PIPE
  bin=$1 port=$2
  folder=$(mktemp -d /tmp/orrery-postgresql-XXXXXX) && cd "$folder" && read -r password || exit
  echo "$password" >password
  if "$bin/initdb" --no-sync --no-locale -E UTF8 -U orrery -A password --pwfile password --wal-segsize 1 data >log 2>&1
  then
    while read -r _; do
      "$bin/postgres" -D data -h 127.0.0.1 -p "$port" -k '' -F -c autovacuum=off -c shared_buffers=16MB \
        -c dynamic_shared_memory_type=mmap >>log 2>&1 </dev/null &
      echo
      read -r _
      kill -QUIT $! || cat log >&2
      wait
      echo 2>/dev/null
    done
  else
    cat log >&2
  fi
  cd / && rm -rf "$folder"
)";

std::string newest_binaries() {
  fs::path newest;
  std::error_code error;
  for (const auto& version : fs::directory_iterator{"/usr/lib/postgresql", error}) {
    if (fs::exists(version.path() / "bin/postgres")) newest = std::max(newest, version.path() / "bin");
  }
  require(!newest.empty(), "these tests need Debian's package postgresql");
  return newest;
}

class Cluster {
 public:
  Cluster() {
    reserve_port();
    launch();
    tell(password_);
    start();
  }
  Cluster(const Cluster&) = delete;
  ~Cluster() {
    if (getpid() != owner_) return;
    shutdown(channel_, SHUT_WR);
    waitpid(child_, nullptr, 0);
  }

  std::string url(std::string_view database) const {
    return concat("postgresql://orrery:", password_, "@127.0.0.1:", port_, '/', database,
                  "?sslmode=disable&gssencmode=disable");
  }

  /// Returns its name.
  std::string make_database() {
    start();
    std::string name = concat("test_", ++made_);
    serving::postgresql_connection(url("postgres"))
        ->change(concat("CREATE DATABASE ", name, " STRATEGY FILE_COPY").c_str());
    return name;
  }

  void drop_database(const std::string& name) {
    start();
    serving::postgresql_connection(url("postgres"))->change(concat("DROP DATABASE ", name, " (FORCE)").c_str());
  }

  void start() {
    if (is_running_) return;
    toggle();
    for (int tries = 0; PQping(url("postgres").c_str()) != PQPING_OK; ++tries) {
      require(tries < 6000, "PostgreSQL did not start");
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
  }

  void stop() {
    if (is_running_) toggle();
  }

 private:
  /// The socket stays bound and never listens. So PostgreSQL can have the port, but no other program is given it.
  void reserve_port() {
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), yes = 1;
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    require(bind(holder, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                getsockname(holder, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
                setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0,
            "there is no free port");
    port_ = concat(ntohs(address.sin_port));
  }

  void launch() {
    const std::string binaries = newest_binaries();
    const passwd* user = geteuid() == 0 ? getpwnam("nobody") : nullptr;  // PostgreSQL refuses to run as root.
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0, "there is no socket to spare");
    child_ = fork();
    if (child_ == 0) {
      setsid();  // So that it outlives a signal to the test's group, and tidies up.
      dup2(ends[1], STDIN_FILENO);
      dup2(ends[1], STDOUT_FILENO);
      if (user == nullptr || (setgroups(0, nullptr) == 0 && setgid(user->pw_gid) == 0 && setuid(user->pw_uid) == 0)) {
        execl("/bin/sh", "sh", "-c", supervisor, "sh", binaries.c_str(), port_.c_str(), nullptr);
      }
      _exit(1);
    }
    close(ends[1]);
    channel_ = ends[0];
  }

  void tell(const std::string& line) const { send(channel_, (line + '\n').c_str(), line.size() + 1, MSG_NOSIGNAL); }

  void toggle() {
    tell("");
    char answer = 0;
    require(read(channel_, &answer, 1) == 1, "PostgreSQL could not be set up");
    is_running_ = !is_running_;
  }

  const std::string password_ = concat("secret", serving::new_id());
  std::string port_;
  pid_t owner_ = getpid(), child_ = 0;
  int channel_ = -1, made_ = 0;
  bool is_running_ = false;
};

Cluster& cluster() {
  static Cluster one;
  return one;
}

}  // namespace

struct TestDatabase::State {
  ScratchFolder folder;
  std::string name;  ///< PostgreSQL's.
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> lock{nullptr, sqlite3_close};
};

TestDatabase::TestDatabase(Engine engine) : state_(std::make_unique<State>()) {
  if (engine == Engine::postgresql) state_->name = cluster().make_database();
}

TestDatabase::~TestDatabase() {
  if (!state_->name.empty()) cluster().drop_database(state_->name);
}

std::string TestDatabase::url() const {
  return state_->name.empty() ? state_->folder / "world.sqlite" : cluster().url(state_->name);
}

void TestDatabase::go_away() {
  if (!state_->name.empty()) return cluster().stop();
  state_->lock.reset();
  sqlite3* opened = nullptr;
  sqlite3_open(url().c_str(), &opened);
  state_->lock.reset(opened);
  sqlite3_busy_timeout(opened, 30'000);
  require(sqlite3_exec(opened, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr) == SQLITE_OK, "it could not be locked");
}

void TestDatabase::come_back() {
  if (!state_->name.empty()) cluster().start();
  state_->lock.reset();
}

}  // namespace orrery::test
