#include "orrery/edit/toml_file.hpp"

#include <algorithm>

#include "orrery/content/detail/report.hpp"
#include "orrery/content/detail/toml.hpp"
#include "orrery/edit/detail/toml_splices.hpp"

namespace orrery::edit {
namespace {

using Kind = Value::Kind;
using toml::Step;
using toml::Steps;

const Value* child_of(const Value& value, const Step& step) {
  if (const auto* name = std::get_if<std::string>(&step))
    return value.kind == Kind::table ? value.find(*name) : nullptr;
  const std::size_t index = std::get<std::size_t>(step);
  return value.kind == Kind::list && index < value.items.size() ? &value.items[index] : nullptr;
}

/// The value as far along the path as there is one, and how far that is.
std::pair<const Value*, std::size_t> deepest_in(const Value& root, Steps path) {
  const Value* value = &root;
  std::size_t depth = 0;
  for (; depth < path.size() && child_of(*value, path[depth]); ++depth) value = child_of(*value, path[depth]);
  return {value, depth};
}

FieldPath joined(Steps path, Step last) {
  FieldPath longer{path.begin(), path.end()};
  longer.push_back(std::move(last));
  return longer;
}

bool holds_items(const Value& value) { return value.kind == Kind::table || value.kind == Kind::list; }

/// Whether writing one in place of the other would change nothing that is read.
bool is_same(const Value& old, const Value& value) {
  if (!holds_items(old) || old.kind != value.kind) return toml::literal(old) == toml::literal(value);
  if (old.kind == Kind::list) return std::ranges::equal(old.items, value.items, is_same);
  return old.items.size() == value.items.size() && std::ranges::all_of(value.items, [&](const Value& entry) {
           return old.find(entry.key) && is_same(*old.find(entry.key), entry);
         });
}

/// A text that is changed step by step, and parsed again after each, so that no edit can leave it broken.
class Draft {
 public:
  Draft(std::string_view text, Name file) : file_(file) { take(std::string{text}); }

  const std::string& text() const { return text_; }

  void set(Steps path, const Value& value) {
    const auto [found, depth] = deepest_in(root_, path);
    if (depth == path.size()) return replace(path, Value{*found}, value);
    const auto* index = std::get_if<std::size_t>(&path[depth]);
    if (found->kind != (index ? Kind::list : Kind::table)) {
      return replace(path.first(depth), Value{*found}, nested(path.subspan(depth), value));
    }
    if (index && *index > found->items.size()) refuse_gap();
    const Value added = nested(path.subspan(depth + 1), value);
    if (index && added.kind != Kind::table && !splicer_->entry_at(path.first(depth))) {
      return rewrite_list(path.first(depth), *index, added);
    }
    apply(splicer_->add(path.first(depth + 1), added));
  }

  void erase(Steps path) {
    if (deepest_in(root_, path).second < path.size()) return;
    const Steps parent = path.first(path.size() - 1);
    const bool is_item = std::holds_alternative<std::size_t>(path.back());
    erase_only(path);
    // What only its contents made is still there, though empty.
    if (deepest_in(root_, parent).second < parent.size()) set(parent, is_item ? Value::of_list() : Value::of_table());
  }

  void move_up(Steps item) {
    const auto* index = item.empty() ? nullptr : std::get_if<std::size_t>(&item.back());
    if (!index || *index == 0 || deepest_in(root_, item).second < item.size())
      content::refuse(file_, 0, "only an item of a list that has another before it can be moved up");
    apply(splicer_->exchange(joined(item.first(item.size() - 1), *index - 1), item));
  }

 private:
  void take(std::string text) {
    if (std::ssize(text) > content::limits::toml_bytes) {
      content::refuse(file_, 0, concat("a TOML file can have at most ", content::limits::toml_bytes, " bytes"));
    }
    root_ = content::parse_toml(text, file_);
    text_ = std::move(text);
    splicer_.emplace(text_);
  }
  void apply(const Splices& splices) { take(spliced(text_, splices)); }

  [[noreturn]] void refuse_gap() const {
    content::refuse(file_, 0, "an item can be added only at the end of its list");
  }

