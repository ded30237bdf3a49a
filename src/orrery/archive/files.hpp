#pragma once

#include <cstddef>
#include <string>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/options.hpp"
#include "orrery/core/error.hpp"

// Whole files. Paths are UTF-8, and links are followed. Folders, devices and pipes are refused.

namespace orrery {

/// A larger file is refused before any of it is read.
Result<Bytes> read_file(const std::string& path, std::size_t most_bytes = default_most_bytes);
/// Its first `count` bytes, or all of a shorter one.
Result<Bytes> read_start(const std::string& path, std::size_t count);

/// Creates or replaces a file in one step. After a failure, a kill or a power cut it is whole: the old or the new.
/// It keeps its permissions, and a read-only file is refused. Writers of one file take turns.
///
/// With `keep_as`, the old file is first copied there, in the same way, once the new one is known to fit on the disk.
/// A kill may leave a hidden temporary beside the file, which the next write of that file removes.
Errors write_file(const std::string& path, ByteView bytes, const std::string& keep_as = {});

/// What would stop `write_file`, other than a lack of space. The file is left as it is.
Errors check_writable(const std::string& path);

}  // namespace orrery
