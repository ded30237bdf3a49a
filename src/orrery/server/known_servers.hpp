#pragma once

#include <string>

#include "orrery/core/error.hpp"

namespace orrery {

/// A text file of the servers that have been met: on each line an address and its key. A key is trusted when it is
/// first pinned, and no other is after that.
class KnownServers {
 public:
  explicit KnownServers(std::string path) : path_(std::move(path)) {}

  /// For `ClientOptions::doubts`: why the key is not to be trusted, or nothing. It writes nothing.
  std::string doubts(const std::string& address, const std::string& key) const;
  /// For `ClientOptions::pin`: the same, but a new server's is written down, and is doubted if it cannot be.
  std::string pin(const std::string& address, const std::string& key) const;
  /// Writes a key down, in place of any that the address had.
  Errors trust(const std::string& address, const std::string& key) const;

 private:
  std::string path_;
};

}  // namespace orrery
