#pragma once

#include <span>
#include <string>
#include <string_view>

namespace orrery::serving {

/// No name or password is longer, however it is spelled, so anything longer can be refused unread.
inline constexpr std::size_t most_typed_bytes = 256;

/// As it is kept and shown: normalised, with single spaces and none at the ends.
std::string tidy_name(std::string_view typed);

/// Why nothing may have that tidy name, or an empty string.
std::string fault_of_name(std::string_view name, std::span<const std::string> reserved);
/// The same for a new password.
std::string fault_of_password(std::string_view password, std::string_view account);

}  // namespace orrery::serving
