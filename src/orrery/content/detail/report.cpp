#include "orrery/content/detail/report.hpp"

namespace orrery::content {

void refuse(Name file, int line, std::string message) {
  throw Refusal{{{.file = std::string{file.view()}, .line = line, .message = std::move(message)}}};
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 120;
  std::string shown = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_letter = (byte & 0xC0) == 0x80;
    if (shown.size() > longest + (continues_letter ? 3 : 0)) return shown + "...\"";
    shown += byte < ' ' ? '?' : c;
  }
  return shown + '"';
}

void Report::add(const Errors& errors) {
  for (const Error& error : errors) {
    if (!seen_.insert(to_string(error)).second) continue;
    if (std::ssize(errors_) == most_) {
      errors_.push_back({.file = error.file, .message = "there are more errors; mend these first"});
      throw Refusal{errors_, true};
    }
    if (std::ssize(errors_) > most_) throw Refusal{errors_, true};
    errors_.push_back(error);
  }
}

void Report::finish() const {
  if (!errors_.empty()) throw Refusal{errors_};
}

Budget Budget::for_expansion(Name file) {
  return {file, limits::expanded_bytes,
          concat("its templates, classes and prefabs expand to more than ", limits::expanded_bytes / limits::mebibyte,
                 " MiB; make them smaller, or split the file")};
}

void Budget::spend(std::int64_t amount, int line) {
  left_ -= amount;
  if (left_ < 0) throw Refusal{{{.file = std::string{file_.view()}, .line = line, .message = excess_}}, true};
}

}  // namespace orrery::content
