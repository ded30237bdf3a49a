#pragma once

#include <string>
#include <string_view>

// Passwords pass through these, so they leave no copy behind.

namespace orrery::serving {

/// What is not UTF-8 becomes U+FFFD, a byte at a time, and so does NUL.
std::u32string decoded(std::string_view text);
std::string encoded(std::u32string_view letters);
/// The text as both databases take it. Sound text stays as it is.
std::string mended(std::string_view text);

/// Unicode's NFKC, which is the same however an accent was typed.
std::string normalised(std::string_view text);
/// NFKD, with no capitals and nothing invisible.
std::u32string folded(std::string_view text);

}  // namespace orrery::serving
