#pragma once

#include <string>

namespace orrery {

/// The folder that holds the running program, whatever the working folder is. Empty if the system does not say.
std::string program_folder();

/// The folder that the system sets aside for what Orrery's games keep for this user, such as ~/.local/share/orrery. It
/// is made if need be. Empty if there is none.
std::string user_data_folder();

/// Text that is the same whenever this user, on this machine, gives that purpose. It is a hash, and names neither.
std::string user_token(const std::string& purpose);

/// Raises the limit on open files and sockets to at least so many, if the system lets it.
bool allow_open_files(unsigned count);

/// While one lasts, Ctrl+C and a request to terminate end nothing, and are only noted. Have only one at a time.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  ~StopSignals();

  static bool have_come();
};

/// Has this printed on standard error if the program crashes, which it then goes on to do. Empty text ends that.
void say_on_crash(std::string text);

}  // namespace orrery
