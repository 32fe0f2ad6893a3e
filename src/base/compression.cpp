#include "base/compression.h"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <span>

#include "base/error.h"
#include "base/hash.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kLargestFrame = std::size_t{256} << 20U;
constexpr std::size_t kShortRecord = 1024;
constexpr std::size_t kShortHeader = 5;

std::string short_header(std::string_view bytes) {
  std::string header(kShortHeader, '\0');
  std::uint64_t hash = hash64(bytes);
  for (std::size_t i = 1; i < kShortHeader; ++i, hash >>= 8U) header[i] = static_cast<char>(hash);
  return header;
}

using Decompress = decltype(&libdeflate_gzip_decompress_ex);

Decompress decompressor_for(std::string_view bytes) {
  if (is_gzip(bytes)) return libdeflate_gzip_decompress_ex;
  if (bytes.size() < 2) return libdeflate_deflate_decompress_ex;
  const unsigned header =
      (static_cast<unsigned char>(bytes[0]) * 256U) + static_cast<unsigned char>(bytes[1]);
  const bool zlib = (header & 0x0F00U) == 0x0800U && header % 31 == 0;
  return zlib ? libdeflate_zlib_decompress_ex : libdeflate_deflate_decompress_ex;
}

/// Estimates the decompressed size. A gzip stream ends with its decompressed size. In a truncated stream that
/// is garbage, hence the cap.
std::size_t likely_size(std::string_view bytes) {
  const std::size_t guess = (bytes.size() * 16) + 1024;
  if (!is_gzip(bytes) || bytes.size() < 18) return guess;
  std::size_t size = 0;
  for (std::size_t i = 1; i <= 4; ++i)
    size = (size * 256) + static_cast<unsigned char>(bytes[bytes.size() - i]);
  return std::min(size + 1, guess);
}

enum class Decoded : std::uint8_t { Part, All, Damage };

/// Decompresses by calling `step` until it ends. `step` writes into the span and shortens it from the front.
template <typename Step>
Inflated decode_in_steps(std::size_t limit, const Step& step) {
  std::string bytes;
  for (Decoded decoded = Decoded::Part; decoded != Decoded::All;) {
    const std::size_t filled = bytes.size();
    bytes.resize(std::min(std::max<std::size_t>(2 * filled, 64 << 10), limit + 1));
    std::span<char> room = std::span(bytes).subspan(filled);
    decoded = step(room);
    bytes.resize(bytes.size() - room.size());
    if (decoded == Decoded::Damage) return {Inflated::Status::Damaged, {}};
    if (bytes.size() > limit) return {Inflated::Status::TooLarge, {}};
  }
  return {Inflated::Status::Ok, std::move(bytes)};
}

}  // namespace

std::string compress_record(std::string_view bytes) {
  if (bytes.size() < kShortRecord) return short_header(bytes).append(bytes);
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) fail(fmt::format("cannot compress a page: {}", ZSTD_getErrorName(size)));
  frame.resize(size);
  return frame;
}

std::string decompress_record(std::string_view frame) {
  if (frame.size() >= kShortHeader && frame[0] == '\0' &&
      frame.starts_with(short_header(frame.substr(kShortHeader))))
    return std::string(frame.substr(kShortHeader));
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size <= kLargestFrame) {
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) == size)
      return bytes;
  }
  fail_damaged("a compressed record in the store is damaged", "Run 'wikicrawl check'.");
}

std::string gzip_compress(std::string_view bytes) {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> context(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  std::string member(libdeflate_gzip_compress_bound(context.get(), bytes.size()), '\0');
  member.resize(
      libdeflate_gzip_compress(context.get(), bytes.data(), bytes.size(), member.data(), member.size()));
  return member;
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

Inflated inflate(std::string_view compressed, std::size_t limit) {
  thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
      context(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const Decompress decompress = decompressor_for(compressed);
  std::string bytes(std::min(likely_size(compressed), limit), '\0');
  std::size_t filled = 0;
  while (true) {
    std::size_t read = 0;
    std::size_t written = 0;
    const auto result = decompress(context.get(), compressed.data(), compressed.size(), bytes.data() + filled,
                                   bytes.size() - filled, &read, &written);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
      if (bytes.size() == limit) return {Inflated::Status::TooLarge, {}};
      bytes.resize(std::min(bytes.size() * 4, limit));
      continue;
    }
    if (result != LIBDEFLATE_SUCCESS) return {Inflated::Status::Damaged, {}};
    filled += written;
    compressed.remove_prefix(read);
    if (!is_gzip(compressed)) break;
  }
  bytes.resize(filled);
  return {Inflated::Status::Ok, std::move(bytes)};
}

Inflated unzstd(std::string_view compressed, std::size_t limit) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_inBuffer input{compressed.begin(), compressed.size(), 0};
  return decode_in_steps(limit, [&](std::span<char>& room) {
    ZSTD_outBuffer output{room.data(), room.size(), 0};
    std::size_t code = 0;
    do {
      code = ZSTD_decompressStream(context.get(), &output, &input);
    } while (ZSTD_isError(code) == 0 && input.pos < input.size && output.pos < output.size);
    room = room.subspan(output.pos);
    if (code == 0 && input.pos == input.size) return Decoded::All;
    return ZSTD_isError(code) == 0 && room.empty() ? Decoded::Part : Decoded::Damage;
  });
}

Inflated unbrotli(std::string_view compressed, std::size_t limit) {
  const std::unique_ptr<BrotliDecoderState, decltype(&BrotliDecoderDestroyInstance)> state(
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr), BrotliDecoderDestroyInstance);
  const auto* input = reinterpret_cast<const std::uint8_t*>(compressed.begin());
  std::size_t input_left = compressed.size();
  return decode_in_steps(limit, [&](std::span<char>& room) {
    auto* output = reinterpret_cast<std::uint8_t*>(room.data());
    std::size_t room_left = room.size();
    const auto code =
        BrotliDecoderDecompressStream(state.get(), &input_left, &input, &room_left, &output, nullptr);
    room = room.last(room_left);
    if (code == BROTLI_DECODER_RESULT_SUCCESS) return Decoded::All;
    return code == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT ? Decoded::Part : Decoded::Damage;
  });
}

}  // namespace wikicrawl
