#pragma once

#include <string>

namespace orrery {

/// The folder that holds the running program, whatever the working folder is. Empty if the system does not say.
std::string program_folder();

/// The folder that the system sets aside for what Orrery's games keep for this user, such as ~/.local/share/orrery. It
/// is made if need be. Empty if there is none.
std::string user_data_folder();

/// Has this printed on standard error if the program crashes, which it then goes on to do. Empty text ends that.
void say_on_crash(std::string text);

}  // namespace orrery