  Value nested(Steps path, Value value) const {
    for (std::size_t i = path.size(); i-- > 0;) {
      const auto* name = std::get_if<std::string>(&path[i]);
      if (!name && std::get<std::size_t>(path[i]) > 0) refuse_gap();
      Value outer = name ? Value::of_table() : Value::of_list();
      outer.items.emplace_back(std::move(value)).key = name ? *name : "";
      value = std::move(outer);
    }
    return value;
  }

  void erase_only(Steps path) {
    // The next item takes the place of one that has gone.
    const bool is_item = std::holds_alternative<std::size_t>(path.back());
    for (Splices some = splicer_->erase_some(path); !some.empty(); some = splicer_->erase_some(path)) {
      apply(some);
      if (is_item) break;
    }
  }

  void replace(Steps path, const Value& old, const Value& value) {
    if (is_same(old, value)) return;
    const toml::Entry* entry = splicer_->entry_at(path);
    const std::string_view written =
        entry ? std::string_view{text_}.substr(entry->value_begin, entry->end - entry->value_begin) : "";
    // What has lines of its own may have comments, so it changes item by item.
    const bool has_lines = !entry || written.find('\n') != written.npos;
    if (holds_items(old) && old.kind == value.kind && has_lines) return replace_items(path, old, value);
    if (entry) return apply({{entry->value_begin, written.size(), toml::literal(value, written)}});
    if (path.empty()) content::refuse(file_, 0, "the whole of a TOML file must be a table");
    if (const auto* index = std::get_if<std::size_t>(&path.back())) {
      return rewrite_list(path.first(path.size() - 1), *index, value);
    }
    erase_only(path);
    set(path, value);
  }

  void replace_items(Steps path, const Value& old, const Value& value) {
    const auto step_of = [&](const Value& within, std::size_t i) {
      return old.kind == Kind::list ? Step{i} : Step{within.items[i].key};
    };
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      const Value* before = child_of(old, step_of(value, i));
      if (!before || !is_same(*before, value.items[i])) set(joined(path, step_of(value, i)), value.items[i]);
    }
    for (std::size_t i = old.items.size(); i-- > 0;) {
      if (!child_of(value, step_of(old, i))) erase(joined(path, step_of(old, i)));
    }
  }

  /// Headers can make a list only of tables.
  void rewrite_list(Steps path, std::size_t index, const Value& item) {
    Value list = *deepest_in(root_, path).first;
    list.items.resize(std::max(list.items.size(), index + 1));
    list.items[index] = item;
    erase_only(path);
    set(path, list);
  }

  Name file_;
  std::string text_;
  Value root_;
  std::optional<toml::Splicer> splicer_;
};

bool is_whole(const Value& value) { return value.kind != Kind::none && std::ranges::all_of(value.items, is_whole); }

}  // namespace

Result<Splices> set_toml(std::string_view text, Name file, const FieldPath& path, const Value& value) {
  return content::guarded(file, [&] {
    if (!is_whole(value)) content::refuse(file, 0, "TOML has no way to write nothing; erase the value instead");
    Draft draft{text, file};
    draft.set(path, value);
    return difference(text, draft.text());
  });
}

Result<Splices> erase_toml(std::string_view text, Name file, const FieldPath& path) {
  return content::guarded(file, [&] {
    Draft draft{text, file};
    path.empty() ? draft.set(path, Value::of_table()) : draft.erase(path);
    return difference(text, draft.text());
  });
}

Result<Splices> move_toml_up(std::string_view text, Name file, const FieldPath& item) {
  return content::guarded(file, [&] {
    Draft draft{text, file};
    draft.move_up(item);
    return difference(text, draft.text());
  });
}

Result<Value> read_toml(std::string_view text, Name file) {
  return content::guarded(file, [&] { return content::parse_toml(text, file); });
}

const Value* value_at(const Value& root, const FieldPath& path) {
  const auto [value, depth] = deepest_in(root, path);
  return depth == path.size() ? value : nullptr;
}

}  // namespace orrery::edit
