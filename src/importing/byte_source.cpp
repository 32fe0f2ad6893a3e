#include "importing/byte_source.h"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <optional>
#include <vector>

#include "base/error.h"
#include "base/parallel.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPiece = 256 << 10;
/// A decoder's window may take 2 GiB, because wikiteam3 compresses its dumps with `zstd --long=31`.
constexpr int kMaxWindowLog = 31;

/// The result of one call to a decoder, which writes at most kPiece bytes.
struct Step {
  std::size_t read = 0;
  std::size_t written = 0;
  bool stream_ended = false;
  bool damaged = false;
};

class Gzip {
 public:
  static constexpr const char* kName = "gzip";
  Gzip() { inflateInit2(&stream_, MAX_WBITS + 16); }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream_); }

  Step step(std::string_view input, char* output) {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.begin());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output);
    stream_.avail_out = kPiece;
    const int code = inflate(&stream_, Z_NO_FLUSH);
    return {input.size() - stream_.avail_in, kPiece - stream_.avail_out, code == Z_STREAM_END,
            code < 0 && code != Z_BUF_ERROR};
  }

 private:
  z_stream stream_{};
};

class Zstd {
 public:
  static constexpr const char* kName = "zstd";
  Zstd() { ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kMaxWindowLog); }

  Step step(std::string_view input, char* output) {
    ZSTD_inBuffer in{input.begin(), input.size(), 0};
    ZSTD_outBuffer out{output, kPiece, 0};
    const std::size_t code = ZSTD_decompressStream(context_.get(), &out, &in);
    return {in.pos, out.pos, code == 0, ZSTD_isError(code) != 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Xz {
 public:
  static constexpr const char* kName = "xz";
  Xz() {
    if (lzma_stream_decoder(&stream_, std::uint64_t{1} << kMaxWindowLog, 0) != LZMA_OK)
      throw std::bad_alloc();
  }
  Xz(const Xz&) = delete;
  Xz& operator=(const Xz&) = delete;
  ~Xz() { lzma_end(&stream_); }

  Step step(std::string_view input, char* output) {
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(input.begin());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<std::uint8_t*>(output);
    stream_.avail_out = kPiece;
    const lzma_ret code = lzma_code(&stream_, LZMA_RUN);
    return {input.size() - stream_.avail_in, kPiece - stream_.avail_out, code == LZMA_STREAM_END,
            code != LZMA_OK && code != LZMA_STREAM_END && code != LZMA_BUF_ERROR};
  }

 private:
  lzma_stream stream_{};
};

class Bzip2 {
 public:
  static constexpr const char* kName = "bzip2";
  Bzip2() { BZ2_bzDecompressInit(&stream_, 0, 0); }
  Bzip2(const Bzip2&) = delete;
  Bzip2& operator=(const Bzip2&) = delete;
  ~Bzip2() { BZ2_bzDecompressEnd(&stream_); }

  Step step(std::string_view input, char* output) {
    stream_.next_in = const_cast<char*>(input.begin());
    stream_.avail_in = static_cast<unsigned>(input.size());
    stream_.next_out = output;
    stream_.avail_out = kPiece;
    const int code = BZ2_bzDecompress(&stream_);
    return {input.size() - stream_.avail_in, kPiece - stream_.avail_out, code == BZ_STREAM_END, code < 0};
  }

 private:
  bz_stream stream_{};
};

template <typename Decoder>
Step append_step(Decoder& decoder, std::string_view input, std::string& bytes) {
  thread_local std::vector<char> piece(kPiece);
  const Step step = decoder.step(input, piece.data());
  bytes.append(piece.data(), step.written);
  return step;
}

template <typename Decoder>
class DecodingSource : public ByteSource {
 public:
  explicit DecodingSource(ByteBuffer input) : input_(std::move(input)) {}

  bool read(std::string& bytes) override {
    if (damaged_) fail("its {} data is damaged", Decoder::kName);
    const bool has_input = input_.want(1);
    if (!has_input && !decoder_) return false;
    if (!decoder_) decoder_.emplace();
    const Step step = append_step(*decoder_, input_.view(), bytes);
    input_.take(step.read);
    damaged_ = step.damaged;
    if (step.stream_ended) decoder_.reset();
    if (!has_input && step.written == 0 && !step.stream_ended)
      fail("its {} data is cut short", Decoder::kName);
    return true;
  }

 protected:
  ByteBuffer input_;
  std::optional<Decoder> decoder_;  ///< Empty between two streams.

 private:
  bool damaged_ = false;
};

/// Decompresses whole streams in parallel. A stream that is too large or damaged is read serially instead.
class ParallelBzip2 final : public DecodingSource<Bzip2> {
 public:
  using DecodingSource::DecodingSource;

  bool read(std::string& bytes) override {
    return (!decoder_ && read_whole_streams(bytes)) || DecodingSource::read(bytes);
  }

 private:
  /// Empty if the stream is damaged, or expands too much to be held in memory.
  static std::string decompress(std::string_view stream) {
    const std::size_t limit = stream.size() * 40;
    Bzip2 decoder;
    for (std::string bytes; bytes.size() <= limit;) {
      const Step step = append_step(decoder, stream, bytes);
      stream.remove_prefix(step.read);
      if (step.stream_ended && stream.empty()) return bytes;
      if (step.stream_ended || step.damaged || step.written == 0) break;
    }
    return "";
  }

  /// False if the next stream could not be decompressed in one piece.
  bool read_whole_streams(std::string& bytes) {
    constexpr std::string_view kFirstBlock = "1AY&SY";  // Follows "BZh9" at the start of a stream.
    const std::size_t window = worker_count() * (std::size_t{384} << 10U);
    input_.want(window);
    std::string_view rest = input_.view().substr(0, window);
    std::vector<std::string_view> streams;
    for (std::size_t at = rest.find(kFirstBlock, 8); at != std::string_view::npos;
         at = rest.find(kFirstBlock, at + 1)) {
      if (rest.substr(at - 4, 3) != "BZh") continue;
      streams.push_back(rest.substr(0, at - 4));
      rest.remove_prefix(at - 4);
      at = 7;
    }
    std::vector<std::string> outputs(streams.size());
    in_parallel(streams.size(), [&](std::size_t i) { outputs[i] = decompress(streams[i]); });
    std::size_t done = 0;
    for (; done < streams.size() && !outputs[done].empty(); ++done) {
      bytes += outputs[done];
      input_.take(streams[done].size());
    }
    return done > 0;
  }
};

}  // namespace

bool ByteBuffer::want(std::size_t size) {
  while (view().size() < size) {
    bytes_.erase(0, std::exchange(taken_, 0));
    if (!source_->read(bytes_)) return false;
  }
  return true;
}

std::size_t ByteBuffer::find(std::string_view text, std::size_t limit) {
  for (std::size_t from = 0;;) {
    const std::size_t at = view().find(text, from);
    if (at != std::string_view::npos) return at <= limit ? at : std::string_view::npos;
    from = view().size() - std::min(view().size(), text.size());
    if (view().size() > limit || !want(view().size() + 1)) return std::string_view::npos;
  }
}

void ByteBuffer::take(std::size_t size) {
  taken_ += size;
  position_ += size;
}

std::unique_ptr<ByteSource> gzip_source(ByteBuffer input) {
  return std::make_unique<DecodingSource<Gzip>>(std::move(input));
}
std::unique_ptr<ByteSource> zstd_source(ByteBuffer input) {
  return std::make_unique<DecodingSource<Zstd>>(std::move(input));
}
std::unique_ptr<ByteSource> xz_source(ByteBuffer input) {
  return std::make_unique<DecodingSource<Xz>>(std::move(input));
}
std::unique_ptr<ByteSource> bzip2_source(ByteBuffer input) {
  return std::make_unique<ParallelBzip2>(std::move(input));
}

}  // namespace wikicrawl
