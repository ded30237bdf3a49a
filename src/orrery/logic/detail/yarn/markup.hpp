#pragma once

#include <span>

#include "orrery/logic/wording.hpp"

namespace orrery::yarn {

/// Fills all that the wording itself tells. A marker that is wrong is shown as it was written.
Wording read_markup(std::string_view wording, std::span<const Datum> values, std::string_view language);
/// The first thing wrong with the wording of a line that has so many values, or an empty string.
std::string why_bad_markup(std::string_view wording, std::size_t value_count);

/// In lower case, and with `-` for `_`.
std::string plain_language(std::string_view tag);
/// "zero", "one", "two", "few", "many" or "other", by the rules of Unicode's CLDR.
std::string_view plural_class(std::string_view language, double number, bool is_ordinal);

}  // namespace orrery::yarn
