#pragma once

#include <string>

// Projects from templates. What goes wrong is a Fault.

namespace orrery::app {

/// Whether it is a folder with nothing in it but what is hidden.
bool is_empty_project(const std::string& folder);
/// Gives such a folder some art, some prefabs and an empty map, for the editor.
void start_blank_project(const std::string& folder);
/// Obeys `new`.
void start_project(const std::string& folder, const std::string& template_name);

}  // namespace orrery::app
