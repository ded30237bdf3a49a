#include "orrery/core/error.hpp"

namespace orrery {

std::string to_string(const Error& error) {
  std::string text = error.file;
  if (error.line > 0) text += concat(text.empty() ? "line " : ":", error.line);
  if (!text.empty()) text += ": ";
  if (!error.place.empty()) text += error.place + ": ";
  return text + error.message;
}

std::string to_string(const Errors& errors) {
  std::string text;
  for (const Error& error : errors) text += (text.empty() ? "" : "\n") + to_string(error);
  return text;
}

void fail(const char* message) { throw Fault(message); }
void fail(const std::string& message) { throw Fault(message); }

}  // namespace orrery
