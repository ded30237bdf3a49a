#pragma once

#include <memory>
#include <optional>

#include "orrery/core/read_value.hpp"
#include "orrery/edit/field_path.hpp"
#include "orrery/editor/detail/desk.hpp"

namespace orrery::editor::preview {

/// What the panel shows of one file.
class Preview {
 public:
  explicit Preview(Name shown) : file(shown) {}
  Preview(const Preview&) = delete;
  virtual ~Preview() = default;

  /// Takes in the file as it is now. While that gives errors, they are shown in place of the form.
  virtual Errors follow(Desk& desk) = 0;
  virtual void draw_view(Desk& desk) = 0;
  virtual void draw_form(Desk& desk) = 0;

  Name file;
};

std::unique_ptr<Preview> particles_preview(Desk& desk, Name file);
std::unique_ptr<Preview> chain_preview(Desk& desk, Name file);
/// Also for an image or an Aseprite file, which it cannot change.
std::unique_ptr<Preview> sheet_preview(Desk& desk, Name file);

/// A TOML file with its unsaved edits, which content shows only some frames later.
class TomlDraft {
 public:
  explicit TomlDraft(Name file) : file_(file) {}

  /// Reads it again, if it has changed. The root stays as it was last good.
  const Errors& follow(Desk& desk);
  const Value& root() const { return root_; }
  /// Null where nothing is written.
  const Value* find(const edit::FieldPath& path) const;
  /// The root, over a type's defaults.
  template <class T>
  Errors read(Desk& desk, T& into) {
    if (const Errors& errors = follow(desk); !errors.empty()) return errors;
    Result<T> value = read_value<T>(root_, {.file = std::string{file_.view()}});
    if (!value) return value.errors();
    into = *std::move(value);
    return {};
  }

  // These follow the file only at the next `follow`, so that what is being drawn from the root stays valid.
  void set(Desk& desk, const std::string& label, const edit::FieldPath& path, const Value& value) const;
  void erase(Desk& desk, const std::string& label, const edit::FieldPath& path) const;

  /// A form for the part of `whole` at a path, which writes what the user changes. With `fields`, it has only those.
  void draw_form(Desk& desk, const TypeInfo& type, const void* whole, const edit::FieldPath& path,
                 std::span<const std::string_view> fields = {}) const;

 private:
  Name file_;
  edit::SharedText text_;
  Value root_ = Value::of_table();
  Errors errors_;
};

/// Stays on this line if a widget of about that many ems fits there.
void same_line_if_room(float ems);

}  // namespace orrery::editor::preview
