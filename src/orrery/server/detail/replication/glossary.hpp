#pragma once

#include <vector>

#include "orrery/server/detail/replication/layout.hpp"
#include "orrery/server/detail/replication/stream.hpp"

namespace orrery::replication {

/// Numbers the names, layouts and shapes of one connection. Each is spelt out in the stream when it is first asked for.
class Glossary {
 public:
  explicit Glossary(OutStream& stream) : stream_(stream) {}

  /// 0 for an empty one, and for one that is past the limits.
  std::uint32_t id_of(Name name);
  std::uint32_t id_of(const Layout& layout);
  std::uint32_t id_of(const Shape& shape);

 private:
  /// Numbers keys, which are never 0, as they come. It is one array, since a server's thousand are all out of the
  /// cache.
  class Ids {
   public:
    const std::uint32_t* find(std::uint64_t key) const;
    std::uint32_t add(std::uint64_t key);
    std::size_t size() const { return size_; }

   private:
    struct Entry {
      std::uint64_t key = 0;
      std::uint32_t id = 0;
    };

    std::size_t place_of(std::uint64_t key) const;

    std::vector<Entry> entries_ = std::vector<Entry>(32);
    std::uint32_t size_ = 0;
  };

  void start(Message kind);
  void put_text(std::string_view text);

  OutStream& stream_;
  BitWriter out_;
  Ids names_, layouts_, shapes_;
};

}  // namespace orrery::replication
