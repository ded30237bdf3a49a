#pragma once

namespace orrery {

/// Only A to Z change, in every locale.
constexpr char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace orrery
