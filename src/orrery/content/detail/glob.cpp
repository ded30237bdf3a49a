#include "orrery/content/detail/glob.hpp"

#include "orrery/content/detail/folder.hpp"

namespace orrery::content {

bool matches_glob(std::string_view pattern, std::string_view path) {
  // Whether the pattern so far fits the path's first so many characters.
  std::vector<bool> fits(path.size() + 1);
  fits[0] = true;
  while (!pattern.empty()) {
    const std::size_t length = pattern.starts_with("**/") ? 3 : pattern.starts_with("**") ? 2 : 1;
    std::vector<bool> next(fits.size());
    bool has_begun = false;
    for (std::size_t end = 0; end < fits.size(); ++end) {
      const char last = end > 0 ? path[end - 1] : '/';
      if (pattern[0] == '*') {
        has_begun = has_begun && (length > 1 || last != '/');
        next[end] = fits[end] || (has_begun && (length < 3 || last == '/'));
        has_begun = has_begun || fits[end];
      } else {
        next[end] = end > 0 && fits[end - 1] && (pattern[0] == '?' ? last != '/' : last == pattern[0]);
      }
    }
    fits = std::move(next);
    pattern.remove_prefix(length);
  }
  return fits.back();
}

std::vector<std::string> patterns_in(const Node& list) {
  constexpr std::size_t most = 100, longest = 1000;
  if (list.items().size() > most) list.refuse(concat("a project may have ", most, " patterns in a list"));
  std::vector<std::string> patterns;
  for (const Value& item : list.items()) {
    if (list.child(item).text().size() > longest) list.child(item).refuse("this pattern is too long");
    patterns.emplace_back(resolve(list.file(), list.child(item).text()).view());
  }
  return patterns;
}

}  // namespace orrery::content
