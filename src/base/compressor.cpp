#include "base/compressor.h"

#include <zlib.h>
#include <zstd.h>

#include <array>

#include "base/error.h"

namespace wikicrawl {
namespace {

using Buffer = std::array<char, 1 << 16>;

class Gzip final : public Compressor {
 public:
  Gzip() {
    constexpr int kWindowWithGzipHeader = 16 + MAX_WBITS;
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWindowWithGzipHeader, 8,
                     Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() override { deflateEnd(&stream_); }

  std::string compress(std::string_view bytes, bool is_last) override {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.begin()));
    stream_.avail_in = static_cast<uInt>(bytes.size());
    std::string packed;
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      stream_.avail_out = static_cast<uInt>(buffer_.size());
      deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
      packed.append(buffer_.data(), buffer_.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
    return packed;
  }

 private:
  z_stream stream_{};
  Buffer buffer_{};
};

class Zstd final : public Compressor {
 public:
  Zstd() { ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1); }

  std::string compress(std::string_view bytes, bool is_last) override {
    ZSTD_inBuffer input{bytes.begin(), bytes.size(), 0};
    std::string packed;
    std::size_t unwritten = 0;
    do {
      ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
      unwritten =
          ZSTD_compressStream2(context_.get(), &output, &input, is_last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(unwritten) != 0)
        fail(fmt::format("cannot compress the output: {}", ZSTD_getErrorName(unwritten)));
      packed.append(buffer_.data(), output.pos);
    } while (is_last ? unwritten > 0 : input.pos < input.size);
    return packed;
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  Buffer buffer_{};
};

}  // namespace

std::string_view compression_suffix(std::string_view path) {
  if (path.ends_with(".gz")) return ".gz";
  return path.ends_with(".zst") ? ".zst" : "";
}

std::unique_ptr<Compressor> compressor_for(std::string_view path) {
  if (compression_suffix(path) == ".gz") return std::make_unique<Gzip>();
  return compression_suffix(path) == ".zst" ? std::make_unique<Zstd>() : nullptr;
}

}  // namespace wikicrawl
