#pragma once

#include <string>
#include <string_view>

namespace orrery::archive {

/// A name for a file or folder that is safe on every system, whatever the text. Texts that differ, if only by case, get
/// names that differ in more than case. There is room after it for an ending of 20 bytes.
std::string to_file_name(std::string_view text);

/// Undoes `to_file_name`. Of a very long text it gives a shortened one, which leads to the same file.
std::string from_file_name(std::string_view name);

/// Whether anything has that name, if only a broken link.
bool is_taken(const std::string& path);
/// For "run.replay", the first of "run.part1.replay", "run.part2.replay" and so on that is not taken.
std::string next_part_of(const std::string& path);

}  // namespace orrery::archive
