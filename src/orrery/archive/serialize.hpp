#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/options.hpp"
#include "orrery/core/describe.hpp"
#include "orrery/core/error.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery {

class Game;

namespace archive {
class Document;
}

/// A value of any type that state may hold, in the format of saves: checksummed, and keyed by names so that it still
/// loads after its type has changed. Without a key, equal values give equal bytes. It fails only past a limit.
Result<Bytes> serialize(const TypeInfo& type, const void* value, const WriteOptions& options = {});

template <class T>
Result<Bytes> serialize(const T& value, const WriteOptions& options = {}) {
  return serialize(type_of<T>(), &value, options);
}

/// What `serialize` made, opened. Each call unpacks and checks only the part that it needs.
///
/// A path leads to a part of the value: "header", "rooms[2].chests". The empty path is the whole.
/// One thread at a time may use it.
class Serialized {
 public:
  static Result<Serialized> open(const std::string& path, const ReadOptions& options = {});
  /// The bytes must outlive the result.
  static Result<Serialized> view(ByteView bytes, const ReadOptions& options = {});

  /// T may be a later version of the stored type, or a struct with only some of its fields. `dropped` is set to what
  /// had no place in it.
  template <class T>
  Result<T> read(std::string_view path = {}, std::vector<Dropped>* dropped = nullptr) const {
    T value{};
    Errors errors = read(type_of<T>(), &value, path, dropped);
    if (!errors.empty()) return errors;
    return value;
  }
  /// Fills a default value. After an error it is valid, but only partly filled. Where an Any holds a type whose name
  /// several share, `game` may say which is meant.
  Errors read(const TypeInfo& type, void* into, std::string_view path = {}, std::vector<Dropped>* dropped = nullptr,
              const Game* game = nullptr) const;

  /// The items in a list, or the bytes in a text, without reading them.
  Result<std::size_t> size_of(std::string_view path = {}) const;
  /// Reads all of it, and returns what is damaged or impossible.
  Errors verify() const;
  /// On one line, as far as any error. It goes by the data's own description of itself, so the program need not know
  /// the types.
  Errors write_json(std::ostream& out, std::string_view path = {}) const;

 private:
  explicit Serialized(std::shared_ptr<archive::Document> document) : document_(std::move(document)) {}

  std::shared_ptr<archive::Document> document_;
};

template <class T>
Result<T> deserialize(ByteView bytes, const ReadOptions& options = {}, std::vector<Dropped>* dropped = nullptr) {
  const Result<Serialized> opened = Serialized::view(bytes, options);
  if (!opened) return opened.errors();
  return opened->read<T>({}, dropped);
}

}  // namespace orrery
