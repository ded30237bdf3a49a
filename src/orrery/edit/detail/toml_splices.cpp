#include "orrery/edit/detail/toml_splices.hpp"

#include <algorithm>

#include "orrery/core/message.hpp"
#include "orrery/edit/detail/layout.hpp"

namespace orrery::edit::toml {
namespace {

bool leads(Steps start, Steps path) {
  return start.size() <= path.size() && std::ranges::equal(start, path.first(start.size()));
}

bool is_table(const Value& value) { return value.kind == Value::Kind::table; }

/// A table, or a list of them, under headers.
std::string sections_for(Steps path, const Value& value, bool is_item) {
  std::string lines;
  if (!is_table(value)) {
    for (const Value& item : value.items) lines += concat(lines.empty() ? "" : "\n\n", sections_for(path, item, true));
    return lines;
  }
  lines = concat(is_item ? "[[" : "[", key_literal(path), is_item ? "]]" : "]");
  for (const Value& entry : value.items)
    lines += concat('\n', key_literal(FieldPath{entry.key}), " = ", literal(entry));
  return lines;
}

}  // namespace

const Entry* Splicer::entry_at(Steps path) const {
  const auto found = std::ranges::find_if(places_.entries,
                                          [path](const Entry& entry) { return std::ranges::equal(entry.path, path); });
  return found == places_.entries.end() ? nullptr : &*found;
}

Splices Splicer::add(Steps path, const Value& value) const {
  const Steps parent = path.first(path.size() - 1);
  const bool is_item = std::holds_alternative<std::size_t>(path.back());
  const std::vector<Holder>& holders = places_.holders;

  // It goes after its last sibling, under the header or within the brackets that hold that.
  const Entry* sibling = nullptr;
  for (const Entry& entry : places_.entries) {
    const bool is_within = entry.path.size() > parent.size() && leads(parent, entry.path);
    if (is_within && holders[entry.holder].path.size() <= parent.size()) sibling = &entry;
  }
  const auto own =
      std::ranges::find_if(holders, [&](const Holder& each) { return std::ranges::equal(each.path, parent); });
  const auto holder = sibling ? sibling->holder : static_cast<std::size_t>(own - holders.begin());
  const bool has_holder = holder < holders.size();

  if (!has_holder || holders[holder].kind == Holder::Kind::section) {
    const bool suits_header = is_table(value) || (value.kind == Value::Kind::list && !value.items.empty() &&
                                                  std::ranges::all_of(value.items, is_table));
    const bool has_headers = std::ranges::any_of(holders, [&](const Holder& each) {
      return each.kind == Holder::Kind::section && each.path.size() > parent.size() && leads(parent, each.path);
    });
    if (suits_header && (parent.empty() || has_headers)) return add_section(parent, sections_for(path, value, is_item));
  }
  if (!has_holder) {
    return add_section(parent,
                       concat('[', key_literal(parent), "]\n", key_literal(path.last(1)), " = ", literal(value)));
  }
  const std::string key = is_item ? "" : key_literal(path.subspan(holders[holder].path.size())) + " = ";
  return add_to(holder, sibling, key + literal(value));
}

Splices Splicer::add_to(std::size_t holder, const Entry* after, const std::string& item) const {
  const Holder& within = places_.holders[holder];
  if (within.kind == Holder::Kind::section) return add_line(within, after, item);
  if (!after && within.kind == Holder::Kind::table) {
    return {{within.begin, within.end - within.begin, concat("{ ", item, " }")}};
  }
  if (!after) {
    const std::optional<std::string_view> indent = lone_indent(text_, within.end - 1);
    return {{within.end - 1, 0, indent ? concat("  ", item, ',', line_end_, *indent) : item}};
  }
  const std::optional<std::string_view> indent = lone_indent(text_, after->begin);
  const std::size_t next = skip_blanks(text_, after->end);
  const bool has_comma = text_[next] == ',';
  const std::size_t end = line_end(has_comma ? next : after->end);
  if (!indent || end >= within.end) return {{after->end, 0, ", " + item}};
  return {{after->end, 0, has_comma ? "" : ","}, {end, 0, concat(line_end_, *indent, item, has_comma ? "," : "")}};
}

Splices Splicer::add_line(const Holder& section, const Entry* after, const std::string& line) const {
  if (after || !section.path.empty()) {
    const std::string_view indent = lone_indent(text_, after ? after->begin : section.begin).value_or("");
    return {{line_end(after ? after->end : section.end), 0, concat(line_end_, indent, line)}};
  }
  // The first key of a file goes below the comment at its top.
  std::size_t at = section.begin;
  while (text_.substr(at).starts_with('#') && text_.find('\n', at) != text_.npos) at = text_.find('\n', at) + 1;
  const std::string_view rest = text_.substr(at);
  const bool wants_gap = !rest.empty() && !rest.starts_with(line_end_);
  return {{at, 0, concat(line, line_end_, wants_gap ? line_end_ : "")}};
}

Splices Splicer::add_section(Steps owner, const std::string& lines) const {
  const std::string added = with_line_starts(lines, line_end_);
  const std::size_t top = places_.holders[0].begin;
  if (owner.empty()) {
    const std::size_t last = text_.substr(top).find_last_not_of(" \t\r\n");
    if (last == text_.npos) return {{top, 0, concat(added, line_end_)}};
    return {{line_end(top + last), 0, concat(line_end_, line_end_, added)}};
  }
  std::size_t end = top;
  for (const Holder& each : places_.holders) {
    if (each.kind == Holder::Kind::section && leads(owner, each.path)) end = each.end;
  }
  return {{line_end(end), 0, concat(line_end_, line_end_, added)}};
}

Splices Splicer::erase_some(Steps path) const {
  Splices out;
  for (const Entry& entry : places_.entries) {
    const Holder& holder = places_.holders[entry.holder];
    if (!leads(path, entry.path) || holder.path.size() >= path.size()) continue;
    if (holder.kind != Holder::Kind::section) return erase_item(entry);
    out.push_back(erase_lines(entry.begin, entry.end));
  }
  std::size_t taken = places_.holders[0].begin;
  for (const Holder& section : places_.holders) {
    if (section.kind != Holder::Kind::section || !leads(path, section.path)) continue;
    // It takes the blank lines above it or, at the top of the file, those below.
    Splice splice = erase_lines(section.begin, section.end);
    std::size_t end = splice.at + splice.count;
    const std::size_t above = text_.substr(0, splice.at).find_last_not_of(" \t\r\n") + 1;
    const bool is_first = above <= places_.holders[0].begin;
    if (is_first) end = std::max(end, line_start(text_, text_.find_first_not_of(" \t\r\n", end)));
    splice.at = std::max(taken, is_first ? 0 : text_.find('\n', above) + 1);
    splice.count = end - splice.at;
    taken = end;
    out.push_back(std::move(splice));
  }
  return out;
}

Splicer::Written Splicer::written_item(Steps path) const {
  const Entry* entry = entry_at(path);
  std::size_t begin = entry ? entry->begin : text_.size(), end = entry ? entry->end : 0;
  for (const Holder& section : places_.holders) {
    if (section.kind != Holder::Kind::section || !leads(path, section.path)) continue;
    begin = std::min(begin, section.begin);
    end = section.end;
  }
  // A line above that starts with # may also be the end of a string.
  std::size_t floor = places_.holders[0].begin;
  for (const Entry& each : places_.entries) floor = each.end <= begin ? std::max(floor, each.end) : floor;
  std::size_t top = begin;
  for (std::size_t line = line_start(text_, begin); line > floor;) {
    line = line_start(text_, line - 1);
    const std::size_t first = text_.find_first_not_of(" \t", std::max(line, places_.holders[0].begin));
    if (first < floor || text_[first] != '#') break;
    top = line == 0 ? begin : first;  // A comment that starts the file is the file's.
  }
  const std::size_t next = std::min(text_.find_first_not_of(" \t", end), text_.size());
  const std::size_t after = text_.substr(next).starts_with(',') ? next + 1 : end;
  return {text_.substr(begin, end - begin), text_.substr(top, end - top), text_.substr(after, line_end(after) - after),
          !entry || (lone_indent(text_, begin) && skip_blanks(text_, after) >= line_end(after))};
}

Splices Splicer::exchange(Steps one, Steps other) const {
  const Written a = written_item(one), b = written_item(other);
  Splices out;
  const auto both_ways = [&](std::string_view Written::* part) {
    out.push_back({offset_in(text_, a.*part), (a.*part).size(), std::string{b.*part}});
    out.push_back({offset_in(text_, b.*part), (b.*part).size(), std::string{a.*part}});
  };
  const bool have_own_lines = a.has_own_lines && b.has_own_lines;
  both_ways(have_own_lines ? &Written::with_comments_above : &Written::bare);
  if (have_own_lines) both_ways(&Written::comment_after);
  return out;
}

Splices Splicer::erase_item(const Entry& entry) const {
  const Holder& holder = places_.holders[entry.holder];
  const std::size_t next = skip_blanks(text_, entry.end);
  const bool has_comma = text_[next] == ',';
  const std::size_t end = has_comma ? next + 1 : entry.end, following = skip_blanks(text_, end);
  if (lone_indent(text_, entry.begin) && following > line_end(end)) return {erase_lines(entry.begin, end)};

  const std::size_t before = text_.find_last_not_of(" \t", entry.begin - 1);
  const bool is_last = following == holder.end - 1;
  if (is_last && text_[before] == ',') return {{before, entry.end - before, {}}};
  if (is_last && before == holder.begin && following < line_end(end)) {
    return {{before + 1, following - before - 1, {}}};
  }
  return {{entry.begin, text_.find_first_not_of(" \t", end) - entry.begin, {}}};
}

Splice Splicer::erase_lines(std::size_t begin, std::size_t end) const {
  const std::size_t at = begin - lone_indent(text_, begin).value_or("").size();
  return {at, std::min(text_.find('\n', end), text_.size() - 1) + 1 - at, {}};
}

std::size_t Splicer::line_end(std::size_t at) const { return std::min(text_.find_first_of("\r\n", at), text_.size()); }

}  // namespace orrery::edit::toml
