#pragma once

#include <unordered_map>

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
  void start(Message kind);
  void put_text(std::string_view text);

  OutStream& stream_;
  BitWriter out_;
  std::unordered_map<Name, std::uint32_t> names_;
  std::unordered_map<const Layout*, std::uint32_t> layouts_;
  std::unordered_map<const Shape*, std::uint32_t> shapes_;
};

}  // namespace orrery::replication
