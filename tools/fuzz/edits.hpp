#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/core/random.hpp"
#include "orrery/core/value.hpp"

namespace orrery::fuzz {

/// Makes a random edit to valid TOML, and the same one to its values. It returns how the two differ, if they do.
std::string edit_toml_at_random(std::string& text, Random& random);
/// With the keys of each table in order, so that equal values give equal text.
std::string canonical(const Value& value);

/// These edit a file in ways that its bytes choose. They abort if an edit breaks it, or does not read back.
void try_toml_edits(ByteView bytes);
void try_map_edits(ByteView bytes);
std::vector<Bytes> toml_edit_seeds();
std::vector<Bytes> map_edit_seeds();

}  // namespace orrery::fuzz
