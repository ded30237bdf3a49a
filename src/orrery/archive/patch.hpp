#pragma once

#include "orrery/archive/pack.hpp"

namespace orrery {

/// What turns one pack into another. It holds how their contents differ, so it is small however they are compressed. If
/// the new one is encrypted, so is the patch, with the same key.
Result<Bytes> make_patch(const Pack& before, const Pack& after);

/// The new pack, every entry of which has been checked. A pack that is already the new one comes out as it is; any
/// other than the one that the patch was made from is refused. `name` is what messages call the patch.
Result<Bytes> apply_patch(const Pack& before, ByteView patch, const std::optional<Key>& key = {},
                          const std::string& name = {});

/// What is wrong with a patch, as far as that shows without its pack.
Errors verify_patch(ByteView patch, const std::optional<Key>& key = {}, const std::string& name = {});

}  // namespace orrery
