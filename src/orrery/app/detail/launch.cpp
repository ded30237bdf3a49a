#include "orrery/app/detail/launch.hpp"

#include <cstdio>

namespace orrery::app {

void fail_on(const Errors& errors) {
  if (!errors.empty()) fail(to_string(errors));
}

void warn_of(const Errors& errors) {
  for (const Error& error : errors) std::fprintf(stderr, "warning: %s\n", to_string(error).c_str());
}

void warn_of(const std::vector<Dropped>& dropped, const std::string& file) {
  for (const Dropped& each : dropped) warn_of({{.file = file, .message = "dropped " + to_string(each)}});
}

}  // namespace orrery::app
