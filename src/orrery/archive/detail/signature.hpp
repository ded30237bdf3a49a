#pragma once

#include "orrery/archive/file_format.hpp"

namespace orrery::archive {

/// Appends the signature of the format's current version.
void write_signature(Bytes& out, FileFormat format);

/// Returns the version. Refuses, with the cause, what is empty, cut short, foreign, damaged, too new or of another
/// format.
std::uint16_t check_signature(ByteView start, FileFormat format);

}  // namespace orrery::archive
