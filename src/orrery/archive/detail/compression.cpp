#include "orrery/archive/detail/compression.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/refusal.hpp"

#ifndef ORRERY_NO_ZSTD
#include <zstd.h>
#endif

namespace orrery::archive {
namespace {

#ifdef ORRERY_NO_ZSTD

ByteView smaller(ByteView raw, Effort /*effort*/, ByteView /*like*/) { return raw; }

void expand(ByteView /*stored*/, std::span<std::byte> /*raw*/, ByteView /*like*/) {
  fail("it is compressed, and this program was built without zstd");
}

#else

/// The result lasts until this thread's next call.
ByteView smaller(ByteView raw, Effort effort, ByteView like) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  thread_local Bytes packed;
  if (!context) throw std::bad_alloc{};
  if (packed.size() < ZSTD_compressBound(raw.size())) packed.resize(ZSTD_compressBound(raw.size()));
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, effort == Effort::thorough ? 12 : 1);
  if (effort == Effort::planes) {
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, 7);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
  }
  // The quick search would neither reach back to the start of a long prefix nor remember it.
  if (like.size() > std::size_t{64} << 10) {
    const int reach = std::min(static_cast<int>(std::bit_width(like.size() + raw.size())), 30);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, reach);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
  }
  ZSTD_CCtx_refPrefix(context.get(), like.data(), like.size());
  const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), raw.data(), raw.size());
  return !ZSTD_isError(size) && size < raw.size() ? ByteView{packed}.first(size) : raw;
}

void expand(ByteView stored, std::span<std::byte> raw, ByteView like) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  if (!context) throw std::bad_alloc{};
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_DCtx_refPrefix(context.get(), like.data(), like.size());
  const std::size_t size = ZSTD_decompressDCtx(context.get(), raw.data(), raw.size(), stored.data(), stored.size());
  if (ZSTD_isError(size)) impossible("a part does not unpack (", ZSTD_getErrorName(size), ")");
  if (size != raw.size()) impossible("a part unpacks to ", size, " bytes, not ", raw.size());
}

#endif

}  // namespace

void compress(ByteView raw, Bytes& out, Effort effort, ByteView like) { put_bytes(out, smaller(raw, effort, like)); }

void decompress(ByteView stored, std::span<std::byte> raw, ByteView like) {
  if (stored.size() == raw.size()) {
    std::copy_n(stored.data(), stored.size(), raw.data());  // g++ 12 does ranges::copy byte by byte.
  } else {
    expand(stored, raw, like);
  }
}

}  // namespace orrery::archive
