#include "orrery/server/detail/accounts/hasher.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include "orrery/net/detail/sodium.hpp"

namespace orrery::serving {

Hasher::Hasher(const AccountRules& rules)
    : memory_bytes_(std::max<std::size_t>(rules.password_memory_bytes, crypto_pwhash_argon2id_MEMLIMIT_MIN)),
      passes_(std::max<std::size_t>(rules.password_passes, crypto_pwhash_argon2id_OPSLIMIT_MIN)) {
  net::start_sodium();
  thread_ = std::thread{&Hasher::run, this};
}

Hasher::~Hasher() {
  {
    const std::scoped_lock lock{mutex_};
    is_ending_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Hasher::post(Job job) {
  const std::scoped_lock lock{mutex_};
  // Dropped here too, since jobs may come and go faster than the thread reaches them.
  for (std::deque<Job>& jobs : origins_) std::erase_if(jobs, [](const Job& each) { return each.password.expired(); });
  std::erase_if(origins_, [](const std::deque<Job>& jobs) { return jobs.empty(); });
  const auto same = std::ranges::find_if(origins_, [&](const auto& jobs) { return jobs[0].origin == job.origin; });
  (same != origins_.end() ? *same : origins_.emplace_back()).push_back(std::move(job));
  changed_.notify_all();
}

void Hasher::poll() {
  std::unique_lock lock{mutex_};
  const std::vector<std::function<void()>> done = std::exchange(done_, {});
  lock.unlock();
  for (const auto& sequel : done) sequel();
}

void Hasher::settle() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return origins_.empty() && !is_busy_; });
}

void Hasher::run() {
  for (std::unique_lock lock{mutex_};;) {
    changed_.wait(lock, [this] { return is_ending_ || !origins_.empty(); });
    if (is_ending_) return;
    Job job = std::move(origins_.front().front());
    origins_.front().pop_front();
    if (!origins_.front().empty()) origins_.push_back(std::move(origins_.front()));
    origins_.pop_front();
    if (const std::shared_ptr<const Password> password = job.password.lock()) {
      is_busy_ = true;
      lock.unlock();
      Hashed hashed = hash(password->text, job.old_hash);
      lock.lock();
      is_busy_ = false;
      done_.emplace_back([sequel = std::move(job.sequel), hashed = std::move(hashed)] { sequel(hashed); });
    }
    changed_.notify_all();
  }
}

Hashed Hasher::hash(const std::string& password, const std::string& old_hash) const {
  Hashed hashed;
  if (!old_hash.empty()) {
    errno = 0;
    hashed.matches = crypto_pwhash_str_verify(old_hash.c_str(), password.data(), password.size()) == 0;
    hashed.has_failed = !hashed.matches && errno == ENOMEM;
    if (!hashed.matches || crypto_pwhash_str_needs_rehash(old_hash.c_str(), passes_, memory_bytes_) == 0) return hashed;
  }
  std::array<char, crypto_pwhash_STRBYTES> text{};
  hashed.has_failed = crypto_pwhash_str_alg(text.data(), password.data(), password.size(), passes_, memory_bytes_,
                                            crypto_pwhash_ALG_ARGON2ID13) != 0;
  if (!hashed.has_failed) hashed.new_hash = text.data();
  return hashed;
}

}  // namespace orrery::serving
