#pragma once

#include <string>

namespace orrery {

/// The folder that holds the running program, whatever the working folder is. Empty if the system does not say.
std::string program_folder();

}  // namespace orrery
